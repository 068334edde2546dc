/* Tests on ASCII text that do not depend on the locale. */
#ifndef MSF_ASCII_H
#define MSF_ASCII_H

#include "data/count/key.h"

static inline bool msf_is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static inline bool msf_is_line_end(char byte)
{
    return byte == '\n' || byte == '\r';
}

static inline bool msf_is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static inline msf_slice msf_trim(msf_slice slice)
{
    for (; slice.length && msf_is_blank(*slice.text); slice.length--)
        slice.text++;
    while (slice.length && msf_is_blank(slice.text[slice.length - 1]))
        slice.length--;
    return slice;
}

static inline char msf_lower(char byte)
{
    return (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

/* Whether `text` is `lower_case` in any case of its ASCII letters. */
static inline bool msf_spells(msf_slice text, const char *lower_case)
{
    for (size_t i = 0; i < text.length; i++)
        if (!lower_case[i] || msf_lower(text.text[i]) != lower_case[i])
            return false;
    return !lower_case[text.length];
}

/* Whether `text` holds `lower_case` anywhere, in any case of its ASCII letters. */
static inline bool msf_contains(msf_slice text, const char *lower_case)
{
    const size_t length = strlen(lower_case);
    for (size_t i = 0; i + length <= text.length; i++)
        if (msf_spells((msf_slice){text.text + i, length}, lower_case))
            return true;
    return false;
}

/* Whether it starts so. */
static inline bool msf_starts_with(msf_slice text, const char *lower_case)
{
    const size_t length = strlen(lower_case);
    return text.length >= length && msf_spells((msf_slice){text.text, length}, lower_case);
}

static inline bool msf_is_letter(char byte)
{
    return msf_lower(byte) >= 'a' && msf_lower(byte) <= 'z';
}

#endif
