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

/* Each half of a degree is exact as the low bits of a double, so their sum is rounded only once. */
MSF_TARGET_AVX2 static size_t convert_avx2(const uint64_t *degrees, size_t length, double *x)
{
    const __m256i low_base = _mm256_castpd_si256(_mm256_set1_pd(0x1p52)),
                  high_base = _mm256_castpd_si256(_mm256_set1_pd(0x1p84));
    size_t i = 0;
    for (; i + 4 <= length; i += 4) {
        const __m256i bits = _mm256_loadu_si256((const __m256i *)(degrees + i));
        const __m256d low = _mm256_castsi256_pd(_mm256_blend_epi32(bits, low_base, 0xAA)),
                      high = _mm256_castsi256_pd(_mm256_srli_epi64(bits, 32) | high_base);
        _mm256_storeu_pd(x + i, high - (0x1p84 + 0x1p52) + low);
    }
    return i;
}

#define CONVERT_VECTOR (msf_cpu_has_avx2() ? convert_avx2(degrees, length, x) : 0)
#define APPLY_VECTOR(function)                                                                     \
    (length >= 4 && msf_cpu_has_avx2() ? apply_avx2(function, values, length, results) : 0)
#else
#define CONVERT_VECTOR 0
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
    for (size_t i = CONVERT_VECTOR; i < length; i++)
        x[i] = (double)degrees[i];
    msf_log_all(x, length, z);
}
