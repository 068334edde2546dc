/* Columns of whole numbers as TSV. printf would take ten times as long as making them. */
#ifndef NUMBER_ROWS_H
#define NUMBER_ROWS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Up to three columns. Returns false as soon as a write fails. */
bool write_number_rows(FILE *stream, const uint64_t *const *columns, size_t width, uint64_t length);

#endif
