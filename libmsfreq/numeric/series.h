/* The series engine: the logarithm of a sum of j^power g(j) over any range of degrees, for any
 * smooth g, at a cost that does not depend on how slowly the terms decay. For real values it gives
 * the integral instead. */
#ifndef MSF_SERIES_H
#define MSF_SERIES_H

#include "numeric/term.h"

void msf_series_prepare(msf_series *series, const msf_term *term, const double *c, double power,
                        double unit);

/* The logarithm of the sum from `first` >= 1 to `last`: -infinity for an empty range, and
 * +infinity if it diverges. */
double msf_series_log_sum(const msf_series *series, uint64_t first, uint64_t last);

/* The logarithm of one term. */
double msf_series_log_term(const msf_series *series, double x);

/* Receives points of a weighted set, over which the mean of a smooth function is its mean under
 * the series. The weights share an arbitrary scale, and a few are slightly negative. */
typedef void (*msf_visit_fn)(void *context, const double *x, const double *z, const double *weights,
                             size_t length);

/* As msf_series_log_sum, visiting the set. It serves functions that grow like a power of z, or,
 * with `reach_square`, like x². */
double msf_series_visit(const msf_series *series, uint64_t first, uint64_t last, bool reach_square,
                        msf_visit_fn visit, void *context);

#endif
