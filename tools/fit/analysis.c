#include "fit/analysis.h"

#include "messages.h"
#include "progress_bar.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Whether a failure concerns only one model on these data. */
static bool is_about_the_data(msfreq_status status)
{
    return status >= MSFREQ_ERROR_TOO_FEW && status <= MSFREQ_ERROR_NUMERIC;
}

static bool succeeded(msfreq_status status)
{
    if (status == MSFREQ_ERROR_ARGUMENT)
        check_usage(status);
    if (!is_about_the_data(status))
        check(status);
    return status == MSFREQ_OK;
}

static char *joined_names(char *const *paths, size_t path_count)
{
    const char *first = strcmp(paths[0], "-") == 0 ? "standard input" : paths[0];
    char *name;
    const int length = path_count == 1 ? asprintf(&name, "%s", first)
                                       : asprintf(&name, "%s and %zu more", first, path_count - 1);
    return allocated(length < 0 ? NULL : name);
}

static size_t place_of(const analysis *self, const outcome *result)
{
    return (size_t)(result - self->outcomes);
}

static void collect(analysis *self, outcome *result)
{
    const size_t place = place_of(self, result);
    const msfreq_family family = self->options->models[place];
    *result =
        (outcome){.name = msfreq_family_name(family), .family = family, .exponent = {NAN, NAN, 0}};
    if (!self->comparison ||
        !succeeded(msfreq_comparison_fit(self->comparison, place, &result->fit, failure))) {
        result->problem = allocated(strdup(msfreq_error_message(failure)));
        return;
    }
    result->model = msfreq_fit_model(result->fit);
    succeeded(
        msfreq_analyser_analyse(self->options->analyser, result->fit, &result->rule, failure));
    if (place == msfreq_comparison_preferred(self->comparison))
        self->preferred = result;
    if (!self->leader || family == MSFREQ_POWER_LAW)
        self->leader = result;
}

static void run_bootstrap(const analysis *self, outcome *result)
{
    const fit_options *options = self->options;
    if (result != self->leader)
        check(msfreq_fitter_set_xmin(options->fitter, msfreq_model_xmin(result->model), failure));
    check(msfreq_fitter_bootstrap(options->fitter, self->dataset, result->family,
                                  options->replicates, options->parts, &result->bootstrap,
                                  failure));
    restore_xmin(options);
    interval *nu = &result->exponent;
    if (result->rule)
        succeeded(msfreq_analyser_exponent_interval(options->analyser, result->bootstrap,
                                                    options->level, &nu->lower, &nu->upper,
                                                    &nu->used, failure));
}

void analyse(analysis *self, const fit_options *options, char *const *paths, size_t path_count)
{
    *self = (analysis){.options = options,
                       .name = joined_names(paths, path_count),
                       .dataset = read_dataset(&options->input, paths, path_count),
                       .count = options->model_count};
    progress_bar bar = start_progress_bar("fitting", false, options->input.quiet);
    check(msfreq_fitter_set_progress(options->fitter, draw_progress_bar, &bar, failure));
    succeeded(msfreq_fitter_compare(options->fitter, self->dataset, options->models, self->count,
                                    &self->comparison, failure));
    for (size_t i = 0; i < self->count; i++)
        collect(self, &self->outcomes[i]);
    for (size_t i = 0; i < self->count && options->replicates; i++)
        if (self->outcomes[i].fit)
            run_bootstrap(self, &self->outcomes[i]);
    clear_progress_bar(&bar);
    check(msfreq_fitter_set_progress(options->fitter, NULL, NULL, failure));
}

void release_analysis(analysis *self)
{
    for (size_t i = 0; i < self->count; i++) {
        free(self->outcomes[i].problem);
        msfreq_attachment_free(self->outcomes[i].rule);
        msfreq_bootstrap_free(self->outcomes[i].bootstrap);
    }
    msfreq_comparison_free(self->comparison);
    msfreq_dataset_free(self->dataset);
    free(self->name);
}

contest contest_between(const analysis *self, const outcome *first, const outcome *second)
{
    contest result;
    check(msfreq_comparison_test(self->comparison, place_of(self, first), place_of(self, second),
                                 &result.test, &result.advantage, &result.statistic,
                                 &result.p_value, failure));
    return result;
}

interval interval_of(const analysis *self, const outcome *result, const char *name)
{
    interval found = {NAN, NAN, 0};
    if (result->bootstrap)
        succeeded(msfreq_bootstrap_interval(result->bootstrap, name, self->options->level,
                                            &found.lower, &found.upper, &found.used, failure));
    return found;
}

msfreq_scan *scan_xmin(const analysis *self)
{
    msfreq_scan *scan;
    check(msfreq_fitter_scan(self->options->fitter, self->dataset, self->leader->family, &scan,
                             failure));
    return scan;
}

const char *regime_name(const msfreq_attachment *rule)
{
    static const char *const NAMES[] = {"sublinear", "pseudo-linear", "superlinear"};
    return NAMES[msfreq_attachment_regime(rule)];
}

const char *test_name(msfreq_test test)
{
    static const char *const NAMES[] = {"vuong", "nested", "bins"};
    return NAMES[test];
}
