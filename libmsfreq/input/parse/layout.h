/* How the rows of one input are to be read. */
#ifndef MSF_LAYOUT_H
#define MSF_LAYOUT_H

#include "input/bytes/scanner.h"
#include "input/parse/column_names.h"
#include "input/parse/dates.h"
#include "input/parse/graph_header.h"
#include "input/parse/number.h"

enum {
    MSF_DESCRIPTION_BYTES = 512,
    MSF_QUOTED_BYTES = 60, /* the most of a user's text that a message repeats */
    MSF_TYPED_COLUMNS = 32 /* the leading columns by which a line is judged to look like a row */
};

/* For "%.*s". */
#define MSF_QUOTED(slice)                                                                          \
    (int)((slice).length < MSF_QUOTED_BYTES ? (slice).length : MSF_QUOTED_BYTES), (slice).text

/* The weight of a row that removes a link. A sum of weights then has the additions in its low half
 * and the removals in its high half. */
#define MSF_REMOVAL (UINT64_C(1) << 32)

/* The column that is read for one role. */
typedef struct msf_wanted {
    size_t column;  /* from 1, or 0 if the role has none */
    bool is_number; /* else it is a key */

    /* Of numbers. */
    msf_number_style style;
    bool is_optional;   /* a row that stops short of it has the number 1 */
    bool is_sign;       /* +1 adds a link, and -1 removes one */
    bool allows_reals;  /* else a fraction is an error */
    bool is_known_real; /* by the settings, or by a fraction in the first rows */

    /* Of keys. The first rows suggest these, and the whole input must bear them out. */
    bool has_numeric_ids;  /* NULL is a missing value */
    bool has_whole_ids;    /* 7.0 is 7 */
    bool may_be_no_node;   /* -1 is no node at all */
    bool is_bounded;       /* every id is from 1 to `declared_ids` */
    uint64_t declared_ids; /* how many the graph header says there are, linked or not */

    /* Of times. */
    bool has_dates; /* else they are numbers */
    bool has_clock; /* the time of day is in the next column */
    msf_date_order date_order;
} msf_wanted;

typedef struct msf_layout {
    bool has_rows;
    msfreq_format format;
    msfreq_graph graph;            /* as the settings, the graph header or the default have it */
    msf_graph_header graph_header; /* as the input has it */
    bool is_graph_chosen;          /* by the settings, so that no comment can cast doubt on it */
    msf_wanted wanted[MSF_ROLES];

    msf_dialect dialect;
    size_t width;
    bool allows_fewer, allows_more;     /* fields than `width` */
    bool is_numeric[MSF_TYPED_COLUMNS]; /* each column, in the first rows */
    bool uses_quotes;                   /* in the first rows */
    bool has_attributes;                /* a third column starts with {, as networkx writes it */
    bool needs_every_row;               /* a row's place is its meaning, so none may be missing */

    msf_column_names header;
    bool header_may_recur;   /* else a row with its text is data */
    bool header_is_doubtful; /* it is one word above a list of words, and so may be one of them */
    bool lists_items;        /* as "word,count" does, so that they are keys if the header recurs */

    /* A first row that may be a header, or "". It is data only if one of its keys comes again. */
    char doubtful_row[MSF_QUOTED_BYTES + 1];
    uint64_t doubtful_keys[2]; /* by msf_key_number; the same twice if there is one */

    /* The role whose numbers a row of totals would add up, and the columns that would label it. */
    bool may_have_totals;
    bool skips_total_ids; /* nothing is added up, but "Total" is still no numeric id */
    msf_role summed;
    size_t label_columns[2];

    char description[MSF_DESCRIPTION_BYTES];
} msf_layout;

#endif
