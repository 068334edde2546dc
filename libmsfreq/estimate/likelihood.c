#include "estimate/likelihood.h"

#include "base/memory.h"
#include "estimate/newton.h"

#include <math.h>
#include <string.h>

static double surprise(const void *context, const double *c)
{
    const msf_problem *problem = context;
    msfreq_model model;
    msf_model_start(&model, problem->family, c, problem->xmin, problem->fitter->xmax);
    if (msf_model_check_precision(&model, NULL) != MSFREQ_OK)
        return INFINITY;
    return model.log_mass - msf_points_mean_log(problem->points, model.series.term, c);
}

msf_quest msf_likelihood_quest(const msf_problem *problem)
{
    msf_frame frame = {.xmin = (double)problem->xmin,
                       .must_decay = problem->fitter->xmax == MSF_UNBOUNDED};
    msf_points_describe(problem->points, problem->points->z, &frame.centre, &frame.spread);
    return (msf_quest){msf_family_of(problem->family)->search, frame, surprise, problem};
}

/* With a huge ρ, rounding can hide the floor of Beta's valley. It must at least do as well as the
 * Yule-Simon within it. */
static msfreq_status keep_up_with_yule_simon(const msf_problem *problem, double *c,
                                             msf_remark *remark, msfreq_error *error)
{
    msf_problem inner = *problem;
    inner.family = MSFREQ_YULE_SIMON;
    const msf_quest quest = msf_likelihood_quest(&inner);
    double found[MSF_COEFFICIENTS];
    MSF_TRY(msf_quest_solve(&quest, NULL, found, &(msf_remark){0}, error));
    if (surprise(problem, found) < surprise(problem, c)) {
        memcpy(c, found, sizeof found);
        *remark = MSF_UNIDENTIFIED;
    }
    return MSFREQ_OK;
}

msfreq_status msf_maximise_likelihood(const msf_problem *problem, msf_estimate *estimate,
                                      msfreq_error *error)
{
    double c[MSF_COEFFICIENTS];
    if (msf_family_of(problem->family)->search) {
        const msf_quest quest = msf_likelihood_quest(problem);
        MSF_TRY(msf_quest_solve(&quest, problem->guess, c, &estimate->remark, error));
        if (problem->family == MSFREQ_BETA && msf_family_parameter(&msf_beta, c, "rho") > 1e3)
            MSF_TRY(keep_up_with_yule_simon(problem, c, &estimate->remark, error));
    } else if (!msf_newton_maximise(problem, c, &estimate->remark)) {
        return MSF_FAIL(error, MSFREQ_ERROR_NUMERIC,
                        "the best %s is beyond double precision: the degrees are too close "
                        "together for their size",
                        msfreq_family_name(problem->family));
    }
    msfreq_model *model = &estimate->model;
    msf_model_start(model, problem->family, c, problem->xmin, problem->fitter->xmax);
    double items = 0;
    for (size_t i = 0; i < problem->points->length; i++)
        items += problem->points->weights[i] * problem->points->items;
    model->series.c[MSF_B0] = log(items) - model->log_mass;
    return msf_model_check_precision(model, error);
}

size_t msf_row_log_probabilities(msf_table table, size_t start, const msfreq_model *model,
                                 double *logs)
{
    const size_t count = MSF_MIN(table.rows - start, MSF_BATCH);
    msf_model_log_shapes(model, table.degrees + start, count, logs);
    for (size_t i = 0; i < count; i++)
        logs[i] -= model->log_mass;
    return count;
}

double msf_log_likelihood(msf_table table, const msfreq_model *model)
{
    double sum = 0;
    for (size_t start = 0; start < table.rows; start += MSF_BATCH) {
        double logs[MSF_BATCH];
        const size_t count = msf_row_log_probabilities(table, start, model, logs);
        for (size_t i = 0; i < count; i++)
            sum += (double)table.counts[start + i] * logs[i];
    }
    return sum;
}
