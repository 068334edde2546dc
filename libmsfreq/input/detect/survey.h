/* The shape of a table, as its sample shows it: what its columns hold, where its data start, and
 * which row names the columns. Columns count from 1. Failures in this folder name no file. */
#ifndef MSF_SURVEY_H
#define MSF_SURVEY_H

#include "input/detect/sample.h"
#include "input/parse/layout.h"
#include "input/parse/names.h"

enum {
    MSF_TELLING_ROWS = 8, /* fewer than this may show a pattern by chance */

    /* What a cell may be, beside its shape. */
    MSF_IS_FRACTION = MSF_ANY_SHAPE + 1,
    MSF_IS_BIT = MSF_IS_FRACTION << 1,
    MSF_COUNTS_FROM_0 = MSF_IS_FRACTION << 2, /* it is the number of its row */
    MSF_COUNTS_FROM_1 = MSF_IS_FRACTION << 3,
    MSF_COUNTS_ROWS = MSF_COUNTS_FROM_0 | MSF_COUNTS_FROM_1,
    MSF_IS_CONSTANT = MSF_IS_FRACTION << 4 /* it is like the cell above, or may be in a title */
};

typedef struct msf_surveyed_column {
    size_t numbers, texts, dates; /* the dates are among the texts */
    size_t rises, falls;          /* from one number to the next */
    double least, most, latest;   /* of the numbers */
    unsigned some, all;           /* what is true of some of its cells, and of all */
    msf_slice last;               /* cell */
    msf_slice name;               /* empty without a header */
    msf_meaning meaning;
    bool is_numeric; /* in the body of the sample */
} msf_surveyed_column;

/* What the inputs that were read before this one tell about it. Start one as {}. */
typedef struct msf_precedent {
    bool is_one_of_several, can_repeat;
    msfreq_format format;
    const msf_layout *named;            /* the last that had a header, or NULL */
    msf_column_names first_row;         /* of the first that had no header; free its `names` */
    const msf_graph_header *unfinished; /* one that has promised more rows, or NULL */
} msf_precedent;

typedef struct msf_survey {
    const msfreq_reader *reader;
    msf_precedent *precedent;
    msf_sample sample;
    msf_graph_header graph_header;
    size_t width;
    msf_surveyed_column *columns; /* the one at 0 is empty, and stands for none */
    msf_field *cells;             /* of the row that was last split, from 0 */
    size_t first;                 /* the first row of the sample that is data */
    bool first_may_be_header;     /* unless the whole input shows that its cells are keys */
    bool has_header;
    msf_row header;
    size_t named[MSF_MEANINGS]; /* the only column whose name has each meaning, or 0 */
    const char *data;           /* what comes before holds no data */
} msf_survey;

/* Splits the row that starts at `text` into `cells`. */
msf_row msf_survey_split(const msf_survey *survey, const char *text);

/* Splits a row of the sample into `cells`, and returns them. */
const msf_field *msf_survey_cells(const msf_survey *survey, size_t row);

static inline msf_slice msf_survey_cell(const msf_survey *survey, size_t row, size_t column)
{
    return msf_survey_cells(survey, row)[column - 1].slice;
}

/* Finds what the columns hold, in the rows of the sample from `first_row` on. */
void msf_profile_columns(msf_survey *survey, size_t first_row);

/* Whether a column has some cell twice, in the rows of the sample from `first_row` on. */
bool msf_column_repeats(const msf_survey *survey, size_t column, size_t first_row);

/* Whether `test` holds for some cell of a column, in the rows of data. */
bool msf_any_cell(const msf_survey *survey, size_t column, bool (*test)(msf_slice cell));

/* Whether the column holds bare dates and the next their times of day, by the sample's last row. */
bool msf_clock_follows(const msf_survey *survey, size_t column);

#endif
