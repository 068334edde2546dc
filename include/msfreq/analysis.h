/**
 * msfreq_analysis - the whole answer to one question
 *
 * An analysis is what a command of msfreq(1) shows: a verdict in plain sentences, the values behind
 * it as a JSON document, and the series of each plot. `msfreq_fitter_analyse` makes one, as do the
 * calls for the other commands. The manual's page on output lists the keys of each document.
 *
 * A path names one value in the document: keys joined by "/", as in
 * "fits/power-law/parameters/alpha". An element of an array is named by its place, from 0, or by
 * its own "model" or "name".
 *
 * Everything here is since 0.2.0.
 */
#ifndef MSFREQ_ANALYSIS_H
#define MSFREQ_ANALYSIS_H

#include "model.h"
#include "view.h"

typedef struct msfreq_analysis msfreq_analysis;

/**
 * Opens `length` bytes of JSON that this or any earlier release wrote. Anything else is
 * `MSFREQ_ERROR_PARSE`. The data are not saved, so the result has no views.
 */
MSFREQ_API msfreq_status msfreq_analysis_from_json(const char *json, uint64_t length,
                                                   msfreq_analysis **analysis, msfreq_error *error);

/** Releases `analysis`, and the text that it lends. */
MSFREQ_API void msfreq_analysis_free(msfreq_analysis *analysis);

/** Lends the verdict: a few sentences, one on each line, with no newline after the last. */
MSFREQ_API const char *msfreq_analysis_verdict(const msfreq_analysis *analysis);

/** Lends the document, as UTF-8. It is also the form in which to save the analysis. */
MSFREQ_API const char *msfreq_analysis_json(const msfreq_analysis *analysis);

/** Returns the number at `path`, 1 or 0 for true or false, or NaN if it is null or missing. */
MSFREQ_API double msfreq_analysis_number(const msfreq_analysis *analysis, const char *path);

/** Lends the string at `path`, or returns NULL if there is none. */
MSFREQ_API const char *msfreq_analysis_text(const msfreq_analysis *analysis, const char *path);

/** Returns the length of the array at `path`, or 0 if there is none. */
MSFREQ_API uint64_t msfreq_analysis_length(const msfreq_analysis *analysis, const char *path);

/**
 * Makes the fitted model called `name`, or the preferred one if `name` is NULL. A saved analysis
 * gives exactly the model that was fitted.
 */
MSFREQ_API msfreq_status msfreq_analysis_model(const msfreq_analysis *analysis, const char *name,
                                               msfreq_model **model, msfreq_error *error);

/** Returns the name of view number `index`, from 0, or NULL past the last. The first is the usual
 * one. */
MSFREQ_API const char *msfreq_analysis_view_name(const msfreq_analysis *analysis, uint64_t index);

/** Computes the view called `name`, or the usual one if `name` is NULL. The error lists the names.
 */
MSFREQ_API msfreq_status msfreq_analysis_view(const msfreq_analysis *analysis, const char *name,
                                              msfreq_view **view, msfreq_error *error);

#endif
