/**
 * msfreq_analyser - deriving the attachment rule behind a model
 *
 * If a population grew to a model's frequencies one link at a time, an item of degree j gained
 * links at the rate delta_j = p_j / f_j. An analyser approximates that rule in closed form, as in
 * sections 3.2 and 3.3 of Favati et al. (2020), and finds its exponent.
 *
 * A model that does not converge has no rule, which is `MSFREQ_ERROR_DIVERGES`. A range with fewer
 * than two degrees to look at is `MSFREQ_ERROR_TOO_FEW`.
 */
#ifndef MSFREQ_ANALYSER_H
#define MSFREQ_ANALYSER_H

#include "attachment.h"
#include "fit.h"

typedef struct msfreq_analyser msfreq_analyser;

/** Returns an analyser with the paper's settings. */
MSFREQ_API msfreq_analyser *msfreq_analyser_new(void);

/** Returns a copy of all the settings, or NULL if memory has run out. Since 0.2.0. */
MSFREQ_API msfreq_analyser *msfreq_analyser_copy(const msfreq_analyser *analyser);

/** Releases `analyser`. */
MSFREQ_API void msfreq_analyser_free(msfreq_analyser *analyser);

/**
 * Sets jmin, the first degree that counts towards the exponent: at least 2, and 20 by default. It
 * is moved into the model's range if it lies outside.
 */
MSFREQ_API msfreq_status msfreq_analyser_set_jmin(msfreq_analyser *analyser, uint64_t jmin,
                                                  msfreq_error *error);

/** Sets m, how many log-spaced degrees the closed form is fitted at: 4 to 1000, by default 50. */
MSFREQ_API msfreq_status msfreq_analyser_set_points(msfreq_analyser *analyser, uint64_t points,
                                                    msfreq_error *error);

/** Sets how near 1 the exponent of a pseudo-linear rule is. The default is 0.05. */
MSFREQ_API msfreq_status msfreq_analyser_set_linear_tolerance(msfreq_analyser *analyser,
                                                              double tolerance,
                                                              msfreq_error *error);

/** Sets how many threads a long analysis may use, up to 1024; by default 0, one a processor. */
MSFREQ_API msfreq_status msfreq_analyser_set_threads(msfreq_analyser *analyser, uint32_t threads,
                                                     msfreq_error *error);

/** Sets a callback that follows a long analysis, and can cancel it. NULL removes it. */
MSFREQ_API msfreq_status msfreq_analyser_set_progress(msfreq_analyser *analyser,
                                                      msfreq_progress_fn progress, void *context,
                                                      msfreq_error *error);

/** Derives the rule of a fit, from its `xmin` to the largest degree in its data. */
MSFREQ_API msfreq_status msfreq_analyser_analyse(const msfreq_analyser *analyser,
                                                 const msfreq_fit *fit,
                                                 msfreq_attachment **attachment,
                                                 msfreq_error *error);

/** Derives the rule of a model, from its `xmin` to `max_degree`. */
MSFREQ_API msfreq_status msfreq_analyser_analyse_model(const msfreq_analyser *analyser,
                                                       const msfreq_model *model,
                                                       uint64_t max_degree,
                                                       msfreq_attachment **attachment,
                                                       msfreq_error *error);

#endif
