#include "domain/heaps.h"

#include "base/memory.h"
#include "domain/misfit.h"

static constexpr int FEWEST_IN_HEAP = 5;
static constexpr int FEWEST_HEAPS = 3; /* one or two may be real, as at a limit or a default */

uint64_t msf_heap_height(msf_table table, size_t row)
{
    if (row == 0 || row + 1 >= table.rows)
        return 0;
    const uint64_t around = MSF_MAX(table.counts[row - 1], table.counts[row + 1]);
    return table.counts[row] > around ? table.counts[row] - around : 0;
}

static bool has_one_digit(double value)
{
    return fabs(msf_notch_at((msf_rounding){.digits = 1}, value).value - value) < 1e-6 * value;
}

/* A heap has at least three times the items of either neighbour. */
static bool is_round_heap(msf_table table, size_t row)
{
    const uint64_t count = table.counts[row];
    return (double)count >= FEWEST_IN_HEAP * msf_one_item(table.kind) &&
           msf_heap_height(table, row) >= count - count / 3 &&
           has_one_digit(msf_table_value(table, row));
}

bool msf_has_heaps(msf_table table)
{
    table = msf_table_exact(table);
    size_t heaps = 0;
    double heaped = 0;
    /* If all values have one digit, some stand out only for their wider notches. */
    bool is_mixed = false;
    for (size_t row = 0; row < table.rows; row++)
        if (is_round_heap(table, row)) {
            heaps++;
            heaped += (double)msf_heap_height(table, row);
            is_mixed |= !has_one_digit(msf_table_value(table, row + 1));
        }
    if (heaps < FEWEST_HEAPS || !is_mixed)
        return false;
    const double items = (double)msf_table_items(table);
    return heaped / items > msf_ks_allowed(items / msf_one_item(table.kind));
}

/* Rounding to one digit would leave about as many items at 4 as at 5. */
static double excess_over_four(msf_table table, size_t five)
{
    const double four = 0.8 * msf_table_value(table, five);
    const msf_table rows = msf_table_range(table, msf_key_from(table.kind->real, four * (1 - 1e-6)),
                                           msf_key_up_to(table.kind->real, four * (1 + 1e-6)));
    return fmax((double)table.counts[five] - 2 * (double)msf_table_items(rows), 0);
}

msf_rounding msf_grid_of_heaps(msf_table table)
{
    table = msf_table_exact(table);
    const msf_rounding finest = msf_find_rounding(table);
    msf_rounding grid = {.step = finest.origin == 0 ? finest.step : 0, .digits = 1, .heaped = true};
    const double one_item = msf_one_item(table.kind), items = (double)msf_table_items(table);
    for (size_t row = 0; row < table.rows; row++)
        if (is_round_heap(table, row) && msf_first_digit(msf_table_value(table, row)) == 5 &&
            msf_ties_matter(excess_over_four(table, row) / one_item, items / one_item))
            grid.fives_below = 3 * msf_table_value(table, row);
    return grid;
}
