/* The analysis of a fit as text and tables, for the terminal and the report. */
#ifndef FIT_TABLES_H
#define FIT_TABLES_H

#include "table.h"

#include <msfreq.h>

typedef struct titled_table {
    const char *title;
    table cells;
} titled_table;

enum {
    FIT_TABLES = 6
};

/* Some may have no rows. Without `details` they fit on one screen. The caller releases each. */
void make_fit_tables(const msfreq_analysis *analysis, bool details,
                     titled_table tables[FIT_TABLES]);

/* What the data are and how they were fitted, in a few lines. Free it. */
char *describe_fit(const msfreq_analysis *analysis);

/* Adds a model's free parameters as one cell, with their standard errors if asked. */
void add_parameter_list(table *into, const msfreq_analysis *analysis, const char *model,
                        bool with_errors);

/* The name of a model's free parameter number `index`, or NULL past the last. */
const char *free_parameter(const char *model, size_t index);

bool is_by_least_squares(const msfreq_analysis *analysis);

/* The paper's three measures of an attachment rule. `model` may be NULL. */
void add_rule_columns(table *into);
void add_rule_cells(table *into, const msfreq_analysis *analysis, const char *model);

#endif
