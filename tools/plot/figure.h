/* What a plot shows, apart from how it is drawn. Start one with its labels, and the rest 0. */
#ifndef FIGURE_H
#define FIGURE_H

#include <msfreq.h>
#include <stdbool.h>
#include <stdio.h>

enum {
    MOST_SERIES = 24,
    MOST_CURVES = 10 /* that can be told apart */
};

typedef enum picture_format {
    PICTURE_SVG,
    PICTURE_PNG,
    PICTURE_PDF
} picture_format;

typedef enum series_style {
    RAW_POINTS,    /* small and grey */
    BROAD_POINTS,  /* grey, and wide enough to show from behind a curve */
    BINNED_POINTS, /* black */
    CURVE,         /* in a colour and a dash pattern of its own; clipped to the points, if any */
    GUIDE          /* thin and black; clipped likewise */
} series_style;

typedef struct point {
    double x, y;
    double low, high; /* an interval around y, or both 0 */
} point;

typedef struct series {
    char name[80]; /* as in labels, _{...} is a subscript and ^{...} a superscript */
    series_style style;
    unsigned ink; /* which colour and dashes a curve has */
    size_t length;
    point *points;
} series;

typedef struct figure {
    const char *x_label, *y_label;
    bool linear_x, linear_y;
    double y_limit; /* if not 0, y is shown no further than this from 0 */
    size_t count;
    series at[MOST_SERIES];
} figure;

/* Returns a new series, whose `length` points are all 0. */
series *add_series(figure *self, series_style style, size_t length, const char *name, ...)
    __attribute__((format(printf, 4, 5)));

/* Copies the series of a view, which must outlive the figure, since it lends the labels. */
figure figure_of(const msfreq_view *view);

/* One row for each point: series, x, y, low, high. */
void write_series(const figure *self, FILE *stream);

void release_figure(figure *self);

#endif
