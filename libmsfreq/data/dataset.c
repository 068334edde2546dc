#include "data/dataset.h"

#include "base/memory.h"
#include "data/tally.h"

#include <inttypes.h>

size_t msf_table_find(msf_table table, uint64_t degree)
{
    size_t low = 0, high = table.rows;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (table.degrees[middle] < degree)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

msf_table msf_table_range(msf_table table, uint64_t min_degree, uint64_t max_degree)
{
    size_t first = msf_table_find(table, min_degree);
    size_t end = max_degree == UINT64_MAX ? table.rows : msf_table_find(table, max_degree + 1);
    table.rows = MSF_MAX(first, end);
    return msf_table_from(table, first);
}

static msf_totals with_row(msf_totals totals, msf_table table, size_t row)
{
    return (msf_totals){totals.size + (__uint128_t)table.degrees[row] * table.counts[row],
                        totals.items + table.counts[row]};
}

msf_totals *msf_table_running_totals(msf_table table)
{
    msf_totals *before = msf_allocate_zeroed(table.rows + 1, sizeof *before);
    for (size_t i = 0; before && i < table.rows; i++)
        before[i + 1] = with_row(before[i], table, i);
    return before;
}

msf_totals msf_table_totals(msf_table table)
{
    if (table.before)
        return (msf_totals){table.before[table.rows].size - table.before->size,
                            table.before[table.rows].items - table.before->items};
    msf_totals totals = {0};
    for (size_t i = 0; i < table.rows; i++)
        totals = with_row(totals, table, i);
    return totals;
}

msfreq_status msf_dataset_new(msf_table table, uint64_t zeros, msfreq_dataset **dataset,
                              msfreq_error *error)
{
    uint64_t size = 0, product;
    for (size_t i = 0; i < table.rows; i++)
        if (__builtin_mul_overflow(table.degrees[i], table.counts[i], &product) ||
            __builtin_add_overflow(size, product, &size))
            return MSF_FAIL(error, MSFREQ_ERROR_OVERFLOW,
                            "the sum of all degrees does not fit in 64 bits");
    uint64_t items = msf_table_items(table); /* at most `size` */
    if (zeros > UINT64_MAX - items)
        return MSF_FAIL(error, MSFREQ_ERROR_OVERFLOW,
                        "the number of items does not fit in 64 bits");

    msfreq_dataset *made = malloc(sizeof *made + 2 * table.rows * sizeof(uint64_t));
    if (!made)
        return MSF_NO_MEMORY(error);
    uint64_t *degrees = made->storage, *counts = made->storage + table.rows;
    *made = (msfreq_dataset){msf_table_of(table.rows, degrees, counts), items, size, zeros};
    msf_copy_out(degrees, table.degrees, table.rows, sizeof *degrees);
    msf_copy_out(counts, table.counts, table.rows, sizeof *counts);
    *dataset = made;
    return MSFREQ_OK;
}

/* Ends a tally that `status` says was filled, or was not. */
static msfreq_status finish(msf_tally *tally, msfreq_status status, msfreq_dataset **dataset,
                            msfreq_error *error)
{
    if (status == MSFREQ_OK)
        status = msf_tally_dataset(tally, dataset, error);
    msf_tally_release(tally);
    return status;
}

msfreq_status msfreq_dataset_from_degrees(const uint64_t *degrees, uint64_t length,
                                          msfreq_dataset **dataset, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(dataset);
    MSF_REQUIRE_ARRAY(degrees, length);
    msf_tally tally = {0};
    return finish(&tally, msf_tally_add_degrees(&tally, degrees, length, error), dataset, error);
}

msfreq_status msfreq_dataset_from_counts(const uint64_t *degrees, const uint64_t *counts,
                                         uint64_t length, msfreq_dataset **dataset,
                                         msfreq_error *error)
{
    MSF_REQUIRE_RESULT(dataset);
    MSF_REQUIRE_ARRAY(degrees, length);
    MSF_REQUIRE_ARRAY(counts, length);
    msf_tally tally = {0};
    msfreq_status status = MSFREQ_OK;
    for (uint64_t i = 0; i < length && status == MSFREQ_OK; i++)
        status = msf_tally_add(&tally, degrees[i], counts[i], error);
    return finish(&tally, status, dataset, error);
}

static msfreq_status add_shifted(msf_tally *tally, uint64_t degree, uint64_t count, int64_t shift,
                                 msfreq_error *error)
{
    uint64_t shifted;
    if (count == 0)
        return MSFREQ_OK;
    if (!__builtin_add_overflow(degree, shift, &shifted))
        return msf_tally_add(tally, shifted, count, error);
    MSF_REQUIRE(shift > 0, "a shift of %" PRId64 " would make degree %" PRIu64 " negative", shift,
                degree);
    return MSF_FAIL(error, MSFREQ_ERROR_OVERFLOW,
                    "degree %" PRIu64 " plus %" PRId64 " does not fit in 64 bits", degree, shift);
}

static msfreq_status add_dataset(msf_tally *tally, const msfreq_dataset *dataset, int64_t shift,
                                 msfreq_error *error)
{
    MSF_TRY(add_shifted(tally, 0, dataset->zeros, shift, error));
    for (size_t i = 0; i < dataset->table.rows; i++)
        MSF_TRY(
            add_shifted(tally, dataset->table.degrees[i], dataset->table.counts[i], shift, error));
    return MSFREQ_OK;
}

msfreq_status msfreq_dataset_shift(const msfreq_dataset *dataset, int64_t shift,
                                   msfreq_dataset **shifted, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(shifted);
    MSF_REQUIRE_POINTER(dataset);
    msf_tally tally = {0};
    return finish(&tally, add_dataset(&tally, dataset, shift, error), shifted, error);
}

msfreq_status msfreq_dataset_merge(const msfreq_dataset *first, const msfreq_dataset *second,
                                   msfreq_dataset **merged, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(merged);
    MSF_REQUIRE_POINTER(first);
    MSF_REQUIRE_POINTER(second);
    msf_tally tally = {0};
    msfreq_status status = add_dataset(&tally, first, 0, error);
    if (status == MSFREQ_OK)
        status = add_dataset(&tally, second, 0, error);
    return finish(&tally, status, merged, error);
}

msfreq_status msfreq_dataset_restrict(const msfreq_dataset *dataset, uint64_t min_degree,
                                      uint64_t max_degree, msfreq_dataset **restricted,
                                      msfreq_error *error)
{
    MSF_REQUIRE_RESULT(restricted);
    MSF_REQUIRE_POINTER(dataset);
    MSF_REQUIRE(min_degree <= max_degree, "the range from %" PRIu64 " to %" PRIu64 " is empty",
                min_degree, max_degree);
    return msf_dataset_new(msf_table_range(dataset->table, min_degree, max_degree),
                           min_degree == 0 ? dataset->zeros : 0, restricted, error);
}

void msfreq_dataset_free(msfreq_dataset *dataset)
{
    free(dataset);
}

uint64_t msfreq_dataset_items(const msfreq_dataset *dataset)
{
    return dataset ? dataset->items : 0;
}

uint64_t msfreq_dataset_zeros(const msfreq_dataset *dataset)
{
    return dataset ? dataset->zeros : 0;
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
    return msfreq_dataset_rows(dataset) ? dataset->table.degrees[0] : 0;
}

uint64_t msfreq_dataset_max_degree(const msfreq_dataset *dataset)
{
    return msfreq_dataset_rows(dataset) ? dataset->table.degrees[dataset->table.rows - 1] : 0;
}

msfreq_status msfreq_dataset_table(const msfreq_dataset *dataset, uint64_t *degrees,
                                   uint64_t *counts, uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(dataset);
    MSF_REQUIRE_CAPACITY(capacity, dataset->table.rows);
    msf_copy_out(degrees, dataset->table.degrees, dataset->table.rows, sizeof *degrees);
    msf_copy_out(counts, dataset->table.counts, dataset->table.rows, sizeof *counts);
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
