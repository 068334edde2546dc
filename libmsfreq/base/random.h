/* Counter-based random streams (Philox). A stream depends only on its seed and its number, so
 * work that gives each replicate or block its own is the same at any thread count. */
#ifndef MSF_RANDOM_H
#define MSF_RANDOM_H

#include <stdint.h>

enum {
    MSF_RANDOM_BUFFER = 32
};

typedef struct msf_random {
    uint64_t seed, stream, counter;
    uint32_t left;
    uint64_t buffer[MSF_RANDOM_BUFFER];
} msf_random;

void msf_random_start(msf_random *random, uint64_t seed, uint64_t stream);
void msf_random_refill(msf_random *random);

static inline uint64_t msf_random_bits(msf_random *random)
{
    if (random->left == 0)
        msf_random_refill(random);
    return random->buffer[--random->left];
}

/* Uniform on (0, 1): never 0 or 1, so its logarithm is safe. */
static inline double msf_random_uniform(msf_random *random)
{
    return ((double)(int64_t)(msf_random_bits(random) >> 12) + 0.5) * 0x1p-52;
}

/* Exactly uniform on [0, bound), for a bound of at least 1. */
static inline uint64_t msf_random_below(msf_random *random, uint64_t bound)
{
    for (;;) {
        __uint128_t product = (__uint128_t)msf_random_bits(random) * bound;
        /* The 2^64 mod bound smallest remainders would favour some results. */
        if ((uint64_t)product >= bound || (uint64_t)product >= -bound % bound)
            return (uint64_t)(product >> 64);
    }
}

#endif
