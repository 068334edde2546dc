/* Exact maximum likelihood, normalised on the problem's range. */
#ifndef MSF_LIKELIHOOD_H
#define MSF_LIKELIHOOD_H

#include "estimate/estimator.h"

extern const msf_estimator msf_likelihood_estimator;

#endif
