/* The counter, and the feeders through which several threads add to it at once.
 *
 * A key's degree is the sum of two parts. The first is in hash tables, which all feeders share:
 * each has a lock, and a feeder takes it once for a few hundred keys. The second, for small
 * integers only, is in a feeder's own array of one-byte cells, which is small enough to stay in
 * cache. A cell that fills is emptied into the tables. Since the parts add up, nothing has to
 * move when the array grows to cover keys that are in the tables already. */
#ifndef MSF_COUNTER_H
#define MSF_COUNTER_H

#include "data/count/key_table.h"

#include <pthread.h>

enum {
    MSF_SHARDS = 16
};

/* For a lock that is held for microseconds: a waiter spins a little before it sleeps. */
#ifdef PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP
#define MSF_BRIEF_LOCK PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP
#else
#define MSF_BRIEF_LOCK PTHREAD_MUTEX_INITIALIZER
#endif

/* Twice a part of a degree, plus 1; or 0 for a key that has not been seen. */
typedef uint8_t msf_cell;

/* One thread's way into a counter. Start one as {.counter = counter}. */
typedef struct msf_feeder {
    msfreq_counter *counter;
    msf_cell *cells;
    size_t cell_count; /* 0 or a power of two */
    msf_widths widths;
    struct msf_stage *stage; /* keys that wait for their table */
} msf_feeder;

typedef struct msf_shard {
    _Alignas(64) pthread_mutex_t lock;
    msf_key_table table;
} msf_shard;

struct msfreq_counter {
    msf_shard shards[MSF_SHARDS];
    uint64_t seed;
    msf_budget *budget; /* own_budget, or one that several counters share */
    msf_budget own_budget;
    msf_feeder own; /* for the public calls; it also takes over the cells of finished feeders */
};

/* Key i has the weight `weights[i]`, or `weight` if `weights` is NULL. */
msfreq_status msf_feed_integers(msf_feeder *feeder, const uint64_t *integers,
                                const uint64_t *weights, uint64_t weight, size_t length,
                                msfreq_error *error);
msfreq_status msf_feed_keys(msf_feeder *feeder, const msf_key *keys, const uint64_t *weights,
                            uint64_t weight, size_t length, msfreq_error *error);

/* Passes on the keys that are waiting. */
msfreq_status msf_feeder_flush(msf_feeder *feeder, msfreq_error *error);

/* Hands everything over to the counter, which no other thread may be using. */
msfreq_status msf_feeder_finish(msf_feeder *feeder, msfreq_error *error);

void msf_feeder_release(msf_feeder *feeder);

typedef msfreq_status (*msf_keys_fn)(void *context, const msf_key *keys, const uint64_t *degrees,
                                     size_t length, msfreq_error *error);

/* Gives every key and its degree to `take`, in batches. Long keys last as long as the counter. */
msfreq_status msf_counter_walk(const msfreq_counter *counter, msf_keys_fn take, void *context,
                               msfreq_error *error);

#endif
