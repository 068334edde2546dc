#include "input/parse/number.h"

#include "base/memory.h"
#include "input/parse/real.h"

#include <math.h>
#include <stdckdint.h>

enum {
    SIMPLE_DIGITS = 17,
    LARGEST_EXPONENT = 1 << 28 /* past this, and past the digits of any row, it no longer matters */
};

/* The number digits * 10^exponent. Zeros wait in `zeros` until another digit follows them, so
 * that 3.000000000000000000000 stays exact. */
typedef struct decimal {
    uint64_t digits;
    int64_t exponent, zeros;
    bool negative, inexact;
} decimal;

typedef struct cursor {
    const char *at, *end;
} cursor;

bool msf_is_missing(msf_slice text)
{
    static const char spellings[][sizeof "null"] = {"",     "na",   "n/a", "#n/a", "nan",
                                                    "null", "none", "\\n", "<na>"};
    for (size_t i = 0; i < MSF_LENGTH(spellings) && text.length < sizeof *spellings; i++)
        if (msf_spells(text, spellings[i]))
            return true;
    return false;
}

static bool take(cursor *text, char byte)
{
    bool found = text->at < text->end && *text->at == byte;
    text->at += found;
    return found;
}

/* Returns whether it is a minus. */
static bool take_sign(cursor *text)
{
    return !take(text, '+') && take(text, '-');
}

static void append_digit(decimal *number, uint64_t digit)
{
    number->zeros++;
    if (digit == 0 || number->inexact)
        return;
    uint64_t digits = number->digits;
    for (int64_t i = 0; i < number->zeros && digits && !number->inexact; i++)
        number->inexact = ckd_mul(&digits, digits, 10);
    number->inexact = number->inexact || ckd_add(&digits, digits, digit);
    if (number->inexact)
        return;
    number->digits = digits;
    number->zeros = 0;
}

static int64_t take_digits(cursor *text, decimal *number)
{
    const char *first = text->at;
    for (; text->at < text->end && msf_is_digit(*text->at); text->at++)
        append_digit(number, (uint64_t)(*text->at - '0'));
    return text->at - first;
}

static bool take_group_mark(cursor *text, char decimal_mark)
{
    /* The last are no-break and thin spaces, in Latin-1 and UTF-8, and a typographic apostrophe. */
    static const char *const marks[] = {
        ",", ".", " ", "'", "\xa0", "\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x89", "\xe2\x80\x99"};
    if (text->at == text->end || *text->at == decimal_mark)
        return false;
    for (size_t i = 0; i < MSF_LENGTH(marks); i++) {
        size_t length = strlen(marks[i]);
        if ((size_t)(text->end - text->at) > length && memcmp(text->at, marks[i], length) == 0) {
            text->at += length;
            return true;
        }
    }
    return false;
}

/* The digits before the decimal mark, perhaps in groups. Returns how many, or -1. */
static int64_t take_whole_part(cursor *text, char decimal_mark, decimal *number)
{
    const char *first = text->at;
    int64_t count = take_digits(text, number);
    if (count < 1 || count > 3 || *first == '0')
        return count;
    while (take_group_mark(text, decimal_mark)) {
        bool after_comma = text->at[-1] == ',';
        int64_t group = take_digits(text, number);
        bool is_lakh = group == 2 && after_comma && text->at < text->end && *text->at == ',';
        if (group != 3 && !is_lakh)
            return -1;
    }
    return count;
}

static bool take_exponent(cursor *text, decimal *number)
{
    if (!take(text, 'e') && !take(text, 'E'))
        return true;
    bool negative = take_sign(text);
    const char *first = text->at;
    int64_t exponent = 0;
    for (; text->at < text->end && msf_is_digit(*text->at); text->at++)
        exponent = MSF_MIN(10 * exponent + (*text->at - '0'), LARGEST_EXPONENT);
    number->exponent += negative ? -exponent : exponent;
    return text->at > first;
}

/* A short cut for the usual real number: a few digits, and perhaps the decimal mark. */
static inline bool read_simple_decimal(msf_slice text, char decimal_mark, decimal *number)
{
    uint64_t digits = 0;
    size_t point = text.length;
    if (text.length - 2 >= SIMPLE_DIGITS)
        return false;
    for (size_t i = 0; i < text.length; i++) {
        if (msf_is_digit(text.text[i]))
            digits = 10 * digits + (uint64_t)(text.text[i] - '0');
        else if (text.text[i] == decimal_mark && point == text.length)
            point = i;
        else
            return false;
    }
    *number = (decimal){.digits = digits,
                        .exponent = point < text.length ? (int64_t)(point + 1 - text.length) : 0};
    for (; number->exponent < 0 && number->digits % 10 == 0; number->exponent++)
        number->digits /= 10;
    return true;
}

static bool read_decimal(msf_slice slice, char decimal_mark, decimal *number)
{
    cursor text = {slice.text, slice.text + slice.length};
    *number = (decimal){.negative = take_sign(&text)};
    int64_t whole = take_whole_part(&text, decimal_mark, number);
    int64_t fraction = take(&text, decimal_mark) ? take_digits(&text, number) : 0;
    number->exponent = number->zeros - fraction;
    return whole >= 0 && whole + fraction > 0 && take_exponent(&text, number) &&
           text.at == text.end;
}

static msf_number_kind whole_value(decimal number, uint64_t *value)
{
    if (number.exponent < 0)
        return MSF_NUMBER_FRACTION;
    for (; number.exponent > 0; number.exponent--)
        if (ckd_mul(&number.digits, number.digits, 10))
            return MSF_NUMBER_TOO_LARGE;
    *value = number.digits;
    return number.inexact ? MSF_NUMBER_TOO_LARGE : MSF_NUMBER_WHOLE;
}

/* One division is enough for a number that is not near a half. */
static inline bool round_quickly(decimal number, double unit, uint64_t *value)
{
    static const double TENS[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11};
    if ((uint64_t)-number.exponent >= MSF_LENGTH(TENS))
        return false;
    const double units = (double)number.digits / (TENS[-number.exponent] * unit) + 0.5;
    if (!(units < 0x1p32))
        return false;
    *value = (uint32_t)units;
    const double over = units - (uint32_t)units;
    return over > 1e-4 && over < 1 - 1e-4;
}

static bool has_byte(msf_slice text, char byte)
{
    for (size_t i = 0; i < text.length; i++)
        if (text.text[i] == byte)
            return true;
    return false;
}

static msf_number_kind value_in_units(decimal number, double unit, uint64_t *value)
{
    if (round_quickly(number, unit, value))
        return MSF_NUMBER_WHOLE;
    if (unit == floor(unit) && unit < 0x1p63 && whole_value(number, value) == MSF_NUMBER_WHOLE) {
        const uint64_t divisor = (uint64_t)unit;
        *value = *value / divisor + (2 * (*value % divisor) >= divisor);
        return MSF_NUMBER_WHOLE;
    }
    const double units = msf_nearest_double(number.digits, number.exponent) / unit;
    /* 0.25 is two and a half tenths, though the double nearest to 0.1 is a little too large. */
    const double rounded = round(units < 0x1p40 ? units + units * 0x1p-51 : units);
    if (!(rounded < 0x1p64))
        return MSF_NUMBER_TOO_LARGE;
    *value = (uint64_t)rounded;
    return MSF_NUMBER_WHOLE;
}

/* For a number such as 1,234 or 1.234, which can be read with either decimal mark: whether to take
 * the point as that mark. Among plain integers a comma marks thousands, and so might a point. */
static bool point_is_safe(msf_slice text, const msf_number_style *style)
{
    if (has_byte(text, ','))
        return style->has_plain && style->unit == 0;
    return !has_byte(text, '.') || !style->has_plain || style->unit != 0 || style->trusts_point;
}

/* Without blanks at its ends, or a comment after it as in "4 # checked". */
static msf_slice without_comment(msf_slice text)
{
    text = msf_trim(text);
    for (size_t i = 2; i < text.length; i++)
        if (text.text[i] == '#' && msf_is_blank(text.text[i - 1]))
            return msf_trim((msf_slice){text.text, i});
    return text;
}

/* Returns MSF_NUMBER_FRACTION for every valid number; the caller checks whether it is whole. */
static inline msf_number_kind read_in_style(msf_slice text, const msf_number_style *style,
                                            decimal *result)
{
    if (style->decimal && read_simple_decimal(text, style->decimal, result))
        return MSF_NUMBER_FRACTION;
    text = without_comment(text);
    decimal by_comma;
    const bool fits = read_decimal(text, (char)(style->decimal ? style->decimal : '.'), result);
    if (!style->decimal && read_decimal(text, ',', &by_comma)) {
        /* A decimal comma that the first rows did not show casts doubt on every 1,234 so far. */
        if (fits ? !point_is_safe(text, style) : by_comma.exponent < 0 && style->unit == 0)
            return MSF_NUMBER_AMBIGUOUS;
        *result = fits ? *result : by_comma;
    } else if (!fits) {
        return msf_is_missing(text) ? MSF_NUMBER_MISSING : MSF_NUMBER_TEXT;
    }
    return style->doubts_space && has_byte(text, ' ') ? MSF_NUMBER_AMBIGUOUS : MSF_NUMBER_FRACTION;
}

msf_number_kind msf_parse_real(msf_slice text, const msf_number_style *style, double *value)
{
    decimal number;
    uint64_t whole;
    const msf_number_kind kind = read_in_style(text, style, &number);
    if (kind != MSF_NUMBER_FRACTION)
        return kind;
    *value = msf_nearest_double(number.digits, number.exponent) * (number.negative ? -1 : 1);
    if (number.digits == 0)
        return MSF_NUMBER_WHOLE;
    return number.negative && number.exponent >= 0 ? MSF_NUMBER_NEGATIVE
                                                   : whole_value(number, &whole);
}

uint64_t msf_whole_part(msf_slice text, const msf_number_style *style)
{
    decimal number = {};
    uint64_t whole = 0;
    read_in_style(text, style, &number);
    for (; number.exponent < 0; number.exponent++)
        number.digits /= 10;
    whole_value(number, &whole);
    return whole;
}

msf_number_kind msf_parse_number(msf_slice text, const msf_number_style *style, uint64_t *value)
{
    decimal number;
    const msf_number_kind kind = read_in_style(text, style, &number);
    if (kind != MSF_NUMBER_FRACTION)
        return kind;
    *value = 0;
    if (number.digits == 0)
        return MSF_NUMBER_WHOLE;
    if (number.negative)
        return MSF_NUMBER_NEGATIVE;
    return style->unit != 0 ? value_in_units(number, style->unit, value)
                            : whole_value(number, value);
}

static bool is_plain(msf_slice text)
{
    size_t digits = 0;
    while (digits < text.length && msf_is_digit(text.text[digits]))
        digits++;
    return digits && digits == text.length;
}

msf_number_kind msf_classify_number(msf_slice text)
{
    uint64_t value;
    if (text.length && msf_is_letter(*text.text))
        return msf_is_missing(text) ? MSF_NUMBER_MISSING : MSF_NUMBER_TEXT;
    return is_plain(text) ? MSF_NUMBER_WHOLE
                          : msf_parse_number(text, &(msf_number_style){}, &value);
}

bool msf_has_fraction(msf_slice text)
{
    decimal number;
    text = without_comment(text);
    return (read_decimal(text, '.', &number) || read_decimal(text, ',', &number)) &&
           number.digits && number.exponent < 0;
}

void msf_learn_number_style(msf_number_style *style, msf_slice text)
{
    decimal number;
    text = without_comment(text);
    style->doubts_space &= !has_byte(text, ' ');
    if (is_plain(text)) {
        style->has_plain = true;
    } else if (!style->decimal) {
        bool by_point = read_decimal(text, '.', &number);
        if (by_point != read_decimal(text, ',', &number))
            style->decimal = by_point ? '.' : ',';
    }
}
