/* The covariance of a fit's parameters: from the observed information for plain likelihood, and
 * from the sandwich of that with the spread of the items' scores if they were weighted. */
#ifndef MSF_COVARIANCE_H
#define MSF_COVARIANCE_H

#include "estimate/estimator.h"

msfreq_status msf_find_covariance(const msf_problem *problem, const msf_estimate *estimate,
                                  msf_covariance *covariance, msfreq_error *error);

#endif
