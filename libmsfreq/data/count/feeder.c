#include "data/count/feeder.h"

#include "base/memory.h"

enum {
    LOOKAHEAD = 48,
    STAGED_ENTRIES = MSF_MOST_ENTRIES,
    SPARE_ENTRIES = 2, /* so that the lists do not all map to the same cache lines */
    STAGED_TEXT = 1 << 17,
    FIRST_WIDTH = 12,
    LAST_WIDTH = sizeof(size_t) < 8 ? 28 : 40,
    CELLS_PER_KEY = 64, /* the sparsest ids that are given cells */
    CELL_MOST = UINT8_MAX / 2
};

typedef struct msf_stage {
    uint32_t lengths[MSF_SHARDS];
    char *text; /* of long keys */
    size_t text_used, text_capacity;
    msf_entry entries[MSF_SHARDS][STAGED_ENTRIES + SPARE_ENTRIES];
} stage;

static msfreq_status resize_cells(msf_feeder *feeder, size_t count, msfreq_error *error)
{
    msf_budget *budget = feeder->shards->budget;
    msf_cell *cells;
    MSF_TRY(msf_budget_allocate(budget, count * sizeof *cells, &cells, error));
    msf_copy_out(cells, feeder->cells, feeder->cell_count, sizeof *cells);
    msf_budget_free(budget, feeder->cells, feeder->cell_count * sizeof *cells);
    feeder->cells = cells;
    feeder->cell_count = count;
    return MSFREQ_OK;
}

/* Readies a feeder for a batch. Its array of cells grows to cover a range of ids only after this
 * feeder has found enough new keys in that range. So the memory of all the arrays together stays in
 * proportion to the distinct keys. */
static msfreq_status prepare(msf_feeder *feeder, msfreq_error *error)
{
    if (!feeder->stage) {
        feeder->stage = malloc(sizeof(stage));
        if (!feeder->stage)
            return MSF_NO_MEMORY(error);
        memset(feeder->stage, 0, offsetof(stage, entries));
    }
    size_t wanted = (size_t)1 << FIRST_WIDTH;
    uint64_t beyond = 0;
    for (unsigned width = FIRST_WIDTH + 1; width <= LAST_WIDTH; width++) {
        size_t count = (size_t)1 << width;
        if (count <= feeder->cell_count)
            continue;
        beyond += feeder->widths.keys[width];
        if (feeder->widths.keys[width] && beyond >= count / CELLS_PER_KEY)
            wanted = count;
    }
    return wanted > feeder->cell_count ? resize_cells(feeder, wanted, error) : MSFREQ_OK;
}

static msfreq_status flush_shard(msf_feeder *feeder, size_t index, msfreq_error *error)
{
    const size_t length = feeder->stage->lengths[index];
    feeder->stage->lengths[index] = 0;
    return length ? msf_shard_add(feeder->shards, index, feeder->stage->entries[index], length,
                                  &feeder->widths, error)
                  : MSFREQ_OK;
}

msfreq_status msf_feeder_flush(msf_feeder *feeder, msfreq_error *error)
{
    if (!feeder->stage)
        return MSFREQ_OK;
    /* After a failure the rest are dropped, so that none turns up during a later call. */
    msfreq_status status = MSFREQ_OK;
    for (size_t i = 0; i < MSF_SHARDS && status == MSFREQ_OK; i++)
        status = flush_shard(feeder, i, error);
    memset(feeder->stage->lengths, 0, sizeof feeder->stage->lengths);
    feeder->stage->text_used = 0;
    return status;
}

__attribute__((always_inline)) static inline msfreq_status
stage_sealed(msf_feeder *feeder, msf_key key, uint64_t weight, msfreq_error *error)
{
    stage *waiting = feeder->stage;
    uint64_t hash = msf_sealed_hash(key, feeder->shards->seed);
    size_t shard = hash % MSF_SHARDS;
    uint32_t place = waiting->lengths[shard]++;
    waiting->entries[shard][place] = (msf_entry){key, hash, weight};
    return place + 1 < STAGED_ENTRIES ? MSFREQ_OK : flush_shard(feeder, shard, error);
}

static msfreq_status stage_long(msf_feeder *feeder, const msf_key *key, uint64_t weight,
                                msfreq_error *error)
{
    stage *waiting = feeder->stage;
    size_t bytes = msf_sealed_bytes(*key);
    if (waiting->text_capacity - waiting->text_used < bytes) {
        MSF_TRY(msf_feeder_flush(feeder, error));
        if (!msf_reserve(&waiting->text, &waiting->text_capacity, MSF_MAX(bytes, STAGED_TEXT), 1))
            return MSF_NO_MEMORY(error);
    }
    char *room = waiting->text + waiting->text_used;
    waiting->text_used += bytes;
    return stage_sealed(feeder, msf_seal_key(*key, feeder->shards->seed, room), weight, error);
}

static inline bool add_to_cell(msf_cell *cell, uint64_t weight)
{
    uint64_t sum = (*cell | 1U) + 2 * weight;
    if (weight > CELL_MOST || sum > UINT8_MAX)
        return false;
    *cell = (msf_cell)sum;
    return true;
}

/* Adds to a cell that has no room: the weight and the cell's part both go to the tables. */
static msfreq_status spill(msf_feeder *feeder, uint64_t integer, uint64_t weight,
                           msfreq_error *error)
{
    if (__builtin_add_overflow(weight, feeder->cells[integer] / 2, &weight))
        return msf_degree_overflows(error);
    feeder->cells[integer] = 1;
    return stage_sealed(feeder, msf_integer_key(integer), weight, error);
}

/* For a key that is not long. */
__attribute__((always_inline)) static inline msfreq_status
add_key(msf_feeder *feeder, msf_key key, uint64_t weight, msfreq_error *error)
{
    if (msf_key_kind(key) != MSF_KEY_INTEGER || key.low >= feeder->cell_count)
        return stage_sealed(feeder, key, weight, error);
    return add_to_cell(&feeder->cells[key.low], weight) ? MSFREQ_OK
                                                        : spill(feeder, key.low, weight, error);
}

/* The commonest case, kept to a few instructions. Returns where it had to stop. */
static size_t add_to_cells(msf_cell *cells, size_t cell_count, const uint64_t *integers,
                           size_t first, size_t length, uint64_t weight)
{
    for (; first < length && integers[first] < cell_count; first++) {
        __builtin_prefetch(
            &cells[integers[MSF_MIN(first + LOOKAHEAD, length - 1)] & (cell_count - 1)], 1);
        if (!add_to_cell(&cells[integers[first]], weight))
            break;
    }
    return first;
}

msfreq_status msf_feed_integers(msf_feeder *feeder, const uint64_t *integers,
                                const uint64_t *weights, uint64_t weight, size_t length,
                                msfreq_error *error)
{
    MSF_TRY(prepare(feeder, error));
    for (size_t i = 0; i < length; i++) {
        if (!weights && integers[i] < feeder->cell_count)
            i = add_to_cells(feeder->cells, feeder->cell_count, integers, i, length, weight);
        if (i < length)
            MSF_TRY(add_key(feeder, msf_integer_key(integers[i]), weights ? weights[i] : weight,
                            error));
    }
    return MSFREQ_OK;
}

msfreq_status msf_feed_keys(msf_feeder *feeder, const msf_key *keys, const uint64_t *weights,
                            uint64_t weight, size_t length, msfreq_error *error)
{
    MSF_TRY(prepare(feeder, error));
    for (size_t i = 0; i < length; i++) {
        uint64_t added = weights ? weights[i] : weight;
        MSF_TRY(msf_key_kind(keys[i]) == MSF_KEY_LONG ? stage_long(feeder, &keys[i], added, error)
                                                      : add_key(feeder, keys[i], added, error));
    }
    return MSFREQ_OK;
}

/* Adds the cells of `other`, which has no more of them, eight at a time where none can fill. */
static msfreq_status add_cells(msf_feeder *feeder, const msf_feeder *other, msfreq_error *error)
{
    const uint64_t seen = MSF_EACH_BYTE(1), half_full = MSF_EACH_BYTE(0x80);
    for (size_t i = 0; i < other->cell_count; i += 8) {
        uint64_t ours, theirs;
        memcpy(&theirs, &other->cells[i], sizeof theirs);
        if (theirs == 0)
            continue;
        memcpy(&ours, &feeder->cells[i], sizeof ours);
        if (((ours | theirs) & half_full) == 0) {
            ours += theirs & ~(ours & seen);
            memcpy(&feeder->cells[i], &ours, sizeof ours);
            continue;
        }
        for (size_t j = i; j < i + 8; j++)
            if (other->cells[j] && !add_to_cell(&feeder->cells[j], other->cells[j] / 2))
                MSF_TRY(spill(feeder, j, other->cells[j] / 2, error));
    }
    return MSFREQ_OK;
}

msfreq_status msf_feeder_finish(msf_feeder *feeder, msf_feeder *own, msfreq_error *error)
{
    MSF_TRY(msf_feeder_flush(feeder, error));
    if (feeder->cell_count > own->cell_count) {
        msf_feeder larger = *feeder;
        *feeder = *own;
        *own = larger;
    }
    MSF_TRY(add_cells(own, feeder, error));
    msf_feeder_release(feeder);
    return msf_feeder_flush(own, error);
}

void msf_feeder_release(msf_feeder *feeder)
{
    if (feeder->cells)
        msf_budget_free(feeder->shards->budget, feeder->cells,
                        feeder->cell_count * sizeof(msf_cell));
    if (feeder->stage)
        free(feeder->stage->text);
    free(feeder->stage);
    *feeder = (msf_feeder){.shards = feeder->shards};
}
