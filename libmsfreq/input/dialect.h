/* Splitting one row into fields, in any dialect. This is the definition: the kernel is a shortcut
 * for rows that are simple enough, and must agree with it. */
#ifndef MSF_DIALECT_H
#define MSF_DIALECT_H

#include "data/count/key.h"
#include "input/reader.h"

typedef struct msf_dialect {
    int delimiter;
    bool quotes;
    bool multiline; /* a quoted field may hold line ends; else an unclosed quote is just a byte */
    bool comments;  /* a line that starts with # or % may be one */
} msf_dialect;

typedef struct msf_field {
    msf_span span; /* without its quotes, or the blanks around it */
    bool quoted;
    char escape; /* what comes before each quote within it: '"', '\\', or 0 if it has none */
} msf_field;

typedef struct msf_row {
    const char *start, *end; /* without the line end */
    const char *next;
    size_t width;  /* its fields */
    size_t filled; /* its fields up to the last that is not empty; 0 in a blank row */
    uint32_t lines;
    bool marked; /* it starts as a comment does, and was taken to be one line */
    bool has_quoted, has_stray_quote;
    enum {
        MSF_ROW_SOUND,
        MSF_ROW_UNCLOSED, /* the text ends within a quoted field */
        MSF_ROW_MISQUOTED /* a quoted field of several lines is followed by more text */
    } fault;
} msf_row;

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

static inline msf_span msf_trim(msf_span span)
{
    for (; span.length && msf_is_blank(*span.text); span.length--)
        span.text++;
    while (span.length && msf_is_blank(span.text[span.length - 1]))
        span.length--;
    return span;
}

/* Splits the row that starts at `text`, and keeps its first `capacity` fields. Those that it lacks
 * are empty. The text runs to `limit`, and ends with a line end. */
msf_row msf_split_row(const msf_dialect *dialect, const char *text, const char *limit,
                      msf_field *fields, size_t capacity);

/* The next line, as a row of one field. */
msf_row msf_next_line(const char *text, const char *limit);

/* Writes the field's text without its escapes to `room`, which may be where it is now. */
msf_span msf_unescape(const msf_field *field, char *room);

#endif
