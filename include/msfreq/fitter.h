/**
 * msfreq_fitter - fitting models to a dataset
 *
 * A fitter holds the method and the range of a fit. By default it fits by least squares on
 * unbiased bins, from the smallest degree in the data upwards.
 *
 * Least squares weighs all scales of degree alike. Likelihood weighs all items alike, and so
 * follows the many small degrees; it is the method for tests, and for a threshold.
 *
 * A fit fails with `MSFREQ_ERROR_TOO_FEW` when the range has too few bins or distinct degrees for
 * the family, `MSFREQ_ERROR_NO_OPTIMUM` when all its items have one degree, and
 * `MSFREQ_ERROR_NUMERIC` when the degrees are too close together, for their size, for double
 * precision. Time and memory follow the rows of the dataset.
 */
#ifndef MSFREQ_FITTER_H
#define MSFREQ_FITTER_H

#include "binner.h"
#include "fit.h"

typedef struct msfreq_fitter msfreq_fitter;

/** Returns a fitter with the default settings. */
MSFREQ_API msfreq_fitter *msfreq_fitter_new(void);

/** Releases `fitter`. */
MSFREQ_API void msfreq_fitter_free(msfreq_fitter *fitter);

/**
 * Sets the method. Least squares serves beta, yule-simon, power-law, log-normal, cut-off,
 * cubic-cut-off and exponential; likelihood serves every family.
 *
 * The default, `MSFREQ_METHOD_AUTO`, is least squares, unless the fitter searches for `xmin` or a
 * family is exponential, stretched-exponential or poisson. The paper's is always least squares.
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
 * their binning rule, no constraint on theta, and a default `xmin` of 1.
 */
MSFREQ_API msfreq_status msfreq_fitter_set_paper(msfreq_fitter *fitter, int32_t paper,
                                                 msfreq_error *error);

/** Sets the first degree to fit, and ends any search for it. 0, the default, is the smallest. */
MSFREQ_API msfreq_status msfreq_fitter_set_xmin(msfreq_fitter *fitter, uint64_t xmin,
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

/**
 * Sets the last degree to fit; the model is normalised on the range. 0 or `UINT64_MAX`, the
 * default, means none.
 */
MSFREQ_API msfreq_status msfreq_fitter_set_xmax(msfreq_fitter *fitter, uint64_t xmax,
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

/** Sets a callback that follows a search or a bootstrap, and can cancel it. NULL removes it. */
MSFREQ_API msfreq_status msfreq_fitter_set_progress(msfreq_fitter *fitter,
                                                    msfreq_progress_fn progress, void *context,
                                                    msfreq_error *error);

/** Fits `family` to `dataset`. */
MSFREQ_API msfreq_status msfreq_fitter_fit(const msfreq_fitter *fitter,
                                           const msfreq_dataset *dataset, msfreq_family family,
                                           msfreq_fit **fit, msfreq_error *error);

#endif
