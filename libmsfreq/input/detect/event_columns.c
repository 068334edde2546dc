#include "input/detect/event_columns.h"

#include "input/detect/columns.h"
#include "input/detect/edge_columns.h"
#include "input/parse/times.h"

static constexpr int KONECT_TIME_COLUMN = 4;
static constexpr int EARLIEST_UNIX_TIME = 100000000; /* in 1973 */
static constexpr int LAST_DAY = 31;

static bool is_in_use(const msf_wanted *wanted, size_t column)
{
    for (size_t role = 0; role < MSF_ROLES; role++)
        if (wanted[role].column == column ||
            (wanted[role].has_clock && wanted[role].column + 1 == column))
            return true;
    return false;
}

/* Whether the cell has a colon between digits, as a time of day has. */
static bool shows_a_clock(msf_slice cell)
{
    for (size_t i = 1; i + 1 < cell.length; i++)
        if (cell.text[i] == ':' && msf_is_digit(cell.text[i - 1]) && msf_is_digit(cell.text[i + 1]))
            return true;
    return false;
}

/* Under some other name, such as "length", it is another thing. */
static bool has_own_clock(const msf_survey *survey, size_t column)
{
    const msf_surveyed_column *next = &survey->columns[column + 1];
    return msf_clock_follows(survey, column) &&
           (!next->name.length || next->meaning == MSF_NAME_TIME);
}

/* Whether blanks have parted a time of day from its PM or its zone, which is in the `next` cell. */
static bool clock_goes_on(const msf_survey *survey, msf_slice next)
{
    return survey->sample.dialect.delimiter == MSF_DELIMITER_BLANKS &&
           (msf_spells(next, "am") || msf_spells(next, "pm") ||
            (next.length >= sizeof "+010" && strchr("+-", *next.text)));
}

/* Returns false if several columns are named as times or hold dates. */
static bool find_evident_time(const msf_survey *survey, msf_wanted *wanted)
{
    size_t *found = &wanted[MSF_TIME].column;
    for (size_t column = 1; column <= survey->width; column++) {
        const msf_surveyed_column *seen = &survey->columns[column];
        if (is_in_use(wanted, column) ||
            (seen->meaning != MSF_NAME_TIME && seen->dates <= seen->numbers))
            continue;
        if (*found)
            return false;
        *found = column;
        column += has_own_clock(survey, column);
    }
    if (!*found && survey->graph_header.collection == MSF_KONECT &&
        survey->width >= KONECT_TIME_COLUMN)
        *found = KONECT_TIME_COLUMN;
    return true;
}

/* Lists the first columns that could name items, and returns how many there are in all. */
static size_t list_item_columns(const msf_survey *survey, const msf_wanted *time, size_t columns[2])
{
    const msf_columns data = msf_data_columns(survey, 1);
    size_t count = 0;
    for (size_t column = data.first; column <= data.last; column++) {
        const msf_meaning meaning = survey->columns[column].meaning;
        if (column == time->column || (time->has_clock && column == time->column + 1) ||
            meaning == MSF_NAME_OTHER || meaning == MSF_NAME_TIME || meaning == MSF_NAME_COUNT ||
            meaning == MSF_NAME_DEGREE)
            continue;
        if (count < 2)
            columns[count] = column;
        count++;
    }
    return count;
}

/* Two columns that are both named as items are a link, and so are the first two of a table that
 * has no names. If they are all that it has, they may also be an item and its time. */
static msfreq_format evident_format(const msf_survey *survey, const msf_wanted *wanted,
                                    size_t count, const size_t columns[2])
{
    const bool holds_links = survey->has_header
                                 ? count == 2 && survey->columns[columns[0]].meaning &&
                                       survey->columns[columns[1]].meaning
                                 : survey->width > 2 && columns[0] == 1 && columns[1] == 2;
    if (wanted[MSF_COLUMN].column || (count == 1 && !msf_declares_links(survey) &&
                                      (wanted[MSF_TIME].column || survey->width == 1)))
        return MSFREQ_FORMAT_KEYS;
    return holds_links || msf_declares_links(survey) ? MSFREQ_FORMAT_EDGES : MSFREQ_FORMAT_AUTO;
}

const char *msf_settle_events(const msf_survey *survey, msf_wanted *wanted, msfreq_format *format)
{
    if (!wanted[MSF_TIME].column && !survey->reader->ignores_time &&
        !find_evident_time(survey, wanted))
        return "more than one may be the time; choose it with `time` or, if they are its parts, "
               "join them with a T, as in 2024-02-01T13:05:09";
    const size_t time = wanted[MSF_TIME].column;
    wanted[MSF_TIME].has_clock = time && has_own_clock(survey, time);
    if (wanted[MSF_TIME].has_clock && clock_goes_on(survey, survey->columns[time + 2].last))
        return "a space parts both the columns and each time from its PM or zone; write times as "
               "2024-02-01T13:05:09+01:00";
    size_t columns[2] = {};
    const size_t count = list_item_columns(survey, &wanted[MSF_TIME], columns);
    if (!*format)
        *format = evident_format(survey, wanted, count, columns);
    if (!*format)
        return "give `column` for the item that each event adds to, or `format=edges` if each row "
               "is a link";
    if (*format == MSFREQ_FORMAT_KEYS && !wanted[MSF_COLUMN].column && count == 1)
        wanted[MSF_COLUMN].column = columns[0];
    if (*format == MSFREQ_FORMAT_EDGES && count == 2 && !wanted[MSF_FROM].column &&
        !wanted[MSF_TO].column && !survey->named[MSF_NAME_SOURCE] &&
        !survey->named[MSF_NAME_TARGET]) {
        wanted[MSF_FROM].column = columns[0];
        wanted[MSF_TO].column = columns[1];
    }
    return nullptr;
}

/* Whether the cell is a number other than a day and a month in either order, a year, and perhaps a
 * time of day, as 15042004 is. */
static bool sorts_as_number(msf_slice cell)
{
    uint64_t date;
    const size_t length = cell.length == 12 || cell.length == 14 ? 8 : cell.length;
    if (length < 7 || length > 8 || !msf_parse_eight(cell.text, length, &date))
        return msf_is_number(cell);
    const uint64_t year = date % 10000, first = date / 1000000, second = date / 10000 % 100;
    return year < 1900 || year >= 2100 || !first || !second || first > LAST_DAY ||
           second > LAST_DAY || (first > 12 && second > 12);
}

/* The first date that can be read in only one order settles that of the others. */
static msf_date_order find_date_order(const msf_survey *survey, size_t column)
{
    for (size_t row = survey->first; row < survey->sample.length; row++) {
        const msf_slice cell = msf_trim(msf_survey_cell(survey, row, column));
        double seconds;
        const bool by_day = msf_parse_date(cell, MSF_DAY_FIRST, &seconds) == MSF_DATE;
        if (by_day != (msf_parse_date(cell, MSF_MONTH_FIRST, &seconds) == MSF_DATE))
            return by_day ? MSF_DAY_FIRST : MSF_MONTH_FIRST;
    }
    return MSF_ORDER_UNKNOWN;
}

/* An hour or a month comes round again, and another column may then hold the whole time. */
static bool may_be_part_of_time(const msf_survey *survey, const msf_wanted *wanted)
{
    const msf_surveyed_column *time = &survey->columns[wanted[MSF_TIME].column];
    if (time->least >= EARLIEST_UNIX_TIME || wanted[MSF_TIME].has_dates ||
        msf_fixes_columns(&survey->graph_header))
        return false;
    for (size_t column = 1; column <= survey->width; column++) {
        const msf_surveyed_column *other = &survey->columns[column];
        if (!is_in_use(wanted, column) && other->is_numeric && other->meaning != MSF_NAME_ITEM &&
            other->least >= EARLIEST_UNIX_TIME)
            return true;
    }
    return time->falls && time->most <= LAST_DAY &&
           (msf_spells(time->name, "hour") || msf_spells(time->name, "day") ||
            msf_spells(time->name, "month"));
}

const char *msf_find_time_by_content(const msf_survey *survey, msf_wanted *wanted)
{
    const msf_columns data = msf_data_columns(survey, 1);
    const bool is_short = survey->sample.length - survey->first < MSF_TELLING_ROWS;
    const bool is_known = survey->reader->ignores_time || msf_fixes_columns(&survey->graph_header);
    msf_wanted *time = &wanted[MSF_TIME];
    for (size_t column = data.last; column >= data.first && !is_known && !time->column; column--) {
        const msf_surveyed_column *seen = &survey->columns[column];
        if (is_in_use(wanted, column) || !(seen->is_numeric || shows_a_clock(seen->last)) ||
            (seen->meaning && seen->name.length > 1))
            continue;
        /* Unix times will do, and so will numbers that rise from row to row. */
        if (column != data.last ||
            !(seen->least >= EARLIEST_UNIX_TIME || (!seen->falls && seen->rises > !is_short)))
            return "choose the time with `time`, or give `time=none` if the rows are in order";
        time->column = column;
    }
    if (!time->column)
        return survey->reader->ignores_time
                   ? nullptr
                   : "the rows have no times, and most such files are sorted by id; give "
                     "`time=none` if they really are in the order in which they happened";
    const msf_surveyed_column *seen = &survey->columns[time->column];
    time->is_number = true;
    time->has_dates = seen->dates > seen->numbers;
    time->date_order = find_date_order(survey, time->column);
    if (seen->numbers && !msf_any_cell(survey, time->column, sorts_as_number))
        return "the times look like dates with the year last, which do not sort as numbers; write "
               "dates as 2024-02-01";
    if (!*survey->reader->columns[MSF_TIME] && may_be_part_of_time(survey, wanted))
        return "the one that is named as a time may be only a part of it; choose the time with "
               "`time`";
    return nullptr;
}
