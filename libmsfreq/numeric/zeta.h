/* Z(α, q), the sum of (j/q)^-α over j >= q: Hurwitz's zeta function, scaled so that it cannot
 * underflow. Where the terms are smooth, Euler-Maclaurin makes it a rational function, which is the
 * series engine's short cut for the power law. */
#ifndef MSF_ZETA_H
#define MSF_ZETA_H

typedef struct msf_zeta {
    double alpha;
    double per_excess;         /* 1 / (α - 1) */
    double c1, c3, c5, c7, c9; /* of q^-1, q^-3 ... */
} msf_zeta;

/* From this q on, the formula is good to 1e-12. */
static inline double msf_zeta_smooth_from(double alpha)
{
    return 2 * alpha + 8;
}

/* The coefficient of q^(1 - 2k) is B_2k / (2k)! times α(α + 1)...(α + 2k - 2). */
__attribute__((always_inline)) static inline msf_zeta msf_zeta_of(double a)
{
    const double to_2 = a * (a + 1) * (a + 2), to_4 = to_2 * ((a + 3) * (a + 4));
    const double to_6 = to_4 * ((a + 5) * (a + 6)), to_8 = to_6 * ((a + 7) * (a + 8));
    return (msf_zeta){a,
                      1 / (a - 1),
                      a * (1.0 / 12),
                      to_2 * (-1.0 / 720),
                      to_4 * (1.0 / 30240),
                      to_6 * (-1.0 / 1209600),
                      to_8 * (1.0 / 47900160)};
}

__attribute__((always_inline)) static inline double msf_zeta_scaled(msf_zeta p, double q)
{
    const double r = 1 / q, r2 = r * r;
    return q * p.per_excess + 0.5 +
           r * (p.c1 + r2 * p.c3 + r2 * r2 * (p.c5 + r2 * (p.c7 + r2 * p.c9)));
}

#endif
