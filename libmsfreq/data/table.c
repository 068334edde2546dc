#include "data/table.h"

#include "base/memory.h"

#include <math.h>

const msf_kind msf_whole_kind = {.count_unit = 1, .one_item = 1, .unit = 1};
const msf_kind msf_real_kind = {.real = true, .count_unit = 1, .one_item = 1, .unit = 1};

uint64_t msf_key_from(bool real, double value)
{
    if (!(value > 0))
        return 0;
    if (real)
        return isinf(value) ? MSF_NO_END : msf_real_key(value);
    return value < 0x1p64 ? (uint64_t)ceil(value) : MSF_NO_END;
}

uint64_t msf_key_up_to(bool real, double value)
{
    return msf_key_from(real, real ? value : floor(value));
}

uint64_t msf_class_end(const msf_kind *kind, uint64_t key)
{
    if (!kind->classes || key < kind->edges[0])
        return key;
    if (key >= kind->edges[kind->classes]) /* a replicate may have items past the last class */
        return MSF_NO_END;
    const size_t next = msf_table_find(msf_table_of(kind->classes, kind->edges, nullptr), key + 1);
    return kind->edges[next] - (kind->edges[next] != MSF_NO_END);
}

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
    msf_totals totals = {};
    for (size_t i = 0; i < table.rows; i++)
        totals = with_row(totals, table, i);
    return totals;
}

uint64_t msf_table_items(msf_table table)
{
    if (table.before)
        return table.before[table.rows].items - table.before->items;
    uint64_t items = 0;
    for (size_t i = 0; i < table.rows; i++)
        items += table.counts[i];
    return items;
}

double msf_table_size(msf_table table)
{
    if (!table.kind->real)
        return (double)msf_table_totals(table).size;
    double size = 0;
    for (size_t i = 0; i < table.rows; i++)
        size += (double)table.counts[i] * msf_table_value(table, i);
    return size;
}
