/**
 * msfreq_fitter - fitting models to a dataset
 *
 * A fitter holds the method and the range of a fit. `msfreq_fitter_analyse` does the whole job, and
 * `msfreq_fitter_fit` fits one family. By default a fit is balanced, from the smallest value in the
 * data upwards.
 *
 * Likelihood weighs all items alike, and so follows the many small degrees. Least squares weighs
 * all scales of degree alike. The balanced fit is likelihood when that describes the data, and
 * weighs the tail more only as far as it must. It leaves out up to three items that lie absurdly
 * far beyond the rest.
 *
 * A fit fails with `MSFREQ_ERROR_TOO_FEW` when the range has too few bins or distinct degrees for
 * the family, `MSFREQ_ERROR_NO_OPTIMUM` when all its items have one degree, and
 * `MSFREQ_ERROR_NUMERIC` when the degrees are too close together, for their size, for double
 * precision. Time and memory follow the rows of the dataset.
 */
#ifndef MSFREQ_FITTER_H
#define MSFREQ_FITTER_H

#include "analyser.h"
#include "analysis.h"
#include "binner.h"
#include "fit.h"

typedef struct msfreq_fitter msfreq_fitter;

/** Returns a fitter with the default settings. */
MSFREQ_API msfreq_fitter *msfreq_fitter_new(void);

/** Returns a fitter with the same settings, or NULL if memory has run out. Since 0.2.0. */
MSFREQ_API msfreq_fitter *msfreq_fitter_copy(const msfreq_fitter *fitter);

/** Releases `fitter`. */
MSFREQ_API void msfreq_fitter_free(msfreq_fitter *fitter);

/**
 * Sets the method. Least squares serves beta, yule-simon, power-law, log-normal, cut-off,
 * cubic-cut-off and exponential, on whole numbers. The others serve every family and all data.
 *
 * The default, `MSFREQ_METHOD_AUTO`, is the balanced fit. It is likelihood if the fitter searches
 * for `xmin`, and least squares if the fitter is not `constrained`.
 */
MSFREQ_API msfreq_status msfreq_fitter_set_method(msfreq_fitter *fitter, msfreq_method method,
                                                  msfreq_error *error);

/** Returns the method, never `MSFREQ_METHOD_AUTO`, by which these families would be compared. */
MSFREQ_API msfreq_method msfreq_fitter_method(const msfreq_fitter *fitter,
                                              const msfreq_family *families, uint64_t length);

/** Copies the settings of `binner`, for least squares and for the NRMSE of every fit. */
MSFREQ_API msfreq_status msfreq_fitter_set_binner(msfreq_fitter *fitter,
                                                  const msfreq_binner *binner, msfreq_error *error);

/**
 * With `constrained` = 0, lets a least-squares cubic-cut-off have any theta, or none.
 *
 * By default, a fit whose theta is not within a factor of 1.5 of S is replaced by the closest one
 * that is and that has be <= -1/J, and is flagged `MSFREQ_FIT_CONSTRAINED`. If that raises the
 * NRMSE by over 20%, the cut-off may move later, and then the factor may grow to 1.99.
 */
MSFREQ_API msfreq_status msfreq_fitter_set_constrained(msfreq_fitter *fitter, int32_t constrained,
                                                       msfreq_error *error);

/**
 * With `paper` = 1, follows Favati et al. (2020) to the letter, whatever the other settings say:
 * least squares, their binning rule, no constraint on theta, and a default `xmin` of 1.
 */
MSFREQ_API msfreq_status msfreq_fitter_set_paper(msfreq_fitter *fitter, int32_t paper,
                                                 msfreq_error *error);

/** Sets the first degree to fit, and ends any search for it. 0, the default, is the smallest. */
MSFREQ_API msfreq_status msfreq_fitter_set_xmin(msfreq_fitter *fitter, uint64_t xmin,
                                                msfreq_error *error);

/**
 * The same in the data's own units: for real values, or for whole numbers that were read in a unit.
 * Among classes, `xmin` and `xmax` must be edges. Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_fitter_set_xmin_real(msfreq_fitter *fitter, double xmin,
                                                     msfreq_error *error);

/**
 * Makes each fit choose its `xmin`, among the degrees in the data from `lowest` to `highest`: the
 * one whose fit has the smallest KS distance, and of equals the lowest. The minimum is exact. 0
 * leaves either end open.
 *
 * Any model fits a few degrees just below `xmax`. So an open search keeps at least 10 degrees, and
 * a factor of 2, below it, or else takes the first candidate.
 */
MSFREQ_API msfreq_status msfreq_fitter_set_xmin_search(msfreq_fitter *fitter, uint64_t lowest,
                                                       uint64_t highest, msfreq_error *error);

/** The same in the data's own units. Since 0.2.0. */
MSFREQ_API msfreq_status msfreq_fitter_set_xmin_search_real(msfreq_fitter *fitter, double lowest,
                                                            double highest, msfreq_error *error);

/**
 * Sets the last degree to fit; the model is normalised on the range. 0 or `UINT64_MAX`, the
 * default, means none.
 */
MSFREQ_API msfreq_status msfreq_fitter_set_xmax(msfreq_fitter *fitter, uint64_t xmax,
                                                msfreq_error *error);

/** The same in the data's own units. Since 0.2.0. */
MSFREQ_API msfreq_status msfreq_fitter_set_xmax_real(msfreq_fitter *fitter, double xmax,
                                                     msfreq_error *error);

/** Sets the seed of a bootstrap. The default is 1. */
MSFREQ_API msfreq_status msfreq_fitter_set_seed(msfreq_fitter *fitter, uint64_t seed,
                                                msfreq_error *error);

/**
 * Sets how many threads a search or a bootstrap may use, up to 1024. The default, 0, is one for
 * each processor. Results do not depend on it.
 */
MSFREQ_API msfreq_status msfreq_fitter_set_threads(msfreq_fitter *fitter, uint32_t threads,
                                                   msfreq_error *error);

/** Sets a callback that follows any call that makes several fits, and can cancel it. NULL removes
 * it. */
MSFREQ_API msfreq_status msfreq_fitter_set_progress(msfreq_fitter *fitter,
                                                    msfreq_progress_fn progress, void *context,
                                                    msfreq_error *error);

/** Fits `family` to `dataset`. */
MSFREQ_API msfreq_status msfreq_fitter_fit(const msfreq_fitter *fitter,
                                           const msfreq_dataset *dataset, msfreq_family family,
                                           msfreq_fit **fit, msfreq_error *error);

/**
 * Sets the `length` different families of an analysis. With none, the default, it takes all that
 * suit the method and the data, but for yule-simon. The balanced fit then adds spline-cut-off if no
 * other describes the data. Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_fitter_set_families(msfreq_fitter *fitter,
                                                    const msfreq_family *families, uint64_t length,
                                                    msfreq_error *error);

/**
 * Makes an analysis bootstrap each fit, as `msfreq_fitter_bootstrap` does; `parts` = 3 is both. The
 * default is 0 replicates. Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_fitter_set_replicates(msfreq_fitter *fitter, uint64_t replicates,
                                                      uint32_t parts, msfreq_error *error);

/** Sets the coverage of the intervals of an analysis. The default is 0.95. Since 0.2.0. */
MSFREQ_API msfreq_status msfreq_fitter_set_level(msfreq_fitter *fitter, double level,
                                                 msfreq_error *error);

/**
 * Makes an analysis give the chance that an item is at least each of up to 16 values, in the data's
 * own units, under each model that the data cannot rule out. Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_fitter_set_exceed(msfreq_fitter *fitter, const double *values,
                                                  uint64_t length, msfreq_error *error);

/** The same for the values that these shares of all the items do not exceed. Since 0.2.0. */
MSFREQ_API msfreq_status msfreq_fitter_set_quantile(msfreq_fitter *fitter,
                                                    const double *probabilities, uint64_t length,
                                                    msfreq_error *error);

/**
 * Does all that "msfreq fit" does: the fits, their bootstraps and attachment rules, the tests
 * between them, and a verdict. `analyser` may be NULL for the default one, and `name`, which labels
 * the data in the JSON, may be NULL too.
 *
 * Data that no family can be fitted to are not a failure. The verdict says why, and "comparison" is
 * null. Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_fitter_analyse(const msfreq_fitter *fitter,
                                               const msfreq_analyser *analyser,
                                               const msfreq_dataset *dataset, const char *name,
                                               msfreq_analysis **analysis, msfreq_error *error);

#endif
