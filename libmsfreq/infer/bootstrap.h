/* The bootstrap of a fit: its goodness, and its replicates for intervals. */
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
    uint64_t as_far; /* replicates for goodness whose distance is at least the data's */
    /* For each fitted replicate for intervals: its items in range over the fit's own, and then any
     * coefficients past the fifth. */
    double *further;
    msf_choice resampled[];
};

msfreq_status msf_check_bootstrap(uint64_t replicates, uint32_t parts, msfreq_error *error);

/* `fit` must be what the plan makes of `table`. */
msfreq_status msf_bootstrap(const msf_plan *plan, msf_table table, const msfreq_fit *fit,
                            uint64_t replicates, uint32_t parts, msfreq_bootstrap **bootstrap,
                            msfreq_error *error);

/* Makes the model of a fitted replicate for intervals, without its log_moment. Returns its items in
 * the range as a multiple of the fit's own. */
double msf_bootstrap_model(const msfreq_bootstrap *bootstrap, size_t index, msfreq_model *model);

#endif
