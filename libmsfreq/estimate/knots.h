/* Choosing the knots of spline-cut-off from its residuals, one at a time. */
#ifndef MSF_KNOTS_H
#define MSF_KNOTS_H

#include "estimate/problem.h"

/* Fits with the knots of problem->like or, if that is NULL, adds knots until the model describes
 * the data. If it never does, the fit that missed least is kept. */
msfreq_status msf_fit_spline(const msf_problem *problem, double weighting, msf_estimate *estimate,
                             msfreq_error *error);

/* Adds knots for as long as they pay for themselves by BIC, to follow all that the data show. */
msfreq_status msf_fit_smooth_curve(const msf_problem *problem, msf_estimate *estimate,
                                   msfreq_error *error);

#endif
