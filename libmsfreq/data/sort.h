/* Sorting many 64-bit keys, such as the bit patterns of positive doubles. */
#ifndef MSF_SORT_H
#define MSF_SORT_H

#include "data/rows.h"

/* Keys in no order. Free `keys`. */
typedef struct msf_key_list {
    uint64_t *keys;
    size_t length;
} msf_key_list;

/* Sets `rows`, which are empty, to the distinct keys of all the lists in ascending order, each with
 * the times that it occurs, and leaves room for `more` rows. It frees the keys of the lists as soon
 * as it can, so that it never needs over 16 bytes a key. Returns false if memory runs out. */
bool msf_count_keys(msf_key_list *lists, size_t count, size_t more, uint32_t threads,
                    msf_rows *rows);

#endif
