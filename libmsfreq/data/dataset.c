#include "data/dataset.h"

#include <math.h>
#include <stdckdint.h>

/* Fits work with each value over the smallest, and with the square of that. */
static constexpr double WIDEST_SPAN = 1e120;

static msfreq_status add_up(msfreq_dataset *dataset, msfreq_error *error)
{
    const msf_table table = dataset->table;
    const bool has_size = msf_kind_is_plain(table.kind);
    uint64_t product, all = dataset->zeros;
    for (size_t i = 0; has_size && i < table.rows; i++)
        if (ckd_mul(&product, table.degrees[i], table.counts[i]) ||
            ckd_add(&dataset->size, dataset->size, product))
            return MSF_FAIL(error, MSFREQ_ERROR_OVERFLOW,
                            "the sum of all degrees does not fit in 64 bits");
    for (size_t i = 0; i < table.rows; i++)
        if (ckd_add(&all, all, table.counts[i]))
            return MSF_FAIL(error, MSFREQ_ERROR_OVERFLOW,
                            "the number of items does not fit in 64 bits");
    dataset->items = all - dataset->zeros;
    if (table.rows &&
        msf_table_value(table, table.rows - 1) / WIDEST_SPAN > msf_table_value(table, 0))
        return MSF_FAIL(error, MSFREQ_ERROR_LIMIT,
                        "the values run from %g to %g, past the limit of a factor of %g",
                        msf_table_value(table, 0), msf_table_value(table, table.rows - 1),
                        WIDEST_SPAN);
    return MSFREQ_OK;
}

msfreq_status msf_dataset_adopt(msf_rows *rows, const msf_kind *kind, uint64_t zeros,
                                msfreq_dataset **dataset, msfreq_error *error)
{
    const size_t edge_count = kind->classes ? kind->classes + 1 : 0;
    msf_rows taken = *rows;
    *rows = (msf_rows){};
    msfreq_dataset *made = malloc(sizeof *made + edge_count * sizeof *kind->edges);
    if (!made || (!taken.degrees && !msf_rows_make_room(&taken, 1))) {
        free(made);
        msf_rows_release(&taken);
        return MSF_NO_MEMORY(error);
    }
    *made = (msfreq_dataset){.table = msf_rows_table(&taken), .kind = *kind, .zeros = zeros};
    atomic_init(&made->holders, 1);
    msf_copy_out(made + 1, kind->edges, edge_count, sizeof *kind->edges);
    made->kind.edges = (const uint64_t *)(made + 1);
    made->table.kind = &made->kind;
    const msfreq_status status = add_up(made, error);
    if (status == MSFREQ_OK)
        *dataset = made;
    else
        msfreq_dataset_free(made);
    return status;
}

msfreq_status msf_dataset_new(msf_table table, uint64_t zeros, msfreq_dataset **dataset,
                              msfreq_error *error)
{
    msf_rows rows = {.length = table.rows,
                     .degrees = msf_allocate(table.rows, sizeof *table.degrees),
                     .counts = msf_allocate(table.rows, sizeof *table.counts)};
    if (!rows.degrees || !rows.counts) {
        msf_rows_release(&rows);
        return MSF_NO_MEMORY(error);
    }
    msf_copy_out(rows.degrees, table.degrees, table.rows, sizeof *table.degrees);
    msf_copy_out(rows.counts, table.counts, table.rows, sizeof *table.counts);
    return msf_dataset_adopt(&rows, table.kind, zeros, dataset, error);
}

msfreq_dataset *msf_dataset_hold(const msfreq_dataset *dataset)
{
    msfreq_dataset *held = (msfreq_dataset *)dataset;
    atomic_fetch_add(&held->holders, 1);
    return held;
}

msfreq_status msf_dataset_require_plain(const msfreq_dataset *dataset, const char *job,
                                        msfreq_error *error)
{
    const msf_kind *kind = &dataset->kind;
    MSF_REQUIRE(msf_kind_is_plain(kind), "%s needs whole numbers, and these data have %s", job,
                kind->classes ? "classes"
                : kind->real  ? "real values"
                              : "fractional counts");
    return MSFREQ_OK;
}

void msfreq_dataset_free(msfreq_dataset *dataset)
{
    if (!dataset || atomic_fetch_sub(&dataset->holders, 1) > 1)
        return;
    free((void *)dataset->table.degrees);
    free((void *)dataset->table.counts);
    free(dataset);
}

uint32_t msfreq_dataset_traits(const msfreq_dataset *dataset)
{
    const msf_kind *kind = dataset ? &dataset->kind : &msf_whole_kind;
    return (kind->real ? MSFREQ_DATASET_REAL : 0U) | (kind->classes ? MSFREQ_DATASET_CLASSES : 0U) |
           (kind->fractional ? MSFREQ_DATASET_FRACTIONAL : 0U);
}

static uint64_t nearest_count(const msfreq_dataset *dataset, uint64_t stored)
{
    return dataset->kind.fractional ? (uint64_t)round((double)stored * dataset->kind.count_unit)
                                    : stored;
}

uint64_t msfreq_dataset_items(const msfreq_dataset *dataset)
{
    return dataset ? nearest_count(dataset, dataset->items) : 0;
}

uint64_t msfreq_dataset_zeros(const msfreq_dataset *dataset)
{
    return dataset ? nearest_count(dataset, dataset->zeros) : 0;
}

uint64_t msfreq_dataset_size(const msfreq_dataset *dataset)
{
    return dataset ? dataset->size : 0;
}

uint64_t msfreq_dataset_rows(const msfreq_dataset *dataset)
{
    return dataset ? dataset->table.rows : 0;
}

uint64_t msfreq_dataset_min_degree(const msfreq_dataset *dataset)
{
    return msfreq_dataset_rows(dataset) && !dataset->kind.real ? dataset->table.degrees[0] : 0;
}

uint64_t msfreq_dataset_max_degree(const msfreq_dataset *dataset)
{
    return msfreq_dataset_rows(dataset) && !dataset->kind.real
               ? dataset->table.degrees[dataset->table.rows - 1]
               : 0;
}

msfreq_status msfreq_dataset_table(const msfreq_dataset *dataset, uint64_t *degrees,
                                   uint64_t *counts, uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(dataset);
    MSF_TRY(msf_dataset_require_plain(dataset, __func__, error));
    MSF_REQUIRE_CAPACITY(capacity, dataset->table.rows);
    msf_copy_out(degrees, dataset->table.degrees, dataset->table.rows, sizeof *degrees);
    msf_copy_out(counts, dataset->table.counts, dataset->table.rows, sizeof *counts);
    return MSFREQ_OK;
}

msfreq_status msfreq_dataset_values(const msfreq_dataset *dataset, double *lower, double *upper,
                                    double *counts, uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(dataset);
    const msf_table table = dataset->table;
    const msf_kind *kind = table.kind;
    MSF_REQUIRE_CAPACITY(capacity, table.rows);
    for (size_t i = 0; lower && i < table.rows; i++)
        lower[i] = msf_table_value(table, i);
    for (size_t i = 0; upper && i < table.rows; i++) {
        const uint64_t last = msf_class_end(kind, table.degrees[i]);
        const bool ends_at_edge = kind->real && last != table.degrees[i] && last != MSF_NO_END;
        upper[i] = msf_key_value(kind->real, last + ends_at_edge);
    }
    for (size_t i = 0; counts && i < table.rows; i++)
        counts[i] = (double)table.counts[i] * kind->count_unit;
    return MSFREQ_OK;
}

msfreq_status msfreq_dataset_ccdf(const msfreq_dataset *dataset, double *shares, uint64_t capacity,
                                  msfreq_error *error)
{
    MSF_REQUIRE_POINTER(dataset);
    MSF_REQUIRE_ARRAY(shares, dataset->table.rows);
    MSF_REQUIRE_CAPACITY(capacity, dataset->table.rows);
    uint64_t remaining = dataset->items;
    for (size_t i = 0; i < dataset->table.rows; i++) {
        shares[i] = (double)remaining / (double)dataset->items;
        remaining -= dataset->table.counts[i];
    }
    return MSFREQ_OK;
}
