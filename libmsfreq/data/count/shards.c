#include "data/count/shards.h"

#include "base/memory.h"

enum {
    BATCH = MSF_WALKED_AT_ONCE
};

void msf_shards_start(msf_shards *shards, msf_budget *budget, atomic_uint_fast64_t *next_number)
{
    for (size_t i = 0; i < MSF_SHARDS; i++)
        shards->each[i] = (msf_shard){.lock = MSF_BRIEF_LOCK};
    shards->seed = msf_fresh_seed();
    shards->budget = budget;
    shards->next_number = next_number;
}

void msf_shards_release(msf_shards *shards)
{
    for (msf_shard *shard = shards->each; shard < shards->each + MSF_SHARDS; shard++) {
        msf_bucket_table_release(&shard->integers, shards->budget);
        msf_bucket_table_release(&shard->short_keys, shards->budget);
        msf_key_table_release(&shard->table, shards->budget);
        pthread_mutex_destroy(&shard->lock);
    }
}

typedef struct walk {
    msf_values_fn take;
    void *context;
    msf_key keys[BATCH];
    uint64_t values[BATCH];
} walk;

static msfreq_status walk_buckets(walk *state, const msf_bucket_table *table, msfreq_error *error)
{
    for (size_t next = 0; next < table->capacity;) {
        const size_t length =
            msf_bucket_table_list(table, &next, state->keys, state->values, BATCH);
        MSF_TRY(state->take(state->context, state->keys, state->values, length, error));
    }
    return MSFREQ_OK;
}

static msfreq_status walk_table(walk *state, const msf_key_table *table, msfreq_error *error)
{
    for (msf_key_cursor cursor = {}; cursor.page < table->page_count;) {
        const size_t length = msf_key_table_list(table, &cursor, state->keys, state->values, BATCH);
        MSF_TRY(state->take(state->context, state->keys, state->values, length, error));
    }
    return MSFREQ_OK;
}

msfreq_status msf_shards_walk(const msf_shards *shards, msf_values_fn take, void *context,
                              msfreq_error *error)
{
    walk state = {.take = take, .context = context};
    for (const msf_shard *shard = shards->each; shard < shards->each + MSF_SHARDS; shard++) {
        MSF_TRY(walk_buckets(&state, &shard->integers, error));
        MSF_TRY(walk_buckets(&state, &shard->short_keys, error));
        MSF_TRY(walk_table(&state, &shard->table, error));
    }
    return MSFREQ_OK;
}
