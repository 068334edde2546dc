/**
 * msfreq_comparison - several models on one range
 *
 * A comparison fits several families to the same items, and tests each pair. A family that cannot
 * be fitted does not stop the others. Functions take a family's place, from 0, in the array that
 * was compared.
 */
#ifndef MSFREQ_COMPARISON_H
#define MSFREQ_COMPARISON_H

#include "fitter.h"

/**
 * How a pair of fits is tested.
 *
 * Vuong's test asks whether one of two unrelated families is nearer the truth. The nested test asks
 * whether the larger of two families gains more than its extra parameters would by chance; where
 * the smaller lies on its boundary, as the power law does for the log-normal and the cut-off, the
 * chi-squared distribution is corrected for that.
 *
 * Balanced fits are tested as they would be without weights.
 * Least-squares fits have no likelihood theory, so their squared errors are compared bin by bin.
 * Take that test as a guide only.
 */
typedef enum msfreq_test {
    MSFREQ_TEST_VUONG = 0,
    MSFREQ_TEST_NESTED = 1,
    MSFREQ_TEST_BINS = 2
} msfreq_test;

typedef struct msfreq_comparison msfreq_comparison;

/**
 * Fits `length` different families. If the fitter searches for `xmin`, one chooses it for all:
 * the power law or, without it, the first that can be fitted. If none can, the call fails as that
 * one did. To bootstrap another family on the same items, give the fitter that `xmin`.
 */
MSFREQ_API msfreq_status msfreq_fitter_compare(const msfreq_fitter *fitter,
                                               const msfreq_dataset *dataset,
                                               const msfreq_family *families, uint64_t length,
                                               msfreq_comparison **comparison, msfreq_error *error);

/** Releases `comparison`, and the fits that it lends. */
MSFREQ_API void msfreq_comparison_free(msfreq_comparison *comparison);

/** Returns the number of families. */
MSFREQ_API uint64_t msfreq_comparison_length(const msfreq_comparison *comparison);

/** Lends a fit, or fails with the reason that its family could not be fitted. */
MSFREQ_API msfreq_status msfreq_comparison_fit(const msfreq_comparison *comparison, uint64_t index,
                                               const msfreq_fit **fit, msfreq_error *error);

/**
 * Returns the place of the best fit. Of balanced fits, it has the lowest BIC among those that
 * describe the data, with 6 added to that of stretched-exponential, or, if none does, comes
 * nearest. By likelihood, it has the lowest BIC. By least squares, it has the lowest NRMSE among
 * those whose theta is within a factor of 10 of S or, failing that, among those that can be
 * normalised.
 */
MSFREQ_API uint64_t msfreq_comparison_preferred(const msfreq_comparison *comparison);

/**
 * Tests fit number `first` against `second`. Any result may be NULL.
 *
 * `advantage` is the first's log-likelihood less the second's, or the second's sum of squared
 * errors less the first's. `statistic` has the same sign: a standard normal score or, for the
 * nested test, twice the advantage. A small `p_value` means that the sign is not chance.
 */
MSFREQ_API msfreq_status msfreq_comparison_test(const msfreq_comparison *comparison, uint64_t first,
                                                uint64_t second, msfreq_test *test,
                                                double *advantage, double *statistic,
                                                double *p_value, msfreq_error *error);

#endif
