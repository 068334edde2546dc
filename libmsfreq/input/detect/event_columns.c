#include "input/detect/event_columns.h"

#include "data/events/events.h"
#include "input/detect/columns.h"
#include "input/detect/time_columns.h"

#include <stdio.h>

enum {
    KONECT_TIME_COLUMN = 4,
    ROWS_THAT_SHOW_AN_ORDER = 8
};

static bool holds_dates(const msf_survey *survey, size_t column)
{
    msf_wanted times = {.column = column};
    if (survey->columns[column - 1].texts)
        msf_learn_times(survey, &times);
    return times.has_dates;
}

static bool is_in_use(const msf_wanted *wanted, size_t column)
{
    for (size_t role = 0; role < MSF_ROLES; role++)
        if (wanted[role].column == column ||
            (wanted[role].has_clock && wanted[role].column + 1 == column))
            return true;
    return false;
}

/* Whether the column's last cell has a colon between digits, as a time of day has. */
static bool shows_a_clock(const msf_survey *survey, size_t column)
{
    const msf_slice cell = msf_survey_cell(survey, survey->sample.length - 1, column);
    for (size_t i = 1; i + 1 < cell.length; i++)
        if (cell.text[i] == ':' && msf_is_digit(cell.text[i - 1]) && msf_is_digit(cell.text[i + 1]))
            return true;
    return false;
}

/* Under some other name, such as "length", it is another thing. */
static bool has_own_clock(const msf_survey *survey, size_t column)
{
    return msf_clock_follows(survey, column) && (!survey->columns[column].name.length ||
                                                 survey->columns[column].meaning == MSF_NAME_TIME);
}

/* Whether blanks have parted a time of day, in this column, from its PM or its zone. */
static bool clock_goes_on(const msf_survey *survey, size_t column)
{
    if (column >= survey->width || survey->sample.dialect.delimiter != MSF_DELIMITER_BLANKS)
        return false;
    const msf_slice next = msf_survey_cells(survey, survey->sample.length - 1)[column].slice;
    return msf_spells(next, "am") || msf_spells(next, "pm") ||
           (next.length >= sizeof "+010" && strchr("+-", *next.text));
}

static msfreq_status find_evident_time(const msf_survey *survey, msf_wanted *wanted,
                                       msfreq_error *error)
{
    size_t found = 0;
    for (size_t column = 1; column <= survey->width; column++) {
        if (is_in_use(wanted, column) ||
            (survey->columns[column - 1].meaning != MSF_NAME_TIME && !holds_dates(survey, column)))
            continue;
        if (found)
            return msf_ask_for(survey,
                               "more than one may be the time; choose it with `time` or, if they "
                               "are its parts, join them with a T, as in 2024-02-01T13:05:09",
                               error);
        found = column;
        column += has_own_clock(survey, column);
    }
    if (!found && survey->graph_header.collection == MSF_KONECT &&
        survey->width >= KONECT_TIME_COLUMN)
        found = KONECT_TIME_COLUMN;
    wanted[MSF_TIME].column = found;
    return MSFREQ_OK;
}

/* Lists the first columns that could name items, and returns how many there are in all. */
static size_t list_item_columns(const msf_survey *survey, const msf_wanted *time, size_t columns[2])
{
    const msf_columns data = msf_data_columns(survey, 1);
    size_t count = 0;
    for (size_t column = data.first; column <= data.last; column++) {
        const msf_meaning meaning = survey->columns[column - 1].meaning;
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
static bool holds_links(const msf_survey *survey, size_t count, const size_t columns[2])
{
    if (!survey->has_header)
        return survey->width > 2 && columns[0] == 1 && columns[1] == 2;
    return count == 2 && survey->columns[columns[0] - 1].meaning &&
           survey->columns[columns[1] - 1].meaning;
}

static msfreq_format evident_format(const msf_survey *survey, const msf_wanted *wanted,
                                    size_t count, const size_t columns[2])
{
    if (wanted[MSF_COLUMN].column)
        return MSFREQ_FORMAT_KEYS;
    if (survey->graph_header.collection || holds_links(survey, count, columns) ||
        (msf_column_meaning(survey, MSF_NAME_SOURCE) &&
         msf_column_meaning(survey, MSF_NAME_TARGET)))
        return MSFREQ_FORMAT_EDGES;
    return count == 1 && (wanted[MSF_TIME].column || survey->width == 1) ? MSFREQ_FORMAT_KEYS
                                                                         : MSFREQ_FORMAT_AUTO;
}

msfreq_status msf_settle_events(const msf_survey *survey, const msfreq_reader *reader,
                                msf_wanted *wanted, msfreq_format *format, msfreq_error *error)
{
    if (!wanted[MSF_TIME].column && !reader->ignores_time)
        MSF_TRY(find_evident_time(survey, wanted, error));
    const size_t time = wanted[MSF_TIME].column;
    wanted[MSF_TIME].has_clock = time && has_own_clock(survey, time);
    if (wanted[MSF_TIME].has_clock && clock_goes_on(survey, time + 1))
        return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                        "a space parts both the columns and each time from its PM or zone; write "
                        "times as 2024-02-01T13:05:09+01:00");
    size_t columns[2] = {0};
    const size_t count = list_item_columns(survey, &wanted[MSF_TIME], columns);
    if (!*format)
        *format = evident_format(survey, wanted, count, columns);
    if (!*format)
        return msf_ask_for(survey,
                           "give `column` for the item that each event adds to, or `format=edges` "
                           "if each row is a link",
                           error);
    if (*format == MSFREQ_FORMAT_KEYS && !wanted[MSF_COLUMN].column && count == 1)
        wanted[MSF_COLUMN].column = columns[0];
    if (*format == MSFREQ_FORMAT_EDGES && count == 2 && !wanted[MSF_FROM].column &&
        !wanted[MSF_TO].column && !msf_column_meaning(survey, MSF_NAME_SOURCE) &&
        !msf_column_meaning(survey, MSF_NAME_TARGET)) {
        wanted[MSF_FROM].column = columns[0];
        wanted[MSF_TO].column = columns[1];
    }
    return MSFREQ_OK;
}

/* Unix times do, and so do numbers that rise from row to row. */
static bool reads_as_time(const msf_survey *survey, size_t column)
{
    const msf_time_profile times = msf_profile_times(survey, column);
    const bool is_short = survey->sample.length - survey->first < ROWS_THAT_SHOW_AN_ORDER;
    return times.are_unix || (times.ascend && times.rises > !is_short);
}

/* Refuses numbers that would put the events in the wrong order. */
static msfreq_status check_times(const msf_survey *survey, const msfreq_reader *reader,
                                 const msf_wanted *wanted, msfreq_error *error)
{
    const size_t time = wanted[MSF_TIME].column;
    const msf_time_profile times = msf_profile_times(survey, time);
    if (times.end_in_years)
        return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                        "the times in column %zu look like dates with the year last, which do not "
                        "sort as numbers; write dates as 2024-02-01",
                        time);
    if (*reader->columns[MSF_TIME] || times.are_unix || wanted[MSF_TIME].has_dates ||
        msf_fixes_columns(&survey->graph_header))
        return MSFREQ_OK;
    /* An hour or a month comes round again, and another column may then hold the whole time. */
    const msf_slice name = survey->columns[time - 1].name;
    bool is_doubtful =
        !times.ascend && times.are_small &&
        (msf_spells(name, "hour") || msf_spells(name, "day") || msf_spells(name, "month"));
    for (size_t column = 1; column <= survey->width && !is_doubtful; column++)
        is_doubtful = !is_in_use(wanted, column) && msf_is_numeric(survey, column) &&
                      survey->columns[column - 1].meaning != MSF_NAME_ITEM &&
                      msf_profile_times(survey, column).are_unix;
    return is_doubtful ? msf_ask_for(survey,
                                     "the one that is named as a time may be only a part of it; "
                                     "choose the time with `time`",
                                     error)
                       : MSFREQ_OK;
}

msfreq_status msf_find_time_by_content(const msf_survey *survey, const msfreq_reader *reader,
                                       msf_wanted *wanted, msfreq_error *error)
{
    const msf_columns data = msf_data_columns(survey, 1);
    const bool is_known = reader->ignores_time || msf_fixes_columns(&survey->graph_header);
    for (size_t column = data.last; column >= data.first; column--) {
        const msf_surveyed_column *seen = &survey->columns[column - 1];
        if (is_known || wanted[MSF_TIME].column || is_in_use(wanted, column) ||
            !(msf_holds_numbers(seen) || shows_a_clock(survey, column)) ||
            (seen->meaning && seen->name.length > 1))
            continue;
        if (column != data.last || !reads_as_time(survey, column))
            return msf_ask_for(survey,
                               "choose the time with `time`, or give `time=none` if the rows are "
                               "in order",
                               error);
        wanted[MSF_TIME].column = column;
    }
    if (wanted[MSF_TIME].column) {
        wanted[MSF_TIME].is_number = true;
        msf_learn_times(survey, &wanted[MSF_TIME]);
        MSF_TRY(check_times(survey, reader, wanted, error));
    } else if (!reader->ignores_time) {
        return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                        "the rows have no times, and most such files are sorted by id; give "
                        "`time=none` if they really are in the order in which they happened");
    }
    return MSFREQ_OK;
}

void msf_describe_time(const msf_survey *survey, msf_layout *layout)
{
    const size_t time = layout->wanted[MSF_TIME].column, used = strlen(layout->description);
    char column[MSF_QUOTED_BYTES + 32] = "";
    if (time)
        msf_describe_column(survey, time, column, sizeof column);
    snprintf(layout->description + used, sizeof layout->description - used, ", %s%s%s",
             time ? "at the times in column " : "in the order of the rows", column,
             layout->wanted[MSF_TIME].has_clock ? " and the next" : "");
}
