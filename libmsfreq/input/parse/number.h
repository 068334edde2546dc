/* Numbers as people write them, read without the locale. */
#ifndef MSF_NUMBER_H
#define MSF_NUMBER_H

#include "input/bytes/ascii.h"

/* What is known of a column, to tell whether 1,234 has a decimal mark or a thousands mark. */
typedef struct msf_number_style {
    char decimal;      /* '.' or ',', or 0 if unknown */
    bool has_plain;    /* some of its numbers are digits alone */
    bool trusts_point; /* 1.234 has a fraction, even among plain integers */
    bool doubts_space; /* 1 500 may be two columns */
    double unit;       /* by which msf_parse_number divides, or 0 */
} msf_number_style;

typedef enum msf_number_kind {
    MSF_NUMBER_WHOLE,
    MSF_NUMBER_NEGATIVE,
    MSF_NUMBER_TOO_LARGE,
    MSF_NUMBER_FRACTION,
    MSF_NUMBER_AMBIGUOUS,
    MSF_NUMBER_MISSING, /* this and the next are not numbers at all */
    MSF_NUMBER_TEXT
} msf_number_kind;

/* Sets `value`, in the style's unit, if the number is whole. */
msf_number_kind msf_parse_number(msf_slice text, const msf_number_style *style, uint64_t *value);

/* Sets `value` to the nearest double, which may be infinite, if the kind is MSF_NUMBER_FRACTION or
 * before it. A negative number that has a fraction is MSF_NUMBER_FRACTION here. */
msf_number_kind msf_parse_real(msf_slice text, const msf_number_style *style, double *value);

/* The digits before the decimal mark of a number that is from 1 to below 2^64, exactly. */
uint64_t msf_whole_part(msf_slice text, const msf_number_style *style);

/* As msf_parse_number for padded text, with a short cut for plain integers. */
static inline msf_number_kind msf_read_number(msf_slice text, const msf_number_style *style,
                                              uint64_t *value)
{
    if (style->unit == 0 && msf_parse_integer(text.text, text.length, value))
        return MSF_NUMBER_WHOLE;
    return msf_parse_number(text, style, value);
}

/* Tells numbers from text before the style is known. */
msf_number_kind msf_classify_number(msf_slice text);

static inline bool msf_is_number(msf_slice text)
{
    return msf_classify_number(text) < MSF_NUMBER_MISSING;
}

/* Whether it is a number with a fraction, by either decimal mark. 1,234 is not. */
bool msf_has_fraction(msf_slice text);

/* Whether the text is empty, or is NA, NULL or the like. */
bool msf_is_missing(msf_slice text);

/* Learns from one number of the column. */
void msf_learn_number_style(msf_number_style *style, msf_slice text);

#endif
