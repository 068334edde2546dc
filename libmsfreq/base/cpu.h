/* Choosing a vector kernel at run time. Each one stands beside a portable kernel. */
#ifndef MSF_CPU_H
#define MSF_CPU_H

#if defined(__x86_64__) && defined(__GNUC__)
#define MSF_HAVE_AVX2 1
#define MSF_TARGET_AVX2 __attribute__((target("avx2,fma,bmi,bmi2,popcnt")))
#else
#define MSF_HAVE_AVX2 0
#define MSF_TARGET_AVX2
#endif

static inline bool msf_cpu_has_avx2(void)
{
#if MSF_HAVE_AVX2
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
           __builtin_cpu_supports("bmi2");
#else
    return false;
#endif
}

#endif
