/* A study as JSON. Its keys are part of the stored format, so they are only ever added to. */
#ifndef MSF_FIT_JSON_H
#define MSF_FIT_JSON_H

#include "analysis/analysis.h"
#include "analysis/fit/risk.h"

/* NULL if memory runs out. */
json_t *msf_fit_json(const msf_study *study, const msf_risks *risks, const char *name,
                     const msf_text *verdict);

#endif
