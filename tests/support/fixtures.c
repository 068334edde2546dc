#include "fixtures.h"

#include "data/dataset.h"
#include "numeric/special.h"

#include <stdarg.h>
#include <stdlib.h>

msfreq_model *model_of(msfreq_family family, const double parameters[4], uint64_t xmin,
                       uint64_t xmax)
{
    msfreq_model *model;
    ASSERT_OK(msfreq_model_from_parameters(
        family, parameters, msfreq_family_free_parameters(family), xmin, xmax, &model, failure));
    return model;
}

msfreq_model *typical_model(msfreq_family family, uint64_t xmin, uint64_t xmax)
{
    static const double PARAMETERS[FAMILIES][4] = {
        [MSFREQ_BETA] = {3, 2.8},
        [MSFREQ_POWER_LAW] = {2.5},
        [MSFREQ_LOG_NORMAL] = {2, 1.2},
        [MSFREQ_CUT_OFF] = {0.8, 0.01},
        [MSFREQ_CUBIC_CUT_OFF] = {0.5, -0.5, 0.04, 0.01},
        [MSFREQ_EXPONENTIAL] = {0.05},
        [MSFREQ_STRETCHED_EXPONENTIAL] = {0.3, 0.5},
        [MSFREQ_POISSON] = {12},
        [MSFREQ_YULE_SIMON] = {3},
    };
    return model_of(family, PARAMETERS[family], xmin, xmax);
}

double value_at(const msfreq_model *model, msfreq_quantity quantity, uint64_t degree)
{
    double value;
    ASSERT_OK(msfreq_model_evaluate(model, quantity, &degree, 1, &value, failure));
    return value;
}

msfreq_dataset *sample_of(const msfreq_model *model, uint64_t seed, uint64_t items)
{
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_model_sample_dataset(model, seed, items, &dataset, failure));
    return dataset;
}

msfreq_fitter *fitter_of(msfreq_method method)
{
    msfreq_fitter *fitter = msfreq_fitter_new();
    ASSERT_OK(msfreq_fitter_set_method(fitter, method, failure));
    return fitter;
}

msfreq_fitter *searching_fitter(void)
{
    msfreq_fitter *fitter = fitter_of(MSFREQ_LIKELIHOOD);
    ASSERT_OK(msfreq_fitter_set_xmin_search(fitter, 1, UINT64_MAX, failure));
    return fitter;
}

msfreq_fit *fit_of(const msfreq_fitter *fitter, const msfreq_dataset *dataset, msfreq_family family)
{
    msfreq_fit *fit;
    ASSERT_OK(msfreq_fitter_fit(fitter, dataset, family, &fit, failure));
    return fit;
}

void set_tau(msfreq_fitter *fitter, double tau)
{
    msfreq_binner *binner = msfreq_binner_new();
    ASSERT_OK(msfreq_binner_set_ratio(binner, tau, failure));
    ASSERT_OK(msfreq_fitter_set_binner(fitter, binner, failure));
    msfreq_binner_free(binner);
}

double parameter_of(const msfreq_fit *fit, const char *name)
{
    return msfreq_model_parameter(msfreq_fit_model(fit), name);
}

msfreq_model *real_model_of(msfreq_family family, const double parameters[4], double xmin,
                            double xmax)
{
    msfreq_model *model;
    ASSERT_OK(msfreq_model_from_parameters_real(
        family, parameters, msfreq_family_free_parameters(family), xmin, xmax, &model, failure));
    return model;
}

double real_value_at(const msfreq_model *model, msfreq_quantity quantity, double value)
{
    double result;
    ASSERT_OK(msfreq_model_evaluate_real(model, quantity, &value, 1, &result, failure));
    return result;
}

msfreq_dataset *rounded_sample(const msfreq_model *model, uint64_t seed, size_t items, double step,
                               double lowest)
{
    double *values = calloc(items, sizeof *values);
    size_t kept = 0;
    ASSERT_OK(msfreq_model_sample_real(model, seed, values, items, failure));
    for (size_t i = 0; i < items; i++) {
        values[kept] = step > 0 ? round(values[i] / step) * step : values[i];
        kept += values[kept] >= lowest;
    }
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_dataset_from_values(values, nullptr, kept, 1, &dataset, failure));
    free(values);
    return dataset;
}

msfreq_analysis *analysis_of(const msfreq_fitter *fitter, const msfreq_dataset *dataset)
{
    msfreq_fitter *usual = msfreq_fitter_new();
    msfreq_analysis *analysis;
    ASSERT_OK(msfreq_fitter_analyse(fitter ? fitter : usual, nullptr, dataset, "data", &analysis,
                                    failure));
    msfreq_fitter_free(usual);
    return analysis;
}

const char *source_path(const char *format, ...)
{
    static char path[4096];
    const char *source = getenv("MSFREQ_SOURCE");
    ck_assert_msg(source, "MSFREQ_SOURCE is not set");
    const int used = snprintf(path, sizeof path / 2, "%s/", source);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path + used, sizeof path / 2, format, arguments);
    va_end(arguments);
    return path;
}

msfreq_dataset *example_words(void)
{
    msfreq_reader *reader = msfreq_reader_new();
    msfreq_dataset *words;
    ASSERT_OK(msfreq_reader_read_file(reader, source_path("examples/data/kjv-words.tsv"), &words,
                                      failure));
    msfreq_reader_free(reader);
    return words;
}

double chi_squared_p_value(const msfreq_dataset *dataset, const msfreq_model *model)
{
    const double items = (double)dataset->items;
    double statistic = 0, left = items;
    unsigned cells = 0;
    uint64_t first = 1;
    for (uint64_t last = 1; left > 0; last += 1 + last / 50) {
        double rest = items * value_at(model, MSFREQ_CCDF, last + 1);
        if (rest < 20) {
            rest = 0;
            last = UINT64_MAX;
        }
        if (left - rest >= 20) {
            const double found =
                (double)msf_table_items(msf_table_range(dataset->table, first, last));
            statistic += pow(found - (left - rest), 2) / (left - rest);
            cells++;
            left = rest;
            first = last + 1;
        }
    }
    ck_assert_uint_gt(cells, 3);
    return msf_chi_squared_tail(statistic, cells - 1);
}

double log_uniform(msf_random *random, double low, double high)
{
    return low * pow(high / low, msf_random_uniform(random));
}
