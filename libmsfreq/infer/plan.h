/* Turning a fitter's settings into a plan for one dataset. Everything else in this folder takes a
 * plan. */
#ifndef MSF_PLAN_H
#define MSF_PLAN_H

#include "data/dataset.h"
#include "estimate/estimator.h"

/* Checks that the settings suit each other and the data. */
msfreq_status msf_plan_start(const msfreq_fitter *fitter, const msfreq_dataset *dataset,
                             msf_plan *plan, msfreq_error *error);

/* Fails unless the plan can fit this family to this kind of data. */
msfreq_status msf_plan_admit(const msf_plan *plan, const msf_family *family, const msf_kind *kind,
                             msfreq_error *error);

/* Both, for a family named by the public enum. */
msfreq_status msf_plan_for(const msfreq_fitter *fitter, const msfreq_dataset *dataset,
                           msfreq_family id, msf_plan *plan, const msf_family **family,
                           msfreq_error *error);

/* The plan of a new fitter, but for its estimator, which searches for xmin if asked. */
msf_plan msf_plain_plan(const msf_estimator *estimator, msf_table table, bool searches);

#endif
