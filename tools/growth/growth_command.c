/* msfreq growth: the attachment kernel, fitness and ageing, measured from events. */
#include "arguments.h"
#include "commands.h"
#include "growth/growth_tables.h"
#include "input/input_options.h"
#include "messages.h"
#include "output_file.h"
#include "plot/plot_options.h"
#include "progress_bar.h"

#include <stdlib.h>
#include <string.h>

enum {
    TIME = 0x100,
    CAUSES,
    SINCE,
    UNTIL,
    WINDOWS,
    INITIAL,
    FITNESS,
    MODEL,
    JSON
};

typedef struct growth_options {
    input_options input;
    plot_options plot;
    msfreq_analyser *analyser;
    char *initial_path;
    const char *fitness_path, *model;
    bool json, by_degree_alone, divides_time;
} growth_options;

static void check_options(const growth_options *options)
{
    const input_options *input = &options->input;
    if (input->shift)
        die(EXIT_BAD_USAGE, "--shift does not apply to events");
    if (options->json && is_standard_output(options->fitness_path))
        die(EXIT_BAD_USAGE, "--json uses standard output, so give --fitness a file name");
    char **inputs = allocated(calloc(input->path_count + 1, sizeof *inputs));
    memcpy(inputs, input->paths, input->path_count * sizeof *inputs);
    inputs[input->path_count] = options->initial_path;
    check_plot_options(&options->plot, options->json);
    check_output_paths(
        (const char *[]){options->plot.plot_path, options->plot.series_path, options->fitness_path},
        3, inputs, input->path_count + (options->initial_path != nullptr));
    free(inputs);
}

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    growth_options *options = state->input;
    msfreq_family family;
    options->divides_time |= key == SINCE || key == UNTIL || key == WINDOWS;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &options->input;
        state->child_inputs[1] = &options->plot;
        break;
    case TIME:
        check_usage(msfreq_reader_set_time(options->input.reader, text, failure));
        break;
    case CAUSES:
        options->by_degree_alone = strcmp(text, "degree") == 0;
        check_usage(msfreq_analyser_set_causes(options->analyser, text, failure));
        break;
    case SINCE:
        check_usage(msfreq_analyser_set_since(options->analyser, text, failure));
        break;
    case UNTIL:
        check_usage(msfreq_analyser_set_until(options->analyser, text, failure));
        break;
    case WINDOWS:
        check_usage(msfreq_analyser_set_windows(
            options->analyser, whole_argument("--windows", text, UINT64_MAX), failure));
        break;
    case INITIAL:
        options->initial_path = text;
        break;
    case FITNESS:
        options->fitness_path = text;
        break;
    case MODEL:
        check_usage(msfreq_family_from_name(text, &family, failure));
        options->model = text;
        break;
    case JSON:
        options->json = true;
        break;
    default:
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

/* The input options describe the events, so this file is read by the defaults. */
static msfreq_reading *read_initial(const growth_options *options)
{
    input_options input = options->input;
    input.reader = allocated(msfreq_reader_new());
    check(msfreq_reader_set_format(input.reader, MSFREQ_FORMAT_KEYS, failure));
    check(msfreq_reader_set_column(input.reader, "1", failure));
    check(msfreq_reader_set_weight(input.reader, "2", failure));
    msfreq_reading *reading = read_input(&input, &options->initial_path, 1);
    msfreq_reader_free(input.reader);
    msfreq_dataset *degrees;
    check(msfreq_reading_dataset(reading, MSFREQ_DEGREE_DEFAULT, &degrees, failure));
    if (msfreq_dataset_items(degrees) + msfreq_dataset_zeros(degrees) <
        msfreq_reading_rows(reading))
        die(EXIT_BAD_INPUT,
            "%s: a key is listed twice; --initial takes key<TAB>degree, which 'msfreq count --top "
            "all' makes from links",
            options->initial_path);
    msfreq_dataset_free(degrees);
    return reading;
}

static msfreq_kernel *measure(const growth_options *options)
{
    msfreq_reading *reading = options->initial_path ? read_initial(options) : nullptr;
    const msfreq_counter *initial = nullptr;
    if (reading)
        check(msfreq_reading_counter(reading, MSFREQ_DEGREE_DEFAULT, &initial, failure));
    check(msfreq_reader_set_keep_times(
        options->input.reader, !options->by_degree_alone || options->divides_time, failure));
    msfreq_events *events = read_events(&options->input);
    progress_bar bar = start_progress_bar("explaining", false, options->input.quiet);
    check(msfreq_analyser_set_progress(options->analyser, draw_progress_bar, &bar, failure));
    check(msfreq_analyser_set_threads(options->analyser, options->input.threads, failure));
    msfreq_kernel *kernel;
    const msfreq_status status =
        msfreq_analyser_measure_from(options->analyser, events, initial, &kernel, failure);
    clear_progress_bar(&bar);
    msfreq_events_free(events);
    msfreq_reading_free(reading);
    (status == MSFREQ_ERROR_ARGUMENT ? check_usage : check)(status);
    return kernel;
}

int growth_command(int argc, char **argv)
{
    static const struct argp_option option_table[] = {
        {"causes", CAUSES, "LIST", 0, "degree[,fitness][,age] (default: what the data support)", 0},
        {"time", TIME, "NAME|N|none", 0, "the column of times, or none if the rows are in order",
         0},
        {"since", SINCE, "TIME", 0, "explain the events from TIME on; earlier ones set the degrees",
         0},
        {"until", UNTIL, "TIME", 0, "leave out the events after TIME", 0},
        {"windows", WINDOWS, "N", 0, "show the exponent in N windows, and test for a change", 0},
        {"initial", INITIAL, "FILE", 0, "the degrees at the start of the log, as key<TAB>degree",
         0},
        {"fitness", FITNESS, "FILE", 0, "write each item's fitness, by key; - prints only that", 0},
        {"model", MODEL, "NAME", 0, "the model of the final snapshot (default: as fit chooses)", 0},
        {"json", JSON, nullptr, 0, "print JSON", 0},
        {0}};
    static const struct argp_child children[] = {{.argp = &input_argp}, {.argp = &plot_argp}, {0}};
    static const struct argp parser = {
        .options = option_table,
        .parser = parse_option,
        .args_doc = "FILE...",
        .doc =
            "Measure whether the rich get richer, apart from differences in fitness and age. "
            "Each row is an event: a key or a link, with a number or an ISO 8601 date as its "
            "time. The views are attachment, counts, ccdf, fitness, ageing and windows. Of the "
            "input options, those for other formats, weights, --shift and --unique do not apply.",
        .children = children};
    growth_options options = {.analyser = allocated(msfreq_analyser_new())};
    if (argp_parse(&parser, argc, argv, 0, nullptr, &options) != 0)
        return EXIT_BAD_USAGE;
    check_options(&options);
    msfreq_kernel *kernel = measure(&options);
    msfreq_analysis *growth;
    check(msfreq_kernel_analyse(kernel, options.model, &growth, failure));
    if (options.fitness_path)
        write_fitness(options.fitness_path, kernel);
    plot_analysis(&options.plot, growth, nullptr);
    if (options.json)
        puts(msfreq_analysis_json(growth));
    else if (!is_standard_output(options.plot.series_path) &&
             !is_standard_output(options.fitness_path))
        print_growth(growth);
    msfreq_analysis_free(growth);
    msfreq_kernel_free(kernel);
    msfreq_analyser_free(options.analyser);
    release_input_options(&options.input);
    return EXIT_SUCCESS;
}
