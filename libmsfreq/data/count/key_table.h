/* A hash table from keys to 64-bit values, by linear probing. Start one as {}. */
#ifndef MSF_KEY_TABLE_H
#define MSF_KEY_TABLE_H

#include "data/count/budget.h"
#include "data/count/key.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    MSF_SHARD_BITS = 4
};

/* A table holds a long key in a "sealed" form, so that most unequal keys are told apart without
 * reading their text. `high` then has a part of the hash in place of the length, and `text` points
 * at a 32-bit length that the bytes follow. Short and integer keys are the same sealed or not. */
typedef struct msf_slot {
    msf_key key; /* of kind 0 in an empty slot */
    uint64_t value;
} msf_slot;

typedef union msf_errand {
    uint64_t weight;  /* to add to the key's value */
    uint32_t *number; /* where to write the key's number */
} msf_errand;

/* A sealed key on its way into a table. */
typedef struct msf_entry {
    msf_key key;
    uint32_t hash;   /* from msf_place_hash() */
    uint32_t bucket; /* the next to try, in a msf_bucket_table */
    msf_errand errand;
} msf_entry;

/* How one thread puts entries into tables. */
typedef struct msf_intake {
    uint64_t seed;
    msf_budget *budget;
    atomic_uint_fast64_t *next_number; /* for a new key; NULL if weights are added up instead */
    uint64_t new_integers[65];         /* that this thread has found, by their width in bits */
} msf_intake;

typedef struct msf_key_table {
    msf_slot *slots;
    size_t capacity, length;
    struct msf_key_page *pages; /* hold the text of long keys */
    size_t page_used;
} msf_key_table;

/* A seed that no input can foresee, so that none can be made to collide. */
uint64_t msf_fresh_seed(void);

/* The top bits are free to choose among tables, and the 32 below them choose the place in one. The
 * key's halves are multiplied together, and the product is folded and then multiplied again. */
static inline uint64_t msf_sealed_hash(msf_key key, uint64_t seed)
{
    const uint64_t golden = UINT64_C(0x9e3779b97f4a7c15);
    if (msf_key_kind(key) == MSF_KEY_LONG)
        return key.high * golden;
    const __uint128_t product = (__uint128_t)(key.low ^ seed) * (key.high ^ seed * golden);
    return ((uint64_t)product ^ (uint64_t)(product >> 64)) * golden;
}

static inline uint32_t msf_place_hash(uint64_t hash)
{
    return (uint32_t)(hash >> (32 - MSF_SHARD_BITS));
}

/* Where the search for a key starts, among fewer than 2^32 places. */
static inline uint32_t msf_home(uint32_t hash, size_t places)
{
    return (uint32_t)((uint64_t)hash * places >> 32);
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

/* The value of a key is the sum of its weights, or its number. */
msfreq_status msf_key_table_add(msf_key_table *table, const msf_entry *entries, size_t length,
                                const msf_intake *intake, msfreq_error *error);

void msf_key_table_release(msf_key_table *table, msf_budget *budget);

msfreq_status msf_degree_overflows(msfreq_error *error);

#endif
