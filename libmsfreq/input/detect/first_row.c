#include "input/detect/first_row.h"

#include "base/memory.h"
#include "input/settings/checks.h"

enum {
    ROWS_THAT_SHOW_A_SHAPE = 4,
    COMPARED_COLUMNS = 8,
    FIRST_YEAR = 1500,
    LAST_YEAR = 2200
};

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

static likeness compare_row(const msf_survey *survey, size_t index)
{
    const msf_row *row = &survey->sample.rows[index],
                  *body = &survey->sample.rows[survey->sample.body];
    const msf_field *cells = msf_survey_cells(survey, index);
    likeness seen = {.fits =
                         row->width >= survey->width && row->filled >= MSF_MIN(body->filled, 2)};
    for (size_t i = 1; i <= survey->width; i++) {
        const msf_slice cell = cells[i - 1].slice;
        seen.known_names += cell.length > 1 && msf_name_meaning(cell);
        if (!survey->columns[i].is_numeric ||
            (survey->columns[i].texts && msf_has_keys(survey->reader->format)))
            continue;
        const msf_number_kind kind = msf_classify_number(cell);
        const bool is_word = kind == MSF_NUMBER_TEXT && !is_near_number(cell);
        seen.numbers += kind < MSF_NUMBER_MISSING;
        seen.near_numbers += kind == MSF_NUMBER_TEXT && !is_word;
        seen.words += is_word;
        seen.word_column = is_word ? i : seen.word_column;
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

static bool blank_line_follows(const msf_sample *sample, size_t row)
{
    return row + 1 < sample->length && sample->rows[row].next != sample->rows[row + 1].start;
}

static msfreq_status ask_about_header(const msf_survey *survey, size_t row, msfreq_error *error)
{
    return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                    "'%.*s' may be a header or a row; give `header=present` or `header=absent`%s",
                    MSF_QUOTED(msf_row_text(&survey->sample.rows[row])),
                    row ? ", and `skip` for the lines above it" : "");
}

/* Whether a cell comes again further down, other than in a copy of a row of several cells. */
static bool comes_again(const msf_survey *survey, size_t index, size_t column)
{
    const msf_row *rows = survey->sample.rows;
    const msf_slice cell = msf_survey_cell(survey, index, column);
    for (size_t row = index + 1; row < survey->sample.length; row++)
        if (msf_compare_slices(msf_survey_cell(survey, row, column), cell) == 0 &&
            (survey->width == 1 ||
             !msf_same_names(msf_row_text(&rows[row]), msf_row_text(&rows[index]))))
            return true;
    return false;
}

typedef enum verdict {
    IS_DATA,
    IS_HEADER,
    IS_IN_DOUBT,
    MAY_BE_HEADER /* unless one of its cells comes again as a key */
} verdict;

/* With only text below it, a header shows by its familiar names, or by lacking the digits that a
 * column has in every other row. Lesser signs leave it to the whole input to decide. */
static verdict judge_above_text(msf_survey *survey, size_t index)
{
    const size_t below = survey->sample.length - index - 1, width = survey->width;
    const size_t compared = MSF_MIN(width, COMPARED_COLUMNS);
    const likeness seen = compare_row(survey, index);
    if (!seen.fits || (width == 1 && (!below || comes_again(survey, index, 1))))
        return IS_DATA;
    const bool is_long = below >= MSF_TELLING_ROWS;
    const unsigned telling = width > 1 ? MSF_ANY_SHAPE : is_long ? MSF_HAS_DIGIT | MSF_HAS_SIGN : 0;
    bool is_header = 2 * seen.known_names >= width, is_key = false, is_like_ids = false;
    size_t signs = 0;
    msf_profile_columns(survey, index + 1);
    for (size_t i = 1; i <= compared; i++) {
        const msf_slice name = msf_survey_cell(survey, index, i);
        const unsigned shape = msf_shape_of(name),
                       lacked = survey->columns[i].all & ~shape & telling;
        const bool is_unlike = lacked || (width > 1 && shape & ~survey->columns[i].some);
        is_header |= width > 1 && below >= ROWS_THAT_SHOW_A_SHAPE && lacked & MSF_HAS_DIGIT;
        /* A familiar name may be a key too, as "to" is in a list of pairs of words. */
        is_key |= seen.known_names < width && name.length && msf_name_meaning(name) &&
                  comes_again(survey, index, i);
        is_like_ids |= shape & MSF_HAS_DIGIT && !is_unlike;
        signs += (is_unlike && below > 1) || (width > 1 && msf_sounds_like_name(name));
    }
    if (is_header)
        return is_key ? IS_IN_DOUBT : IS_HEADER;
    /* Where nodes recur, a link between two that never do is a sign in itself. */
    const bool has_links =
        survey->reader->format == MSFREQ_FORMAT_EDGES && !survey->precedent->format;
    if (has_links && is_long &&
        (msf_column_repeats(survey, 1, index) || msf_column_repeats(survey, 2, index)))
        signs = compared;
    return below && !is_like_ids && 2 * signs > compared ? MAY_BE_HEADER : IS_DATA;
}

static msfreq_status find_first_text_row(msf_survey *survey, msfreq_error *error)
{
    const msf_sample *sample = &survey->sample;
    while (survey->first < sample->body && !compare_row(survey, survey->first).fits)
        survey->first++;
    /* A title that happens to fit, or heads a single column, is set apart from the header. */
    for (size_t row = survey->first; row <= sample->body; row++) {
        if (row > survey->first && !blank_line_follows(sample, row - 1))
            continue;
        const verdict found = judge_above_text(survey, row);
        survey->first_may_be_header |= found == MAY_BE_HEADER && row == survey->first;
        if (found == IS_HEADER || found == IS_IN_DOUBT) {
            survey->first = row + 1;
            return found == IS_HEADER ? MSFREQ_OK : ask_about_header(survey, row, error);
        }
    }
    return MSFREQ_OK;
}

/* Where keys are read, one unfamiliar word above a column of numbers may be a key as well. */
static bool may_be_key(const msf_survey *survey, likeness seen)
{
    const size_t key =
        survey->width == 1 ? 1 : msf_column_number(survey->reader->columns[MSF_COLUMN]);
    return msf_has_keys(survey->reader->format) && seen.fits && !seen.known_names &&
           seen.words == 1 &&
           (survey->reader->format == MSFREQ_FORMAT_EDGES ? seen.word_column <= 2
                                                          : seen.word_column == key);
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
            is_known |= msf_sounds_like_name(cell);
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
static bool is_below_header(const msf_survey *survey, size_t row, likeness seen)
{
    const msf_sample *sample = &survey->sample;
    const likeness above = compare_row(survey, row - 1);
    const bool is_named = msf_shape_of(msf_row_text(&sample->rows[row])) & MSF_HAS_DIGIT
                              ? above.known_names > 0
                              : 2 * above.known_names > MSF_MAX(survey->width, 2);
    return sample->rows[row].width == survey->width && above.fits && above.words &&
           !blank_line_follows(sample, row - 1) && !blank_line_follows(sample, row) &&
           (!seen.words ||
            (!msf_has_keys(survey->reader->format) && !seen.known_names && is_named));
}

msfreq_status msf_find_first_row(msf_survey *survey, msfreq_error *error)
{
    const size_t reach = MSF_MIN(survey->sample.length, MSF_MOST_TITLES + 1);
    size_t row = 0;
    for (; row < reach; row++) {
        likeness seen = compare_row(survey, row);
        if (seen.numbers && !seen.words && !seen.near_numbers &&
            !numbers_its_columns(survey, row) && (seen.fits || row >= survey->sample.body))
            break;
    }
    if (row == reach)
        return find_first_text_row(survey, error);
    /* A faulty row just above is still data, and will be reported as faulty. */
    for (; row > 0 && !numbers_its_columns(survey, row - 1); row--) {
        likeness seen = compare_row(survey, row - 1);
        bool is_wordy = seen.words && (seen.known_names || !seen.numbers || !seen.fits);
        if (row > 1 && is_below_header(survey, row - 1, seen))
            continue;
        if (is_wordy || (!seen.fits && !seen.numbers) ||
            (seen.words && blank_line_follows(&survey->sample, row - 1)))
            break;
    }
    survey->first = row;
    const likeness above = row ? compare_row(survey, row - 1) : (likeness){};
    if (!above.fits && survey->reader->format != MSFREQ_FORMAT_EDGES &&
        row + 1 < survey->sample.length && may_name_by_number(survey, row) &&
        !may_name_by_number(survey, row + 1))
        return ask_about_header(survey, row, error);
    return may_be_key(survey, above) ? ask_about_header(survey, row - 1, error) : MSFREQ_OK;
}
