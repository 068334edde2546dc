#include "fit/fit_tables.h"

#include "messages.h"
#include "values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Runs over the name of each model in an analysis. */
#define FOR_EACH_MODEL(model, analysis)                                                            \
    for (size_t place_ = 0; ((model) = text_at(analysis, "fits/%zu/model", place_)); place_++)

static double of_fit(const msfreq_analysis *analysis, const char *model, const char *key)
{
    return model ? number_at(analysis, "fits/%s/%s", model, key) : NAN;
}

static msfreq_family family_called(const char *model)
{
    msfreq_family family;
    check(msfreq_family_from_name(model, &family, failure));
    return family;
}

const char *free_parameter(const char *model, size_t index)
{
    const msfreq_family family = family_called(model);
    return index < msfreq_family_free_parameters(family)
               ? msfreq_family_parameter_name(family, index)
               : nullptr;
}

bool is_by_least_squares(const msfreq_analysis *analysis)
{
    return strcmp(text_at(analysis, "settings/method"), "least-squares") == 0;
}

static bool has_replicates(const msfreq_analysis *analysis, const char *kind)
{
    const char *leader = text_at(analysis, "comparison/leader");
    return number_at(analysis, "fits/%s/bootstrap/%s_replicates/fitted", leader, kind) +
               number_at(analysis, "fits/%s/bootstrap/%s_replicates/degenerate", leader, kind) >
           0;
}

static const char *amount(double value, char *text)
{
    if ((value == floor(value) || value >= 1e7) && value < 1e15)
        return grouped((uint64_t)round(value), text);
    snprintf(text, GROUPED_SIZE, "%.7g", value);
    return text;
}
#define AMOUNT(value) amount(value, (char[GROUPED_SIZE]){})

static void describe_data(const msfreq_analysis *analysis, FILE *text)
{
    const double classes = number_at(analysis, "dataset/classes"),
                 rows = number_at(analysis, "dataset/distinct_degrees");
    const double unit = number_at(analysis, "dataset/unit"),
                 zeros = number_at(analysis, "dataset/zeros");
    const char *largest = AMOUNT(number_at(analysis, "dataset/max_degree") * unit);
    const bool real = is_true_at(analysis, "dataset/real");
    fprintf(text, "%s: %s items ", text_at(analysis, "dataset/name"),
            AMOUNT(number_at(analysis, "dataset/items")));
    if (classes == rows)
        fprintf(text, "in %s classes of %s; the last starts at %s.\n", AMOUNT(rows),
                real ? "real values" : "whole numbers", largest);
    else
        fprintf(text, "with %s distinct %s; the largest is %s%s.\n", AMOUNT(rows),
                real        ? "real values"
                : unit != 1 ? "values"
                            : "degrees",
                largest, classes > 0 ? " or more" : "");
    if (unit != 1)
        fprintf(text,
                "The unit is %g: parameters are those of the degree, a value divided by that.\n",
                unit);
    if (zeros > 0)
        fprintf(text, "Left out: %s more %s.\n", AMOUNT(zeros),
                classes == rows ? "in classes that start at 0 or below"
                : real          ? "of value 0 or less"
                                : "of degree 0");
}

char *describe_fit(const msfreq_analysis *analysis)
{
    char *bytes;
    size_t length;
    FILE *text = allocated(open_memstream(&bytes, &length));
    describe_data(analysis, text);
    const char *leader = text_at(analysis, "comparison/leader");
    const double xmax = of_fit(analysis, leader, "xmax");
    if (is_by_least_squares(analysis))
        fprintf(text, "Least squares on %s bins (tau %g)",
                is_true_at(analysis, "settings/paper") ? "the paper's" : "unbiased",
                number_at(analysis, "settings/tau"));
    else
        fputs(strcmp(text_at(analysis, "settings/method"), "balanced") ? "Maximum likelihood"
                                                                       : "Balanced fit",
              text);
    fprintf(text, ", on the %s items from %s", AMOUNT(of_fit(analysis, leader, "items")),
            AMOUNT(of_fit(analysis, leader, "xmin")));
    if (!isnan(xmax))
        fprintf(text, " to %s", AMOUNT(xmax));
    if (is_true_at(analysis, "settings/xmin_search"))
        fprintf(text, ", where %s has its least KS distance", leader);
    fputs(".\n", text);
    return allocated(fclose(text) == 0 ? bytes : nullptr);
}

void add_parameter_list(table *into, const msfreq_analysis *analysis, const char *model,
                        bool with_errors)
{
    char text[256] = "";
    const char *name;
    for (size_t i = 0; (name = free_parameter(model, i)); i++) {
        const double value = number_at(analysis, "fits/%s/parameters/%s", model, name);
        const double error = number_at(analysis, "fits/%s/standard_errors/%s", model, name);
        if (!isnan(value))
            snprintf(text + strlen(text), sizeof text - strlen(text), "%s%s=%.*g", *text ? " " : "",
                     name, free_parameter(model, 2) ? 3 : 5, value);
        if (with_errors && !isnan(value + error))
            snprintf(text + strlen(text), sizeof text - strlen(text), "±%.2g", error);
    }
    add_cell(into, "%s", *text ? text : "-");
}

void add_rule_columns(table *into)
{
    add_column(into, "eps_p");
    add_column(into, "eps_delta");
    add_column(into, "nu");
}

void add_rule_cells(table *into, const msfreq_analysis *analysis, const char *model)
{
    add_decimal(into, of_fit(analysis, model, "attachment/eps_p"), 3);
    add_decimal(into, of_fit(analysis, model, "attachment/eps_delta"), 3);
    add_decimal(into, of_fit(analysis, model, "attachment/nu"), 2);
}

static double behind_preferred(const msfreq_analysis *analysis, const char *model, const char *key)
{
    return of_fit(analysis, model, key) -
           of_fit(analysis, text_at(analysis, "comparison/preferred"), key);
}

static void add_model_row(const msfreq_analysis *analysis, const char *model, table *models)
{
    const double ks = of_fit(analysis, model, "ks"),
                 factor = of_fit(analysis, model, "tail_factor");
    const double gap = behind_preferred(analysis, model, "bic"),
                 p_value = of_fit(analysis, model, "p_value");
    add_cell(models, "%s", model);
    if (is_by_least_squares(analysis))
        add_decimal(models, of_fit(analysis, model, "nrmse"), 4);
    else if (fabs(gap) < 1e5)
        add_decimal(models, gap, 1);
    else
        add_number(models, gap, 2);
    add_decimal(models, ks, 4);
    if (!isnan(ks) && !(factor < 1000))
        add_cell(models, ">1000");
    else
        add_decimal(models, factor, factor < 10 ? 2 : 0);
    add_cell(models, "%s",
             text_at(analysis, "fits/%s/error", model)   ? "-"
             : of_fit(analysis, model, "describes") == 1 ? "yes"
                                                         : "no");
    if (has_replicates(analysis, "p_value") && isnan(p_value))
        add_cell(models, "-");
    else if (has_replicates(analysis, "p_value"))
        add_cell(models, "%.3f ± %.3f", p_value,
                 of_fit(analysis, model, "bootstrap/p_value_error"));
    add_parameter_list(models, analysis, model, false);
}

static void make_model_table(const msfreq_analysis *analysis, table *models)
{
    add_column(models, "<model");
    add_column(models, is_by_least_squares(analysis) ? "NRMSE" : "ΔBIC");
    add_column(models, "KS");
    add_column(models, "tail ×");
    add_column(models, "<describes");
    if (has_replicates(analysis, "p_value"))
        add_column(models, "p-value");
    add_column(models, "<parameters");
    const char *model;
    FOR_EACH_MODEL (model, analysis)
        add_model_row(analysis, model, models);
}

static void make_error_table(const msfreq_analysis *analysis, table *errors)
{
    static const char *const HEADINGS[] = {"<model", "weighting", "log L",
                                           "ΔAIC",   "NRMSE",     "theta/S"};
    for (size_t i = 0; i < sizeof HEADINGS / sizeof *HEADINGS; i++)
        add_column(errors, HEADINGS[i]);
    add_rule_columns(errors);
    add_column(errors, "<envelope");
    add_column(errors, "slope");
    const char *model;
    FOR_EACH_MODEL (model, analysis) {
        const char *regime = text_at(analysis, "fits/%s/attachment/regime", model);
        add_cell(errors, "%s", model);
        add_number(errors, of_fit(analysis, model, "weighting"), 3);
        add_decimal(errors, of_fit(analysis, model, "log_likelihood"), 2);
        add_decimal(errors, behind_preferred(analysis, model, "aic"), 1);
        add_decimal(errors, of_fit(analysis, model, "nrmse"), 4);
        add_decimal(errors,
                    of_fit(analysis, model, "converges") == 0
                        ? INFINITY
                        : of_fit(analysis, model, "theta_over_size"),
                    2);
        add_rule_cells(errors, analysis, model);
        add_cell(errors, "%s", regime ? regime : "-");
        add_decimal(errors, of_fit(analysis, model, "attachment/slope"), 2);
    }
}

static void add_estimate(const msfreq_analysis *analysis, const char *model, const char *name,
                         double value, table *estimates)
{
    const double lower = number_at(analysis, "fits/%s/bootstrap/intervals/%s/lower", model, name);
    const double upper = number_at(analysis, "fits/%s/bootstrap/intervals/%s/upper", model, name);
    const double used =
        number_at(analysis, "fits/%s/bootstrap/intervals/%s/replicates", model, name);
    if (isnan(value))
        return;
    add_cell(estimates, "%s", model);
    add_cell(estimates, "%s", name);
    add_number(estimates, value, 7);
    add_number(estimates, number_at(analysis, "fits/%s/standard_errors/%s", model, name), 3);
    if (used == of_fit(analysis, model, "bootstrap/interval_replicates/fitted"))
        add_cell(estimates, "%.5g to %.5g", lower, upper);
    else if (!isnan(used))
        add_cell(estimates, "%.5g to %.5g, in the %.0f replicates that have one", lower, upper,
                 used);
    finish_row(estimates, "-");
}

static bool is_named(const msfreq_analysis *analysis, const char *role, const char *model)
{
    const char *name = text_at(analysis, "comparison/%s", role);
    return name && strcmp(name, model) == 0;
}

static void add_interval_column(const msfreq_analysis *analysis, table *into)
{
    char heading[40];
    snprintf(heading, sizeof heading, "<%g%% interval",
             100 * number_at(analysis, "settings/level"));
    add_column(into, heading);
}

/* Without details, only a bootstrap's intervals are shown, for the model that is preferred and the
 * one that chose xmin. */
static void make_estimate_table(const msfreq_analysis *analysis, bool details, table *estimates)
{
    const bool has_intervals = has_replicates(analysis, "interval");
    add_column(estimates, "<model");
    add_column(estimates, "<parameter");
    add_column(estimates, "estimate");
    add_column(estimates, "std. error");
    if (has_intervals)
        add_interval_column(analysis, estimates);
    const char *model, *name;
    FOR_EACH_MODEL (model, analysis) {
        const bool chose =
            is_true_at(analysis, "settings/xmin_search") && is_named(analysis, "leader", model);
        if (!details && !(has_intervals && (chose || is_named(analysis, "preferred", model))))
            continue;
        for (size_t i = 0; (name = details ? msfreq_family_parameter_name(family_called(model), i)
                                           : free_parameter(model, i));
             i++)
            add_estimate(analysis, model, name,
                         number_at(analysis, "fits/%s/parameters/%s", model, name), estimates);
        if (chose)
            add_estimate(analysis, model, "xmin", of_fit(analysis, model, "xmin"), estimates);
        if (has_intervals && details)
            add_estimate(analysis, model, "nu", of_fit(analysis, model, "attachment/nu"),
                         estimates);
    }
}

static void make_test_table(const msfreq_analysis *analysis, table *tests)
{
    static const char *const TEXTS[] = {"first", "second", "test"};
    add_column(tests, "<model");
    add_column(tests, "<against");
    add_column(tests, "<test");
    add_column(tests, is_by_least_squares(analysis) ? "error saved" : "log ratio");
    add_column(tests, "statistic");
    add_column(tests, "p");
    add_column(tests, "Vuong");
    for (size_t i = 0; i < length_at(analysis, "comparison/tests"); i++) {
        for (size_t k = 0; k < sizeof TEXTS / sizeof *TEXTS; k++)
            add_cell(tests, "%s", text_at(analysis, "comparison/tests/%zu/%s", i, TEXTS[k]));
        add_decimal(tests, number_at(analysis, "comparison/tests/%zu/advantage", i), 2);
        add_decimal(tests, number_at(analysis, "comparison/tests/%zu/statistic", i), 2);
        add_number(tests, number_at(analysis, "comparison/tests/%zu/p_value", i), 2);
        add_decimal(tests, number_at(analysis, "comparison/tests/%zu/vuong", i), 3);
    }
}

static void add_risk_rows(const msfreq_analysis *analysis, const char *list, const char *asked,
                          const char *question, const char *answer, table *risks)
{
    const char *model;
    for (size_t i = 0; i < length_at(analysis, "%s", list); i++) {
        for (size_t k = 0; (model = text_at(analysis, "%s/%zu/models/%zu/model", list, i, k));
             k++) {
            char path[128];
            snprintf(path, sizeof path, "%s/%zu/models/%zu", list, i, k);
            const double lower = number_at(analysis, "%s/%s/lower", path, answer);
            add_cell(risks, "%s %.15g", question, number_at(analysis, "%s/%zu/%s", list, i, asked));
            add_cell(risks, "%s", model);
            add_number(risks, number_at(analysis, "%s/%s/estimate", path, answer), 4);
            if (isnan(lower))
                add_cell(risks, "-");
            else
                add_cell(risks, "%.3g to %.3g", lower,
                         number_at(analysis, "%s/%s/upper", path, answer));
            add_number(risks, number_at(analysis, "%s/expected/estimate", path), 3);
        }
    }
}

static void make_risk_table(const msfreq_analysis *analysis, table *risks)
{
    add_column(risks, "<risk");
    add_column(risks, "<model");
    add_column(risks, "estimate");
    add_interval_column(analysis, risks);
    add_column(risks, "items expected");
    add_risk_rows(analysis, "exceedances", "value", "chance of at least", "chance", risks);
    add_risk_rows(analysis, "quantiles", "probability", "quantile", "value", risks);
}

static void add_degenerate_note(const msfreq_analysis *analysis, const char *model,
                                const char *kind, const char *purpose, table *notes)
{
    const double degenerate =
        number_at(analysis, "fits/%s/bootstrap/%s_replicates/degenerate", model, kind);
    if (!(degenerate > 0))
        return;
    add_cell(notes, "%s", model);
    add_cell(notes, "%.0f of %.0f replicates for the %s were degenerate, and left out", degenerate,
             number_at(analysis, "settings/replicates"), purpose);
}

static void add_note(table *notes, const char *model, const char *opening, const char *text)
{
    if (!text)
        return;
    add_cell(notes, "%s", model);
    add_cell(notes, "%s%s", opening, text);
}

/* Without details, a model that is far from the data needs no excuses. */
static void make_note_table(const msfreq_analysis *analysis, bool details, table *notes)
{
    add_column(notes, "<model");
    add_column(notes, "<note");
    const char *model;
    FOR_EACH_MODEL (model, analysis) {
        add_note(notes, model, "not fitted: ", text_at(analysis, "fits/%s/error", model));
        if (details || of_fit(analysis, model, "describes") == 1 ||
            is_named(analysis, "preferred", model))
            add_note(notes, model, "", text_at(analysis, "fits/%s/note", model));
        if (details && of_fit(analysis, model, "converges") == 0 &&
            !is_true_at(analysis, "dataset/real"))
            add_note(notes, model, "", "theta diverges, so it has no attachment rule");
        add_degenerate_note(analysis, model, "p_value", "p-value", notes);
        add_degenerate_note(analysis, model, "interval", "intervals", notes);
    }
}

void make_fit_tables(const msfreq_analysis *analysis, bool details, titled_table tables[FIT_TABLES])
{
    static const char *const TITLES[FIT_TABLES] = {"Models", "Risks", "Parameters",
                                                   "Errors", "Tests", "Notes"};
    for (size_t i = 0; i < FIT_TABLES; i++)
        tables[i] = (titled_table){.title = TITLES[i]};
    make_model_table(analysis, &tables[0].cells);
    make_risk_table(analysis, &tables[1].cells);
    make_estimate_table(analysis, details, &tables[2].cells);
    if (details || is_true_at(analysis, "settings/paper"))
        make_error_table(analysis, &tables[3].cells);
    if (details)
        make_test_table(analysis, &tables[4].cells);
    make_note_table(analysis, details, &tables[5].cells);
}
