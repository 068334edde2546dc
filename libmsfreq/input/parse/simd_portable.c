/* The SIMD routines for any processor, in the compiler's generic vectors. */
#include "input/parse/real.h"
#include "input/parse/simd.h"

#define SIMD

typedef signed char vector __attribute__((vector_size(16)));
typedef uint64_t words __attribute__((vector_size(16)));

static inline words multiply_halves(words first, words second)
{
    return (words){(uint64_t)(uint32_t)first[0] * (uint32_t)second[0],
                   (uint64_t)(uint32_t)first[1] * (uint32_t)second[1]};
}

static inline uint64_t top_bits(vector bytes)
{
    /* The product brings the eight top bits of a word together in its last byte. */
    const uint64_t gather = UINT64_C(0x0002040810204081);
    uint64_t low = (msf_little_endian(((words)bytes)[0]) & MSF_EACH_BYTE(0x80)) * gather >> 56;
    uint64_t high = (msf_little_endian(((words)bytes)[1]) & MSF_EACH_BYTE(0x80)) * gather >> 56;
    return low | high << 8;
}

static inline uint32_t lowest_bit(uint64_t bits)
{
    return (uint32_t)__builtin_ctzll(bits | UINT64_C(1) << 63);
}

#include "input/parse/simd_body.h"

SIMD_STEP void list_many(uint64_t bits, size_t offset, uint32_t *positions)
{
    for (; bits; positions += 2 * (size_t)GROUP)
        bits = list_group(list_group(bits, offset, positions), offset, positions + GROUP);
}

static size_t read_integers(const msf_strided *column, uint64_t *integers)
{
    return integers_between(0, column->rows, column, integers);
}

static size_t read_reals(const msf_strided *column, size_t row, char decimal_mark, double *reals)
{
    while (row < column->rows &&
           msf_read_plain_real(msf_strided_field(column, row), decimal_mark, &reals[row]))
        row++;
    return row;
}

const msf_simd msf_portable_simd = SIMD_ROUTINES;
