/**
 * msfreq_theory - what a growth process tends to, and the way back from a fit
 *
 * The exact limit of a process is a model. The copying process also has a mean-field theory, in
 * which in-links grow continuously; below, q = 1 - p, and m is the number of links a page.
 */
#ifndef MSFREQ_THEORY_H
#define MSFREQ_THEORY_H

#include "simulator.h"

/** What `msfreq_theory_mean_field` computes at a point. */
typedef enum msfreq_mean_field {
    MSFREQ_FIELD_TRAJECTORY = 0, /* at t/j >= 1: x_j(t) = (m p / q) ((t/j)^q - 1), of page j */
    MSFREQ_FIELD_TAIL = 1,       /* at k >= 0: F(k) = (q k / (m p) + 1)^(-1/q), the share from k */
    MSFREQ_FIELD_DENSITY = 2     /* at k >= 0: f(k) = -dF/dk */
} msfreq_mean_field;

/**
 * Makes the model, which the caller frees, that the degrees of a simulator's process tend to once
 * `shift` has been added to each. The shift is 1 for copying, and otherwise 0.
 *
 * Linear attachment tends to a beta model, uniform attachment to an exponential one, and a model's
 * kernel to that model. Independent links give the Poisson model of the positive degrees, for the
 * pages so far; it is near the binomial when p is small. Any other kernel, fitness, ageing, and a
 * process whose limit is a single degree or none, is `MSFREQ_ERROR_ARGUMENT`.
 */
MSFREQ_API msfreq_status msfreq_theory_limit(const msfreq_simulator *simulator,
                                             msfreq_model **model, int64_t *shift,
                                             msfreq_error *error);

/**
 * Finds how far a population is from a limit: the Kolmogorov-Smirnov distance between `model` and
 * the items of `dataset` that lie in its range. If there are none, that is `MSFREQ_ERROR_TOO_FEW`.
 */
MSFREQ_API msfreq_status msfreq_theory_distance(const msfreq_model *model,
                                                const msfreq_dataset *dataset, double *distance,
                                                msfreq_error *error);

/** Writes `quantity` of the copying process at each of `length` points, for 0 < `p` <= 1. */
MSFREQ_API msfreq_status msfreq_theory_mean_field(double p, uint64_t links,
                                                  msfreq_mean_field quantity, const double *points,
                                                  uint64_t length, double *values,
                                                  msfreq_error *error);

/** Returns 1 + 1/q, the exponent of the copying process's tail; NaN unless 0 <= `p` <= 1. */
MSFREQ_API double msfreq_theory_copying_exponent(double p);

/**
 * Finds the `p` for which copying has the tail of a beta, Yule-Simon, power-law or exponential
 * model. Another family is `MSFREQ_ERROR_ARGUMENT`, and an exponent of 2 or less
 * `MSFREQ_ERROR_DIVERGES`.
 */
MSFREQ_API msfreq_status msfreq_theory_copying_parameter(const msfreq_model *model, double *p,
                                                         msfreq_error *error);

/**
 * Finds the mixed process whose limit has the shape of a beta, Yule-Simon or exponential model, or
 * the tail of a power law. It fails as the function above does, and with `MSFREQ_ERROR_ARGUMENT`
 * if gamma is negative, which no mixed process gives.
 */
MSFREQ_API msfreq_status msfreq_theory_mixed_parameters(const msfreq_model *model, double *alpha,
                                                        double *beta, msfreq_error *error);

#endif
