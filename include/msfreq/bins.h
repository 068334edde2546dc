/**
 * msfreq_bins - binned data
 *
 * The result of `msfreq_binner_bin`: bins in ascending order, none of them empty. Each function
 * copies one value for each bin to arrays with room for `capacity` values. Any array may be NULL.
 */
#ifndef MSFREQ_BINS_H
#define MSFREQ_BINS_H

#include "error.h"

typedef struct msfreq_bins msfreq_bins;

/** Releases `bins`. */
MSFREQ_API void msfreq_bins_free(msfreq_bins *bins);

/** Returns the number of bins. */
MSFREQ_API uint64_t msfreq_bins_length(const msfreq_bins *bins);

/** Copies the edges. A bin holds the degrees j with `lower` <= j < `upper`. */
MSFREQ_API msfreq_status msfreq_bins_edges(const msfreq_bins *bins, double *lower, double *upper,
                                           uint64_t capacity, msfreq_error *error);

/** Copies the number of items in each bin. */
MSFREQ_API msfreq_status msfreq_bins_counts(const msfreq_bins *bins, uint64_t *counts,
                                            uint64_t capacity, msfreq_error *error);

/**
 * Copies the points: each bin's central degree, and its items per degree. Least squares fits their
 * logarithms.
 */
MSFREQ_API msfreq_status msfreq_bins_points(const msfreq_bins *bins, double *degrees,
                                            double *densities, uint64_t capacity,
                                            msfreq_error *error);

/**
 * Copies the attachment rule that the data imply with no model, delta_j = (items above j) / Q_j.
 * Both are summed over the whole degrees of a bin, so it stays finite where some Q_j are 0.
 */
MSFREQ_API msfreq_status msfreq_bins_attachment_rates(const msfreq_bins *bins, double *rates,
                                                      uint64_t capacity, msfreq_error *error);

#endif
