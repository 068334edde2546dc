/* The options that every command with a plot shares. */
#ifndef PLOT_OPTIONS_H
#define PLOT_OPTIONS_H

#include "plot/draw.h"

#include <argp.h>

/* A command offers some of these, from the first. */
typedef enum view {
    VIEW_COUNTS,
    VIEW_CCDF,
    VIEW_ATTACHMENT,
    VIEW_RESIDUALS,
    VIEW_XMIN,
    VIEWS
} view;

typedef struct plot_options {
    const char *plot_path, *series_path;
    picture_format format;
    const char *view_name; /* NULL for the usual view */
} plot_options;

/* A child parser. At ARGP_KEY_INIT the parent points its state->child_inputs[] entry at a
 * plot_options that is all 0. Its option keys are from 0x1100 to 0x11ff. */
extern const struct argp plot_argp;

static inline bool wants_plot(const plot_options *options)
{
    return options->plot_path || options->series_path;
}

/* Exits as bad usage if the view is past `last`, or an output is taken, or is one of `inputs`. */
void check_plot_options(const plot_options *options, view last, bool prints_json,
                        char *const *inputs, size_t input_count);

/* Writes the view of an analysis that the options ask for, if any. */
void plot_analysis(const plot_options *options, const msfreq_analysis *analysis);

/* The same for the data alone. */
void plot_dataset(const plot_options *options, const msfreq_dataset *dataset);

/* Writes the picture and the series that were asked for, and releases the figure. */
void deliver_figure(const plot_options *options, figure *shown);

#endif
