/* Keeping the θ of a least-squares cubic-cut-off near S, the sum of the data's degrees. */
#ifndef MSF_THETA_CONSTRAINT_H
#define MSF_THETA_CONSTRAINT_H

#include "estimate/problem.h"

/* Leaves the free fit `c` alone if its θ is near S. Otherwise replaces it, and says so. */
msfreq_status msf_constrain_theta(const msf_problem *problem, const msfreq_bins *bins, double *c,
                                  msf_caveat *caveat, msfreq_error *error);

#endif
