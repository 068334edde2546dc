/**
 * msfreq_bootstrap - goodness of fit and intervals, by simulation
 *
 * A bootstrap repeats a fit, by any method and with any search for `xmin`, on many replicates
 * of the data. Each is drawn as a table, so its cost follows the distinct degrees and not the
 * number of items. The fitter's seed fixes the result at any thread count.
 *
 * A balanced fit keeps its weighting, and a spline its knots. Replicates of rounded real values are
 * rounded alike. Fractional counts have no bootstrap.
 *
 * A replicate that cannot be fitted, say because all its items have one degree, is "degenerate".
 * It is counted and left out.
 */
#ifndef MSFREQ_BOOTSTRAP_H
#define MSFREQ_BOOTSTRAP_H

#include "analyser.h"
#include "fitter.h"

/**
 * The two kinds of replicate. These are bits.
 *
 * Goodness of fit is the semi-parametric test of Clauset, Shalizi and Newman (2009): items in the
 * fit's range come from the model, and those below it from the data. For intervals, all the items
 * are drawn from the data, so they do not assume that the model is true.
 */
typedef enum msfreq_bootstrap_part {
    MSFREQ_BOOTSTRAP_GOODNESS = 1,
    MSFREQ_BOOTSTRAP_INTERVALS = 2
} msfreq_bootstrap_part;

typedef struct msfreq_bootstrap msfreq_bootstrap;

/**
 * Fits `family`, then draws and fits `replicates` of each kind in `parts`. More than a million is
 * `MSFREQ_ERROR_LIMIT`. A fit with no probability mass has nothing to draw from, so it gets no
 * p-value.
 */
MSFREQ_API msfreq_status msfreq_fitter_bootstrap(const msfreq_fitter *fitter,
                                                 const msfreq_dataset *dataset,
                                                 msfreq_family family, uint64_t replicates,
                                                 uint32_t parts, msfreq_bootstrap **bootstrap,
                                                 msfreq_error *error);

/** Releases `bootstrap`, and the fit that it lends. */
MSFREQ_API void msfreq_bootstrap_free(msfreq_bootstrap *bootstrap);

/** Lends the fit to the data themselves. */
MSFREQ_API const msfreq_fit *msfreq_bootstrap_fit(const msfreq_bootstrap *bootstrap);

/** Returns how many replicates of one kind were fitted. */
MSFREQ_API uint64_t msfreq_bootstrap_replicates(const msfreq_bootstrap *bootstrap,
                                                msfreq_bootstrap_part part);

/** Returns how many replicates of one kind were degenerate. */
MSFREQ_API uint64_t msfreq_bootstrap_degenerate(const msfreq_bootstrap *bootstrap,
                                                msfreq_bootstrap_part part);

/**
 * Returns the share of replicates whose KS distance is at least the data's, or NaN if none was
 * fitted. A small value, below 0.1 by custom, rules the model out.
 */
MSFREQ_API double msfreq_bootstrap_p_value(const msfreq_bootstrap *bootstrap);

/** Returns the Monte Carlo standard error of the p-value. */
MSFREQ_API double msfreq_bootstrap_p_value_error(const msfreq_bootstrap *bootstrap);

/**
 * Copies a parameter, or "xmin", from each fitted replicate for intervals; NaN where that fit has
 * no such parameter.
 */
MSFREQ_API msfreq_status msfreq_bootstrap_values(const msfreq_bootstrap *bootstrap,
                                                 const char *name, double *values,
                                                 uint64_t capacity, msfreq_error *error);

/**
 * Writes the percentile interval of a parameter, or of "xmin", at a `level` such as 0.95.
 *
 * Replicates that lack the parameter are left out; `used`, which may be NULL, receives how many
 * had it. If fewer than two had, that is `MSFREQ_ERROR_TOO_FEW`.
 */
MSFREQ_API msfreq_status msfreq_bootstrap_interval(const msfreq_bootstrap *bootstrap,
                                                   const char *name, double level, double *lower,
                                                   double *upper, uint64_t *used,
                                                   msfreq_error *error);

/**
 * The same for the attachment exponent nu, which it derives for each replicate, up to the largest
 * degree of the data themselves. It uses the threads and the callback of the analyser.
 */
MSFREQ_API msfreq_status msfreq_analyser_exponent_interval(const msfreq_analyser *analyser,
                                                           const msfreq_bootstrap *bootstrap,
                                                           double level, double *lower,
                                                           double *upper, uint64_t *used,
                                                           msfreq_error *error);

#endif
