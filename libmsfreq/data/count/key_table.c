#include "data/count/key_table.h"

#include "base/memory.h"

#include <sys/random.h>
#include <time.h>
#include <unistd.h>

enum {
    FIRST_CAPACITY = 64,
    QUICK_GROWTH_BELOW = 1 << 16, /* slots */
    FULL_QUARTERS = 3,
    FIRST_PAGE_BYTES = 1 << 10,
    LARGEST_PAGE_BYTES = 1 << 21,
    LOOKAHEAD = 24 /* entries whose slots are on their way from memory at once */
};

typedef struct msf_key_page {
    struct msf_key_page *previous;
    size_t bytes; /* with these fields */
} key_page;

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

static inline msf_slot *home_slot(const msf_key_table *table, uint32_t hash)
{
    return table->slots + msf_home(hash, table->capacity);
}

static inline msf_slot *next_slot(const msf_key_table *table, msf_slot *slot)
{
    return slot + 1 == table->slots + table->capacity ? table->slots : slot + 1;
}

/* The slot that holds the key, or the empty one where it belongs. */
static inline msf_slot *find_slot(const msf_key_table *table, msf_key key, uint32_t hash)
{
    msf_slot *slot = home_slot(table, hash);
    if (msf_key_kind(key) != MSF_KEY_LONG) {
        while (((slot->key.low ^ key.low) | (slot->key.high ^ key.high)) && slot->key.high)
            slot = next_slot(table, slot);
        return slot;
    }
    while (slot->key.high && (slot->key.high != key.high ||
                              !msf_same_key(msf_unseal_key(slot->key), msf_unseal_key(key))))
        slot = next_slot(table, slot);
    return slot;
}

/* Slots are nearly in the order of their hashes, so this sweeps both tables from start to end. */
static msfreq_status grow(msf_key_table *table, uint64_t seed, msf_budget *budget,
                          msfreq_error *error)
{
    size_t wanted = table->capacity < QUICK_GROWTH_BELOW ? 2 * table->capacity
                                                         : table->capacity + table->capacity / 2;
    msf_key_table grown = *table;
    grown.capacity =
        msf_budget_round(MSF_MAX(wanted, FIRST_CAPACITY) * sizeof(msf_slot)) / sizeof(msf_slot);
    if (grown.capacity > UINT32_MAX)
        return MSF_NO_MEMORY(error);
    MSF_TRY(msf_budget_allocate(budget, grown.capacity * sizeof(msf_slot), &grown.slots, error));
    for (size_t i = 0; i < table->capacity; i++) {
        if (!table->slots[i].key.high)
            continue;
        msf_slot *slot =
            home_slot(&grown, msf_place_hash(msf_sealed_hash(table->slots[i].key, seed)));
        while (slot->key.high)
            slot = next_slot(&grown, slot);
        *slot = table->slots[i];
    }
    msf_budget_free(budget, table->slots, table->capacity * sizeof(msf_slot));
    *table = grown;
    return MSFREQ_OK;
}

/* Points a sealed long key at the table's own copy of its text. */
static msfreq_status keep_text(msf_key_table *table, msf_key *key, msf_budget *budget,
                               msfreq_error *error)
{
    size_t bytes = msf_sealed_bytes(msf_unseal_key(*key));
    if (!table->pages || table->pages->bytes - table->page_used < bytes) {
        size_t usual =
            table->pages ? MSF_MIN(2 * table->pages->bytes, LARGEST_PAGE_BYTES) : FIRST_PAGE_BYTES;
        size_t size = msf_budget_round(MSF_MAX(usual, sizeof(key_page) + bytes));
        key_page *page;
        MSF_TRY(msf_budget_allocate(budget, size, &page, error));
        *page = (key_page){table->pages, size};
        table->pages = page;
        table->page_used = sizeof *page;
    }
    key->text = memcpy((char *)table->pages + table->page_used, key->text, bytes);
    table->page_used += bytes;
    return MSFREQ_OK;
}

/* GCC drops a call that only prefetches, unless it is inlined first. */
__attribute__((always_inline)) static inline void fetch_slot(const msf_key_table *table,
                                                             const msf_entry *entry)
{
    const char *slot = (const char *)home_slot(table, entry->hash);
    __builtin_prefetch(slot, 1);
    __builtin_prefetch(slot + 2 * sizeof(msf_slot) - 1, 1); /* the usual reach of a search */
}

/* A long key needs a second visit to memory, which can start once its slot has arrived. */
__attribute__((always_inline)) static inline void fetch_text(const msf_key_table *table,
                                                             const msf_entry *entry)
{
    msf_slot *slot = home_slot(table, entry->hash);
    while (slot->key.high && slot->key.high != entry->key.high)
        slot = next_slot(table, slot);
    if (slot->key.high) {
        __builtin_prefetch(slot->key.text);
        __builtin_prefetch(slot->key.text + 32);
    }
}

msfreq_status msf_key_table_add(msf_key_table *table, const msf_entry *entries, size_t length,
                                const msf_intake *intake, msfreq_error *error)
{
    msf_budget *budget = intake->budget;
    atomic_uint_fast64_t *next_number = intake->next_number;
    while (4 * (table->length + length) > FULL_QUARTERS * table->capacity)
        MSF_TRY(grow(table, intake->seed, budget, error));
    const msf_key_table fixed = *table; /* a copy that stores to slots cannot change */
    for (size_t i = 0; i < MSF_MIN(length, LOOKAHEAD); i++)
        fetch_slot(&fixed, &entries[i]);
    for (size_t i = 0; i < length; i++) {
        if (i + LOOKAHEAD < length)
            fetch_slot(&fixed, &entries[i + LOOKAHEAD]);
        msf_key key = entries[i].key;
        if (i + LOOKAHEAD / 2 < length &&
            msf_key_kind(entries[i + LOOKAHEAD / 2].key) == MSF_KEY_LONG)
            fetch_text(&fixed, &entries[i + LOOKAHEAD / 2]);
        msf_slot *slot = find_slot(&fixed, key, entries[i].hash);
        if (!slot->key.high) {
            if (msf_key_kind(key) == MSF_KEY_LONG)
                MSF_TRY(keep_text(table, &key, budget, error));
            if (next_number)
                slot->value = atomic_fetch_add(next_number, 1);
            slot->key = key;
            table->length++;
        }
        if (next_number)
            *entries[i].errand.number = (uint32_t)slot->value;
        else if (entries[i].errand.weight > UINT64_MAX - slot->value)
            return msf_degree_overflows(error);
        else
            slot->value += entries[i].errand.weight;
    }
    return MSFREQ_OK;
}

void msf_key_table_release(msf_key_table *table, msf_budget *budget)
{
    while (table->pages) {
        key_page *page = table->pages;
        table->pages = page->previous;
        msf_budget_free(budget, page, page->bytes);
    }
    msf_budget_free(budget, table->slots, table->capacity * sizeof(msf_slot));
    *table = (msf_key_table){};
}
