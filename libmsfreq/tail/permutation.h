/* A permutation test of whether two samples have one distribution. */
#ifndef MSF_PERMUTATION_H
#define MSF_PERMUTATION_H

#include "base/random.h"
#include "estimate/settings.h"

typedef struct msf_permutation_test {
    double statistic, p_value, ks;
    /* The value, in the data's own units, at which the samples differ most surely, and the share of
     * each that is at least that. NaN if all the items have one value. */
    double value, shares[2];
} msf_permutation_test;

/* Both tables must have items, and fewer than 2^64 together. Of the settings, this uses the seed,
 * the threads and the progress. */
msfreq_status msf_test_by_permutation(const msfreq_fitter *settings, const msf_table tables[2],
                                      uint64_t replicates, msf_permutation_test *test,
                                      msfreq_error *error);

/* Draws `wanted` items, without replacement, from groups of `counts` items that add up to `items`.
 * Writes how many were `taken` from each. */
void msf_draw_without_replacement(msf_random *random, const uint64_t *counts, size_t length,
                                  uint64_t items, uint64_t wanted, uint64_t *taken);

#endif
