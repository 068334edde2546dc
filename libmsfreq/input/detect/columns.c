#include "input/detect/columns.h"

#include "base/memory.h"
#include "input/parse/folding.h"
#include "input/settings/checks.h"

#include <stdio.h>

enum {
    ROWS_THAT_SHOW_AN_INDEX = 8
};

/* Returns how many columns have the name, and sets `column` to the last. */
static size_t find_name(const msf_survey *survey, const char *name, bool exactly, size_t *column)
{
    size_t found = 0;
    for (size_t i = 0; i < survey->width && survey->has_header; i++) {
        msf_slice cell = survey->columns[i].name;
        if (exactly ? msf_compare_slices(cell, (msf_slice){name, strlen(name)}) == 0
                    : msf_same_name(cell, name)) {
            *column = i + 1;
            found++;
        }
    }
    return found;
}

static bool is_utf8(msf_slice text)
{
    while (text.length)
        if (msf_take_character(&text) < 0)
            return false;
    return true;
}

msfreq_status msf_find_column(const msf_survey *survey, msf_role role, const char *setting,
                              size_t *column, msfreq_error *error)
{
    *column = msf_column_number(setting);
    if (!*setting || (*column && *column <= survey->width))
        return MSFREQ_OK;
    size_t found = find_name(survey, setting, true, column);
    if (found == 0)
        found = find_name(survey, setting, false, column);
    if (found == 1)
        return MSFREQ_OK;
    if (found)
        return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                        "%zu columns are named '%s'; give `%s` the number of one", found, setting,
                        msf_role_setting(role));
    char columns[MSF_DESCRIPTION_BYTES];
    msf_list_columns(survey, columns, sizeof columns);
    return MSF_FAIL(error, MSFREQ_ERROR_PARSE, "`%s` '%s': no such column; the input has %s%s",
                    msf_role_setting(role), setting, columns,
                    survey->has_header ? is_utf8(msf_row_text(&survey->header))
                                             ? ""
                                             : "; if that is garbled, give `encoding`"
                    : *column          ? ""
                                       : " and no header");
}

size_t msf_column_meaning(const msf_survey *survey, msf_meaning meaning)
{
    size_t column = 0, found = 0;
    for (size_t i = 0; i < survey->width; i++)
        if (survey->columns[i].meaning == meaning) {
            column = i + 1;
            found++;
        }
    return found == 1 ? column : 0;
}

static bool is_empty(const msf_survey *survey, size_t column)
{
    const msf_surveyed_column *seen = &survey->columns[column - 1];
    return !seen->numbers && !seen->texts && !seen->name.length;
}

msf_columns msf_data_columns(const msf_survey *survey, size_t needed)
{
    msf_columns data = {1, survey->width};
    while (data.last > needed && is_empty(survey, data.last))
        data.last--;
    while (data.last - data.first >= needed && is_empty(survey, data.first))
        data.first++;
    const msf_surveyed_column *first = &survey->columns[data.first - 1];
    if (data.last - data.first >= needed && first->meaning == MSF_NAME_INDEX && !first->texts)
        data.first++;
    return data;
}

bool msf_looks_like_index(const msf_survey *survey)
{
    return survey->sample.length - survey->first >= ROWS_THAT_SHOW_AN_INDEX &&
           (msf_counts_rows(survey, survey->first, 0) || msf_counts_rows(survey, survey->first, 1));
}

/* Backticks mark a setting in a message, so a name that has any is put in quotes. */
static const char *quote_for(msf_slice name)
{
    return memchr(name.text, '`', name.length) ? "'" : "";
}

/* For "%s%.*s%s". */
#define SHOWN(name) quote_for(name), MSF_QUOTED(name), quote_for(name)

void msf_describe_column(const msf_survey *survey, size_t column, char *text, size_t capacity)
{
    if (column && column <= survey->width && survey->columns[column - 1].name.length)
        snprintf(text, capacity, "%zu (%s%.*s%s)", column, SHOWN(survey->columns[column - 1].name));
    else
        snprintf(text, capacity, "%zu", column);
}

void msf_list_columns(const msf_survey *survey, char *text, size_t capacity)
{
    size_t used = (size_t)snprintf(text, capacity, "%zu column%s", survey->width,
                                   survey->width == 1 ? "" : "s");
    if (!survey->has_header)
        return;
    size_t listed = 0;
    for (; listed < survey->width && used + MSF_QUOTED_BYTES + sizeof ", '', ...)" < capacity;
         listed++)
        used += (size_t)snprintf(text + used, capacity - used, "%s%s%.*s%s", listed ? ", " : " (",
                                 SHOWN(survey->columns[listed].name));
    snprintf(text + used, capacity - used, "%s)", listed < survey->width ? ", ..." : "");
}

/* The only column whose name hints at a meaning. */
static size_t column_hinted(const msf_survey *survey, msf_meaning meaning)
{
    size_t column = 0, found = 0;
    for (size_t i = 0; i < survey->width && found < 2; i++)
        if (msf_name_hints(survey->columns[i].name, meaning)) {
            column = i + 1;
            found++;
        }
    return found == 1 ? column : 0;
}

/* Names such as n, v or "value" are used for anything. */
static bool is_vague(const msf_survey *survey, size_t column)
{
    const msf_slice name = survey->columns[column - 1].name;
    return name.length == 1 || msf_spells(name, "value") || msf_spells(name, "number");
}

void msf_choose_pair(const msf_survey *survey, size_t *first, msf_meaning first_name,
                     size_t *second, msf_meaning second_name, bool by_place)
{
    const size_t start = msf_data_columns(survey, 2).first;
    const size_t named_first = msf_column_meaning(survey, first_name);
    const size_t named_second = msf_column_meaning(survey, second_name);
    const bool is_open = !*first && !*second;
    if (is_open && named_first && named_second &&
        (named_first < named_second || !is_vague(survey, named_first) ||
         !is_vague(survey, named_second))) {
        *first = named_first;
        *second = named_second;
    } else if (is_open) {
        /* The places stand, unless the names hint at others. */
        const size_t hinted_first = column_hinted(survey, first_name),
                     hinted_second = column_hinted(survey, second_name);
        const bool is_hinted_elsewhere = hinted_first && hinted_second &&
                                         hinted_first != hinted_second &&
                                         (hinted_first != start || hinted_second != start + 1);
        const bool is_crossed =
            (hinted_first == start + 1 || hinted_second == start) && hinted_first != hinted_second;
        if (by_place && !is_hinted_elsewhere && !is_crossed && named_first <= start + 1 &&
            named_second <= start + 1) {
            *first = start;
            *second = start + 1;
        }
    } else if (!*first || !*second) {
        size_t *open = *first ? second : first;
        const size_t chosen = *first + *second, named = *first ? named_second : named_first;
        *open = named && named != chosen          ? named
                : by_place && chosen <= start + 1 ? start + (chosen == start)
                                                  : 0;
    }
}

msfreq_status msf_ask_for(const msf_survey *survey, const char *remedy, msfreq_error *error)
{
    char columns[MSF_DESCRIPTION_BYTES];
    msf_list_columns(survey, columns, sizeof columns);
    return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS, "the input has %s; %s", columns, remedy);
}
