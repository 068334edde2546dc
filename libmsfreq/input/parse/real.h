/* Decimal digits to the nearest double, without the locale and several times as fast as strtod. */
#ifndef MSF_REAL_H
#define MSF_REAL_H

#include "input/bytes/ascii.h"

/* For any exponent, but slowly. */
double msf_scale_by_library(uint64_t digits, int64_t exponent);

/* The double nearest to digits * 10^exponent. */
static inline double msf_nearest_double(uint64_t digits, int64_t exponent)
{
    static const uint64_t FIVES[] = {1U,
                                     5U,
                                     25U,
                                     125U,
                                     625U,
                                     3125U,
                                     15625U,
                                     78125U,
                                     390625U,
                                     1953125U,
                                     9765625U,
                                     48828125U,
                                     244140625U,
                                     1220703125U,
                                     6103515625U,
                                     30517578125U,
                                     152587890625U,
                                     762939453125U,
                                     3814697265625U,
                                     19073486328125U,
                                     95367431640625U,
                                     476837158203125U,
                                     2384185791015625U,
                                     11920928955078125U,
                                     59604644775390625U,
                                     298023223876953125U,
                                     1490116119384765625U,
                                     7450580596923828125U};
    const uint64_t power = (uint64_t)(exponent < 0 ? -exponent : exponent);
    if (power >= sizeof FIVES / sizeof *FIVES || digits == 0)
        return msf_scale_by_library(digits, exponent);
    if (exponent >= 0)
        return (double)((__uint128_t)digits * FIVES[power]) * (double)(UINT64_C(1) << power);

    /* 10^k is 5^k * 2^k. The quotient by 5^k has over 60 bits, and its last one records any
     * remainder, so converting it to a double rounds as the exact value would. */
    const int digits_shift = __builtin_clzll(digits), five_shift = __builtin_clzll(FIVES[power]);
    const __uint128_t dividend = (__uint128_t)(digits << digits_shift) << 62;
    const uint64_t divisor = FIVES[power] << five_shift, quotient = (uint64_t)(dividend / divisor);
    const bool has_remainder = quotient * divisor != (uint64_t)dividend;
    const uint64_t scale_bits = (uint64_t)(1023 - 62 + five_shift - digits_shift + exponent) << 52;
    double scale;
    memcpy(&scale, &scale_bits, sizeof scale);
    return (double)(int64_t)(quotient | has_remainder) * scale;
}

/* Appends the run of digits in padded `text`, eight at a time, and returns its end. It stops early
 * if `digits` would overflow. */
static inline const char *msf_append_digits(const char *text, uint64_t *digits)
{
    static const uint32_t TENS[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
    for (;; text += 8) {
        const uint64_t word = msf_load_word(text) ^ MSF_EACH_BYTE('0');
        const uint64_t others = msf_non_digits(word);
        const unsigned count = others ? (unsigned)__builtin_ctzll(others) / 8 : 8;
        uint64_t longer;
        /* The shift is in two steps, because one of 64 bits is undefined. */
        if (__builtin_mul_overflow(*digits, TENS[count], &longer) ||
            __builtin_add_overflow(
                longer, msf_add_up_digits(word << (32 - 4 * count) << (32 - 4 * count)), &longer))
            return text;
        *digits = longer;
        if (others)
            return text + count;
    }
}

/* Reads padded text that is a real number as programs print it, such as -12.5 or 1.25e-07. Returns
 * false for anything else, which msf_parse_real may still understand. */
static inline bool msf_read_plain_real(msf_slice text, char decimal_mark, double *value)
{
    const bool negative = *text.text == '-';
    const char *first = text.text + negative, *next = first;
    uint64_t digits = 0;
    int64_t exponent = 0;
    if (msf_is_digit(first[0]) && first[1] == decimal_mark) /* the usual case, cheaply */
        digits = (uint64_t)(*next++ - '0');
    else
        next = msf_append_digits(first, &digits);
    if (next == first)
        return false;
    if (*next == decimal_mark) {
        const char *fraction = next + 1;
        next = msf_append_digits(fraction, &digits);
        exponent = fraction - next;
    }
    if (next + 4 == text.text + text.length && msf_lower(next[0]) == 'e' &&
        (next[1] == '-' || next[1] == '+') && msf_is_digit(next[2]) && msf_is_digit(next[3])) {
        exponent += (int64_t)(next[1] == '-' ? -1 : 1) * (10 * (next[2] - '0') + next[3] - '0');
        next += 4;
    }
    if (next != text.text + text.length)
        return false;
    const double size = msf_nearest_double(digits, exponent);
    *value = negative ? -size : size;
    return true;
}

#endif
