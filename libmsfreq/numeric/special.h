/* Special functions, in forms that keep their precision at large arguments. */
#ifndef MSF_SPECIAL_H
#define MSF_SPECIAL_H

#include <stddef.h>

double msf_log_gamma(double a);

/* log Γ(a) minus Stirling's (a - 1/2) log a - a + log(2π)/2, for a > 0. */
double msf_stirling_error(double a);

/* log Γ(a + step) - log Γ(a), for a > 0 and a + step > 0. */
double msf_log_gamma_step(double a, double step);

/* The same for `shift` plus each of `a`, with step > 0. `results` may not be `a`. */
void msf_log_gamma_steps(const double *a, double shift, size_t length, double step,
                         double *results);

/* log(exp(a) + exp(b)). */
double msf_log_add(double a, double b);

/* The chance that a chi-squared variable with `freedom` degrees of freedom exceeds `value`. */
double msf_chi_squared_tail(double value, unsigned freedom);

/* The value that a standard normal variable stays below with chance `probability`. */
double msf_normal_quantile(double probability);

#endif
