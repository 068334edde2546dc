/* Hash tables that several threads fill at once. A key's hash picks one of them, its shard, and
 * each shard has its own lock. */
#ifndef MSF_SHARDS_H
#define MSF_SHARDS_H

#include "base/threads.h"
#include "data/count/bucket_table.h"

enum {
    MSF_SHARDS = 16
};

typedef struct msf_shard {
    _Alignas(64) pthread_mutex_t lock;
    msf_bucket_table integers, short_keys; /* when weights are added up */
    msf_key_table table; /* long keys, keys with huge sums, and all that are numbered */
} msf_shard;

typedef struct msf_shards {
    msf_shard each[MSF_SHARDS];
    uint64_t seed;
    msf_budget *budget;
} msf_shards;

void msf_shards_start(msf_shard shards[MSF_SHARDS]);
void msf_shards_release(msf_shard shards[MSF_SHARDS], msf_budget *budget);

/* Adds the weights of up to MSF_MOST_ENTRIES entries, which it may change. It takes the lock. */
msfreq_status msf_shard_add(msf_shards *shards, size_t index, msf_entry *entries, size_t length,
                            msf_widths *widths, msfreq_error *error);

/* A counting sort by shard, so that each lock is taken once for a batch. Sets the place of each of
 * `length` hashes in the sorted order, and where each shard starts and the last one ends. */
void msf_sort_by_shard(const uint64_t *hashes, size_t length, uint16_t *places,
                       size_t starts[MSF_SHARDS + 1]);

#endif
