#include "input/detect/header.h"

#include "base/memory.h"
#include "input/detect/first_row.h"
#include "input/detect/time_columns.h"

enum {
    LAST_RULED_ROW = 3,
    FIRST_YEAR = 1000 /* a number from here on that is past the last column may be a name */
};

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
        while (i < survey->width && !msf_same_name(survey->cells[i].slice, name))
            i++;
        named++;
        found += i < survey->width;
    }
    return named && found == named;
}

static const size_t UNKNOWN_PLACE = SIZE_MAX;

/* For a header with one name too few: the place, from 0, of the column that has none. Blanks part
 * a date from its time of day. R leaves out the name above its row names, which are distinct.
 * Otherwise the rows end in a delimiter, or have something added. */
static size_t find_unnamed_column(const msf_survey *survey, const msf_row *header)
{
    const msf_surveyed_column *last = &survey->columns[survey->width - 1];
    for (size_t i = 1;
         i < survey->width && survey->sample.dialect.delimiter == MSF_DELIMITER_BLANKS; i++)
        if (!survey->columns[i].numbers && msf_clock_follows(survey, i))
            return i;
    size_t below = 0;
    while (below < survey->sample.length && survey->sample.rows[below].start < header->next)
        below++;
    if ((!last->numbers && !last->texts) || msf_first_column_repeats(survey, below))
        return survey->width - 1;
    const bool could_be_row_names = header->has_quoted || !msf_holds_numbers(survey->columns) ||
                                    msf_counts_rows(survey, below, 0) ||
                                    msf_counts_rows(survey, below, 1);
    return could_be_row_names ? 0 : UNKNOWN_PLACE;
}

/* Takes the row at `text` as the header, if it has a cell for each column, or for all but one. */
static bool adopt_header(msf_survey *survey, const char *text)
{
    msf_row row = msf_survey_split(survey, text);
    bool is_short = row.width + 1 == survey->width && (row.has_quoted || row.width > 1);
    if (!is_short && (row.width < survey->width || (row.filled < 2 && survey->width > 2)))
        return false;
    /* Among blanks, a longer line is a title, or has names that cannot be told apart. */
    if (row.filled > survey->width && survey->sample.dialect.delimiter == MSF_DELIMITER_BLANKS)
        return false;
    const size_t unnamed = is_short ? find_unnamed_column(survey, &row) : survey->width;
    size_t known = 0;
    msf_survey_split(survey, text);
    for (size_t i = 0; is_short && i < row.width; i++)
        known += msf_name_meaning(survey->cells[i].slice) != MSF_NAME_UNKNOWN;
    if (unnamed == UNKNOWN_PLACE || (unnamed == 0 && !row.has_quoted && !known))
        return false;
    for (size_t i = 0; i < survey->width; i++) {
        msf_slice name =
            i == unnamed ? (msf_slice){text, 0} : survey->cells[i - (i > unnamed)].slice;
        survey->columns[i].name = name;
        survey->columns[i].meaning = msf_name_meaning(name);
    }
    if (survey->width > 1 && msf_spells(survey->columns[0].name, "m") &&
        msf_spells(survey->columns[1].name, "vm"))
        survey->columns[0].meaning = MSF_NAME_DEGREE; /* zipfR's frequency spectrum */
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
    if (!names || msf_survey_split(survey, names).width != survey->width)
        return;
    size_t known = 0;
    for (size_t i = 0; i < survey->width; i++)
        known += survey->cells[i].slice.length && msf_name_meaning(survey->cells[i].slice);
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
    for (size_t i = 1; i < MSF_MIN(sample->length, LAST_RULED_ROW + 1); i++) {
        const msf_row *rule = &sample->rows[i];
        const size_t length = (size_t)(rule->end - rule->start);
        if (strspn(rule->start, "-+|: ") >= length && msf_contains(msf_row_text(rule), "---") &&
            adopt_header(survey, sample->rows[i - 1].start)) {
            survey->first = i + 1;
            survey->data = rule->next;
            return true;
        }
    }
    return false;
}

msfreq_status msf_find_header(msf_survey *survey, const msfreq_reader *reader,
                              const msf_column_names *earlier, msfreq_error *error)
{
    const msf_row *rows = survey->sample.rows;
    if (reader->header == MSFREQ_HEADER_ABSENT || msf_fixes_columns(&survey->graph_header) ||
        (reader->header == MSFREQ_HEADER_AUTO &&
         survey->sample.dialect.delimiter == MSF_DELIMITER_COUNTED))
        return MSFREQ_OK;
    if (find_ruled_header(survey))
        return MSFREQ_OK;
    if (reader->header == MSFREQ_HEADER_PRESENT ||
        (survey->width > 1 &&
         msf_repeats_names(earlier, msf_survey_cells(survey, 0), survey->width)))
        survey->first = 1;
    else if (find_named_header(survey, reader))
        return MSFREQ_OK;
    else
        MSF_TRY(msf_find_first_row(survey, reader, error));
    if (survey->first > 0) {
        survey->data = rows[survey->first - 1].next;
        adopt_header(survey, rows[survey->first - 1].start);
    }
    if (!survey->has_header && survey->first < survey->sample.length)
        find_comment_header(survey, reader);
    return MSFREQ_OK;
}
