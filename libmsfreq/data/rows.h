/* A table that grows at its end, and can be emptied and filled again. Start one as {}. */
#ifndef MSF_ROWS_H
#define MSF_ROWS_H

#include "base/memory.h"
#include "data/table.h"

typedef struct msf_rows {
    size_t length, degree_capacity, count_capacity;
    uint64_t *degrees, *counts;
} msf_rows;

static inline bool msf_rows_make_room(msf_rows *rows, size_t more)
{
    const size_t needed = rows->length + more;
    return (rows->counts && rows->degrees && needed <= rows->count_capacity) ||
           (msf_reserve(&rows->degrees, &rows->degree_capacity, needed, sizeof *rows->degrees) &&
            msf_reserve(&rows->counts, &rows->count_capacity, needed, sizeof *rows->counts));
}

/* There must be room for it. A count of 0 adds no row. */
static inline void msf_rows_append(msf_rows *rows, uint64_t degree, uint64_t count)
{
    rows->degrees[rows->length] = degree;
    rows->counts[rows->length] = count;
    rows->length += count != 0;
}

static inline msf_table msf_rows_table(const msf_rows *rows)
{
    return msf_table_of(rows->length, rows->degrees, rows->counts);
}

static inline void msf_rows_release(msf_rows *rows)
{
    free(rows->degrees);
    free(rows->counts);
}

#endif
