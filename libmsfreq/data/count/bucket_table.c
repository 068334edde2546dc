#include "data/count/bucket_table.h"

#include "base/memory.h"

#define INLINE __attribute__((always_inline)) static inline

enum {
    NARROW_KEYS = 5,
    WIDE_KEYS = 3,
    FIRST_CAPACITY = 8,
    QUICK_GROWTH_BELOW = 1 << 14, /* buckets */
    FULL_QUARTERS = 3,
    LOOKAHEAD = 32 /* entries whose buckets are on their way from memory at once */
};

/* As a sum: the key has been handed on. */
static const uint32_t OUTGROWN = UINT32_MAX;

typedef struct narrow_bucket {
    uint64_t low[NARROW_KEYS];
    uint32_t sums[NARROW_KEYS], length;
} narrow_bucket;

typedef struct wide_bucket {
    uint64_t low[WIDE_KEYS], high[WIDE_KEYS];
    uint32_t sums[WIDE_KEYS], length;
} wide_bucket;

/* Either kind. The functions below are inlined with a constant `is_wide`, to make code for each. */
typedef struct bucket {
    uint64_t *low, *high;
    uint32_t *sums, *length;
} bucket;

INLINE size_t keys_in(bool is_wide)
{
    return is_wide ? WIDE_KEYS : NARROW_KEYS;
}

INLINE size_t bytes_in(bool is_wide)
{
    return is_wide ? sizeof(wide_bucket) : sizeof(narrow_bucket);
}

INLINE bucket bucket_at(bool is_wide, const msf_bucket_table *table, size_t index)
{
    if (is_wide) {
        wide_bucket *wide = (wide_bucket *)table->buckets + index;
        return (bucket){wide->low, wide->high, wide->sums, &wide->length};
    }
    narrow_bucket *narrow = (narrow_bucket *)table->buckets + index;
    return (bucket){narrow->low, NULL, narrow->sums, &narrow->length};
}

INLINE msf_key key_at(bool is_wide, bucket held, size_t slot)
{
    return is_wide ? (msf_key){.low = held.low[slot], .high = held.high[slot]}
                   : msf_integer_key(held.low[slot]);
}

INLINE size_t home_of(const msf_bucket_table *table, uint64_t hash)
{
    return (size_t)((hash >> 32) * table->capacity >> 32);
}

/* A key that finds its bucket full goes to the next. */
INLINE size_t after(const msf_bucket_table *table, size_t index)
{
    return index + 1 == table->capacity ? 0 : index + 1;
}

INLINE void fetch(bool is_wide, const msf_bucket_table *table, size_t index)
{
    __builtin_prefetch(bucket_at(is_wide, table, index).low, 1);
}

/* The first slot that has the key, found without a branch; or the number of slots. An empty slot
 * looks as if it held the integer 0. */
INLINE size_t find(bool is_wide, bucket held, msf_key key)
{
    size_t found = keys_in(is_wide);
#pragma GCC unroll 5
    for (size_t i = keys_in(is_wide); i-- > 0;) {
        const uint64_t difference =
            (held.low[i] ^ key.low) | (is_wide ? held.high[i] ^ key.high : 0);
        found = difference ? found : i;
        __asm__("" : "+r"(found)); /* keeps the compiler from turning the choices into branches */
    }
    return found;
}

INLINE size_t append(bool is_wide, bucket held, msf_key key)
{
    const size_t slot = (*held.length)++;
    held.low[slot] = key.low;
    if (is_wide)
        held.high[slot] = key.high;
    return slot;
}

/* Buckets are in the order of their hashes, so this sweeps both tables from start to end. */
INLINE msfreq_status grow(bool is_wide, msf_bucket_table *table, uint64_t seed, msf_budget *budget,
                          msfreq_error *error)
{
    const size_t wanted = table->capacity < QUICK_GROWTH_BELOW
                              ? 2 * table->capacity
                              : table->capacity + table->capacity / 2;
    msf_bucket_table grown = *table;
    grown.capacity =
        msf_budget_round(MSF_MAX(wanted, FIRST_CAPACITY) * bytes_in(is_wide)) / bytes_in(is_wide);
    if (grown.capacity > UINT32_MAX)
        return MSF_NO_MEMORY(error);
    MSF_TRY(msf_budget_allocate(budget, grown.capacity * bytes_in(is_wide), &grown.buckets, error));
    for (size_t i = 0; i < table->capacity; i++) {
        const bucket old = bucket_at(is_wide, table, i);
        for (size_t slot = 0; slot < *old.length; slot++) {
            const msf_key key = key_at(is_wide, old, slot);
            size_t index = home_of(&grown, msf_sealed_hash(key, seed));
            while (*bucket_at(is_wide, &grown, index).length == keys_in(is_wide))
                index = after(&grown, index);
            const bucket fresh = bucket_at(is_wide, &grown, index);
            fresh.sums[append(is_wide, fresh, key)] = old.sums[slot];
        }
    }
    msf_bucket_table_release(table, budget);
    *table = grown;
    return MSFREQ_OK;
}

INLINE msfreq_status add(bool is_wide, msf_bucket_table *table, msf_entry *entries,
                         const msf_entry_list *chosen, uint64_t seed, msf_budget *budget,
                         msf_widths *widths, msf_entry_list *outgrown, msfreq_error *error)
{
    table->is_wide = is_wide;
    while (4 * (table->length + chosen->length) >
           FULL_QUARTERS * keys_in(is_wide) * table->capacity)
        MSF_TRY(grow(is_wide, table, seed, budget, error));
    const msf_bucket_table fixed = *table; /* a copy that stores to buckets cannot change */
    struct {
        uint32_t place, index;
    } queue[MSF_MOST_ENTRIES];
    for (size_t i = 0; i < chosen->length; i++) {
        queue[i].place = chosen->places[i];
        queue[i].index = (uint32_t)home_of(&fixed, entries[chosen->places[i]].hash);
        if (i < LOOKAHEAD)
            fetch(is_wide, &fixed, queue[i].index);
    }
    /* An entry that has to try the next bucket waits for another round, while that is fetched. */
    for (size_t length = chosen->length, waiting; length; length = waiting) {
        waiting = 0;
        for (size_t i = 0; i < length; i++) {
            if (i + LOOKAHEAD < length)
                fetch(is_wide, &fixed, queue[i + LOOKAHEAD].index);
            msf_entry *entry = &entries[queue[i].place];
            const bucket held = bucket_at(is_wide, &fixed, queue[i].index);
            size_t slot = find(is_wide, held, entry->key);
            if (__builtin_expect(slot >= *held.length, 0)) {
                if (*held.length == keys_in(is_wide)) {
                    queue[waiting].place = queue[i].place;
                    queue[waiting].index = (uint32_t)after(&fixed, queue[i].index);
                    fetch(is_wide, &fixed, queue[waiting++].index);
                    continue;
                }
                slot = append(is_wide, held, entry->key);
                table->length++;
                widths->keys[64 - __builtin_clzll(entry->key.low | 1)] += !is_wide;
            }
            uint32_t *sum = &held.sums[slot];
            if (__builtin_expect(entry->weight < OUTGROWN - *sum, 1)) {
                if (entry->weight) /* else the cache line need not be written back */
                    *sum += (uint32_t)entry->weight;
                continue;
            }
            if (*sum != OUTGROWN && __builtin_add_overflow(entry->weight, *sum, &entry->weight))
                return msf_degree_overflows(error);
            *sum = OUTGROWN;
            outgrown->places[outgrown->length++] = (uint16_t)queue[i].place;
        }
    }
    return MSFREQ_OK;
}

msfreq_status msf_bucket_table_add(msf_bucket_table *table, msf_entry *entries,
                                   const msf_entry_list *chosen, uint64_t seed, msf_budget *budget,
                                   msf_widths *widths, msf_entry_list *outgrown,
                                   msfreq_error *error)
{
    if (chosen->length == 0)
        return MSFREQ_OK;
    return msf_key_kind(entries[chosen->places[0]].key) == MSF_KEY_INTEGER
               ? add(false, table, entries, chosen, seed, budget, widths, outgrown, error)
               : add(true, table, entries, chosen, seed, budget, widths, outgrown, error);
}

size_t msf_bucket_table_list(const msf_bucket_table *table, size_t *next, msf_key *keys,
                             uint64_t *sums, size_t capacity)
{
    const bool is_wide = table->is_wide;
    size_t length = 0;
    for (; *next < table->capacity && length + NARROW_KEYS <= capacity; ++*next) {
        const bucket held = bucket_at(is_wide, table, *next);
        for (size_t slot = 0; slot < keys_in(is_wide); slot++) {
            keys[length] = key_at(is_wide, held, slot);
            sums[length] = held.sums[slot];
            length += (slot < *held.length) & (held.sums[slot] != OUTGROWN);
        }
    }
    return length;
}

void msf_bucket_table_release(msf_bucket_table *table, msf_budget *budget)
{
    msf_budget_free(budget, table->buckets, table->capacity * bytes_in(table->is_wide));
    *table = (msf_bucket_table){0};
}
