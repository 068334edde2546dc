/* Gives each key a 31-bit number, from several threads at once. Which key gets which is left to
 * chance. Small integers, the usual keys, are their own numbers and need no table. */
#ifndef MSF_NUMBERING_H
#define MSF_NUMBERING_H

#include "data/count/shards.h"

enum {
    MSF_NUMBERED_AT_ONCE = 1024
};

typedef struct msf_numbering {
    msf_shard shards[2][MSF_SHARDS]; /* for each side of a bipartite graph */
    unsigned sides;
    uint32_t first_serial; /* the numbers below are those of small integers */
    atomic_uint_fast64_t next_serial;
    uint64_t seed;
    msf_budget *budget;
} msf_numbering;

/* What one thread works in. Start one as {0}, and free its `text`. */
typedef struct msf_numbering_room {
    msf_entry waiting[MSF_NUMBERED_AT_ONCE], sorted[MSF_NUMBERED_AT_ONCE];
    char *text;
    size_t text_capacity;
    uint32_t small_end; /* past the largest number given to a small integer */
} msf_numbering_room;

/* `small_numbers` is how many numbers to set aside for small integers. */
void msf_numbering_start(msf_numbering *numbering, unsigned sides, uint64_t small_numbers,
                         msf_budget *budget);

/* Numbers up to MSF_NUMBERED_AT_ONCE keys, from number `first` on. */
msfreq_status msf_number_keys(msf_numbering *numbering, msf_numbering_room *room, unsigned side,
                              msf_column keys, size_t first, size_t length, uint32_t *numbers,
                              msfreq_error *error);

void msf_numbering_release(msf_numbering *numbering);

#endif
