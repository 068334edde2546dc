/* A table of text, built cell by cell, for a terminal or a page. Start one as {}. */
#ifndef TABLE_H
#define TABLE_H

#include <stdint.h>
#include <stdio.h>

typedef struct table {
    size_t columns, length; /* the cells run row by row, and the first row is the heading */
    char **cells;
    uint64_t left_aligned; /* a bit for each column */
} table;

/* Adds a column. All come before the first cell. A heading that starts with < is aligned left. */
void add_column(table *self, const char *heading);

/* Adds the next cell. Control characters in it are made visible. */
void add_cell(table *self, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* A number to `digits` significant digits, or with `decimals` places; "-" for NaN. */
void add_number(table *self, double value, int digits);
void add_decimal(table *self, double value, int decimals);

/* Fills the rest of the row with `text`. */
void finish_row(table *self, const char *text);

static inline bool has_rows(const table *self)
{
    return self->length > self->columns;
}

void print_table(const table *self, FILE *stream);

/* With a tab between cells, and nothing for "-". A cell that a spreadsheet would run as a formula
 * gets an apostrophe before it. */
void print_tsv(const table *self, FILE *stream);

void release_table(table *self);

/* Writes 1234567 as "1,234,567", and returns `text`. */
enum {
    GROUPED_SIZE = 27
};
const char *grouped(uint64_t number, char *text);
#define GROUPED(number) grouped(number, (char[GROUPED_SIZE]){})

#endif
