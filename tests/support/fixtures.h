/* Short ways to make the handles that tests of models and fits need. Each asserts success. */
#ifndef FIXTURES_H
#define FIXTURES_H

#include "support.h"

#include "base/random.h"

enum {
    FAMILIES = MSFREQ_YULE_SIMON + 1
};

/* Unused parameters are ignored. */
msfreq_model *model_of(msfreq_family family, const double parameters[4], uint64_t xmin,
                       uint64_t xmax);
#define MODEL(family, xmin, xmax, ...) model_of(family, (double[4]){__VA_ARGS__}, xmin, xmax)

/* An ordinary member of each family. */
msfreq_model *typical_model(msfreq_family family, uint64_t xmin, uint64_t xmax);

double value_at(const msfreq_model *model, msfreq_quantity quantity, uint64_t degree);

msfreq_dataset *sample_of(const msfreq_model *model, uint64_t seed, uint64_t items);

msfreq_fitter *fitter_of(msfreq_method method);
msfreq_fitter *searching_fitter(void);
msfreq_fit *fit_of(const msfreq_fitter *fitter, const msfreq_dataset *dataset,
                   msfreq_family family);
void set_tau(msfreq_fitter *fitter, double tau);
double parameter_of(const msfreq_fit *fit, const char *name);

msfreq_model *real_model_of(msfreq_family family, const double parameters[4], double xmin,
                            double xmax);
#define REAL_MODEL(family, xmin, xmax, ...)                                                        \
    real_model_of(family, (double[4]){__VA_ARGS__}, xmin, xmax)

double real_value_at(const msfreq_model *model, msfreq_quantity quantity, double value);

/* Draws from a real model, each rounded to a multiple of `step` unless that is 0. Those that are
 * then below `lowest` are left out. */
msfreq_dataset *rounded_sample(const msfreq_model *model, uint64_t seed, size_t items, double step,
                               double lowest);

/* `fitter` may be NULL for the default one. */
msfreq_analysis *analysis_of(const msfreq_fitter *fitter, const msfreq_dataset *dataset);

/* A path under the source tree, valid until the next call. */
const char *source_path(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The words of the King James Bible, from the examples. */
msfreq_dataset *example_words(void);

#define ASSERT_SAYS(analysis, words)                                                               \
    ck_assert_msg(strstr(msfreq_analysis_verdict(analysis), words), "%s",                          \
                  msfreq_analysis_verdict(analysis))

/* The chance of a chi-squared statistic this large, with degrees pooled until 20 are expected. */
double chi_squared_p_value(const msfreq_dataset *dataset, const msfreq_model *model);

/* A number whose logarithm is uniform between those of `low` and `high`. */
double log_uniform(msf_random *random, double low, double high);

#endif
