/* A dataset's rows as the command prints them: with that of degree 0 first, if it has one. */
#ifndef DEGREE_TABLE_H
#define DEGREE_TABLE_H

#include <msfreq.h>

typedef struct degree_table {
    uint64_t *degrees, *counts;
    uint64_t rows;
} degree_table;

degree_table table_of(const msfreq_dataset *dataset);

/* degree<TAB>count, to stdout. */
void print_degree_table(const degree_table *self);

void release_degree_table(degree_table *self);

#endif
