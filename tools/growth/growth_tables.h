/* What msfreq growth prints. */
#ifndef GROWTH_TABLES_H
#define GROWTH_TABLES_H

#include <msfreq.h>

/* The tables, and then the verdict. */
void print_growth(const msfreq_analysis *growth);

/* Writes key<TAB>fitness<TAB>attachments for each item, the fittest first. */
void write_fitness(const char *path, const msfreq_kernel *kernel);

#endif
