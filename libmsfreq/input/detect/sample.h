/* The first rows of a table, and what they show of its dialect. */
#ifndef MSF_SAMPLE_H
#define MSF_SAMPLE_H

#include "input/parse/dialect.h"

enum {
    MSF_SAMPLE_ROWS = 512,
    MSF_MOST_TITLES = 24,
    MSF_MOST_COLUMNS = 1 << 20
};

typedef struct msf_sample {
    const char *text, *limit; /* whole lines */
    bool is_all;              /* of the input */
    bool marked_are_rows;     /* it is a list of hashtags, say */

    msf_dialect dialect;
    msf_row rows[MSF_SAMPLE_ROWS]; /* without blank rows and comments */
    size_t length;
    size_t body;         /* the rows from here on are taken to be neither titles nor a header */
    size_t width;        /* the commonest among those */
    size_t agreeing;     /* how many have it */
    size_t quoted_rows;  /* that have a field in quotes */
    bool all_numbers;    /* no field of the body is text */
    bool has_attributes; /* most rows end in such as {'weight': 3}, as networkx writes a link */
} msf_sample;

/* Finds the delimiter, unless one is given, and the use of quotes, and splits the rows by them.
 * `text`, `limit` and `is_all` must be set. */
void msf_take_sample(msf_sample *sample, const msfreq_reader *reader, int delimiter);

#endif
