/* What the libFuzzer targets share. tests/fuzz/run builds and runs them. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <msfreq.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define EXPECT(condition)                                                                          \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: %s does not hold\n", __FILE__, __LINE__, #condition);          \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

/* The input, taken from its end so that a file can stand at its start. Then come zeros. */
typedef struct choices {
    const uint8_t *data;
    size_t size;
} choices;

static inline uint8_t take_byte(choices *left)
{
    return left->size ? left->data[--left->size] : 0;
}

#endif
