#include "input/survey.h"

#include "base/memory.h"
#include "input/number.h"

enum {
    ROWS_THAT_SHOW_A_SHAPE = 4,
    ROWS_THAT_SHOW_A_REPEAT = 256,
    FIRST_YEAR = 1000 /* a number from here on that is past the last column may be a name */
};

static msf_row split_at(const msf_survey *survey, const char *text)
{
    return msf_split_row(&survey->sample.dialect, text, survey->sample.limit, survey->cells,
                         survey->width + 1);
}

const msf_field *msf_survey_cells(const msf_survey *survey, size_t row)
{
    split_at(survey, survey->sample.rows[row].start);
    return survey->cells;
}

static void profile_columns(msf_survey *survey)
{
    for (size_t row = survey->sample.body; row < survey->sample.length; row++) {
        const msf_field *cells = msf_survey_cells(survey, row);
        for (size_t i = 0; i < survey->width; i++) {
            msf_number_kind kind = msf_classify_number(cells[i].span);
            survey->columns[i].numbers += kind < MSF_NUMBER_MISSING;
            survey->columns[i].texts += kind == MSF_NUMBER_TEXT;
        }
    }
}

static bool counts_keys(const msfreq_reader *reader)
{
    return reader->format == MSFREQ_FORMAT_KEYS || reader->format == MSFREQ_FORMAT_EDGES;
}

/* How a row compares with the columns of numbers, in which a word cannot be data. */
typedef struct likeness {
    size_t numbers, words;
    size_t near_numbers; /* such as 034545104X or 12x: a key, or a mistake, but not a name */
    size_t known_names;  /* in any column */
    size_t word_column;  /* the last, from 1 */
    bool fits;           /* it has a cell for each column, and is not a padded title */
} likeness;

static bool is_near_number(msf_span cell)
{
    const bool is_cell_error =
        cell.length > 4 && *cell.text == '#' && strchr("!?", cell.text[cell.length - 1]);
    const bool is_full_width =
        cell.length >= 3 && memcmp(cell.text, "\xef\xbc", 2) == 0 && (cell.text[2] & 0xf0) == 0x90;
    const bool has_remark = msf_is_digit(*cell.text) && memmem(cell.text, cell.length, " #", 2);
    if (is_cell_error || is_full_width || has_remark || msf_spells(cell, "inf") ||
        msf_spells(cell, "infinity"))
        return true;
    size_t digits = 0;
    for (size_t i = 0; i < cell.length; i++)
        digits += msf_is_digit(cell.text[i]);
    return 2 * digits >= cell.length + (cell.length <= 2 && !msf_is_digit(*cell.text));
}

static likeness compare_row(const msf_survey *survey, const msfreq_reader *reader, size_t index)
{
    const msf_row *row = &survey->sample.rows[index];
    const msf_field *cells = msf_survey_cells(survey, index);
    likeness seen = {.fits = row->width >= survey->width &&
                             row->filled >=
                                 MSF_MIN(survey->sample.rows[survey->sample.body].filled, 2)};
    for (size_t i = 0; i < survey->width; i++) {
        const msf_surveyed_column *column = &survey->columns[i];
        seen.known_names += cells[i].span.length > 1 && msf_name_meaning(cells[i].span);
        if (!msf_holds_numbers(column) || (column->texts && counts_keys(reader)))
            continue;
        msf_number_kind kind = msf_classify_number(cells[i].span);
        if (kind < MSF_NUMBER_MISSING) {
            seen.numbers++;
        } else if (kind == MSF_NUMBER_TEXT && is_near_number(cells[i].span)) {
            seen.near_numbers++;
        } else if (kind == MSF_NUMBER_TEXT) {
            seen.words++;
            seen.word_column = i + 1;
        }
    }
    return seen;
}

/* A data frame with no names for its columns writes ",0,1" above them. */
static bool numbers_its_columns(const msf_survey *survey, size_t row)
{
    const msf_field *cells = msf_survey_cells(survey, row);
    uint64_t number;
    for (size_t i = 1; i < survey->width; i++)
        if (!msf_parse_integer(cells[i].span.text, cells[i].span.length, &number) ||
            number != i - 1)
            return false;
    return survey->width > 1 && cells[0].span.length == 0;
}

static bool has_digit(msf_span cell)
{
    return strcspn(cell.text, "0123456789\r\n") < cell.length;
}

/* With only text below it, a header shows by its familiar names, or by lacking the digits that a
 * column has in every other row. A name that comes again further down is a key. */
static bool heads_text(const msf_survey *survey, size_t index, size_t known_names)
{
    const msf_sample *sample = &survey->sample;
    bool is_unlike = false, is_repeated = false;
    for (size_t i = 0; i < MSF_MIN(survey->width, 8); i++) {
        const msf_span name = msf_survey_cells(survey, index)[i].span;
        bool all_have_digits = sample->length - index > ROWS_THAT_SHOW_A_SHAPE;
        for (size_t row = index + 1; row < sample->length; row++) {
            msf_span cell = msf_survey_cells(survey, row)[i].span;
            all_have_digits &= has_digit(cell);
            is_repeated |= survey->width == 1 && msf_compare_spans(cell, name) == 0;
        }
        is_unlike |= all_have_digits && !has_digit(name) && survey->width > 1;
    }
    return !is_repeated && (is_unlike || 2 * known_names >= survey->width);
}

static bool blank_line_follows(const msf_sample *sample, size_t row)
{
    return row + 1 < sample->length && sample->rows[row].next != sample->rows[row + 1].start;
}

static size_t first_text_row(const msf_survey *survey, const msfreq_reader *reader)
{
    const msf_sample *sample = &survey->sample;
    size_t row = 0;
    while (row < sample->body && !compare_row(survey, reader, row).fits)
        row++;
    /* A title that happens to fit, or heads a single column, is set apart from the header. */
    for (size_t header = row; header <= sample->body; header++) {
        if (header > row && !blank_line_follows(sample, header - 1))
            continue;
        likeness seen = compare_row(survey, reader, header);
        /* One word alone is taken as a key. */
        if (seen.fits && (survey->width > 1 || header + 1 < sample->length) &&
            heads_text(survey, header, seen.known_names))
            return header + 1;
    }
    return row;
}

/* Where keys are read, words above a column of numbers may be keys as well. */
static msfreq_status check_keyed_header(msf_survey *survey, const msfreq_reader *reader,
                                        msfreq_error *error)
{
    likeness above = compare_row(survey, reader, survey->first - 1);
    if (!above.fits || above.known_names || above.words != 1)
        return MSFREQ_OK;
    size_t key = survey->width == 1 ? 1 : msf_column_number(reader->columns[MSF_COLUMN]);
    if (reader->format == MSFREQ_FORMAT_EDGES ? above.word_column > 2 : above.word_column != key)
        return MSFREQ_OK;
    msf_span cell = survey->cells[above.word_column - 1].span;
    return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                    "'%.*s' above a column of numbers may be its name or a key; give --header or "
                    "--no-header",
                    (int)MSF_MIN(cell.length, 60), cell.text);
}

static msfreq_status find_first_row(msf_survey *survey, const msfreq_reader *reader,
                                    msfreq_error *error)
{
    const size_t reach = MSF_MIN(survey->sample.length, MSF_MOST_TITLES + 1);
    size_t row = 0;
    for (; row < reach; row++) {
        likeness seen = compare_row(survey, reader, row);
        if (seen.numbers && !seen.words && !seen.near_numbers &&
            !numbers_its_columns(survey, row) && (seen.fits || row >= survey->sample.body))
            break;
    }
    if (row == reach) {
        survey->first = first_text_row(survey, reader);
        return MSFREQ_OK;
    }
    /* A faulty row just above is still data, and will be reported as faulty. */
    for (; row > 0 && !numbers_its_columns(survey, row - 1); row--) {
        likeness seen = compare_row(survey, reader, row - 1);
        bool is_wordy = seen.words && (seen.known_names || !seen.numbers || !seen.fits);
        if (is_wordy || (!seen.fits && !seen.numbers) ||
            (seen.words && blank_line_follows(&survey->sample, row - 1)))
            break;
    }
    survey->first = row;
    return row && counts_keys(reader) ? check_keyed_header(survey, reader, error) : MSFREQ_OK;
}

/* Whether the cells that were last split hold every column that the settings name, and one. */
static bool has_chosen_names(const msf_survey *survey, const msfreq_reader *reader)
{
    size_t named = 0, found = 0;
    for (size_t role = 0; role < MSF_ROLES; role++) {
        const char *name = reader->columns[role];
        size_t number = msf_column_number(name);
        if (!*name || (number && (number <= survey->width || number < FIRST_YEAR)))
            continue;
        size_t i = 0;
        while (i < survey->width && !msf_same_name(survey->cells[i].span, name))
            i++;
        named++;
        found += i < survey->width;
    }
    return named && found == named;
}

bool msf_first_column_repeats(const msf_survey *survey, size_t first_row)
{
    msf_span seen[ROWS_THAT_SHOW_A_REPEAT];
    const size_t rows = MSF_MIN(survey->sample.length - first_row, MSF_LENGTH(seen));
    for (size_t row = 0; row < rows; row++) {
        seen[row] = msf_survey_cells(survey, first_row + row)[0].span;
        for (size_t earlier = 0; earlier < row; earlier++)
            if (msf_compare_spans(seen[earlier], seen[row]) == 0)
                return true;
    }
    return false;
}

bool msf_counts_rows(const msf_survey *survey, size_t first_row, uint64_t start)
{
    for (size_t row = first_row; row < survey->sample.length; row++) {
        msf_span cell = msf_survey_cells(survey, row)[0].span;
        uint64_t number;
        if (!msf_parse_integer(cell.text, cell.length, &number) || number != start++)
            return false;
    }
    return true;
}

typedef enum unnamed_column {
    UNNAMED_LAST,
    UNNAMED_FIRST,
    UNNAMED_EITHER
} unnamed_column;

/* For a header with one name too few. R leaves out the one above its row names, which are distinct.
 * Otherwise the rows end in a delimiter, or have something added. */
static unnamed_column find_unnamed_column(const msf_survey *survey, const msf_row *header)
{
    const msf_surveyed_column *last = &survey->columns[survey->width - 1];
    size_t below = 0;
    while (below < survey->sample.length && survey->sample.rows[below].start < header->next)
        below++;
    if ((!last->numbers && !last->texts) || msf_first_column_repeats(survey, below))
        return UNNAMED_LAST;
    const bool could_be_row_names = header->has_quoted || !msf_holds_numbers(survey->columns) ||
                                    msf_counts_rows(survey, below, 0) ||
                                    msf_counts_rows(survey, below, 1);
    return could_be_row_names ? UNNAMED_FIRST : UNNAMED_EITHER;
}

/* Takes the row at `text` as the header, if it has a cell for each column, or for all but one. */
static bool adopt_header(msf_survey *survey, const char *text)
{
    msf_row row = split_at(survey, text);
    bool is_short = row.width + 1 == survey->width && (row.has_quoted || row.width > 1);
    if (!is_short && (row.width < survey->width || (row.filled < 2 && survey->width > 2)))
        return false;
    /* Among blanks, a longer line is a title, or has names that cannot be told apart. */
    if (row.filled > survey->width && survey->sample.dialect.delimiter == MSF_DELIMITER_BLANKS)
        return false;
    const unnamed_column unnamed = is_short ? find_unnamed_column(survey, &row) : UNNAMED_LAST;
    const size_t shift = unnamed == UNNAMED_FIRST;
    size_t known = 0;
    split_at(survey, text);
    for (size_t i = 0; is_short && i < row.width; i++)
        known += msf_name_meaning(survey->cells[i].span) != MSF_NAME_UNKNOWN;
    if (unnamed == UNNAMED_EITHER || (shift && !row.has_quoted && !known))
        return false;
    for (size_t i = 0; i < survey->width; i++) {
        const bool is_named = i >= shift && i - shift < row.width;
        msf_span name = is_named ? survey->cells[i - shift].span : (msf_span){text, 0};
        survey->columns[i].name = name;
        survey->columns[i].meaning = msf_name_meaning(name);
    }
    survey->has_header = true;
    survey->header = row;
    survey->data = row.next;
    return true;
}

/* The names may be in the last comment above the data, as in "# FromNodeId ToNodeId". */
static void find_comment_header(msf_survey *survey, const msfreq_reader *reader)
{
    const char *names = NULL;
    for (const char *next = survey->data; next < survey->sample.rows[survey->first].start;) {
        msf_row line = msf_next_line(next, survey->sample.limit);
        next = line.next;
        if (line.marked) {
            const char *mark = line.start + strspn(line.start, " \t");
            names = mark + strspn(mark, "#% ");
        }
    }
    if (!names || split_at(survey, names).width != survey->width)
        return;
    size_t known = 0;
    for (size_t i = 0; i < survey->width; i++)
        known += survey->cells[i].span.length && msf_name_meaning(survey->cells[i].span);
    bool could_be_key = survey->width == 1 && !msf_is_blank(names[-1]);
    if (has_chosen_names(survey, reader) || (2 * known >= survey->width && !could_be_key))
        adopt_header(survey, names);
}

static bool find_named_header(msf_survey *survey, const msfreq_reader *reader)
{
    for (size_t row = 0; row < MSF_MIN(survey->sample.length, MSF_MOST_TITLES + 1); row++) {
        msf_survey_cells(survey, row);
        if (has_chosen_names(survey, reader) &&
            adopt_header(survey, survey->sample.rows[row].start)) {
            survey->first = row + 1;
            return true;
        }
    }
    return false;
}

/* Markdown and SQL shells draw a line, such as |---|---| or ----+----, under the header. */
static bool find_ruled_header(msf_survey *survey)
{
    const msf_sample *sample = &survey->sample;
    for (size_t i = 1; i < MSF_MIN(sample->length, ROWS_THAT_SHOW_A_SHAPE); i++) {
        const msf_row *rule = &sample->rows[i];
        const size_t length = (size_t)(rule->end - rule->start);
        if (strspn(rule->start, "-+|: ") >= length && memmem(rule->start, length, "---", 3) &&
            adopt_header(survey, sample->rows[i - 1].start)) {
            survey->first = i + 1;
            survey->data = rule->next;
            return true;
        }
    }
    return false;
}

static msfreq_status find_header(msf_survey *survey, const msfreq_reader *reader,
                                 msfreq_error *error)
{
    const msf_row *rows = survey->sample.rows;
    if (reader->header == MSFREQ_HEADER_ABSENT || survey->graph_header.blank_separated ||
        (reader->header == MSFREQ_HEADER_AUTO &&
         survey->sample.dialect.delimiter == MSF_DELIMITER_COUNTED))
        return MSFREQ_OK;
    if (find_ruled_header(survey))
        return MSFREQ_OK;
    if (reader->header == MSFREQ_HEADER_PRESENT)
        survey->first = 1;
    else if (find_named_header(survey, reader))
        return MSFREQ_OK;
    else
        MSF_TRY(find_first_row(survey, reader, error));
    if (survey->first > 0) {
        survey->data = rows[survey->first - 1].next;
        adopt_header(survey, rows[survey->first - 1].start);
    }
    if (!survey->has_header && survey->first < survey->sample.length)
        find_comment_header(survey, reader);
    return MSFREQ_OK;
}

msfreq_status msf_survey_table(msf_survey *survey, const msfreq_reader *reader, msfreq_error *error)
{
    msf_survey_release(survey);
    survey->width = survey->sample.width;
    survey->data = survey->sample.text;
    survey->first = 0;
    survey->has_header = false;
    if (survey->width > MSF_MOST_COLUMNS)
        return MSF_FAIL(error, MSFREQ_ERROR_LIMIT,
                        "a row has %zu columns, which is past the limit of %d; a list needs one "
                        "item on each line",
                        survey->width, MSF_MOST_COLUMNS);
    survey->columns = msf_allocate_zeroed(survey->width + 1, sizeof *survey->columns);
    survey->cells = msf_allocate(survey->width + 1, sizeof *survey->cells);
    if (!survey->columns || !survey->cells)
        return MSF_NO_MEMORY(error);
    if (survey->sample.length == 0)
        return MSFREQ_OK;
    profile_columns(survey);
    return find_header(survey, reader, error);
}

void msf_survey_release(msf_survey *survey)
{
    free(survey->columns);
    free(survey->cells);
    survey->columns = NULL;
    survey->cells = NULL;
}
