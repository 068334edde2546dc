/* All that a likelihood needs to know of a table, with or without weights.
 *
 * The log-likelihood of one item is the weighted mean of log g over the exact values, and of the
 * logarithm of its sum over each class, less the logarithm of the weighted sum of g over the range.
 */
#ifndef MSF_EVIDENCE_H
#define MSF_EVIDENCE_H

#include "estimate/points.h"

typedef struct msf_evidence {
    msf_range range;
    /* The exact values, and then one point inside each class, which carries the class's weight. */
    msf_points points;
    size_t class_count;
    msf_range *classes;
    const double *levels; /* NULL, or the factor by which each point's weight was raised */

    /* The weighted sum of g is that over `nodes`, and `rest_weight` times that from key `rest` on.
     * If there are nodes, the exact values lie at the first of them, in order. */
    msf_points nodes;
    uint64_t rest;
    double rest_weight;

    double latest_cut_off; /* the largest be allowed */
} msf_evidence;

/* The last exact rows of a table, condensed once for all the candidates of a search that lie before
 * them. */
typedef struct msf_far_rows {
    msf_range range; /* that they were placed in */
    size_t rows;
    msf_points points; /* weighted by their counts */
} msf_far_rows;

/* Condenses the exact rows from number `first` on. Release their points. */
msfreq_status msf_far_rows_of(msf_table table, size_t first, msf_far_rows *far,
                              msfreq_error *error);

/* The evidence of plain likelihood, from a table with this many items. `far` may be NULL. */
msfreq_status msf_evidence_of(msf_table table, msf_range range, double items,
                              const msf_far_rows *far, msf_evidence *evidence, msfreq_error *error);

void msf_evidence_release(msf_evidence *evidence);

/* Adds a class, after all the exact values. There must be room. */
void msf_evidence_add_class(msf_evidence *evidence, uint64_t first, uint64_t last, double weight);

static inline msf_points msf_exact_points(const msf_evidence *evidence)
{
    msf_points exact = evidence->points;
    exact.length -= evidence->class_count;
    return exact;
}

/* The sum of the points' weights. */
double msf_evidence_weight(const msf_evidence *evidence);

/* The part of the log-likelihood that is a mean over the data. */
double msf_evidence_mean_log(const msf_evidence *evidence, const msfreq_model *model);

/* The whole log-likelihood of one item. It also writes the logarithm of the weighted sum of g. */
double msf_evidence_log_likelihood(const msf_evidence *evidence, const msfreq_model *model,
                                   double *log_total);

/* A frame for data with these moments. */
msf_frame msf_frame_of(msf_range range, double centre, double spread, double mean);
msf_frame msf_evidence_frame(const msf_evidence *evidence);

#endif
