#include "data/count/key_table.h"

#include "base/memory.h"

#include <sys/random.h>
#include <time.h>
#include <unistd.h>

enum {
    SLOTS = 8,
    FULL_QUARTERS = 3,
    FIRST_PAGE_BYTES = 1 << 10,
    LARGEST_PAGE_BYTES = 1 << 21,
    LOOKAHEAD = 24 /* entries whose buckets or records are on their way from memory at once */
};

typedef struct record {
    uint64_t value;
    uint32_t length; /* of a long key's text; or 0, and then the bytes are those of a msf_key */
    char bytes[];
} record;

typedef struct msf_key_page {
    char *start;
    size_t bytes, used;
} key_page;

/* A record's place is counted from 1, as if every page were of the largest size. A larger page has
 * only one record. */
static constexpr size_t PLACES_IN_PAGE = LARGEST_PAGE_BYTES / alignof(record);
static constexpr size_t MOST_PAGES = UINT32_MAX / PLACES_IN_PAGE;

/* It fills a cache line. A key that finds it full goes to the next. */
typedef struct msf_key_bucket {
    uint32_t hashes[SLOTS], places[SLOTS]; /* empty slots come last, and have the place 0 */
} key_bucket;

uint64_t msf_fresh_seed(void)
{
    uint64_t seed = 0;
    if (getentropy(&seed, sizeof seed) == 0)
        return seed;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return XXH3_64bits_withSeed(&now, sizeof now, (uintptr_t)&now);
}

msfreq_status msf_degree_overflows(msfreq_error *error)
{
    return MSF_FAIL(error, MSFREQ_ERROR_OVERFLOW, "the degree of a key does not fit in 64 bits");
}

static inline key_bucket *home_bucket(const msf_key_table *table, uint32_t hash)
{
    return table->buckets + msf_home(hash, table->capacity);
}

static inline key_bucket *after(const msf_key_table *table, key_bucket *bucket)
{
    return bucket + 1 == table->buckets + table->capacity ? table->buckets : bucket + 1;
}

static inline bool is_full(const key_bucket *bucket)
{
    return bucket->places[SLOTS - 1] != 0;
}

static inline record *record_at(const msf_key_table *table, uint32_t place)
{
    return (void *)(table->pages[(place - 1) / PLACES_IN_PAGE].start +
                    (place - 1) % PLACES_IN_PAGE * alignof(record));
}

/* What a record of this key would have as its length. */
static inline uint32_t length_of(const msf_key *key)
{
    return msf_key_kind(*key) == MSF_KEY_LONG ? (uint32_t)key->high : 0;
}

static inline msf_slice bytes_of(const msf_key *key, uint32_t length)
{
    return length ? (msf_slice){key->text, length} : (msf_slice){(const char *)key, sizeof *key};
}

static inline size_t record_size(uint32_t length)
{
    const size_t bytes = offsetof(record, bytes) + (length ? length : sizeof(msf_key));
    return (bytes + alignof(record) - 1) / alignof(record) * alignof(record);
}

/* Compares 16 bytes, which every key has. */
static inline uint64_t differ(const char *first, const char *second)
{
    return (msf_load_word(first) ^ msf_load_word(second)) |
           (msf_load_word(first + 8) ^ msf_load_word(second + 8));
}

static inline bool holds(const record *held, const msf_key *key)
{
    const uint32_t length = length_of(key);
    const msf_slice wanted = bytes_of(key, length);
    if (held->length != length)
        return false;
    /* memcmp() would read past the end, into a line that has not been fetched. */
    uint64_t difference = 0;
    for (size_t i = 0; i + 16 < wanted.length; i += 16)
        difference |= differ(held->bytes + i, wanted.text + i);
    return !(difference |
             differ(held->bytes + wanted.length - 16, wanted.text + wanted.length - 16));
}

static inline void put_in_index(const msf_key_table *table, uint32_t hash, uint32_t place)
{
    key_bucket *bucket = home_bucket(table, hash);
    while (is_full(bucket))
        bucket = after(table, bucket);
    size_t slot = 0;
    for (size_t i = 0; i < SLOTS; i++)
        slot += bucket->places[i] != 0;
    bucket->hashes[slot] = hash;
    bucket->places[slot] = place;
}

/* Buckets are in the order of their hashes, so this sweeps both indexes from start to end. */
static msfreq_status grow(msf_key_table *table, msf_budget *budget, msfreq_error *error)
{
    msf_key_table grown = *table;
    grown.capacity = msf_grown_capacity(table->capacity);
    MSF_TRY(
        msf_budget_allocate(budget, grown.capacity * sizeof(key_bucket), &grown.buckets, error));
    for (size_t index = 0; index < table->capacity; index++) {
        const key_bucket *old = &table->buckets[index];
        for (size_t i = 0; i < SLOTS && old->places[i]; i++)
            put_in_index(&grown, old->hashes[i], old->places[i]);
    }
    msf_budget_free(budget, table->buckets, table->capacity * sizeof(key_bucket));
    *table = grown;
    return MSFREQ_OK;
}

/* Makes sure that the last page can take a record of this size. */
static msfreq_status make_room(msf_key_table *table, size_t size, msf_budget *budget,
                               msfreq_error *error)
{
    const key_page last = table->page_count ? table->pages[table->page_count - 1] : (key_page){};
    if (last.used + size <= MSF_MIN(last.bytes, LARGEST_PAGE_BYTES))
        return MSFREQ_OK;
    if (table->page_count == MOST_PAGES ||
        !msf_reserve(&table->pages, &table->page_capacity, table->page_count + 1, sizeof last))
        return MSF_NO_MEMORY(error);
    const size_t usual = MSF_MIN(MSF_MAX(2 * last.bytes, FIRST_PAGE_BYTES), LARGEST_PAGE_BYTES);
    key_page page = {.bytes = msf_budget_round(MSF_MAX(usual, size))};
    MSF_TRY(msf_budget_allocate(budget, page.bytes, &page.start, error));
    table->pages[table->page_count++] = page;
    return MSFREQ_OK;
}

static msfreq_status insert(msf_key_table *table, const msf_entry *entry, const msf_intake *intake,
                            record **made, msfreq_error *error)
{
    const uint32_t length = length_of(&entry->key);
    MSF_TRY(make_room(table, record_size(length), intake->budget, error));
    key_page *page = &table->pages[table->page_count - 1];
    const uint32_t place =
        (uint32_t)((table->page_count - 1) * PLACES_IN_PAGE + page->used / alignof(record) + 1);
    page->used += record_size(length);
    record *fresh = *made = record_at(table, place);
    fresh->value = intake->next_number ? atomic_fetch_add(intake->next_number, 1) : 0;
    fresh->length = length;
    const msf_slice bytes = bytes_of(&entry->key, length);
    memcpy(fresh->bytes, bytes.text, bytes.length);
    put_in_index(table, entry->hash, place);
    table->length++;
    return MSFREQ_OK;
}

/* The record of the entry's key, or NULL. */
static record *search(const msf_key_table *table, const msf_entry *entry)
{
    for (key_bucket *bucket = home_bucket(table, entry->hash);; bucket = after(table, bucket)) {
        for (size_t i = 0; i < SLOTS; i++)
            if (bucket->hashes[i] == entry->hash && bucket->places[i] &&
                holds(record_at(table, bucket->places[i]), &entry->key))
                return record_at(table, bucket->places[i]);
        if (!is_full(bucket))
            return nullptr;
    }
}

/* The first record with the entry's hash, or NULL. It is nearly always that of the entry's key. */
static inline record *guess(const msf_key_table *table, uint32_t hash)
{
    for (key_bucket *bucket = home_bucket(table, hash);; bucket = after(table, bucket)) {
        uint32_t place = 0;
#pragma GCC unroll 8
        for (size_t i = SLOTS; i-- > 0;) {
            uint32_t here = bucket->places[i];
            __asm__("" : "+r"(here), "+r"(place)); /* keeps the choices from becoming branches */
            place = bucket->hashes[i] == hash ? here : place;
        }
        __asm__("" : "+r"(place));
        if (place)
            return record_at(table, place);
        if (!is_full(bucket))
            return nullptr;
    }
}

/* GCC drops a call that only prefetches, unless it is inlined first. */
[[gnu::always_inline]] static inline void fetch_record(const record *held, const msf_key *key)
{
    if (!held)
        return;
    const size_t last = record_size(length_of(key)) - 1;
    __builtin_prefetch(held);
    __builtin_prefetch((const char *)held + MSF_MIN(last, MSF_LINE_BYTES));
    __builtin_prefetch((const char *)held + MSF_MIN(last, 2 * MSF_LINE_BYTES));
}

/* Each key takes two visits to memory, so all make the first before any makes the second. Fetches
 * are spread through the work, since a processor may drop those that come in a burst. */
msfreq_status msf_key_table_add(msf_key_table *table, const msf_entry *entries, size_t length,
                                const msf_intake *intake, msfreq_error *error)
{
    while (4 * (table->length + length) > FULL_QUARTERS * (SLOTS * table->capacity))
        MSF_TRY(grow(table, intake->budget, error));
    record *guesses[MSF_QUEUE_ENTRIES];
    for (size_t i = 0; i < MSF_MIN(length, LOOKAHEAD); i++)
        __builtin_prefetch(home_bucket(table, entries[i].hash));
    for (size_t i = 0; i < length; i++) {
        if (i + LOOKAHEAD < length)
            __builtin_prefetch(home_bucket(table, entries[i + LOOKAHEAD].hash));
        guesses[i] = guess(table, entries[i].hash);
        if (i < LOOKAHEAD)
            fetch_record(guesses[i], &entries[i].key);
    }
    for (size_t i = 0; i < length; i++) {
        const msf_entry *entry = &entries[i];
        if (i + LOOKAHEAD < length)
            fetch_record(guesses[i + LOOKAHEAD], &entry[LOOKAHEAD].key);
        record *held =
            guesses[i] && holds(guesses[i], &entry->key) ? guesses[i] : search(table, entry);
        if (!held)
            MSF_TRY(insert(table, entry, intake, &held, error));
        if (intake->next_number) {
            *entry->errand.number = (uint32_t)held->value;
        } else if (entry->errand.weight > UINT64_MAX - held->value) {
            return msf_degree_overflows(error);
        } else { /* a key that is only marked as seen leaves its line clean */
            uint64_t unused;
            *(entry->errand.weight ? &held->value : &unused) = held->value + entry->errand.weight;
        }
    }
    return MSFREQ_OK;
}

size_t msf_key_table_list(const msf_key_table *table, msf_key_cursor *cursor, msf_key *keys,
                          uint64_t *values, size_t capacity)
{
    const key_page *page = &table->pages[cursor->page];
    size_t length = 0;
    for (; cursor->offset < page->used && length < capacity; length++) {
        const record *held = (const void *)(page->start + cursor->offset);
        if (held->length)
            keys[length] = msf_long_key(held->bytes, held->length);
        else
            memcpy(&keys[length], held->bytes, sizeof *keys);
        values[length] = held->value;
        cursor->offset += record_size(held->length);
    }
    if (cursor->offset == page->used)
        *cursor = (msf_key_cursor){.page = cursor->page + 1};
    return length;
}

void msf_key_table_release(msf_key_table *table, msf_budget *budget)
{
    for (size_t i = 0; i < table->page_count; i++)
        msf_budget_free(budget, table->pages[i].start, table->pages[i].bytes);
    free(table->pages);
    msf_budget_free(budget, table->buckets, table->capacity * sizeof(key_bucket));
    *table = (msf_key_table){};
}
