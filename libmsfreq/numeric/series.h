/* The series engine: the logarithm of a sum of j^power g(j) over any range of degrees, for any
 * smooth g, at a cost that does not depend on how slowly the terms decay. For real values it gives
 * the integral instead. */
#ifndef MSF_SERIES_H
#define MSF_SERIES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* As the last degree of a range: there is none. */
#define MSF_UNBOUNDED UINT64_MAX

enum {
    MSF_COEFFICIENTS = 5,
    MSF_MAX_TURNS = 3,
    MSF_BATCH = 64
};

/* A kind of g. Its coefficients are c[1] to c[4]; c[0] is a scale, which the engine leaves out. */
typedef struct msf_term {
    /* log g at up to MSF_BATCH real x >= 1, given z = log x too. x is infinite past z = 709. */
    void (*log_values)(const double *c, const double *x, const double *z, size_t length,
                       double *results);
    /* Writes, ascending, the z at which x^power g(x) turns, and returns how many there are. They
     * need only be right to a fraction of the width of the peak. */
    size_t (*turns)(const double *c, double power, double *z);
    /* Whether the sum of j^power g(j) to infinity is finite. */
    bool (*converges)(const double *c, double power);
} msf_term;

typedef struct msf_series {
    const msf_term *term;
    double c[MSF_COEFFICIENTS];
    double power;
    /* 0 for a sum. Otherwise the ends of a range are the bit patterns of doubles, and x is a value
     * divided by this. */
    double unit;
    size_t turn_count;
    double turns[MSF_MAX_TURNS]; /* of the integrand over z, x^(power + 1) g(x) */
} msf_series;

void msf_series_prepare(msf_series *series, const msf_term *term, const double *c, double power, double unit);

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
