/* Choosing how many of the largest values each estimator of the tail index should use. */
#ifndef MSF_DOUBLE_BOOTSTRAP_H
#define MSF_DOUBLE_BOOTSTRAP_H

#include "estimate/settings.h"
#include "tail/index.h"

/* What the data and their resamples give above one threshold. */
typedef struct msf_hill_point {
    double items, threshold, grain;
    msf_indices value;
    double error[MSF_INDEX_ESTIMATORS]; /* the standard error of each ξ */
    /* In the larger and in the smaller resamples. */
    double mean_squared_gap[2][MSF_INDEX_ESTIMATORS];
} msf_hill_point;

/* The points of a Hill plot, from the highest threshold down. */
typedef struct msf_hill_curve {
    size_t length;
    msf_hill_point *at; /* free it, even after a failure */
} msf_hill_curve;

/* The table must have items. Of the settings, this uses the seed, the threads and the progress. */
msfreq_status msf_trace_hill_curve(const msfreq_fitter *settings, msf_table table,
                                   uint64_t replicates, msf_hill_curve *curve, msfreq_error *error);

/* The point whose number of items is nearest, in ratio, to `items`. */
const msf_hill_point *msf_hill_point_near(const msf_hill_curve *curve, double items);

/* Finds, for each estimator, the point at which its mean squared error is thought to be least. */
void msf_choose_hill_points(const msf_hill_curve *curve,
                            const msf_hill_point *best[MSF_INDEX_ESTIMATORS]);

#endif
