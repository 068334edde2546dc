/* log g = b1 z + b2 z² + b3 z³ + be x, and the five families that hold some of it at zero. */
#ifndef MSF_LOG_POLYNOMIAL_H
#define MSF_LOG_POLYNOMIAL_H

#include "model/family.h"

extern const msf_term msf_log_polynomial;
extern const msf_family msf_power_law, msf_log_normal, msf_cut_off, msf_cubic_cut_off,
    msf_exponential;

/* The operations of the cut-off, which families built on it share. */
bool msf_cut_off_falls(const double *c);
void msf_cut_off_parameters(const double *c, double *values);
void msf_cut_off_coefficients(const double *values, double *c);
void msf_log_polynomial_rescale(double *c, double log_factor);

#endif
