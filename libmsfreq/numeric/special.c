#include "numeric/special.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "numeric/roots.h"
#include "numeric/vector_math.h"

#include <math.h>

/* From here up, Stirling's series is exact in double precision. */
static constexpr double STIRLING_FROM = 12;
static constexpr double HALF_LOG_TWO_PI = 0.91893853320467274178;

double msf_log_gamma(double a)
{
    int sign; /* plain lgamma would write a global */
    return lgamma_r(a, &sign);
}

#define INLINE __attribute__((always_inline)) static inline

INLINE double stirling_series(double a)
{
    double r = 1 / a, r2 = r * r;
    return r * (1.0 / 12 -
                r2 * (1.0 / 360 - r2 * (1.0 / 1260 - r2 * (1.0 / 1680 - r2 * (1.0 / 1188)))));
}

double msf_stirling_error(double a)
{
    if (a >= STIRLING_FROM)
        return stirling_series(a);
    return msf_log_gamma(a) - ((a - 0.5) * log(a) - a + HALF_LOG_TWO_PI);
}

INLINE double step_from_logs(double a, double step, double log_ratio, double log_end)
{
    return (a - 0.5) * log_ratio + step * (log_end - 1) + stirling_series(a + step) -
           stirling_series(a);
}

double msf_log_gamma_step(double a, double step)
{
    if (a < STIRLING_FROM || a + step < STIRLING_FROM)
        return msf_log_gamma(a + step) - msf_log_gamma(a);
    return step_from_logs(a, step, log1p(step / a), log(a + step));
}

enum {
    LANES = 4,
    BATCH = 64
};

/* With a fixed number of lanes and no branch, the compiler does these loops in vectors. */
INLINE void take_steps(const double *restrict a, double shift, size_t count, double step,
                       double *restrict results)
{
    double log_ratio[BATCH];
    for (size_t start = 0; start < count; start += LANES) {
        for (size_t i = 0; i < LANES; i++) {
            log_ratio[start + i] = step / (shift + a[start + i]);
            results[start + i] = shift + a[start + i] + step;
        }
    }
    msf_log1p_all(log_ratio, count, log_ratio);
    msf_log_all(results, count, results);
    for (size_t start = 0; start < count; start += LANES)
        for (size_t i = 0; i < LANES; i++)
            results[start + i] = step_from_logs(shift + a[start + i], step, log_ratio[start + i],
                                                results[start + i]);
}

MSF_TARGET_AVX2 static void take_steps_avx2(const double *restrict a, double shift, size_t count,
                                            double step, double *restrict results)
{
    take_steps(a, shift, count, step, results);
}

void msf_log_gamma_steps(const double *a, double shift, size_t length, double step, double *results)
{
    const size_t whole = length / LANES * LANES;
    for (size_t start = 0; start < whole; start += BATCH) {
        const size_t count = MSF_MIN(whole - start, BATCH);
        if (msf_cpu_has_avx2())
            take_steps_avx2(a + start, shift, count, step, results + start);
        else
            take_steps(a + start, shift, count, step, results + start);
    }
    for (size_t i = 0; i < whole; i++)
        if (shift + a[i] < STIRLING_FROM)
            results[i] = msf_log_gamma_step(shift + a[i], step);
    for (size_t i = whole; i < length; i++)
        results[i] = msf_log_gamma_step(shift + a[i], step);
}

double msf_log_add(double a, double b)
{
    double high = MSF_MAX(a, b), low = MSF_MIN(a, b);
    return isinf(low) ? high : high + log1p(exp(low - high));
}

double msf_chi_squared_tail(double value, unsigned freedom)
{
    if (freedom == 0)
        return 0;
    if (value <= 0)
        return 1;
    double half = value / 2, tail = freedom % 2 ? erfc(sqrt(half)) : exp(-half);
    for (unsigned k = 2 - freedom % 2; k < freedom; k += 2)
        tail += exp(k / 2.0 * log(half) - half - msf_log_gamma(k / 2.0 + 1));
    return tail;
}

static double normal_excess(const void *probability, double value, double *slope)
{
    *slope = exp(-value * value / 2 - HALF_LOG_TWO_PI);
    return erfc(-value * M_SQRT1_2) / 2 - *(const double *)probability;
}

double msf_normal_quantile(double probability)
{
    const double ends[] = {-40, 40};
    double root = NAN;
    msf_find_roots(normal_excess, &probability, ends, 2, &root);
    return root;
}
