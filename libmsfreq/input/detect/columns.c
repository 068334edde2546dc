#include "input/detect/columns.h"

#include "base/memory.h"
#include "input/parse/folding.h"
#include "input/settings/checks.h"

#include <stdio.h>

/* Backticks mark a setting in a message, so a name that has any is put in quotes. */
static void add_name(char *text, const char *before, msf_slice name, const char *after)
{
    const char *quote = memchr(name.text, '`', name.length) ? "'" : "";
    const size_t used = strlen(text);
    snprintf(text + used, MSF_DESCRIPTION_BYTES - used, "%s%s%.*s%s%s", before, quote,
             MSF_QUOTED(name), quote, after);
}

void msf_mention(const msf_survey *survey, char *description, const char *words, size_t column)
{
    const size_t used = strlen(description);
    snprintf(description + used, MSF_DESCRIPTION_BYTES - used, column ? "%s%zu" : "%s", words,
             column);
    if (survey->columns[column].name.length)
        add_name(description, " (", survey->columns[column].name, ")");
}

/* Writes such as "2 columns (degree, count)". */
static const char *list_columns(const msf_survey *survey, char *text)
{
    snprintf(text, MSF_DESCRIPTION_BYTES, "%zu column%s", survey->width,
             survey->width == 1 ? "" : "s");
    bool is_full = false;
    for (size_t i = 1; i <= survey->width && survey->has_header && !is_full; i++) {
        is_full =
            strlen(text) + 2 * (MSF_QUOTED_BYTES + sizeof ", '', ...)") > MSF_DESCRIPTION_BYTES;
        add_name(text, i == 1 ? " (" : ", ", survey->columns[i].name,
                 i == survey->width ? ")"
                 : is_full          ? ", ...)"
                                    : "");
    }
    return text;
}

msfreq_status msf_ask_for(const msf_survey *survey, const char *remedy, msfreq_error *error)
{
    char text[MSF_DESCRIPTION_BYTES];
    if (!remedy)
        return MSFREQ_OK;
    return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS, "the input has %s; %s",
                    list_columns(survey, text), remedy);
}

msfreq_status msf_find_column(const msf_survey *survey, msf_role role, size_t *column,
                              msfreq_error *error)
{
    const char *setting = survey->reader->columns[role];
    *column = msf_column_number(setting);
    if (!*setting || (*column && *column <= survey->width))
        return MSFREQ_OK;
    size_t alike = 0, exact = 0;
    for (size_t i = 1; i <= survey->width && survey->has_header; i++) {
        const msf_slice name = survey->columns[i].name;
        const bool is_exact = msf_compare_slices(name, (msf_slice){setting, strlen(setting)}) == 0;
        if (is_exact ? ++exact : !exact && msf_same_name(name, setting) && ++alike)
            *column = i;
    }
    const size_t found = exact ? exact : alike;
    if (found > 1)
        return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                        "%zu columns are named '%s'; give `%s` the number of one", found, setting,
                        msf_role_setting(role));
    if (found)
        return MSFREQ_OK;
    const char *note = survey->has_header || *column ? "" : " and no header";
    for (msf_slice header = msf_row_text(&survey->header); header.length;)
        if (msf_take_character(&header) < 0)
            note = "; if that is garbled, give `encoding`";
    char text[MSF_DESCRIPTION_BYTES];
    return MSF_FAIL(error, MSFREQ_ERROR_PARSE, "`%s` '%s': no such column; the input has %s%s",
                    msf_role_setting(role), setting, list_columns(survey, text), note);
}

static bool is_empty(const msf_surveyed_column *column)
{
    return !column->numbers && !column->texts && !column->name.length;
}

msf_columns msf_data_columns(const msf_survey *survey, size_t needed)
{
    msf_columns data = {1, survey->width};
    while (data.last > needed && is_empty(&survey->columns[data.last]))
        data.last--;
    while (data.last - data.first >= needed && is_empty(&survey->columns[data.first]))
        data.first++;
    const msf_surveyed_column *first = &survey->columns[data.first];
    data.first +=
        data.last - data.first >= needed && first->meaning == MSF_NAME_INDEX && !first->texts;
    return data;
}

/* The only column whose name hints at a meaning. */
static size_t column_hinted(const msf_survey *survey, msf_meaning meaning)
{
    size_t column = 0, found = 0;
    for (size_t i = 1; i <= survey->width && found < 2; i++)
        if (msf_name_hints(survey->columns[i].name, meaning))
            column = found++ ? 0 : i;
    return column;
}

/* Names such as n, v or "value" are used for anything. */
static bool is_vague(msf_slice name)
{
    return name.length == 1 || msf_spells(name, "value") || msf_spells(name, "number");
}

void msf_choose_pair(const msf_survey *survey, size_t *first, msf_meaning first_name,
                     size_t *second, msf_meaning second_name, bool by_place)
{
    const size_t start = msf_data_columns(survey, 2).first, chosen = *first + *second;
    const size_t named[] = {survey->named[first_name], survey->named[second_name]};
    const size_t hinted[] = {column_hinted(survey, first_name), column_hinted(survey, second_name)};
    /* The places stand, unless the names hint at others. */
    const bool is_hinted_elsewhere =
        hinted[0] != hinted[1] &&
        (hinted[0] == start + 1 || hinted[1] == start ||
         (hinted[0] && hinted[1] && (hinted[0] != start || hinted[1] != start + 1)));
    if (!*first != !*second) {
        const size_t other = named[*first != 0],
                     place = by_place && chosen <= start + 1 ? start + (chosen == start) : 0;
        *(*first ? second : first) = other && other != chosen ? other : place;
    } else if (!chosen && named[0] && named[1] &&
               (named[0] < named[1] || !is_vague(survey->columns[named[0]].name) ||
                !is_vague(survey->columns[named[1]].name))) {
        *first = named[0];
        *second = named[1];
    } else if (!chosen && by_place && !is_hinted_elsewhere &&
               MSF_MAX(named[0], named[1]) <= start + 1) {
        *first = start;
        *second = start + 1;
    }
}
