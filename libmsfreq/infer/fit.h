/* A finished fit: an estimate, with its errors. */
#ifndef MSF_FIT_H
#define MSF_FIT_H

#include "infer/plan.h"

struct msfreq_fit {
    msf_estimate estimate;
    const msf_estimator *estimator;
    msf_merit merit;
    double log_likelihood;     /* NaN if the counts are fractional */
    msf_covariance covariance; /* for one item */
    /* Of the items that were fitted, with counts as stored. */
    uint64_t items, largest, outliers;
    double count_unit, size;
    uint64_t whole_size; /* 0 unless the data are plain */
};

/* Where a fit to `table` starts: as planned, or as a search finds. */
msfreq_status msf_find_xmin(const msf_plan *plan, msf_table table, const msf_family *family,
                            uint64_t *xmin, msfreq_error *error);

/* The problem of fitting the rows of `table` from `xmin` to the plan's xmax, with no family yet. */
msfreq_status msf_pose_problem(const msf_plan *plan, msf_table table, uint64_t xmin,
                               msf_workspace *work, msf_problem *problem, msfreq_error *error);

msfreq_status msf_fit_problem(const msf_problem *problem, msfreq_fit *fit, msfreq_error *error);

/* All three: msfreq_fitter_fit, into the caller's storage. */
msfreq_status msf_fit(const msf_plan *plan, msf_table table, const msf_family *family,
                      msfreq_fit *fit, msfreq_error *error);

#endif
