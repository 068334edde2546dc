/* The options of `msfreq fit`. */
#ifndef FIT_OPTIONS_H
#define FIT_OPTIONS_H

#include "input/input_options.h"
#include "plot/plot_options.h"

typedef struct fit_options {
    char **arguments; /* as they were given, then NULL */
    input_options input;
    plot_options plot;
    msfreq_fitter *fitter; /* these two hold the settings that the library checks */
    msfreq_analyser *analyser;
    uint64_t seed;
    bool each, json, tsv, details;
    const char *scan_path, *report_path;
} fit_options;

/* Exits on bad usage. */
void parse_fit_options(int argc, char **argv, fit_options *options);
void release_fit_options(fit_options *options);

/* Whether some file goes to standard output, in place of the usual result. */
bool prints_a_file(const fit_options *options);

#endif
