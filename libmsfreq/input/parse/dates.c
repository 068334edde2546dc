#include "input/parse/dates.h"

static constexpr int DAY_SECONDS = 86400;
static constexpr int FARTHEST_ZONE = 15; /* hours */
static constexpr int MOST_DIGITS = 9;

typedef struct cursor {
    const char *at, *end;
} cursor;

typedef struct digits {
    int value, count;
} digits;

/* Returns the byte if it is one of `bytes`, or else 0. */
static inline char take_one_of(cursor *text, const char *bytes)
{
    for (; text->at < text->end && *bytes; bytes++)
        if (*text->at == *bytes)
            return *text->at++;
    return 0;
}

static inline digits take_digits(cursor *text, int most)
{
    digits taken = {};
    for (; taken.count < most && text->at < text->end && msf_is_digit(*text->at); taken.count++)
        taken.value = 10 * taken.value + (*text->at++ - '0');
    return taken;
}

static inline bool take_word(cursor *text, const char *word, size_t length)
{
    if ((size_t)(text->end - text->at) < length)
        return false;
    for (size_t i = 0; i < length; i++)
        if (msf_lower(text->at[i]) != word[i])
            return false;
    text->at += length;
    return true;
}

/* The number of a month that is named in English, in full or by three letters; or 0. */
static int take_month_name(cursor *text)
{
    static const char *const names[] = {"january",   "february", "march",    "april",
                                        "may",       "june",     "july",     "august",
                                        "september", "october",  "november", "december"};
    for (int i = 0; i < 12; i++)
        if (take_word(text, names[i], strlen(names[i])) || take_word(text, names[i], 3))
            return i + 1;
    return 0;
}

/* Days since 1970, counted in years that start in March so that a leap day comes last. */
static inline int day_number(int year, int month, int day)
{
    const int years = year + 400 - (month <= 2), months = (month + 9) % 12;
    return 365 * years + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 + day -
           865566;
}

static inline msf_date_kind calendar_day(int year, int month, int day, int *days)
{
    if (month < 1 || month > 12 || day < 1)
        return MSF_NOT_A_DATE;
    *days = day_number(year, month, day);
    return day <= 28 || *days < day_number(year + month / 12, month % 12 + 1, 1) ? MSF_DATE
                                                                                 : MSF_NOT_A_DATE;
}

/* 2024-W05-3. Week 1 is the one that holds 4 January. */
static msf_date_kind take_week(cursor *text, int year, int *days)
{
    const digits week = take_digits(text, 2);
    take_one_of(text, "-");
    const digits day = take_digits(text, 1);
    const int fourth = day_number(year, 1, 4), weekday = day.count ? day.value : 1;
    *days = fourth - ((fourth + 3) % 7 + 7) % 7 + 7 * (week.value - 1) + weekday - 1;
    return week.value >= 1 && week.value <= 53 && weekday >= 1 && weekday <= 7 ? MSF_DATE
                                                                               : MSF_NOT_A_DATE;
}

/* 2024-02-01, 2024/2/1, 2024-02, 2024-032 or a week. */
static inline msf_date_kind take_after_year(cursor *text, int year, int *days)
{
    const char mark[2] = {take_one_of(text, "-/.")};
    if (take_one_of(text, "W"))
        return take_week(text, year, days);
    const digits month = take_digits(text, 3);
    if (month.count == 3 && *mark == '-') {
        *days = day_number(year, 1, month.value);
        return month.value && *days < day_number(year + 1, 1, 1) ? MSF_DATE : MSF_NOT_A_DATE;
    }
    if (!take_one_of(text, mark))
        return *mark != '.' && month.count == 2 ? calendar_day(year, month.value, 1, days)
                                                : MSF_NOT_A_DATE;
    return calendar_day(year, month.value, take_digits(text, 2).value, days);
}

/* 1 Feb 2024, Feb 1, 2024, 01.02.2024 or 01/02/2024, after any digits that it starts with. */
static msf_date_kind take_year_last(cursor *text, digits first, msf_date_order order, int *days)
{
    const char mark = (char)(first.count ? take_one_of(text, "-/. ") : 0);
    const int named = take_month_name(text);
    if (!first.count)
        take_one_of(text, " ");
    const digits second = named && first.count ? first : take_digits(text, 2);
    take_one_of(text, ",");
    const char next_mark = take_one_of(text, "-/. ");
    const digits year = take_digits(text, 4);
    if (!second.count || !(named || (mark && mark != ' ' && mark == next_mark)))
        return MSF_NOT_A_DATE;
    if (year.count != 4)
        return year.count == 2 ? MSF_DATE_SHORT_YEAR : MSF_NOT_A_DATE;
    if (named)
        return calendar_day(year.value, named, second.value, days);
    if (order == MSF_MONTH_FIRST)
        return calendar_day(year.value, first.value, second.value, days);
    if (order == MSF_DAY_FIRST || mark == '.')
        return calendar_day(year.value, second.value, first.value, days);
    return MSF_DATE_UNORDERED;
}

static inline msf_date_kind take_day(cursor *text, msf_date_order order, int *days)
{
    const digits first = take_digits(text, MOST_DIGITS);
    if (first.count == 4)
        return take_after_year(text, first.value, days);
    if (first.count == 8)
        return calendar_day(first.value / 10000, first.value / 100 % 100, first.value % 100, days);
    return first.count <= 2 ? take_year_last(text, first, order, days) : MSF_NOT_A_DATE;
}

static double take_fraction(cursor *text)
{
    static const double scales[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
    const digits fraction = take_digits(text, MOST_DIGITS);
    while (take_digits(text, MOST_DIGITS).count)
        continue;
    return fraction.value / scales[fraction.count];
}

/* Sets the seconds by which the zone is ahead of UTC. Returns false if no place has that zone. */
static inline bool take_zone(cursor *text, int *seconds)
{
    *seconds = 0;
    if (take_one_of(text, "Zz"))
        return true;
    take_one_of(text, " ");
    if (!take_word(text, "utc", 3))
        take_word(text, "gmt", 3);
    const char sign = take_one_of(text, "+-");
    if (!sign)
        return true;
    const digits hours = take_digits(text, 2);
    take_one_of(text, ":");
    const int minutes = take_digits(text, 2).value;
    *seconds = (sign == '-' ? -60 : 60) * (60 * hours.value + minutes);
    return hours.count && hours.value <= FARTHEST_ZONE && minutes < 60;
}

/* 13:05:09.25, 130509, 1:05 PM or 13, each with an optional zone. */
static inline bool take_clock(cursor *text, double *seconds)
{
    const digits hour = take_digits(text, 2);
    take_one_of(text, ":");
    const digits minute = take_digits(text, 2);
    take_one_of(text, ":");
    const digits second = take_digits(text, 2);
    const int last_unit = second.count ? 1 : minute.count ? 60 : 3600;
    const double fraction = take_one_of(text, ".,") ? last_unit * take_fraction(text) : 0;
    take_one_of(text, " ");
    const bool is_am = take_word(text, "am", 2), is_pm = !is_am && take_word(text, "pm", 2);
    const int hours = is_am || is_pm ? hour.value % 12 + 12 * is_pm : hour.value;
    const int clock = 3600 * hours + 60 * minute.value + second.value;
    int zone;
    const bool has_sound_zone = take_zone(text, &zone);
    *seconds += clock - zone;
    *seconds += fraction;
    /* The day may end at 24:00:00, and a leap second is numbered 60. */
    return has_sound_zone && hour.count && minute.value < 60 && second.value <= 60 &&
           (is_am || is_pm ? hour.value <= 12 : hours < 24 || clock + fraction == DAY_SECONDS);
}

msf_date_kind msf_parse_date(msf_slice text, msf_date_order order, double *seconds)
{
    cursor rest = {text.text, text.text + text.length};
    int days = 0;
    const msf_date_kind kind = take_day(&rest, order, &days);
    *seconds = (double)days * DAY_SECONDS;
    if (kind == MSF_NOT_A_DATE || rest.at == rest.end)
        return kind;
    take_one_of(&rest, ",");
    return take_one_of(&rest, "T t_") && take_clock(&rest, seconds) && rest.at == rest.end
               ? kind
               : MSF_NOT_A_DATE;
}

bool msf_add_clock(msf_slice text, double *seconds)
{
    cursor rest = {text.text, text.text + text.length};
    return take_clock(&rest, seconds) && rest.at == rest.end;
}
