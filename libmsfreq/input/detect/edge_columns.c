#include "input/detect/edge_columns.h"

#include "base/memory.h"
#include "input/detect/columns.h"
#include "input/parse/times.h"

/* Whether every row has the same text there, as with the pp of "A pp B" or the e of "e 1 2". */
static bool is_tag(const msf_surveyed_column *column)
{
    return column->all & MSF_IS_CONSTANT && column->texts != 1 && !column->is_numeric;
}

static bool is_arrow(const msf_surveyed_column *column)
{
    return is_tag(column) && column->last.length &&
           strspn(column->last.text, "-=>") == column->last.length;
}

/* Whether blanks part four or more columns of words, which may be two names of several words. */
static bool is_all_words(const msf_survey *survey)
{
    for (size_t column = 1; column <= survey->width; column++)
        if (survey->columns[column].is_numeric || survey->columns[column].dates)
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
    const msf_surveyed_column *leading = &survey->columns[first];
    if (survey->graph_header.collection || data.last < third || survey->sample.has_attributes)
        return nullptr;
    const bool is_long = survey->sample.length - survey->first >= MSF_TELLING_ROWS;
    if (first == 1 &&
        ((is_long && leading->all & MSF_COUNTS_ROWS) ||
         (msf_same_name(leading->name, "id") && !msf_column_repeats(survey, 1, survey->first))))
        return "the first may just number the rows, so give `from` and `to`";
    if (leading->meaning == MSF_NAME_TIME || msf_looks_like_date(leading->last))
        return "the first is a time, so give `from` and `to`";
    if (wanted[MSF_WEIGHT].column == third || wanted[MSF_TIME].column == third ||
        msf_starts_with(leading[2].last, "{"))
        return nullptr;
    if (is_all_words(survey))
        return "names that hold spaces need tabs or quotes; if these hold none, give `from` and "
               "`to`";
    for (size_t end = 0; end < 2; end++)
        if (is_tag(&leading[end]) && leading[2].is_numeric == leading[1 - end].is_numeric)
            return "one of the first two is the same in every row, so give `from` and `to`";
    return nullptr;
}

/* Python prints a link as (1, 2), and so its source has a bracket that is not closed. */
static bool leaves_no_bracket_open(msf_slice cell)
{
    return !cell.length || !strchr("([{", *cell.text) || strcspn(cell.text, ")]}") < cell.length;
}

static bool says_undirected(msf_slice cell)
{
    return msf_spells(cell, "undirected");
}

const char *msf_choose_ends(const msf_survey *survey, msf_wanted *wanted)
{
    const msf_columns data = msf_data_columns(survey, 2);
    size_t *from = &wanted[MSF_FROM].column, *to = &wanted[MSF_TO].column;
    if (!*from && !*to && data.last >= data.first + 2 &&
        is_arrow(&survey->columns[data.first + 1])) {
        *from = data.first;
        *to = data.first + 2;
    }
    const char *doubt = *from || *to ? nullptr : doubt_about_places(survey, data, wanted);
    msf_choose_pair(survey, from, MSF_NAME_SOURCE, to, MSF_NAME_TARGET, !doubt);
    if (!*from || !*to)
        return doubt ? doubt : "choose the ends of a link with `from` and `to`";
    if (!survey->reader->literal && !survey->sample.has_attributes &&
        MSF_MAX(*from, *to) <= survey->width &&
        !msf_any_cell(survey, *from, leaves_no_bracket_open))
        return "each link is in brackets, which would become part of its nodes; remove them, as "
               "with tr -d '()[]', or give `literal`";
    /* Gephi gives each link a direction of its own, and we read all in one way. */
    for (size_t i = 1; !survey->reader->graph && i <= survey->width; i++)
        if (msf_same_name(survey->columns[i].name, "type") &&
            msf_any_cell(survey, i, says_undirected))
            return "some links have the type Undirected; give `graph=undirected` or "
                   "`graph=directed`";
    return nullptr;
}
