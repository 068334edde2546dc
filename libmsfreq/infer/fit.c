#include "infer/fit.h"

#include "domain/row_mass.h"
#include "estimate/balanced.h"
#include "estimate/residuals.h"
#include "infer/rounded.h"
#include "infer/threshold.h"

static msfreq_status measure_errors(const msf_problem *problem, msfreq_fit *fit,
                                    msfreq_error *error)
{
    const msfreq_model *model = &fit->estimate.model;
    const msf_kind *kind = problem->table.kind;
    msf_merit *merit = &fit->merit;
    msfreq_bins *bins;
    MSF_TRY(msf_bin_table(&problem->plan->binner, problem->table, &bins, error));
    merit->nrmse = msf_nrmse(bins, model);
    msfreq_bins_free(bins);
    const double one_item = msf_one_item(kind);
    const double log_likelihood =
        isfinite(model->log_mass) ? msf_log_likelihood(problem->table, model) / one_item : NAN;
    fit->log_likelihood = kind->fractional ? NAN : log_likelihood;
    merit->freedom = msf_model_freedom(model);
    merit->handicap = model->family->handicap;
    merit->bic = log((double)fit->items / one_item) * (double)merit->freedom - 2 * log_likelihood;
    merit->log_theta_ratio = msfreq_model_log_theta(model) - log(fit->size);
    return msf_problem_misfit(problem, model, INFINITY, &merit->misfit, error);
}

static bool has_every_parameter(const msfreq_model *model)
{
    for (size_t i = 0; i < msf_family_freedom(model->family); i++)
        if (isnan(msfreq_model_parameter(model, model->family->parameters[i])))
            return false;
    return true;
}

static msfreq_status find_covariance(const msf_problem *problem, msfreq_fit *fit,
                                     msfreq_error *error)
{
    msf_caveat *caveat = &fit->estimate.caveat;
    if (!fit->estimator->find_covariance || caveat->flags)
        return MSFREQ_OK;
    if (!has_every_parameter(&fit->estimate.model)) {
        *caveat = (msf_caveat){MSFREQ_FIT_UNIDENTIFIED,
                               "a parameter is beyond double precision, though the model is not"};
    } else if (!problem->table.kind->fractional) {
        MSF_TRY(fit->estimator->find_covariance(problem, &fit->estimate, &fit->covariance, error));
        if (!fit->covariance.exists)
            *caveat = MSF_UNIDENTIFIED;
    }
    return MSFREQ_OK;
}

msfreq_status msf_fit_problem(const msf_problem *problem, msfreq_fit *fit, msfreq_error *error)
{
    const msf_table table = problem->table;
    *fit =
        (msfreq_fit){.estimator = problem->plan->estimator, .count_unit = table.kind->count_unit};
    MSF_TRY(msf_solve(fit->estimator, problem, &fit->estimate, error));
    fit->items = msf_problem_items(problem);
    const __uint128_t size = msf_kind_is_plain(table.kind) ? msf_table_totals(table).size : 0;
    fit->whole_size = (uint64_t)size;
    fit->size = size                  ? (double)size
                : table.kind->classes ? NAN
                                      : msf_table_size(table) * fit->count_unit;
    fit->largest = table.degrees[table.rows - 1];
    for (size_t i = 0; i < problem->outlier_rows; i++)
        fit->outliers += table.counts[table.rows + i];
    msf_model_find_moment(&fit->estimate.model);
    MSF_TRY(msf_model_check_precision(&fit->estimate.model, error));
    MSF_TRY(find_covariance(problem, fit, error));
    return measure_errors(problem, fit, error);
}

msfreq_status msf_pose_problem(const msf_plan *plan, msf_table table, uint64_t xmin,
                               msf_workspace *work, msf_problem *problem, msfreq_error *error)
{
    *problem = (msf_problem){.plan = plan,
                             .range = {table.kind->real, xmin, plan->xmax},
                             .table = msf_table_range(table, xmin, plan->xmax),
                             .work = work};
    if (table.rows && !problem->table.rows)
        return MSF_FAIL(
            error, MSFREQ_ERROR_TOO_FEW,
            "there are no items between xmin and xmax: the positive %s run from %.15g to %.15g",
            table.kind->real || table.kind->unit != 1 ? "values" : "degrees",
            msf_table_value(table, 0) * table.kind->unit,
            msf_table_value(table, table.rows - 1) * table.kind->unit);
    if (plan->estimator->is_robust)
        problem->outlier_rows = msf_count_outlier_rows(problem->table);
    problem->table.rows -= problem->outlier_rows;
    return MSFREQ_OK;
}

msfreq_status msf_find_xmin(const msf_plan *plan, msf_table table, const msf_family *family,
                            uint64_t *xmin, msfreq_error *error)
{
    msf_choice best = {.xmin = plan->xmin};
    if (plan->searches)
        MSF_TRY(msf_choose_xmin(plan, family, table, INFINITY, &best, error));
    *xmin = best.xmin;
    return MSFREQ_OK;
}

msfreq_status msf_fit(const msf_plan *plan, msf_table table, const msf_family *family,
                      msfreq_fit *fit, msfreq_error *error)
{
    uint64_t xmin;
    msf_workspace work = {};
    msf_problem problem;
    MSF_TRY(msf_find_xmin(plan, table, family, &xmin, error));
    MSF_TRY(msf_pose_problem(plan, table, xmin, &work, &problem, error));
    problem.family = family;
    const msfreq_status status = msf_fit_problem(&problem, fit, error);
    msf_workspace_release(&work);
    return status;
}

msfreq_status msfreq_fitter_fit(const msfreq_fitter *fitter, const msfreq_dataset *dataset,
                                msfreq_family family, msfreq_fit **fit, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(fit);
    msf_plan plan;
    const msf_family *found;
    msfreq_fit made;
    MSF_TRY(msf_plan_for(fitter, dataset, family, &plan, &found, error));
    msfreq_dataset *fitted;
    MSF_TRY(msf_allow_for_rounding(&plan, dataset, found, &fitted, nullptr, error));
    const msfreq_status status = msf_fit(&plan, fitted->table, found, &made, error);
    msfreq_dataset_free(fitted);
    MSF_TRY(status);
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
    return fit ? &fit->estimate.model : nullptr;
}

msfreq_method msfreq_fit_method(const msfreq_fit *fit)
{
    return fit ? fit->estimator->method : 0;
}

uint32_t msfreq_fit_flags(const msfreq_fit *fit)
{
    return fit ? fit->estimate.caveat.flags : 0;
}

const char *msfreq_fit_note(const msfreq_fit *fit)
{
    return fit ? fit->estimate.caveat.note : nullptr;
}

uint64_t msfreq_fit_items(const msfreq_fit *fit)
{
    if (!fit)
        return 0;
    return fit->count_unit == 1 ? fit->items
                                : (uint64_t)round((double)fit->items * fit->count_unit);
}

uint64_t msfreq_fit_size(const msfreq_fit *fit)
{
    return fit ? fit->whole_size : 0;
}

uint64_t msfreq_fit_max_degree(const msfreq_fit *fit)
{
    return fit && !fit->estimate.model.real ? fit->largest : 0;
}

double msfreq_fit_nrmse(const msfreq_fit *fit)
{
    return fit ? fit->merit.nrmse : NAN;
}

double msfreq_fit_ks(const msfreq_fit *fit)
{
    return fit ? fit->merit.misfit.ks : NAN;
}

double msfreq_fit_tail_factor(const msfreq_fit *fit)
{
    return fit ? exp(fit->merit.misfit.log_tail_factor) : NAN;
}

int32_t msfreq_fit_describes(const msfreq_fit *fit)
{
    return fit && msf_describes(fit->merit.misfit);
}

double msfreq_fit_weighting(const msfreq_fit *fit)
{
    return fit && !fit->estimator->uses_bins ? fit->estimate.weighting : NAN;
}

double msfreq_fit_log_likelihood(const msfreq_fit *fit)
{
    return fit ? fit->log_likelihood : NAN;
}

static double criterion(const msfreq_fit *fit, double price)
{
    return price * (double)fit->merit.freedom - 2 * fit->log_likelihood;
}

double msfreq_fit_aic(const msfreq_fit *fit)
{
    return fit ? criterion(fit, 2) : NAN;
}

double msfreq_fit_bic(const msfreq_fit *fit)
{
    return fit ? criterion(fit, log((double)fit->items)) : NAN;
}

/* The covariance is the result times 2^`exponent`. */
static double scaled_covariance(const msfreq_fit *fit, const char *first, const char *second,
                                int *exponent)
{
    *exponent = 0;
    if (!fit || !fit->covariance.exists)
        return NAN;
    const msf_family *family = fit->estimate.model.family;
    const int row = msf_family_find_parameter(family, first);
    const int column = msf_family_find_parameter(family, second);
    if (row < 0 || column < 0)
        return NAN;
    *exponent = fit->covariance.unit_exponents[row] + fit->covariance.unit_exponents[column];
    return fit->covariance.at[row][column] / (double)fit->items;
}

double msfreq_fit_covariance(const msfreq_fit *fit, const char *first, const char *second)
{
    int exponent;
    const double scaled = scaled_covariance(fit, first, second, &exponent);
    return ldexp(scaled, exponent);
}

double msfreq_fit_standard_error(const msfreq_fit *fit, const char *name)
{
    int exponent;
    const double scaled = scaled_covariance(fit, name, name, &exponent);
    return ldexp(sqrt(scaled), exponent / 2);
}
