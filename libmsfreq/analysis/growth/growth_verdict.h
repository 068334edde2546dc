/* What measured growth says, in plain sentences. */
#ifndef MSF_GROWTH_VERDICT_H
#define MSF_GROWTH_VERDICT_H

#include "attach/measure/kernel.h"
#include "base/text.h"

/* Whether the rich get richer: "yes", "no" or "unclear". */
const char *msf_growth_finding(const msfreq_kernel *kernel);

/* Whether the data tell the part of degree from those of the other causes. */
bool msf_causes_are_separated(const msfreq_kernel *kernel);

/* Whether the test of the windows finds a change. */
bool msf_exponent_changed(const msfreq_kernel *kernel);

void msf_write_growth_verdict(const msfreq_kernel *kernel, msf_text *verdict);

#endif
