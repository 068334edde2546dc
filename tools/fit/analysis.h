/* Everything that `msfreq fit` finds out about one dataset. */
#ifndef ANALYSIS_H
#define ANALYSIS_H

#include "fit/fit_options.h"

typedef struct interval {
    double lower, upper; /* NaN if there is none */
    uint64_t used;       /* replicates */
} interval;

/* One fit against another, as msfreq_comparison_test gives it. */
typedef struct contest {
    msfreq_test test;
    double advantage, statistic, p_value;
} contest;

typedef struct outcome {
    const char *name;
    msfreq_family family;
    const msfreq_fit *fit; /* NULL if it could not be fitted */
    const msfreq_model *model;
    char *problem;           /* why not */
    msfreq_attachment *rule; /* NULL if it has none */
    msfreq_bootstrap *bootstrap;
    interval exponent;
} outcome;

typedef struct analysis {
    const fit_options *options;
    char *name;
    msfreq_dataset *dataset;
    msfreq_comparison *comparison; /* NULL if no model could be fitted */
    outcome outcomes[MOST_MODELS]; /* in the order of options->models */
    size_t count;
    const outcome *preferred;
    const outcome *leader; /* the model that chooses xmin, if the options ask for a search */
} analysis;

/* Reads `paths` as one dataset and analyses it. Exits on any failure but one to fit. */
void analyse(analysis *self, const fit_options *options, char *const *paths, size_t path_count);
void release_analysis(analysis *self);

contest contest_between(const analysis *self, const outcome *first, const outcome *second);

/* Of a parameter, or of "xmin". */
interval interval_of(const analysis *self, const outcome *result, const char *name);

/* The leader's fits from every candidate for xmin. The caller frees it. */
msfreq_scan *scan_xmin(const analysis *self);

const char *regime_name(const msfreq_attachment *rule);
const char *test_name(msfreq_test test);

#endif
