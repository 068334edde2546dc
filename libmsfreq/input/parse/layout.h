/* How the rows of one input are to be read. */
#ifndef MSF_LAYOUT_H
#define MSF_LAYOUT_H

#include "input/bytes/scanner.h"
#include "input/parse/dates.h"
#include "input/parse/dialect.h"
#include "input/parse/number.h"

enum {
    MSF_SKIP_REASONS = MSFREQ_SKIP_REPEAT + 1,
    MSF_DESCRIPTION_BYTES = 512,
    MSF_QUOTED_BYTES = 60 /* the most of a user's text that a message repeats */
};

/* For "%.*s". */
#define MSF_QUOTED(slice)                                                                          \
    (int)((slice).length < MSF_QUOTED_BYTES ? (slice).length : MSF_QUOTED_BYTES), (slice).text

/* What became of the rows of one input. */
typedef struct msf_account {
    uint64_t rows;
    uint64_t skipped[MSF_SKIP_REASONS], first_line[MSF_SKIP_REASONS];
} msf_account;

typedef struct msf_wanted {
    size_t column;    /* from 1, or 0 if the role has none */
    bool is_number;   /* else it is a key */
    bool is_optional; /* a row that stops short of it has the number 1 */
    msf_number_style style;
    bool has_dates; /* else its times are numbers */
    bool has_clock; /* the time of day is in the next column */
    msf_date_order date_order;
} msf_wanted;

/* What the opening lines of a SNAP, KONECT or Matrix Market file declare. */
typedef struct msf_graph_header {
    const char *collection; /* NULL if the file has no such header */
    msfreq_graph graph;
    bool blank_separated;
    bool has_multiplicities; /* in a third column, which a row may lack */

    /* Matrix Market only. */
    const char *after_size_line;
    uint64_t sources, targets, entries;
} msf_graph_header;

typedef struct msf_layout {
    bool has_rows, has_header;
    msfreq_format format;
    msf_graph_header graph_header; /* with the graph that the settings or the default choose */
    msf_wanted wanted[MSF_ROLES];

    msf_dialect dialect;
    size_t width;
    bool allows_fewer, allows_more; /* fields than `width` */
    bool marked_may_be_data;

    /* Files that were joined repeat their header. The text is NULL if it could also be data. */
    char *header;
    size_t header_length;
    msf_key header_keys[MSF_ROLES];

    char description[MSF_DESCRIPTION_BYTES];
} msf_layout;

#endif
