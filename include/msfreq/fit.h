/**
 * msfreq_fit - a model fitted to a dataset
 *
 * The result of `msfreq_fitter_fit`: a model, and how well it describes the items in its range.
 * Every fit has every measure of error, whichever method made it.
 */
#ifndef MSFREQ_FIT_H
#define MSFREQ_FIT_H

#include "model.h"

/** How a model is fitted. */
typedef enum msfreq_method {
    MSFREQ_LEAST_SQUARES = 0, /* on the logarithms of binned counts */
    MSFREQ_LIKELIHOOD = 1,    /* exact, with every item weighed alike */
    MSFREQ_METHOD_AUTO = 2,   /* a fitter's default; a fit has one of the others */
    MSFREQ_BALANCED = 3       /* likelihood that weighs the tail more if it must */
} msfreq_method;

/** What to know before trusting a fit's parameters. These are bits. */
typedef enum msfreq_fit_flag {
    MSFREQ_FIT_CONSTRAINED = 1, /* it needed a constraint to bring theta near S */
    MSFREQ_FIT_ON_BOUNDARY = 2, /* the optimum is on the edge of the family */
    MSFREQ_FIT_AT_INFINITY = 4, /* there is no finite optimum; this model is near the limit */
    MSFREQ_FIT_UNIDENTIFIED = 8 /* the data cannot tell some parameters apart */
} msfreq_fit_flag;

typedef struct msfreq_fit msfreq_fit;

/** Releases `fit`, and the model that it lends. */
MSFREQ_API void msfreq_fit_free(msfreq_fit *fit);

/** Lends the model, which lasts as long as the fit. Its g_j is the expected count of degree j. */
MSFREQ_API const msfreq_model *msfreq_fit_model(const msfreq_fit *fit);

/** Returns the method. */
MSFREQ_API msfreq_method msfreq_fit_method(const msfreq_fit *fit);

/** Returns the `msfreq_fit_flag` bits that apply; 0 for an ordinary fit. */
MSFREQ_API uint32_t msfreq_fit_flags(const msfreq_fit *fit);

/** Returns a phrase that explains the flags, or "". It lasts as long as the library is loaded. */
MSFREQ_API const char *msfreq_fit_note(const msfreq_fit *fit);

/** Returns the number of items that were fitted: those in the range, less any far outliers. */
MSFREQ_API uint64_t msfreq_fit_items(const msfreq_fit *fit);

/** Returns the sum of their degrees, which theta estimates, or 0 for a dataset with any trait. */
MSFREQ_API uint64_t msfreq_fit_size(const msfreq_fit *fit);

/** Returns the largest of their degrees, or 0 if they are real values. */
MSFREQ_API uint64_t msfreq_fit_max_degree(const msfreq_fit *fit);

/**
 * Returns the root mean square of the errors in the bins' log densities, over their spread from
 * lowest to highest. If the bins are all level, there is no spread, and it is not divided.
 */
MSFREQ_API double msfreq_fit_nrmse(const msfreq_fit *fit);

/**
 * Returns the Kolmogorov-Smirnov distance: the largest gap between the CDFs of the data and the
 * model, on both sides of every step in the range.
 *
 * This, the tail factor and the likelihood are NaN for a least-squares fit that has no probability
 * mass, which `msfreq_model_log_total` shows by being infinite.
 */
MSFREQ_API double msfreq_fit_ks(const msfreq_fit *fit);

/**
 * Returns the largest factor by which the model is wrong about the number of items at or above a
 * value, wherever the data or the model have at least 20 there. Since 0.2.0.
 */
MSFREQ_API double msfreq_fit_tail_factor(const msfreq_fit *fit);

/**
 * Returns 1 if the model describes the data: its tail factor is at most 2, and its KS distance is
 * at most 0.05, or 1.36 over the root of the number of items if that is more. This is a practical
 * tolerance, not a test. Since 0.2.0.
 */
MSFREQ_API int32_t msfreq_fit_describes(const msfreq_fit *fit);

/**
 * Returns how much more the tail was weighed: from 0, which is plain likelihood, to 1, at which
 * each halving of the rank counts alike. It is NaN for least squares. Since 0.2.0.
 */
MSFREQ_API double msfreq_fit_weighting(const msfreq_fit *fit);

/** Returns the log-likelihood of the items that were fitted, or NaN if their counts are fractional.
 */
MSFREQ_API double msfreq_fit_log_likelihood(const msfreq_fit *fit);

/** Returns Akaike's criterion, 2 k - 2 log L for k free parameters. Lower is better. */
MSFREQ_API double msfreq_fit_aic(const msfreq_fit *fit);

/** Returns the Bayesian criterion, k log(items) - 2 log L. Lower is better. */
MSFREQ_API double msfreq_fit_bic(const msfreq_fit *fit);

/**
 * Returns the covariance of two named parameters, at a fixed range and weighting. It is NaN for
 * fractional counts. It is also NaN for least squares and for a flagged fit, where its theory does
 * not hold: bootstrap them.
 */
MSFREQ_API double msfreq_fit_covariance(const msfreq_fit *fit, const char *first,
                                        const char *second);

/** Returns the standard error of a named parameter, or NaN as above. */
MSFREQ_API double msfreq_fit_standard_error(const msfreq_fit *fit, const char *name);

#endif
