/**
 * msfreq_tail - the tail index, differences between datasets, and unseen items
 *
 * Each call answers one question with an analysis; the manual's page on tails gives the methods and
 * the keys of each document. Of a fitter's settings, they use only the seed, the threads, the
 * level, the number of replicates and the progress callback. A name labels a dataset in the JSON,
 * and may be NULL.
 *
 * Classes and fractional counts are `MSFREQ_ERROR_ARGUMENT`. Items of degree 0 are left out. Time
 * and memory follow the rows of a dataset.
 *
 * Everything here is since 0.2.0.
 */
#ifndef MSFREQ_TAIL_H
#define MSFREQ_TAIL_H

#include "fitter.h"

/**
 * Does what "msfreq tail" does: estimates the tail index by the Hill, moments and kernel estimators
 * and by likelihood, each with an interval, and classes the tail. Too little data is a class, not a
 * failure. The views are "hill" and "ccdf".
 *
 * With `items` = 0, a double bootstrap of 500 replicates, unless the fitter sets another number,
 * chooses how many of the largest values each of the first three uses. Otherwise they use that
 * many, exactly as recorded; it must be at least 2, and less than the number of items.
 */
MSFREQ_API msfreq_status msfreq_fitter_analyse_tail(const msfreq_fitter *fitter,
                                                    const msfreq_dataset *dataset, const char *name,
                                                    uint64_t items, msfreq_analysis **analysis,
                                                    msfreq_error *error);

/**
 * Does what "msfreq compare" does: tests whether two independent samples have one distribution, by
 * 999 permutations unless the fitter sets another number of replicates, and whether their tails
 * have one exponent. An empty dataset is `MSFREQ_ERROR_TOO_FEW`. The view is "ccdf".
 */
MSFREQ_API msfreq_status msfreq_fitter_analyse_difference(
    const msfreq_fitter *fitter, const msfreq_dataset *first, const char *first_name,
    const msfreq_dataset *second, const char *second_name, msfreq_analysis **analysis,
    msfreq_error *error);

/**
 * Does what "msfreq vocabulary" does: gives the number of distinct items in a sample of each of
 * `length` `scales` times this one's size, or of a few usual scales if `length` is 0. A degree must
 * be the number of times that an item was seen. There may be up to 10,000 scales. The view is
 * "vocabulary".
 *
 * Scales up to 1 are exact. One that the sample cannot speak for is `MSFREQ_ERROR_TOO_FEW`: above
 * log2 of its size, or above 1 if its rarest items have been cut from the table.
 */
MSFREQ_API msfreq_status msfreq_fitter_analyse_vocabulary(
    const msfreq_fitter *fitter, const msfreq_dataset *dataset, const char *name,
    const double *scales, uint64_t length, msfreq_analysis **analysis, msfreq_error *error);

#endif
