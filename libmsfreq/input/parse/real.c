#include "input/parse/real.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

double msf_scale_by_library(uint64_t digits, int64_t exponent)
{
    if (digits == 0)
        return 0;
    char text[48]; /* has no decimal mark, so the locale does not matter */
    snprintf(text, sizeof text, "%" PRIu64 "e%" PRId64, digits, exponent);
    return strtod(text, NULL);
}
