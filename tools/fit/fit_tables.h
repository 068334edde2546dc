/* An analysis as tables, for the terminal and the report. The caller releases each. */
#ifndef FIT_TABLES_H
#define FIT_TABLES_H

#include "fit/analysis.h"
#include "table.h"

enum {
    FIT_TABLES = 4
};

/* The models, their parameters, the tests and the notes. Some may have no rows. */
void make_fit_tables(const analysis *self, table tables[FIT_TABLES]);

/* Adds a dataset's row, as in the paper's Tables 1, 3 and 5, and the heading if it is the first. */
void add_summary_row(const analysis *self, table *summary);

#endif
