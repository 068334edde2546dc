#include "input/input_options.h"

#include "arguments.h"
#include "input/account.h"
#include "messages.h"
#include "progress_bar.h"

#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* In the order of the library's enums, from 1. */
#define FORMATS "values|histogram|keys|edges|text|law|classes"
#define DEGREES "in|out|total|both"
#define GRAPHS "directed|undirected|bipartite"

enum {
    FORMAT = 0x1000,
    COLUMN,
    WEIGHT,
    UNIT,
    REAL,
    TOP_CODED,
    SHIFT,
    DEGREE,
    GRAPH,
    UNDIRECTED,
    BIPARTITE,
    FROM,
    TO,
    DROP_LOOPS,
    UNIQUE,
    DELIMITER,
    DECIMAL,
    HEADER,
    NO_HEADER,
    SKIP,
    LITERAL,
    KEEP_TOTALS,
    ENCODING,
    THREADS,
    MEMORY_LIMIT,
    QUIET
};

enum {
    PIPE_BYTES = 1 << 20,
    NAME_BYTES = 256 + 64 /* a name, a unit and a shift */
};

static const struct argp_option option_table[] = {
    {nullptr, 0, nullptr, 0, "What to read:", 11},
    {"format", FORMAT, "FORMAT", 0, "values, histogram, keys, edges, text, law or classes", 0},
    {"column", COLUMN, "NAME|N", 0, "the column of degrees, keys or classes, counted from 1", 0},
    {"weight", WEIGHT, "NAME|N", 0, "the column of counts or weights", 0},
    {"unit", UNIT, "U", 0, "count real numbers in units of U, to the nearest", 0},
    {"real", REAL, nullptr, 0, "take the values as real numbers, even if all are whole", 0},
    {"top-coded", TOP_CODED, nullptr, 0, "the largest value means that or more", 0},
    {"shift", SHIFT, "N", 0, "add N to every degree", 0},
    {nullptr, 0, nullptr, 0, "Edge lists:", 12},
    {"degree", DEGREE, "KIND", 0, "in (the default), out or total; count also takes both", 0},
    {"graph", GRAPH, "KIND", 0, "directed, undirected or bipartite", 0},
    {"undirected", UNDIRECTED, nullptr, 0, "short for --graph undirected", 0},
    {"bipartite", BIPARTITE, nullptr, 0, "short for --graph bipartite", 0},
    {"from", FROM, "NAME|N", 0, "the column that links start from", 0},
    {"to", TO, "NAME|N", 0, "the column that links lead to, or classes end at", 0},
    {"drop-loops", DROP_LOOPS, nullptr, 0, "leave out links from a node to itself", 0},
    {"unique", UNIQUE, nullptr, 0, "count a repeated pair of nodes once", 0},
    {nullptr, 0, nullptr, 0, "Where a file leaves doubt:", 13},
    {"delimiter", DELIMITER, "D", 0, "one character, ::, tab, space or none", 0},
    {"decimal", DECIMAL, "MARK", 0, "the decimal mark, . or ,", 0},
    {"header", HEADER, nullptr, 0, "the first row names the columns", 0},
    {"no-header", NO_HEADER, nullptr, 0, "the first row is data", 0},
    {"skip", SKIP, "N", 0, "pass over the first N lines", 0},
    {"literal", LITERAL, nullptr, 0, "take quotes, #, % and every key as they are written", 0},
    {"keep-totals", KEEP_TOTALS, nullptr, 0, "count a row that looks like a total", 0},
    {"encoding", ENCODING, "NAME", 0, "of text that is not UTF-8, such as windows-1252", 0},
    {nullptr, 0, nullptr, 0, "Running:", 14},
    {"threads", THREADS, "N", 0, "use at most N threads", 0},
    {"memory-limit", MEMORY_LIMIT, "SIZE", 0, "stop if the counts need more, such as 4G", 0},
    {"quiet", QUIET, nullptr, 0, "say what was read only if data was skipped", 0},
    {0}};

static double unit_argument(const char *text)
{
    double unit = real_argument("--unit", text);
    if (unit <= 0)
        die(EXIT_BAD_USAGE, "--unit must be positive, not %s", text);
    return unit;
}

static msfreq_status set_option(input_options *options, int key, const char *text)
{
    msfreq_reader *reader = options->reader;
    switch (key) {
    case FORMAT:
        return msfreq_reader_set_format(
            reader, (msfreq_format)(1 + choice_argument("--format", text, FORMATS)), failure);
    case COLUMN:
        return msfreq_reader_set_column(reader, text, failure);
    case WEIGHT:
        return msfreq_reader_set_weight(reader, text, failure);
    case UNIT:
        options->unit = unit_argument(text);
        return msfreq_reader_set_unit(reader, options->unit, failure);
    case REAL:
        return msfreq_reader_set_real(reader, 1, failure);
    case TOP_CODED:
        options->top_coded = true;
        return MSFREQ_OK;
    case KEEP_TOTALS:
        return msfreq_reader_set_keep_totals(reader, 1, failure);
    case ENCODING:
        return msfreq_reader_set_encoding(reader, text, failure);
    case SHIFT:
        options->shift = signed_argument("--shift", text);
        return MSFREQ_OK;
    case DEGREE:
        options->degree = (msfreq_degree)(1 + choice_argument("--degree", text, DEGREES));
        return msfreq_reader_set_degree(reader, options->degree, failure);
    case GRAPH:
        return msfreq_reader_set_graph(
            reader, (msfreq_graph)(1 + choice_argument("--graph", text, GRAPHS)), failure);
    case UNDIRECTED:
        return msfreq_reader_set_graph(reader, MSFREQ_GRAPH_UNDIRECTED, failure);
    case BIPARTITE:
        return msfreq_reader_set_graph(reader, MSFREQ_GRAPH_BIPARTITE, failure);
    case FROM:
        return msfreq_reader_set_from(reader, text, failure);
    case TO:
        return msfreq_reader_set_to(reader, text, failure);
    case DROP_LOOPS:
        return msfreq_reader_set_drop_loops(reader, 1, failure);
    case UNIQUE:
        return msfreq_reader_set_unique(reader, 1, failure);
    case DELIMITER:
        return msfreq_reader_set_delimiter(reader, text, failure);
    case DECIMAL:
        return msfreq_reader_set_decimal(reader, text, failure);
    case HEADER:
        return msfreq_reader_set_header(reader, MSFREQ_HEADER_PRESENT, failure);
    case NO_HEADER:
        return msfreq_reader_set_header(reader, MSFREQ_HEADER_ABSENT, failure);
    case SKIP:
        return msfreq_reader_set_skip(reader, whole_argument("--skip", text, UINT64_MAX), failure);
    case LITERAL:
        return msfreq_reader_set_literal(reader, 1, failure);
    case THREADS:
        options->threads = (uint32_t)whole_argument("--threads", text, UINT32_MAX);
        return msfreq_reader_set_threads(reader, options->threads, failure);
    case MEMORY_LIMIT:
        return msfreq_reader_set_memory_limit(reader, size_argument("--memory-limit", text),
                                              failure);
    default:
        options->quiet = true;
        return MSFREQ_OK;
    }
}

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    input_options *options = state->input;
    if (key == ARGP_KEY_INIT) {
        *options = (input_options){.reader = allocated(msfreq_reader_new()),
                                   .column_name = allocated(calloc(NAME_BYTES, 1))};
    } else if (key == ARGP_KEY_ARGS) {
        options->paths = state->argv + state->next;
        options->path_count = (size_t)(state->argc - state->next);
        state->next = state->argc;
    } else if (key == ARGP_KEY_NO_ARGS) {
        argp_error(state, "name a FILE, or - for standard input");
    } else if (key >= FORMAT && key <= QUIET) {
        check_usage(set_option(options, key, text));
    } else {
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

const struct argp input_argp = {.options = option_table, .parser = parse_option};

void release_input_options(input_options *options)
{
    msfreq_reader_free(options->reader);
    free(options->column_name);
}

static msfreq_status add_path(msfreq_source *source, const char *path)
{
    if (strcmp(path, "-") != 0)
        return msfreq_source_add_file(source, path, failure);
#ifdef F_SETPIPE_SZ
    /* A larger pipe means fewer turns between the writer and us. Other files refuse, harmlessly. */
    fcntl(STDIN_FILENO, F_SETPIPE_SZ, PIPE_BYTES);
#endif
    return msfreq_source_add_descriptor(source, "stdin", STDIN_FILENO, failure);
}

/* A plot shows the column's value, plus the shift in the same units. */
static void name_column(const input_options *options, const char *name)
{
    char *next = options->column_name;
    next += sprintf(next, "%.255s", name);
    if (*name && options->shift)
        sprintf(next, " %c %.15g", options->shift < 0 ? '-' : '+',
                fabs((double)options->shift) * (options->unit != 0 ? options->unit : 1));
}

/* Reads events if there is a place for them, and else counts. Bad input gives NULL. */
static msfreq_reading *read_paths(const input_options *options, char *const *paths,
                                  size_t path_count, msfreq_events **events)
{
    if (events && options->top_coded)
        die(EXIT_BAD_USAGE, "--top-coded does not apply to events");
    msfreq_source *source = allocated(msfreq_source_new());
    for (size_t i = 0; i < path_count; i++)
        check(add_path(source, paths[i]));

    progress_bar bar = start_progress_bar("reading", true, options->quiet);
    check(msfreq_reader_set_progress(options->reader, draw_progress_bar, &bar, failure));
    msfreq_reading *reading;
    msfreq_status status =
        events ? msfreq_reader_read_events(options->reader, source, events, &reading, failure)
               : msfreq_reader_read(options->reader, source, &reading, failure);
    clear_progress_bar(&bar);
    msfreq_reader_set_progress(options->reader, nullptr, nullptr, nullptr);
    msfreq_source_free(source);
    if (status == MSFREQ_ERROR_ARGUMENT)
        check_usage(status);
    if (status != MSFREQ_OK)
        return nullptr;
    give_account(reading, paths, path_count, options->unit, options->quiet);
    name_column(options, msfreq_reading_column(reading));
    return reading;
}

/* Exits if the read failed, or found no rows. */
static msfreq_reading *require_rows(msfreq_reading *reading)
{
    if (!reading)
        check(msfreq_error_status(failure));
    if (!has_rows(reading))
        exit(EXIT_BAD_INPUT);
    return reading;
}

msfreq_reading *read_input(const input_options *options, char *const *paths, size_t path_count)
{
    return require_rows(read_paths(options, paths, path_count, nullptr));
}

msfreq_events *read_events(const input_options *options)
{
    msfreq_events *events;
    msfreq_reading_free(
        require_rows(read_paths(options, options->paths, options->path_count, &events)));
    return events;
}

/* Gives NULL on failure. */
static msfreq_dataset *make_dataset(const input_options *options, const msfreq_reading *reading,
                                    msfreq_degree degree)
{
    msfreq_dataset *dataset, *changed;
    msfreq_reading_dataset(reading, degree, &dataset, failure);
    if (dataset && options->shift) {
        msfreq_dataset_shift(dataset, options->shift, &changed, failure);
        msfreq_dataset_free(dataset);
        dataset = changed;
    }
    if (dataset && options->top_coded) {
        msfreq_dataset_top_code(dataset, &changed, failure);
        msfreq_dataset_free(dataset);
        dataset = changed;
    }
    return dataset;
}

msfreq_dataset *shifted_dataset(const input_options *options, const msfreq_reading *reading,
                                msfreq_degree degree)
{
    msfreq_dataset *dataset = make_dataset(options, reading, degree);
    if (!dataset)
        check(msfreq_error_status(failure));
    return dataset;
}

static void require_one_degree(const input_options *options)
{
    if (options->degree == MSFREQ_DEGREE_BOTH)
        die(EXIT_BAD_USAGE, "this needs one dataset: give --degree in, out or total");
}

msfreq_dataset *try_read_dataset(const input_options *options, char *const *paths,
                                 size_t path_count)
{
    require_one_degree(options);
    msfreq_reading *reading = read_paths(options, paths, path_count, nullptr);
    msfreq_dataset *dataset =
        reading ? make_dataset(options, reading, MSFREQ_DEGREE_DEFAULT) : nullptr;
    msfreq_reading_free(reading);
    return dataset;
}

msfreq_dataset *read_dataset(const input_options *options, char *const *paths, size_t path_count)
{
    require_one_degree(options);
    msfreq_reading *reading = read_input(options, paths, path_count);
    msfreq_dataset *dataset = shifted_dataset(options, reading, MSFREQ_DEGREE_DEFAULT);
    msfreq_reading_free(reading);
    return dataset;
}
