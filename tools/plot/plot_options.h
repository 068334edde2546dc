/* The options that every command with a plot shares. */
#ifndef PLOT_OPTIONS_H
#define PLOT_OPTIONS_H

#include "plot/draw.h"

#include <argp.h>

typedef struct plot_options {
    const char *plot_path, *series_path;
    picture_format format;
    const char *view_name; /* NULL for the usual view */
    figure_layout layout;
} plot_options;

/* A child parser. At ARGP_KEY_INIT the parent points its state->child_inputs[] entry at a
 * plot_options that is all 0. Its option keys are from 0x1100 to 0x11ff. */
extern const struct argp plot_argp;

static inline bool wants_plot(const plot_options *options)
{
    return options->plot_path || options->series_path;
}

/* Exits as bad usage if the options do not go together. */
void check_plot_options(const plot_options *options, bool prints_json);

/* Computes the view of an analysis that the options ask for, or exits. */
msfreq_view *chosen_view(const plot_options *options, const msfreq_analysis *analysis);

/* Writes that view, if a plot is wanted. `column` names the data's values, or is NULL or "". */
void plot_analysis(const plot_options *options, const msfreq_analysis *analysis,
                   const char *column);

/* The same for the data alone. */
void plot_dataset(const plot_options *options, const msfreq_dataset *dataset, const char *column);

/* Writes the picture and the series that were asked for, and releases the figure. */
void deliver_figure(const plot_options *options, figure *shown);

#endif
