/* Decimal digits to the nearest double, without the locale and several times as fast as strtod. */
#ifndef MSF_REAL_H
#define MSF_REAL_H

#include "input/bytes/ascii.h"

/* For any exponent, but slowly. */
double msf_scale_by_library(uint64_t digits, int64_t exponent);

/* 5^k, shifted up to fill 64 bits, and 2^127 over that. */
typedef struct msf_power_of_five {
    uint64_t bits, reciprocal;
    int shift;
} msf_power_of_five;

enum {
    MSF_POWERS_OF_FIVE = 28 /* those that fit in 64 bits */
};

extern const msf_power_of_five msf_powers_of_five[MSF_POWERS_OF_FIVE];

/* The double nearest to digits * 10^exponent, of which 10^k is 5^k * 2^k. */
static inline double msf_nearest_double(uint64_t digits, int64_t exponent)
{
    const uint64_t power = (uint64_t)(exponent < 0 ? -exponent : exponent);
    if (power >= MSF_POWERS_OF_FIVE || digits == 0)
        return msf_scale_by_library(digits, exponent);
    const msf_power_of_five *five = &msf_powers_of_five[power];
    if (exponent >= 0)
        return (double)((__uint128_t)digits * (five->bits >> five->shift)) *
               (double)(UINT64_C(1) << power);

    /* The quotient by 5^k has over 60 bits. If its last one is set for any remainder, converting
     * it to a double rounds as the exact value would. A product gives it to within 2, which is
     * enough unless it lies next to a point where the rounding changes. */
    const int shift = __builtin_clzll(digits);
    uint64_t quotient = (uint64_t)((__uint128_t)(digits << shift) * five->reciprocal >> 65) | 1;
    if (__builtin_expect((quotient + 3) % 256 < 5, 0)) {
        const __uint128_t dividend = (__uint128_t)(digits << shift) << 62;
        quotient = (uint64_t)(dividend / five->bits);
        quotient |= quotient * five->bits != (uint64_t)dividend;
    }
    const uint64_t scale_bits = (uint64_t)(1023 - 62 + five->shift - shift + exponent) << 52;
    double scale;
    memcpy(&scale, &scale_bits, sizeof scale);
    return (double)(int64_t)quotient * scale;
}

/* A number that is being read, eight digits at a time and with no branch on their count. */
typedef struct msf_digits {
    uint64_t value;
    uint64_t faults; /* not 0 after a byte that is not a digit, or an overflow */
} msf_digits;

/* Appends 0 to 8 digits from padded text. */
static inline void msf_append_digits(msf_digits *digits, const char *text, size_t count)
{
    static const uint32_t TENS[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
    /* The shift is in two steps, because one of 64 bits is undefined. */
    const uint64_t word = (msf_load_word(text) ^ MSF_EACH_BYTE('0'))
                          << (32 - 4 * count) << (32 - 4 * count);
    const __uint128_t longer = (__uint128_t)digits->value * TENS[count] + msf_add_up_digits(word);
    digits->value = (uint64_t)longer;
    digits->faults |= msf_non_digits(word) | (uint64_t)(longer >> 64);
}

/* The number of digits, up to 8, that padded text starts with. */
static inline size_t msf_count_digits(const char *text)
{
    const uint64_t others = msf_non_digits(msf_load_word(text) ^ MSF_EACH_BYTE('0'));
    return others ? (size_t)__builtin_ctzll(others) / 8 : 8;
}

/* Takes an ending such as e-07 off the text, and returns its value, or 0 if there is none. */
static inline int64_t msf_take_exponent(msf_slice *text)
{
    const char *end = text->text + text->length;
    if (text->length <= 4 || (end[-4] | ('a' - 'A')) != 'e' || (end[-3] != '-' && end[-3] != '+') ||
        !msf_is_digit(end[-2]) || !msf_is_digit(end[-1]))
        return 0;
    text->length -= 4;
    return (int64_t)(end[-3] == '-' ? -1 : 1) * (10 * (end[-2] - '0') + end[-1] - '0');
}

/* Reads padded text that is a real number as programs print it, such as -12.5 or 1.25e-07. Returns
 * false for anything else, which msf_parse_real may still understand. */
static inline bool msf_read_plain_real(msf_slice text, char decimal_mark, double *value)
{
    const bool negative = *text.text == '-';
    int64_t exponent = msf_take_exponent(&text);
    const char *next = text.text + negative, *end = text.text + text.length;
    msf_digits digits = {};
    size_t count = msf_count_digits(next);
    if (count == 0)
        return false;
    for (;; count = msf_count_digits(next)) {
        msf_append_digits(&digits, next, count);
        next += count;
        if (count < 8)
            break;
    }
    if (next != end) {
        const size_t places = (size_t)(end - next - 1), first = places < 8 ? places : 8;
        if (*next++ != decimal_mark || places > 24)
            return false;
        msf_append_digits(&digits, next, first);
        if (places > 8)
            msf_append_digits(&digits, next + 8, places < 16 ? places - 8 : 8);
        if (places > 16)
            msf_append_digits(&digits, next + 16, places - 16);
        exponent -= (int64_t)places;
    }
    if (digits.faults)
        return false;
    const double size = msf_nearest_double(digits.value, exponent);
    *value = negative ? -size : size;
    return true;
}

#endif
