/* Least squares on the logarithms of binned counts: equation (25) of the paper. */
#ifndef MSF_LEAST_SQUARES_H
#define MSF_LEAST_SQUARES_H

#include "estimate/estimator.h"

extern const msf_estimator msf_least_squares_estimator;

#endif
