/* The terms of a series, as the series engine and its helpers see them. */
#ifndef MSF_TERM_H
#define MSF_TERM_H

#include <stddef.h>
#include <stdint.h>

/* As the last degree of a range: there is none. */
#define MSF_UNBOUNDED UINT64_MAX

static constexpr int MSF_COEFFICIENTS = 5;
static constexpr int MSF_MAX_TURNS = 3;
static constexpr int MSF_BATCH = 64;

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

#endif
