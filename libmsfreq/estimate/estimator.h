/* The table of operations behind an estimator: what a fit optimises. The search for xmin, the
 * bootstrap and the comparison call only these. */
#ifndef MSF_ESTIMATOR_H
#define MSF_ESTIMATOR_H

#include "estimate/problem.h"

/* Of the parameters, in the order of their names. Each is in a unit of its own, a power of two,
 * since a variance may be beyond double precision where the standard error is not. */
typedef struct msf_covariance {
    bool exists;
    double at[MSF_MAX_PARAMETERS][MSF_MAX_PARAMETERS];
    int unit_exponents[MSF_MAX_PARAMETERS];
} msf_covariance;

/* What decides which of two fits to the same items is preferred. */
typedef struct msf_merit {
    size_t freedom;
    double bic;      /* NaN for a model without probabilities */
    double handicap; /* its family's */
    double nrmse;
    double log_theta_ratio; /* of θ to S */
    msf_misfit misfit;
} msf_merit;

typedef struct msf_estimator {
    msfreq_method method;
    const char *name;
    const char *measure; /* the name of what ranks its fits */
    bool uses_bins;
    bool is_robust; /* it leaves out far outliers, and brings in a last resort if nothing else fits
                     */
    /* The estimator that chooses xmin, and whose fits are tested against one another; NULL if that
     * is this one. */
    const struct msf_estimator *unweighted;

    /* NULL, or fails if it cannot fit this family to this kind of data. */
    msfreq_status (*admit)(const msf_family *family, const msf_kind *kind, msfreq_error *error);
    /* For a problem that has passed msf_problem_check. */
    msfreq_status (*solve)(const msf_problem *problem, msf_estimate *estimate, msfreq_error *error);
    /* NULL, or finds the covariance for one item, which does not exist if the data cannot tell. */
    msfreq_status (*find_covariance)(const msf_problem *problem, const msf_estimate *estimate,
                                     msf_covariance *covariance, msfreq_error *error);
    bool (*is_better)(const msf_merit *fit, const msf_merit *other);
} msf_estimator;

static inline const msf_estimator *msf_unweighted(const msf_estimator *estimator)
{
    return estimator->unweighted ? estimator->unweighted : estimator;
}

static inline msfreq_status msf_solve(const msf_estimator *estimator, const msf_problem *problem,
                                      msf_estimate *estimate, msfreq_error *error)
{
    MSF_TRY(msf_problem_check(problem, error));
    estimate->caveat = MSF_NO_CAVEAT;
    estimate->weighting = 0;
    return estimator->solve(problem, estimate, error);
}

#endif
