#include "fit/summary.h"

#include "fit/fit_tables.h"
#include "json_values.h"
#include "messages.h"
#include "values.h"

#include <math.h>
#include <string.h>

enum {
    MOST_PARAMETERS = 24
};

typedef struct layout {
    const msfreq_analysis *sample; /* the fitted file with the most models, or NULL */
    bool shows_models, shows_p_value, is_tsv;
    size_t parameter_count;
    const char *parameters[MOST_PARAMETERS]; /* of all the preferred models, as columns of TSV */
} layout;

const char *shown_model(const msfreq_analysis *analysis)
{
    const char *preferred = text_at(analysis, "comparison/preferred");
    return preferred ? preferred : text_at(analysis, "comparison/leader");
}

static void list_parameters(layout *self, const char *model)
{
    const char *name;
    for (size_t i = 0; (name = free_parameter(model, i)); i++) {
        size_t place = 0;
        while (place < self->parameter_count && strcmp(self->parameters[place], name) != 0)
            place++;
        if (place == self->parameter_count && place < MOST_PARAMETERS)
            self->parameters[self->parameter_count++] = name;
    }
}

static layout lay_out(const fit_options *options, const file_result *results, size_t count)
{
    layout self = {.is_tsv = options->tsv};
    for (const file_result *each = results; each < results + count; each++) {
        if (each->problem)
            continue;
        const char *model = shown_model(each->analysis);
        if (length_at(each->analysis, "fits") > length_at(self.sample, "fits"))
            self.sample = each->analysis;
        self.shows_p_value |= !isnan(number_at(each->analysis, "fits/%s/p_value", model));
        if (self.is_tsv)
            list_parameters(&self, model);
    }
    self.shows_models = self.sample && (options->details || is_by_least_squares(self.sample));
    return self;
}

static void add_headings(const layout *self, table *summary)
{
    static const char *const HEADINGS[] = {"items",      "xmin", "tail_items", "<finding",
                                           "<preferred", "ks",   "tail_factor"};
    add_column(summary, "<file");
    for (size_t i = 0; self->shows_models && i < length_at(self->sample, "fits"); i++)
        add_column(summary, text_at(self->sample, "fits/%zu/model", i));
    if (self->shows_models)
        add_rule_columns(summary);
    for (size_t i = 0; i < sizeof HEADINGS / sizeof *HEADINGS; i++)
        add_column(summary, HEADINGS[i]);
    if (self->shows_p_value)
        add_column(summary, "p_value");
    for (size_t i = 0; i < self->parameter_count; i++) {
        char heading[40];
        snprintf(heading, sizeof heading, "%s_se", self->parameters[i]);
        add_column(summary, self->parameters[i]);
        add_column(summary, heading);
    }
    add_column(summary, self->is_tsv ? "<error" : "<parameters");
}

/* The paper writes ∞ for a model that diverges, or whose θ is "too large": we take that as e⁵ S. */
static void add_model_error(const layout *self, const msfreq_analysis *analysis, const char *model,
                            table *summary)
{
    const bool paper = is_true_at(analysis, "settings/paper");
    const bool diverges = number_at(analysis, "fits/%s/converges", model) == 0;
    const double error =
        number_at(analysis, "fits/%s/%s", model, is_by_least_squares(analysis) ? "nrmse" : "ks");
    if (self->is_tsv || isnan(error))
        add_number(summary, error, 10);
    else if (paper && !(number_at(analysis, "fits/%s/theta_over_size", model) <= exp(5)))
        add_cell(summary, "∞");
    else
        add_cell(summary, "%.3f%s", error, paper ? "" : diverges ? "*" : " ");
}

static void add_row(const layout *self, const msfreq_analysis *analysis, table *summary)
{
    const char *model = shown_model(analysis),
               *preferred = text_at(analysis, "comparison/preferred");
    const int digits = self->is_tsv ? 10 : 3;
    for (size_t i = 0; self->shows_models && i < length_at(self->sample, "fits"); i++)
        add_model_error(self, analysis, text_at(self->sample, "fits/%zu/model", i), summary);
    if (self->shows_models)
        add_rule_cells(summary, analysis, text_at(analysis, "comparison/rule_model"));
    add_number(summary, number_at(analysis, "dataset/items"), 15);
    add_number(summary, number_at(analysis, "fits/%s/xmin", model), 15);
    add_number(summary, number_at(analysis, "fits/%s/items", model), 15);
    add_cell(summary, "%s", text_at(analysis, "comparison/finding"));
    add_cell(summary, "%s", preferred ? preferred : "-");
    add_number(summary, number_at(analysis, "fits/%s/ks", model), digits);
    add_number(summary, number_at(analysis, "fits/%s/tail_factor", model), digits);
    if (self->shows_p_value)
        add_number(summary, number_at(analysis, "fits/%s/p_value", model), digits);
    for (size_t i = 0; i < self->parameter_count; i++) {
        add_number(summary,
                   number_at(analysis, "fits/%s/parameters/%s", model, self->parameters[i]),
                   digits);
        add_number(summary,
                   number_at(analysis, "fits/%s/standard_errors/%s", model, self->parameters[i]),
                   digits);
    }
    if (self->is_tsv)
        add_cell(summary, "-");
    else
        add_parameter_list(summary, analysis, model, true);
}

static void print_legend(const msfreq_analysis *sample)
{
    const bool paper = is_true_at(sample, "settings/paper");
    printf("\nUnder each model is its %s; %s marks one whose theta %s.\n"
           "eps_p, eps_delta and nu are those of %s.\n",
           is_by_least_squares(sample) ? "NRMSE" : "KS distance", paper ? "∞" : "*",
           paper ? "is infinite or far too large" : "diverges",
           paper ? "cubic-cut-off, if it was fitted"
                 : "the best model that has an attachment rule");
}

static void print_documents(const file_result *results, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        fputs(i ? ",\n" : "[", stdout);
        if (results[i].analysis)
            fputs(msfreq_analysis_json(results[i].analysis), stdout);
        else
            print_json(packed("{s:{s:o}, s:o, s:[], s:n}", "dataset", "name",
                              json_text(results[i].path), "error", json_text(results[i].problem),
                              "fits", "comparison"));
    }
    puts("]");
}

void print_summary(const fit_options *options, const file_result *results, size_t count)
{
    if (options->json) {
        print_documents(results, count);
        return;
    }
    const layout self = lay_out(options, results, count);
    table summary = {};
    add_headings(&self, &summary);
    for (const file_result *each = results; each < results + count; each++) {
        add_cell(&summary, "%s", each->path);
        if (!each->problem) {
            add_row(&self, each->analysis, &summary);
            continue;
        }
        for (size_t column = 2; column < summary.columns; column++)
            add_cell(&summary, "-");
        add_cell(&summary, "%s", each->problem);
    }
    (self.is_tsv ? print_tsv : print_table)(&summary, stdout);
    if (self.shows_models && !self.is_tsv)
        print_legend(self.sample);
    release_table(&summary);
}
