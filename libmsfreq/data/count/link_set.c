/* A link is held as a one-to-one scramble of its two numbers. The low bits of that choose a table,
 * and the high bits a slot, so nothing is hashed again when a table grows. */
#include "data/count/link_set.h"

#include "base/memory.h"

enum {
    FIRST_CAPACITY = 256,
    LOOKAHEAD = 32 /* links whose slots are on their way from memory at once */
};

typedef struct link_table {
    _Alignas(64) pthread_mutex_t lock;
    uint64_t *slots; /* with the lowest bit set, which is the same in all of them; or 0 */
    size_t capacity, length;
} link_table;

struct msf_link_set {
    link_table tables[MSF_SHARDS];
    msf_numbering nodes;
    bool is_directed;
};

typedef struct waiting_link {
    uint64_t scrambled;
    uint64_t *is_new;
} waiting_link;

msf_link_set *msf_link_set_new(bool is_directed, msf_budget *budget)
{
    msf_link_set *set = aligned_alloc(_Alignof(msf_link_set), sizeof *set);
    if (!set)
        return NULL;
    for (size_t i = 0; i < MSF_SHARDS; i++)
        set->tables[i] = (link_table){.lock = MSF_BRIEF_LOCK};
    msf_numbering_start(&set->nodes, 1, UINT32_MAX, budget);
    set->is_directed = is_directed;
    return set;
}

void msf_link_set_free(msf_link_set *set)
{
    if (!set)
        return;
    for (link_table *table = set->tables; table < set->tables + MSF_SHARDS; table++) {
        msf_budget_free(set->nodes.budget, table->slots, table->capacity * sizeof *table->slots);
        pthread_mutex_destroy(&table->lock);
    }
    msf_numbering_release(&set->nodes);
    free(set);
}

/* Each step can be undone, so no two links meet; the seed keeps an input from crowding them. */
static inline uint64_t scramble(uint64_t link, uint64_t seed)
{
    link = (link ^ seed) * UINT64_C(0x9e3779b97f4a7c15);
    link = (link ^ link >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return link ^ link >> 32;
}

static inline size_t home_of(uint64_t scrambled, size_t capacity)
{
    return (size_t)((__uint128_t)scrambled * capacity >> 64);
}

/* Returns whether it was not there. */
static inline bool insert(uint64_t *slots, size_t capacity, uint64_t held)
{
    size_t place = home_of(held, capacity);
    while (slots[place] && slots[place] != held)
        place = place + 1 == capacity ? 0 : place + 1;
    const bool is_new = !slots[place];
    slots[place] = held;
    return is_new;
}

static msfreq_status grow(link_table *table, msf_budget *budget, msfreq_error *error)
{
    uint64_t *slots;
    const size_t capacity = MSF_MAX(2 * table->capacity, FIRST_CAPACITY);
    MSF_TRY(msf_budget_allocate(budget, capacity * sizeof *slots, &slots, error));
    for (size_t i = 0; i < table->capacity; i++)
        if (table->slots[i])
            insert(slots, capacity, table->slots[i]);
    msf_budget_free(budget, table->slots, table->capacity * sizeof *slots);
    table->slots = slots;
    table->capacity = capacity;
    return MSFREQ_OK;
}

static msfreq_status enter(link_table *table, const waiting_link *links, size_t length,
                           msf_budget *budget, msfreq_error *error)
{
    while (4 * (table->length + length) > 3 * table->capacity)
        MSF_TRY(grow(table, budget, error));
    uint64_t *slots = table->slots;
    const size_t capacity = table->capacity;
    size_t added = 0;
    for (size_t i = 0; i < length + LOOKAHEAD; i++) {
        if (i < length)
            __builtin_prefetch(&slots[home_of(links[i].scrambled, capacity)], 1);
        if (i >= LOOKAHEAD) {
            const waiting_link link = links[i - LOOKAHEAD];
            added += *link.is_new = insert(slots, capacity, link.scrambled | 1);
        }
    }
    table->length += added;
    return MSFREQ_OK;
}

static msfreq_status add_numbered(msf_link_set *set, const uint32_t *from, const uint32_t *to,
                                  size_t length, uint64_t *is_new, msfreq_error *error)
{
    uint64_t scrambled[MSF_NUMBERED_AT_ONCE];
    waiting_link sorted[MSF_NUMBERED_AT_ONCE];
    for (size_t i = 0; i < length; i++) {
        const uint64_t first = set->is_directed ? from[i] : MSF_MIN(from[i], to[i]);
        const uint64_t second = first ^ from[i] ^ to[i];
        scrambled[i] = scramble(first << 32 | second, set->nodes.seed);
    }
    uint16_t places[MSF_NUMBERED_AT_ONCE];
    size_t starts[MSF_SHARDS + 1];
    msf_sort_by_shard(scrambled, length, places, starts);
    for (size_t i = 0; i < length; i++)
        sorted[places[i]] = (waiting_link){scrambled[i], &is_new[i]};
    /* Threads start at different tables, or they would follow one another from lock to lock. */
    for (size_t turn = 0; turn < MSF_SHARDS && length; turn++) {
        const size_t i = (turn + scrambled[0]) % MSF_SHARDS;
        pthread_mutex_lock(&set->tables[i].lock);
        const msfreq_status status = enter(&set->tables[i], sorted + starts[i],
                                           starts[i + 1] - starts[i], set->nodes.budget, error);
        pthread_mutex_unlock(&set->tables[i].lock);
        MSF_TRY(status);
    }
    return MSFREQ_OK;
}

msfreq_status msf_link_set_add(msf_link_set *set, msf_numbering_room *room, msf_column from,
                               msf_column to, size_t length, uint64_t *is_new, msfreq_error *error)
{
    for (size_t first = 0; first < length; first += MSF_NUMBERED_AT_ONCE) {
        const size_t count = MSF_MIN(length - first, MSF_NUMBERED_AT_ONCE);
        uint32_t sources[MSF_NUMBERED_AT_ONCE], targets[MSF_NUMBERED_AT_ONCE];
        MSF_TRY(msf_number_keys(&set->nodes, room, 0, from, first, count, sources, error));
        MSF_TRY(msf_number_keys(&set->nodes, room, 0, to, first, count, targets, error));
        MSF_TRY(add_numbered(set, sources, targets, count, is_new + first, error));
    }
    return MSFREQ_OK;
}
