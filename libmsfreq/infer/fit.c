#include "infer/fit.h"

#include "estimate/least_squares.h"
#include "estimate/likelihood.h"
#include "infer/ks.h"
#include "infer/threshold.h"

#include <inttypes.h>

static msfreq_status measure_errors(const msf_problem *problem, msfreq_fit *fit,
                                    msfreq_error *error)
{
    msfreq_bins *bins;
    MSF_TRY(msf_fitter_bin(problem->fitter, problem->table, &bins, error));
    fit->nrmse = msf_nrmse(bins, &fit->model);
    msfreq_bins_free(bins);
    fit->ks = fit->log_likelihood = NAN;
    if (!isfinite(fit->model.log_mass))
        return MSFREQ_OK;
    fit->log_likelihood = msf_log_likelihood(problem->table, &fit->model);
    return msf_ks_distance(problem->table, &fit->model, INFINITY, &fit->ks, error);
}

static bool has_every_parameter(const msfreq_model *model)
{
    for (uint64_t i = 0; i < msfreq_family_free_parameters(model->family); i++)
        if (isnan(msfreq_model_parameter(model, msfreq_family_parameter_name(model->family, i))))
            return false;
    return true;
}

static msfreq_status make_fit(const msf_problem *problem, msfreq_fit *fit, msfreq_error *error)
{
    const msf_table table = problem->table;
    msf_estimate estimate;
    MSF_TRY(msf_solve(problem, &estimate, error));
    *fit = (msfreq_fit){.model = estimate.model,
                        .remark = estimate.remark,
                        .method = problem->fitter->method,
                        .max_degree = table.degrees[table.rows - 1]};
    const msf_totals totals = msf_table_totals(table);
    fit->items = totals.items;
    fit->size = (uint64_t)totals.size;
    msf_model_find_moment(&fit->model);
    MSF_TRY(msf_model_check_precision(&fit->model, error));
    if (problem->points && !fit->remark.flags && !has_every_parameter(&fit->model))
        fit->remark =
            (msf_remark){MSFREQ_FIT_UNIDENTIFIED,
                         "a parameter is beyond double precision, though the model is not"};
    if (problem->points && !fit->remark.flags) {
        fit->has_covariance = msf_find_covariance(problem, fit->model.series.c, &fit->covariance);
        if (!fit->has_covariance)
            fit->remark = MSF_UNIDENTIFIED;
    }
    return measure_errors(problem, fit, error);
}

msfreq_status msf_fit_from(const msfreq_fitter *fitter, msf_table table, msfreq_family family,
                           uint64_t xmin, msfreq_fit *fit, msfreq_error *error)
{
    msf_problem problem = {.fitter = fitter,
                           .family = family,
                           .xmin = xmin,
                           .table = msf_table_range(table, xmin, fitter->xmax)};
    if (table.rows && !problem.table.rows)
        return MSF_FAIL(error, MSFREQ_ERROR_TOO_FEW,
                        "there are no items between xmin and xmax: the positive degrees run from "
                        "%" PRIu64 " to %" PRIu64,
                        table.degrees[0], table.degrees[table.rows - 1]);
    if (fitter->method == MSFREQ_LEAST_SQUARES)
        return make_fit(&problem, fit, error);
    msf_points points;
    MSF_TRY(msf_points_condense(problem.table, 0, &points, error));
    problem.points = &points;
    msfreq_status status = make_fit(&problem, fit, error);
    msf_points_release(&points);
    return status;
}

msfreq_status msf_find_xmin(const msfreq_fitter *fitter, msf_table table, msfreq_family family,
                            uint64_t *xmin, msfreq_error *error)
{
    if (fitter->searches) {
        msf_choice best;
        MSF_TRY(msf_choose_xmin(fitter, family, table, INFINITY, &best, error));
        *xmin = best.xmin;
    } else if (fitter->xmin) {
        *xmin = fitter->xmin;
    } else {
        *xmin = fitter->paper || table.rows == 0 ? 1 : table.degrees[0];
    }
    return MSFREQ_OK;
}

msfreq_status msf_fit(const msfreq_fitter *fitter, const msfreq_dataset *dataset,
                      msfreq_family family, msfreq_fit *fit, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(dataset);
    uint64_t xmin;
    MSF_TRY(msf_find_xmin(fitter, dataset->table, family, &xmin, error));
    return msf_fit_from(fitter, dataset->table, family, xmin, fit, error);
}

msfreq_status msfreq_fitter_fit(const msfreq_fitter *fitter, const msfreq_dataset *dataset,
                                msfreq_family family, msfreq_fit **fit, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(fit);
    msfreq_fitter settled;
    msfreq_fit made;
    MSF_TRY(msf_fitter_settle(fitter, &family, 1, &settled, error));
    MSF_TRY(msf_fit(&settled, dataset, family, &made, error));
    *fit = malloc(sizeof made);
    if (!*fit)
        return MSF_NO_MEMORY(error);
    **fit = made;
    return MSFREQ_OK;
}

void msfreq_fit_free(msfreq_fit *fit)
{
    free(fit);
}

const msfreq_model *msfreq_fit_model(const msfreq_fit *fit)
{
    return fit ? &fit->model : NULL;
}

msfreq_method msfreq_fit_method(const msfreq_fit *fit)
{
    return fit ? fit->method : 0;
}

uint32_t msfreq_fit_flags(const msfreq_fit *fit)
{
    return fit ? fit->remark.flags : 0;
}

const char *msfreq_fit_note(const msfreq_fit *fit)
{
    return fit ? fit->remark.note : NULL;
}

uint64_t msfreq_fit_items(const msfreq_fit *fit)
{
    return fit ? fit->items : 0;
}

uint64_t msfreq_fit_size(const msfreq_fit *fit)
{
    return fit ? fit->size : 0;
}

uint64_t msfreq_fit_max_degree(const msfreq_fit *fit)
{
    return fit ? fit->max_degree : 0;
}

double msfreq_fit_nrmse(const msfreq_fit *fit)
{
    return fit ? fit->nrmse : NAN;
}

double msfreq_fit_ks(const msfreq_fit *fit)
{
    return fit ? fit->ks : NAN;
}

double msfreq_fit_log_likelihood(const msfreq_fit *fit)
{
    return fit ? fit->log_likelihood : NAN;
}

static double criterion(const msfreq_fit *fit, double price)
{
    return price * (double)msfreq_family_free_parameters(fit->model.family) -
           2 * fit->log_likelihood;
}

double msfreq_fit_aic(const msfreq_fit *fit)
{
    return fit ? criterion(fit, 2) : NAN;
}

double msfreq_fit_bic(const msfreq_fit *fit)
{
    return fit ? criterion(fit, log((double)fit->items)) : NAN;
}

double msfreq_fit_covariance(const msfreq_fit *fit, const char *first, const char *second)
{
    if (!fit || !fit->has_covariance)
        return NAN;
    const msf_family *family = msf_family_of(fit->model.family);
    const int row = msf_family_find_parameter(family, first);
    const int column = msf_family_find_parameter(family, second);
    return row < 0 || column < 0 ? NAN : fit->covariance.at[row][column] / (double)fit->items;
}

double msfreq_fit_standard_error(const msfreq_fit *fit, const char *name)
{
    return sqrt(msfreq_fit_covariance(fit, name, name));
}
