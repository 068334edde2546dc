#include "tail/exponent.h"

#include "estimate/likelihood.h"
#include "infer/comparison.h"
#include "infer/rounded.h"
#include "model/families/log_polynomial.h"

/* The tail is not thinned below this. */
static constexpr double FEWEST_ITEMS = 25;

/* The KS distance misses a bias of several standard errors in a tail that nears its power law
 * slowly. */
static constexpr double MOST_THINNING = 16;

/* A log-normal that fits better at this level shows that the tail is still bending. */
static constexpr double HINT_OF_CURVATURE = 0.05;

static const msf_exponent NO_EXPONENT = {NAN, NAN, NAN, 0};

/* `p_value` is NULL unless the log-normal is to be tried too. */
static msfreq_status fit_range(const msf_plan *plan, msf_table table, msf_exponent *exponent,
                               double *p_value, msfreq_error *error)
{
    const msf_family *const families[] = {&msf_power_law, &msf_log_normal};
    msfreq_comparison *fits;
    MSF_TRY(msf_compare(plan, table, families, p_value ? 2 : 1, nullptr, &fits, error));
    const msfreq_fit *fit = &fits->at[0].fit;
    if (fits->at[0].status == MSFREQ_OK) {
        const msfreq_model *model = &fit->estimate.model;
        *exponent = (msf_exponent){msfreq_model_parameter(model, "alpha"),
                                   msfreq_fit_standard_error(fit, "alpha"),
                                   msf_key_value(model->real, model->xmin), fit->items};
        if (p_value && fits->at[1].status == MSFREQ_OK)
            *p_value = msf_contest_between(fits, 0, 1).p_value;
    }
    msfreq_comparison_free(fits);
    return MSFREQ_OK;
}

/* The key from which the number of items is nearest, in ratio, to `items`, with three rows or more.
 */
static uint64_t key_with(msf_table table, double items)
{
    size_t row = table.rows - 1;
    for (double above = (double)table.counts[row]; row > 0; above += (double)table.counts[--row])
        if (table.rows - row >= 3 && above >= FEWEST_ITEMS &&
            above * (above + (double)table.counts[row - 1]) >= items * items)
            break;
    return table.degrees[row];
}

static msfreq_status fit_twice(msf_plan plan, msf_table table, msf_tail_fit *fit,
                               msfreq_error *error)
{
    MSF_TRY(fit_range(&plan, table, &fit->chosen, &fit->log_normal_p_value, error));
    if (fit->chosen.items == 0)
        return MSFREQ_OK;
    plan.searches = false;
    const double items = (double)fit->chosen.items;
    const bool is_curved = fit->log_normal_p_value < HINT_OF_CURVATURE;
    plan.xmin = key_with(
        table,
        items / (is_curved ? MOST_THINNING
                           : msf_thinning(items, (double)msf_table_items(table), MOST_THINNING)));
    MSF_TRY(fit_range(&plan, table, &fit->further, nullptr, error));
    if (isnan(fit->further.error) || fit->further.items > fit->chosen.items)
        fit->further = fit->chosen;
    return MSFREQ_OK;
}

msfreq_status msf_fit_tail(const msfreq_fitter *settings, const msfreq_dataset *dataset,
                           msf_tail_fit *fit, msfreq_dataset **classes, msfreq_error *error)
{
    *fit = (msf_tail_fit){NO_EXPONENT, NO_EXPONENT, NAN};
    msf_plan plan = msf_plain_plan(&msf_likelihood_estimator, dataset->table, true);
    plan.threads = settings->threads;
    plan.progress = settings->progress;
    msfreq_dataset *fitted;
    msf_rounding rounding = {};
    MSF_TRY(msf_allow_for_rounding(&plan, dataset, &msf_power_law, &fitted, &rounding, error));
    const msfreq_status status = fit_twice(plan, fitted->table, fit, error);
    if (status == MSFREQ_OK && classes && rounding.digits)
        *classes = fitted;
    else
        msfreq_dataset_free(fitted);
    return status;
}
