/* The views of a study. */
#ifndef MSF_FIT_VIEWS_H
#define MSF_FIT_VIEWS_H

#include "analysis/analysis.h"
#include "analysis/fit/risk.h"

/* Takes over the study, even if it fails. */
msfreq_status msf_fit_views(msf_study *study, const msf_risks *risks, msf_views *views,
                            msfreq_error *error);

#endif
