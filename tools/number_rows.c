#include "number_rows.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROWS_AT_ONCE = 2048,
    REAL_BYTES = 32,
    ROW_BYTES = 3 * 21
};

/* Writes backwards from `end`. */
static char *put_number(char *end, uint64_t number, char after)
{
    *--end = after;
    for (; number >= 100; number /= 100) {
        const unsigned pair = (unsigned)(number % 100);
        *--end = (char)('0' + pair % 10);
        *--end = (char)('0' + pair / 10);
    }
    do
        *--end = (char)('0' + number % 10);
    while (number /= 10);
    return end;
}

bool write_number_rows(FILE *stream, const uint64_t *const *columns, size_t width, uint64_t length)
{
    char text[ROWS_AT_ONCE * ROW_BYTES];
    for (uint64_t first = 0; first < length; first += ROWS_AT_ONCE) {
        char *start = text + sizeof text;
        for (uint64_t i = length - first < ROWS_AT_ONCE ? length : first + ROWS_AT_ONCE;
             i-- > first;)
            for (size_t k = width; k-- > 0;)
                start = put_number(start, columns[k][i], k + 1 < width ? '\t' : '\n');
        if (fwrite(start, (size_t)(text + sizeof text - start), 1, stream) != 1)
            return false;
    }
    return true;
}

/* Finds digits and a number of decimal places that read back as `value`, which is from 1e-5 to
 * below 1e15. They are the fewest of 15, 16 and 17 digits that one exact division can confirm. */
static uint64_t find_digits(double value, int *places)
{
    static const double TENS[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                  1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    int exponent;
    const uint64_t mantissa = (uint64_t)(int64_t)(frexp(value, &exponent) * 0x1p53);
    const int first = 14 - ((exponent + 20) * 1233 / 4096 - 6) - 1;
    __uint128_t scaled = mantissa;
    for (int i = 0; i < first; i++)
        scaled *= 10;
    for (*places = first > 0 ? first : 0;; ++*places, scaled *= 10) {
        const uint64_t digits = (uint64_t)((scaled >> (52 - exponent)) + 1) / 2;
        if (digits >= UINT64_C(10000000000000000) ||
            (digits < UINT64_C(1) << 53 && (double)digits / TENS[*places] == value))
            return digits;
    }
}

/* Writes backwards from `end`. */
static char *put_real(char *end, double value, bool needs_point, char after)
{
    if (!needs_point && value < 0x1p63 && value == (double)(int64_t)value)
        return put_number(end, (uint64_t)value, after);
    if (!(value >= 1e-5 && value < 1e15)) {
        char text[REAL_BYTES];
        int length = snprintf(text, sizeof text, "%.15g", value);
        if (strtod(text, nullptr) != value)
            length = snprintf(text, sizeof text, "%.17g", value);
        *--end = after;
        return memcpy(end - length, text, (size_t)length);
    }
    int places;
    uint64_t digits = find_digits(value, &places);
    for (; places > 1 && digits % 10 == 0; places--)
        digits /= 10;
    if (places == 0) {
        digits *= 10;
        places = 1;
    }
    char *start = put_number(end, digits, after), *fraction = end - 1 - places;
    while (start >= fraction)
        *--start = '0';
    memmove(start - 1, start, (size_t)(fraction - start));
    fraction[-1] = '.';
    return start - 1;
}

bool write_real_rows(FILE *stream, const double *values, const double *upper, const double *counts,
                     uint64_t length, bool is_real)
{
    char text[ROWS_AT_ONCE * 3 * REAL_BYTES];
    for (uint64_t first = 0; first < length; first += ROWS_AT_ONCE) {
        char *start = text + sizeof text;
        for (uint64_t i = length - first < ROWS_AT_ONCE ? length : first + ROWS_AT_ONCE;
             i-- > first;) {
            if (counts)
                start = put_real(start, counts[i], false, '\n');
            if (upper)
                start = put_real(start, upper[i], is_real, '\t');
            start = put_real(start, values[i], is_real, counts ? '\t' : '\n');
        }
        if (fwrite(start, (size_t)(text + sizeof text - start), 1, stream) != 1)
            return false;
    }
    return true;
}
