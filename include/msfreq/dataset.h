/**
 * msfreq_dataset - a frequency table
 *
 * A dataset says how many items have each degree: its rows are the distinct positive degrees j,
 * ascending, each with its count Q_j. Items of degree 0 are counted apart, and left out of the
 * rows and of every fit. A dataset may be empty. Its cost follows its rows, never the number of
 * items or the largest degree.
 *
 * Every function that makes a dataset fails with `MSFREQ_ERROR_OVERFLOW` if the number of items
 * or the sum of their degrees does not fit in 64 bits.
 */
#ifndef MSFREQ_DATASET_H
#define MSFREQ_DATASET_H

#include "error.h"

typedef struct msfreq_dataset msfreq_dataset;

/** Makes a dataset from the degrees of `length` items, in any order. */
MSFREQ_API msfreq_status msfreq_dataset_from_degrees(const uint64_t *degrees, uint64_t length,
                                                     msfreq_dataset **dataset, msfreq_error *error);

/**
 * Makes a dataset in which `counts[i]` items have degree `degrees[i]`. The pairs may come in any
 * order; those that share a degree are added up.
 */
MSFREQ_API msfreq_status msfreq_dataset_from_counts(const uint64_t *degrees, const uint64_t *counts,
                                                    uint64_t length, msfreq_dataset **dataset,
                                                    msfreq_error *error);

/**
 * Adds `shift` to the degree of every item, those of degree 0 included. A shift that would make a
 * degree negative is `MSFREQ_ERROR_ARGUMENT`.
 */
MSFREQ_API msfreq_status msfreq_dataset_shift(const msfreq_dataset *dataset, int64_t shift,
                                              msfreq_dataset **shifted, msfreq_error *error);

/** Pools the items of two datasets. To add up the degrees of shared keys, merge counters. */
MSFREQ_API msfreq_status msfreq_dataset_merge(const msfreq_dataset *first,
                                              const msfreq_dataset *second, msfreq_dataset **merged,
                                              msfreq_error *error);

/** Keeps the items whose degree is from `min_degree` to `max_degree`, both included. */
MSFREQ_API msfreq_status msfreq_dataset_restrict(const msfreq_dataset *dataset, uint64_t min_degree,
                                                 uint64_t max_degree, msfreq_dataset **restricted,
                                                 msfreq_error *error);

/** Releases `dataset`. */
MSFREQ_API void msfreq_dataset_free(msfreq_dataset *dataset);

/** Returns N, the number of items of positive degree. */
MSFREQ_API uint64_t msfreq_dataset_items(const msfreq_dataset *dataset);

/** Returns the number of items of degree 0. */
MSFREQ_API uint64_t msfreq_dataset_zeros(const msfreq_dataset *dataset);

/** Returns S, the sum of all degrees. */
MSFREQ_API uint64_t msfreq_dataset_size(const msfreq_dataset *dataset);

/** Returns the smallest positive degree, or 0 if there is none. */
MSFREQ_API uint64_t msfreq_dataset_min_degree(const msfreq_dataset *dataset);

/** Returns J, the largest degree. */
MSFREQ_API uint64_t msfreq_dataset_max_degree(const msfreq_dataset *dataset);

/** Returns the number of rows: of distinct positive degrees. */
MSFREQ_API uint64_t msfreq_dataset_rows(const msfreq_dataset *dataset);

/** Copies the rows to two arrays with room for `capacity` values. Either may be NULL. */
MSFREQ_API msfreq_status msfreq_dataset_table(const msfreq_dataset *dataset, uint64_t *degrees,
                                              uint64_t *counts, uint64_t capacity,
                                              msfreq_error *error);

/** For each row, writes the share of the N items whose degree is that of the row or larger. */
MSFREQ_API msfreq_status msfreq_dataset_ccdf(const msfreq_dataset *dataset, double *shares,
                                             uint64_t capacity, msfreq_error *error);

#endif
