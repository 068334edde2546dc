/* A frequency table under construction, from degrees in any order. Start one as {0}. */
#ifndef MSF_TALLY_H
#define MSF_TALLY_H

#include "data/dataset.h"

typedef struct msf_tally_row {
    uint64_t degree, count;
} msf_tally_row;

/* Small degrees, the common ones, index an array. The rest queue in a list that is sorted and
 * folded whenever it fills, so that memory follows the distinct degrees and no choice of degrees
 * is slow. */
typedef struct msf_tally {
    uint64_t *small;
    size_t small_length;
    msf_tally_row *large;
    size_t large_length, large_capacity;
} msf_tally;

msfreq_status msf_tally_add(msf_tally *tally, uint64_t degree, uint64_t count, msfreq_error *error);

/* Adds one item for each of `degrees`. */
msfreq_status msf_tally_add_degrees(msf_tally *tally, const uint64_t *degrees, size_t length,
                                    msfreq_error *error);

msfreq_status msf_tally_merge(msf_tally *tally, const msf_tally *other, msfreq_error *error);

/* Appends every degree so far, 0 included, and its count. The tally can take more afterwards. */
msfreq_status msf_tally_rows(msf_tally *tally, msf_rows *rows, msfreq_error *error);

/* The items so far. The tally can take more afterwards. */
msfreq_status msf_tally_dataset_of_kind(msf_tally *tally, const msf_kind *kind,
                                        msfreq_dataset **dataset, msfreq_error *error);

static inline msfreq_status msf_tally_dataset(msf_tally *tally, msfreq_dataset **dataset,
                                              msfreq_error *error)
{
    return msf_tally_dataset_of_kind(tally, &msf_whole_kind, dataset, error);
}

void msf_tally_release(msf_tally *tally);

#endif
