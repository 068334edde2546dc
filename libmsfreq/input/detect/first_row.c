#include "input/detect/first_row.h"

#include "base/memory.h"
#include "input/parse/number.h"

enum {
    ROWS_THAT_SHOW_A_SHAPE = 4,
    FIRST_YEAR = 1500,
    LAST_YEAR = 2200
};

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

static bool is_near_number(msf_slice cell)
{
    const bool is_cell_error =
        cell.length > 4 && *cell.text == '#' && strchr("!?", cell.text[cell.length - 1]);
    const bool is_full_width =
        cell.length >= 3 && memcmp(cell.text, "\xef\xbc", 2) == 0 && (cell.text[2] & 0xf0) == 0x90;
    if (is_cell_error || is_full_width || msf_spells(cell, "inf") || msf_spells(cell, "infinity"))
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
        seen.known_names += cells[i].slice.length > 1 && msf_name_meaning(cells[i].slice);
        if (!msf_holds_numbers(column) || (column->texts && counts_keys(reader)))
            continue;
        msf_number_kind kind = msf_classify_number(cells[i].slice);
        if (kind < MSF_NUMBER_MISSING) {
            seen.numbers++;
        } else if (kind == MSF_NUMBER_TEXT && is_near_number(cells[i].slice)) {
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
        if (!msf_parse_integer(cells[i].slice.text, cells[i].slice.length, &number) ||
            number != i - 1)
            return false;
    return survey->width > 1 && cells[0].slice.length == 0;
}

static bool has_digit(msf_slice cell)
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
        const msf_slice name = msf_survey_cells(survey, index)[i].slice;
        bool all_have_digits = sample->length - index > ROWS_THAT_SHOW_A_SHAPE;
        for (size_t row = index + 1; row < sample->length; row++) {
            msf_slice cell = msf_survey_cells(survey, row)[i].slice;
            all_have_digits &= has_digit(cell);
            is_repeated |= survey->width == 1 && msf_compare_slices(cell, name) == 0;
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

static msfreq_status ask_about_header(const msf_survey *survey, size_t row, msfreq_error *error)
{
    return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                    "'%.*s' may be a header or a row; give `header=present` or `header=absent`%s",
                    MSF_QUOTED(msf_row_text(&survey->sample.rows[row])),
                    row ? ", and `skip` for the lines above it" : "");
}

/* Whether a header over text has only some familiar names, and one of those is also a key below it,
 * as "to" is in a list of pairs of words. */
static bool is_partly_data(const msf_survey *survey, const msfreq_reader *reader, size_t index)
{
    const likeness seen = compare_row(survey, reader, index);
    for (size_t i = 0;
         seen.fits && seen.known_names < survey->width && i < MSF_MIN(survey->width, 8); i++) {
        const msf_slice name = msf_survey_cells(survey, index)[i].slice;
        for (size_t row = index + 1;
             name.length && msf_name_meaning(name) && row < survey->sample.length; row++)
            if (msf_compare_slices(msf_survey_cells(survey, row)[i].slice, name) == 0 &&
                !msf_same_names(msf_row_text(&survey->sample.rows[row]),
                                msf_row_text(&survey->sample.rows[index])))
                return true;
    }
    return false;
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
    return ask_about_header(survey, survey->first - 1, error);
}

/* Whether a row has a label, and then numbers that could name columns: years, or 1, 2, 3. */
static bool may_name_by_number(const msf_survey *survey, size_t row)
{
    const msf_field *cells = msf_survey_cells(survey, row);
    size_t years = 0, steps = 0, numbers = 0;
    bool is_known = false;
    uint64_t number, last = 0;
    for (size_t i = 0; i < survey->width; i++) {
        const msf_slice cell = cells[i].slice;
        if (!msf_parse_integer(cell.text, cell.length, &number)) {
            is_known |= cell.length > 1 && msf_name_meaning(cell);
            continue;
        }
        years += number >= FIRST_YEAR && number <= LAST_YEAR && number != last;
        steps += numbers++ ? number == last + 1 : number <= 1;
        last = number;
    }
    if (years == numbers && (years > 2 || (years < survey->width && years + is_known > 1)))
        return years > 0;
    return is_known && steps == numbers && steps > 1;
}

/* Whether a row that has words or gaps for its numbers comes just below a more likely header. Where
 * keys are read it would be counted, and not refused, so there only gaps will do. */
static bool is_below_header(const msf_survey *survey, const msfreq_reader *reader, size_t row,
                            likeness seen)
{
    const likeness above = compare_row(survey, reader, row - 1);
    return survey->width > 1 && survey->sample.rows[row].width == survey->width && above.fits &&
           above.words && !blank_line_follows(&survey->sample, row - 1) &&
           !blank_line_follows(&survey->sample, row) &&
           (!seen.words ||
            (!counts_keys(reader) && !seen.known_names && 2 * above.known_names > survey->width));
}

msfreq_status msf_find_first_row(msf_survey *survey, const msfreq_reader *reader,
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
        return survey->first && is_partly_data(survey, reader, survey->first - 1)
                   ? ask_about_header(survey, survey->first - 1, error)
                   : MSFREQ_OK;
    }
    /* A faulty row just above is still data, and will be reported as faulty. */
    for (; row > 0 && !numbers_its_columns(survey, row - 1); row--) {
        likeness seen = compare_row(survey, reader, row - 1);
        bool is_wordy = seen.words && (seen.known_names || !seen.numbers || !seen.fits);
        if (row > 1 && is_below_header(survey, reader, row - 1, seen))
            continue;
        if (is_wordy || (!seen.fits && !seen.numbers) ||
            (seen.words && blank_line_follows(&survey->sample, row - 1)))
            break;
    }
    survey->first = row;
    if ((row == 0 || !compare_row(survey, reader, row - 1).fits) &&
        reader->format != MSFREQ_FORMAT_EDGES && row + 1 < survey->sample.length &&
        may_name_by_number(survey, row) && !may_name_by_number(survey, row + 1))
        return ask_about_header(survey, row, error);
    return row && counts_keys(reader) ? check_keyed_header(survey, reader, error) : MSFREQ_OK;
}
