#include "estimate/likelihood.h"

#include "estimate/covariance.h"
#include "estimate/knots.h"
#include "estimate/maximise.h"

static msfreq_status solve(const msf_problem *problem, msf_estimate *estimate, msfreq_error *error)
{
    if (problem->family->pieces)
        return msf_fit_spline(problem, 0, estimate, error);
    return msf_maximise(problem, 0, problem->guess, estimate, error);
}

static bool is_better(const msf_merit *fit, const msf_merit *other)
{
    return fit->bic < other->bic;
}

const msf_estimator msf_likelihood_estimator = {
    .method = MSFREQ_LIKELIHOOD,
    .name = "likelihood",
    .measure = "bic",
    .solve = solve,
    .find_covariance = msf_find_covariance,
    .is_better = is_better,
};
