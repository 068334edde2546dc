#include "input/detect/edge_columns.h"

#include "base/memory.h"
#include "input/detect/columns.h"
#include "input/parse/times.h"

/* Whether every row has the same text there, as with the pp of "A pp B" or the e of "e 1 2". */
static bool is_tag(const msf_survey *survey, size_t column)
{
    if (survey->sample.length - survey->first < 2 || msf_is_numeric(survey, column))
        return false;
    const msf_slice last = msf_survey_cell(survey, survey->sample.length - 1, column);
    const size_t body = MSF_MIN(survey->sample.body, survey->sample.length - 2);
    for (size_t row = MSF_MAX(survey->first, body); row < survey->sample.length; row++)
        if (msf_compare_slices(msf_survey_cell(survey, row, column), last) != 0)
            return false;
    return true;
}

static bool is_arrow(const msf_survey *survey, size_t column)
{
    const msf_slice cell = msf_survey_cell(survey, survey->sample.length - 1, column);
    return is_tag(survey, column) && (msf_spells(cell, "->") || msf_spells(cell, "-") ||
                                      msf_spells(cell, "--") || msf_spells(cell, "=>"));
}

/* Whether blanks part four or more columns of words, which may be two names of several words. */
static bool is_all_words(const msf_survey *survey)
{
    for (size_t column = 1; column <= survey->width; column++)
        if (msf_is_numeric(survey, column) || msf_any_cell(survey, column, msf_looks_like_date))
            return false;
    return survey->width >= 4 && !survey->has_header &&
           !survey->sample.rows[survey->first].has_quoted &&
           survey->sample.dialect.delimiter == MSF_DELIMITER_BLANKS;
}

/* Why the first two of three or more columns may not be the ends; or NULL. */
static const char *doubt_about_places(const msf_survey *survey, msf_columns data,
                                      const msf_wanted *wanted)
{
    const size_t first = data.first, third = first + 2;
    const msf_surveyed_column *leading = &survey->columns[first - 1];
    if (survey->graph_header.collection || data.last < third ||
        msf_ends_in_attributes(&survey->sample))
        return NULL;
    if (first == 1 &&
        (msf_looks_like_index(survey) ||
         (msf_same_name(leading->name, "id") && !msf_first_column_repeats(survey, survey->first))))
        return "the first may just number the rows, so give `from` and `to`";
    if (leading->meaning == MSF_NAME_TIME ||
        msf_looks_like_date(msf_survey_cell(survey, survey->sample.length - 1, first)))
        return "the first is a time, so give `from` and `to`";
    if (wanted[MSF_WEIGHT].column == third || wanted[MSF_TIME].column == third)
        return NULL;
    if (is_all_words(survey))
        return "names that hold spaces need tabs or quotes; if these hold none, give `from` and "
               "`to`";
    for (size_t end = 0; end < 2; end++)
        if (is_tag(survey, first + end) &&
            msf_is_numeric(survey, third) == msf_is_numeric(survey, first + 1 - end))
            return "one of the first two is the same in every row, so give `from` and `to`";
    return NULL;
}

/* As in (1, 2), which is how Python prints a link. */
static bool is_in_brackets(const msf_survey *survey, size_t from, size_t to)
{
    if (MSF_MAX(from, to) > survey->width)
        return false;
    for (size_t row = survey->first; row < survey->sample.length; row++) {
        const msf_slice source = msf_survey_cell(survey, row, from);
        if (!source.length || !strchr("([{", *source.text) ||
            strcspn(source.text, ")]}") < source.length)
            return false;
    }
    return true;
}

msfreq_status msf_choose_ends(const msf_survey *survey, const msfreq_reader *reader,
                              msf_wanted *wanted, msfreq_error *error)
{
    const msf_columns data = msf_data_columns(survey, 2);
    size_t *from = &wanted[MSF_FROM].column, *to = &wanted[MSF_TO].column;
    if (!*from && !*to && data.last >= data.first + 2 && is_arrow(survey, data.first + 1)) {
        *from = data.first;
        *to = data.first + 2;
    }
    const char *doubt = *from || *to ? NULL : doubt_about_places(survey, data, wanted);
    msf_choose_pair(survey, from, MSF_NAME_SOURCE, to, MSF_NAME_TARGET, !doubt);
    if (!*from || !*to)
        return msf_ask_for(survey, doubt ? doubt : "choose the ends of a link with `from` and `to`",
                           error);
    if (!reader->literal && !msf_ends_in_attributes(&survey->sample) &&
        is_in_brackets(survey, *from, *to))
        return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                        "each link is in brackets, which would become part of its nodes; remove "
                        "them, as with tr -d '()[]', or give `literal`");
    if (survey->graph_header.has_multiplicities && !wanted[MSF_WEIGHT].column && !reader->unique)
        wanted[MSF_WEIGHT] = (msf_wanted){.column = 3, .is_number = true, .is_optional = true};
    return MSFREQ_OK;
}
