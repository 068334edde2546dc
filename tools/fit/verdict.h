/* An analysis in plain words. The caller frees each text. */
#ifndef VERDICT_H
#define VERDICT_H

#include "fit/analysis.h"

/* The items, and how they were fitted: one sentence on each line. */
char *describe_analysis(const analysis *self);

/* Which model is preferred, by what measure, and how surely: one sentence on each line. */
char *verdict_of(const analysis *self);

#endif
