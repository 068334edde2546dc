/* A model is a plain value, so fits and rules hold their own copy. */
#ifndef MSF_MODEL_H
#define MSF_MODEL_H

#include "model/family.h"

/* The "shape" is g without its scale b0 = series.c[0]. */
struct msfreq_model {
    msfreq_family family;
    uint64_t xmin, xmax;
    msf_series series;
    double log_mass;   /* of the sum of the shape over the range, or infinity */
    double log_moment; /* the same for j times the shape, once msf_model_find_moment has run */
};

/* Sets all but log_moment, which searches and replicates do without. */
void msf_model_start(msfreq_model *model, msfreq_family family, const double *c, uint64_t xmin,
                     uint64_t xmax);

void msf_model_find_moment(msfreq_model *model);

/* Fails if rounding would swamp the differences between neighbouring probabilities. */
msfreq_status msf_model_check_precision(const msfreq_model *model, msfreq_error *error);

/* Fail with MSFREQ_ERROR_DIVERGES unless the probability mass, or θ, exists. */
msfreq_status msf_model_require_mass(const msfreq_model *model, msfreq_error *error);
msfreq_status msf_model_require_theta(const msfreq_model *model, msfreq_error *error);

/* The logarithm of the shape at each of `degrees`. */
void msf_model_log_shapes(const msfreq_model *model, const uint64_t *degrees, size_t length,
                          double *results);

/* For ascending, distinct degrees in the range: the logarithm of the shape at each, and of its sum
 * over the degrees of the range that lie above each, or below. */
void msf_model_accumulate(const msfreq_model *model, const uint64_t *degrees, size_t length,
                          bool above, double *log_shapes, double *log_sums);

#endif
