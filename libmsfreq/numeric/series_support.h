/* The part of a range in which the terms of a series are not negligible. */
#ifndef MSF_SERIES_SUPPORT_H
#define MSF_SERIES_SUPPORT_H

#include "numeric/term.h"

/* Places in a range are u = log(x / first), which still resolves a short range of huge degrees. */
typedef struct msf_log_range {
    double first, log_first;
    double end; /* u at the last degree, or infinity */
} msf_log_range;

typedef struct msf_region {
    double from, to;
} msf_region;

typedef struct msf_support {
    double top;      /* the logarithm of the integrand at its highest */
    double log_mass; /* a low estimate of the logarithm of the sum */
    size_t count;
    msf_region regions[MSF_MAX_TURNS + 1]; /* ascending; the integrand is monotone on each */
} msf_support;

void msf_series_support(const msf_series *series, const msf_log_range *span, msf_support *support);

#endif
