#include "input/parse/times.h"

#include "data/events/events.h"

#include <math.h>

bool msf_read_time(msf_slice text, msf_slice clock, const msf_wanted *wanted, uint64_t *rank)
{
    double seconds;
    if (wanted->has_dates) {
        const msf_date_kind kind = msf_parse_date(msf_trim(text), wanted->date_order, &seconds);
        const bool has_sound_clock = !clock.length || msf_add_clock(msf_trim(clock), &seconds);
        *rank = msf_rank_of_real(seconds);
        return kind == MSF_DATE && has_sound_clock;
    }
    double time;
    if (msf_parse_real(text, &wanted->style, &time) > MSF_NUMBER_FRACTION ||
        !(fabs(time) <= 0x1p63))
        return false;
    /* A double cannot tell large times apart, such as nanoseconds since 1970. */
    const uint64_t whole = time < MSF_EXACT_TIMES_FROM ? 0 : msf_whole_part(text, &wanted->style);
    *rank = whole ? msf_rank_of_integer(whole) : msf_rank_of_real(time);
    return whole < MSF_TOP_BIT;
}

bool msf_rank_integers(const msf_wanted *wanted, uint64_t *integers, size_t length)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < length; i++) {
        bits |= integers[i];
        integers[i] = msf_rank_of_integer(integers[i]);
    }
    return !wanted->has_dates && bits < MSF_TOP_BIT;
}

msfreq_status msf_refuse_time(msf_slice text, msf_slice clock, const msf_wanted *wanted,
                              msfreq_error *error)
{
    double seconds;
    double number;
    const msf_date_kind date = msf_parse_date(msf_trim(text), wanted->date_order, &seconds);
    const msf_number_kind kind = msf_parse_real(text, &wanted->style, &number);
    if (date == MSF_DATE && wanted->has_clock)
        return MSF_FAIL(error, MSFREQ_ERROR_PARSE, "'%.*s' in column %zu is not a time of day",
                        MSF_QUOTED(clock), wanted->column + 1);
    const char *cause = "is neither a number nor a real date, such as 2024-02-01T13:05:09";
    if (date == MSF_DATE_UNORDERED)
        cause = "may have the day or the month first; write dates as 2024-02-01";
    else if (date == MSF_DATE_SHORT_YEAR)
        cause = "has a year of two digits; write dates as 2024-02-01";
    else if (kind == MSF_NUMBER_AMBIGUOUS)
        cause = "may have a decimal mark or a thousands mark; give `decimal=.` or `decimal=,`";
    else if (kind <= MSF_NUMBER_FRACTION)
        cause = wanted->has_dates ? "is a number among dates" : "is past the largest time, 2^63";
    else if (date == MSF_DATE)
        cause = "is a date among numbers";
    const bool is_ambiguous =
        date == MSF_DATE_UNORDERED || date == MSF_DATE_SHORT_YEAR || kind == MSF_NUMBER_AMBIGUOUS;
    return MSF_FAIL(error, is_ambiguous ? MSFREQ_ERROR_AMBIGUOUS : MSFREQ_ERROR_PARSE,
                    "'%.*s' in column %zu %s", MSF_QUOTED(text), wanted->column, cause);
}

bool msf_looks_like_date(msf_slice text)
{
    double seconds;
    return msf_classify_number(text) == MSF_NUMBER_TEXT &&
           msf_parse_date(msf_trim(text), MSF_ORDER_UNKNOWN, &seconds) != MSF_NOT_A_DATE;
}
