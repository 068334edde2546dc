/* How several threads add keys to one counter at once.
 *
 * A key's degree is the sum of two parts. The first is in hash tables that all feeders share. The
 * second, for small integers only, is in the feeder's own array of one-byte cells, which is small
 * enough to stay in cache. A cell that fills is emptied into the tables. Since the parts add up,
 * nothing has to move when the array grows to cover keys that are in the tables already. */
#ifndef MSF_FEEDER_H
#define MSF_FEEDER_H

#include "data/count/stage.h"

/* Twice a part of a degree, plus 1; or 0 for a key that has not been seen. */
typedef uint8_t msf_cell;

/* One thread's way into some shards. Start one with only `shards` set. */
typedef struct msf_feeder {
    msf_shards *shards;
    msf_cell *cells;
    size_t cell_count; /* 0 or a power of two */
    msf_stage *stage;
} msf_feeder;

/* Key i has the weight `weights[i]`, or `weight` if `weights` is NULL. */
msfreq_status msf_feed_integers(msf_feeder *feeder, const uint64_t *integers,
                                const uint64_t *weights, uint64_t weight, size_t length,
                                msfreq_error *error);
msfreq_status msf_feed_keys(msf_feeder *feeder, const msf_key *keys, const uint64_t *weights,
                            uint64_t weight, size_t length, msfreq_error *error);

/* Passes on the keys that are waiting. */
msfreq_status msf_feeder_flush(msf_feeder *feeder, msfreq_error *error);

/* Hands everything over to the counter's `own` feeder, which no other thread may be using. */
msfreq_status msf_feeder_finish(msf_feeder *feeder, msf_feeder *own, msfreq_error *error);

void msf_feeder_release(msf_feeder *feeder);

#endif
