#include "fit/fit_json.h"

#include "fit/verdict.h"
#include "json_values.h"
#include "messages.h"
#include "model_file.h"

#include <math.h>
#include <string.h>

static json_t *json_flags(const msfreq_fit *fit)
{
    static const char *const NAMES[] = {"constrained", "boundary", "infinity", "unidentified"};
    json_t *flags = packed("[]");
    for (size_t bit = 0; bit < sizeof NAMES / sizeof *NAMES; bit++)
        if (msfreq_fit_flags(fit) >> bit & 1)
            put_element(flags, json_text(NAMES[bit]));
    return flags;
}

static json_t *json_coefficients(const outcome *result)
{
    double c[5];
    if (result->family < MSFREQ_POWER_LAW || result->family > MSFREQ_EXPONENTIAL || !result->fit)
        return json_null();
    check(msfreq_model_coefficients(result->model, c, 5, failure));
    return json_numbers(c, 5);
}

static void put_parameters(json_t *object, const outcome *result)
{
    json_t *values = packed("{}"), *errors = packed("{}"), *covariance = packed("[]");
    const uint64_t free_count = msfreq_family_free_parameters(result->family);
    const char *name;
    for (uint64_t i = 0; (name = msfreq_family_parameter_name(result->family, i)); i++) {
        put_member(values, name, json_number(msfreq_model_parameter(result->model, name)));
        put_member(errors, name, json_number(msfreq_fit_standard_error(result->fit, name)));
        if (i < free_count)
            put_element(covariance, packed("[]"));
        for (uint64_t k = 0; i < free_count && k < free_count; k++)
            put_element(json_array_get(covariance, i),
                        json_number(msfreq_fit_covariance(
                            result->fit, name, msfreq_family_parameter_name(result->family, k))));
    }
    put_member(object, "parameters", values);
    put_member(object, "standard_errors", errors);
    put_member(object, "covariance", covariance);
}

static json_t *json_rule(const msfreq_attachment *rule)
{
    double d[4];
    if (!rule)
        return json_null();
    check(msfreq_attachment_coefficients(rule, d, 4, failure));
    json_t *object = packed("{}");
    put_member(object, "nu", json_number(msfreq_attachment_exponent(rule)));
    put_member(object, "eps_p", json_number(msfreq_attachment_tail_error(rule)));
    put_member(object, "eps_delta", json_number(msfreq_attachment_rate_error(rule)));
    put_member(object, "regime", json_text(regime_name(rule)));
    put_member(object, "slope", json_number(msfreq_attachment_slope(rule)));
    put_member(object, "jmin", json_whole(msfreq_attachment_jmin(rule)));
    put_member(object, "coefficients", json_numbers(d, 4));
    return object;
}

static json_t *json_interval(interval range)
{
    if (isnan(range.lower))
        return json_null();
    return packed("{s:o, s:o, s:o}", "lower", json_number(range.lower), "upper",
                  json_number(range.upper), "replicates", json_whole(range.used));
}

static json_t *json_replicates(const msfreq_bootstrap *bootstrap, msfreq_bootstrap_part part)
{
    return packed("{s:o, s:o}", "fitted", json_whole(msfreq_bootstrap_replicates(bootstrap, part)),
                  "degenerate", json_whole(msfreq_bootstrap_degenerate(bootstrap, part)));
}

static json_t *json_bootstrap(const analysis *self, const outcome *result)
{
    const msfreq_bootstrap *bootstrap = result->bootstrap;
    if (!bootstrap)
        return json_null();
    json_t *object = packed("{}"), *intervals = packed("{}");
    const char *name;
    for (uint64_t i = 0; (name = msfreq_family_parameter_name(result->family, i)); i++)
        put_member(intervals, name, json_interval(interval_of(self, result, name)));
    put_member(intervals, "xmin", json_interval(interval_of(self, result, "xmin")));
    put_member(intervals, "nu", json_interval(result->exponent));
    put_member(object, "p_value_error", json_number(msfreq_bootstrap_p_value_error(bootstrap)));
    put_member(object, "p_value_replicates", json_replicates(bootstrap, MSFREQ_BOOTSTRAP_GOODNESS));
    put_member(object, "interval_replicates",
               json_replicates(bootstrap, MSFREQ_BOOTSTRAP_INTERVALS));
    put_member(object, "intervals", intervals);
    return object;
}

static json_t *json_outcome(const analysis *self, const outcome *result)
{
    const msfreq_fit *fit = result->fit;
    json_t *object =
        packed("{s:s, s:s}", "model", result->name, "method", method_name(self->options->method));
    put_member(object, "error", json_text(result->problem));
    put_member(object, "converges",
               fit ? json_boolean(msfreq_model_converges(result->model)) : json_null());
    put_member(object, "flags", json_flags(fit));
    put_member(object, "note", json_text(msfreq_fit_flags(fit) ? msfreq_fit_note(fit) : NULL));
    put_member(object, "coefficients", json_coefficients(result));
    put_member(object, "log_theta", json_number(msfreq_model_log_theta(result->model)));
    put_member(object, "nrmse", json_number(msfreq_fit_nrmse(fit)));
    put_member(object, "ks", json_number(msfreq_fit_ks(fit)));
    put_member(object, "log_likelihood", json_number(msfreq_fit_log_likelihood(fit)));
    put_member(object, "aic", json_number(msfreq_fit_aic(fit)));
    put_member(object, "bic", json_number(msfreq_fit_bic(fit)));
    put_member(object, "items", fit ? json_whole(msfreq_fit_items(fit)) : json_null());
    put_member(object, "xmin", json_null());
    if (fit)
        save_model(object, result->model);
    put_member(object, "p_value", json_number(msfreq_bootstrap_p_value(result->bootstrap)));
    put_parameters(object, result);
    put_member(object, "attachment", json_rule(result->rule));
    put_member(object, "bootstrap", json_bootstrap(self, result));
    return object;
}

static json_t *json_comparison(const analysis *self)
{
    if (!self->comparison)
        return json_null();
    json_t *tests = packed("[]");
    const outcome *end = self->outcomes + self->count;
    for (const outcome *first = self->outcomes; first < end; first++) {
        for (const outcome *second = first + 1; first->fit && second < end; second++) {
            if (!second->fit)
                continue;
            const contest result = contest_between(self, first, second);
            put_element(tests, packed("{s:s, s:s, s:s, s:o, s:o, s:o}", "first", first->name,
                                      "second", second->name, "test", test_name(result.test),
                                      "advantage", json_number(result.advantage), "statistic",
                                      json_number(result.statistic), "p_value",
                                      json_number(result.p_value)));
        }
    }
    char *verdict = verdict_of(self);
    json_t *object = packed("{s:s, s:s, s:s#, s:o}", "preferred", self->preferred->name, "measure",
                            self->options->method == MSFREQ_LIKELIHOOD ? "bic" : "nrmse", "verdict",
                            verdict, (int)strlen(verdict) - 1, "tests", tests);
    free(verdict);
    return object;
}

static json_t *json_settings(const fit_options *options)
{
    json_t *object = packed("{s:b, s:b, s:f, s:f}", "paper", options->paper, "xmin_search",
                            options->searches, "tau", options->tau, "level", options->level);
    put_member(object, "replicates", json_whole(options->replicates));
    put_member(object, "seed", json_whole(options->seed));
    return object;
}

json_t *json_analysis(const analysis *self)
{
    json_t *fits = packed("[]"), *dataset = json_dataset(self->dataset);
    put_member(dataset, "name", json_text(self->name));
    for (size_t i = 0; i < self->count; i++)
        put_element(fits, json_outcome(self, &self->outcomes[i]));
    return packed("{s:i, s:s, s:o, s:o, s:o, s:o}", "format_version", FIT_FORMAT_VERSION, "version",
                  msfreq_version(), "dataset", dataset, "settings", json_settings(self->options),
                  "fits", fits, "comparison", json_comparison(self));
}
