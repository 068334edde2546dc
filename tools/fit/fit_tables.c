#include "fit/fit_tables.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static bool has_part(const analysis *self, msfreq_bootstrap_part part)
{
    return self->options->replicates && (self->options->parts & part);
}

static void add_rule_columns(table *into)
{
    add_column(into, "eps_p");
    add_column(into, "eps_delta");
    add_column(into, "nu");
}

static void add_rule_cells(table *into, const msfreq_attachment *rule)
{
    add_decimal(into, msfreq_attachment_tail_error(rule), 3);
    add_decimal(into, msfreq_attachment_rate_error(rule), 3);
    add_decimal(into, msfreq_attachment_exponent(rule), 2);
}

static void add_model_row(const analysis *self, const outcome *result, table *models)
{
    const msfreq_fit *fit = result->fit;
    add_cell(models, "%s", result->name);
    if (self->options->method == MSFREQ_LIKELIHOOD) {
        add_decimal(models, msfreq_fit_log_likelihood(fit), 2);
        add_decimal(models, msfreq_fit_aic(fit) - msfreq_fit_aic(self->preferred->fit), 1);
        add_decimal(models, msfreq_fit_bic(fit) - msfreq_fit_bic(self->preferred->fit), 1);
    }
    add_decimal(models, msfreq_fit_nrmse(fit), 4);
    add_decimal(models, msfreq_fit_ks(fit), 4);
    if (has_part(self, MSFREQ_BOOTSTRAP_GOODNESS)) {
        const double p_value = msfreq_bootstrap_p_value(result->bootstrap);
        if (isnan(p_value))
            add_cell(models, "-");
        else
            add_cell(models, "%.3f ± %.3f", p_value,
                     msfreq_bootstrap_p_value_error(result->bootstrap));
    }
    add_decimal(models, exp(msfreq_model_log_theta(result->model)) / (double)msfreq_fit_size(fit),
                2);
    add_rule_cells(models, result->rule);
    add_cell(models, "%s", result->rule ? regime_name(result->rule) : "-");
    add_decimal(models, msfreq_attachment_slope(result->rule), 2);
}

static void make_model_table(const analysis *self, table *models)
{
    add_column(models, "<model");
    if (self->options->method == MSFREQ_LIKELIHOOD) {
        add_column(models, "log L");
        add_column(models, "ΔAIC");
        add_column(models, "ΔBIC");
    }
    add_column(models, "NRMSE");
    add_column(models, "KS");
    if (has_part(self, MSFREQ_BOOTSTRAP_GOODNESS))
        add_column(models, "p-value");
    add_column(models, "theta/S");
    add_rule_columns(models);
    add_column(models, "<envelope");
    add_column(models, "slope");
    for (size_t i = 0; i < self->count; i++)
        add_model_row(self, &self->outcomes[i], models);
}

static void add_estimate(const analysis *self, const outcome *result, const char *name,
                         double value, interval range, table *estimates)
{
    const uint64_t fitted =
        msfreq_bootstrap_replicates(result->bootstrap, MSFREQ_BOOTSTRAP_INTERVALS);
    add_cell(estimates, "%s", result->name);
    add_cell(estimates, "%s", name);
    add_number(estimates, value, 7);
    if (self->options->method == MSFREQ_LIKELIHOOD)
        add_number(estimates, msfreq_fit_standard_error(result->fit, name), 3);
    if (range.used == fitted && !isnan(range.lower))
        add_cell(estimates, "%.5g to %.5g", range.lower, range.upper);
    else if (!isnan(range.lower))
        add_cell(estimates, "%.5g to %.5g, in the %" PRIu64 " replicates that have one",
                 range.lower, range.upper, range.used);
    finish_row(estimates, "-");
}

static void make_estimate_table(const analysis *self, table *estimates)
{
    const bool has_intervals = has_part(self, MSFREQ_BOOTSTRAP_INTERVALS);
    char heading[40];
    snprintf(heading, sizeof heading, "<%g%% interval", 100 * self->options->level);
    add_column(estimates, "<model");
    add_column(estimates, "<parameter");
    add_column(estimates, "estimate");
    if (self->options->method == MSFREQ_LIKELIHOOD)
        add_column(estimates, "std. error");
    if (has_intervals)
        add_column(estimates, heading);
    for (const outcome *result = self->outcomes; result < self->outcomes + self->count; result++) {
        const char *name;
        for (uint64_t i = 0; (name = msfreq_family_parameter_name(result->family, i)); i++)
            if (!isnan(msfreq_model_parameter(result->model, name)))
                add_estimate(self, result, name, msfreq_model_parameter(result->model, name),
                             interval_of(self, result, name), estimates);
        if (self->options->searches && result == self->leader)
            add_estimate(self, result, "xmin", (double)msfreq_model_xmin(result->model),
                         interval_of(self, result, "xmin"), estimates);
        if (has_intervals && result->rule)
            add_estimate(self, result, "nu", msfreq_attachment_exponent(result->rule),
                         result->exponent, estimates);
    }
}

static void make_test_table(const analysis *self, table *tests)
{
    char heading[64];
    snprintf(heading, sizeof heading, "<%s against", self->preferred->name);
    add_column(tests, heading);
    add_column(tests, "<test");
    add_column(tests, self->options->method == MSFREQ_LIKELIHOOD ? "log ratio" : "error saved");
    add_column(tests, "statistic");
    add_column(tests, "p");
    for (const outcome *rival = self->outcomes; rival < self->outcomes + self->count; rival++) {
        if (!rival->fit || rival == self->preferred)
            continue;
        const contest result = contest_between(self, self->preferred, rival);
        add_cell(tests, "%s", rival->name);
        add_cell(tests, "%s", test_name(result.test));
        add_decimal(tests, result.advantage, 2);
        add_decimal(tests, result.statistic, 2);
        add_number(tests, result.p_value, 2);
    }
}

static void add_note(table *notes, const outcome *result, const char *opening, const char *text)
{
    add_cell(notes, "%s", result->name);
    add_cell(notes, "%s%s", opening, text);
}

static bool add_degenerate_note(table *notes, const outcome *result, msfreq_bootstrap_part part)
{
    const uint64_t fitted = msfreq_bootstrap_replicates(result->bootstrap, part);
    const uint64_t degenerate = msfreq_bootstrap_degenerate(result->bootstrap, part);
    if (degenerate == 0)
        return false;
    add_cell(notes, "%s", result->name);
    add_cell(notes,
             "%" PRIu64 " of %" PRIu64 " replicates for the %s were degenerate, and left out",
             degenerate, fitted + degenerate,
             part == MSFREQ_BOOTSTRAP_GOODNESS ? "p-value" : "intervals");
    return true;
}

static void make_note_table(const analysis *self, table *notes)
{
    bool any_degenerate = false;
    add_column(notes, "<model");
    add_column(notes, "<note");
    for (const outcome *result = self->outcomes; result < self->outcomes + self->count; result++) {
        if (!result->fit)
            add_note(notes, result, "not fitted: ", result->problem);
        if (msfreq_fit_flags(result->fit))
            add_note(notes, result, "", msfreq_fit_note(result->fit));
        if (result->fit && !msfreq_model_converges(result->model))
            add_note(notes, result, "", "theta diverges, so it has no attachment rule");
        any_degenerate |= add_degenerate_note(notes, result, MSFREQ_BOOTSTRAP_GOODNESS);
        any_degenerate |= add_degenerate_note(notes, result, MSFREQ_BOOTSTRAP_INTERVALS);
    }
    if (self->options->replicates && !any_degenerate) {
        add_cell(notes, "all");
        add_cell(notes, "0 of %" PRIu64 " replicates were degenerate", self->options->replicates);
    }
}

void make_fit_tables(const analysis *self, table tables[FIT_TABLES])
{
    void (*const makers[FIT_TABLES])(const analysis *, table *) = {
        make_model_table, make_estimate_table, make_test_table, make_note_table};
    for (size_t i = 0; i < FIT_TABLES; i++) {
        tables[i] = (table){0};
        makers[i](self, &tables[i]);
    }
}

static void add_summary_heading(const analysis *self, table *summary)
{
    add_column(summary, "<file");
    if (self->options->searches)
        add_column(summary, "xmin");
    for (size_t i = 0; i < self->count; i++)
        add_column(summary, self->outcomes[i].name);
    add_rule_columns(summary);
    add_column(summary, "<preferred");
    if (has_part(self, MSFREQ_BOOTSTRAP_GOODNESS))
        add_column(summary, "p-value");
    add_column(summary, "<parameters");
}

static void add_parameter_list(const outcome *result, table *summary)
{
    char text[200] = "";
    for (uint64_t i = 0; i < msfreq_family_free_parameters(result->family); i++) {
        const char *name = msfreq_family_parameter_name(result->family, i);
        const double value = msfreq_model_parameter(result->model, name);
        if (!isnan(value))
            snprintf(text + strlen(text), sizeof text - strlen(text), "%s%s=%.5g", *text ? " " : "",
                     name, value);
    }
    add_cell(summary, "%s", text);
}

/* The paper writes ∞ for a model that diverges, or whose θ is "too large": we take that as e⁵ S. */
static void add_summary_error(const analysis *self, const outcome *result, table *summary)
{
    const double log_ratio =
        msfreq_model_log_theta(result->model) - log((double)msfreq_fit_size(result->fit));
    const double error = self->options->method == MSFREQ_LIKELIHOOD ? msfreq_fit_ks(result->fit)
                                                                    : msfreq_fit_nrmse(result->fit);
    if (self->options->paper && log_ratio > 5)
        add_cell(summary, "∞");
    else if (result->fit)
        add_cell(summary, "%.3f%s", error,
                 self->options->paper ? ""
                 : isinf(log_ratio)   ? "*"
                                      : " ");
    else
        add_cell(summary, "-");
}

void add_summary_row(const analysis *self, table *summary)
{
    const outcome *ruling = self->preferred;
    if (summary->columns == 0)
        add_summary_heading(self, summary);
    add_cell(summary, "%s", self->name);
    if (!self->comparison) {
        finish_row(summary, "-");
        return;
    }
    if (self->options->searches)
        add_cell(summary, "%" PRIu64, msfreq_model_xmin(self->leader->model));
    for (const outcome *result = self->outcomes; result < self->outcomes + self->count; result++) {
        add_summary_error(self, result, summary);
        if (result->family == MSFREQ_CUBIC_CUT_OFF)
            ruling = result;
    }
    add_rule_cells(summary, ruling->rule);
    add_cell(summary, "%s", self->preferred->name);
    if (has_part(self, MSFREQ_BOOTSTRAP_GOODNESS))
        add_decimal(summary, msfreq_bootstrap_p_value(self->preferred->bootstrap), 3);
    add_parameter_list(self->preferred, summary);
}
