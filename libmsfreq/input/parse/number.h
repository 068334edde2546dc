/* Numbers as people write them, read without the locale. */
#ifndef MSF_NUMBER_H
#define MSF_NUMBER_H

#include "input/bytes/ascii.h"

/* What is known of a column, to tell whether 1,234 has a decimal mark or a thousands mark. */
typedef struct msf_number_style {
    char decimal;   /* '.' or ',', or 0 if unknown */
    bool has_plain; /* some of its numbers are digits alone */
    double unit;    /* 0 if numbers must be whole */
} msf_number_style;

typedef enum msf_number_kind {
    MSF_NUMBER_WHOLE,
    MSF_NUMBER_NEGATIVE,
    MSF_NUMBER_FRACTION,
    MSF_NUMBER_TOO_LARGE,
    MSF_NUMBER_AMBIGUOUS,
    MSF_NUMBER_MISSING, /* this and the next are not numbers at all */
    MSF_NUMBER_TEXT
} msf_number_kind;

/* Sets `value`, in the style's unit, if the number is whole. */
msf_number_kind msf_parse_number(msf_slice text, const msf_number_style *style, uint64_t *value);

/* Sets `value` if the text is a number of any size or sign, and then calls it a fraction. */
msf_number_kind msf_parse_real(msf_slice text, const msf_number_style *style, long double *value);

/* As msf_parse_number for padded text, with a short cut for plain integers. */
static inline msf_number_kind msf_read_number(msf_slice text, const msf_number_style *style,
                                              uint64_t *value)
{
    if (style->unit == 0 && msf_parse_integer(text.text, text.length, value))
        return MSF_NUMBER_WHOLE;
    return msf_parse_number(text, style, value);
}

/* The same, to tell numbers from text before the style is known. */
msf_number_kind msf_classify_number(msf_slice text);

/* Learns from one number of the column. */
void msf_learn_number_style(msf_number_style *style, msf_slice text);

#endif
