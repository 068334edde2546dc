#include "data/count/stage.h"

#include "base/memory.h"

enum {
    STAGED_TEXT = 1 << 17
};

msfreq_status msf_stage_prepare(msf_stage **stage, msf_shards *shards, msfreq_error *error)
{
    if (*stage)
        return MSFREQ_OK;
    msf_stage *made = *stage = aligned_alloc(alignof(msf_stage), sizeof *made);
    if (!made)
        return MSF_NO_MEMORY(error);
    memset(made, 0, offsetof(msf_stage, entries));
    made->shards = shards;
    made->intake = (msf_intake){shards->seed, shards->budget, shards->next_number, {0}};
    for (size_t i = 0; i < MSF_QUEUES; i++)
        made->queues[i] = (msf_queue){.entries = made->entries[i]};
    return MSFREQ_OK;
}

static msfreq_status enter(msf_stage *stage, msf_shard *shard, size_t kind, msf_queue *queue,
                           size_t most_left, msfreq_error *error)
{
    if (kind == MSF_KEY_LONG / MSF_KEY_INTEGER) {
        const size_t length = queue->length;
        queue->length = 0;
        return msf_key_table_add(&shard->table, queue->entries, length, &stage->intake, error);
    }
    while (queue->length > most_left)
        MSF_TRY(msf_bucket_table_add(kind ? &shard->integers : &shard->short_keys, &shard->table,
                                     queue, &stage->intake, error));
    return MSFREQ_OK;
}

/* Shards fill at one pace, so when one is busy growing, the others soon will be. A thread that
 * would wait grows those meanwhile. It has the lock of `wanted` on return, even after a failure. */
static msfreq_status lock_or_help(msf_stage *stage, size_t wanted, msfreq_error *error)
{
    msf_shard *shards = stage->shards->each;
    msfreq_status status = MSFREQ_OK;
    for (size_t turn = 1; turn < MSF_SHARDS && status == MSFREQ_OK; turn++) {
        if (pthread_mutex_trylock(&shards[wanted].lock) == 0)
            return MSFREQ_OK;
        msf_shard *other = &shards[(wanted + turn) % MSF_SHARDS];
        if (pthread_mutex_trylock(&other->lock) != 0)
            continue;
        status = msf_bucket_table_grow_early(&other->integers, &stage->intake, error);
        if (status == MSFREQ_OK)
            status = msf_bucket_table_grow_early(&other->short_keys, &stage->intake, error);
        pthread_mutex_unlock(&other->lock);
    }
    pthread_mutex_lock(&shards[wanted].lock);
    return status;
}

msfreq_status msf_stage_send(msf_stage *stage, msf_queue *queue, size_t most_left,
                             msfreq_error *error)
{
    const size_t index = (size_t)(queue - stage->queues);
    msf_shard *shard = &stage->shards->each[index % MSF_SHARDS];
    msfreq_status status = lock_or_help(stage, index % MSF_SHARDS, error);
    if (status == MSFREQ_OK)
        status = enter(stage, shard, index / MSF_SHARDS, queue, most_left, error);
    pthread_mutex_unlock(&shard->lock);
    for (size_t i = 0; status != MSFREQ_OK && i < MSF_QUEUES; i++)
        stage->queues[i].length = stage->queues[i].tried = 0;
    return status;
}

msfreq_status msf_stage_flush(msf_stage *stage, msfreq_error *error)
{
    if (!stage)
        return MSFREQ_OK;
    for (msf_queue *queue = stage->queues; queue < stage->queues + MSF_QUEUES; queue++)
        if (queue->length)
            MSF_TRY(msf_stage_send(stage, queue, 0, error));
    stage->text_used = 0;
    return MSFREQ_OK;
}

msfreq_status msf_stage_add_long(msf_stage *stage, msf_key key, msf_errand errand,
                                 msfreq_error *error)
{
    const size_t length = msf_key_detail(key);
    if (stage->text_capacity - stage->text_used < length) {
        MSF_TRY(msf_stage_flush(stage, error));
        if (!msf_reserve(&stage->text, &stage->text_capacity, MSF_MAX(length, STAGED_TEXT), 1))
            return MSF_NO_MEMORY(error);
    }
    const uint64_t hash = XXH3_64bits_withSeed(key.text, length, stage->intake.seed);
    char *copy = stage->text + stage->text_used;
    stage->text_used += length;
    if (length <= 32) { /* in two moves that may overlap, which saves a call */
        memcpy(copy, key.text, 16);
        memcpy(copy + length - 16, key.text + length - 16, 16);
    } else {
        memcpy(copy, key.text, length);
    }
    key.text = copy;
    return msf_stage_enqueue(stage, hash, key, errand, error);
}

void msf_stage_free(msf_stage *stage)
{
    if (stage)
        free(stage->text);
    free(stage);
}
