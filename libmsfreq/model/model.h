/* A model is a plain value, so fits and rules hold their own copy.
 *
 * Its "shape" is g without the scale b0. For real values, x is a value divided by xmin, so nothing
 * depends on the data's unit, and each sum below is an integral over x. */
#ifndef MSF_MODEL_H
#define MSF_MODEL_H

#include "data/table.h"
#include "model/families/spline.h"

/* A range of keys, as in a table. */
typedef struct msf_range {
    bool real;
    uint64_t first, last;
} msf_range;

struct msfreq_model {
    const msf_family *family;
    bool real;
    uint64_t xmin, xmax;
    double log_mass;   /* of the sum of the shape over the range, or infinity */
    double log_moment; /* the same for x times the shape, once msf_model_find_moment has run */
    msf_series series; /* of the shape, unless it is made of pieces */
    size_t length;
    double c[MSF_MOST_COEFFICIENTS];
};

/* What a real range divides its values by; 0 for whole numbers. */
static inline double msf_range_unit(msf_range range)
{
    return range.real ? msf_key_value(true, range.first) : 0;
}

static inline msf_range msf_model_range(const msfreq_model *model)
{
    return (msf_range){model->real, model->xmin, model->xmax};
}

/* The x of one key. */
static inline double msf_range_x(msf_range range, uint64_t key)
{
    return range.real ? msf_key_value(true, key) / msf_range_unit(range) : (double)key;
}

/* Writes the x of each key, and z = log x. */
void msf_range_place(msf_range range, const uint64_t *keys, size_t length, double *x, double *z);

/* Sets the shape alone, from `length` coefficients. */
void msf_model_set(msfreq_model *model, const msf_family *family, msf_range range, const double *c,
                   size_t length);

/* Sets all but log_moment, which searches and replicates do without. */
void msf_model_start(msfreq_model *model, const msf_family *family, msf_range range,
                     const double *c, size_t length);

void msf_model_find_moment(msfreq_model *model);

/* Checks a caller's coefficients, and makes a whole model of them for the caller to free. */
msfreq_status msf_model_new(const msf_family *family, msf_range range, const double *c,
                            size_t length, msfreq_model **model, msfreq_error *error);

/* How many numbers a fit of this model estimates, apart from its scale. */
size_t msf_model_freedom(const msfreq_model *model);

/* Fails if rounding would swamp the differences between neighbouring probabilities. */
msfreq_status msf_model_check_precision(const msfreq_model *model, msfreq_error *error);

/* Fail with MSFREQ_ERROR_DIVERGES unless the probability mass, or θ, exists. θ, and all that
 * follows from it, also needs whole numbers. */
msfreq_status msf_model_require_mass(const msfreq_model *model, msfreq_error *error);
msfreq_status msf_model_require_theta(const msfreq_model *model, msfreq_error *error);

/* Fails for a real model, naming the function to call instead. */
msfreq_status msf_model_require_whole(const msfreq_model *model, const char *instead,
                                      msfreq_error *error);

/* The logarithm of the shape at up to MSF_BATCH points; at any number of keys; and at one. */
void msf_model_log_values(const msfreq_model *model, const double *x, const double *z,
                          size_t length, double *results);
void msf_model_log_shapes(const msfreq_model *model, const uint64_t *degrees, size_t length,
                          double *results);
double msf_model_log_shape(const msfreq_model *model, uint64_t degree);

/* The logarithm of the sum of the shape over the keys from `first` to `last`. */
double msf_model_log_sum(const msfreq_model *model, uint64_t first, uint64_t last);

/* The next z above this one up to which x^power times the shape is monotone, or infinity. */
double msf_model_next_turn(const msfreq_model *model, double power, double z);

/* For ascending, distinct whole degrees in the range: the logarithm of the shape at each, and of
 * its sum over the degrees of the range that lie above each, or below. */
void msf_model_accumulate(const msfreq_model *model, const uint64_t *degrees, size_t length,
                          bool above, double *log_shapes, double *log_sums);

#endif
