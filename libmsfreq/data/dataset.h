/* The frequency table, as the rest of the library reads it. */
#ifndef MSF_DATASET_H
#define MSF_DATASET_H

#include "base/error.h"

/* The number of some items, and the sum of their degrees, which in a bootstrap replicate may be
 * past 64 bits. */
typedef struct msf_totals {
    __uint128_t size;
    uint64_t items;
} msf_totals;

/* Rows that belong to someone else: a dataset, a part of one, or a bootstrap replicate. */
typedef struct msf_table {
    size_t rows;
    const uint64_t *degrees;  /* positive and ascending */
    const uint64_t *counts;   /* positive */
    const msf_totals *before; /* NULL, or running totals up to each row and to the end */
} msf_table;

static inline msf_table msf_table_of(size_t rows, const uint64_t *degrees, const uint64_t *counts)
{
    return (msf_table){rows, degrees, counts, NULL};
}

struct msfreq_dataset {
    msf_table table;
    uint64_t items; /* N */
    uint64_t size;  /* S */
    uint64_t zeros;
    uint64_t storage[];
};

/* Copies `table` into a new dataset. */
msfreq_status msf_dataset_new(msf_table table, uint64_t zeros, msfreq_dataset **dataset,
                              msfreq_error *error);

/* The first row whose degree is at least `degree`, or table.rows. */
size_t msf_table_find(msf_table table, uint64_t degree);

/* The rows with degrees from `min_degree` to `max_degree`. */
msf_table msf_table_range(msf_table table, uint64_t min_degree, uint64_t max_degree);

/* The rows from number `first` on. */
static inline msf_table msf_table_from(msf_table table, size_t first)
{
    return (msf_table){table.rows - first, table.degrees + first, table.counts + first,
                       table.before ? table.before + first : NULL};
}

/* For a table's `before`, with which the totals of any range take constant time. Free it. */
msf_totals *msf_table_running_totals(msf_table table);

msf_totals msf_table_totals(msf_table table);

static inline uint64_t msf_table_items(msf_table table)
{
    return msf_table_totals(table).items;
}

static inline double msf_table_size(msf_table table)
{
    return (double)msf_table_totals(table).size;
}

#endif
