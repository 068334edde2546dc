/* `msfreq fit --each`: one row for each file. */
#ifndef SUMMARY_H
#define SUMMARY_H

#include "fit/fit_options.h"

typedef struct file_result {
    const char *path;
    msfreq_analysis *analysis; /* NULL if the file could not be read or analysed */
    char *problem;             /* NULL if some model was fitted */
} file_result;

/* As a table, as TSV or as a JSON array, whichever the options ask for. */
void print_summary(const fit_options *options, const file_result *results, size_t count);

/* The model that stands for a fit: the preferred one or, if there is none, the leader. */
const char *shown_model(const msfreq_analysis *analysis);

#endif
