/* Hash tables that several threads fill at once. A key's hash picks one of them, its shard, and
 * each shard has its own lock. */
#ifndef MSF_SHARDS_H
#define MSF_SHARDS_H

#include "base/threads.h"
#include "data/count/bucket_table.h"

enum {
    MSF_SHARDS = 1 << MSF_SHARD_BITS,
    MSF_WALKED_AT_ONCE = 512 /* the most keys in a batch of a walk */
};

typedef struct msf_shard {
    alignas(64) pthread_mutex_t lock;
    msf_bucket_table integers, short_keys;
    msf_key_table table; /* long keys, and keys with huge sums */
} msf_shard;

typedef struct msf_shards {
    msf_shard each[MSF_SHARDS];
    uint64_t seed;
    msf_budget *budget;
    atomic_uint_fast64_t *next_number; /* for a new key; NULL if weights are added up instead */
} msf_shards;

void msf_shards_start(msf_shards *shards, msf_budget *budget, atomic_uint_fast64_t *next_number);
void msf_shards_release(msf_shards *shards);

/* Takes some keys with their sums or numbers, and may change both arrays. */
typedef msfreq_status (*msf_values_fn)(void *context, msf_key *keys, uint64_t *values,
                                       size_t length, msfreq_error *error);

/* Gives every key to `take`, in batches. Long keys last as long as the shards. */
msfreq_status msf_shards_walk(const msf_shards *shards, msf_values_fn take, void *context,
                              msfreq_error *error);

#endif
