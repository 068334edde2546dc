#include "input/detect/detect.h"

#include "base/memory.h"
#include "input/detect/formats.h"
#include "input/detect/header.h"
#include "input/detect/other_formats.h"
#include "input/detect/traits.h"
#include "input/parse/row_shape.h"

enum {
    SAMPLE_BYTES = 1 << 16,
    ENOUGH_BYTES = 1 << 19, /* if they hold a row at all */
    LONGEST_PREAMBLE = 1 << 21,
    LOOK_AHEAD = 1 << 23,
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

/* Samples a fixed amount of the input, so that what is found does not depend on the blocks. */
static msfreq_status sample_input(msf_scanner *scanner, size_t bytes, msf_survey *survey,
                                  msfreq_error *error)
{
    const msfreq_reader *reader = survey->reader;
    msf_sample *sample = &survey->sample;
    msf_graph_header *header = &survey->graph_header;
    for (;;) {
        msf_slice text;
        uint64_t line = scanner->lines_dropped;
        MSF_TRY(msf_scanner_peek(scanner, bytes, &text, &sample->is_all, error));
        if (!reader->literal && reader->delimiter != MSF_DELIMITER_NONE)
            MSF_TRY(msf_locate(msf_refuse_markup(text, error), scanner->name, 0, error));
        msfreq_status status = msf_read_graph_header(text, header, &line, error);
        MSF_TRY(msf_locate(status, scanner->name, line, error));
        if (!header->collection && survey->precedent->unfinished) { /* a later part of that file */
            *header = *survey->precedent->unfinished;
            header->entries = 0;
            header->after_size_line = nullptr;
        }
        sample->text = header->after_size_line ? header->after_size_line : text.text;
        sample->limit = text.text + text.length;
        const bool has_blanks = !reader->delimiter && msf_fixes_columns(header);
        msf_take_sample(sample, reader, has_blanks ? MSF_DELIMITER_BLANKS : reader->delimiter);
        sample->text = text.text;
        if (sample->is_all || sample->length >= ENOUGH_ROWS ||
            (sample->length && text.length >= ENOUGH_BYTES))
            return MSFREQ_OK;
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
                                 msfreq_format format)
{
    const msf_row row = sample->rows[0];
    const int delimiter = sample->dialect.delimiter;
    if (!sample->is_all || sample->length != 1 || row.filled < (format ? 2 : 3) ||
        (format && format != MSFREQ_FORMAT_VALUES) || reader->reads_events ||
        *reader->columns[MSF_COLUMN] || reader->header == MSFREQ_HEADER_PRESENT ||
        delimiter > 0x7f ||
        (delimiter == ',' && !reader->delimiter && msf_is_number(msf_row_text(&row))))
        return;
    const char *allowed = delimiter == ' ' ? "0123456789 \t.+-eE" : "0123456789 \t.+-eE,";
    for (const char *byte = row.start; byte < row.end; byte++)
        if (*byte != delimiter && !strchr(allowed, *byte))
            return;
    for (char *byte = (char *)row.start; byte < row.end; byte++)
        if (*byte == delimiter || (delimiter == ' ' && *byte == '\t'))
            *byte = byte > row.start && byte[-1] != '\n' && byte[-1] != ' ' ? '\n' : ' ';
    msf_take_sample(sample, reader, MSF_DELIMITER_NONE);
}

static msfreq_status lay_out(msf_survey *survey, msf_layout *layout, msfreq_error *error)
{
    const msfreq_reader *reader = survey->reader;
    if (!survey->graph_header.collection)
        turn_row_into_column(&survey->sample, reader,
                             reader->format ? reader->format : survey->precedent->format);
    survey->width = survey->sample.width;
    survey->data = survey->sample.text;
    if (survey->width > MSF_MOST_COLUMNS)
        return MSF_FAIL(error, MSFREQ_ERROR_LIMIT,
                        "a row has %zu columns, which is past the limit of %d; a list needs one "
                        "item on each line",
                        survey->width, MSF_MOST_COLUMNS);
    /* A few empty columns follow, for a format that needs more than there are. */
    survey->columns = msf_allocate_zeroed(survey->width + 4, sizeof *survey->columns);
    survey->cells = msf_allocate(survey->width + 1, sizeof *survey->cells);
    if (!survey->columns || !survey->cells)
        return MSF_NO_MEMORY(error);
    msf_profile_columns(survey, survey->sample.body);
    for (msf_surveyed_column *seen = survey->columns; seen <= survey->columns + survey->width;
         seen++)
        seen->is_numeric = seen->numbers && seen->numbers >= seen->texts;
    if (survey->sample.length)
        MSF_TRY(msf_find_header(survey, error));
    msf_profile_columns(survey, survey->first);
    MSF_TRY(msf_refuse_adjacency(survey, error));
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
    if (survey->has_header && !msf_keep_names(&layout->header, &survey->columns[1].name,
                                              sizeof *survey->columns, survey->width))
        return MSF_NO_MEMORY(error);
    MSF_TRY(msf_choose_columns(survey, layout, error));
    msf_learn_traits(survey, layout);
    return MSFREQ_OK;
}

/* Passes over the lines above the data, and accounts for them. */
static msfreq_status drop_preamble(msf_scanner *scanner, const msf_survey *survey,
                                   const msf_layout *layout, msf_account *account,
                                   msfreq_error *error)
{
    const msf_sample *sample = &survey->sample;
    const char *sizes = survey->graph_header.after_size_line;
    const char *header = sizes ? sizes - 1 : survey->has_header ? survey->header.start : nullptr;
    const char *data = !layout->has_rows ? sample->limit : sizes ? sizes : survey->data;
    /* Above numbers that blanks part, "#nodes 5" is a comment. Further down it is in doubt. */
    if (layout->is_numeric[0] && survey->first < sample->length && !sample->marked_are_rows &&
        (layout->width == 1 || layout->dialect.delimiter == MSF_DELIMITER_BLANKS))
        data = sample->rows[survey->first].start;
    for (const char *next = sample->text; next < data;) {
        const msf_row row = msf_split_row(&sample->dialect, next, sample->limit, nullptr, 0);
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
    *layout = (msf_layout){.format = MSFREQ_FORMAT_TEXT, .has_rows = true, .description = "text"};
    MSF_TRY(skip_lines(scanner, reader->skip, account, error));
    if (reader->format == MSFREQ_FORMAT_TEXT)
        return MSFREQ_OK;
    msfreq_status status = MSFREQ_OK;
    for (size_t bytes = SAMPLE_BYTES; bytes && status == MSFREQ_OK;) {
        msf_survey survey = {.reader = reader, .precedent = precedent};
        *layout = (msf_layout){.format = reader->format};
        status = sample_input(scanner, bytes, &survey, error);
        if (status == MSFREQ_OK)
            status = msf_locate(lay_out(&survey, layout, error), scanner->name, 0, error);
        /* The items of files that were joined are added up, and a pipe cannot be read again for
         * that. So there a list of items is surveyed once more, from further ahead. */
        const bool again = layout->lists_items && !precedent->can_repeat && bytes < LOOK_AHEAD;
        if (status == MSFREQ_OK && again)
            free(layout->header.names);
        else if (status == MSFREQ_OK)
            status = drop_preamble(scanner, &survey, layout, account, error);
        bytes = again ? LOOK_AHEAD : 0;
        free(survey.columns);
        free(survey.cells);
    }
    return status;
}
