#include "input/detect/time_columns.h"

bool msf_clock_follows(const msf_survey *survey, size_t column)
{
    if (column >= survey->width)
        return false;
    const msf_field *cells = msf_survey_cells(survey, survey->sample.length - 1);
    const msf_slice date = cells[column - 1].slice, clock = cells[column].slice;
    double seconds = 0;
    return msf_looks_like_date(date) && !memchr(date.text, ':', date.length) &&
           memchr(clock.text, ':', clock.length) && msf_add_clock(clock, &seconds);
}

void msf_learn_times(const msf_survey *survey, msf_wanted *wanted)
{
    size_t dates = 0;
    for (size_t row = survey->first; row < survey->sample.length; row++) {
        const msf_slice cell = msf_trim(msf_survey_cell(survey, row, wanted->column));
        if (!msf_looks_like_date(cell))
            continue;
        dates++;
        double seconds;
        const bool by_day = msf_parse_date(cell, MSF_DAY_FIRST, &seconds) == MSF_DATE;
        const bool by_month = msf_parse_date(cell, MSF_MONTH_FIRST, &seconds) == MSF_DATE;
        if (by_day != by_month && !wanted->date_order)
            wanted->date_order = by_day ? MSF_DAY_FIRST : MSF_MONTH_FIRST;
    }
    wanted->has_dates = dates > survey->columns[wanted->column - 1].numbers;
}
