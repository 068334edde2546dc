#include "plot/plot_options.h"

#include "arguments.h"
#include "messages.h"
#include "output_file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    PLOT = 0x1100,
    VIEW,
    SERIES,
    X_LABEL,
    Y_LABEL,
    TITLE,
    SIZE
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

static void parse_size(figure_layout *layout, const char *text)
{
    static const struct {
        const char *name;
        double points;
    } UNITS[] = {{"", 72}, {"in", 72}, {"cm", 72 / 2.54}, {"mm", 72 / 25.4}};
    char *rest, *unit;
    const double width = strtod(text, &rest);
    const double height = strtod(rest + (*rest == 'x'), &unit);
    layout->width = layout->height = 0;
    for (size_t i = 0; *rest == 'x' && i < sizeof UNITS / sizeof *UNITS; i++) {
        if (strcmp(unit, UNITS[i].name) == 0) {
            layout->width = width * UNITS[i].points;
            layout->height = height * UNITS[i].points;
        }
    }
    if (!(layout->width >= 2 * 72 && layout->width <= 30 * 72 && layout->height >= 2 * 72 &&
          layout->height <= 30 * 72))
        die(EXIT_BAD_USAGE,
            "--size must be like 6x4, in inches, or 12x9cm, with sides from 2 to 30 inches, not "
            "'%s'",
            text);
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
    case X_LABEL:
        options->layout.x_label = value;
        return 0;
    case Y_LABEL:
        options->layout.y_label = value;
        return 0;
    case TITLE:
        options->layout.title = value;
        return 0;
    case SIZE:
        parse_size(&options->layout, value);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp_option OPTIONS[] = {
    {nullptr, 0, nullptr, 0, "Plots:", 20},
    {"plot", PLOT, "FILE", 0, "draw a plot; FILE ends in .svg, .png or .pdf", 0},
    {"view", VIEW, "NAME", 0,
     "which plot: counts, ccdf, rank or attachment; fit also has residuals, exponent, xmin and "
     "risk. A wrong name lists the views of the command",
     0},
    {"series", SERIES, "FILE", 0, "write the points of the plot as TSV; - prints only them", 0},
    {"x-label", X_LABEL, "TEXT", 0,
     "the label of the x axis (default: for values, the name of their column)", 0},
    {"y-label", Y_LABEL, "TEXT", 0, "the label of the y axis", 0},
    {"title", TITLE, "TEXT", 0, "a title above the plot", 0},
    {"size", SIZE, "WxH", 0, "in inches, or followed by cm or mm (default: 5x4)", 0},
    {0},
};

const struct argp plot_argp = {.options = OPTIONS, .parser = parse_option};

void check_plot_options(const plot_options *options, bool prints_json)
{
    const figure_layout *layout = &options->layout;
    if ((layout->x_label || layout->y_label || layout->title || layout->width > 0) &&
        !options->plot_path)
        die(EXIT_BAD_USAGE, "--x-label, --y-label, --title and --size need --plot");
    if (options->view_name && !wants_plot(options))
        die(EXIT_BAD_USAGE, "--view needs --plot or --series");
    if (prints_json && is_standard_output(options->series_path))
        die(EXIT_BAD_USAGE, "--json uses standard output, so give --series a file name");
}

void deliver_figure(const plot_options *options, figure *shown)
{
    shown->layout = options->layout;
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

static void check_view(msfreq_status status)
{
    (status == MSFREQ_ERROR_ARGUMENT ? check_usage : check)(status);
}

static void deliver_view(const plot_options *options, msfreq_view *view, const char *column)
{
    figure shown = {};
    add_view(&shown, view, column);
    deliver_figure(options, &shown);
}

msfreq_view *chosen_view(const plot_options *options, const msfreq_analysis *analysis)
{
    msfreq_view *view;
    check_view(msfreq_analysis_view(analysis, options->view_name, &view, failure));
    return view;
}

void plot_analysis(const plot_options *options, const msfreq_analysis *analysis, const char *column)
{
    if (wants_plot(options))
        deliver_view(options, chosen_view(options, analysis), column);
}

void plot_dataset(const plot_options *options, const msfreq_dataset *dataset, const char *column)
{
    if (!wants_plot(options))
        return;
    msfreq_view *view;
    check_view(msfreq_dataset_view(dataset, options->view_name ? options->view_name : "counts",
                                   &view, failure));
    deliver_view(options, view, column);
}
