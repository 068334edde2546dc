#include "data/count/feeder.h"

#include "base/memory.h"

#include <stdckdint.h>

enum {
    LOOKAHEAD = 48,
    FIRST_WIDTH = 12,
    LAST_WIDTH = sizeof(size_t) < 8 ? 28 : 40,
    CELLS_PER_KEY = 64, /* the sparsest ids that are given cells */
    CELL_MOST = UINT8_MAX / 2
};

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
    MSF_TRY(msf_stage_prepare(&feeder->stage, feeder->shards, error));
    const uint64_t *new_keys = feeder->stage->intake.new_integers;
    size_t wanted = (size_t)1 << FIRST_WIDTH;
    uint64_t beyond = 0;
    for (unsigned width = FIRST_WIDTH + 1; width <= LAST_WIDTH; width++) {
        size_t count = (size_t)1 << width;
        if (count <= feeder->cell_count)
            continue;
        beyond += new_keys[width];
        if (new_keys[width] && beyond >= count / CELLS_PER_KEY)
            wanted = count;
    }
    return wanted > feeder->cell_count ? resize_cells(feeder, wanted, error) : MSFREQ_OK;
}

msfreq_status msf_feeder_flush(msf_feeder *feeder, msfreq_error *error)
{
    return msf_stage_flush(feeder->stage, error);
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
    if (ckd_add(&weight, weight, feeder->cells[integer] / 2))
        return msf_degree_overflows(error);
    feeder->cells[integer] = 1;
    return msf_stage_add(feeder->stage, feeder->stage->intake.seed, msf_integer_key(integer),
                         (msf_errand){weight}, error);
}

static inline msfreq_status add_small(msf_feeder *feeder, uint64_t integer, uint64_t weight,
                                      msfreq_error *error)
{
    return add_to_cell(&feeder->cells[integer], weight) ? MSFREQ_OK
                                                        : spill(feeder, integer, weight, error);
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
    msf_stage *stage = feeder->stage;
    const uint64_t seed = stage->intake.seed, cell_count = feeder->cell_count;
    for (size_t i = 0; i < length; i++) {
        if (!weights && integers[i] < cell_count)
            i = add_to_cells(feeder->cells, cell_count, integers, i, length, weight);
        for (; i < length && integers[i] >= cell_count; i++)
            MSF_TRY(msf_stage_add(stage, seed, msf_integer_key(integers[i]),
                                  (msf_errand){weights ? weights[i] : weight}, error));
        if (i < length)
            MSF_TRY(add_small(feeder, integers[i], weights ? weights[i] : weight, error));
    }
    return MSFREQ_OK;
}

msfreq_status msf_feed_keys(msf_feeder *feeder, const msf_key *keys, const uint64_t *weights,
                            uint64_t weight, size_t length, msfreq_error *error)
{
    MSF_TRY(prepare(feeder, error));
    msf_stage *stage = feeder->stage;
    const uint64_t seed = stage->intake.seed;
    for (size_t i = 0; i < length; i++) {
        const msf_key key = keys[i];
        const uint64_t added = weights ? weights[i] : weight;
        MSF_TRY(msf_key_kind(key) == MSF_KEY_INTEGER && key.low < feeder->cell_count
                    ? add_small(feeder, key.low, added, error)
                    : msf_stage_add(stage, seed, key, (msf_errand){added}, error));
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
    msf_stage_free(feeder->stage);
    *feeder = (msf_feeder){.shards = feeder->shards};
}
