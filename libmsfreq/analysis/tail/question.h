/* What the analyses of this folder share. */
#ifndef MSF_QUESTION_H
#define MSF_QUESTION_H

#include "analysis/analysis.h"
#include "estimate/settings.h"

/* Fails unless each row is one value with a true count. `job` completes "... needs". */
msfreq_status msf_require_exact_values(const msfreq_dataset *dataset, const char *job,
                                       msfreq_error *error);

/* How many standard errors an interval at the fitter's level reaches each way. */
double msf_interval_reach(const msfreq_fitter *fitter);

/* A number of items that was summed as a double. */
json_t *msf_json_items(double items);

#endif
