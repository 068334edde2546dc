/* A frequency table under construction, from degrees in any order. Start one as {}. */
#ifndef MSF_TALLY_H
#define MSF_TALLY_H

#include "data/dataset.h"
#include "data/sort.h"

typedef struct msf_tally_row {
    uint64_t degree, count;
} msf_tally_row;

/* Small degrees, the common ones, index an array. The rest queue in lists that are sorted and
 * folded from time to time, so that memory follows the distinct degrees and no choice of degrees
 * is slow. */
typedef struct msf_tally {
    uint64_t *small;
    size_t small_length;
    msf_tally_row *large; /* degrees that came with a count */
    size_t large_length, large_capacity;
    msf_key_list *singles; /* degrees that came one at a time; the last list is being filled */
    size_t lists, list_capacity, room; /* `room` is the capacity of the last list */
    size_t waiting, fold_at;           /* singles, and the number at which to look for ties */
} msf_tally;

msfreq_status msf_tally_add(msf_tally *tally, uint64_t degree, uint64_t count, msfreq_error *error);

/* Adds one item for each of `degrees`. */
msfreq_status msf_tally_add_degrees(msf_tally *tally, const uint64_t *degrees, size_t length,
                                    msfreq_error *error);

/* Adds one item for each of `values`, as the keys of a real table. */
msfreq_status msf_tally_add_reals(msf_tally *tally, const double *values, size_t length,
                                  msfreq_error *error);

/* Moves the items of `other` to `tally`. */
msfreq_status msf_tally_merge(msf_tally *tally, msf_tally *other, msfreq_error *error);

/* The memory that it holds. */
size_t msf_tally_bytes(const msf_tally *tally);

/* Sets `rows`, which are empty, to every degree, 0 included, and its count. After this and the next
 * two, the tally can only be released. */
msfreq_status msf_tally_rows(msf_tally *tally, msf_rows *rows, msfreq_error *error);

/* `threads` may share the sorting of many distinct degrees. */
msfreq_status msf_tally_dataset_of_kind(msf_tally *tally, const msf_kind *kind, uint32_t threads,
                                        msfreq_dataset **dataset, msfreq_error *error);

static inline msfreq_status msf_tally_dataset(msf_tally *tally, msfreq_dataset **dataset,
                                              msfreq_error *error)
{
    return msf_tally_dataset_of_kind(tally, &msf_whole_kind, 1, dataset, error);
}

void msf_tally_release(msf_tally *tally);

#endif
