/* Degrees are pooled in levels: one for each degree below 64, and 32 for each doubling above. */
#ifndef MSF_LEVELS_H
#define MSF_LEVELS_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MSF_LEVEL_BITS = 5,
    MSF_LEVELS = (33 - MSF_LEVEL_BITS) << MSF_LEVEL_BITS /* for any 32-bit degree */
};

/* The low bits of a degree that its level ignores. */
static inline unsigned msf_ignored_bits(uint32_t degree)
{
    return (unsigned)(31 - MSF_LEVEL_BITS - __builtin_clz(degree | 1U << MSF_LEVEL_BITS));
}

static inline size_t msf_level_of(uint32_t degree)
{
    return (msf_ignored_bits(degree) << MSF_LEVEL_BITS) + (degree >> msf_ignored_bits(degree));
}

static inline uint64_t msf_level_first_degree(size_t level)
{
    const size_t octave = level >> MSF_LEVEL_BITS, shift = octave ? octave - 1 : 0;
    return (uint64_t)(level - (shift << MSF_LEVEL_BITS)) << shift;
}

/* Writes the logarithm of the central degree of each level, and 0 for level 0. */
static inline void msf_level_logs(size_t levels, double *logs)
{
    logs[0] = 0;
    for (size_t level = 1; level < levels; level++) {
        const uint64_t last = msf_level_first_degree(level + 1) - 1;
        logs[level] = log((double)msf_level_first_degree(level) * (double)last) / 2;
    }
}

#endif
