/**
 * msfreq_kernel - the attachment kernel, measured from events
 *
 * The kernel A_j says how much more readily an item of degree j gains a link than other items. If
 * n_k items have degree k at some moment, an event then falls on a given item of degree j with the
 * chance A_j / (the sum of n_k A_k). The estimates maximise the product of these chances.
 *
 * All events of a moment meet the degrees as they were before it. Those of the moment in which an
 * item first appears are its arrival, and the others are attachments. Only attachments enter the
 * likelihood, so it says nothing about degree 0.
 *
 * Standard errors take the model at its word. They do not allow for bursts, or for items that
 * differ in more than degree. Each function that copies takes arrays with room for `capacity`
 * values, one for each bin, and any may be NULL.
 */
#ifndef MSFREQ_KERNEL_H
#define MSFREQ_KERNEL_H

#include "analyser.h"
#include "events.h"

typedef struct msfreq_kernel msfreq_kernel;

/**
 * Measures the kernel, which the caller frees, in one pass over the events. Of the analyser's
 * settings it uses the progress callback, which counts events. If no attachment had a choice
 * between degrees, that is `MSFREQ_ERROR_TOO_FEW`; if every one chose the highest, or every one the
 * lowest, it is `MSFREQ_ERROR_NO_OPTIMUM`.
 */
MSFREQ_API msfreq_status msfreq_analyser_measure(const msfreq_analyser *analyser,
                                                 const msfreq_events *events,
                                                 msfreq_kernel **kernel, msfreq_error *error);

/** Releases `kernel`, and with it the snapshot that it has lent. */
MSFREQ_API void msfreq_kernel_free(msfreq_kernel *kernel);

/** Returns the exponent a of the likeliest kernel of the form A_j = j^a. */
MSFREQ_API double msfreq_kernel_exponent(const msfreq_kernel *kernel);

/** Returns the standard error of that exponent. */
MSFREQ_API double msfreq_kernel_standard_error(const msfreq_kernel *kernel);

/** Returns the number of events that were attachments. */
MSFREQ_API uint64_t msfreq_kernel_attachments(const msfreq_kernel *kernel);

/** Lends the frequency table after the last event. */
MSFREQ_API const msfreq_dataset *msfreq_kernel_snapshot(const msfreq_kernel *kernel);

/** Returns the number of bins. They grow by 1.25 times, or more to hold 10 attachments. */
MSFREQ_API uint64_t msfreq_kernel_length(const msfreq_kernel *kernel);

/** Copies each bin's first and last degree, and the number of attachments to its degrees. */
MSFREQ_API msfreq_status msfreq_kernel_bins(const msfreq_kernel *kernel, uint64_t *first,
                                            uint64_t *last, uint64_t *attachments,
                                            uint64_t capacity, msfreq_error *error);

/**
 * Copies each bin's central degree, and A_j there. Events fix the kernel only up to a factor. It is
 * given the scale of delta_j: over the items of the snapshot it adds up to S - N.
 */
MSFREQ_API msfreq_status msfreq_kernel_rates(const msfreq_kernel *kernel, double *degrees,
                                             double *rates, uint64_t capacity, msfreq_error *error);

/** Copies an interval for each rate against the other bins, at a `confidence` between 0 and 1. */
MSFREQ_API msfreq_status msfreq_kernel_intervals(const msfreq_kernel *kernel, double confidence,
                                                 double *lower, double *upper, uint64_t capacity,
                                                 msfreq_error *error);

/**
 * Copies the rule that the snapshot alone implies, delta_j = (items above j) / Q_j, with both
 * summed over each bin. It is NaN for a bin in which no item ended.
 */
MSFREQ_API msfreq_status msfreq_kernel_snapshot_rates(const msfreq_kernel *kernel, double *rates,
                                                      uint64_t capacity, msfreq_error *error);

/**
 * Sets a model's rule beside the kernel. `rates` gets its delta_j at each bin's centre, or NaN
 * outside its range. `exponent` gets the slope of those against the degree, on logarithmic axes and
 * with each bin weighed by its attachments, which is the like of the measured exponent. It is NaN
 * with fewer than two rates. A model that does not converge is `MSFREQ_ERROR_DIVERGES`.
 */
MSFREQ_API msfreq_status msfreq_kernel_model_rates(const msfreq_kernel *kernel,
                                                   const msfreq_model *model, double *rates,
                                                   uint64_t capacity, double *exponent,
                                                   msfreq_error *error);

#endif
