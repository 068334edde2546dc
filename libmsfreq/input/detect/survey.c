#include "input/detect/survey.h"

#include "base/memory.h"
#include "input/parse/times.h"

#include <math.h>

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

static void profile_cell(msf_surveyed_column *column, msf_slice cell, size_t place, bool may_differ)
{
    const msf_number_kind kind = msf_classify_number(cell);
    unsigned traits = msf_shape_of(cell);
    uint64_t integer;
    double value = NAN;
    if (msf_parse_integer(cell.text, cell.length, &integer)) {
        value = (double)integer;
        traits |= integer == place       ? MSF_COUNTS_FROM_0
                  : integer == place + 1 ? MSF_COUNTS_FROM_1
                                         : 0;
    } else if (kind < MSF_NUMBER_MISSING) {
        msf_parse_real(cell, &(msf_number_style){.decimal = '.'}, &value);
        traits |= msf_has_fraction(cell) ? MSF_IS_FRACTION : 0;
    }
    traits |= value == 0 || value == 1 ? MSF_IS_BIT : 0;
    traits |= may_differ || msf_compare_slices(cell, column->last) == 0 ? MSF_IS_CONSTANT : 0;
    column->some |= traits;
    column->all = place ? column->all & traits : traits;
    column->last = cell;
    if (!isnan(value)) {
        column->rises += column->numbers && value > column->latest;
        column->falls += column->numbers && value < column->latest;
        column->least = column->numbers ? MSF_MIN(column->least, value) : value;
        column->most = MSF_MAX(column->most, value);
        column->latest = value;
    }
    column->numbers += kind < MSF_NUMBER_MISSING;
    column->texts += kind == MSF_NUMBER_TEXT;
    column->dates += traits & MSF_HAS_DIGIT && msf_looks_like_date(cell);
}

void msf_profile_columns(msf_survey *survey, size_t first_row)
{
    const msf_sample *sample = &survey->sample;
    const size_t settled = MSF_MAX(first_row, MSF_MIN(sample->body, sample->length - 2));
    for (size_t i = 1; i <= survey->width; i++)
        memset(&survey->columns[i], 0, offsetof(msf_surveyed_column, name));
    for (size_t row = first_row; row < sample->length; row++) {
        const msf_field *cells = msf_survey_cells(survey, row);
        for (size_t i = 0; i < survey->width; i++)
            profile_cell(&survey->columns[i + 1], cells[i].slice, row - first_row, row <= settled);
    }
}

bool msf_column_repeats(const msf_survey *survey, size_t column, size_t first_row)
{
    msf_slice seen[MSF_SAMPLE_ROWS / 2];
    const size_t rows = MSF_MIN(survey->sample.length - first_row, MSF_LENGTH(seen));
    for (size_t row = 0; row < rows; row++) {
        seen[row] = msf_survey_cell(survey, first_row + row, column);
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

bool msf_clock_follows(const msf_survey *survey, size_t column)
{
    const msf_slice date = survey->columns[column].last, clock = survey->columns[column + 1].last;
    double seconds = 0;
    return clock.length && msf_looks_like_date(date) && !memchr(date.text, ':', date.length) &&
           memchr(clock.text, ':', clock.length) && msf_add_clock(clock, &seconds);
}
