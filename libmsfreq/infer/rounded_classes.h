/* The classes that rounded values stand for. Their counts tell which way the values were rounded,
 * and where the first class starts. */
#ifndef MSF_ROUNDED_CLASSES_H
#define MSF_ROUNDED_CLASSES_H

#include "domain/rounding.h"
#include "infer/plan.h"

/* Changes the direction of a rounding of the whole dataset, if its counts call for another. */
msfreq_status msf_find_direction(const msf_plan *plan, const msfreq_dataset *dataset,
                                 msf_rounding *rounding, msfreq_error *error);

/* For the values in the plan's range. */
msfreq_status msf_make_rounded_classes(const msf_plan *plan, const msfreq_dataset *dataset,
                                       msf_rounding rounding, msfreq_dataset **made,
                                       msfreq_error *error);

#endif
