/* The shape of a table, as its sample shows it: what its columns hold, where its data starts, and
 * which row names the columns. It does not depend on what the table will be read for. */
#ifndef MSF_SURVEY_H
#define MSF_SURVEY_H

#include "input/detect/sample.h"
#include "input/parse/layout.h"
#include "input/parse/names.h"

typedef struct msf_surveyed_column {
    size_t numbers, texts; /* in the body of the sample */
    msf_slice name;        /* empty without a header */
    msf_meaning meaning;
} msf_surveyed_column;

typedef struct msf_survey {
    msf_sample sample;
    msf_graph_header graph_header;
    size_t width;
    msf_surveyed_column *columns;
    msf_field *cells; /* of the row that was last split: one more than `width` */
    size_t first;     /* the first row of the sample that is data */
    bool has_header;
    msf_row header;
    const char *data; /* what comes before holds no data */
} msf_survey;

/* Splits the row that starts at `text` into `cells`. */
msf_row msf_survey_split(const msf_survey *survey, const char *text);

/* Splits a row of the sample into `cells`, and returns them. */
const msf_field *msf_survey_cells(const msf_survey *survey, size_t row);

static inline bool msf_holds_numbers(const msf_surveyed_column *column)
{
    return column->numbers > 0 && column->numbers >= column->texts;
}

/* These two count columns from 1. */
static inline bool msf_is_numeric(const msf_survey *survey, size_t column)
{
    return msf_holds_numbers(&survey->columns[column - 1]);
}

static inline msf_slice msf_survey_cell(const msf_survey *survey, size_t row, size_t column)
{
    return msf_survey_cells(survey, row)[column - 1].slice;
}

/* Whether the first column has some cell twice, in the rows of the sample from `first_row`. */
bool msf_first_column_repeats(const msf_survey *survey, size_t first_row);

/* Whether `test` holds for some cell of a column, in the rows of data. */
bool msf_any_cell(const msf_survey *survey, size_t column, bool (*test)(msf_slice cell));

/* Whether the first column numbers the rows from `first_row` on, beginning with `start`. */
bool msf_counts_rows(const msf_survey *survey, size_t first_row, uint64_t start);

/* Counts the numbers and the texts in each column of the sample. A failure names no file. */
msfreq_status msf_survey_table(msf_survey *survey, msfreq_error *error);

void msf_survey_release(msf_survey *survey);

#endif
