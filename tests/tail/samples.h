/* Samples from known truths, and short ways to analyse them. Each asserts success. */
#ifndef SAMPLES_H
#define SAMPLES_H

#include "fixtures.h"
#include "recordings.h"

#include "numeric/special.h"

#include <stdlib.h>

typedef enum shape {
    ZIPF,
    BETA, /* rho is `a` and gamma is `b` */
    POISSON,
    GEOMETRIC,
    UNIFORM,
    PARETO,
    ROUNDED_PARETO, /* to multiples of `b` */
    LOMAX,
    FRECHET,
    LOG_NORMAL,
    WHOLE_LOG_NORMAL,
    EXPONENTIAL,
    REAL_UNIFORM,
    PARETO_ON_LADDER, /* these two are rounded down to 1, 5, 10, 50 and so on */
    LOG_NORMAL_ON_LADDER,
    HEAPED_PARETO /* half of the values are rounded to one or two digits */
} shape;

/* `a` is the exponent of a shape that has one, or else its mean, spread or largest value. */
typedef struct truth {
    const char *name;
    shape shape;
    double a, b;
} truth;

/* The value that a share `above` of the items exceed. */
static inline double value_of(truth from, double above)
{
    const double xi = 1 / (from.a - 1);
    switch (from.shape) {
    case GEOMETRIC:
        return ceil(log(above) / log1p(-1 / from.a));
    case UNIFORM:
        return ceil(from.a * above);
    case PARETO:
        return pow(above, -xi);
    case ROUNDED_PARETO:
        return round(pow(above, -xi) / from.b) * from.b;
    case LOMAX:
        return pow(above, -xi) - 1;
    case FRECHET:
        return pow(-log1p(-above), -xi);
    case LOG_NORMAL:
        return exp(from.a * msf_normal_quantile(above));
    case WHOLE_LOG_NORMAL:
        return ceil(exp(from.b + from.a * msf_normal_quantile(above)));
    case EXPONENTIAL:
        return -from.a * log(above);
    case PARETO_ON_LADDER:
        return down_to_ladder(100 * pow(above, -xi));
    case LOG_NORMAL_ON_LADDER:
        return down_to_ladder(exp(7 + from.a * msf_normal_quantile(above)));
    case HEAPED_PARETO:
        return to_mixed_precision(100 * pow(above, -xi));
    default:
        return from.a * above;
    }
}

static inline msfreq_dataset *draw(truth from, uint64_t items, uint64_t seed)
{
    msfreq_dataset *dataset;
    if (from.shape <= POISSON) {
        msfreq_model *model =
            from.shape == BETA
                ? MODEL(MSFREQ_BETA, 1, 0, from.b, from.a)
                : MODEL(from.shape == ZIPF ? MSFREQ_POWER_LAW : MSFREQ_POISSON, 1, 0, from.a);
        dataset = sample_of(model, seed, items);
        msfreq_model_free(model);
        return dataset;
    }
    msf_random random;
    msf_random_start(&random, seed, 0);
    double *values = calloc(items, sizeof *values);
    for (uint64_t i = 0; values && i < items; i++)
        values[i] = value_of(from, msf_random_uniform(&random));
    ASSERT_OK(msfreq_dataset_from_values(values, nullptr, items, 0, &dataset, failure));
    free(values);
    return dataset;
}

static inline msfreq_fitter *quick_fitter(uint64_t replicates, uint64_t seed)
{
    msfreq_fitter *fitter = msfreq_fitter_new();
    ASSERT_OK(msfreq_fitter_set_replicates(fitter, replicates, 3, failure));
    ASSERT_OK(msfreq_fitter_set_seed(fitter, seed, failure));
    ASSERT_OK(msfreq_fitter_set_threads(fitter, 1, failure));
    return fitter;
}

/* These three take over their datasets. */
static inline msfreq_analysis *tail_of(msfreq_dataset *dataset, uint64_t items, uint64_t replicates)
{
    msfreq_fitter *fitter = quick_fitter(replicates, 1);
    msfreq_analysis *analysis;
    ASSERT_OK(msfreq_fitter_analyse_tail(fitter, dataset, nullptr, items, &analysis, failure));
    msfreq_dataset_free(dataset);
    msfreq_fitter_free(fitter);
    return analysis;
}

static inline msfreq_analysis *difference_of(msfreq_dataset *first, msfreq_dataset *second,
                                             uint64_t replicates, uint64_t seed)
{
    msfreq_fitter *fitter = quick_fitter(replicates, seed);
    msfreq_analysis *analysis;
    ASSERT_OK(msfreq_fitter_analyse_difference(fitter, first, nullptr, second, nullptr, &analysis,
                                               failure));
    msfreq_dataset_free(first);
    msfreq_dataset_free(second);
    msfreq_fitter_free(fitter);
    return analysis;
}

static inline msfreq_analysis *vocabulary_of(msfreq_dataset *dataset, const double *scales,
                                             uint64_t length)
{
    msfreq_fitter *fitter = quick_fitter(0, 1);
    msfreq_analysis *analysis;
    ASSERT_OK(msfreq_fitter_analyse_vocabulary(fitter, dataset, nullptr, scales, length, &analysis,
                                               failure));
    msfreq_dataset_free(dataset);
    msfreq_fitter_free(fitter);
    return analysis;
}

/* `key` of element number `index` of the array at `path`. */
static inline double element(const msfreq_analysis *analysis, const char *path, size_t index,
                             const char *key)
{
    char full[100];
    snprintf(full, sizeof full, "%s/%zu/%s", path, index, key);
    return msfreq_analysis_number(analysis, full);
}

static inline bool has_class(const msfreq_analysis *analysis, const char *name)
{
    return strcmp(msfreq_analysis_text(analysis, "class"), name) == 0;
}

#endif
