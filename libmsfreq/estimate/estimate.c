#include "estimate/estimate.h"

#include "estimate/least_squares.h"
#include "estimate/likelihood.h"

#include <inttypes.h>

msfreq_status msf_problem_check(const msf_problem *problem, msfreq_error *error)
{
    const msf_table table = problem->table;
    const size_t needed = msfreq_family_free_parameters(problem->family) + 1;
    if (table.rows == 0)
        return MSF_FAIL(error, MSFREQ_ERROR_TOO_FEW,
                        "there are no items of positive degree in the range to fit");
    if (table.rows == 1)
        return MSF_FAIL(error, MSFREQ_ERROR_NO_OPTIMUM,
                        "no finite estimate exists: every item in the range has degree %" PRIu64,
                        table.degrees[0]);
    if (table.rows < needed)
        return MSF_FAIL(error, MSFREQ_ERROR_TOO_FEW,
                        "too few distinct degrees: %s needs %zu, and the range has %zu",
                        msfreq_family_name(problem->family), needed, table.rows);
    return MSFREQ_OK;
}

msfreq_status msf_solve(const msf_problem *problem, msf_estimate *estimate, msfreq_error *error)
{
    MSF_TRY(msf_problem_check(problem, error));
    estimate->remark = (msf_remark){0, ""};
    if (problem->fitter->method == MSFREQ_LEAST_SQUARES)
        return msf_least_squares(problem, estimate, error);
    if (problem->points)
        return msf_maximise_likelihood(problem, estimate, error);

    msf_points points;
    MSF_TRY(msf_points_condense(problem->table, 0, &points, error));
    msf_problem condensed = *problem;
    condensed.points = &points;
    msfreq_status status = msf_maximise_likelihood(&condensed, estimate, error);
    msf_points_release(&points);
    return status;
}
