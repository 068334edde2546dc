/* msfreq count: the frequency table of the input, or its commonest keys. */
#include "arguments.h"
#include "commands.h"
#include "degree_table.h"
#include "input/input_options.h"
#include "json_values.h"
#include "messages.h"
#include "number_rows.h"
#include "output_file.h"
#include "plot/plot_options.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    TOP = 0x100,
    JSON
};

typedef struct count_options {
    input_options input;
    plot_options plot;
    bool lists_keys, json;
    uint64_t top;
} count_options;

/* It frees the dataset. */
static degree_table take_table(msfreq_dataset *dataset)
{
    const degree_table taken = table_of(dataset);
    msfreq_dataset_free(dataset);
    return taken;
}

static json_t *json_amount(double amount, bool is_real)
{
    return is_real || !(amount < 0x1p63) ? json_number(amount) : json_whole((uint64_t)amount);
}

/* The rows of any dataset. `upper` is NULL unless some are classes. */
typedef struct value_table {
    uint64_t length;
    double *lower, *upper, *counts;
} value_table;

static value_table values_of(const msfreq_dataset *dataset)
{
    value_table table = {.length = msfreq_dataset_rows(dataset)};
    table.lower = allocated(calloc(3 * table.length + 1, sizeof *table.lower));
    table.counts = table.lower + table.length;
    if (msfreq_dataset_traits(dataset) & MSFREQ_DATASET_CLASSES)
        table.upper = table.counts + table.length;
    check(msfreq_dataset_values(dataset, table.lower, table.upper, table.counts, table.length,
                                failure));
    return table;
}

static json_t *json_degree_rows(const msfreq_dataset *dataset)
{
    degree_table table = table_of(dataset);
    json_t *rows = packed("[]");
    for (uint64_t i = 0; i < table.rows; i++)
        put_element(rows, packed("{s:o, s:o}", "degree", json_whole(table.degrees[i]), "count",
                                 json_whole(table.counts[i])));
    release_degree_table(&table);
    return rows;
}

/* The `dataset` has the keys that it has in the JSON of a fit. */
static void print_as_json(const msfreq_dataset *dataset, double unit)
{
    const uint32_t traits = msfreq_dataset_traits(dataset);
    const bool is_real = traits & MSFREQ_DATASET_REAL,
               is_fractional = traits & MSFREQ_DATASET_FRACTIONAL;
    const value_table table = traits ? values_of(dataset) : (value_table){};
    json_t *rows = traits ? packed("[]") : json_degree_rows(dataset);
    double items = 0, size = 0;
    uint64_t classes = 0;
    for (uint64_t i = 0; i < table.length; i++) {
        json_t *row = packed("{s:o}", "degree", json_amount(table.lower[i], is_real));
        if (table.upper)
            put_member(row, "upper", json_amount(table.upper[i], is_real));
        put_member(row, "count", json_amount(table.counts[i], is_fractional));
        put_element(rows, row);
        items += table.counts[i];
        size += table.counts[i] * table.lower[i];
        classes += table.upper && table.upper[i] > table.lower[i];
    }
    json_t *summary = packed("{}");
    put_member(summary, "items",
               is_fractional ? json_number(items) : json_whole(msfreq_dataset_items(dataset)));
    put_member(summary, "size",
               table.upper ? json_null()
               : traits    ? json_number(size)
                           : json_whole(msfreq_dataset_size(dataset)));
    put_member(summary, "max_degree",
               is_real && table.length ? json_number(table.lower[table.length - 1])
                                       : json_whole(msfreq_dataset_max_degree(dataset)));
    put_member(summary, "zeros", json_whole(msfreq_dataset_zeros(dataset)));
    put_member(summary, "distinct_degrees", json_whole(msfreq_dataset_rows(dataset)));
    put_member(summary, "real", json_boolean(is_real));
    put_member(summary, "classes", json_whole(classes));
    put_member(summary, "fractional", json_boolean(is_fractional));
    put_member(summary, "unit", json_number(unit != 0 ? unit : 1));
    print_json(packed("{s:o, s:o}", "dataset", summary, "table", rows));
    free(table.lower);
}

static void print_as_text(const msfreq_dataset *dataset)
{
    const uint32_t traits = msfreq_dataset_traits(dataset);
    if (traits) {
        const value_table table = values_of(dataset);
        write_real_rows(stdout, table.lower, table.upper, table.counts, table.length,
                        traits & MSFREQ_DATASET_REAL);
        free(table.lower);
    } else {
        degree_table table = table_of(dataset);
        print_degree_table(&table);
        release_degree_table(&table);
    }
}

/* It frees the dataset. */
static void report_table(const count_options *options, msfreq_dataset *dataset)
{
    plot_dataset(&options->plot, dataset, options->input.column_name);
    if (options->json)
        print_as_json(dataset, options->input.unit);
    else if (!is_standard_output(options->plot.series_path))
        print_as_text(dataset);
    msfreq_dataset_free(dataset);
}

static void print_both_tables(const input_options *input, const msfreq_reading *reading)
{
    degree_table in = take_table(shifted_dataset(input, reading, MSFREQ_DEGREE_IN));
    degree_table out = take_table(shifted_dataset(input, reading, MSFREQ_DEGREE_OUT));
    puts("degree\tin\tout");
    for (uint64_t i = 0, o = 0; i < in.rows || o < out.rows;) {
        bool has_in = i < in.rows && (o == out.rows || in.degrees[i] <= out.degrees[o]);
        bool has_out = o < out.rows && (i == in.rows || out.degrees[o] <= in.degrees[i]);
        printf("%" PRIu64 "\t%" PRIu64 "\t%" PRIu64 "\n", has_in ? in.degrees[i] : out.degrees[o],
               has_in ? in.counts[i] : 0, has_out ? out.counts[o] : 0);
        i += has_in;
        o += has_out;
    }
    release_degree_table(&in);
    release_degree_table(&out);
}

static void print_top_keys(const msfreq_reading *reading, uint64_t most)
{
    const msfreq_counter *counter;
    msfreq_ranking *ranking;
    check_usage(msfreq_reading_counter(reading, MSFREQ_DEGREE_DEFAULT, &counter, failure));
    check(msfreq_counter_top(counter, most, &ranking, failure));
    const uint64_t length = msfreq_ranking_length(ranking), size = msfreq_ranking_bytes(ranking);
    uint64_t *degrees = allocated(calloc(2 * length + 1, sizeof *degrees));
    uint64_t *offsets = degrees + length;
    char *bytes = allocated(calloc(size + 1, 1));
    check(msfreq_ranking_degrees(ranking, degrees, length, failure));
    check(msfreq_ranking_keys(ranking, bytes, size, offsets, length + 1, failure));
    msfreq_ranking_free(ranking);
    puts("key\tdegree");
    for (uint64_t i = 0; i < length; i++) {
        write_key(stdout, bytes + offsets[i], offsets[i + 1] - offsets[i]);
        printf("\t%" PRIu64 "\n", degrees[i]);
    }
    free(bytes);
    free(degrees);
}

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    count_options *options = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &options->input;
        state->child_inputs[1] = &options->plot;
        return 0;
    case JSON:
        options->json = true;
        return 0;
    case TOP:
        options->lists_keys = true;
        options->top =
            strcmp(text, "all") == 0 ? UINT64_MAX : whole_argument("--top", text, UINT64_MAX);
        return 0;
    case ARGP_KEY_END:
        if (options->lists_keys && options->input.shift)
            argp_error(state, "--shift does not apply to --top");
        if (options->input.top_coded &&
            (options->lists_keys || options->input.degree == MSFREQ_DEGREE_BOTH))
            argp_error(state, "--top-coded does not apply to --top or --degree both");
        if (options->lists_keys && options->input.degree == MSFREQ_DEGREE_BOTH)
            argp_error(state, "--top needs one --degree: in, out or total");
        if ((options->json || wants_plot(&options->plot)) &&
            (options->lists_keys || options->input.degree == MSFREQ_DEGREE_BOTH))
            argp_error(state, "--json and plots show one table, so not --top or --degree both");
        check_plot_options(&options->plot, options->json);
        check_output_paths((const char *[]){options->plot.plot_path, options->plot.series_path}, 2,
                           options->input.paths, options->input.path_count);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

int count_command(int argc, char **argv)
{
    static const struct argp_option option_table[] = {
        {"top", TOP, "N|all", 0, "print key<TAB>degree for the N keys of largest degree", 0},
        {"json", JSON, nullptr, 0, "print JSON", 0},
        {0}};
    static const struct argp_child children[] = {{.argp = &input_argp}, {.argp = &plot_argp}, {0}};
    static const struct argp parser = {
        .options = option_table,
        .parser = parse_option,
        .args_doc = "FILE...",
        .doc = "Print degree<TAB>count: how many items have each degree or real value. Classes are "
               "lower<TAB>upper<TAB>count. Several files are one "
               "dataset, and - is standard input.",
        .children = children};
    count_options options = {};
    if (argp_parse(&parser, argc, argv, 0, nullptr, &options) != 0)
        return EXIT_BAD_USAGE;
    input_options *input = &options.input;
    msfreq_reading *reading = read_input(input, input->paths, input->path_count);
    if (options.lists_keys)
        print_top_keys(reading, options.top);
    else if (input->degree == MSFREQ_DEGREE_BOTH)
        print_both_tables(input, reading);
    else
        report_table(&options, shifted_dataset(input, reading, MSFREQ_DEGREE_DEFAULT));
    msfreq_reading_free(reading);
    release_input_options(input);
    return EXIT_SUCCESS;
}
