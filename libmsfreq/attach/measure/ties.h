/* A second reading of coarse times, such as years.
 *
 * Tied events are taken to meet the degrees from before their moment. If they really came one after
 * another, that gives too low an exponent, and putting them in a random order gives too high a one.
 * The log cannot say which reading is right, so where they may differ both are fitted. */
#ifndef MSF_TIES_H
#define MSF_TIES_H

#include "attach/measure/biography.h"

/* Whether the order within the moments may matter. */
bool msf_times_are_coarse(const msf_biographies *biographies, const msf_history *history);

/* Writes the events of a history, with those of each moment spread at random over the time until
 * the next. `untied` starts as {}, borrows from the history's events, and is to be released even
 * if this fails. */
msfreq_status msf_untie(const msf_biographies *biographies, const msf_history *history,
                        msfreq_events *untied, msfreq_error *error);

void msf_untied_release(msfreq_events *untied);

#endif
