/**
 * msfreq_dataset - a frequency table
 *
 * A dataset says how many items have each degree: its rows are the distinct positive degrees j,
 * ascending, each with its count Q_j. Items of degree 0 are counted apart, and left out of the
 * rows and of every fit. A dataset may be empty. Its cost follows its rows, never the number of
 * items or the largest degree.
 *
 * A dataset may instead hold real values, classes of values, or fractional counts, as
 * `msfreq_dataset_traits` tells. Its rows come from `msfreq_dataset_values`. Shifting, merging,
 * restricting and `msfreq_dataset_table` refuse it with `MSFREQ_ERROR_ARGUMENT`.
 *
 * Every function that makes a dataset fails with `MSFREQ_ERROR_OVERFLOW` if the number of items
 * or the sum of their degrees does not fit in 64 bits.
 */
#ifndef MSFREQ_DATASET_H
#define MSFREQ_DATASET_H

#include "error.h"

/** How a dataset differs from a table of whole numbers. These are bits. */
typedef enum msfreq_dataset_trait {
    MSFREQ_DATASET_REAL = 1,      /* its values are real numbers */
    MSFREQ_DATASET_CLASSES = 2,   /* its rows, or just the last, are ranges of values */
    MSFREQ_DATASET_FRACTIONAL = 4 /* its counts are shares or averages, so it gets no tests */
} msfreq_dataset_trait;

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
 * Makes a dataset from `length` finite values, in any order, of one item each or, unless `counts`
 * is NULL, of that many. The counts may have fractions.
 *
 * The dataset is real if any value has a fraction, or if `real` is 1. Real values of 0 or less are
 * then left out, and counted as zeros; among whole numbers a negative one is an error. A largest
 * value over 1e120 times the smallest is `MSFREQ_ERROR_LIMIT`. Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_dataset_from_values(const double *values, const double *counts,
                                                    uint64_t length, int32_t real,
                                                    msfreq_dataset **dataset, msfreq_error *error);

/**
 * Makes a dataset in which `counts[i]` items lie from `lower[i]` to `upper[i]`, which is infinite
 * for an open class. If `upper` is NULL, each class runs up to the next, and the last is open. The
 * classes may come in any order, but may not overlap.
 *
 * Classes of whole numbers include both edges, as in 1 to 4 and 5 to 9. They are real if an edge
 * has a fraction, if two share an edge, or if `real` is 1; a real class then reaches over a gap of
 * up to a quarter of its width, as 10 to 19.9 does to 20. A class that starts at 0 or below is left
 * out, and its items are counted as zeros. Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_dataset_from_classes(const double *lower, const double *upper,
                                                     const double *counts, uint64_t length,
                                                     int32_t real, msfreq_dataset **dataset,
                                                     msfreq_error *error);

/** Makes the last row of a dataset an open class: "that value or more". Since 0.2.0. */
MSFREQ_API msfreq_status msfreq_dataset_top_code(const msfreq_dataset *dataset,
                                                 msfreq_dataset **coded, msfreq_error *error);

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

/** Returns the `msfreq_dataset_trait` bits that apply; 0 for whole numbers. Since 0.2.0. */
MSFREQ_API uint32_t msfreq_dataset_traits(const msfreq_dataset *dataset);

/** Returns N, the number of items of positive degree, rounded if the counts are fractional. */
MSFREQ_API uint64_t msfreq_dataset_items(const msfreq_dataset *dataset);

/** Returns the number of items of degree 0, or with a real value of 0 or less. */
MSFREQ_API uint64_t msfreq_dataset_zeros(const msfreq_dataset *dataset);

/** Returns S, the sum of all degrees, or 0 for a dataset with any trait. */
MSFREQ_API uint64_t msfreq_dataset_size(const msfreq_dataset *dataset);

/** Returns the smallest positive degree, or 0 if there is none or the values are real. */
MSFREQ_API uint64_t msfreq_dataset_min_degree(const msfreq_dataset *dataset);

/** Returns J, the largest degree, or 0 if the values are real. */
MSFREQ_API uint64_t msfreq_dataset_max_degree(const msfreq_dataset *dataset);

/** Returns the number of rows: of distinct positive degrees. */
MSFREQ_API uint64_t msfreq_dataset_rows(const msfreq_dataset *dataset);

/** Copies the rows to two arrays with room for `capacity` values. Either may be NULL. */
MSFREQ_API msfreq_status msfreq_dataset_table(const msfreq_dataset *dataset, uint64_t *degrees,
                                              uint64_t *counts, uint64_t capacity,
                                              msfreq_error *error);

/**
 * Copies the rows of any dataset: the edges of each, which are equal unless it is a class, and its
 * count. Any array may be NULL. Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_dataset_values(const msfreq_dataset *dataset, double *lower,
                                               double *upper, double *counts, uint64_t capacity,
                                               msfreq_error *error);

/** For each row, writes the share of the N items whose degree is that of the row or larger. */
MSFREQ_API msfreq_status msfreq_dataset_ccdf(const msfreq_dataset *dataset, double *shares,
                                             uint64_t capacity, msfreq_error *error);

#endif
