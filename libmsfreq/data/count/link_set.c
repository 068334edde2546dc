/* One hash table of all the links would cost a visit to memory for each. Instead a link's hash
 * picks one of many lists. A list is small enough for the cache, and its repeats are removed when
 * it fills, and at the end. */
#include "data/count/link_set.h"

#include "base/memory.h"

enum {
    LISTS = 256,
    REQUESTED_LINKS = 1 << 13,
    WAITING_LINKS = 64, /* for each list, so that its lock is seldom taken */
    GROWTH = 3, /* a list that stays half full gets this many times the room that it needs */
    LOOKAHEAD = 16
};

static constexpr uint64_t NO_LINK = UINT64_MAX; /* numbers have 31 bits */

typedef struct link_list {
    alignas(64) pthread_mutex_t lock;
    uint64_t *links; /* the number of the source in the top half, and of the target below */
    size_t length, capacity;
} link_list;

typedef struct link_worker {
    msf_numbering_room room;
    uint64_t *slots; /* a hash table, for finding repeats */
    size_t slot_count;
    size_t requested; /* links whose numbers are on their way to `from` and `to` */
    uint32_t from[REQUESTED_LINKS], to[REQUESTED_LINKS];
    uint32_t lengths[LISTS];
    uint64_t waiting[LISTS][WAITING_LINKS];
} link_worker;

struct msf_link_set {
    link_list lists[LISTS];
    msf_numbering nodes;
    bool is_directed;
    uint64_t seed;
    msf_budget *budget;
    uint32_t worker_count;
    link_worker **workers;

    /* Once it is drained, the serial numbers move down to follow those of the small integers. */
    uint32_t small_end;
    msf_key *serial_keys;
    size_t serials;
    msf_links_fn take;
    void *context;
};

msf_link_set *msf_link_set_new(bool is_directed, uint32_t workers, msf_budget *budget)
{
    msf_link_set *set = aligned_alloc(alignof(msf_link_set), sizeof *set);
    if (!set)
        return nullptr;
    *set = (msf_link_set){.is_directed = is_directed,
                          .seed = msf_fresh_seed(),
                          .budget = budget,
                          .worker_count = workers,
                          .workers = msf_allocate_zeroed(workers, sizeof(link_worker *))};
    if (!set->workers) {
        free(set);
        return nullptr;
    }
    for (size_t i = 0; i < LISTS; i++)
        set->lists[i] = (link_list){.lock = MSF_BRIEF_LOCK};
    msf_numbering_start(&set->nodes, 1, UINT32_MAX, budget);
    return set;
}

static void free_links(msf_link_set *set, link_list *list)
{
    msf_budget_free(set->budget, list->links, list->capacity * sizeof *list->links);
    list->links = nullptr;
}

static void free_slots(msf_link_set *set, link_worker *self)
{
    msf_budget_free(set->budget, self->slots, self->slot_count * sizeof *self->slots);
    self->slots = nullptr;
    self->slot_count = 0;
}

void msf_link_set_free(msf_link_set *set)
{
    if (!set)
        return;
    for (link_list *list = set->lists; list < set->lists + LISTS; list++) {
        free_links(set, list);
        pthread_mutex_destroy(&list->lock);
    }
    for (uint32_t i = 0; i < set->worker_count; i++) {
        if (!set->workers[i])
            continue;
        free_slots(set, set->workers[i]);
        msf_numbering_room_release(&set->workers[i]->room);
        free(set->workers[i]);
    }
    free(set->workers);
    msf_budget_free(set->budget, set->serial_keys, set->serials * sizeof *set->serial_keys);
    msf_numbering_release(&set->nodes);
    free(set);
}

static link_worker *find_worker(msf_link_set *set, uint32_t number)
{
    if (!set->workers[number])
        set->workers[number] = calloc(1, sizeof(link_worker));
    return set->workers[number];
}

/* The lowest bits choose a list, and the next a slot. The seed keeps an input from crowding them.
 */
static inline uint64_t scramble(uint64_t link, uint64_t seed)
{
    link = (link ^ seed) * UINT64_C(0x9e3779b97f4a7c15);
    link = (link ^ link >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return link ^ link >> 32;
}

static msfreq_status remove_repeats(msf_link_set *set, link_worker *self, link_list *list,
                                    msfreq_error *error)
{
    const size_t length = list->length;
    size_t size = 1, kept = 0;
    while (size < 2 * length)
        size *= 2;
    if (size > self->slot_count) {
        free_slots(set, self);
        MSF_TRY(msf_budget_allocate(set->budget, size * sizeof *self->slots, &self->slots, error));
        self->slot_count = size;
    }
    uint64_t *slots = memset(self->slots, 0xff, size * sizeof *slots), *links = list->links;
    const uint64_t seed = set->seed;
    for (size_t i = 0; i < length; i++) {
        if (i + LOOKAHEAD < length)
            __builtin_prefetch(&slots[scramble(links[i + LOOKAHEAD], seed) / LISTS & (size - 1)],
                               1);
        const uint64_t link = links[i];
        size_t slot = scramble(link, seed) / LISTS & (size - 1);
        while ((slots[slot] != NO_LINK) & (slots[slot] != link))
            slot = (slot + 1) & (size - 1);
        links[kept] = link;
        kept += slots[slot] == NO_LINK;
        slots[slot] = link;
    }
    list->length = kept;
    return MSFREQ_OK;
}

static msfreq_status append(msf_link_set *set, link_worker *self, link_list *list,
                            const uint64_t *links, size_t length, msfreq_error *error)
{
    if (list->length + length > list->capacity) {
        MSF_TRY(remove_repeats(set, self, list, error));
        if (list->length + length > list->capacity / 2) {
            const size_t bytes = msf_budget_round(GROWTH * (list->length + length) * sizeof *links);
            uint64_t *grown;
            MSF_TRY(msf_budget_allocate(set->budget, bytes, &grown, error));
            msf_copy_out(grown, list->links, list->length, sizeof *links);
            free_links(set, list);
            list->links = grown;
            list->capacity = bytes / sizeof *links;
        }
    }
    memcpy(list->links + list->length, links, length * sizeof *links);
    list->length += length;
    return MSFREQ_OK;
}

static msfreq_status send(msf_link_set *set, link_worker *self, size_t index, msfreq_error *error)
{
    link_list *list = &set->lists[index];
    const size_t length = self->lengths[index];
    self->lengths[index] = 0;
    pthread_mutex_lock(&list->lock);
    const msfreq_status status = append(set, self, list, self->waiting[index], length, error);
    pthread_mutex_unlock(&list->lock);
    return status;
}

static msfreq_status take_requested(msf_link_set *set, link_worker *self, msfreq_error *error)
{
    const size_t length = self->requested;
    const uint64_t seed = set->seed;
    self->requested = 0;
    MSF_TRY(msf_await_numbers(&set->nodes, &self->room, error));
    for (size_t i = 0; i < length; i++) {
        const uint32_t from = self->from[i], to = self->to[i];
        const uint64_t first = set->is_directed ? from : MSF_MIN(from, to);
        const uint64_t link = first << 32 | (first ^ from ^ to);
        const size_t index = scramble(link, seed) % LISTS;
        self->waiting[index][self->lengths[index]++] = link;
        if (self->lengths[index] == WAITING_LINKS)
            MSF_TRY(send(set, self, index, error));
    }
    return MSFREQ_OK;
}

msfreq_status msf_link_set_add(msf_link_set *set, uint32_t worker, msf_column from, msf_column to,
                               size_t length, msfreq_error *error)
{
    link_worker *self = find_worker(set, worker);
    if (!self)
        return MSF_NO_MEMORY(error);
    for (size_t first = 0, count; first < length; first += count) {
        count = MSF_MIN(length - first, REQUESTED_LINKS - self->requested);
        MSF_TRY(msf_request_numbers(&set->nodes, &self->room, 0, from, first, count,
                                    self->from + self->requested, error));
        MSF_TRY(msf_request_numbers(&set->nodes, &self->room, 0, to, first, count,
                                    self->to + self->requested, error));
        self->requested += count;
        if (self->requested == REQUESTED_LINKS)
            MSF_TRY(take_requested(set, self, error));
    }
    return MSFREQ_OK;
}

static inline uint64_t close_gap(const msf_link_set *set, uint32_t number)
{
    return number < set->small_end ? number : number - set->nodes.first_serial + set->small_end;
}

static msfreq_status drain_list(void *context, uint64_t index, uint32_t worker, msfreq_error *error)
{
    msf_link_set *set = context;
    link_list *list = &set->lists[index];
    link_worker *self = find_worker(set, worker);
    if (!self)
        return MSF_NO_MEMORY(error);
    MSF_TRY(remove_repeats(set, self, list, error));
    for (size_t first = 0; first < list->length; first += MSF_NUMBERED_AT_ONCE) {
        uint64_t from[MSF_NUMBERED_AT_ONCE], to[MSF_NUMBERED_AT_ONCE];
        const size_t length = MSF_MIN(list->length - first, MSF_NUMBERED_AT_ONCE);
        for (size_t i = 0; i < length; i++) {
            from[i] = close_gap(set, (uint32_t)(list->links[first + i] >> 32));
            to[i] = close_gap(set, (uint32_t)list->links[first + i]);
        }
        MSF_TRY(set->take(set->context, worker, from, to, length, error));
    }
    free_links(set, list);
    return MSFREQ_OK;
}

msfreq_status msf_link_set_drain(msf_link_set *set, msf_links_fn take, void *context,
                                 msfreq_error *error)
{
    uint32_t busy_workers = 1; /* a small input is not worth a thread */
    for (uint32_t i = 0; i < set->worker_count; i++) {
        link_worker *self = set->workers[i];
        if (!self)
            continue;
        MSF_TRY(take_requested(set, self, error));
        for (size_t index = 0; index < LISTS; index++)
            if (self->lengths[index])
                MSF_TRY(send(set, self, index, error));
        set->small_end = MSF_MAX(set->small_end, self->room.small_end);
        busy_workers = i + 1;
    }
    set->take = take;
    set->context = context;
    MSF_TRY(msf_run_tasks(LISTS, busy_workers, drain_list, set, nullptr, error));
    set->serials = (size_t)atomic_load(&set->nodes.next_serial) - set->nodes.first_serial;
    if (set->serials == 0)
        return MSFREQ_OK;
    MSF_TRY(msf_budget_allocate(set->budget, set->serials * sizeof *set->serial_keys,
                                &set->serial_keys, error));
    msf_list_serial_keys(&set->nodes, set->serial_keys);
    return MSFREQ_OK;
}

msf_key msf_link_set_key(const msf_link_set *set, uint64_t number)
{
    return number < set->small_end ? msf_integer_key(number)
                                   : set->serial_keys[number - set->small_end];
}
