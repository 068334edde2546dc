#include "data/tally.h"

#include "base/memory.h"

#include <inttypes.h>
#include <string.h>

enum {
    SMALL_DEGREES = 1 << 16,
    FIRST_LARGE_CAPACITY = 1 << 10,
    RADIX = 256,
    LANES = 4,
    LANE_DEGREES = 512,
    FEWEST_FOR_LANES = 1 << 14,
    LANE_SAMPLE = 16
};

static msfreq_status add_count(uint64_t *total, uint64_t count, uint64_t degree,
                               msfreq_error *error)
{
    if (count > UINT64_MAX - *total)
        return MSF_FAIL(error, MSFREQ_ERROR_OVERFLOW,
                        "the number of items of degree %" PRIu64 " does not fit in 64 bits",
                        degree);
    *total += count;
    return MSFREQ_OK;
}

/* A radix sort over the bytes that vary. Returns whichever array holds the result. */
static msf_tally_row *sort_rows(msf_tally_row *rows, msf_tally_row *spare, size_t length)
{
    uint64_t varying = 0;
    for (size_t i = 0; i < length; i++)
        varying |= rows[i].degree ^ rows[0].degree;
    for (unsigned shift = 0; shift < 64; shift += 8) {
        if ((varying >> shift) % RADIX == 0)
            continue;
        size_t starts[RADIX + 1] = {0};
        for (size_t i = 0; i < length; i++)
            starts[(rows[i].degree >> shift) % RADIX + 1]++;
        for (size_t digit = 1; digit < RADIX; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < length; i++)
            spare[starts[(rows[i].degree >> shift) % RADIX]++] = rows[i];
        msf_tally_row *sorted = spare;
        spare = rows;
        rows = sorted;
    }
    return rows;
}

static msfreq_status fold_large(msf_tally *tally, msfreq_error *error)
{
    msf_tally_row *spare = msf_allocate_zeroed(tally->large_length, sizeof *spare);
    if (!spare)
        return MSF_NO_MEMORY(error);
    const msf_tally_row *sorted = sort_rows(tally->large, spare, tally->large_length);
    msfreq_status status = MSFREQ_OK;
    size_t kept = 0;
    for (size_t i = 0; i < tally->large_length && status == MSFREQ_OK; i++) {
        if (kept && tally->large[kept - 1].degree == sorted[i].degree)
            status =
                add_count(&tally->large[kept - 1].count, sorted[i].count, sorted[i].degree, error);
        else
            tally->large[kept++] = sorted[i];
    }
    tally->large_length = kept;
    free(spare);
    return status;
}

static msfreq_status add_large(msf_tally *tally, msf_tally_row row, msfreq_error *error)
{
    if (tally->large_length == tally->large_capacity) {
        MSF_TRY(fold_large(tally, error));
        /* Leaving three quarters free keeps the cost of folding small for each row added. */
        size_t wanted = MSF_MAX(4 * tally->large_length, FIRST_LARGE_CAPACITY);
        if (!msf_reserve(&tally->large, &tally->large_capacity, wanted, sizeof row))
            return MSF_NO_MEMORY(error);
    }
    tally->large[tally->large_length++] = row;
    return MSFREQ_OK;
}

msfreq_status msf_tally_add(msf_tally *tally, uint64_t degree, uint64_t count, msfreq_error *error)
{
    if (count == 0)
        return MSFREQ_OK;
    if (degree >= SMALL_DEGREES)
        return add_large(tally, (msf_tally_row){degree, count}, error);
    size_t length = tally->small_length;
    if (degree >= length) {
        size_t wanted = 64;
        while (wanted <= degree)
            wanted *= 2;
        if (!msf_reserve(&tally->small, &tally->small_length, wanted, sizeof *tally->small))
            return MSF_NO_MEMORY(error);
        memset(tally->small + length, 0, (tally->small_length - length) * sizeof *tally->small);
    }
    return add_count(&tally->small[degree], count, degree, error);
}

/* Most items share a few degrees, and each addition to a count waits for the one before. So the
 * commonest are counted in several lanes at once. */
static msfreq_status add_in_lanes(msf_tally *tally, const uint64_t *degrees, size_t length,
                                  msfreq_error *error)
{
    uint64_t lanes[LANES][LANE_DEGREES] = {{0}};
    for (size_t i = 0; i < length; i += LANES) {
#pragma GCC unroll 4
        for (size_t lane = 0; lane < LANES; lane++) {
            const uint64_t degree = degrees[i + lane];
            if (__builtin_expect(degree < LANE_DEGREES, 1))
                lanes[lane][degree]++;
            else
                MSF_TRY(msf_tally_add(tally, degree, 1, error));
        }
    }
    for (size_t degree = 0; degree < LANE_DEGREES; degree++)
        MSF_TRY(msf_tally_add(
            tally, degree,
            lanes[0][degree] + lanes[1][degree] + lanes[2][degree] + lanes[3][degree], error));
    return MSFREQ_OK;
}

static bool suits_lanes(const uint64_t *degrees, size_t length)
{
    size_t small = 0;
    for (size_t i = 0; length >= FEWEST_FOR_LANES && i < LANE_SAMPLE; i++)
        small += degrees[i * (length / LANE_SAMPLE)] < LANE_DEGREES;
    return small == LANE_SAMPLE;
}

msfreq_status msf_tally_add_degrees(msf_tally *tally, const uint64_t *degrees, size_t length,
                                    msfreq_error *error)
{
    if (suits_lanes(degrees, length)) {
        MSF_TRY(add_in_lanes(tally, degrees, length - length % LANES, error));
        degrees += length - length % LANES;
        length %= LANES;
    }
    for (size_t i = 0; i < length; i++) {
        uint64_t *small = tally->small;
        const size_t small_length = tally->small_length;
        for (; i < length && degrees[i] < small_length && small[degrees[i]] != UINT64_MAX; i++)
            small[degrees[i]]++;
        if (i < length)
            MSF_TRY(msf_tally_add(tally, degrees[i], 1, error));
    }
    return MSFREQ_OK;
}

msfreq_status msf_tally_merge(msf_tally *tally, const msf_tally *other, msfreq_error *error)
{
    for (size_t degree = 0; degree < other->small_length; degree++)
        MSF_TRY(msf_tally_add(tally, degree, other->small[degree], error));
    for (size_t i = 0; i < other->large_length; i++)
        MSF_TRY(add_large(tally, other->large[i], error));
    return MSFREQ_OK;
}

msfreq_status msf_tally_rows(msf_tally *tally, msf_rows *rows, msfreq_error *error)
{
    MSF_TRY(fold_large(tally, error));
    if (!msf_rows_make_room(rows, tally->small_length + tally->large_length + 1))
        return MSF_NO_MEMORY(error);
    for (size_t degree = 0; degree < tally->small_length; degree++)
        msf_rows_append(rows, degree, tally->small[degree]);
    for (size_t i = 0; i < tally->large_length; i++)
        msf_rows_append(rows, tally->large[i].degree, tally->large[i].count);
    return MSFREQ_OK;
}

msfreq_status msf_tally_dataset_of_kind(msf_tally *tally, const msf_kind *kind,
                                        msfreq_dataset **dataset, msfreq_error *error)
{
    msf_rows rows = {0};
    msfreq_status status = msf_tally_rows(tally, &rows, error);
    const uint64_t zeros = tally->small_length ? tally->small[0] : 0;
    if (status == MSFREQ_OK) {
        msf_table table = msf_table_from(msf_rows_table(&rows), zeros > 0);
        table.kind = kind;
        status = msf_dataset_new(table, zeros, dataset, error);
    }
    msf_rows_release(&rows);
    return status;
}

void msf_tally_release(msf_tally *tally)
{
    free(tally->small);
    free(tally->large);
    *tally = (msf_tally){0};
}
