/* What a study shows, in a few plain sentences that claim no more than that. */
#ifndef MSF_FIT_VERDICT_H
#define MSF_FIT_VERDICT_H

#include "analysis/fit/risk.h"
#include "base/text.h"

void msf_write_fit_verdict(const msf_study *study, const msf_risks *risks, msf_text *text);

#endif
