/* Fitting values that are coarsely rounded.
 *
 * A model that takes such values at their word is biased, so they are fitted as classes, each of
 * the true values that round to it. Where the bias is under about a quarter of a standard error,
 * they stay exact, which is quicker and is what published fits have done. */
#ifndef MSF_ROUNDED_H
#define MSF_ROUNDED_H

#include "domain/rounding.h"
#include "infer/plan.h"

/* Gives the dataset to fit, which the caller frees: `dataset` itself, or the classes of its values
 * in the plan's range. For classes it changes the plan to suit, and writes `rounding` unless that
 * is NULL. `leader` is the family that chooses xmin, if the plan searches. */
msfreq_status msf_allow_for_rounding(msf_plan *plan, const msfreq_dataset *dataset,
                                     const msf_family *leader, msfreq_dataset **fitted,
                                     msf_rounding *rounding, msfreq_error *error);

#endif
