#include "data/count/counter.h"

#include "base/memory.h"
#include "data/tally.h"

#include <inttypes.h>
#include <stdckdint.h>

enum {
    BATCH = MSF_WALKED_AT_ONCE,
    INTEGER_BATCH = 1 << 10, /* the array of cells can grow between batches */
    LONGEST_KEY = 1 << 30
};

msfreq_counter *msf_counter_new(msf_budget *budget)
{
    msfreq_counter *counter = aligned_alloc(alignof(msfreq_counter), sizeof *counter);
    if (!counter)
        return nullptr;
    *counter = (msfreq_counter){.own = msf_inlet_of(&counter->store)};
    msf_key_store_start(&counter->store, budget ? budget : &counter->own_budget);
    return counter;
}

msfreq_counter *msfreq_counter_new(void)
{
    return msf_counter_new(nullptr);
}

void msfreq_counter_free(msfreq_counter *counter)
{
    if (!counter)
        return;
    msf_inlet_release(&counter->own);
    msf_key_store_release(&counter->store);
    free(counter);
}

msfreq_status msfreq_counter_set_memory_limit(msfreq_counter *counter, uint64_t bytes,
                                              msfreq_error *error)
{
    MSF_REQUIRE_POINTER(counter);
    counter->store.keys.budget->limit = bytes;
    return MSFREQ_OK;
}

/* No key waits between public calls, so reading a counter never has to change it. */
static msfreq_status finish_adding(msfreq_counter *counter, msfreq_status status,
                                   msfreq_error *error)
{
    msfreq_status flushed = msf_inlet_flush(&counter->own, status == MSFREQ_OK ? error : nullptr);
    return status == MSFREQ_OK ? flushed : status;
}

msfreq_status msfreq_counter_add_integers(msfreq_counter *counter, const uint64_t *keys,
                                          const uint64_t *weights, uint64_t length,
                                          msfreq_error *error)
{
    MSF_REQUIRE_POINTER(counter);
    MSF_REQUIRE_ARRAY(keys, length);
    msfreq_status status = MSFREQ_OK;
    for (uint64_t done = 0; done < length && status == MSFREQ_OK; done += INTEGER_BATCH)
        status =
            msf_feed_integers(&counter->own.keys, keys + done, weights ? weights + done : nullptr,
                              1, MSF_MIN(INTEGER_BATCH, length - done), error);
    return finish_adding(counter, status, error);
}

static msfreq_status check_offsets(const uint64_t *offsets, uint64_t length, msfreq_error *error)
{
    for (uint64_t i = 0; i < length; i++) {
        MSF_REQUIRE(offsets[i] <= offsets[i + 1], "offset %" PRIu64 " is less than the one before",
                    i + 1);
        if (offsets[i + 1] - offsets[i] > LONGEST_KEY)
            return MSF_FAIL(error, MSFREQ_ERROR_LIMIT,
                            "key %" PRIu64 " is longer than the limit of 1 GiB", i);
    }
    return MSFREQ_OK;
}

msfreq_status msfreq_counter_add_strings(msfreq_counter *counter, const char *bytes,
                                         const uint64_t *offsets, const uint64_t *weights,
                                         uint64_t length, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(counter);
    MSF_REQUIRE_ARRAY(offsets, length);
    if (length == 0)
        return MSFREQ_OK;
    MSF_REQUIRE_ARRAY(bytes, offsets[length]);
    MSF_TRY(check_offsets(offsets, length, error));
    bytes = bytes ? bytes : "";
    msfreq_status status = MSFREQ_OK;
    for (uint64_t done = 0; done < length && status == MSFREQ_OK; done += BATCH) {
        msf_key keys[BATCH];
        size_t count = MSF_MIN(BATCH, length - done);
        for (size_t i = 0; i < count; i++) {
            uint64_t start = offsets[done + i], size = offsets[done + i + 1] - start;
            keys[i] = offsets[length] - start >= MSF_KEY_PADDING
                          ? msf_string_key(bytes + start, size)
                          : msf_unpadded_key(bytes + start, size);
        }
        status = msf_inlet_feed_keys(&counter->own, keys, weights ? weights + done : nullptr, 1,
                                     count, error);
    }
    return finish_adding(counter, status, error);
}

typedef struct walk {
    const msf_feeder *dense;
    uint8_t *hashed; /* a bit for each cell whose key is also in a table */
    msf_keys_fn take;
    void *context;
    msf_key keys[BATCH];
    uint64_t degrees[BATCH];
} walk;

/* Hands over keys from a hash table, with any part of their degrees that is in the cells. */
static msfreq_status pass_on(void *context, msf_key *keys, uint64_t *degrees, size_t length,
                             msfreq_error *error)
{
    walk *state = context;
    for (size_t i = 0; i < length; i++) {
        const msf_key key = keys[i];
        if (msf_key_kind(key) != MSF_KEY_INTEGER || key.low >= state->dense->cell_count)
            continue;
        state->hashed[key.low / 8] |= (uint8_t)(1U << key.low % 8);
        if (ckd_add(&degrees[i], degrees[i], state->dense->cells[key.low] / 2))
            return msf_degree_overflows(error);
    }
    return state->take(state->context, keys, degrees, length, error);
}

/* Keeps or drops each cell without a branch, which would be a coin toss. */
static msfreq_status walk_cells(walk *state, msfreq_error *error)
{
    static const msf_cell unseen[BATCH];
    const msf_cell *cells = state->dense->cells;
    for (size_t first = 0; first < state->dense->cell_count; first += BATCH) {
        if (memcmp(cells + first, unseen, sizeof unseen) == 0)
            continue;
        size_t length = 0;
        for (size_t i = first; i < first + BATCH; i++) {
            state->keys[length] = msf_integer_key(i);
            state->degrees[length] = cells[i] / 2;
            length += cells[i] & ~((size_t)state->hashed[i / 8] >> i % 8) & 1;
        }
        MSF_TRY(state->take(state->context, state->keys, state->degrees, length, error));
    }
    return MSFREQ_OK;
}

/* Walks a counter's own feeder, and its tables. */
static msfreq_status walk_feeder(const msf_feeder *feeder, msf_keys_fn take, void *context,
                                 msfreq_error *error)
{
    walk state = {.dense = feeder, .take = take, .context = context};
    state.hashed = msf_allocate_zeroed(feeder->cell_count / 8, 1);
    if (!state.hashed)
        return MSF_NO_MEMORY(error);
    msfreq_status status = msf_shards_walk(feeder->shards, pass_on, &state, error);
    if (status == MSFREQ_OK)
        status = walk_cells(&state, error);
    free(state.hashed);
    return status;
}

typedef struct speller {
    const msf_stem *stem;
    msf_keys_fn take;
    void *context;
} speller;

static msfreq_status spell_serials(void *context, const msf_key *serials, const uint64_t *degrees,
                                   size_t length, msfreq_error *error)
{
    const speller *self = context;
    msf_key keys[BATCH];
    for (size_t i = 0; i < length; i++)
        keys[i] = msf_key_of_serial(self->stem, serials[i].low);
    return self->take(self->context, keys, degrees, length, error);
}

msfreq_status msf_counter_walk(const msfreq_counter *counter, msf_keys_fn take, void *context,
                               msfreq_error *error)
{
    MSF_TRY(walk_feeder(&counter->own.keys, take, context, error));
    return walk_feeder(&counter->own.serials, spell_serials,
                       &(speller){&counter->store.stem, take, context}, error);
}

static msfreq_status feed_batch(void *inlet, const msf_key *keys, const uint64_t *degrees,
                                size_t length, msfreq_error *error)
{
    return msf_inlet_feed_keys(inlet, keys, degrees, 0, length, error);
}

msfreq_status msfreq_counter_merge(msfreq_counter *counter, const msfreq_counter *other,
                                   msfreq_error *error)
{
    MSF_REQUIRE_POINTER(counter);
    MSF_REQUIRE_POINTER(other);
    MSF_REQUIRE(counter != other, "a counter cannot be merged with itself");
    return finish_adding(counter, msf_counter_walk(other, feed_batch, &counter->own, error), error);
}

static msfreq_status tally_batch(void *tally, const msf_key *, const uint64_t *degrees,
                                 size_t length, msfreq_error *error)
{
    return msf_tally_add_degrees(tally, degrees, length, error);
}

msfreq_status msfreq_counter_dataset(const msfreq_counter *counter, msfreq_dataset **dataset,
                                     msfreq_error *error)
{
    MSF_REQUIRE_RESULT(dataset);
    MSF_REQUIRE_POINTER(counter);
    msf_tally tally = {};
    msfreq_status status = walk_feeder(&counter->own.keys, tally_batch, &tally, error);
    if (status == MSFREQ_OK) /* a tally has no use for the text of a key */
        status = walk_feeder(&counter->own.serials, tally_batch, &tally, error);
    if (status == MSFREQ_OK)
        status = msf_tally_dataset(&tally, dataset, error);
    msf_tally_release(&tally);
    return status;
}

typedef struct visitor {
    msfreq_key_fn visit;
    void *context;
} visitor;

static msfreq_status visit_batch(void *context, const msf_key *keys, const uint64_t *degrees,
                                 size_t length, msfreq_error *error)
{
    const visitor *caller = context;
    for (size_t i = 0; i < length; i++) {
        char room[MSF_KEY_DIGITS];
        msf_slice key = msf_key_text(keys[i], room);
        if (caller->visit(caller->context, key.text, key.length, degrees[i]) != 0)
            return MSF_FAIL(error, MSFREQ_ERROR_CANCELLED, "cancelled");
    }
    return MSFREQ_OK;
}

msfreq_status msfreq_counter_visit(const msfreq_counter *counter, msfreq_key_fn visit,
                                   void *context, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(counter);
    MSF_REQUIRE_POINTER(visit);
    return msf_counter_walk(counter, visit_batch, &(visitor){visit, context}, error);
}
