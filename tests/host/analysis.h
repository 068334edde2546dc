/* The library's main flows in one call, for tests that run them in hostile surroundings. */
#ifndef TESTS_ANALYSIS_H
#define TESTS_ANALYSIS_H

#include "fixtures.h"

typedef struct results {
    msfreq_dataset *sample, *shifted, *merged;
    msfreq_model *model;
    msfreq_fit *fit;
    msfreq_scan *scan;
    msfreq_comparison *comparison;
    msfreq_bootstrap *bootstrap;
    msfreq_attachment *rule;
    msfreq_dataset *other, *coded;
    msfreq_analysis *analysis;
} results;

#define STEP(call)                                                                                 \
    do {                                                                                           \
        const msfreq_status status_ = (call);                                                      \
        if (status_ != MSFREQ_OK)                                                                  \
            return status_;                                                                        \
    } while (0)

static inline msfreq_status make_data(results *made, double *digest, msfreq_error *error)
{
    uint64_t degrees[40];
    double values[40];
    STEP(msfreq_model_from_parameters(MSFREQ_LOG_NORMAL, (double[]){2, 1}, 2, 1, UINT64_MAX,
                                      &made->model, error));
    STEP(msfreq_model_sample(made->model, 1, degrees, 40, error));
    STEP(msfreq_model_evaluate(made->model, MSFREQ_CDF, degrees, 40, values, error));
    STEP(msfreq_model_quantiles(made->model, values, 40, degrees, error));
    STEP(msfreq_model_sample_dataset(made->model, 1, 2000, &made->sample, error));
    STEP(msfreq_dataset_shift(made->sample, 70000, &made->shifted, error));
    STEP(msfreq_dataset_merge(made->sample, made->shifted, &made->merged, error));
    *digest = values[7] + (double)degrees[7] + (double)msfreq_dataset_rows(made->merged);
    return MSFREQ_OK;
}

static inline msfreq_status make_fits(const msfreq_fitter *fitter, const msfreq_analyser *analyser,
                                      results *made, double *digest, msfreq_error *error)
{
    const msfreq_family families[] = {MSFREQ_POWER_LAW, MSFREQ_BETA, MSFREQ_CUBIC_CUT_OFF};
    double lower, upper, exponent;
    STEP(msfreq_fitter_fit(fitter, made->merged, MSFREQ_CUBIC_CUT_OFF, &made->fit, error));
    STEP(msfreq_analyser_analyse(analyser, made->fit, &made->rule, error));
    STEP(msfreq_fitter_scan(fitter, made->sample, MSFREQ_CUT_OFF, &made->scan, error));
    STEP(msfreq_fitter_compare(fitter, made->sample, families, 3, &made->comparison, error));
    STEP(msfreq_fitter_bootstrap(fitter, made->sample, MSFREQ_POWER_LAW, 3, 3, &made->bootstrap,
                                 error));
    STEP(msfreq_bootstrap_interval(made->bootstrap, "alpha", 0.9, &lower, &upper, nullptr, error));
    STEP(msfreq_analyser_exponent_interval(analyser, made->bootstrap, 0.9, &exponent, &upper,
                                           nullptr, error));
    *digest += msfreq_attachment_exponent(made->rule) + (double)msfreq_scan_length(made->scan) +
               (double)msfreq_comparison_preferred(made->comparison) + lower + exponent +
               msfreq_bootstrap_p_value(made->bootstrap);
    return MSFREQ_OK;
}

static inline msfreq_status digest_views(const msfreq_analysis *analysis, double *digest,
                                         msfreq_error *error)
{
    const char *name;
    for (uint64_t i = 0; (name = msfreq_analysis_view_name(analysis, i)); i++) {
        msfreq_view *view;
        STEP(msfreq_analysis_view(analysis, name, &view, error));
        *digest += (double)msfreq_view_length(view);
        msfreq_view_free(view);
    }
    *digest += (double)strlen(msfreq_analysis_json(analysis));
    return MSFREQ_OK;
}

typedef enum other_data {
    IN_STEPS,
    ROUNDED_DOWN,
    TWO_HUMPS /* as classes */
} other_data;

/* The whole analysis of top-coded real data. */
static inline msfreq_status analyse_other_data(const msfreq_fitter *fitter, other_data kind,
                                               double *digest, msfreq_error *error)
{
    static const double VALUES[] = {1, 1.5, 2, 3, 5, 8, 13, 40};
    static const double COUNTS[] = {60, 300, 60, 5, 2, 50, 400, 30};
    static const double ONE_DIGIT[] = {7, 8, 9, 10, 20, 30, 40, 50};
    static const double THEIR_COUNTS[] = {179, 139, 111, 500, 167, 83, 50, 200};
    results made = {};
    msfreq_status status =
        kind == TWO_HUMPS
            ? msfreq_dataset_from_classes(VALUES, nullptr, COUNTS, 8, 1, &made.other, error)
        : kind == IN_STEPS
            ? msfreq_dataset_from_values(VALUES, COUNTS, 8, 1, &made.other, error)
            : msfreq_dataset_from_values(ONE_DIGIT, THEIR_COUNTS, 8, 1, &made.other, error);
    if (status == MSFREQ_OK)
        status = msfreq_dataset_top_code(made.other, &made.coded, error);
    if (status == MSFREQ_OK)
        status = msfreq_fitter_analyse(fitter, nullptr, made.coded, "data", &made.analysis, error);
    *digest = 0;
    if (status == MSFREQ_OK)
        status = digest_views(made.analysis, digest, error);
    msfreq_analysis_free(made.analysis);
    msfreq_dataset_free(made.coded);
    msfreq_dataset_free(made.other);
    return status;
}

/* One that makes a small analysis with every part, on three threads. */
static inline msfreq_fitter *thorough_fitter(void)
{
    msfreq_fitter *fitter = msfreq_fitter_new();
    ASSERT_OK(msfreq_fitter_set_families(
        fitter, (msfreq_family[]){MSFREQ_POWER_LAW, MSFREQ_SPLINE_CUT_OFF}, 2, failure));
    ASSERT_OK(msfreq_fitter_set_replicates(fitter, 2, 3, failure));
    ASSERT_OK(msfreq_fitter_set_quantile(fitter, (double[]){0.5}, 1, failure));
    ASSERT_OK(msfreq_fitter_set_threads(fitter, 3, failure));
    return fitter;
}

/* Writes a number that depends on every result. */
static inline msfreq_status analyse_all(const msfreq_fitter *fitter,
                                        const msfreq_analyser *analyser, double *digest,
                                        msfreq_error *error)
{
    results made = {};
    msfreq_status status = make_data(&made, digest, error);
    if (status == MSFREQ_OK)
        status = make_fits(fitter, analyser, &made, digest, error);
    msfreq_attachment_free(made.rule);
    msfreq_bootstrap_free(made.bootstrap);
    msfreq_comparison_free(made.comparison);
    msfreq_scan_free(made.scan);
    msfreq_fit_free(made.fit);
    msfreq_dataset_free(made.merged);
    msfreq_dataset_free(made.shifted);
    msfreq_dataset_free(made.sample);
    msfreq_model_free(made.model);
    return status;
}

/* One that searches for xmin, on three threads. */
static inline msfreq_fitter *busy_fitter(msfreq_method method)
{
    msfreq_fitter *fitter = fitter_of(method);
    ASSERT_OK(
        msfreq_fitter_set_xmin_search(fitter, 20, method == MSFREQ_LIKELIHOOD ? 90 : 22, failure));
    ASSERT_OK(msfreq_fitter_set_threads(fitter, 3, failure));
    return fitter;
}

#endif
