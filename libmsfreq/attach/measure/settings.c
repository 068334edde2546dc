/* The analyser's settings for measuring growth, which come as text. */
#include "attach/analyser.h"
#include "data/events/events.h"
#include "input/parse/dates.h"
#include "input/parse/times.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static constexpr double DAY = 86400;
static constexpr double INSTANT = 1e-4; /* in seconds */

msfreq_status msfreq_analyser_set_causes(msfreq_analyser *analyser, const char *causes,
                                         msfreq_error *error)
{
    MSF_REQUIRE_POINTER(analyser);
    MSF_REQUIRE_POINTER(causes);
    const bool is_automatic = !*causes || strcmp(causes, "auto") == 0;
    unsigned chosen = is_automatic ? MSF_BY_ANY : 0;
    bool has_degree = is_automatic;
    for (const char *rest = causes; !is_automatic && *rest; rest += *rest == ',') {
        const size_t length = strcspn(rest, ",");
        const msf_slice word = msf_trim((msf_slice){rest, length});
        const unsigned cause = msf_spells(word, "fitness") ? MSF_BY_FITNESS
                               : msf_spells(word, "age")   ? MSF_BY_AGE
                                                           : 0U;
        MSF_REQUIRE(cause || msf_spells(word, "degree"),
                    "`causes` lists degree, fitness and age, not '%.80s'", causes);
        has_degree |= !cause;
        chosen |= cause;
        rest += length;
    }
    MSF_REQUIRE(has_degree, "`causes` must include degree, as in `causes=degree,fitness`");
    analyser->causes = chosen;
    return MSFREQ_OK;
}

static bool parse_date(const char *text, double *seconds)
{
    return msf_parse_date(msf_trim((msf_slice){text, strlen(text)}), MSF_ORDER_UNKNOWN, seconds) ==
           MSF_DATE;
}

/* The length of a month such as 2024-02, or else 1. */
static double days_in(const char *date)
{
    for (int days = 31; days >= 28 && strlen(date) == strlen("2024-02"); days--) {
        char last_day[32];
        double seconds;
        snprintf(last_day, sizeof last_day, "%s-%d", date, days);
        if (parse_date(last_day, &seconds))
            return days;
    }
    return 1;
}

/* A year, a month or a day stands for its first instant or, with `to_its_end`, for its last. */
static msfreq_status parse_limit(const char *text, const char *name, bool to_its_end,
                                 msf_time_limit *limit, msfreq_error *error)
{
    MSF_REQUIRE(text, "`%s` is NULL", name);
    msf_time_limit parsed = {*text != '\0', NAN, NAN};
    uint64_t rank;
    if (msf_read_time((msf_slice){text, strlen(text)}, (msf_slice){},
                      &(msf_wanted){.style.decimal = '.'}, &rank)) {
        const double number = parsed.number = msf_time_of_rank(rank);
        if (number >= 1000 && number < 9999 && number == floor(number)) {
            char new_year[32];
            snprintf(new_year, sizeof new_year, "%d-01-01", (int)number + to_its_end);
            parse_date(new_year, &parsed.seconds);
            parsed.seconds -= to_its_end ? INSTANT : 0;
        }
    } else if (parsed.is_set) {
        MSF_REQUIRE(parse_date(text, &parsed.seconds),
                    "`%s` must be a number or a date such as 2024-02-01, not '%.80s'", name, text);
        if (to_its_end && !strchr(text, ':') && !strstr(text, "T00") &&
            fmod(parsed.seconds, DAY) == 0)
            parsed.seconds += days_in(text) * DAY - INSTANT;
    }
    *limit = parsed;
    return MSFREQ_OK;
}

msfreq_status msfreq_analyser_set_since(msfreq_analyser *analyser, const char *time,
                                        msfreq_error *error)
{
    MSF_REQUIRE_POINTER(analyser);
    return parse_limit(time, "since", false, &analyser->since, error);
}

msfreq_status msfreq_analyser_set_until(msfreq_analyser *analyser, const char *time,
                                        msfreq_error *error)
{
    MSF_REQUIRE_POINTER(analyser);
    return parse_limit(time, "until", true, &analyser->until, error);
}

msfreq_status msfreq_analyser_set_windows(msfreq_analyser *analyser, uint64_t windows,
                                          msfreq_error *error)
{
    MSF_REQUIRE_POINTER(analyser);
    MSF_REQUIRE(windows >= 1 && windows <= MSF_MOST_WINDOWS,
                "`windows` must be from 1 to %d, not %" PRIu64, MSF_MOST_WINDOWS, windows);
    analyser->windows = (size_t)windows;
    return MSFREQ_OK;
}
