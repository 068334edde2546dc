#include "data/count/shards.h"

void msf_shards_start(msf_shard shards[MSF_SHARDS])
{
    for (size_t i = 0; i < MSF_SHARDS; i++)
        shards[i] = (msf_shard){.lock = MSF_BRIEF_LOCK};
}

void msf_shards_release(msf_shard shards[MSF_SHARDS], msf_budget *budget)
{
    for (size_t i = 0; i < MSF_SHARDS; i++) {
        msf_key_table_release(&shards[i].table, budget);
        pthread_mutex_destroy(&shards[i].lock);
    }
}

void msf_sort_by_shard(const uint64_t *hashes, size_t length, uint16_t *places,
                       size_t starts[MSF_SHARDS + 1])
{
    uint16_t sizes[MSF_SHARDS] = {0};
    for (size_t i = 0; i < length; i++)
        places[i] = sizes[hashes[i] % MSF_SHARDS]++;
    starts[0] = 0;
    for (size_t i = 0; i < MSF_SHARDS; i++)
        starts[i + 1] = starts[i] + sizes[i];
    for (size_t i = 0; i < length; i++)
        places[i] = (uint16_t)(places[i] + starts[hashes[i] % MSF_SHARDS]);
}
