#include "base/random.h"

#include <Random123/philox.h>
#include <string.h>

void msf_random_start(msf_random *random, uint64_t seed, uint64_t stream)
{
    random->seed = seed;
    random->stream = stream;
    random->counter = 0;
    random->left = 0;
}

void msf_random_refill(msf_random *random)
{
    const philox4x64_key_t key = {{random->seed, random->stream}};
    for (uint32_t i = 0; i < MSF_RANDOM_BUFFER; i += 4) {
        const philox4x64_ctr_t counter = {{random->counter++, 0, 0, 0}};
        const philox4x64_ctr_t block = philox4x64(counter, key);
        memcpy(&random->buffer[i], block.v, sizeof block.v);
    }
    random->left = MSF_RANDOM_BUFFER;
}
