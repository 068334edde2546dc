#include "plot/plot_options.h"

#include "arguments.h"
#include "messages.h"
#include "output_file.h"

#include <string.h>
#include <strings.h>

enum {
    PLOT = 0x1100,
    VIEW,
    SERIES
};

static picture_format format_of(const char *path)
{
    static const char *const EXTENSIONS[] = {".svg", ".png", ".pdf"};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < sizeof EXTENSIONS / sizeof *EXTENSIONS; i++)
        if (strcasecmp(extension, EXTENSIONS[i]) == 0)
            return (picture_format)i;
    die(EXIT_BAD_USAGE, "--plot needs a name that ends in .svg, .png or .pdf, not '%s'", path);
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    plot_options *options = state->input;
    switch (key) {
    case PLOT:
        options->plot_path = value;
        options->format = format_of(value);
        return 0;
    case VIEW:
        options->view_name = value;
        return 0;
    case SERIES:
        options->series_path = value;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp_option OPTIONS[] = {
    {NULL, 0, NULL, 0, "Plots:", 20},
    {"plot", PLOT, "FILE", 0, "draw a plot; FILE ends in .svg, .png or .pdf", 0},
    {"view", VIEW, "NAME", 0,
     "which plot: counts, ccdf, rank or attachment; fit also has residuals, exponent, xmin and "
     "risk. A wrong name lists the views of the command",
     0},
    {"series", SERIES, "FILE", 0, "write the points of the plot as TSV; - prints only them", 0},
    {0},
};

const struct argp plot_argp = {.options = OPTIONS, .parser = parse_option};

void check_plot_options(const plot_options *options, view last, bool prints_json,
                        char *const *inputs, size_t input_count)
{
    if (options->view_name && !wants_plot(options))
        die(EXIT_BAD_USAGE, "--view needs --plot or --series");
    if (prints_json && is_standard_output(options->series_path))
        die(EXIT_BAD_USAGE, "--json uses standard output, so give --series a file name");
    (void)last, (void)inputs, (void)input_count;
}

void deliver_figure(const plot_options *options, figure *shown)
{
    if (options->plot_path) {
        output_file file = open_output(options->plot_path);
        draw_figure(shown, options->format, file.stream);
        close_output(&file);
    }
    if (options->series_path) {
        output_file file = open_output(options->series_path);
        write_series(shown, file.stream);
        close_output(&file);
    }
    release_figure(shown);
}

static void deliver_view(const plot_options *options, msfreq_status status, msfreq_view **made)
{
    (status == MSFREQ_ERROR_ARGUMENT ? check_usage : check)(status);
    figure shown = figure_of(*made);
    deliver_figure(options, &shown);
    msfreq_view_free(*made);
}

void plot_analysis(const plot_options *options, const msfreq_analysis *analysis)
{
    msfreq_view *made;
    if (wants_plot(options))
        deliver_view(options, msfreq_analysis_view(analysis, options->view_name, &made, failure),
                     &made);
}

void plot_dataset(const plot_options *options, const msfreq_dataset *dataset)
{
    const char *name = options->view_name ? options->view_name : "counts";
    msfreq_view *made;
    if (wants_plot(options))
        deliver_view(options, msfreq_dataset_view(dataset, name, &made, failure), &made);
}
