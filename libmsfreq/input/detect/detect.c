#include "input/detect/detect.h"

#include "base/memory.h"
#include "input/detect/header.h"
#include "input/detect/other_formats.h"
#include "input/detect/traits.h"
#include "input/parse/row_shape.h"

#include <stdio.h>

enum {
    SAMPLE_BYTES = 1 << 16,
    ENOUGH_BYTES = 1 << 19, /* if they hold a row at all */
    LONGEST_PREAMBLE = 1 << 21,
    ENOUGH_ROWS = 2 * MSF_MOST_TITLES
};

/* The next size of sample to try, after one that held too few rows. */
static msfreq_status widen(const msf_scanner *scanner, size_t *bytes, msfreq_error *error)
{
    if (*bytes >= MSF_LONGEST_ROW)
        return msf_locate(msf_row_too_long(error), scanner->name, scanner->lines_dropped + 1,
                          error);
    *bytes *= 4;
    return MSFREQ_OK;
}

static msfreq_status skip_lines(msf_scanner *scanner, uint64_t lines, msf_account *account,
                                msfreq_error *error)
{
    for (size_t bytes = SAMPLE_BYTES;;) {
        msf_slice text;
        bool is_all;
        MSF_TRY(msf_scanner_peek(scanner, bytes, &text, &is_all, error));
        for (const char *next = text.text; lines && next < text.text + text.length; lines--) {
            const char *after = msf_next_line(next, text.text + text.length).next;
            msf_note_skipped(account, MSFREQ_SKIP_TITLE, 1, scanner->lines_dropped + 1);
            msf_scanner_drop(scanner, (size_t)(after - next), 1);
            next = after;
        }
        if (lines == 0 || is_all)
            return MSFREQ_OK;
        if (text.length == 0)
            MSF_TRY(widen(scanner, &bytes, error));
    }
}

static size_t widest_choice(const msfreq_reader *reader)
{
    size_t widest = 0;
    for (size_t role = 0; role < MSF_ROLES; role++)
        widest = MSF_MAX(widest, msf_column_number(reader->columns[role]));
    return widest;
}

static bool needs_two_columns(const msfreq_reader *reader)
{
    return reader->format == MSFREQ_FORMAT_HISTOGRAM || reader->format == MSFREQ_FORMAT_CLASSES ||
           reader->format == MSFREQ_FORMAT_EDGES || *reader->columns[MSF_WEIGHT] ||
           *reader->columns[MSF_TIME] || widest_choice(reader) > 1;
}

/* A file whose first line is just the name that was asked for has one column, whatever it holds. */
static bool is_one_named_column(const msf_sample *sample, const msfreq_reader *reader)
{
    static const msf_dialect whole = {.delimiter = MSF_DELIMITER_NONE, .quotes = true};
    if (sample->length == 0 || needs_two_columns(reader) || !*reader->columns[MSF_COLUMN] ||
        msf_column_number(reader->columns[MSF_COLUMN]))
        return false;
    msf_field name;
    msf_split_row(&whole, sample->rows[0].start, sample->limit, &name, 1);
    bool has_row_names =
        name.quoted && sample->rows[sample->length - 1].start[0] == '"' && sample->width == 2;
    return msf_same_name(name.slice, reader->columns[MSF_COLUMN]) && !has_row_names;
}

/* Whether blanks part the columns, and also stand within labels such as "5 to 9". */
static bool has_spaced_labels(const msf_sample *sample)
{
    for (size_t row = 0; row < sample->length && sample->dialect.delimiter == MSF_DELIMITER_BLANKS;
         row++) {
        msf_field fields[3];
        const size_t width =
            msf_split_row(&sample->dialect, sample->rows[row].start, sample->limit, fields, 3)
                .width;
        const bool has_edge = msf_is_number(fields[1].slice) || msf_is_missing(fields[1].slice) ||
                              msf_starts_with(fields[1].slice, "inf");
        const bool has_digit_first =
            strcspn(fields[0].slice.text, "0123456789\r\n") < fields[0].slice.length;
        if (width > 2 && msf_is_digit(sample->rows[row].end[-1]) && !(has_edge && has_digit_first))
            return true;
    }
    return false;
}

static void choose_dialect(msf_survey *survey, const msfreq_reader *reader)
{
    msf_sample *sample = &survey->sample;
    int delimiter = reader->delimiter;
    if (!delimiter && msf_fixes_columns(&survey->graph_header))
        delimiter = MSF_DELIMITER_BLANKS;
    msf_take_sample(sample, reader, delimiter, needs_two_columns(reader));
    if (delimiter)
        return;
    if (sample->dialect.delimiter == MSF_DELIMITER_COUNTED &&
        (reader->format == MSFREQ_FORMAT_EDGES || widest_choice(reader) > 2))
        msf_take_sample(sample, reader, MSF_DELIMITER_BLANKS, true);
    else if (reader->format == MSFREQ_FORMAT_CLASSES && widest_choice(reader) <= 2 &&
             has_spaced_labels(sample))
        msf_take_sample(sample, reader, MSF_DELIMITER_LAST_BLANK, true);
    else if (is_one_named_column(sample, reader))
        msf_take_sample(sample, reader, MSF_DELIMITER_NONE, false);
}

/* Samples a fixed amount of the input, so that what is found does not depend on the blocks. */
static msfreq_status sample_input(msf_scanner *scanner, const msfreq_reader *reader,
                                  const msf_precedent *precedent, msf_survey *survey,
                                  msfreq_error *error)
{
    msf_sample *sample = &survey->sample;
    for (size_t bytes = SAMPLE_BYTES;;) {
        msf_slice text;
        uint64_t line = scanner->lines_dropped;
        MSF_TRY(msf_scanner_peek(scanner, bytes, &text, &sample->is_all, error));
        if (!reader->literal && reader->delimiter != MSF_DELIMITER_NONE)
            MSF_TRY(msf_locate(msf_refuse_markup(text, error), scanner->name, 0, error));
        msfreq_status status = msf_read_graph_header(text, &survey->graph_header, &line, error);
        MSF_TRY(msf_locate(status, scanner->name, line, error));
        if (!survey->graph_header.collection &&
            precedent->unfinished) { /* a later part of that file */
            survey->graph_header = *precedent->unfinished;
            survey->graph_header.entries = 0;
            survey->graph_header.after_size_line = NULL;
        }
        const char *after_sizes = survey->graph_header.after_size_line;
        sample->text = after_sizes ? after_sizes : text.text;
        sample->limit = text.text + text.length;
        choose_dialect(survey, reader);
        if (sample->is_all || sample->length >= ENOUGH_ROWS ||
            (sample->length && text.length >= ENOUGH_BYTES)) {
            sample->text = text.text;
            return MSFREQ_OK;
        }
        if (text.length > LONGEST_PREAMBLE)
            return MSF_FAIL_AT(error, MSFREQ_ERROR_LIMIT, scanner->name, 0,
                               "no row ends in the first 2 MiB, which are blank, comments or "
                               "within a quote; `skip` passes over any number of lines");
        MSF_TRY(widen(scanner, &bytes, error));
    }
}

/* Makes a column of an input that is one row of numbers, such as "8 8 3 0 0", by writing line ends
 * over its delimiters. Two numbers may be a histogram's row or a link, and 1,234,567 is one number.
 */
static void turn_row_into_column(msf_sample *sample, const msfreq_reader *reader,
                                 const msf_precedent *precedent)
{
    const msfreq_format format = reader->format ? reader->format : precedent->format;
    const msf_row row = sample->rows[0];
    const int delimiter = sample->dialect.delimiter;
    if (!sample->is_all || sample->length != 1 || row.filled < (format ? 2 : 3) ||
        (format && format != MSFREQ_FORMAT_VALUES) || reader->reads_events ||
        *reader->columns[MSF_COLUMN] || reader->header == MSFREQ_HEADER_PRESENT ||
        delimiter > 0x7f ||
        (delimiter == ',' && !reader->delimiter && msf_is_number(msf_row_text(&row))))
        return;
    const char allowed[] = {
        (char)delimiter, ' ', '\t', '.', '+', '-', 'e', 'E', delimiter == ' ' ? 0 : ',', 0};
    for (const char *byte = row.start; byte < row.end; byte++)
        if (!msf_is_digit(*byte) && !strchr(allowed, *byte))
            return;
    for (char *byte = (char *)row.start; byte < row.end; byte++)
        if (*byte == delimiter || (delimiter == ' ' && *byte == '\t'))
            *byte = byte > row.start && byte[-1] != '\n' && byte[-1] != ' ' ? '\n' : ' ';
    msf_take_sample(sample, reader, MSF_DELIMITER_NONE, false);
}

/* Unfamiliar names above words pass for a row, until another input has them in another order. */
static msfreq_status compare_first_rows(const msf_survey *survey, const msfreq_reader *reader,
                                        msf_precedent *precedent, msfreq_error *error)
{
    if (!precedent->is_one_of_several || reader->header || survey->has_header ||
        survey->first >= survey->sample.length)
        return MSFREQ_OK;
    const msf_field *cells = msf_survey_cells(survey, survey->first);
    if (!precedent->first_row.names)
        return msf_keep_names(&precedent->first_row, &cells->slice, sizeof *cells, survey->width)
                   ? MSFREQ_OK
                   : MSF_NO_MEMORY(error);
    if (precedent->first_row.has_numbers ||
        msf_repeats_names(&precedent->first_row, cells, survey->width) != MSF_REPEAT_REORDERED)
        return MSFREQ_OK;
    return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                    "'%.*s' is the first row of an earlier input in another order, and so may be a "
                    "header; give "
                    "`header=present` or `header=absent`",
                    MSF_QUOTED(msf_row_text(&survey->sample.rows[survey->first])));
}

static msfreq_status lay_out(msf_survey *survey, const msfreq_reader *reader,
                             msf_precedent *precedent, msf_layout *layout, msfreq_error *error)
{
    static const msf_column_names no_names;
    if (!survey->graph_header.collection)
        turn_row_into_column(&survey->sample, reader, precedent);
    MSF_TRY(msf_survey_table(survey, error));
    if (survey->sample.length)
        MSF_TRY(msf_find_header(survey, reader,
                                precedent->named ? &precedent->named->header : &no_names, error));
    if (!reader->literal && !reader->reads_list)
        MSF_TRY(msf_refuse_adjacency(survey, reader, error));
    layout->dialect = survey->sample.dialect;
    layout->width = survey->width;
    layout->graph_header = survey->graph_header;
    layout->is_graph_chosen = reader->graph;
    layout->graph = reader->graph                ? reader->graph
                    : survey->graph_header.graph ? survey->graph_header.graph
                                                 : MSFREQ_GRAPH_DIRECTED;
    layout->has_rows = survey->first < survey->sample.length || !survey->sample.is_all;
    if (!layout->has_rows)
        return MSFREQ_OK;
    if (survey->has_header && !msf_keep_names(&layout->header, &survey->columns->name,
                                              sizeof *survey->columns, survey->width))
        return MSF_NO_MEMORY(error);
    MSF_TRY(msf_choose_columns(survey, reader, precedent, layout, error));
    msf_learn_traits(survey, reader, layout);
    return compare_first_rows(survey, reader, precedent, error);
}

/* Passes over the lines above the data, and accounts for them. */
static msfreq_status drop_preamble(msf_scanner *scanner, const msf_survey *survey,
                                   const msf_layout *layout, msf_account *account,
                                   msfreq_error *error)
{
    const msf_sample *sample = &survey->sample;
    const char *sizes = survey->graph_header.after_size_line;
    const char *header = sizes ? sizes - 1 : survey->has_header ? survey->header.start : NULL;
    const char *data = !layout->has_rows ? sample->limit : sizes ? sizes : survey->data;
    /* Above numbers that blanks part, "#nodes 5" is a comment. Further down it would be in doubt.
     */
    if (layout->is_numeric[0] && survey->first < sample->length && !sample->marked_are_rows &&
        (layout->width == 1 || layout->dialect.delimiter == MSF_DELIMITER_BLANKS))
        data = sample->rows[survey->first].start;
    for (const char *next = sample->text; next < data;) {
        const msf_row row = msf_split_row(&sample->dialect, next, sample->limit, NULL, 0);
        if (row.next > data) /* it has a byte-order mark before it */
            break;
        MSF_TRY(msf_locate(msf_check_quoted_lines(layout, &row, error), scanner->name,
                           scanner->lines_dropped + 1, error));
        const bool could_be_row = row.marked && row.width == layout->width &&
                                  !msf_reads_as_comment(&row) && !survey->graph_header.collection;
        const int reason = header && header < row.next && header >= next ? MSFREQ_SKIP_HEADER
                           : !row.filled                                 ? MSFREQ_SKIP_BLANK
                           : !row.marked                                 ? MSFREQ_SKIP_TITLE
                           : could_be_row                                ? MSFREQ_SKIP_COMMENTED_ROW
                                                                         : MSFREQ_SKIP_COMMENT;
        msf_note_skipped(account, reason, 1, scanner->lines_dropped + 1);
        msf_scanner_drop(scanner, (size_t)(row.next - next), row.lines);
        next = row.next;
    }
    return MSFREQ_OK;
}

msfreq_status msf_find_layout(msf_scanner *scanner, const msfreq_reader *reader,
                              msf_precedent *precedent, msf_layout *layout, msf_account *account,
                              msfreq_error *error)
{
    *layout = (msf_layout){.format = reader->format};
    MSF_TRY(skip_lines(scanner, reader->skip, account, error));
    if (reader->format == MSFREQ_FORMAT_TEXT) {
        layout->has_rows = true;
        snprintf(layout->description, sizeof layout->description, "text");
        return MSFREQ_OK;
    }
    msf_survey *survey = calloc(1, sizeof *survey);
    if (!survey)
        return MSF_NO_MEMORY(error);
    msfreq_status status = sample_input(scanner, reader, precedent, survey, error);
    if (status == MSFREQ_OK)
        status =
            msf_locate(lay_out(survey, reader, precedent, layout, error), scanner->name, 0, error);
    if (status == MSFREQ_OK)
        status = drop_preamble(scanner, survey, layout, account, error);
    msf_survey_release(survey);
    free(survey);
    return status;
}

void msf_layout_release(msf_layout *layout)
{
    free(layout->header.names);
}
