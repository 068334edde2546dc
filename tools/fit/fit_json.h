/* An analysis as JSON. docs/json.md describes the format. */
#ifndef FIT_JSON_H
#define FIT_JSON_H

#include "fit/analysis.h"

#include <jansson.h>

json_t *json_analysis(const analysis *self);

#endif
