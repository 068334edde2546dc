#include "data/count/numbering.h"

#include "base/memory.h"

enum {
    MOST_SMALL_NUMBERS = 1 << 27
};

void msf_numbering_start(msf_numbering *numbering, unsigned sides, uint64_t small_numbers,
                         msf_budget *budget)
{
    for (size_t side = 0; side < 2; side++)
        msf_shards_start(&numbering->shards[side], budget, &numbering->next_serial);
    numbering->sides = sides;
    numbering->first_serial = (uint32_t)MSF_MIN(small_numbers + 2, MOST_SMALL_NUMBERS);
    atomic_init(&numbering->next_serial, numbering->first_serial);
}

void msf_numbering_release(msf_numbering *numbering)
{
    for (size_t side = 0; side < 2; side++)
        msf_shards_release(&numbering->shards[side]);
}

void msf_numbering_room_release(msf_numbering_room *room)
{
    for (size_t side = 0; side < 2; side++)
        msf_stage_free(room->stages[side]);
}

msfreq_status msf_request_numbers(msf_numbering *numbering, msf_numbering_room *room, unsigned side,
                                  msf_column keys, size_t first, size_t length, uint32_t *numbers,
                                  msfreq_error *error)
{
    MSF_TRY(msf_stage_prepare(&room->stages[side], &numbering->shards[side], error));
    msf_stage *stage = room->stages[side];
    const uint32_t sides = numbering->sides, small = numbering->first_serial / sides;
    const uint64_t seed = stage->intake.seed;
    uint32_t small_end = room->small_end;
    for (size_t i = 0; i < length; i++) {
        const msf_key key = msf_column_key(keys, first + i);
        if (msf_key_kind(key) == MSF_KEY_INTEGER && key.low < small) {
            numbers[i] = (uint32_t)key.low * sides + side;
            small_end = MSF_MAX(small_end, numbers[i] + 1);
        } else {
            MSF_TRY(msf_stage_add(stage, seed, key, (msf_errand){.number = &numbers[i]}, error));
        }
    }
    room->small_end = small_end;
    return MSFREQ_OK;
}

msfreq_status msf_await_numbers(const msf_numbering *numbering, msf_numbering_room *room,
                                msfreq_error *error)
{
    for (size_t side = 0; side < 2; side++)
        MSF_TRY(msf_stage_flush(room->stages[side], error));
    if (atomic_load(&numbering->next_serial) > INT32_MAX)
        return MSF_FAIL(error, MSFREQ_ERROR_LIMIT,
                        "there are more than 2 billion items to tell apart");
    return MSFREQ_OK;
}

msfreq_status msf_number_keys(msf_numbering *numbering, msf_numbering_room *room, unsigned side,
                              msf_column keys, size_t first, size_t length, uint32_t *numbers,
                              msfreq_error *error)
{
    MSF_TRY(msf_request_numbers(numbering, room, side, keys, first, length, numbers, error));
    return msf_await_numbers(numbering, room, error);
}

typedef struct key_list {
    msf_key *keys;
    uint32_t first_serial;
} key_list;

// NOLINTNEXTLINE(readability-non-const-parameter): it is a msf_values_fn
static msfreq_status put_in_order(void *context, msf_key *keys, uint64_t *numbers, size_t length,
                                  msfreq_error *)
{
    const key_list *list = context;
    for (size_t i = 0; i < length; i++)
        list->keys[numbers[i] - list->first_serial] = keys[i];
    return MSFREQ_OK;
}

void msf_list_serial_keys(const msf_numbering *numbering, msf_key *keys)
{
    for (size_t side = 0; side < numbering->sides; side++)
        msf_shards_walk(&numbering->shards[side], put_in_order,
                        &(key_list){keys, numbering->first_serial}, nullptr);
}
