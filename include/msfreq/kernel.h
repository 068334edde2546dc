/**
 * msfreq_kernel - the attachment kernel, measured from events
 *
 * The kernel A_j says how much more readily an item of degree j gains a link than other items. An
 * item's rate is A_j, times its fitness, times a function of its age, and an event falls on it in
 * proportion to that rate. Leaving a true cause out gives a wrong kernel, so four explanations are
 * fitted: degree alone, with fitness, with age, and with both. The kernel is that of the one with
 * the lowest BIC. `msfreq_kernel_analyse` gives the verdict, and the figures of all four.
 *
 * All events of a moment meet the degrees as they were before it. Those of the moment in which an
 * item first appears are its arrival, and the others are attachments. Only attachments enter the
 * likelihood, so it says nothing about degree 0. But if most nodes of a directed graph are seen as
 * sources before they gain a link, the time that they wait counts towards their fitness and age.
 *
 * Where both fitness and age are allowed for, as by default, a burst of links to one item counts as
 * one choice, and an exponent that changes over time is given as its average. Standard errors take
 * the explanation at its word; the interval of the analysis also allows for rival explanations,
 * coarse times and items that age unlike each other. Each function that copies takes arrays with
 * room for `capacity` values, one for each bin, and any may be NULL.
 */
#ifndef MSFREQ_KERNEL_H
#define MSFREQ_KERNEL_H

#include "analyser.h"
#include "analysis.h"
#include "events.h"

typedef struct msfreq_kernel msfreq_kernel;

/**
 * Chooses the explanation: "degree", "degree,fitness", "degree,age" or "degree,fitness,age", in any
 * order. With "auto" or "", the default, the data choose. Degree alone takes one pass over the
 * events, and the others some hundreds. Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_analyser_set_causes(msfreq_analyser *analyser, const char *causes,
                                                    msfreq_error *error);

/**
 * Explains only the events from `time` on. Earlier ones still set the degrees and the ages, and
 * tell of each item's fitness. `time` is a number on the scale of the events' times. If those are
 * dates or seconds since 1970, it may be an ISO 8601 date or a year. "" removes it. Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_analyser_set_since(msfreq_analyser *analyser, const char *time,
                                                   msfreq_error *error);

/** Leaves out the events after `time`. A day, month or year is kept to its end. Since 0.2.0. */
MSFREQ_API msfreq_status msfreq_analyser_set_until(msfreq_analyser *analyser, const char *time,
                                                   msfreq_error *error);

/**
 * Also finds the exponent in each of up to 50 `windows` of time with equal numbers of attachments,
 * and tests whether it changed. The default is 1. Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_analyser_set_windows(msfreq_analyser *analyser, uint64_t windows,
                                                     msfreq_error *error);

/**
 * Measures the kernel, which the caller frees. It uses the settings above, the threads, and the
 * progress callback, which counts the events of the first pass and then the passes. If no
 * attachment had a choice between degrees, that is `MSFREQ_ERROR_TOO_FEW`; if every one chose the
 * highest, or every one the lowest, it is `MSFREQ_ERROR_NO_OPTIMUM`.
 */
MSFREQ_API msfreq_status msfreq_analyser_measure(const msfreq_analyser *analyser,
                                                 const msfreq_events *events,
                                                 msfreq_kernel **kernel, msfreq_error *error);

/**
 * The same for a log that starts when the items already have the degrees in `initial`, which may be
 * NULL. An item that an array named by a number has that integer as its key. Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_analyser_measure_from(const msfreq_analyser *analyser,
                                                      const msfreq_events *events,
                                                      const msfreq_counter *initial,
                                                      msfreq_kernel **kernel, msfreq_error *error);

/**
 * Makes what `msfreq growth` shows, which the caller frees. The final snapshot is fitted by the
 * family called `model`, or, if that is NULL, by the one whose rule `msfreq_fitter_analyse` shows.
 * The views are "attachment", "counts" and "ccdf", and "fitness", "ageing" and "windows" where
 * those were fitted. Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_kernel_analyse(const msfreq_kernel *kernel, const char *model,
                                               msfreq_analysis **analysis, msfreq_error *error);

/** Releases `kernel`, and with it the snapshot that it has lent. */
MSFREQ_API void msfreq_kernel_free(msfreq_kernel *kernel);

/** Returns the exponent a of the likeliest kernel of the form A_j = j^a, given the other causes. */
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
 * given the scale of delta_j: over the items of the snapshot it adds up to all the attachments,
 * which is S - N if each item arrived with degree 1.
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

/** Returns the number of items that have a fitness, or 0 if that was not fitted. Since 0.2.0. */
MSFREQ_API uint64_t msfreq_kernel_items(const msfreq_kernel *kernel);

/** Returns the number of bytes in all their keys. Since 0.2.0. */
MSFREQ_API uint64_t msfreq_kernel_key_bytes(const msfreq_kernel *kernel);

/**
 * Copies each item's expected fitness, the number of attachments that it rests on, and its key, the
 * fittest first. The mean fitness is 1. The keys take the form of `msfreq_ranking_keys`, so
 * `offsets` has room for `capacity` + 1 values. If the data chose an explanation without fitness,
 * the values are those of the one that adds it. If it was not fitted, that is
 * `MSFREQ_ERROR_ARGUMENT`. Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_kernel_fitness(const msfreq_kernel *kernel, double *fitness,
                                               uint64_t *attachments, uint64_t capacity, char *keys,
                                               uint64_t key_capacity, uint64_t *offsets,
                                               msfreq_error *error);

#endif
