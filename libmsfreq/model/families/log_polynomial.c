#include "model/families/log_polynomial.h"

#include "base/cpu.h"
#include "numeric/roots.h"

#include <math.h>
#include <string.h>

enum {
    LANES = 4
};

__attribute__((always_inline)) static inline double polynomial(const double *c, double z)
{
    return z * (c[MSF_B1] + z * (c[MSF_B2] + z * c[MSF_B3]));
}

/* With a fixed number of lanes and no branch, the compiler does these in vectors. Returns how many
 * values it did, which is none if some x is infinite. */
MSF_TARGET_AVX2 static size_t log_values_avx2(const double *restrict c, const double *restrict x,
                                              const double *restrict z, size_t length,
                                              double *restrict results)
{
    const size_t whole = length / LANES * LANES;
    double sums[LANES] = {};
    for (size_t start = 0; start < whole; start += LANES) {
        for (size_t i = 0; i < LANES; i++) {
            results[start + i] = polynomial(c, z[start + i]) + c[MSF_BE] * x[start + i];
            sums[i] += x[start + i];
        }
    }
    return sums[0] + sums[1] + sums[2] + sums[3] < INFINITY ? whole : 0;
}

static void log_values(const double *c, const double *x, const double *z, size_t length,
                       double *results)
{
    const double be = c[MSF_BE];
    size_t i =
        length >= LANES && msf_cpu_has_avx2() ? log_values_avx2(c, x, z, length, results) : 0;
    for (; i < length; i++) {
        results[i] = polynomial(c, z[i]);
        if (be != 0) /* x may be infinite where be x is not, and a peak may lie there */
            results[i] += x[i] < INFINITY ? be * x[i] : copysign(exp(z[i] + log(fabs(be))), be);
    }
}

/* A derivative of log g with respect to z: a0 + a1 z + a2 z² - exp(z + log_rate). */
typedef struct derivative {
    double a0, a1, a2, log_rate;
} derivative;

static double derivative_at(const void *context, double z, double *slope)
{
    const derivative *d = context;
    const double wall = exp(z + d->log_rate);
    *slope = d->a1 + 2 * d->a2 * z - wall;
    return d->a0 + z * (d->a1 + z * d->a2) - wall;
}

static size_t quadratic_roots(const derivative *d, double *roots)
{
    if (d->a2 == 0) {
        roots[0] = -d->a0 / d->a1;
        return d->a1 != 0;
    }
    const double discriminant = d->a1 * d->a1 - 4 * d->a2 * d->a0;
    if (!(discriminant > 0))
        return 0;
    const double q = -(d->a1 + copysign(sqrt(discriminant), d->a1)) / 2;
    roots[0] = fmin(q / d->a2, d->a0 / q);
    roots[1] = fmax(q / d->a2, d->a0 / q);
    return 2;
}

/* The roots of a derivative lie between those of the next one, and the last has a closed form. */
static size_t roots_below(const derivative *d, double end, double *roots)
{
    if (d->a1 == 0 && d->a2 == 0) {
        roots[0] = d->a0 > 0 ? log(d->a0) - d->log_rate : 0;
        return roots[0] > 0;
    }
    const derivative next = {d->a1, 2 * d->a2, 0, d->log_rate};
    double knots[MSF_MAX_TURNS + 1] = {};
    const size_t inner = roots_below(&next, end, knots + 1);
    knots[inner + 1] = end;
    return msf_find_roots(derivative_at, d, knots, inner + 2, roots);
}

static size_t turns(const double *c, double power, double *z)
{
    derivative slope = {c[MSF_B1] + power, 2 * c[MSF_B2], 3 * c[MSF_B3], 0};
    if (c[MSF_BE] == 0)
        return quadratic_roots(&slope, z);
    slope.log_rate = log(-c[MSF_BE]);
    /* Past `end`, the cut-off outweighs the polynomial and each of its derivatives. */
    double end = 1500;
    for (int i = 0; i < 2; i++) {
        double most =
            1 + fabs(slope.a0) + (end + 2) * (fabs(slope.a1) + (end + 2) * fabs(slope.a2));
        end = fmax(log(most) - slope.log_rate, 0) + 0.1;
    }
    return roots_below(&slope, end, z);
}

static bool converges(const double *c, double power)
{
    for (int place = MSF_BE; place > MSF_B1; place--)
        if (c[place] != 0)
            return c[place] < 0;
    return c[MSF_B1] + power < -1;
}

const msf_term msf_log_polynomial = {log_values, turns, converges};

bool msf_cut_off_falls(const double *c)
{
    return c[MSF_BE] <= 0;
}

void msf_cut_off_parameters(const double *c, double *values)
{
    values[0] = -c[MSF_B1];
    values[1] = -c[MSF_BE];
}

void msf_cut_off_coefficients(const double *values, double *c)
{
    c[MSF_B1] = -values[0];
    c[MSF_BE] = -values[1];
}

static void power_law_coefficients(const double *values, double *c)
{
    c[MSF_B1] = -values[0];
}

static void exponential_parameters(const double *c, double *values)
{
    values[0] = -c[MSF_BE];
}

static void exponential_coefficients(const double *values, double *c)
{
    c[MSF_BE] = -values[0];
}

static void log_normal_parameters(const double *c, double *values)
{
    const double variance = c[MSF_B2] < 0 ? -1 / (2 * c[MSF_B2]) : NAN;
    values[0] = (1 + c[MSF_B1]) * variance;
    values[1] = sqrt(variance);
}

static void log_normal_coefficients(const double *values, double *c)
{
    const double variance = values[1] > 0 ? values[1] * values[1] : NAN;
    c[MSF_B1] = values[0] / variance - 1;
    c[MSF_B2] = -1 / (2 * variance);
}

static void cubic_parameters(const double *c, double *values)
{
    memcpy(values, c + MSF_B1, 3 * sizeof *c);
    values[3] = -c[MSF_BE];
}

static void cubic_coefficients(const double *values, double *c)
{
    memcpy(c + MSF_B1, values, 3 * sizeof *c);
    c[MSF_BE] = -values[3];
}

void msf_log_polynomial_rescale(double *c, double log_factor)
{
    const double s = log_factor, b1 = c[MSF_B1], b2 = c[MSF_B2], b3 = c[MSF_B3];
    c[MSF_B0] -= s * (1 + b1 - s * (b2 - s * b3)); /* the 1 keeps a density's total */
    c[MSF_B1] -= s * (2 * b2 - 3 * s * b3);
    c[MSF_B2] -= 3 * s * b3;
    c[MSF_BE] *= exp(-s);
}

static void start_power_law(const msf_frame *frame, double *c)
{
    c[MSF_B1] = -frame->exponent;
}

static void start_log_normal(const msf_frame *frame, double *c)
{
    const double precision = 1 / (frame->spread * frame->spread);
    c[MSF_B1] = frame->centre * precision - 1;
    c[MSF_B2] = -precision / 2;
}

static void start_exponential(const msf_frame *frame, double *c)
{
    c[MSF_BE] = -frame->rate;
}

#define CAPPED_CUT_OFF                                                                             \
    .capped_place = MSF_BE,                                                                        \
    .at_cap = {MSFREQ_FIT_ON_BOUNDARY, "on the boundary be = 0: it has no cut-off"}

static const msf_climb POWER_LAW_CLIMB = {.start = start_power_law};
static const msf_climb CUT_OFF_CLIMB = {.start = start_exponential, CAPPED_CUT_OFF};
static const msf_climb CUBIC_CLIMB = {.base = &msf_cut_off, CAPPED_CUT_OFF};
static const msf_climb LOG_NORMAL_CLIMB = {
    .start = start_log_normal,
    .base = &msf_power_law,
    .capped_place = MSF_B2,
    .at_cap = {MSFREQ_FIT_ON_BOUNDARY,
               "on the power-law boundary b2 = 0, where it has no mu or sigma"},
};

#define LOG_POLYNOMIAL                                                                             \
    .term = &msf_log_polynomial, .has_least_squares = true, .admits = msf_cut_off_falls,           \
    .rescale = msf_log_polynomial_rescale

const msf_family msf_power_law = {
    LOG_POLYNOMIAL,
    .name = "power-law",
    .free_places = MSF_BIT(MSF_B1),
    .parameters = {"alpha"},
    .to_parameters = msf_cut_off_parameters,
    .from_parameters = power_law_coefficients,
    .requirement = "a finite alpha",
    .climb = &POWER_LAW_CLIMB,
    .leads_searches = true,
    .usage = MSF_ALWAYS,
};

const msf_family msf_log_normal = {
    LOG_POLYNOMIAL,
    .name = "log-normal",
    .free_places = MSF_BIT(MSF_B1) | MSF_BIT(MSF_B2),
    .parameters = {"mu", "sigma"},
    .to_parameters = log_normal_parameters,
    .from_parameters = log_normal_coefficients,
    .requirement = "a finite mu and sigma > 0",
    .climb = &LOG_NORMAL_CLIMB,
    .usage = MSF_ALWAYS,
    .nestings = {{&msf_power_law, true}},
};

const msf_family msf_cut_off = {
    LOG_POLYNOMIAL,
    .name = "cut-off",
    .free_places = MSF_BIT(MSF_B1) | MSF_BIT(MSF_BE),
    .parameters = {"alpha", "lambda"},
    .to_parameters = msf_cut_off_parameters,
    .from_parameters = msf_cut_off_coefficients,
    .requirement = "a finite alpha and lambda = -be >= 0",
    .climb = &CUT_OFF_CLIMB,
    .usage = MSF_ALWAYS,
    .nestings = {{&msf_power_law, true}, {&msf_exponential, false}},
};

const msf_family msf_cubic_cut_off = {
    LOG_POLYNOMIAL,
    .name = "cubic-cut-off",
    .free_places = MSF_BIT(MSF_B1) | MSF_BIT(MSF_B2) | MSF_BIT(MSF_B3) | MSF_BIT(MSF_BE),
    .parameters = {"b1", "b2", "b3", "lambda"},
    .to_parameters = cubic_parameters,
    .from_parameters = cubic_coefficients,
    .requirement = "finite coefficients and lambda = -be >= 0",
    .climb = &CUBIC_CLIMB,
    .fallback = &msf_log_normal,
    .on_fallback = {MSFREQ_FIT_ON_BOUNDARY, "on the boundary b3 = 0"},
    .keeps_theta = true,
    .usage = MSF_ALWAYS,
    .nestings = {{&msf_power_law, true},
                 {&msf_log_normal, true},
                 {&msf_cut_off, false},
                 {&msf_exponential, false}},
};

const msf_family msf_exponential = {
    LOG_POLYNOMIAL,
    .name = "exponential",
    .free_places = MSF_BIT(MSF_BE),
    .parameters = {"lambda"},
    .to_parameters = exponential_parameters,
    .from_parameters = exponential_coefficients,
    .requirement = "lambda = -be >= 0",
    .climb = &CUT_OFF_CLIMB,
    .usage = MSF_UNLESS_BINNED,
};
