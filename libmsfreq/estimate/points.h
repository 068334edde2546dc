/* The rows of a table as weighted points, for sums of smooth functions of z = log j. Where rows
 * are dense, a few points stand for many, so a likelihood costs the same for any table. */
#ifndef MSF_POINTS_H
#define MSF_POINTS_H

#include "data/dataset.h"
#include "numeric/series.h"

typedef struct msf_points {
    size_t length;
    double *x, *z;
    double *weights; /* some may be negative */
    double items;    /* for a weight of 1: as shares, weights are the same if counts are scaled */
} msf_points;

/* The first `kept` rows become the first points, one each, so that those can be dropped in turn. */
msfreq_status msf_points_condense(msf_table table, size_t kept, msf_points *points,
                                  msfreq_error *error);

void msf_points_release(msf_points *points);

/* A view without the first `dropped` points. */
static inline msf_points msf_points_after(const msf_points *points, size_t dropped)
{
    return (msf_points){points->length - dropped, points->x + dropped, points->z + dropped,
                        points->weights + dropped, points->items};
}

/* The weighted mean of `values`, one for each point, and their standard deviation. */
void msf_points_describe(const msf_points *points, const double *values, double *mean,
                         double *deviation);

/* The weighted mean of log g. */
double msf_points_mean_log(const msf_points *points, const msf_term *term, const double *c);

#endif
