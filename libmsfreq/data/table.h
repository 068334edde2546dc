/* The rows of a frequency table, as the rest of the library reads them.
 *
 * A row's "degree" is a 64-bit key. For whole numbers it is the number. For real values it is the
 * bit pattern of a positive double, which sorts as the value does, so both share every search. */
#ifndef MSF_TABLE_H
#define MSF_TABLE_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* As the last key of a range: there is none. */
#define MSF_NO_END UINT64_MAX

/* What the keys and the counts of a table stand for. */
typedef struct msf_kind {
    bool real;
    /* Class i holds the keys from edges[i] to below edges[i + 1], and its row has the first of
     * them. A last edge of MSF_NO_END makes an open class. Keys below edges[0] are exact values,
     * so top-coded data have just one class. */
    size_t classes;
    const uint64_t *edges;
    bool rounded; /* the classes were made from rounded values */
    /* Fractional counts are stored as multiples of a tiny `count_unit`. Their sample size is
     * unknown, so where a rule needs one, the smallest count, `one_item`, is taken as an item. */
    bool fractional;
    double count_unit, one_item;
    double unit; /* whole degree j stands for j times this in the data's own units */
} msf_kind;

extern const msf_kind msf_whole_kind, msf_real_kind;

/* The number of some items, and the sum of their keys, which in a bootstrap replicate may be past
 * 64 bits. */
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
    const msf_kind *kind;
} msf_table;

/* A table of whole numbers. */
static inline msf_table msf_table_of(size_t rows, const uint64_t *degrees, const uint64_t *counts)
{
    return (msf_table){rows, degrees, counts, nullptr, &msf_whole_kind};
}

static inline uint64_t msf_real_key(double value)
{
    uint64_t key;
    memcpy(&key, &value, sizeof key);
    return key;
}

/* The inverse, for a key that is known not to be MSF_NO_END. */
static inline double msf_finite_real(uint64_t key)
{
    double value;
    memcpy(&value, &key, sizeof value);
    return value;
}

/* The number that a key stands for; infinity for MSF_NO_END. */
static inline double msf_key_value(bool real, uint64_t key)
{
    return key == MSF_NO_END ? __builtin_inf() : real ? msf_finite_real(key) : (double)key;
}

/* The first key whose value is at least `value`, and the last whose value is at most that. */
uint64_t msf_key_from(bool real, double value);
uint64_t msf_key_up_to(bool real, double value);

static inline double msf_table_value(msf_table table, size_t row)
{
    /* In a table, 2^64 - 1 is a degree like any other, and does not mean that there is no end. */
    return table.kind->real ? msf_key_value(true, table.degrees[row]) : (double)table.degrees[row];
}

/* The stored count that stands for one item. Fractional counts are taken for at most about a
 * billion items, past which the rounding of a likelihood would choose between models. */
static inline double msf_one_item(const msf_kind *kind)
{
    return kind->fractional && kind->one_item < 0x1p26 ? 0x1p26 : kind->one_item;
}

/* Whether each row is one whole number with a true count, as attachment rules and bins need. */
static inline bool msf_kind_is_plain(const msf_kind *kind)
{
    return !kind->real && !kind->classes && !kind->fractional;
}

/* The last key of the class that holds `key`, or `key` itself if it is an exact value. */
uint64_t msf_class_end(const msf_kind *kind, uint64_t key);

/* The first row whose degree is at least `degree`, or table.rows. */
size_t msf_table_find(msf_table table, uint64_t degree);

/* The rows with degrees from `min_degree` to `max_degree`. */
msf_table msf_table_range(msf_table table, uint64_t min_degree, uint64_t max_degree);

/* The rows from number `first` on. */
static inline msf_table msf_table_from(msf_table table, size_t first)
{
    return (msf_table){table.rows - first, table.degrees + first, table.counts + first,
                       table.before ? table.before + first : nullptr, table.kind};
}

/* The leading rows that are exact values. The rest are classes. */
static inline msf_table msf_table_exact(msf_table table)
{
    if (table.kind->classes)
        table.rows = msf_table_find(table, table.kind->edges[0]);
    return table;
}

/* For a table's `before`, with which the totals of any range take constant time. Free it. */
msf_totals *msf_table_running_totals(msf_table table);

msf_totals msf_table_totals(msf_table table);

uint64_t msf_table_items(msf_table table);

/* The sum of the values of all items, with each class at its lower edge. */
double msf_table_size(msf_table table);

#endif
