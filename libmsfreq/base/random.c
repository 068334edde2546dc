#include "base/random.h"

/* Philox4x64-10, with the constants of Salmon, Moraes, Dror and Shaw (2011). */
static const uint64_t MULTIPLIERS[2] = {0xD2E7470EE14C6C93, 0xCA5A826395121157};
static const uint64_t KEY_STEPS[2] = {0x9E3779B97F4A7C15, 0xBB67AE8584CAA73B};

static inline void scramble(uint64_t counter, uint64_t first_key, uint64_t second_key,
                            uint64_t *block)
{
    uint64_t a = counter, b = 0, c = 0, d = 0;
#pragma GCC unroll 10
    for (int round = 0; round < 10; round++) {
        const __uint128_t left = (__uint128_t)MULTIPLIERS[0] * a,
                          right = (__uint128_t)MULTIPLIERS[1] * c;
        a = (uint64_t)(right >> 64) ^ b ^ first_key;
        b = (uint64_t)right;
        c = (uint64_t)(left >> 64) ^ d ^ second_key;
        d = (uint64_t)left;
        first_key += KEY_STEPS[0];
        second_key += KEY_STEPS[1];
    }
    block[0] = a;
    block[1] = b;
    block[2] = c;
    block[3] = d;
}

void msf_random_start(msf_random *random, uint64_t seed, uint64_t stream)
{
    random->seed = seed;
    random->stream = stream;
    random->counter = 0;
    random->left = 0;
}

void msf_random_refill(msf_random *random)
{
    const uint64_t seed = random->seed, stream = random->stream, counter = random->counter;
    for (uint32_t i = 0; i < MSF_RANDOM_BUFFER / 4; i++)
        scramble(counter + i, seed, stream, &random->buffer[4 * i]);
    random->counter += MSF_RANDOM_BUFFER / 4;
    random->left = MSF_RANDOM_BUFFER;
}
