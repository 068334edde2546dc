#include "data/count/bucket_table.h"

#include "base/cpu.h"
#include "base/memory.h"

#include <stdckdint.h>

#if MSF_HAVE_AVX2
#include <immintrin.h>
#endif

#define INLINE __attribute__((always_inline)) static inline

enum {
    NARROW_KEYS = 5,
    WIDE_KEYS = 3,
    FULL_QUARTERS = 3,
    RUN = 32,      /* entries that are looked up before any of them changes a bucket */
    LOOKAHEAD = 48 /* entries whose buckets are on their way from memory at once */
};

/* As a sum: the key has been handed on. */
static constexpr uint32_t OUTGROWN = UINT32_MAX;

typedef struct narrow_bucket {
    uint64_t low[NARROW_KEYS];
    uint32_t sums[NARROW_KEYS], length;
} narrow_bucket;

typedef struct wide_bucket {
    uint64_t low[WIDE_KEYS], high[WIDE_KEYS];
    uint32_t sums[WIDE_KEYS], length;
} wide_bucket;

static_assert(sizeof(narrow_bucket) == MSF_LINE_BYTES && sizeof(wide_bucket) == MSF_LINE_BYTES,
              "a bucket fills a cache line");

/* Either kind. The functions below are inlined with a constant `is_wide`, to make code for each. */
typedef struct bucket {
    uint64_t *low, *high;
    uint32_t *sums, *length;
} bucket;

INLINE size_t keys_in(bool is_wide)
{
    return is_wide ? WIDE_KEYS : NARROW_KEYS;
}

INLINE bucket bucket_at(bool is_wide, const msf_bucket_table *table, size_t index)
{
    if (is_wide) {
        wide_bucket *wide = (wide_bucket *)table->buckets + index;
        return (bucket){wide->low, wide->high, wide->sums, &wide->length};
    }
    narrow_bucket *narrow = (narrow_bucket *)table->buckets + index;
    return (bucket){narrow->low, nullptr, narrow->sums, &narrow->length};
}

INLINE msf_key key_at(bool is_wide, bucket held, size_t slot)
{
    return is_wide ? (msf_key){.low = held.low[slot], .high = held.high[slot]}
                   : msf_integer_key(held.low[slot]);
}

/* A key that finds its bucket full goes to the next. */
INLINE size_t after(const msf_bucket_table *table, size_t index)
{
    return index + 1 == table->capacity ? 0 : index + 1;
}

/* The first slot that has the key, found without a branch; or at least the number of slots. An
 * empty slot looks as if it held the integer 0. */
typedef size_t find_fn(bool is_wide, bucket held, const msf_key *key);

static inline size_t find_portably(bool is_wide, bucket held, const msf_key *key)
{
    size_t found = keys_in(is_wide);
#pragma GCC unroll 5
    for (size_t i = keys_in(is_wide); i-- > 0;) {
        const uint64_t difference =
            (held.low[i] ^ key->low) | (is_wide ? held.high[i] ^ key->high : 0);
        found = difference ? found : i;
        __asm__("" : "+r"(found)); /* keeps the compiler from turning the choices into branches */
    }
    return found;
}

#if MSF_HAVE_AVX2
/* A bit for each of four words that equals `wanted`. */
MSF_TARGET_AVX2 static inline unsigned matches(const uint64_t *words, uint64_t wanted)
{
    return (unsigned)_mm256_movemask_pd((__m256d)_mm256_cmpeq_epi64(
        _mm256_loadu_si256((const void *)words), _mm256_set1_epi64x((long long)wanted)));
}

MSF_TARGET_AVX2 static inline size_t find_avx2(bool is_wide, bucket held, const msf_key *key)
{
    return _tzcnt_u32(is_wide ? matches(held.low, key->low) & matches(held.high, key->high)
                              : matches(held.low, key->low) | matches(held.low + 4, key->low) << 4);
}
#endif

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
    msf_bucket_table grown = *table;
    grown.capacity = msf_grown_capacity(table->capacity);
    if (grown.capacity > UINT32_MAX)
        return MSF_NO_MEMORY(error);
    MSF_TRY(msf_budget_allocate(budget, grown.capacity * MSF_LINE_BYTES, &grown.buckets, error));
    for (size_t i = 0; i < table->capacity; i++) {
        msf_budget_pass(table->buckets, i * MSF_LINE_BYTES);
        const bucket old = bucket_at(is_wide, table, i);
        for (size_t slot = 0; slot < *old.length; slot++) {
            const msf_key key = key_at(is_wide, old, slot);
            size_t index = msf_home(msf_place_hash(msf_packed_key_hash(key, seed)), grown.capacity);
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

INLINE bool is_full(bool is_wide, const msf_bucket_table *table, size_t more)
{
    return 4 * (table->length + more) > FULL_QUARTERS * keys_in(is_wide) * table->capacity;
}

msfreq_status msf_bucket_table_grow_early(msf_bucket_table *table, const msf_intake *intake,
                                          msfreq_error *error)
{
    if (table->capacity < MSF_QUICK_GROWTH_BELOW ||
        !is_full(table->is_wide, table, table->length / 64))
        return MSFREQ_OK;
    return table->is_wide ? grow(true, table, intake->seed, intake->budget, error)
                          : grow(false, table, intake->seed, intake->budget, error);
}

/* Makes room for a queue, whose entries start their search again if the table has grown. */
INLINE msfreq_status prepare(bool is_wide, msf_bucket_table *table, msf_queue *queue,
                             const msf_intake *intake, msfreq_error *error)
{
    table->is_wide = is_wide;
    while (is_full(is_wide, table, queue->length))
        MSF_TRY(grow(is_wide, table, intake->seed, intake->budget, error));
    if (queue->capacity != table->capacity)
        queue->tried = 0;
    queue->capacity = table->capacity;
    return MSFREQ_OK;
}

INLINE void fetch(bool is_wide, const msf_bucket_table *table, msf_entry *entry, bool is_new)
{
    if (is_new)
        entry->bucket = msf_home(entry->hash, table->capacity);
    __builtin_prefetch(bucket_at(is_wide, table, entry->bucket).low, 1);
}

/* The slot that has an entry's key, or at least the number of slots. The answer stays true as the
 * bucket fills, if it is a slot. */
INLINE uint32_t look_up(find_fn *find, bool is_wide, const msf_bucket_table *table,
                        const msf_entry *entry)
{
    const bucket held = bucket_at(is_wide, table, entry->bucket);
    const size_t slot = find(is_wide, held, &entry->key);
    return (uint32_t)(is_wide ? slot : slot + (size_t)(slot >= *held.length) * NARROW_KEYS);
}

INLINE msfreq_status add(find_fn *find, bool is_wide, bool numbers, msf_bucket_table *table,
                         msf_key_table *large, msf_queue *queue, msf_intake *intake,
                         msfreq_error *error)
{
    const msf_bucket_table fixed = *table; /* a copy that stores to buckets cannot change */
    msf_entry outgrown[MSF_QUEUE_ENTRIES], *waiting = queue->entries;
    size_t outgrown_length = 0;
    msf_entry *ahead = waiting, *end = waiting + queue->length;
    for (size_t i = 0; ahead < end && (i < queue->tried || i < LOOKAHEAD); i++)
        fetch(is_wide, &fixed, ahead++, i >= queue->tried);
    uint32_t slots[RUN] = {};
    size_t looked_up = 0, used = 0;
    for (const msf_entry *entry = waiting; entry < end; entry++) {
        /* Lookups come in runs, so that none has to wait for the sum before it to be written. */
        if (used == looked_up)
            for (used = looked_up = 0; looked_up < RUN && entry + looked_up < end; looked_up++) {
                if (ahead < end)
                    fetch(is_wide, &fixed, ahead++, true);
                slots[looked_up] = look_up(find, is_wide, &fixed, entry + looked_up);
            }
        const bucket held = bucket_at(is_wide, &fixed, entry->bucket);
        size_t slot = slots[used++];
        if (__builtin_expect(slot >= keys_in(is_wide), 0)) /* it may have come earlier in the run */
            slot = look_up(find, is_wide, &fixed, entry);
        if (__builtin_expect(slot >= keys_in(is_wide), 0)) {
            if (*held.length >= keys_in(is_wide)) {
                const size_t next = after(&fixed, entry->bucket);
                *waiting = *entry;
                waiting++->bucket = (uint32_t)next;
                continue;
            }
            slot = append(is_wide, held, entry->key);
            table->length++;
            intake->new_integers[64 - __builtin_clzll(entry->key.low | 1)] += !is_wide;
            if (numbers)
                held.sums[slot] = (uint32_t)atomic_fetch_add(intake->next_number, 1);
        }
        uint32_t *sum = &held.sums[slot];
        if (numbers) {
            *entry->errand.number = *sum;
        } else if (__builtin_expect(entry->errand.weight < OUTGROWN - *sum, 1)) {
            /* A key that is only marked as seen leaves its line clean, and cheaper to evict. */
            uint32_t unused;
            *(entry->errand.weight ? sum : &unused) = *sum + (uint32_t)entry->errand.weight;
        } else {
            outgrown[outgrown_length] = *entry;
            if (ckd_add(&outgrown[outgrown_length++].errand.weight, entry->errand.weight,
                        *sum == OUTGROWN ? 0 : *sum))
                return msf_degree_overflows(error);
            *sum = OUTGROWN;
        }
    }
    queue->length = queue->tried = (size_t)(waiting - queue->entries);
    return outgrown_length ? msf_key_table_add(large, outgrown, outgrown_length, intake, error)
                           : MSFREQ_OK;
}

INLINE msfreq_status add_of_width(find_fn *find, bool is_wide, msf_bucket_table *table,
                                  msf_key_table *large, msf_queue *queue, msf_intake *intake,
                                  msfreq_error *error)
{
    return intake->next_number ? add(find, is_wide, true, table, large, queue, intake, error)
                               : add(find, is_wide, false, table, large, queue, intake, error);
}

INLINE msfreq_status add_by(find_fn *find, msf_bucket_table *table, msf_key_table *large,
                            msf_queue *queue, msf_intake *intake, msfreq_error *error)
{
    return table->is_wide ? add_of_width(find, true, table, large, queue, intake, error)
                          : add_of_width(find, false, table, large, queue, intake, error);
}

#if MSF_HAVE_AVX2
MSF_TARGET_AVX2 static msfreq_status add_avx2(msf_bucket_table *table, msf_key_table *large,
                                              msf_queue *queue, msf_intake *intake,
                                              msfreq_error *error)
{
    return add_by(find_avx2, table, large, queue, intake, error);
}
#endif

msfreq_status msf_bucket_table_add(msf_bucket_table *table, msf_key_table *large, msf_queue *queue,
                                   msf_intake *intake, msfreq_error *error)
{
    MSF_TRY(msf_key_kind(queue->entries->key) == MSF_KEY_INTEGER
                ? prepare(false, table, queue, intake, error)
                : prepare(true, table, queue, intake, error));
#if MSF_HAVE_AVX2
    if (msf_cpu_has_avx2())
        return add_avx2(table, large, queue, intake, error);
#endif
    return add_by(find_portably, table, large, queue, intake, error);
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
    msf_budget_free(budget, table->buckets, table->capacity * MSF_LINE_BYTES);
    *table = (msf_bucket_table){};
}
