/* What a plot shows: the series of one or more of the library's views, and the user's own text. */
#ifndef FIGURE_H
#define FIGURE_H

#include <msfreq.h>
#include <stdio.h>

enum {
    MOST_CURVES = 10 /* that can be told apart */
};

typedef enum picture_format {
    PICTURE_SVG,
    PICTURE_PNG,
    PICTURE_PDF
} picture_format;

typedef struct series {
    char *name;    /* the library's, in which _{...} is a subscript and ^{...} a superscript */
    char *dataset; /* in an overlay, the user's name for the data; otherwise NULL */
    msfreq_series_style style;
    uint32_t ink; /* which colour and dashes it has */
    uint64_t length;
    double *x, *y, *low, *high;
} series;

/* What the user can set. NULL and 0 leave the usual. */
typedef struct figure_layout {
    const char *x_label, *y_label, *title;
    double width, height; /* in points */
} figure_layout;

/* Start one as all 0. */
typedef struct figure {
    figure_layout layout;
    msfreq_view *first_view; /* which gives the axes */
    char *column;            /* what all the data call their values, or "" */
    size_t count, datasets;
    series *at;
} figure;

/* Adds every series of `view`, and takes it over. `column` names the values, or is NULL or "". */
void add_view(figure *self, msfreq_view *view, const char *column);

/* The same for just the data and one `model`, in the next colour and under the name `dataset`. */
void overlay_view(figure *self, msfreq_view *view, const char *column, const char *dataset,
                  const char *model);

/* One row for each point: series, x, y, low, high. */
void write_series(const figure *self, FILE *stream);

void release_figure(figure *self);

#endif
