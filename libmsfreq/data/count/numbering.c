#include "data/count/numbering.h"

#include "base/memory.h"

enum {
    MOST_SMALL_NUMBERS = 1 << 27
};

void msf_numbering_start(msf_numbering *numbering, unsigned sides, uint64_t small_numbers,
                         msf_budget *budget)
{
    for (size_t side = 0; side < 2; side++)
        msf_shards_start(numbering->shards[side]);
    numbering->sides = sides;
    numbering->first_serial = (uint32_t)MSF_MIN(small_numbers + 2, MOST_SMALL_NUMBERS);
    atomic_init(&numbering->next_serial, numbering->first_serial);
    numbering->seed = msf_fresh_seed();
    numbering->budget = budget;
}

void msf_numbering_release(msf_numbering *numbering)
{
    for (size_t side = 0; side < 2; side++)
        msf_shards_release(numbering->shards[side], numbering->budget);
}

/* Seals and hashes the waiting keys. */
static bool prepare_entries(msf_numbering_room *room, size_t count, uint64_t seed, uint64_t *hashes)
{
    size_t bytes = 0;
    for (size_t i = 0; i < count; i++)
        if (msf_key_kind(room->waiting[i].key) == MSF_KEY_LONG)
            bytes += msf_sealed_bytes(room->waiting[i].key);
    if (!msf_reserve(&room->text, &room->text_capacity, bytes, 1))
        return false;
    char *text = room->text;
    for (msf_entry *entry = room->waiting; entry < room->waiting + count; entry++) {
        if (msf_key_kind(entry->key) == MSF_KEY_LONG) {
            const size_t size = msf_sealed_bytes(entry->key);
            entry->key = msf_seal_key(entry->key, seed, text);
            text += size;
        }
        *hashes++ = entry->hash = msf_sealed_hash(entry->key, seed);
    }
    return true;
}

static msfreq_status look_up(msf_numbering *numbering, msf_numbering_room *room, msf_shard *shards,
                             size_t count, uint32_t *numbers, msfreq_error *error)
{
    uint64_t hashes[MSF_NUMBERED_AT_ONCE];
    if (!prepare_entries(room, count, numbering->seed, hashes))
        return MSF_NO_MEMORY(error);
    uint16_t places[MSF_NUMBERED_AT_ONCE];
    size_t starts[MSF_SHARDS + 1];
    msf_sort_by_shard(hashes, count, places, starts);
    for (size_t i = 0; i < count; i++)
        room->sorted[places[i]] = room->waiting[i];
    for (size_t i = 0; i < MSF_SHARDS; i++) {
        pthread_mutex_lock(&shards[i].lock);
        const msfreq_status status = msf_key_table_number(
            &shards[i].table, room->sorted + starts[i], starts[i + 1] - starts[i], numbering->seed,
            numbering->budget, &numbering->next_serial, numbers, error);
        pthread_mutex_unlock(&shards[i].lock);
        MSF_TRY(status);
    }
    if (atomic_load(&numbering->next_serial) > INT32_MAX)
        return MSF_FAIL(error, MSFREQ_ERROR_LIMIT,
                        "there are more than 2 billion items to tell apart");
    return MSFREQ_OK;
}

msfreq_status msf_number_keys(msf_numbering *numbering, msf_numbering_room *room, unsigned side,
                              msf_column keys, size_t first, size_t length, uint32_t *numbers,
                              msfreq_error *error)
{
    const uint32_t sides = numbering->sides, small = numbering->first_serial / sides;
    uint32_t small_end = room->small_end;
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        const msf_key key = msf_column_key(keys, first + i);
        if (msf_key_kind(key) == MSF_KEY_INTEGER && key.low < small) {
            numbers[i] = (uint32_t)key.low * sides + side;
            small_end = MSF_MAX(small_end, numbers[i] + 1);
        } else {
            room->waiting[count++] = (msf_entry){.key = key, .weight = i};
        }
    }
    room->small_end = small_end;
    return count ? look_up(numbering, room, numbering->shards[side], count, numbers, error)
                 : MSFREQ_OK;
}
