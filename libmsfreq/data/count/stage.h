/* The keys that one thread has waiting for shared tables. Each table has a queue, so that its lock
 * is taken once for a few hundred keys. A failure empties the stage, so that no key turns up during
 * a later call. */
#ifndef MSF_STAGE_H
#define MSF_STAGE_H

#include "data/count/shards.h"

enum {
    MSF_SPARE_ENTRIES = 6,      /* how far ahead of its end a queue is fetched */
    MSF_QUEUES = 3 * MSF_SHARDS /* for short keys, integers and long keys, in that order */
};

typedef struct msf_stage {
    msf_shards *shards;
    msf_intake intake;
    char *text; /* of long keys */
    size_t text_used, text_capacity;
    msf_queue queues[MSF_QUEUES];
    /* The spare entries also keep the queues from all mapping to the same cache lines. */
    alignas(64) msf_entry entries[MSF_QUEUES][MSF_QUEUE_ENTRIES + MSF_SPARE_ENTRIES];
} msf_stage;

/* Makes a stage if `*stage` is NULL. */
msfreq_status msf_stage_prepare(msf_stage **stage, msf_shards *shards, msfreq_error *error);

/* Sends a queue to its table, until at most `most_left` entries are left in it. */
msfreq_status msf_stage_send(msf_stage *stage, msf_queue *queue, size_t most_left,
                             msfreq_error *error);

/* The text of a long key must last until the stage is flushed. */
[[gnu::always_inline]] static inline msfreq_status msf_stage_enqueue(msf_stage *stage,
                                                                     uint64_t hash, msf_key key,
                                                                     msf_errand errand,
                                                                     msfreq_error *error)
{
    msf_queue *queue = &stage->queues[msf_key_kind(key) / MSF_KEY_INTEGER * MSF_SHARDS +
                                      (hash >> (64 - MSF_SHARD_BITS))];
    const size_t length = ++queue->length;
    msf_entry *entry = &queue->entries[length - 1];
    __builtin_prefetch(entry + MSF_SPARE_ENTRIES, 1); /* the buckets push queues out of the cache */
    entry->key.low = key.low;
    entry->key.high = key.high;
    entry->hash = msf_place_hash(hash);
    entry->errand = errand;
    return __builtin_expect(length < MSF_QUEUE_ENTRIES, 1)
               ? MSFREQ_OK
               : msf_stage_send(stage, queue, MSF_QUEUE_ENTRIES / 2, error);
}

/* Copies the key's text. */
msfreq_status msf_stage_add_long(msf_stage *stage, msf_key key, msf_errand errand,
                                 msfreq_error *error);

/* The caller passes the stage's own `seed`, which its loop keeps in a register. */
[[gnu::always_inline]] static inline msfreq_status
msf_stage_add(msf_stage *stage, uint64_t seed, msf_key key, msf_errand errand, msfreq_error *error)
{
    /* GCC would else move the key through a vector register and the stack, which takes four times
     * as long on some processors. */
    uint64_t low = key.low, high = key.high;
    __asm__("" : "+r"(low), "+r"(high));
    key = (msf_key){.low = low, .high = high};
    return msf_key_kind(key) == MSF_KEY_LONG
               ? msf_stage_add_long(stage, key, errand, error)
               : msf_stage_enqueue(stage, msf_packed_key_hash(key, seed), key, errand, error);
}

/* Puts every waiting key in its table. Here and below, `stage` may be NULL. */
msfreq_status msf_stage_flush(msf_stage *stage, msfreq_error *error);

void msf_stage_free(msf_stage *stage);

#endif
