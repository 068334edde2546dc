#include "input/detect/detect.h"

#include "base/memory.h"
#include "input/detect/formats.h"
#include "input/detect/header.h"

#include <stdio.h>

enum {
    SAMPLE_BYTES = 1 << 16,
    ENOUGH_BYTES = 1 << 19, /* if they hold a row at all */
    LONGEST_PREAMBLE = 1 << 21,
    ENOUGH_ROWS = 2 * MSF_MOST_TITLES
};

static void note_skipped(msf_account *account, msfreq_skip reason, uint64_t line)
{
    if (account->skipped[reason]++ == 0)
        account->first_line[reason] = line;
}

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
            note_skipped(account, MSFREQ_SKIP_TITLE, scanner->lines_dropped + 1);
            msf_scanner_drop(scanner, (size_t)(after - next), 1);
            next = after;
        }
        if (lines == 0 || is_all)
            return MSFREQ_OK;
        if (text.length == 0)
            MSF_TRY(widen(scanner, &bytes, error));
    }
}

/* Passes over the lines above the data, and accounts for them. */
static void drop_preamble(msf_scanner *scanner, const msf_sample *sample, const char *header,
                          const char *data, msf_account *account)
{
    for (const char *next = sample->text; next < data;) {
        msf_row row = msf_split_row(&sample->dialect, next, sample->limit, NULL, 0);
        msfreq_skip reason = header && header < row.next && header >= next ? MSFREQ_SKIP_HEADER
                             : row.marked                                  ? MSFREQ_SKIP_COMMENT
                             : row.filled                                  ? MSFREQ_SKIP_TITLE
                                                                           : MSFREQ_SKIP_BLANK;
        note_skipped(account, reason, scanner->lines_dropped + 1);
        msf_scanner_drop(scanner, (size_t)(row.next - next), row.lines);
        next = row.next;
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
    return reader->format == MSFREQ_FORMAT_HISTOGRAM || reader->format == MSFREQ_FORMAT_EDGES ||
           *reader->columns[MSF_WEIGHT] || *reader->columns[MSF_TIME] || widest_choice(reader) > 1;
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

static void choose_dialect(msf_survey *survey, const msfreq_reader *reader)
{
    msf_sample *sample = &survey->sample;
    int delimiter = reader->delimiter;
    if (!delimiter && survey->graph_header.blank_separated)
        delimiter = MSF_DELIMITER_BLANKS;
    msf_take_sample(sample, reader, delimiter, needs_two_columns(reader));
    if (delimiter)
        return;
    if (sample->dialect.delimiter == MSF_DELIMITER_COUNTED &&
        (reader->format == MSFREQ_FORMAT_EDGES || widest_choice(reader) > 2))
        msf_take_sample(sample, reader, MSF_DELIMITER_BLANKS, true);
    else if (is_one_named_column(sample, reader))
        msf_take_sample(sample, reader, MSF_DELIMITER_NONE, false);
}

/* Samples a fixed amount of the input, so that what is found does not depend on the blocks. */
static msfreq_status sample_input(msf_scanner *scanner, const msfreq_reader *reader,
                                  msf_survey *survey, msfreq_error *error)
{
    msf_sample *sample = &survey->sample;
    for (size_t bytes = SAMPLE_BYTES;;) {
        msf_slice text;
        uint64_t line = scanner->lines_dropped;
        MSF_TRY(msf_scanner_peek(scanner, bytes, &text, &sample->is_all, error));
        msfreq_status status = msf_read_graph_header(text, &survey->graph_header, &line, error);
        MSF_TRY(msf_locate(status, scanner->name, line, error));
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

static size_t last_role(const msf_layout *layout)
{
    size_t last = 0;
    for (size_t role = 1; role < MSF_ROLES; role++)
        if (layout->wanted[role].column > layout->wanted[last].column)
            last = role;
    return last;
}

/* Whether what follows the last column in use could be more of it: the rest of 1 234 or of Mary
 * Ann, or a list of neighbours. Ends that the user chose are taken at their word. */
static bool spills_over(const msf_survey *survey, const msfreq_reader *reader,
                        const msf_layout *layout, size_t row)
{
    const msf_wanted *last = &layout->wanted[last_role(layout)];
    if (survey->sample.rows[row].width <= last->column || last->column > survey->width)
        return false;
    const msf_slice next = msf_survey_cells(survey, row)[last->column].slice;
    const bool is_number = msf_classify_number(next) < MSF_NUMBER_MISSING;
    if (last->is_number)
        return is_number;
    return layout->format == MSFREQ_FORMAT_EDGES && !*reader->columns[MSF_TO] && next.length &&
           !strchr("{#", *next.text) && is_number == msf_is_numeric(survey, last->column);
}

/* Rows of another width are errors, unless the sample shows that widths vary and no column can
 * have moved. */
static void learn_widths(const msf_survey *survey, const msfreq_reader *reader, msf_layout *layout)
{
    bool has_fewer = false, varies = false, spills = false;
    for (size_t i = survey->first; i < survey->sample.length; i++) {
        const msf_row *row = &survey->sample.rows[i];
        has_fewer |= row->width < survey->width;
        varies |= row->width != survey->width;
        spills |= spills_over(survey, reader, layout, i);
    }
    bool is_declared = survey->graph_header.blank_separated;
    if (layout->dialect.delimiter == MSF_DELIMITER_BLANKS)
        layout->allows_fewer = layout->allows_more = is_declared || (varies && !spills);
    else
        layout->allows_fewer = has_fewer && (!spills || survey->header.width == survey->width);
    /* A header may name columns that no row of the sample reaches. */
    if (survey->has_header && survey->header.filled > layout->width &&
        layout->dialect.delimiter != MSF_DELIMITER_BLANKS) {
        layout->width = survey->header.filled;
        layout->allows_fewer = true;
    }
}

static void learn_numbers(const msf_survey *survey, const msfreq_reader *reader, msf_layout *layout)
{
    for (size_t role = 0; role < MSF_ROLES; role++) {
        msf_wanted *wanted = &layout->wanted[role];
        if (!wanted->column || !wanted->is_number)
            continue;
        bool is_count = role == MSF_WEIGHT && layout->format == MSFREQ_FORMAT_HISTOGRAM;
        wanted->style = (msf_number_style){reader->decimal, false, is_count ? 0 : reader->unit};
        for (size_t i = survey->first; i < survey->sample.length && wanted->column <= survey->width;
             i++)
            msf_learn_number_style(&wanted->style, msf_survey_cell(survey, i, wanted->column));
    }
}

static msfreq_status remember_header(const msf_survey *survey, msf_layout *layout,
                                     msfreq_error *error)
{
    const msf_wanted *last = &layout->wanted[last_role(layout)];
    const msf_row *header = &survey->header;
    if (!survey->has_header || header->width != survey->width || last->column > survey->width ||
        (survey->width == 1 && !last->is_number))
        return MSFREQ_OK;
    size_t length = (size_t)(header->end - header->start);
    msf_slice name = survey->columns[last->column - 1].name;
    if (msf_classify_number(name) != MSF_NUMBER_TEXT || memchr(name.text, '"', name.length))
        return MSFREQ_OK;
    layout->header = calloc(1, length + MSF_KEY_PADDING);
    if (!layout->header)
        return MSF_NO_MEMORY(error);
    memcpy(layout->header, header->start, length);
    layout->header_length = length;
    layout->header_keys[last_role(layout)] =
        msf_string_key(layout->header + (name.text - header->start), name.length);
    return MSFREQ_OK;
}

static msfreq_status lay_out(msf_survey *survey, const msfreq_reader *reader, msf_layout *layout,
                             msfreq_error *error)
{
    MSF_TRY(msf_survey_table(survey, error));
    if (survey->sample.length)
        MSF_TRY(msf_find_header(survey, reader, error));
    layout->dialect = survey->sample.dialect;
    layout->width = survey->width;
    layout->has_header = survey->has_header;
    layout->graph_header = survey->graph_header;
    if (reader->graph || !layout->graph_header.graph)
        layout->graph_header.graph = reader->graph ? reader->graph : MSFREQ_GRAPH_DIRECTED;
    layout->has_rows = survey->first < survey->sample.length || !survey->sample.is_all;
    if (!layout->has_rows)
        return MSFREQ_OK;
    MSF_TRY(msf_choose_columns(survey, reader, layout, error));
    layout->marked_may_be_data = !msf_holds_numbers(&survey->columns[0]);
    learn_widths(survey, reader, layout);
    learn_numbers(survey, reader, layout);
    return remember_header(survey, layout, error);
}

static msfreq_status read_head(msf_scanner *scanner, const msfreq_reader *reader,
                               msf_survey *survey, msf_layout *layout, msf_account *account,
                               msfreq_error *error)
{
    MSF_TRY(sample_input(scanner, reader, survey, error));
    MSF_TRY(msf_locate(lay_out(survey, reader, layout, error), scanner->name, 0, error));
    const char *header = survey->has_header ? survey->header.start : NULL, *data = survey->data;
    if (survey->graph_header.after_size_line) {
        data = survey->graph_header.after_size_line;
        header = data - 1;
    }
    drop_preamble(scanner, &survey->sample, header, layout->has_rows ? data : survey->sample.limit,
                  account);
    return MSFREQ_OK;
}

msfreq_status msf_find_layout(msf_scanner *scanner, const msfreq_reader *reader,
                              msfreq_format earlier, msf_layout *layout, msf_account *account,
                              msfreq_error *error)
{
    *layout = (msf_layout){.format = reader->format ? reader->format : earlier};
    MSF_TRY(skip_lines(scanner, reader->skip, account, error));
    if (reader->format == MSFREQ_FORMAT_TEXT) {
        layout->has_rows = true;
        snprintf(layout->description, sizeof layout->description, "text");
        return MSFREQ_OK;
    }
    msf_survey *survey = calloc(1, sizeof *survey);
    if (!survey)
        return MSF_NO_MEMORY(error);
    msfreq_status status = read_head(scanner, reader, survey, layout, account, error);
    msf_survey_release(survey);
    free(survey);
    return status;
}

void msf_layout_release(msf_layout *layout)
{
    free(layout->header);
}
