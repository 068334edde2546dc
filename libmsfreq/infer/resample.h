/* Drawing items, with replacement, from a table, at a cost that follows its rows. */
#ifndef MSF_RESAMPLE_H
#define MSF_RESAMPLE_H

#include "data/dataset.h"
#include "numeric/binomial.h"

/* Each full row takes a binomial share of the items. The rest are drawn one by one from a pool of
 * the items of the sparse rows, which is quicker than a binomial for each. */
typedef struct msf_resampler {
    msf_table table;
    msf_chance *chances; /* for each full row, in order */
    size_t *pool;        /* the row of each pooled item */
    size_t pooled;
} msf_resampler;

/* Release it even after a failure. */
msfreq_status msf_resampler_start(msf_resampler *resampler, msf_table table, msfreq_error *error);

void msf_resampler_release(msf_resampler *resampler);

/* Appends the table of `items` draws to `rows`. */
msfreq_status msf_resample(const msf_resampler *resampler, msf_random *random, uint64_t items,
                           msf_rows *rows, msfreq_error *error);

#endif
