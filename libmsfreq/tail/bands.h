/* A table, from its largest value down, as a few hundred bands of neighbouring rows. The estimators
 * of the tail index need only a summary of each band, so a resample costs the same for any table.
 */
#ifndef MSF_BANDS_H
#define MSF_BANDS_H

#include "base/error.h"
#include "data/table.h"

/* A number of items, and the sums of the first three powers of log(value / threshold) over them. */
typedef struct msf_excess {
    double sum[4];
} msf_excess;

/* Lowers the threshold by the factor exp(drop). */
static inline void msf_excess_lower(msf_excess *excess, double drop)
{
    double *sum = excess->sum;
    sum[3] += drop * (3 * sum[2] + drop * (3 * sum[1] + drop * sum[0]));
    sum[2] += drop * (2 * sum[1] + drop * sum[0]);
    sum[1] += drop * sum[0];
}

static inline void msf_excess_add(msf_excess *excess, const msf_excess *part, double times)
{
    for (size_t power = 0; power < 4; power++)
        excess->sum[power] += times * part->sum[power];
}

typedef struct msf_band {
    double threshold;    /* where the next band begins */
    double width, gap;   /* in logarithms: across the band, and from its foot to the threshold */
    double grain;        /* the width of its last row alone, which is 0 for an exact value */
    msf_excess one_item; /* for an average item of the band */
} msf_band;

typedef struct msf_bands {
    size_t length;
    msf_band *at;
    uint64_t *counts;
} msf_bands;

/* Tied values are spread over their class, or else the range that rounds to them, and no band cuts
 * a row. Release the bands even after a failure. */
msfreq_status msf_bands_of(msf_table table, msf_bands *bands, msfreq_error *error);

/* The same for the largest `items` alone, as they were recorded, with a band for each row. The
 * table must have more items than that. */
msfreq_status msf_bands_of_largest(msf_table table, uint64_t items, msf_bands *bands,
                                   msfreq_error *error);

void msf_bands_release(msf_bands *bands);

#endif
