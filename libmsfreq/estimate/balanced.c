#include "estimate/balanced.h"

#include "estimate/covariance.h"
#include "estimate/knots.h"
#include "estimate/likelihood.h"
#include "estimate/maximise.h"

/* The powers a of the weights, in the order in which they are tried. */
static const double WEIGHTINGS[] = {0, 0.25, 0.5, 0.625, 0.75, 0.875, 1};

/* A fit that misplaces most items would only leave them further behind under heavier weights. */
static constexpr double HOPELESS_KS = 0.5;

/* Knots are placed under weights that serve head and tail alike. */
static constexpr double WEIGHTING_FOR_KNOTS = 0.75;

enum {
    MOST_OUTLIERS = 3,
    NEIGHBOURS = 30, /* the items below, from which the tail's own spacing is taken */
    FEWEST_FOR_OUTLIERS = 50
};

/* In a power-law tail, k times the gap in z below the k-th largest item is exponential, with the
 * same mean for every k; in a lighter tail it shrinks towards the top. A gap this many times that
 * mean has a chance of about one in a million. It must also be a factor of 10. */
static constexpr double OUTLYING_GAP = 18;
static constexpr double OUTLYING_RATIO = 10;

/* The mean of that spacing over the items from `row` down, of which the first has rank `rank`. */
static double mean_spacing(msf_table table, size_t row, uint64_t rank)
{
    double sum = 0;
    uint64_t last = rank - 1;
    for (; row > 0 && last < rank + NEIGHBOURS; row--) {
        last += MSF_MIN(table.counts[row], rank + NEIGHBOURS - last);
        sum += (double)last * log(msf_table_value(table, row) / msf_table_value(table, row - 1));
    }
    return last >= rank ? sum / (double)(last - rank + 1) : INFINITY;
}

size_t msf_count_outlier_rows(msf_table table)
{
    if ((table.kind->classes && !table.kind->rounded) || table.kind->fractional ||
        table.rows < 2 * MOST_OUTLIERS || msf_table_items(table) < FEWEST_FOR_OUTLIERS)
        return 0;
    size_t found = 0;
    uint64_t items = 0;
    for (size_t row = table.rows - 1; table.counts[row] <= MOST_OUTLIERS - items; row--) {
        items += table.counts[row];
        const double gap = log(msf_table_value(table, row) / msf_table_value(table, row - 1));
        if (gap > log(OUTLYING_RATIO) &&
            gap > OUTLYING_GAP * mean_spacing(table, row - 1, items + 1))
            found = table.rows - row;
    }
    return found;
}

static msfreq_status solve_at(const msf_problem *problem, double weighting, const double *guess,
                              msf_estimate *estimate, msfreq_error *error)
{
    if (problem->family->pieces)
        return msf_fit_spline(problem, weighting, estimate, error);
    return msf_maximise(problem, weighting, guess, estimate, error);
}

/* Keeps the first fit that describes the data or, failing that, the one that misses least. */
static msfreq_status try_weightings(const msf_problem *problem, msf_estimate *best,
                                    msfreq_error *error)
{
    msf_estimate trial;
    const double *guess = problem->guess;
    double previous[MSF_COEFFICIENTS], least_miss = INFINITY;
    msfreq_status first_status = MSFREQ_OK;
    bool has_fit = false;
    for (size_t i = 0; i < MSF_LENGTH(WEIGHTINGS) && least_miss > 1; i++) {
        const msfreq_status status =
            solve_at(problem, WEIGHTINGS[i], guess, &trial, i ? nullptr : error);
        if (status == MSFREQ_ERROR_MEMORY)
            return MSF_NO_MEMORY(error);
        first_status = i ? first_status : status;
        if (status != MSFREQ_OK)
            continue;
        guess = memcpy(previous, trial.model.c, sizeof previous);
        msf_misfit misfit;
        MSF_TRY(msf_problem_misfit(problem, &trial.model, least_miss, &misfit, error));
        if (!has_fit || msf_misfit_rank(misfit) < least_miss) {
            *best = trial;
            least_miss = msf_misfit_rank(misfit);
            has_fit = true;
        }
        if (misfit.ks > HOPELESS_KS)
            break;
    }
    return has_fit ? MSFREQ_OK : first_status;
}

static msfreq_status solve(const msf_problem *problem, msf_estimate *estimate, msfreq_error *error)
{
    if (problem->like)
        return solve_at(problem, problem->like->weighting, problem->guess, estimate, error);
    if (!problem->family->pieces)
        return try_weightings(problem, estimate, error);
    msf_estimate knotted;
    MSF_TRY(msf_fit_spline(problem, WEIGHTING_FOR_KNOTS, &knotted, error));
    msf_problem with_knots = *problem;
    with_knots.like = &knotted;
    return try_weightings(&with_knots, estimate, error);
}

static bool is_better(const msf_merit *fit, const msf_merit *other)
{
    if (msf_describes(other->misfit))
        return msf_describes(fit->misfit) &&
               fit->bic + fit->handicap < other->bic + other->handicap;
    /* A larger family may have reached the same model as a smaller one. */
    const double leeway = fit->freedom < other->freedom ? 1 + 1e-7 : 1 - 1e-7;
    return msf_describes(fit->misfit) ||
           msf_misfit_rank(fit->misfit) < msf_misfit_rank(other->misfit) * leeway;
}

const msf_estimator msf_balanced_estimator = {
    .method = MSFREQ_BALANCED,
    .name = "balanced",
    .measure = "bic",
    .is_robust = true,
    .unweighted = &msf_likelihood_estimator,
    .solve = solve,
    .find_covariance = msf_find_covariance,
    .is_better = is_better,
};
