/* msfreq simulate: grow a population, and print it. */
#include "commands.h"
#include "degree_table.h"
#include "growth/edge_file.h"
#include "growth/market_report.h"
#include "growth/process_setup.h"
#include "messages.h"
#include "number_rows.h"
#include "progress_bar.h"
#include "values.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static constexpr uint64_t MOST_LISTED_DRAWS = 4000000000;
static constexpr uint64_t MOST_REAL_DRAWS = 100000000;

/* What a run leaves. Only what the options ask for is made. */
typedef struct outcome {
    msfreq_analysis *analysis;
    msfreq_dataset *dataset;
    uint64_t *degrees, items;
    double *values; /* in place of degrees, from a model of real values */
} outcome;

static bool needs_analysis(const simulate_options *options)
{
    return options->json || options->theory || options->followed || wants_plot(&options->plot);
}

/* A run that is too long, or an item that is never born, is a fault of the command line. */
static void check_run(msfreq_status status)
{
    (status == MSFREQ_ERROR_LIMIT || status == MSFREQ_ERROR_ARGUMENT ? check_usage : check)(status);
}

static void require_limit(const msfreq_simulator *simulator)
{
    msfreq_model *limit;
    int64_t shift;
    if (msfreq_theory_limit(simulator, &limit, &shift, failure) != MSFREQ_OK)
        die(EXIT_BAD_USAGE, "--theory cannot be used: %s", failure_message());
    msfreq_model_free(limit);
}

static uint64_t birth_degree(const simulate_options *options)
{
    if (options->process == KERNEL && options->model)
        return msfreq_model_xmin(options->model);
    return options->process == MIXED || options->process == KERNEL;
}

static void advance(const simulate_options *options, msfreq_simulator *simulator, outcome *result)
{
    edge_file edges;
    if (options->edges_path) {
        open_edge_file(&edges, options->edges_path, options->process != BARABASI_ALBERT,
                       birth_degree(options));
        check(msfreq_simulator_set_link_callback(simulator, write_edges, &edges, failure));
    }
    progress_bar bar =
        start_progress_bar("growing", false, is_standard_output(options->edges_path));
    check(msfreq_simulator_set_progress(simulator, draw_progress_bar, &bar, failure));
    check_run(needs_analysis(options)
                  ? msfreq_simulator_analyse(simulator, options->steps, options->followed,
                                             options->followed_count, &result->analysis, failure)
                  : msfreq_simulator_advance(simulator, options->steps, failure));
    clear_progress_bar(&bar);
    if (options->edges_path)
        close_edge_file(&edges);
}

static void grow(const simulate_options *options, outcome *result)
{
    msfreq_simulator *simulator = open_simulator(options);
    /* Only the limit of independent links has to wait for the run. */
    if (options->theory && options->process != INDEPENDENT)
        require_limit(simulator);
    advance(options, simulator, result);
    if (options->theory && options->process == INDEPENDENT)
        require_limit(simulator);
    check(msfreq_simulator_dataset(simulator, &result->dataset, failure));
    if (options->degrees) {
        result->items = msfreq_simulator_items(simulator);
        result->degrees = allocated(calloc(result->items, sizeof *result->degrees));
        check(msfreq_simulator_degrees(simulator, result->degrees, result->items, failure));
    }
    msfreq_simulator_free(simulator);
}

static void draw_sample(const simulate_options *options, outcome *result)
{
    const msfreq_model *model = options->model;
    result->items = options->steps;
    if (options->degrees && result->items > MOST_LISTED_DRAWS)
        die(EXIT_BAD_USAGE, "--degrees lists at most %" PRIu64 " items", MOST_LISTED_DRAWS);
    if (options->degrees)
        result->degrees = allocated(calloc(result->items, sizeof *result->degrees));
    if (needs_analysis(options))
        check_run(msfreq_model_analyse_sample(model, options->seed, result->items, result->degrees,
                                              &result->analysis, failure));
    else if (options->degrees)
        check_run(
            msfreq_model_sample(model, options->seed, result->degrees, result->items, failure));
    if (!options->degrees && !options->json && !options->theory)
        check_run(msfreq_model_sample_dataset(model, options->seed, result->items, &result->dataset,
                                              failure));
}

/* No two draws are alike, so they are listed and not counted. The analysis is of the same ones. */
static void draw_real_sample(const simulate_options *options, outcome *result)
{
    const msfreq_model *model = options->model;
    result->items = options->steps;
    if (result->items > MOST_REAL_DRAWS)
        die(EXIT_BAD_USAGE, "at most %" PRIu64 " real values can be drawn", MOST_REAL_DRAWS);
    if (needs_analysis(options))
        check_run(msfreq_model_analyse_sample(model, options->seed, result->items, nullptr,
                                              &result->analysis, failure));
    if (options->json || (options->theory && !options->degrees))
        return;
    result->values = allocated(calloc(result->items, sizeof *result->values));
    check_run(
        msfreq_model_sample_real(model, options->seed, result->values, result->items, failure));
}

static void print_expected(double count)
{
    if (isnan(count))
        fputs("\tNA", stdout);
    else
        printf("\t%.7g", count);
}

static void print_counts_with_theory(const msfreq_analysis *analysis, bool is_copying)
{
    for (const char *line = msfreq_analysis_verdict(analysis); *line; line += *line == '\n') {
        const size_t length = strcspn(line, "\n");
        printf("# %.*s\n", (int)length, line);
        line += length;
    }
    const bool is_real = is_true_at(analysis, "dataset/real");
    printf("%s\tcount\tlimit%s\n", is_real ? "lower\tupper" : "degree",
           is_copying ? "\tmean_field" : "");
    for (size_t i = 0, rows = length_at(analysis, "table"); i < rows; i++) {
        if (is_real)
            printf("%.7g\t%.7g", number_at(analysis, "table/%zu/lower", i),
                   number_at(analysis, "table/%zu/upper", i));
        else
            printf("%.0f", number_at(analysis, "table/%zu/degree", i));
        printf("\t%.0f", number_at(analysis, "table/%zu/count", i));
        print_expected(number_at(analysis, "table/%zu/limit", i));
        if (is_copying)
            print_expected(number_at(analysis, "table/%zu/mean_field", i));
        putchar('\n');
    }
}

/* The analysis lists every item at each step in turn. */
static void print_trajectories(const msfreq_analysis *analysis, bool with_theory)
{
    const double first_step = number_at(analysis, "trajectories/0/step");
    size_t items = 0;
    fputs("step", stdout);
    for (; number_at(analysis, "trajectories/%zu/step", items) == first_step; items++) {
        const double item = number_at(analysis, "trajectories/%zu/item", items);
        printf("\titem_%.0f", item);
        if (with_theory)
            printf("\tmean_field_%.0f", item);
    }
    for (size_t i = 0, cells = length_at(analysis, "trajectories"); items && i < cells; i++) {
        if (i % items == 0)
            printf("\n%.0f", number_at(analysis, "trajectories/%zu/step", i));
        printf("\t%.0f", number_at(analysis, "trajectories/%zu/degree", i));
        if (with_theory)
            print_expected(number_at(analysis, "trajectories/%zu/mean_field", i));
    }
    putchar('\n');
}

static void print_outcome(const simulate_options *options, const outcome *result)
{
    if (options->json) {
        puts(msfreq_analysis_json(result->analysis));
    } else if (options->followed) {
        print_trajectories(result->analysis, options->theory);
    } else if (result->values) {
        write_real_rows(stdout, result->values, nullptr, nullptr, result->items, true);
    } else if (options->degrees) {
        write_number_rows(stdout, (const uint64_t *[]){result->degrees}, 1, result->items);
    } else if (options->theory) {
        print_counts_with_theory(result->analysis, options->process == COPYING);
    } else {
        degree_table rows = table_of(result->dataset);
        print_degree_table(&rows);
        release_degree_table(&rows);
    }
}

static void report_simulation(const simulate_options *options)
{
    outcome result = {};
    if (options->process != SAMPLE)
        grow(options, &result);
    else
        (msfreq_model_is_real(options->model) ? draw_real_sample : draw_sample)(options, &result);
    plot_analysis(&options->plot, result.analysis, nullptr);
    if (!is_standard_output(options->edges_path) && !is_standard_output(options->plot.series_path))
        print_outcome(options, &result);
    msfreq_analysis_free(result.analysis);
    msfreq_dataset_free(result.dataset);
    free(result.degrees);
    free(result.values);
}

int simulate_command(int argc, char **argv)
{
    simulate_options options;
    parse_simulate_options(argc, argv, &options);
    (options.process == MARKET ? report_market : report_simulation)(&options);
    release_simulate_options(&options);
    return EXIT_SUCCESS;
}
