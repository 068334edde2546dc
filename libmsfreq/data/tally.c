#include "data/tally.h"

#include "base/memory.h"

#include <float.h>
#include <inttypes.h>
#include <string.h>

enum {
    SMALL_DEGREES = 1 << 16,
    FIRST_LARGE_CAPACITY = 1 << 10,
    FIRST_LIST = 1 << 8,
    LONGEST_LIST = 1 << 22,
    FIRST_FOLD = 1 << 16,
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
        size_t starts[RADIX + 1] = {};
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

static void release_singles(msf_tally *tally)
{
    for (size_t i = 0; i < tally->lists; i++)
        free(tally->singles[i].keys);
    tally->lists = tally->room = tally->waiting = 0;
}

/* Sorts the singles to see how many are ties. If most are, they move to the rows with counts. If
 * not, sorting was in vain, and the next look is put off: for good, if there were hardly any. */
static msfreq_status fold_singles(msf_tally *tally, msfreq_error *error)
{
    const size_t waiting = tally->waiting;
    msf_rows rows = {};
    msfreq_status status = msf_count_keys(tally->singles, tally->lists, 0, 1, &rows)
                               ? MSFREQ_OK
                               : MSF_NO_MEMORY(error);
    release_singles(tally);
    const bool has_few_ties = rows.length > waiting / 4;
    for (size_t i = 0; i < rows.length && status == MSFREQ_OK; i++) {
        if (has_few_ties && rows.counts[i] == 1)
            rows.degrees[tally->waiting++] = rows.degrees[i];
        else
            status = add_large(tally, (msf_tally_row){rows.degrees[i], rows.counts[i]}, error);
    }
    tally->singles[tally->lists++] = (msf_key_list){rows.degrees, tally->room = tally->waiting};
    free(rows.counts);
    tally->fold_at = !has_few_ties                            ? waiting
                     : waiting - rows.length < waiting / 1024 ? SIZE_MAX
                                                              : 16 * waiting;
    return status;
}

/* Starts a new list of singles, after the last has filled. */
static msfreq_status extend_singles(msf_tally *tally, msfreq_error *error)
{
    if (tally->lists && tally->waiting >= MSF_MAX(tally->fold_at, FIRST_FOLD))
        MSF_TRY(fold_singles(tally, error));
    const size_t room = MSF_MIN(MSF_MAX(tally->waiting, FIRST_LIST), LONGEST_LIST);
    uint64_t *keys = msf_allocate(room, sizeof *keys);
    if (!keys || !msf_reserve(&tally->singles, &tally->list_capacity, tally->lists + 1,
                              sizeof *tally->singles)) {
        free(keys);
        return MSF_NO_MEMORY(error);
    }
    msf_prefer_huge_pages(keys, room * sizeof *keys);
    tally->singles[tally->lists++] = (msf_key_list){keys, 0};
    tally->room = room;
    return MSFREQ_OK;
}

static inline msfreq_status add_one(msf_tally *tally, uint64_t degree, msfreq_error *error)
{
    if (degree < SMALL_DEGREES)
        return msf_tally_add(tally, degree, 1, error);
    if (!tally->lists || tally->singles[tally->lists - 1].length == tally->room)
        MSF_TRY(extend_singles(tally, error));
    msf_key_list *list = &tally->singles[tally->lists - 1];
    list->keys[list->length++] = degree;
    tally->waiting++;
    return MSFREQ_OK;
}

/* Most items share a few degrees, and each addition to a count waits for the one before. So the
 * commonest are counted in several lanes at once. */
static msfreq_status add_in_lanes(msf_tally *tally, const uint64_t *degrees, size_t length,
                                  msfreq_error *error)
{
    uint64_t lanes[LANES][LANE_DEGREES] = {};
    for (size_t i = 0; i < length; i += LANES) {
#pragma GCC unroll 4
        for (size_t lane = 0; lane < LANES; lane++) {
            const uint64_t degree = degrees[i + lane];
            if (__builtin_expect(degree < LANE_DEGREES, 1))
                lanes[lane][degree]++;
            else
                MSF_TRY(add_one(tally, degree, error));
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
            MSF_TRY(add_one(tally, degrees[i], error));
    }
    return MSFREQ_OK;
}

msfreq_status msf_tally_add_reals(msf_tally *tally, const double *values, size_t length,
                                  msfreq_error *error)
{
    for (size_t i = 0; i < length; i++) {
        /* While the last list has room, most values need only be copied. */
        if (tally->lists) {
            msf_key_list *list = &tally->singles[tally->lists - 1];
            const size_t first = i, end = MSF_MIN(length, i + tally->room - list->length);
            while (i < end && values[i] >= DBL_MIN)
                i++;
            memcpy(list->keys + list->length, values + first, (i - first) * sizeof *values);
            list->length += i - first;
            tally->waiting += i - first;
        }
        if (i < length)
            MSF_TRY(add_one(tally, values[i] > 0 ? msf_real_key(values[i]) : 0, error));
    }
    return MSFREQ_OK;
}

msfreq_status msf_tally_merge(msf_tally *tally, msf_tally *other, msfreq_error *error)
{
    for (size_t degree = 0; degree < other->small_length; degree++)
        MSF_TRY(msf_tally_add(tally, degree, other->small[degree], error));
    for (size_t i = 0; i < other->large_length; i++)
        MSF_TRY(add_large(tally, other->large[i], error));
    if (!msf_reserve(&tally->singles, &tally->list_capacity, tally->lists + other->lists,
                     sizeof *tally->singles))
        return MSF_NO_MEMORY(error);
    for (; other->lists; other->lists--) {
        tally->singles[tally->lists++] = other->singles[other->lists - 1];
        tally->room = other->singles[other->lists - 1].length;
    }
    tally->waiting += other->waiting;
    msf_tally_release(other);
    return MSFREQ_OK;
}

size_t msf_tally_bytes(const msf_tally *tally)
{
    /* Sorting the singles takes twice their room. */
    return (tally->small_length + 2 * tally->waiting) * sizeof(uint64_t) +
           tally->large_capacity * sizeof *tally->large;
}

/* Merges sorted rows into `rows`, which have the room, from the end so that nothing is overwritten.
 */
static msfreq_status merge_rows(msf_rows *rows, const msf_tally_row *added, size_t length,
                                msfreq_error *error)
{
    size_t fresh = 0;
    for (size_t i = 0, row = 0; i < length; i++) {
        while (row < rows->length && rows->degrees[row] < added[i].degree)
            row++;
        fresh += row == rows->length || rows->degrees[row] != added[i].degree;
    }
    size_t old = rows->length, place = rows->length += fresh;
    while (length) {
        const uint64_t degree = added[length - 1].degree;
        const bool takes_old = old && rows->degrees[old - 1] >= degree;
        old -= takes_old;
        place--;
        rows->degrees[place] = takes_old ? rows->degrees[old] : degree;
        rows->counts[place] = takes_old ? rows->counts[old] : 0;
        if (rows->degrees[place] == degree)
            MSF_TRY(add_count(&rows->counts[place], added[--length].count, degree, error));
    }
    return MSFREQ_OK;
}

/* Every degree from `first` on. */
static msfreq_status list_rows(msf_tally *tally, size_t first, uint32_t threads, msf_rows *rows,
                               msfreq_error *error)
{
    MSF_TRY(fold_large(tally, error));
    size_t small = 0;
    for (size_t degree = first; degree < tally->small_length; degree++)
        small += tally->small[degree] != 0;
    if (!msf_count_keys(tally->singles, tally->lists, small + tally->large_length, threads, rows))
        return MSF_NO_MEMORY(error);
    MSF_TRY(merge_rows(rows, tally->large, tally->large_length, error));
    if (small == 0)
        return MSFREQ_OK;
    memmove(rows->degrees + small, rows->degrees, rows->length * sizeof *rows->degrees);
    memmove(rows->counts + small, rows->counts, rows->length * sizeof *rows->counts);
    rows->length += small;
    for (size_t degree = first, row = 0; row < small; degree++) {
        rows->degrees[row] = degree;
        rows->counts[row] = tally->small[degree];
        row += tally->small[degree] != 0;
    }
    return MSFREQ_OK;
}

msfreq_status msf_tally_rows(msf_tally *tally, msf_rows *rows, msfreq_error *error)
{
    return list_rows(tally, 0, 1, rows, error);
}

/* Gives back the end of an array, if the system will take it. */
static void shrink(uint64_t **array, size_t length)
{
    uint64_t *smaller = realloc(*array, (length + 1) * sizeof **array);
    *array = smaller ? smaller : *array;
}

msfreq_status msf_tally_dataset_of_kind(msf_tally *tally, const msf_kind *kind, uint32_t threads,
                                        msfreq_dataset **dataset, msfreq_error *error)
{
    msf_rows rows = {};
    msfreq_status status = list_rows(tally, 1, threads, &rows, error);
    if (status == MSFREQ_OK && rows.count_capacity > rows.length + FIRST_LIST) {
        shrink(&rows.degrees, rows.length);
        shrink(&rows.counts, rows.length);
    }
    if (status == MSFREQ_OK)
        status = msf_dataset_adopt(&rows, kind, tally->small_length ? tally->small[0] : 0, dataset,
                                   error);
    msf_rows_release(&rows);
    return status;
}

void msf_tally_release(msf_tally *tally)
{
    release_singles(tally);
    free(tally->singles);
    free(tally->small);
    free(tally->large);
    *tally = (msf_tally){};
}
