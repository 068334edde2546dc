#include "estimate/least_squares.h"

#include "base/memory.h"
#include "estimate/residuals.h"
#include "estimate/search.h"
#include "estimate/theta_constraint.h"

#include <math.h>

static void fit_log_polynomial(const msfreq_bins *bins, const msf_family *family, double *c,
                               msf_caveat *caveat)
{
    const unsigned places = family->free_places | MSF_BIT(MSF_B0);
    bool determined = msf_regress(bins, places, c);
    if (c[MSF_BE] > 0) {
        c[MSF_BE] = 0;
        determined = msf_regress(bins, places & ~MSF_BIT(MSF_BE), c);
        *caveat = family->climb->at_cap;
    }
    if (family->climb->capped_place == MSF_B2 && c[MSF_B2] >= 0)
        *caveat = (msf_caveat){MSFREQ_FIT_ON_BOUNDARY,
                               "past the boundary b2 = 0: it bends upwards, as no log-normal does"};
    if (!determined)
        *caveat = (msf_caveat){MSFREQ_FIT_UNIDENTIFIED,
                               "the bins do not determine every coefficient; the rest are 0"};
}

typedef struct binned_family {
    const msfreq_bins *bins;
    const msf_term *term;
} binned_family;

/* The best b0 for a shape is its mean residual, so the search leaves it out. */
static double shape_cost(const void *context, const double *c)
{
    const binned_family *self = context;
    double mean;
    return msf_residual_variance(self->bins, self->term, c, &mean);
}

static msfreq_status fit_by_search(const msf_problem *problem, const msfreq_bins *bins, double *c,
                                   msf_caveat *caveat, msfreq_error *error)
{
    const msf_family *family = problem->family;
    const binned_family context = {bins, family->term};
    const double low = bins->at[0].z, width = bins->at[bins->length - 1].z - low;
    msf_frame frame =
        msf_frame_of(problem->range, low + width / 4, width / 4, exp(low + width / 4));
    frame.must_decay = true;
    const msf_search_task task = {family->search, frame, shape_cost, &context};
    MSF_TRY(msf_search_minimum(&task, problem->guess, c, caveat, error));
    double mean;
    msf_residual_variance(bins, family->term, c, &mean);
    c[MSF_B0] = mean;
    return MSFREQ_OK;
}

static msfreq_status fit_bins(const msf_problem *problem, const msfreq_bins *bins,
                              msf_estimate *estimate, msfreq_error *error)
{
    const msf_family *family = problem->family;
    if (bins->length <= msf_family_freedom(family))
        return MSF_FAIL(error, MSFREQ_ERROR_TOO_FEW,
                        "too few bins: %s needs %zu, and the data fill %zu; lower tau, or fit by "
                        "likelihood",
                        family->name, msf_family_freedom(family) + 1, bins->length);
    double c[MSF_COEFFICIENTS] = {};
    if (family->search)
        MSF_TRY(fit_by_search(problem, bins, c, &estimate->caveat, error));
    else
        fit_log_polynomial(bins, problem->family, c, &estimate->caveat);
    if (family->keeps_theta && problem->plan->constrained)
        MSF_TRY(msf_constrain_theta(problem, bins, c, &estimate->caveat, error));
    msf_model_start(&estimate->model, family, problem->range, c, MSF_COEFFICIENTS);
    return MSFREQ_OK;
}

static msfreq_status solve(const msf_problem *problem, msf_estimate *estimate, msfreq_error *error)
{
    msfreq_bins *bins;
    MSF_TRY(msf_bin_table(&problem->plan->binner, problem->table, &bins, error));
    msfreq_status status = fit_bins(problem, bins, estimate, error);
    msfreq_bins_free(bins);
    return status;
}

static msfreq_status admit(const msf_family *family, const msf_kind *kind, msfreq_error *error)
{
    MSF_REQUIRE(family->has_least_squares, "%s is fitted by likelihood only, plain or balanced",
                family->name);
    MSF_REQUIRE(!kind->real && !kind->classes,
                "least squares is only for whole numbers; set `method=balanced` for %s",
                kind->classes ? "classes and top-coded data" : "real values");
    return MSFREQ_OK;
}

/* Bins do not see what a model does past the largest degree, but its sums do. */
static int soundness(const msf_merit *fit)
{
    return fabs(fit->log_theta_ratio) <= M_LN10 ? 2 : !isnan(fit->bic);
}

/* Of two fits that are the same but for rounding, the one with fewer parameters is better. */
static bool is_better(const msf_merit *fit, const msf_merit *other)
{
    if (soundness(fit) != soundness(other))
        return soundness(fit) > soundness(other);
    return fit->nrmse < other->nrmse + (fit->freedom < other->freedom ? 1e-9 : -1e-9);
}

const msf_estimator msf_least_squares_estimator = {
    .method = MSFREQ_LEAST_SQUARES,
    .name = "least-squares",
    .measure = "nrmse",
    .uses_bins = true,
    .admit = admit,
    .solve = solve,
    .is_better = is_better,
};
