#include "data/count/shards.h"

void msf_shards_start(msf_shard shards[MSF_SHARDS])
{
    for (size_t i = 0; i < MSF_SHARDS; i++)
        shards[i] = (msf_shard){.lock = MSF_BRIEF_LOCK};
}

void msf_shards_release(msf_shard shards[MSF_SHARDS], msf_budget *budget)
{
    for (size_t i = 0; i < MSF_SHARDS; i++) {
        msf_bucket_table_release(&shards[i].integers, budget);
        msf_bucket_table_release(&shards[i].short_keys, budget);
        msf_key_table_release(&shards[i].table, budget);
        pthread_mutex_destroy(&shards[i].lock);
    }
}

/* Lists the short keys, the integers and the long keys. Most often all are of one kind. */
static void list_by_kind(const msf_entry *entries, size_t length, msf_entry_list kinds[3])
{
    uint64_t any = 0, all = UINT64_MAX;
    for (size_t i = 0; i < length; i++) {
        any |= entries[i].key.high;
        all &= entries[i].key.high;
    }
    /* Each of the last two kinds is a bit that no short key has. */
    const unsigned shift = MSF_KEY_KIND_SHIFT + (unsigned)__builtin_ctz(MSF_KEY_INTEGER);
    if (length && any >> shift == all >> shift) {
        kinds[0].length = kinds[1].length = kinds[2].length = 0;
        msf_entry_list *only = &kinds[any >> shift];
        only->length = length;
        for (size_t i = 0; i < MSF_MOST_ENTRIES; i++)
            only->places[i] = (uint16_t)i;
        return;
    }
    size_t shorts = 0, integers = 0, longs = 0;
    for (size_t i = 0; i < length; i++) {
        const unsigned kind = msf_key_kind(entries[i].key);
        kinds[0].places[shorts] = kinds[1].places[integers] = kinds[2].places[longs] = (uint16_t)i;
        shorts += kind < MSF_KEY_INTEGER;
        integers += kind == MSF_KEY_INTEGER;
        longs += kind == MSF_KEY_LONG;
    }
    kinds[0].length = shorts;
    kinds[1].length = integers;
    kinds[2].length = longs;
}

static msfreq_status add_by_kind(const msf_shards *shards, msf_shard *shard, msf_entry *entries,
                                 size_t length, msf_entry_list kinds[3], msf_widths *widths,
                                 msfreq_error *error)
{
    msf_entry_list *others = &kinds[2];
    if (others->length == length)
        return msf_key_table_add(&shard->table, entries, length, shards->seed, shards->budget,
                                 error);
    MSF_TRY(msf_bucket_table_add(&shard->short_keys, entries, &kinds[0], shards->seed,
                                 shards->budget, widths, others, error));
    MSF_TRY(msf_bucket_table_add(&shard->integers, entries, &kinds[1], shards->seed, shards->budget,
                                 widths, others, error));
    if (others->length == 0)
        return MSFREQ_OK;
    msf_entry rest[MSF_MOST_ENTRIES];
    for (size_t i = 0; i < others->length; i++)
        rest[i] = entries[others->places[i]];
    return msf_key_table_add(&shard->table, rest, others->length, shards->seed, shards->budget,
                             error);
}

msfreq_status msf_shard_add(msf_shards *shards, size_t index, msf_entry *entries, size_t length,
                            msf_widths *widths, msfreq_error *error)
{
    msf_entry_list kinds[3];
    list_by_kind(entries, length, kinds);
    msf_shard *shard = &shards->each[index];
    pthread_mutex_lock(&shard->lock);
    const msfreq_status status = add_by_kind(shards, shard, entries, length, kinds, widths, error);
    pthread_mutex_unlock(&shard->lock);
    return status;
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
