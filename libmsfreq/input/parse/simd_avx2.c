/* The SIMD routines for x86-64 processors with AVX2. */
#include "base/cpu.h"
#include "input/parse/real.h"
#include "input/parse/simd.h"

#if MSF_HAVE_AVX2

#include <immintrin.h>

#define SIMD MSF_TARGET_AVX2

typedef signed char vector __attribute__((vector_size(32)));
typedef uint64_t words __attribute__((vector_size(32)));

SIMD static inline words multiply_halves(words first, words second)
{
    return (words)_mm256_mul_epu32((__m256i)first, (__m256i)second);
}

SIMD static inline uint64_t top_bits(vector bytes)
{
    return (uint32_t)_mm256_movemask_epi8((__m256i)bytes);
}

SIMD static inline uint32_t lowest_bit(uint64_t bits)
{
    return (uint32_t)_tzcnt_u64(bits);
}

#include "input/parse/simd_body.h"

/* The places of the bits that are set in a byte, each in a byte of its own. */
#define PLACE(byte, bit)                                                                           \
    ((uint64_t)((byte) >> (bit) & 1) * (bit) << 8 * __builtin_popcount((byte) & ((1 << (bit)) - 1)))
#define PLACES(b)                                                                                  \
    (PLACE(b, 1) | PLACE(b, 2) | PLACE(b, 3) | PLACE(b, 4) | PLACE(b, 5) | PLACE(b, 6) |           \
     PLACE(b, 7))
#define PLACES_4(b) PLACES(b), PLACES((b) + 1), PLACES((b) + 2), PLACES((b) + 3)
#define PLACES_16(b) PLACES_4(b), PLACES_4((b) + 4), PLACES_4((b) + 8), PLACES_4((b) + 12)
#define PLACES_64(b) PLACES_16(b), PLACES_16((b) + 16), PLACES_16((b) + 32), PLACES_16((b) + 48)

SIMD_STEP void list_many(uint64_t bits, size_t offset, uint32_t *positions)
{
    static const uint64_t places[] = {PLACES_64(0), PLACES_64(64), PLACES_64(128), PLACES_64(192)};
    __m256i start = _mm256_set1_epi32((int)offset);
#pragma GCC unroll 8
    for (unsigned i = 0; i < STEP; i += 8) {
        const uint64_t byte = bits >> i & 0xff;
        const __m256i found = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)&places[byte]));
        _mm256_storeu_si256((void *)positions, _mm256_add_epi32(start, found));
        positions += __builtin_popcountll(byte);
        start = _mm256_add_epi32(start, _mm256_set1_epi32(8));
    }
}

/* The functions below do what msf_parse_integer does, for four fields at once. */

typedef struct four_fields {
    __m256i extra; /* digits after the first */
    __m256i first; /* the first 8 bytes, as digits */
    __m256i bad;   /* 0 while all is well */
} four_fields;

SIMD_STEP __m128i gather_positions(const uint32_t *first, size_t stride)
{
    return _mm_setr_epi32((int)first[0], (int)first[stride], (int)first[2 * stride],
                          (int)first[3 * stride]);
}

/* The 8 bytes at `shift` from each of four positions, as digits. */
SIMD_STEP __m256i gather_digits(const msf_strided *column, const uint32_t *first, uint32_t shift)
{
    long long loaded[4];
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        loaded[i] = (long long)msf_load_word(column->text + (first[i * column->stride] + shift));
    return _mm256_setr_epi64x(loaded[0], loaded[1], loaded[2], loaded[3]) ^ _mm256_set1_epi8('0');
}

SIMD_STEP four_fields start_four(const msf_strided *column, const uint32_t *ends)
{
    __m128i spans = _mm_sub_epi32(gather_positions(ends, column->stride),
                                  gather_positions(ends - 1, column->stride));
    four_fields four = {
        .extra = _mm256_cvtepu32_epi64(_mm_sub_epi32(spans, _mm_set1_epi32((int)column->gap + 1))),
        .first = gather_digits(column, ends - 1, column->gap)};
    four.bad = four.extra & _mm256_cmpeq_epi8(four.first, _mm256_setzero_si256()); /* as in 07 */
    return four;
}

SIMD_STEP __m256i add_up_digits(four_fields *four, __m256i digits)
{
    four->bad |= _mm256_subs_epu8(digits, _mm256_set1_epi8(9));
    __m256i pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
    __m256i fours = _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100));
    return _mm256_mul_epu32(fours, _mm256_set1_epi64x(10000)) + _mm256_srli_epi64(fours, 32);
}

SIMD_STEP bool finish_four(const four_fields *four, __m256i values, uint64_t *integers)
{
    memcpy(integers, &values, sizeof values);
    return _mm256_testz_si256(four->bad, four->bad);
}

/* For 1 to 8 digits. */
SIMD_STEP bool read_four_short(const msf_strided *column, size_t row, uint64_t *integers)
{
    four_fields four = start_four(column, column->ends + row * column->stride);
    four.bad |= _mm256_srli_epi64(four.extra, 3);
    __m256i unused_bits = _mm256_set1_epi64x(56) - _mm256_slli_epi64(four.extra, 3);
    __m256i values = add_up_digits(&four, _mm256_sllv_epi64(four.first, unused_bits));
    return finish_four(&four, values, integers + row);
}

/* For 1 to 20 digits, in three pieces counted back from the end of the field. */
SIMD_STEP bool read_four_long(const msf_strided *column, size_t row, uint64_t *integers)
{
    const uint32_t *ends = column->ends + row * column->stride;
    if (ends[0] < 3 * 8)
        return false;
    four_fields four = start_four(column, ends);
    __m256i pieces[3], extra_bits = _mm256_slli_epi64(four.extra, 3);
#pragma GCC unroll 3
    for (uint32_t i = 0; i < 3; i++) {
        __m256i unused_bits = _mm256_subs_epu16(_mm256_set1_epi64x(64 * i + 56), extra_bits);
        pieces[i] = add_up_digits(&four, gather_digits(column, ends, 0 - 8 * (i + 1)) &
                                             _mm256_sllv_epi64(_mm256_set1_epi8(-1), unused_bits));
    }
    four.bad |= _mm256_cmpgt_epi64(four.extra, _mm256_set1_epi64x(MSF_KEY_DIGITS - 1)) |
                _mm256_cmpgt_epi64(pieces[2], _mm256_set1_epi64x(1843)); /* 2^64 is 1844...e16 */
    const __m256i scale = _mm256_set1_epi64x(100000000);
    __m256i upper = _mm256_add_epi64(_mm256_mul_epu32(pieces[2], scale), pieces[1]);
    __m256i scaled = _mm256_add_epi64(
        _mm256_mul_epu32(upper, scale),
        _mm256_slli_epi64(_mm256_mul_epu32(_mm256_srli_epi64(upper, 32), scale), 32));
    return finish_four(&four, _mm256_add_epi64(scaled, pieces[0]), integers + row);
}

SIMD_STEP size_t read_by_stride(size_t stride, const msf_strided *column, uint64_t *integers)
{
    msf_strided fixed = *column;
    fixed.stride = stride;
    for (size_t row = 0;;) {
        while (row + 4 <= fixed.rows && read_four_short(&fixed, row, integers))
            row += 4;
        while (row + 4 <= fixed.rows && read_four_long(&fixed, row, integers))
            row += 4;
        size_t end = row + 4 < fixed.rows ? row + 4 : fixed.rows;
        row = integers_between(row, end, column, integers);
        if (row < end || row == fixed.rows)
            return row;
    }
}

/* A stride that is known when compiling saves a third of the work. */
SIMD static size_t read_integers(const msf_strided *column, uint64_t *integers)
{
    return column->stride == 1   ? read_by_stride(1, column, integers)
           : column->stride == 2 ? read_by_stride(2, column, integers)
                                 : read_by_stride(column->stride, column, integers);
}

enum {
    REALS_AT_ONCE = 128
};

/* Reads up to 24 digits with one decimal mark among them, from the 33 bytes before `end`. */
SIMD_STEP bool read_decimal(const char *end, size_t length, char decimal_mark, uint64_t *value,
                            int64_t *exponent)
{
    /* A window that slides over these bytes selects the last few of a vector. */
    static const int64_t window[8] = {0, 0, 0, 0, -1, -1, -1, -1};
    const vector after = load(end - 32), before = load(end - 33);
    const size_t places = (size_t)__builtin_clz((uint32_t)top_bits(after == decimal_mark) | 1);
    if (length - 2 >= 24 || places >= length)
        return false;
    /* The digits before the mark move up one place, to close the gap that it leaves. */
    const vector is_after = load((const char *)window + places),
                 is_digit = load((const char *)window + length - 1);
    const __m256i digits =
        (__m256i)((((after & is_after) | (before & ~is_after)) ^ '0') & is_digit);
    four_fields eights = {.bad = _mm256_setzero_si256()};
    const __m256i sums = add_up_digits(&eights, digits);
    const __m128i low = _mm256_extracti128_si256(sums, 1);
    const uint64_t top = (uint64_t)_mm256_extract_epi64(sums, 1);
    if (!_mm256_testz_si256(eights.bad, eights.bad) || top > 1843)
        return false;
    *value = (top * 100000000 + (uint64_t)low[0]) * 100000000 + (uint64_t)low[1];
    *exponent -= (int64_t)places;
    return true;
}

/* Two short loops let the processor overlap more rows than one long loop would. */
SIMD static size_t read_reals(const msf_strided *column, size_t row, char decimal_mark,
                              double *reals)
{
    const msf_strided fixed = *column;
    while (row < fixed.rows) {
        uint64_t digits[REALS_AT_ONCE];
        int64_t exponents[REALS_AT_ONCE];
        size_t count = 0;
        for (; count < REALS_AT_ONCE && row + count < fixed.rows; count++) {
            msf_slice field = msf_strided_field(&fixed, row + count);
            exponents[count] = msf_take_exponent(&field);
            const char *end = field.text + field.length;
            if (end - fixed.text < 33 ||
                !read_decimal(end, field.length, decimal_mark, &digits[count], &exponents[count]))
                break;
        }
        for (size_t i = 0; i < count; i++)
            reals[row++] = msf_nearest_double(digits[i], exponents[i]);
        if (count == REALS_AT_ONCE || row == fixed.rows)
            continue;
        if (!msf_read_plain_real(msf_strided_field(&fixed, row), decimal_mark, &reals[row]))
            break;
        row++;
    }
    return row;
}

#endif

const msf_simd *msf_fastest_simd(void)
{
#if MSF_HAVE_AVX2
    static const msf_simd avx2 = SIMD_ROUTINES;
    if (msf_cpu_has_avx2())
        return &avx2;
#endif
    return &msf_portable_simd;
}
