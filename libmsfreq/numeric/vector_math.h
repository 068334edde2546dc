/* Elementary functions over arrays. The output may be the input. */
#ifndef MSF_VECTOR_MATH_H
#define MSF_VECTOR_MATH_H

#include <stddef.h>
#include <stdint.h>

void msf_exp_all(const double *values, size_t length, double *results);
void msf_log_all(const double *values, size_t length, double *results);
void msf_log1p_all(const double *values, size_t length, double *results);

/* Replaces logarithms by the numbers that they stand for, divided by the largest, and returns the
 * logarithm of that. If it is not finite, they all become 1. */
double msf_exp_below_largest(double *logs, size_t length);

/* Writes each degree as a real number x, and z = log x. */
void msf_place_degrees(const uint64_t *degrees, size_t length, double *x, double *z);

#endif
