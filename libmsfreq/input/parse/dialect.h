/* Splitting one row into fields, in any dialect. This is the definition: the SIMD code is a
 * shortcut for rows that are simple enough, and must agree with it. */
#ifndef MSF_DIALECT_H
#define MSF_DIALECT_H

#include "input/bytes/ascii.h"
#include "input/settings/reader.h"

typedef struct msf_dialect {
    int delimiter;
    bool quotes;
    bool multiline; /* a quoted field may hold line ends; else an unclosed quote is just a byte */
    bool prefers_backslash; /* "a\"" is a whole field, and not the start of one as in RFC 4180 */
    bool comments;          /* a line that starts with # or % may be one */
    bool keeps_odd_spaces;  /* else they are trimmed from the ends of a field, even within quotes */
} msf_dialect;

typedef struct msf_field {
    msf_slice slice; /* without its quotes, or the blanks around it */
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

static inline msf_slice msf_row_text(const msf_row *row)
{
    return (msf_slice){row->start, (size_t)(row->end - row->start)};
}

/* The length of the space that `text` starts with, if it is one that text pasted from a web page or
 * a word processor brings: no-break, of a fixed or zero width, or ideographic. Else 0. */
static inline size_t msf_odd_space(const char *text, size_t length)
{
    const unsigned char *bytes = (const unsigned char *)text;
    if (length < 3 || bytes[0] == 0xc2)
        return length >= 2 && bytes[0] == 0xc2 && bytes[1] == 0xa0 ? 2 : 0;
    if (bytes[1] != 0x80)
        return bytes[1] == 0xbb && bytes[0] == 0xef && bytes[2] == 0xbf ? 3 : 0;
    return (bytes[0] == 0xe2 ? bytes[2] - 0x80U <= 0x0b || bytes[2] == 0xaf
                             : bytes[0] == 0xe3 && bytes[2] == 0x80)
               ? 3
               : 0;
}

/* The same for the end of a field. */
static inline size_t msf_last_odd_space(msf_slice field)
{
    const size_t length = field.length >= 2 && field.text[field.length - 2] == '\xc2' ? 2 : 3;
    return field.length >= length &&
                   msf_odd_space(field.text + field.length - length, length) == length
               ? length
               : 0;
}

/* Without the odd spaces at its ends, and the blanks behind them. */
msf_slice msf_trim_odd_spaces(msf_slice field);

/* Whether the delimiter splits a line in two, whatever else the line holds. */
static inline bool msf_splits_once(int delimiter)
{
    return delimiter == MSF_DELIMITER_COUNTED || delimiter == MSF_DELIMITER_LAST_BLANK;
}

/* Splits the row that starts at `text`, and keeps its first `capacity` fields. Those that it lacks
 * are empty. The text runs to `limit`, and ends with a line end. */
msf_row msf_split_row(const msf_dialect *dialect, const char *text, const char *limit,
                      msf_field *fields, size_t capacity);

/* The next line, as a row of one field. */
msf_row msf_next_line(const char *text, const char *limit);

/* Writes the field's text without its escapes to `room`, which may be where it is now. */
msf_slice msf_unescape(const msf_field *field, char *room);

/* Whether a line that starts with # or % goes on as a comment does, and not as a word. */
bool msf_reads_as_comment(const msf_row *row);

/* Whether the line is such as "(2 rows)", with which an SQL shell ends a table. */
bool msf_is_footer(const msf_dialect *dialect, msf_slice line);

#endif
