/* The kernel for x86-64 processors with AVX2. */
#include "base/cpu.h"
#include "input/kernel.h"

#if MSF_HAVE_AVX2

#include <immintrin.h>

#define KERNEL MSF_TARGET_AVX2

typedef signed char vector __attribute__((vector_size(32)));

KERNEL static inline uint64_t top_bits(vector bytes)
{
    return (uint32_t)_mm256_movemask_epi8((__m256i)bytes);
}

KERNEL static inline uint32_t lowest_bit(uint64_t bits)
{
    return (uint32_t)_tzcnt_u64(bits);
}

#include "input/kernel_body.h"

KERNEL static inline __m128i gather_positions(const uint32_t *first, size_t stride)
{
    return _mm_setr_epi32((int)first[0], (int)first[stride], (int)first[2 * stride],
                          (int)first[3 * stride]);
}

KERNEL static inline long long field_word(const msf_strided *column, size_t row)
{
    return (long long)msf_load_word(msf_strided_field(column, row).text);
}

/* Does what msf_parse_integer does for four fields, if each has 1 to 8 digits. */
KERNEL static inline bool read_four(const msf_strided *column, size_t row, uint64_t *integers)
{
    const uint32_t *ends = column->ends + row * column->stride;
    __m128i spans = _mm_sub_epi32(gather_positions(ends, column->stride),
                                  gather_positions(ends - 1, column->stride));
    __m256i extra = /* digits after the first */
        _mm256_cvtepu32_epi64(_mm_sub_epi32(spans, _mm_set1_epi32((int)column->gap + 1)));
    __m256i words = _mm256_setr_epi64x(field_word(column, row), field_word(column, row + 1),
                                       field_word(column, row + 2), field_word(column, row + 3));
    words = _mm256_xor_si256(words, _mm256_set1_epi8('0'));
    __m256i digits = _mm256_sllv_epi64(
        words, _mm256_sub_epi64(_mm256_set1_epi64x(56), _mm256_slli_epi64(extra, 3)));

    /* Each of these is 0 if all is well. */
    __m256i bad_length = _mm256_srli_epi64(extra, 3);
    __m256i bad_digit = _mm256_subs_epu8(digits, _mm256_set1_epi8(9));
    __m256i leading_zero =
        _mm256_and_si256(extra, _mm256_cmpeq_epi8(words, _mm256_setzero_si256()));
    __m256i bad = _mm256_or_si256(_mm256_or_si256(bad_length, bad_digit), leading_zero);
    if (!_mm256_testz_si256(bad, bad))
        return false;

    __m256i pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
    __m256i fours = _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100));
    __m256i values = _mm256_add_epi64(_mm256_mul_epu32(fours, _mm256_set1_epi64x(10000)),
                                      _mm256_srli_epi64(fours, 32));
    memcpy(integers + row, &values, sizeof values);
    return true;
}

KERNEL static size_t read_integers(const msf_strided *column, uint64_t *integers)
{
    const msf_strided fixed = *column;
    size_t row = 0;
    while (row + 4 <= fixed.rows && read_four(&fixed, row, integers))
        row += 4;
    return integers_from(row, column, integers);
}

#endif

const msf_kernel *msf_fastest_kernel(void)
{
#if MSF_HAVE_AVX2
    static const msf_kernel avx2 = {outline_rows, read_integers, find_word_runs};
    if (msf_cpu_has_avx2())
        return &avx2;
#endif
    return &msf_portable_kernel;
}
