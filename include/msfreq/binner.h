/**
 * msfreq_binner - logarithmic binning
 *
 * A binner groups the rows of a dataset into bins whose edges are the powers of a ratio, tau. Each
 * bin becomes one point, a degree and a density, for least squares or for a plot.
 */
#ifndef MSFREQ_BINNER_H
#define MSFREQ_BINNER_H

#include "bins.h"
#include "dataset.h"

/**
 * How a bin becomes a point.
 *
 * The unbiased rule divides a bin's count by the number of whole degrees in it, places it at their
 * geometric centre, keeps within the range of the data, and merges sparse bins.
 *
 * The rule of Favati et al. (2020) divides by the real width, uses the midpoint, and drops empty
 * bins. It steepens the head and lifts the tail, and is here to reproduce their results.
 */
typedef enum msfreq_bin_rule {
    MSFREQ_BINS_UNBIASED = 0,
    MSFREQ_BINS_PAPER = 1
} msfreq_bin_rule;

typedef struct msfreq_binner msfreq_binner;

/** Returns a binner with the unbiased rule and tau = 1.25. */
MSFREQ_API msfreq_binner *msfreq_binner_new(void);

/** Returns a binner with the same settings, or NULL if memory has run out. Since 0.2.0. */
MSFREQ_API msfreq_binner *msfreq_binner_copy(const msfreq_binner *binner);

/** Releases `binner`. */
MSFREQ_API void msfreq_binner_free(msfreq_binner *binner);

/** Sets the rule. */
MSFREQ_API msfreq_status msfreq_binner_set_rule(msfreq_binner *binner, msfreq_bin_rule rule,
                                                msfreq_error *error);

/** Sets tau, which must exceed 1. Below 1.001 is `MSFREQ_ERROR_LIMIT`. */
MSFREQ_API msfreq_status msfreq_binner_set_ratio(msfreq_binner *binner, double ratio,
                                                 msfreq_error *error);

/**
 * Sets how many items the unbiased rule wants in a bin; it merges bins until they have that many.
 * The default is 4. It settles for fewer, down to 1, if that many would leave under 10 bins.
 */
MSFREQ_API msfreq_status msfreq_binner_set_min_items(msfreq_binner *binner, uint64_t items,
                                                     msfreq_error *error);

/** Bins the positive degrees of `dataset`. If it has none, that is `MSFREQ_ERROR_TOO_FEW`. */
MSFREQ_API msfreq_status msfreq_binner_bin(const msfreq_binner *binner,
                                           const msfreq_dataset *dataset, msfreq_bins **bins,
                                           msfreq_error *error);

#endif
