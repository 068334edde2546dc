/**
 * msfreq_view - the series behind one plot
 *
 * A view holds everything that a plot shows, apart from how it is drawn. In its labels and in the
 * names of its series, _{...} is a subscript and ^{...} a superscript. Functions take the place of
 * a series, from 0, in the order in which to draw them.
 *
 * Everything here is since 0.2.0.
 */
#ifndef MSFREQ_VIEW_H
#define MSFREQ_VIEW_H

#include "dataset.h"

/** What a series stands for. Points should set the range of the axes, and lines be clipped to it.
 */
typedef enum msfreq_series_style {
    MSFREQ_SERIES_RAW = 0,      /* many scattered points, best small and faint */
    MSFREQ_SERIES_STEPS = 1,    /* points that a curve will lie over, best broad and faint */
    MSFREQ_SERIES_ESTIMATE = 2, /* a few points to stress, with any intervals as bars */
    MSFREQ_SERIES_CURVE = 3,    /* a line in a colour of its own, with any intervals as a band */
    MSFREQ_SERIES_GUIDE = 4     /* a thin line for reference */
} msfreq_series_style;

typedef struct msfreq_view msfreq_view;

/** Computes a view of the data alone: "counts", "ccdf", "attachment" or "rank". */
MSFREQ_API msfreq_status msfreq_dataset_view(const msfreq_dataset *dataset, const char *name,
                                             msfreq_view **view, msfreq_error *error);

/** Releases `view`, and the text that it lends. */
MSFREQ_API void msfreq_view_free(msfreq_view *view);

/**
 * Lends the text called `name`: "x_label", "y_label" or "caption"; or "x_scale" or "y_scale", which
 * is "log" or "linear". Returns NULL for any other name.
 */
MSFREQ_API const char *msfreq_view_text(const msfreq_view *view, const char *name);

/** Returns how far from 0 a linear y axis is worth showing, or 0 if all of it is. */
MSFREQ_API double msfreq_view_y_limit(const msfreq_view *view);

/** Returns the number of series. */
MSFREQ_API uint64_t msfreq_view_length(const msfreq_view *view);

/**
 * Describes a series: its name, which the view lends; its style; a small number that picks the
 * colour of a curve, and is the same for a model in every view; and how many points it has. Any
 * result may be NULL.
 */
MSFREQ_API msfreq_status msfreq_view_series(const msfreq_view *view, uint64_t index,
                                            const char **name, msfreq_series_style *style,
                                            uint32_t *colour, uint64_t *length,
                                            msfreq_error *error);

/**
 * Copies the points of a series. `low` and `high` are an interval around y, or both NaN. Any array
 * may be NULL.
 */
MSFREQ_API msfreq_status msfreq_view_points(const msfreq_view *view, uint64_t index, double *x,
                                            double *y, double *low, double *high, uint64_t capacity,
                                            msfreq_error *error);

#endif
