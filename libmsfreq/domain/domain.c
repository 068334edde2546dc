#include "domain/domain.h"

static constexpr uint64_t FEWEST_DEGREES = 10;

uint64_t msf_well_below_xmax(msf_range searched)
{
    const uint64_t lowest = searched.first, xmax = searched.last;
    if (xmax == MSF_UNBOUNDED)
        return MSF_UNBOUNDED;
    if (searched.real)
        return MSF_MAX(msf_real_key(msf_key_value(true, xmax) / 2), lowest);
    const uint64_t kept = MSF_MAX(xmax - xmax / 2, FEWEST_DEGREES);
    return xmax - lowest > kept ? xmax - kept : lowest;
}

msf_range msf_same_range(msf_table, msf_range range)
{
    return range;
}

void msf_apply_top_code(const msf_kind *kind, msf_rows *rows, size_t first)
{
    if (!kind->classes)
        return;
    uint64_t pooled = 0;
    while (rows->length > first && rows->degrees[rows->length - 1] >= kind->edges[0])
        pooled += rows->counts[--rows->length];
    if (pooled)
        msf_rows_append(rows, kind->edges[0], pooled);
}
