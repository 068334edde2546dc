#include "input/detect/time_columns.h"

#include "data/events/events.h"

enum {
    EARLIEST_UNIX_TIME = 100000000, /* in 1973 */
    LAST_DAY = 31
};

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

/* Whether the cell is a day and a month in either order, a year, and perhaps a time of day. */
static bool ends_in_year(msf_slice cell)
{
    uint64_t date;
    const size_t length = cell.length == 12 || cell.length == 14 ? 8 : cell.length;
    if (length < 7 || length > 8 || !msf_parse_eight(cell.text, length, &date))
        return false;
    const uint64_t year = date % 10000, first = date / 1000000, second = date / 10000 % 100;
    return year >= 1900 && year < 2100 && first && second && first <= LAST_DAY &&
           second <= LAST_DAY && (first <= 12 || second <= 12);
}

msf_time_profile msf_profile_times(const msf_survey *survey, size_t column)
{
    const msf_wanted plain = {.style.decimal = '.'};
    msf_time_profile times = {true, true, true, true, 0};
    uint64_t last = 0, rank;
    for (size_t row = survey->first; row < survey->sample.length; row++) {
        const msf_slice cell = msf_survey_cell(survey, row, column);
        if (!msf_read_time(cell, (msf_slice){0}, &plain, &rank))
            continue;
        times.are_unix &= rank >= msf_rank_of_integer(EARLIEST_UNIX_TIME);
        times.are_small &= rank <= msf_rank_of_integer(LAST_DAY);
        times.end_in_years &= ends_in_year(cell);
        times.ascend &= rank >= last;
        times.rises += last && rank > last;
        last = rank;
    }
    return last ? times : (msf_time_profile){0};
}
