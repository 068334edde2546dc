/* The rows of a table as weighted points, for sums of smooth functions of z = log j. Where rows
 * are dense, a few points stand for many, so a likelihood costs the same for any table. */
#ifndef MSF_POINTS_H
#define MSF_POINTS_H

#include "model/model.h"

typedef struct msf_points {
    size_t length;
    double *x, *z;
    double *weights; /* some may be negative */
} msf_points;

/* Makes points of exact rows in `range`, with weights as shares of `items`, and leaves room for
 * `extra` more. `largest` is the key up to which the data go on. */
msfreq_status msf_points_condense(msf_table table, msf_range range, uint64_t largest, double items,
                                  size_t extra, msf_points *points, msfreq_error *error);

/* Makes room for `most` points. */
msfreq_status msf_points_start(msf_points *points, size_t most, msfreq_error *error);

static inline void msf_points_add(msf_points *points, double x, double z, double weight)
{
    points->x[points->length] = x;
    points->z[points->length] = z;
    points->weights[points->length++] = weight;
}

void msf_points_release(msf_points *points);

/* A view without the first `dropped` points. */
static inline msf_points msf_points_after(const msf_points *points, size_t dropped)
{
    return (msf_points){points->length - dropped, points->x + dropped, points->z + dropped,
                        points->weights + dropped};
}

/* The weighted mean of `values`, one for each point, and their standard deviation. */
void msf_points_describe(const msf_points *points, const double *values, double *mean,
                         double *deviation);

/* The weighted mean of log g. */
double msf_points_mean_log(const msf_points *points, const msf_term *term, const double *c);

#endif
