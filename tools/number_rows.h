/* Columns of numbers as TSV. printf would take ten times as long as making them. */
#ifndef NUMBER_ROWS_H
#define NUMBER_ROWS_H

#include <stdint.h>
#include <stdio.h>

/* Up to three columns. Returns false as soon as a write fails. */
bool write_number_rows(FILE *stream, const uint64_t *const *columns, size_t width, uint64_t length);

/* Positive values, alone or with counts and any upper edges, each with digits enough to be read
 * back exactly. If `is_real`, a whole value is written as 5.0, so that it is read back as real. */
bool write_real_rows(FILE *stream, const double *values, const double *upper, const double *counts,
                     uint64_t length, bool is_real);

#endif
