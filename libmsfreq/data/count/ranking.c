/* The keys of largest degree, in order. */
#include "base/memory.h"
#include "data/count/counter.h"

struct msfreq_ranking {
    size_t length;
    uint64_t *degrees, *offsets;
    char *bytes;
};

typedef struct ranked {
    uint64_t degree;
    uint64_t prefix; /* the first 8 bytes, as a number: it settles most ties */
    msf_key key;
} ranked;

typedef struct shortlist {
    uint64_t least_degree;
    size_t most;
    ranked *keys;
    size_t length, capacity;
    bool trimmed; /* then nothing that comes after keys[most - 1] can be listed */
} shortlist;

static int compare_ranked(const void *one, const void *other)
{
    const ranked *first = one, *second = other;
    if (first->degree != second->degree)
        return first->degree > second->degree ? -1 : 1;
    if (first->prefix != second->prefix)
        return first->prefix < second->prefix ? -1 : 1;
    char first_room[MSF_KEY_DIGITS], second_room[MSF_KEY_DIGITS];
    return msf_compare_slices(msf_key_text(first->key, first_room),
                              msf_key_text(second->key, second_room));
}

static void trim(shortlist *list)
{
    if (list->length)
        qsort(list->keys, list->length, sizeof *list->keys, compare_ranked);
    if (list->length < list->most)
        return;
    list->length = list->most;
    list->least_degree = list->keys[list->most - 1].degree;
    list->trimmed = true;
}

static ranked rank_key(msf_key key, uint64_t degree)
{
    char room[MSF_KEY_DIGITS];
    msf_slice text = msf_key_text(key, room);
    uint64_t prefix = 0;
    memcpy(&prefix, text.text, MSF_MIN(text.length, sizeof prefix));
    return (ranked){degree, __builtin_bswap64(msf_little_endian(prefix)), key};
}

/* Holds at most twice the keys that are wanted, however many tie for the last place. */
static msfreq_status consider(void *context, const msf_key *keys, const uint64_t *degrees,
                              size_t length, msfreq_error *error)
{
    shortlist *list = context;
    for (size_t i = 0; i < length; i++) {
        if (degrees[i] < list->least_degree)
            continue;
        ranked key = rank_key(keys[i], degrees[i]);
        if (list->trimmed && compare_ranked(&key, &list->keys[list->most - 1]) > 0)
            continue;
        if (!msf_reserve(&list->keys, &list->capacity, list->length + 1, sizeof key))
            return MSF_NO_MEMORY(error);
        list->keys[list->length++] = key;
        if (list->length / 2 >= list->most)
            trim(list);
    }
    return MSFREQ_OK;
}

static msfreq_status copy_ranking(const ranked *keys, size_t length, msfreq_ranking **ranking,
                                  msfreq_error *error)
{
    char room[MSF_KEY_DIGITS];
    size_t bytes = 0;
    for (size_t i = 0; i < length; i++)
        bytes += msf_key_text(keys[i].key, room).length;
    msfreq_ranking *made = malloc(sizeof *made + (2 * length + 1) * sizeof(uint64_t) + bytes);
    if (!made)
        return MSF_NO_MEMORY(error);
    made->length = length;
    made->degrees = (uint64_t *)(made + 1);
    made->offsets = made->degrees + length;
    made->bytes = (char *)(made->offsets + length + 1);
    made->offsets[0] = 0;
    for (size_t i = 0; i < length; i++) {
        msf_slice text = msf_key_text(keys[i].key, room);
        memcpy(made->bytes + made->offsets[i], text.text, text.length);
        made->offsets[i + 1] = made->offsets[i] + text.length;
        made->degrees[i] = keys[i].degree;
    }
    *ranking = made;
    return MSFREQ_OK;
}

msfreq_status msfreq_counter_top(const msfreq_counter *counter, uint64_t most,
                                 msfreq_ranking **ranking, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(ranking);
    MSF_REQUIRE_POINTER(counter);
    if (most == 0)
        return copy_ranking(nullptr, 0, ranking, error);
    shortlist list = {.most = (size_t)MSF_MIN(most, SIZE_MAX)};
    msfreq_status status = msf_counter_walk(counter, consider, &list, error);
    if (status == MSFREQ_OK) {
        trim(&list);
        status = copy_ranking(list.keys, list.length, ranking, error);
    }
    free(list.keys);
    return status;
}

void msfreq_ranking_free(msfreq_ranking *ranking)
{
    free(ranking);
}

uint64_t msfreq_ranking_length(const msfreq_ranking *ranking)
{
    return ranking ? ranking->length : 0;
}

uint64_t msfreq_ranking_bytes(const msfreq_ranking *ranking)
{
    return ranking ? ranking->offsets[ranking->length] : 0;
}

msfreq_status msfreq_ranking_degrees(const msfreq_ranking *ranking, uint64_t *degrees,
                                     uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(ranking);
    MSF_REQUIRE_ARRAY(degrees, ranking->length);
    MSF_REQUIRE_CAPACITY(capacity, ranking->length);
    msf_copy_out(degrees, ranking->degrees, ranking->length, sizeof *degrees);
    return MSFREQ_OK;
}

msfreq_status msfreq_ranking_keys(const msfreq_ranking *ranking, char *bytes,
                                  uint64_t byte_capacity, uint64_t *offsets,
                                  uint64_t offset_capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(ranking);
    MSF_REQUIRE_ARRAY(bytes, msfreq_ranking_bytes(ranking));
    MSF_REQUIRE_POINTER(offsets);
    MSF_REQUIRE_CAPACITY(byte_capacity, msfreq_ranking_bytes(ranking));
    MSF_REQUIRE_CAPACITY(offset_capacity, ranking->length + 1);
    msf_copy_out(bytes, ranking->bytes, msfreq_ranking_bytes(ranking), 1);
    msf_copy_out(offsets, ranking->offsets, ranking->length + 1, sizeof *offsets);
    return MSFREQ_OK;
}
