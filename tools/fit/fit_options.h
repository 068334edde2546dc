/* The options of `msfreq fit`. */
#ifndef FIT_OPTIONS_H
#define FIT_OPTIONS_H

#include "input/input_options.h"
#include "plot/plot_options.h"

enum {
    MOST_MODELS = MSFREQ_YULE_SIMON + 1
};

typedef struct fit_options {
    char **arguments; /* as they were given, then NULL */
    input_options input;
    plot_options plot;
    msfreq_binner *binner; /* these three hold the settings that the library checks */
    msfreq_fitter *fitter;
    msfreq_analyser *analyser;

    msfreq_family models[MOST_MODELS];
    size_t model_count;
    msfreq_method method;
    bool tunes_bootstrap, paper, unconstrained, searches, each, json;
    uint64_t xmin, lowest_xmin, highest_xmin, xmax, jmin;
    double tau, level;
    uint64_t replicates, seed;
    uint32_t parts;
    const char *scan_path, *report_path;
} fit_options;

/* Exits on bad usage. */
void parse_fit_options(int argc, char **argv, fit_options *options);
void release_fit_options(fit_options *options);

/* Whether some file goes to standard output, in place of the usual result. */
bool prints_a_file(const fit_options *options);

/* Makes the fitter search for xmin, or start where the options say. */
void restore_xmin(const fit_options *options);

const char *method_name(msfreq_method method);

#endif
