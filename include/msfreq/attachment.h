/**
 * msfreq_attachment - an attachment rule in closed form
 *
 * The result of `msfreq_analyser_analyse`. It approximates a model's delta_j by xi_j, whose
 * logarithm is a cubic in z = log j, and its p_j by pi_j = xi_j f_j. The exact p_j and delta_j come
 * from `msfreq_model_evaluate`, and the rule that the data imply with no model from
 * `msfreq_bins_attachment_rates`.
 */
#ifndef MSFREQ_ATTACHMENT_H
#define MSFREQ_ATTACHMENT_H

#include "error.h"

/** How the exponent compares with 1. */
typedef enum msfreq_regime {
    MSFREQ_SUBLINEAR = 0,
    MSFREQ_PSEUDO_LINEAR = 1,
    MSFREQ_SUPERLINEAR = 2
} msfreq_regime;

/** What `msfreq_attachment_evaluate` computes at a degree j. */
typedef enum msfreq_rule_quantity {
    MSFREQ_RULE_RATE = 0,     /* xi_j */
    MSFREQ_RULE_TAIL = 1,     /* pi_j */
    MSFREQ_RULE_STRENGTH = 2, /* s_j = xi_j / j^nu, at most 1 from jmin to the largest degree */
    MSFREQ_RULE_SLOPE = 3     /* the local slope, d log xi / d log j */
} msfreq_rule_quantity;

typedef struct msfreq_attachment msfreq_attachment;

/** Releases `attachment`. */
MSFREQ_API void msfreq_attachment_free(msfreq_attachment *attachment);

/**
 * Returns nu, the smallest exponent with xi_j <= j^nu from jmin to the largest degree. It is an
 * envelope, not a slope: the linear rule s j with s < 1 has nu a little under 1.
 */
MSFREQ_API double msfreq_attachment_exponent(const msfreq_attachment *attachment);

/**
 * Returns the a for which delta_j is nearest to a multiple of j^a: its slope on logarithmic axes,
 * with each degree weighed by the links that it received. It is 0 for uniform attachment and 1 for
 * proportional attachment, and compares with an exponent that is measured from events.
 */
MSFREQ_API double msfreq_attachment_slope(const msfreq_attachment *attachment);

/** Returns whether nu is below, near or above 1. */
MSFREQ_API msfreq_regime msfreq_attachment_regime(const msfreq_attachment *attachment);

/** Returns the jmin that was used. */
MSFREQ_API uint64_t msfreq_attachment_jmin(const msfreq_attachment *attachment);

/** Returns epsilon_p, the NRMSE of pi_j against p_j. */
MSFREQ_API double msfreq_attachment_tail_error(const msfreq_attachment *attachment);

/** Returns epsilon_delta, the NRMSE of xi_j against delta_j. */
MSFREQ_API double msfreq_attachment_rate_error(const msfreq_attachment *attachment);

/** Copies the four coefficients of log xi_j = d0 + d1 z + d2 z^2 + d3 z^3. */
MSFREQ_API msfreq_status msfreq_attachment_coefficients(const msfreq_attachment *attachment,
                                                        double *coefficients, uint64_t capacity,
                                                        msfreq_error *error);

/** Writes `quantity` at each of `length` positive degrees. */
MSFREQ_API msfreq_status msfreq_attachment_evaluate(const msfreq_attachment *attachment,
                                                    msfreq_rule_quantity quantity,
                                                    const uint64_t *degrees, uint64_t length,
                                                    double *values, msfreq_error *error);

#endif
