/**
 * msfreq_model - a frequency model on a range of degrees
 *
 * A model is a positive sequence g_j on the degrees from `xmin` to `xmax`, and 0 elsewhere. It has
 * two normalisations, either of which may fail to exist:
 *
 * - The probability mass g_j / total adds up to 1.
 * - The frequency f_j = g_j / theta of Favati et al. (2020), where theta is the sum of j g_j, has
 *   degrees that add up to 1. A model "converges" when theta is finite, and only then has an
 *   attachment rule.
 *
 * A model of real values has the same formula as a density, with integrals for the sums. Use the
 * functions that end in `_real` on it. It has no frequencies or attachment rule.
 *
 * Wherever a function of this library takes `xmax`, both 0 and `UINT64_MAX` (or infinity) mean that
 * the range has no end. No function's cost depends on the length of the range, or on how slowly the
 * terms decay.
 */
#ifndef MSFREQ_MODEL_H
#define MSFREQ_MODEL_H

#include "bins.h"
#include "dataset.h"

/**
 * The families of models. With z = log j, each has log g_j = b0 plus the terms below, five
 * coefficients, and the customary parameters named after it. Those in brackets follow from the
 * others, and are NaN where they do not exist.
 *
 * - power-law: b1 z. `alpha` = -b1.
 * - log-normal: b1 z + b2 z^2. `mu`, `sigma`.
 * - cut-off: b1 z + be j. `alpha` = -b1, `lambda` = -be.
 * - cubic-cut-off: b1 z + b2 z^2 + b3 z^3 + be j. `b1`, `b2`, `b3`, `lambda` = -be.
 * - exponential: be j. `lambda` = -be.
 * - beta: log B(gamma + j, rho), with gamma > -1. `gamma`, `rho` (`r` and `s` of the linear rule
 *   r + s j; `alpha` and `beta` of the mixed model).
 * - yule-simon: beta with gamma = 0. `rho`.
 * - stretched-exponential: (beta - 1) z - lambda (j^beta - 1). `lambda`, `beta`.
 * - poisson: j log lambda - lambda - log j!. `lambda`.
 * - spline-cut-off: be j plus a cubic spline in z, which goes on with slope b1 past its last knot.
 *   `alpha` = -b1, `lambda` = -be.
 *
 * Beta, yule-simon and poisson are only for whole numbers.
 *
 * The coefficients of the first five are b0, b1, b2, b3, be, with be <= 0. Those of beta and
 * yule-simon are b0, gamma, rho, 0, 0; of the stretched exponential b0, log(lambda beta), beta, 0,
 * 0, which still describe its power-law limit at beta = 0; of poisson b0, 0, 0, 0, log lambda.
 * Spline-cut-off has b0, b1, 0, 0, be, and then the z of its K knots and its K + 2 B-spline
 * weights.
 */
typedef enum msfreq_family {
    MSFREQ_BETA = 0,
    MSFREQ_POWER_LAW = 1,
    MSFREQ_LOG_NORMAL = 2,
    MSFREQ_CUT_OFF = 3,
    MSFREQ_CUBIC_CUT_OFF = 4,
    MSFREQ_EXPONENTIAL = 5,
    MSFREQ_STRETCHED_EXPONENTIAL = 6,
    MSFREQ_POISSON = 7,
    MSFREQ_YULE_SIMON = 8,
    MSFREQ_SPLINE_CUT_OFF = 9
} msfreq_family;

/** What `msfreq_model_evaluate` computes at a degree j. */
typedef enum msfreq_quantity {
    MSFREQ_EXPECTED_COUNT = 0, /* g_j; for a fit, the number of items it expects */
    MSFREQ_PMF = 1,            /* P(X = j), or the density of a real model */
    MSFREQ_LOG_PMF = 2,        /* its logarithm, which does not underflow */
    MSFREQ_CDF = 3,            /* P(X <= j) */
    MSFREQ_CCDF = 4,           /* P(X >= j) */
    MSFREQ_FREQUENCY = 5,      /* f_j */
    MSFREQ_FREQUENCY_TAIL = 6, /* p_j, the sum of f_i over i > j */
    MSFREQ_ATTACHMENT_RATE = 7 /* delta_j = p_j / f_j; infinite below xmin, 0 from xmax on */
} msfreq_quantity;

typedef struct msfreq_model msfreq_model;

/** Returns a family's name, such as "cubic-cut-off", or NULL past the last family. */
MSFREQ_API const char *msfreq_family_name(msfreq_family family);

/** Finds the family called `name`. The error lists the names. */
MSFREQ_API msfreq_status msfreq_family_from_name(const char *name, msfreq_family *family,
                                                 msfreq_error *error);

/** Returns the name of a family's parameter number `index`, from 0, or NULL past the last. */
MSFREQ_API const char *msfreq_family_parameter_name(msfreq_family family, uint64_t index);

/** Returns how many of a family's parameters are free. They come first. */
MSFREQ_API uint64_t msfreq_family_free_parameters(msfreq_family family);

/**
 * Makes a model from its `length` free parameters. It is scaled so that g_j is the probability
 * mass, if there is one.
 *
 * A model so extreme that double precision cannot normalise it is `MSFREQ_ERROR_NUMERIC`.
 */
MSFREQ_API msfreq_status msfreq_model_from_parameters(msfreq_family family,
                                                      const double *parameters, uint64_t length,
                                                      uint64_t xmin, uint64_t xmax,
                                                      msfreq_model **model, msfreq_error *error);

/** The same for a model of real values, with parameters in their own units. Since 0.2.0. */
MSFREQ_API msfreq_status msfreq_model_from_parameters_real(msfreq_family family,
                                                           const double *parameters,
                                                           uint64_t length, double xmin,
                                                           double xmax, msfreq_model **model,
                                                           msfreq_error *error);

/**
 * Makes a model of whole numbers from its `length` coefficients. With the family and the range,
 * they restore it exactly. `msfreq_analysis_model` restores a fit of any kind.
 */
MSFREQ_API msfreq_status msfreq_model_from_coefficients(msfreq_family family,
                                                        const double *coefficients, uint64_t length,
                                                        uint64_t xmin, uint64_t xmax,
                                                        msfreq_model **model, msfreq_error *error);

/** Releases a model that a function made for the caller, not one that a fit lends. */
MSFREQ_API void msfreq_model_free(msfreq_model *model);

/** Returns the family. */
MSFREQ_API msfreq_family msfreq_model_family(const msfreq_model *model);

/** Returns 1 for a model of real values, and 0 for one of whole numbers. Since 0.2.0. */
MSFREQ_API int32_t msfreq_model_is_real(const msfreq_model *model);

/** Returns the first degree of the range, or 0 for a real model. */
MSFREQ_API uint64_t msfreq_model_xmin(const msfreq_model *model);

/** Returns the last degree of the range, `UINT64_MAX` if it has none, or 0 for a real model. */
MSFREQ_API uint64_t msfreq_model_xmax(const msfreq_model *model);

/** Returns the number of coefficients: 5, or more for spline-cut-off. Since 0.2.0. */
MSFREQ_API uint64_t msfreq_model_coefficient_count(const msfreq_model *model);

/** Copies the coefficients. Those of a real model are for values divided by `xmin`. */
MSFREQ_API msfreq_status msfreq_model_coefficients(const msfreq_model *model, double *coefficients,
                                                   uint64_t capacity, msfreq_error *error);

/**
 * Returns the parameter called `name`, or NaN if the model has none: a log-normal with b2 >= 0,
 * for one, has no `mu` or `sigma`. The names "xmin" and "xmax" give the range of any model.
 */
MSFREQ_API double msfreq_model_parameter(const msfreq_model *model, const char *name);

/** Returns 1 if theta is finite, and 0 if not. */
MSFREQ_API int32_t msfreq_model_converges(const msfreq_model *model);

/** Returns the logarithm of theta, the sum of j g_j, or infinity. A sound fit has theta near S. */
MSFREQ_API double msfreq_model_log_theta(const msfreq_model *model);

/** Returns the logarithm of the sum of g_j, or infinity. A sound fit has a sum near N. */
MSFREQ_API double msfreq_model_log_total(const msfreq_model *model);

/**
 * Writes `quantity` at each of `length` degrees, which may come in any order. Ascending order is
 * the fastest. A quantity whose normalisation does not exist is `MSFREQ_ERROR_DIVERGES`.
 */
MSFREQ_API msfreq_status msfreq_model_evaluate(const msfreq_model *model, msfreq_quantity quantity,
                                               const uint64_t *degrees, uint64_t length,
                                               double *values, msfreq_error *error);

/**
 * The same at `length` real values. A model of whole numbers has no mass between them. Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_model_evaluate_real(const msfreq_model *model,
                                                    msfreq_quantity quantity, const double *values,
                                                    uint64_t length, double *results,
                                                    msfreq_error *error);

/**
 * For each bin, writes the natural logarithm of its density over g at its degree: what least
 * squares makes small. Bin the same range as the model's.
 */
MSFREQ_API msfreq_status msfreq_model_residuals(const msfreq_model *model, const msfreq_bins *bins,
                                                double *residuals, uint64_t capacity,
                                                msfreq_error *error);

/**
 * For each of `length` probabilities from 0 to 1, writes the smallest degree whose CDF reaches it.
 * An answer past 64 bits is `MSFREQ_ERROR_OVERFLOW`.
 */
MSFREQ_API msfreq_status msfreq_model_quantiles(const msfreq_model *model,
                                                const double *probabilities, uint64_t length,
                                                uint64_t *degrees, msfreq_error *error);

/** The same for any model. A real value past the largest double is infinite. Since 0.2.0. */
MSFREQ_API msfreq_status msfreq_model_quantiles_real(const msfreq_model *model,
                                                     const double *probabilities, uint64_t length,
                                                     double *values, msfreq_error *error);

/**
 * Draws `length` independent degrees, exactly. A draw past 64 bits, which a power law with `alpha`
 * near 1 can make, is `MSFREQ_ERROR_OVERFLOW`: give the model an `xmax`.
 */
MSFREQ_API msfreq_status msfreq_model_sample(const msfreq_model *model, uint64_t seed,
                                             uint64_t *degrees, uint64_t length,
                                             msfreq_error *error);

/** The same for any model. A real value past the largest double is infinite. Since 0.2.0. */
MSFREQ_API msfreq_status msfreq_model_sample_real(const msfreq_model *model, uint64_t seed,
                                                  double *values, uint64_t length,
                                                  msfreq_error *error);

/**
 * Draws `items` independent degrees straight into a dataset, at a cost that follows its rows. A
 * request that would make more than about 20 million rows, or 100 million real values, is
 * `MSFREQ_ERROR_LIMIT`.
 */
MSFREQ_API msfreq_status msfreq_model_sample_dataset(const msfreq_model *model, uint64_t seed,
                                                     uint64_t items, msfreq_dataset **dataset,
                                                     msfreq_error *error);

#endif
