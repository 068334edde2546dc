#include "model/sample.h"

#include "model/density.h"

#include <inttypes.h>
#include <math.h>

static constexpr double MOST_ROWS = 2e7;

/* Finer cells than for this many items would no longer speed up single draws. */
static constexpr double ITEMS_FOR_VALUES = 4096;

static msfreq_status past_64_bits(const msf_cells *cells, msfreq_error *error)
{
    return MSF_FAIL(error, MSFREQ_ERROR_OVERFLOW,
                    "this %s drew a degree that does not fit in 64 bits; give it an xmax",
                    cells->model->family->name);
}

static inline uint64_t draw_in_cell(const msf_cells *cells, const msf_cell *cell,
                                    msf_random *random)
{
    for (;;) {
        const uint64_t degree =
            cell->first + msf_random_below(random, cell->last - cell->first + 1);
        const double height = msf_random_uniform(random);
        if (height <= cell->level ||
            height <= exp(msf_model_log_shape(cells->model, degree) - cell->log_highest))
            return degree;
    }
}

/* A cell that is not one degree holds only a few items, so they are sorted by insertion. */
static void append_cell(const msf_cells *cells, const msf_cell *cell, msf_random *random,
                        size_t items, msf_rows *rows)
{
    uint64_t *drawn = rows->degrees + rows->length;
    for (size_t i = 0; i < items; i++) {
        uint64_t degree = draw_in_cell(cells, cell, random);
        for (size_t k = 0; k < i; k++) { /* with no branch to mispredict */
            const uint64_t other = drawn[k];
            drawn[k] = MSF_MIN(other, degree);
            degree = MSF_MAX(other, degree);
        }
        drawn[i] = degree;
    }
    uint64_t *counts = rows->counts + rows->length, previous = drawn[0], repeats = 0;
    size_t row = 0;
    for (size_t i = 0; i < items; i++) {
        const bool is_new = drawn[i] != previous;
        row += is_new;
        counts[row] = repeats = is_new ? 1 : repeats + 1;
        drawn[row] = previous = drawn[i];
    }
    rows->length += row + 1;
}

msfreq_status msf_draw_table(const msf_cells *cells, msf_random *random, uint64_t items,
                             msf_rows *rows, msfreq_error *error)
{
    for (const msf_cell *cell = cells->at; items > 0; cell++) {
        if (cell == cells->at + cells->length)
            return past_64_bits(cells, error);
        const uint64_t count = msf_binomial(random, items, &cell->chance);
        const bool is_one_degree = cell->first == cell->last;
        items -= count;
        if (!msf_rows_make_room(rows, is_one_degree ? 1 : count))
            return MSF_NO_MEMORY(error);
        if (is_one_degree)
            msf_rows_append(rows, cell->first, count);
        else if (count)
            append_cell(cells, cell, random, count, rows);
    }
    return MSFREQ_OK;
}

msfreq_status msf_cells_for_table(msf_cells *cells, const msfreq_model *model, uint64_t items,
                                  bool within_64_bits, msfreq_error *error)
{
    if ((double)items > MOST_ROWS) {
        MSF_TRY(msf_cells_cut(cells, model, 1, within_64_bits, error));
        double rows = 0;
        for (const msf_cell *cell = cells->at; cell < cells->at + cells->length; cell++)
            rows += fmin((double)(cell->last - cell->first) + 1, (double)items * cell->mass);
        if (rows > MOST_ROWS)
            return MSF_FAIL(error, MSFREQ_ERROR_LIMIT,
                            "%" PRIu64 " items of this %s would have about %.2g distinct degrees, "
                            "past the limit of %.0f",
                            items, model->family->name, rows, MOST_ROWS);
        msf_cells_release(cells);
    }
    return msf_cells_cut(cells, model, (double)items, within_64_bits, error);
}

msfreq_status msfreq_model_sample_dataset(const msfreq_model *model, uint64_t seed, uint64_t items,
                                          msfreq_dataset **dataset, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(dataset);
    MSF_REQUIRE_POINTER(model);
    msf_cells cells;
    msf_rows rows = {};
    msf_random random;
    msf_random_start(&random, seed, 0);
    if (model->real)
        return msf_sample_real_dataset(model, &random, items, dataset, error);
    msfreq_status status = msf_cells_for_table(&cells, model, items, false, error);
    if (status == MSFREQ_OK)
        status = msf_draw_table(&cells, &random, items, &rows, error);
    if (status == MSFREQ_OK)
        status = msf_dataset_new(msf_rows_table(&rows), 0, dataset, error);
    msf_rows_release(&rows);
    msf_cells_release(&cells);
    return status;
}

static constexpr int GUIDE_LENGTH = 4096;

static msfreq_status draw_values(const msf_cells *cells, msf_random *random, uint64_t *degrees,
                                 size_t length, msfreq_error *error)
{
    /* Where to start looking for the cell whose `above` is the first to be under a uniform draw. */
    uint32_t guide[GUIDE_LENGTH], start = 0;
    for (size_t slot = GUIDE_LENGTH; slot-- > 0;) {
        while (start < cells->length && cells->at[start].above > (double)(slot + 1) / GUIDE_LENGTH)
            start++;
        guide[slot] = start;
    }
    const msf_cell *end = cells->at + cells->length;
    for (size_t i = 0; i < length; i++) {
        const double tail = msf_random_uniform(random);
        const msf_cell *cell = cells->at + guide[(int)(tail * GUIDE_LENGTH)];
        while (cell < end && cell->above >= tail)
            cell++;
        if (cell == end)
            return past_64_bits(cells, error);
        degrees[i] = cell->first == cell->last ? cell->first : draw_in_cell(cells, cell, random);
    }
    return MSFREQ_OK;
}

msfreq_status msfreq_model_sample(const msfreq_model *model, uint64_t seed, uint64_t *degrees,
                                  uint64_t length, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(model);
    MSF_REQUIRE_ARRAY(degrees, length);
    MSF_TRY(msf_model_require_whole(model, "msfreq_model_sample_real", error));
    msf_cells cells;
    msf_random random;
    msf_random_start(&random, seed, 0);
    msfreq_status status =
        msf_cells_cut(&cells, model, fmin((double)length, ITEMS_FOR_VALUES), false, error);
    if (status == MSFREQ_OK)
        status = draw_values(&cells, &random, degrees, length, error);
    msf_cells_release(&cells);
    return status;
}
