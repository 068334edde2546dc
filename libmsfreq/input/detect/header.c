#include "input/detect/header.h"

#include "base/memory.h"
#include "input/detect/first_row.h"

enum {
    LAST_RULED_ROW = 3,
    FIRST_YEAR = 1000 /* a number from here on that is past the last column may be a name */
};

/* Whether the cells hold every column that the settings name, and one. */
static bool has_chosen_names(const msf_survey *survey, const msf_field *cells)
{
    bool has_one = false;
    for (size_t role = 0; role < MSF_ROLES; role++) {
        const char *name = survey->reader->columns[role];
        size_t number = msf_column_number(name), i = 0;
        if (!*name || (number && (number <= survey->width || number < FIRST_YEAR)))
            continue;
        while (!msf_same_name(cells[i].slice, name))
            if (++i == survey->width)
                return false;
        has_one = true;
    }
    return has_one;
}

/* For a header with one name too few: the column that has none, or 0 if that is unclear. Blanks
 * part a date from its time of day. R leaves out the name above its row names, which are distinct.
 * Otherwise the rows end in a delimiter, or have something added. */
static size_t find_unnamed_column(msf_survey *survey, const msf_row *header, size_t below)
{
    const msf_surveyed_column *first = &survey->columns[1], *last = &survey->columns[survey->width];
    bool is_known = false;
    for (size_t i = 0; i < header->width; i++)
        is_known |= msf_name_meaning(survey->cells[i].slice) != MSF_NAME_UNKNOWN;
    msf_profile_columns(survey, below);
    for (size_t i = 1;
         i < survey->width && survey->sample.dialect.delimiter == MSF_DELIMITER_BLANKS; i++)
        if (msf_clock_follows(survey, i))
            return i + 1;
    if ((!last->numbers && !last->texts) || msf_column_repeats(survey, 1, below))
        return survey->width;
    return header->has_quoted || (is_known && (!first->is_numeric || first->all & MSF_COUNTS_ROWS));
}

/* Takes the row at `text` as the header, and the sample's rows from `below` on as data, if it has a
 * cell for each column or for all but one. */
static bool adopt_header(msf_survey *survey, const char *text, size_t below)
{
    msf_row row = msf_survey_split(survey, text);
    bool is_short = row.width + 1 == survey->width && (row.has_quoted || row.width > 1);
    if (!is_short && (row.width < survey->width || (row.filled < 2 && survey->width > 2)))
        return false;
    /* Among blanks, a longer line is a title, or has names that cannot be told apart. */
    if (row.filled > survey->width && survey->sample.dialect.delimiter == MSF_DELIMITER_BLANKS)
        return false;
    const size_t unnamed = is_short ? find_unnamed_column(survey, &row, below) : SIZE_MAX;
    if (!unnamed)
        return false;
    msf_survey_split(survey, text);
    /* zipfR calls the degrees of a frequency spectrum m. */
    const bool is_spectrum =
        msf_spells(survey->cells[0].slice, "m") && msf_spells(survey->cells[1].slice, "vm");
    size_t uses[MSF_MEANINGS] = {};
    for (size_t i = 1; i <= survey->width; i++) {
        msf_surveyed_column *column = &survey->columns[i];
        column->name =
            i == unnamed ? (msf_slice){text, 0} : survey->cells[i - 1 - (i > unnamed)].slice;
        column->meaning = is_spectrum && i == 1 ? MSF_NAME_DEGREE : msf_name_meaning(column->name);
        survey->named[column->meaning] = uses[column->meaning]++ ? 0 : i;
    }
    survey->first = below;
    survey->has_header = true;
    survey->header = row;
    survey->data = row.next;
    return true;
}

/* The names may be in the last comment above the data, as in "# FromNodeId ToNodeId". */
static void find_comment_header(msf_survey *survey)
{
    const char *names = nullptr;
    for (const char *next = survey->data; next < survey->sample.rows[survey->first].start;) {
        msf_row line = msf_next_line(next, survey->sample.limit);
        next = line.next;
        if (line.marked) {
            const char *mark = line.start + strspn(line.start, " \t");
            names = mark + strspn(mark, "#% ");
        }
    }
    if (!names || msf_survey_split(survey, names).width != survey->width)
        return;
    size_t known = 0;
    for (size_t i = 0; i < survey->width; i++)
        known += survey->cells[i].slice.length && msf_name_meaning(survey->cells[i].slice);
    bool could_be_key = survey->width == 1 && !msf_is_blank(names[-1]);
    if (has_chosen_names(survey, survey->cells) || (2 * known >= survey->width && !could_be_key))
        adopt_header(survey, names, survey->first);
}

static bool find_named_header(msf_survey *survey)
{
    for (size_t row = 0; row < MSF_MIN(survey->sample.length, MSF_MOST_TITLES + 1); row++)
        if (has_chosen_names(survey, msf_survey_cells(survey, row)) &&
            adopt_header(survey, survey->sample.rows[row].start, row + 1))
            return true;
    return false;
}

/* Markdown and SQL shells draw a line, such as |---|---| or ----+----, under the header. */
static bool find_ruled_header(msf_survey *survey)
{
    const msf_row *rows = survey->sample.rows;
    for (size_t i = 1; i < MSF_MIN(survey->sample.length, LAST_RULED_ROW + 1); i++) {
        const msf_slice rule = msf_row_text(&rows[i]);
        if (strspn(rule.text, "-+|: ") >= rule.length && msf_contains(rule, "---") &&
            adopt_header(survey, rows[i - 1].start, i + 1)) {
            survey->data = rows[i].next;
            return true;
        }
    }
    return false;
}

/* Unfamiliar names above words pass for a row, until another input has them in another order. */
static msfreq_status compare_first_rows(const msf_survey *survey, msfreq_error *error)
{
    msf_column_names *earlier = &survey->precedent->first_row;
    const msf_field *cells = msf_survey_cells(survey, survey->first);
    if (!earlier->names)
        return msf_keep_names(earlier, &cells->slice, sizeof *cells, survey->width)
                   ? MSFREQ_OK
                   : MSF_NO_MEMORY(error);
    if (earlier->has_numbers ||
        msf_repeats_names(earlier, cells, survey->width) != MSF_REPEAT_REORDERED)
        return MSFREQ_OK;
    return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                    "'%.*s' is the first row of an earlier input in another order, and so may be a "
                    "header; give `header=present` or `header=absent`",
                    MSF_QUOTED(msf_row_text(&survey->sample.rows[survey->first])));
}

msfreq_status msf_find_header(msf_survey *survey, msfreq_error *error)
{
    const msfreq_header setting = survey->reader->header;
    const msf_layout *earlier = survey->precedent->named;
    const msf_row *rows = survey->sample.rows;
    if (setting == MSFREQ_HEADER_ABSENT || msf_fixes_columns(&survey->graph_header) ||
        (!setting && survey->sample.dialect.delimiter == MSF_DELIMITER_COUNTED) ||
        find_ruled_header(survey))
        return MSFREQ_OK;
    if (setting == MSFREQ_HEADER_PRESENT ||
        (earlier && survey->width > 1 &&
         msf_repeats_names(&earlier->header, msf_survey_cells(survey, 0), survey->width)))
        survey->first = 1;
    else if (find_named_header(survey))
        return MSFREQ_OK;
    else
        MSF_TRY(msf_find_first_row(survey, error));
    if (survey->first > 0) {
        survey->data = rows[survey->first - 1].next;
        adopt_header(survey, rows[survey->first - 1].start, survey->first);
    }
    if (survey->has_header || survey->first >= survey->sample.length)
        return MSFREQ_OK;
    find_comment_header(survey);
    return survey->has_header || setting ? MSFREQ_OK : compare_first_rows(survey, error);
}
