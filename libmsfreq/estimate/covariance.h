/* The covariance of a likelihood fit's parameters, from the observed information. */
#ifndef MSF_COVARIANCE_H
#define MSF_COVARIANCE_H

#include "estimate/estimate.h"

typedef struct msf_covariance {
    double at[MSF_MAX_PARAMETERS][MSF_MAX_PARAMETERS];
} msf_covariance;

/* For one item, at the optimum `c` of a problem with points. Returns false, and writes nothing, if
 * the information is singular. */
bool msf_find_covariance(const msf_problem *problem, const double *c, msf_covariance *covariance);

#endif
