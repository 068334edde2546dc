/* Gives each key a 31-bit number, from several threads at once. Which key gets which is left to
 * chance. Small integers, the usual keys, are their own numbers and need no table. */
#ifndef MSF_NUMBERING_H
#define MSF_NUMBERING_H

#include "data/count/stage.h"

enum {
    MSF_NUMBERED_AT_ONCE = 1024
};

typedef struct msf_numbering {
    msf_shards shards[2]; /* for each side of a bipartite graph */
    unsigned sides;
    uint32_t first_serial; /* the numbers below are those of small integers */
    atomic_uint_fast64_t next_serial;
} msf_numbering;

/* What one thread works in. Start one as {}. */
typedef struct msf_numbering_room {
    msf_stage *stages[2];
    uint32_t small_end; /* past the largest number given to a small integer */
} msf_numbering_room;

/* `small_numbers` is how many numbers to set aside for small integers. */
void msf_numbering_start(msf_numbering *numbering, unsigned sides, uint64_t small_numbers,
                         msf_budget *budget);

/* Asks for the numbers of `length` keys, from key `first` on. They are written to `numbers` by the
 * time that msf_await_numbers() returns. The more keys there are to each wait, the faster. */
msfreq_status msf_request_numbers(msf_numbering *numbering, msf_numbering_room *room, unsigned side,
                                  msf_column keys, size_t first, size_t length, uint32_t *numbers,
                                  msfreq_error *error);
msfreq_status msf_await_numbers(const msf_numbering *numbering, msf_numbering_room *room,
                                msfreq_error *error);

/* Both at once. */
msfreq_status msf_number_keys(msf_numbering *numbering, msf_numbering_room *room, unsigned side,
                              msf_column keys, size_t first, size_t length, uint32_t *numbers,
                              msfreq_error *error);

/* Writes the keys that are not small integers, in the order of their numbers. Long keys last as
 * long as the numbering. */
void msf_list_serial_keys(const msf_numbering *numbering, msf_key *keys);

void msf_numbering_room_release(msf_numbering_room *room);
void msf_numbering_release(msf_numbering *numbering);

#endif
