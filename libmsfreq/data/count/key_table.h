/* A hash table from keys to 64-bit values, by linear probing. Start one as {0}. */
#ifndef MSF_KEY_TABLE_H
#define MSF_KEY_TABLE_H

#include "data/count/budget.h"
#include "data/count/key.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

/* A table holds a long key in a "sealed" form, so that most unequal keys are told apart without
 * reading their text. `high` then has a part of the hash in place of the length, and `text` points
 * at a 32-bit length that the bytes follow. Short and integer keys are the same sealed or not. */
typedef struct msf_slot {
    msf_key key; /* of kind 0 in an empty slot */
    uint64_t value;
} msf_slot;

/* A sealed key on its way into a table. */
typedef struct msf_entry {
    msf_key key;
    uint64_t hash, weight;
} msf_entry;

typedef struct msf_key_table {
    msf_slot *slots;
    size_t capacity, length;
    struct msf_key_page *pages; /* hold the text of long keys */
    size_t page_used;
} msf_key_table;

/* A seed that no input can foresee, so that none can be made to collide. */
uint64_t msf_fresh_seed(void);

/* The top bits choose the slot, so the lowest are free to choose among tables. */
static inline uint64_t msf_sealed_hash(msf_key key, uint64_t seed)
{
    if (msf_key_kind(key) == MSF_KEY_LONG)
        return key.high * UINT64_C(0x9e3779b97f4a7c15);
    const uint64_t words[2] = {key.low, key.high};
    return XXH3_64bits_withSeed(words, sizeof words, seed);
}

static inline size_t msf_sealed_bytes(msf_key long_key)
{
    return sizeof(uint32_t) + msf_key_detail(long_key);
}

/* Copies a long key to `room`, which has msf_sealed_bytes() bytes. */
static inline msf_key msf_seal_key(msf_key long_key, uint64_t seed, char *room)
{
    uint32_t length = (uint32_t)msf_key_detail(long_key);
    memcpy(room, &length, sizeof length);
    memcpy(room + sizeof length, long_key.text, length);
    uint64_t hash = XXH3_64bits_withSeed(long_key.text, length, seed);
    return (msf_key){.text = room,
                     .high = (uint64_t)MSF_KEY_LONG << MSF_KEY_KIND_SHIFT | hash >> 8};
}

static inline msf_key msf_unseal_key(msf_key key)
{
    if (msf_key_kind(key) != MSF_KEY_LONG)
        return key;
    uint32_t length;
    memcpy(&length, key.text, sizeof length);
    return msf_long_key(key.text + sizeof length, length);
}

/* Adds the weight of each entry to the value of its key, which starts at 0. */
msfreq_status msf_key_table_add(msf_key_table *table, const msf_entry *entries, size_t length,
                                uint64_t seed, msf_budget *budget, msfreq_error *error);

/* Gives each new key the next number as its value, and writes each entry's value to the place in
 * `numbers` that its weight names. */
__attribute__((nonnull(6))) msfreq_status
msf_key_table_number(msf_key_table *table, const msf_entry *entries, size_t length, uint64_t seed,
                     msf_budget *budget, atomic_uint_fast64_t *next_number, uint32_t *numbers,
                     msfreq_error *error);

void msf_key_table_release(msf_key_table *table, msf_budget *budget);

msfreq_status msf_degree_overflows(msfreq_error *error);

#endif
