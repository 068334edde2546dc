#include "input/detect/survey.h"

#include "base/memory.h"
#include "input/parse/number.h"

enum {
    ROWS_THAT_SHOW_A_REPEAT = 256
};

msf_row msf_survey_split(const msf_survey *survey, const char *text)
{
    return msf_split_row(&survey->sample.dialect, text, survey->sample.limit, survey->cells,
                         survey->width + 1);
}

const msf_field *msf_survey_cells(const msf_survey *survey, size_t row)
{
    msf_survey_split(survey, survey->sample.rows[row].start);
    return survey->cells;
}

static void profile_columns(msf_survey *survey)
{
    for (size_t row = survey->sample.body; row < survey->sample.length; row++) {
        const msf_field *cells = msf_survey_cells(survey, row);
        for (size_t i = 0; i < survey->width; i++) {
            msf_number_kind kind = msf_classify_number(cells[i].slice);
            survey->columns[i].numbers += kind < MSF_NUMBER_MISSING;
            survey->columns[i].texts += kind == MSF_NUMBER_TEXT;
        }
    }
}

bool msf_first_column_repeats(const msf_survey *survey, size_t first_row)
{
    msf_slice seen[ROWS_THAT_SHOW_A_REPEAT];
    const size_t rows = MSF_MIN(survey->sample.length - first_row, MSF_LENGTH(seen));
    for (size_t row = 0; row < rows; row++) {
        seen[row] = msf_survey_cells(survey, first_row + row)[0].slice;
        for (size_t earlier = 0; earlier < row; earlier++)
            if (msf_compare_slices(seen[earlier], seen[row]) == 0)
                return true;
    }
    return false;
}

bool msf_any_cell(const msf_survey *survey, size_t column, bool (*test)(msf_slice cell))
{
    for (size_t row = survey->first; row < survey->sample.length && column <= survey->width; row++)
        if (test(msf_survey_cell(survey, row, column)))
            return true;
    return false;
}

bool msf_counts_rows(const msf_survey *survey, size_t first_row, uint64_t start)
{
    for (size_t row = first_row; row < survey->sample.length; row++) {
        msf_slice cell = msf_survey_cells(survey, row)[0].slice;
        uint64_t number;
        if (!msf_parse_integer(cell.text, cell.length, &number) || number != start++)
            return false;
    }
    return true;
}

msfreq_status msf_survey_table(msf_survey *survey, msfreq_error *error)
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
    profile_columns(survey);
    return MSFREQ_OK;
}

void msf_survey_release(msf_survey *survey)
{
    free(survey->columns);
    free(survey->cells);
    survey->columns = NULL;
    survey->cells = NULL;
}
