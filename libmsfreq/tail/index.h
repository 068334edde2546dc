/* The Hill, moments and kernel estimators of the tail index ξ, which is 1 / (alpha - 1) for a power
 * law, 0 for a tail that falls faster than any, and negative for one that ends. */
#ifndef MSF_INDEX_H
#define MSF_INDEX_H

#include "tail/bands.h"

enum {
    MSF_HILL,
    MSF_MOMENTS,
    MSF_KERNEL,
    MSF_INDEX_ESTIMATORS
};

enum {
    MSF_KERNEL_TERMS = 4
};

/* Sums over the bands passed so far, from the top. Start it as {}. */
typedef struct msf_descent {
    msf_excess excess;
    /* For the powers p of the rank that the kernels need: the rank to the power p, and the sum over
     * ranks i of i^p log(x_i / x_{i+1}). */
    double powers[2][MSF_KERNEL_TERMS], spacings[2][MSF_KERNEL_TERMS];
} msf_descent;

void msf_descend(msf_descent *descent, const msf_band *band, uint64_t count);

/* Each `gap` is the difference from a second estimator of the same index. It has the bias and the
 * variance of the estimate, up to constants, but a known limit: 0. Values may be NaN or infinite.
 */
typedef struct msf_indices {
    double xi[MSF_INDEX_ESTIMATORS], gap[MSF_INDEX_ESTIMATORS];
} msf_indices;

/* The estimates from the items passed so far. */
msf_indices msf_indices_of(const msf_descent *descent);

/* The estimates from the largest `items` as they were recorded. The table must have more. */
msfreq_status msf_indices_of_largest(msf_table table, uint64_t items, msf_indices *indices,
                                     double *threshold, msfreq_error *error);

#endif
