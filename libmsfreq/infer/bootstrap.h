/* The result of a bootstrap. */
#ifndef MSF_BOOTSTRAP_H
#define MSF_BOOTSTRAP_H

#include "infer/fit.h"
#include "infer/threshold.h"

typedef struct msf_replicate_count {
    uint64_t fitted, degenerate;
} msf_replicate_count;

struct msfreq_bootstrap {
    msfreq_fit fit;
    msf_replicate_count goodness, intervals;
    uint64_t as_far;        /* replicates for goodness whose distance is at least the data's */
    msf_choice resampled[]; /* the fitted replicates for intervals */
};

/* The interval of a quantity that was `values` in the fitted replicates, NaN where it did not
 * exist. Sorts `values`. */
msfreq_status msf_percentile_interval(double *values, size_t length, const char *name, double level,
                                      double *lower, double *upper, uint64_t *used,
                                      msfreq_error *error);

#endif
