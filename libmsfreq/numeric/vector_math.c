#include "numeric/vector_math.h"

#include "base/cpu.h"

#include <math.h>
#include <string.h>

#if MSF_HAVE_AVX2
#include <immintrin.h>

/* sleef.h declares these only when the whole file is compiled for AVX. */
MSF_TARGET_AVX2 __m256d Sleef_expd4_u10avx2(__m256d);
MSF_TARGET_AVX2 __m256d Sleef_logd4_u35avx2(__m256d);
MSF_TARGET_AVX2 __m256d Sleef_log1pd4_u10avx2(__m256d);

/* Returns how many values it did: all but the last length % 4. */
MSF_TARGET_AVX2 static size_t apply_avx2(__m256d (*function)(__m256d), const double *values,
                                         size_t length, double *results)
{
    size_t i = 0;
    for (; i + 4 <= length; i += 4)
        _mm256_storeu_pd(results + i, function(_mm256_loadu_pd(values + i)));
    return i;
}

#define APPLY_VECTOR(function)                                                                     \
    (length >= 4 && msf_cpu_has_avx2() ? apply_avx2(function, values, length, results) : 0)
#else
#define APPLY_VECTOR(function) 0
#endif

void msf_exp_all(const double *values, size_t length, double *results)
{
    for (size_t i = APPLY_VECTOR(Sleef_expd4_u10avx2); i < length; i++)
        results[i] = exp(values[i]);
}

void msf_log_all(const double *values, size_t length, double *results)
{
    for (size_t i = APPLY_VECTOR(Sleef_logd4_u35avx2); i < length; i++)
        results[i] = log(values[i]);
}

void msf_log1p_all(const double *values, size_t length, double *results)
{
    for (size_t i = APPLY_VECTOR(Sleef_log1pd4_u10avx2); i < length; i++)
        results[i] = log1p(values[i]);
}

double msf_exp_below_largest(double *logs, size_t length)
{
    double top = -INFINITY;
    for (size_t i = 0; i < length; i++)
        top = logs[i] > top ? logs[i] : top;
    if (isinf(top))
        memset(logs, 0, length * sizeof *logs);
    else
        for (size_t i = 0; i < length; i++)
            logs[i] -= top;
    msf_exp_all(logs, length, logs);
    return top;
}

void msf_place_degrees(const uint64_t *degrees, size_t length, double *x, double *z)
{
    for (size_t i = 0; i < length; i++)
        x[i] = (double)degrees[i];
    msf_log_all(x, length, z);
}
