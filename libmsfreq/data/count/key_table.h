/* A hash table from keys of any length to 64-bit values. Start one as {}.
 *
 * Each key lies beside its value in a record. A small index, of hashes and of the places of
 * records, leads to it. */
#ifndef MSF_KEY_TABLE_H
#define MSF_KEY_TABLE_H

#include "data/count/budget.h"
#include "data/count/key.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    MSF_SHARD_BITS = 4,
    MSF_LINE_BYTES = 64,              /* of a cache line, which each bucket of a table fills */
    MSF_QUICK_GROWTH_BELOW = 1 << 14, /* buckets */
    MSF_QUEUE_ENTRIES = 512           /* the most that go into a table at once */
};

typedef union msf_errand {
    uint64_t weight;  /* to add to the key's value */
    uint32_t *number; /* where to write the key's number */
} msf_errand;

/* A key on its way into a table. */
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
    struct msf_key_bucket *buckets;
    size_t capacity, length;    /* in buckets, and in keys */
    struct msf_key_page *pages; /* hold the records */
    size_t page_count, page_capacity;
} msf_key_table;

/* How far a listing has come. Start one as {}. */
typedef struct msf_key_cursor {
    size_t page, offset;
} msf_key_cursor;

/* A seed that no input can foresee, so that none can be made to collide. */
uint64_t msf_fresh_seed(void);

/* The top bits of a hash are free to choose among tables, and the 32 below them choose the place in
 * one. This is for an integer or a short key. Its halves are multiplied together, and the product
 * is folded and then multiplied again. */
static inline uint64_t msf_packed_key_hash(msf_key key, uint64_t seed)
{
    const uint64_t golden = UINT64_C(0x9e3779b97f4a7c15);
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

/* How many buckets a full table gets. A small one doubles; a large one wastes less. */
static inline size_t msf_grown_capacity(size_t buckets)
{
    const size_t wanted = buckets + (buckets < MSF_QUICK_GROWTH_BELOW ? buckets : buckets / 2);
    return msf_budget_round((wanted ? wanted : 8) * MSF_LINE_BYTES) / MSF_LINE_BYTES;
}

/* The value of a key is the sum of its weights, or its number. */
msfreq_status msf_key_table_add(msf_key_table *table, const msf_entry *entries, size_t length,
                                const msf_intake *intake, msfreq_error *error);

/* Copies keys and their values from one page. Returns how many, which is at most `capacity`. */
size_t msf_key_table_list(const msf_key_table *table, msf_key_cursor *cursor, msf_key *keys,
                          uint64_t *values, size_t capacity);

void msf_key_table_release(msf_key_table *table, msf_budget *budget);

msfreq_status msf_degree_overflows(msfreq_error *error);

#endif
