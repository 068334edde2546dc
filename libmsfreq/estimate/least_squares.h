/* Least squares on the logarithms of binned counts: equation (25) of the paper. */
#ifndef MSF_LEAST_SQUARES_H
#define MSF_LEAST_SQUARES_H

#include "estimate/estimate.h"

msfreq_status msf_least_squares(const msf_problem *problem, msf_estimate *estimate,
                                msfreq_error *error);

/* Solves (25) for the coefficients in `places` (bits), holding the others as they are in `c`.
 * Returns whether the bins determine them all. */
bool msf_regress(const msfreq_bins *bins, unsigned places, double *c);

/* y - log g for up to MSF_BATCH bins from number `start`. Returns how many it did. */
size_t msf_bin_residuals(const msfreq_bins *bins, size_t start, const msf_term *term,
                         const double *c, double *residuals);

double msf_mean_square_error(const msfreq_bins *bins, const msf_term *term, const double *c);

double msf_nrmse(const msfreq_bins *bins, const msfreq_model *model);

#endif
