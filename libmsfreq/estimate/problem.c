#include "estimate/problem.h"

#include <inttypes.h>

msfreq_status msf_problem_check(const msf_problem *problem, msfreq_error *error)
{
    const msf_table table = problem->table;
    const size_t needed = problem->family->pieces ? 2 : msf_family_freedom(problem->family) + 1;
    const bool is_class = msf_table_exact(table).rows == 0;
    if (table.rows == 0)
        return MSF_FAIL(error, MSFREQ_ERROR_TOO_FEW,
                        "there are no items of positive %s in the range to fit",
                        table.kind->real ? "value" : "degree");
    if (table.rows == 1 && (is_class || table.kind->real))
        return MSF_FAIL(error, MSFREQ_ERROR_NO_OPTIMUM,
                        "no finite estimate exists: every item in the range %s %g",
                        is_class ? "is in the class from" : "has the value",
                        msf_table_value(table, 0));
    if (table.rows == 1)
        return MSF_FAIL(error, MSFREQ_ERROR_NO_OPTIMUM,
                        "no finite estimate exists: every item in the range has degree %" PRIu64,
                        table.degrees[0]);
    if (table.rows < needed)
        return MSF_FAIL(error, MSFREQ_ERROR_TOO_FEW,
                        "too few %s: %s needs %zu, and the range has %zu",
                        is_class           ? "classes"
                        : table.kind->real ? "distinct values"
                                           : "distinct degrees",
                        problem->family->name, needed, table.rows);
    return MSFREQ_OK;
}

uint64_t msf_problem_items(const msf_problem *problem)
{
    if (!problem->work->items)
        problem->work->items = msf_table_items(problem->table);
    return problem->work->items;
}

msfreq_status msf_problem_grid(const msf_problem *problem, msf_grid **grid, msfreq_error *error)
{
    msf_workspace *work = problem->work;
    const msfreq_status status =
        work->grid ? MSFREQ_OK : msf_grid_new(problem->table, problem->range, &work->grid, error);
    if (status != MSFREQ_OK) {
        msf_grid_free(work->grid);
        work->grid = nullptr;
    }
    *grid = work->grid;
    return status;
}

msfreq_status msf_problem_evidence(const msf_problem *problem, double weighting,
                                   const msf_evidence **evidence, msfreq_error *error)
{
    msf_workspace *work = problem->work;
    if (weighting > 0) {
        msf_grid *grid;
        MSF_TRY(msf_problem_grid(problem, &grid, error));
        *evidence = msf_grid_weigh(grid, weighting);
        return MSFREQ_OK;
    }
    if (!work->evidence.points.x)
        MSF_TRY(msf_evidence_of(problem->table, problem->range, (double)msf_problem_items(problem),
                                work->far, &work->evidence, error));
    *evidence = &work->evidence;
    return MSFREQ_OK;
}

msfreq_status msf_problem_misfit(const msf_problem *problem, const msfreq_model *model,
                                 double limit, msf_misfit *misfit, msfreq_error *error)
{
    msf_workspace *work = problem->work;
    msf_table all = problem->table;
    all.rows += problem->outlier_rows;
    if (!work->tails)
        work->tails = msf_ks_tails(all);
    if (!work->tails)
        return MSF_NO_MEMORY(error);
    *misfit = msf_measure_misfit(all, work->tails, model, limit);
    return MSFREQ_OK;
}

msfreq_status msf_problem_model(const msf_problem *problem, const double *c, size_t length,
                                msfreq_model *model, msfreq_error *error)
{
    msf_model_start(model, problem->family, problem->range, c, length);
    model->c[MSF_B0] =
        log((double)msf_problem_items(problem) * problem->table.kind->count_unit) - model->log_mass;
    return msf_model_check_precision(model, error);
}

void msf_workspace_release(msf_workspace *work)
{
    msf_evidence_release(&work->evidence);
    msf_grid_free(work->grid);
    free(work->tails);
}
