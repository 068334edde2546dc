/* How far the logarithms of binned counts lie from a curve, and the regression that makes that
 * least. */
#ifndef MSF_RESIDUALS_H
#define MSF_RESIDUALS_H

#include "data/bins.h"
#include "model/model.h"

/* y - log g for up to MSF_BATCH bins from number `start`. Returns how many it did. */
size_t msf_bin_residuals(const msfreq_bins *bins, size_t start, const msf_term *term,
                         const double *c, double *residuals);

/* The same for a model of any kind. */
size_t msf_model_residuals(const msfreq_bins *bins, size_t start, const msfreq_model *model,
                           double *residuals);

/* The variance of the residuals about their mean, which it also writes. */
double msf_residual_variance(const msfreq_bins *bins, const msf_term *term, const double *c,
                             double *mean);

double msf_mean_square_error(const msfreq_bins *bins, const msf_term *term, const double *c);

/* NaN if there are no bins. */
double msf_nrmse(const msfreq_bins *bins, const msfreq_model *model);

/* Solves the paper's equation (25) for the coefficients in `places` (bits), holding the others as
 * they are in `c`. Returns whether the bins determine them all. */
bool msf_regress(const msfreq_bins *bins, unsigned places, double *c);

#endif
