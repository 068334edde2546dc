#include "input/detect/formats.h"

#include "base/memory.h"
#include "input/detect/columns.h"
#include "input/detect/edge_columns.h"
#include "input/detect/event_columns.h"
#include "input/settings/checks.h"

#include <stdio.h>

/* For a table that has a number for each named item, such as "word,count" or "node,degree". */
static bool lists_items(const msf_survey *survey, msf_columns data, size_t chosen)
{
    size_t degree = msf_column_meaning(survey, MSF_NAME_DEGREE);
    size_t count = msf_column_meaning(survey, MSF_NAME_COUNT);
    size_t number = degree ? degree : count;
    if (!number || (degree && count) || !msf_is_numeric(survey, number))
        return false;
    size_t other = data.first + data.last - number;
    return chosen ? chosen == number
                  : data.last == data.first + 1 && number >= data.first &&
                        (survey->columns[other - 1].meaning == MSF_NAME_ITEM ||
                         !msf_is_numeric(survey, other));
}

static msfreq_format settled_format(const msf_survey *survey, const msfreq_reader *reader,
                                    const msf_wanted *wanted)
{
    const size_t column = wanted[MSF_COLUMN].column, weight = wanted[MSF_WEIGHT].column;
    const size_t degree = msf_column_meaning(survey, MSF_NAME_DEGREE);
    const size_t count = msf_column_meaning(survey, MSF_NAME_COUNT);
    const msf_columns data = msf_data_columns(survey, 1);
    if (!column &&
        (survey->graph_header.collection || (msf_column_meaning(survey, MSF_NAME_SOURCE) &&
                                             msf_column_meaning(survey, MSF_NAME_TARGET))))
        return MSFREQ_FORMAT_EDGES;
    if (degree && (count || weight) && msf_is_numeric(survey, degree) &&
        (!column || column == degree))
        return MSFREQ_FORMAT_HISTOGRAM;
    if (column && survey->columns[column - 1].texts && !msf_is_numeric(survey, column))
        return MSFREQ_FORMAT_KEYS;
    /* With an index from 1, one column of counts may be a histogram that is keyed by its index. */
    bool is_single =
        data.first == data.last && msf_is_numeric(survey, data.first) &&
        (data.first == 1 || data.first != count || msf_counts_rows(survey, survey->first, 0));
    if (!weight &&
        (is_single || lists_items(survey, data, column) || (column && reader->unit != 0)))
        return MSFREQ_FORMAT_VALUES;
    return MSFREQ_FORMAT_AUTO;
}

/* The one column of numbers, or the one among them that is named as a degree or a count. */
static size_t evident_numbers(const msf_survey *survey, msf_columns data)
{
    size_t found = 0, numeric = 0;
    for (size_t column = data.first; column <= data.last; column++)
        if (msf_is_numeric(survey, column)) {
            found = column;
            numeric++;
        }
    if (numeric == 1)
        return found;
    if (!lists_items(survey, data, 0))
        return 0;
    size_t degree = msf_column_meaning(survey, MSF_NAME_DEGREE);
    return degree ? degree : msf_column_meaning(survey, MSF_NAME_COUNT);
}

static msfreq_status choose_single(const msf_survey *survey, msf_wanted *wanted, size_t weight,
                                   msfreq_error *error)
{
    const msf_columns data = msf_data_columns(survey, weight ? 2 : 1);
    const bool is_counted = survey->sample.dialect.delimiter == MSF_DELIMITER_COUNTED;
    if (wanted->column)
        return MSFREQ_OK;
    if (data.first == data.last || (is_counted && wanted->is_number))
        wanted->column = data.first;
    else if (wanted->is_number)
        wanted->column = evident_numbers(survey, data);
    else if (data.last == data.first + 1 && weight >= data.first && weight <= data.last)
        wanted->column = data.first + data.last - weight;
    if (!wanted->column)
        return msf_ask_for(
            survey, "choose one with `column`, or give `delimiter=none` if each line is one item",
            error);
    return MSFREQ_OK;
}

static msfreq_status choose_histogram(const msf_survey *survey, msf_wanted *wanted,
                                      msfreq_error *error)
{
    const msf_columns data = msf_data_columns(survey, 2);
    size_t *degree = &wanted[MSF_COLUMN].column, *count = &wanted[MSF_WEIGHT].column;
    if (survey->sample.dialect.delimiter == MSF_DELIMITER_COUNTED && !*degree && !*count)
        return msf_ask_for(
            survey,
            "they are padded as by uniq -c, which puts the count first: give `column=2` "
            "if so, and `column=1` if the degree is first",
            error);
    msf_choose_pair(survey, degree, MSF_NAME_DEGREE, count, MSF_NAME_COUNT,
                    data.last <= data.first + 1);
    if (!*degree || !*count)
        return msf_ask_for(survey, "choose the degrees with `column` and the counts with `weight`",
                           error);
    return MSFREQ_OK;
}

static msfreq_status check_choice(const msf_survey *survey, const msf_layout *layout,
                                  msfreq_error *error)
{
    const msf_wanted *wanted = layout->wanted;
    for (size_t role = 0; role < MSF_ROLES; role++) {
        if (wanted[role].column > survey->width && !wanted[role].is_optional)
            return MSF_FAIL(error, MSFREQ_ERROR_PARSE,
                            "`format=%s` needs two columns, and the input has one; if something "
                            "else parts them, give `delimiter`",
                            msf_format_name(layout->format));
        for (size_t other = 0; other < role; other++)
            MSF_REQUIRE(!wanted[role].column || wanted[role].column != wanted[other].column,
                        "`%s` and `%s` are both column %zu", msf_role_setting((msf_role)other),
                        msf_role_setting((msf_role)role), wanted[role].column);
    }
    return MSFREQ_OK;
}

static void describe(const msf_survey *survey, const msfreq_reader *reader, msf_layout *layout)
{
    static const char *const graphs[] = {"", "directed", "undirected", "bipartite"};
    static const char *const degrees[] = {"in-degree", "in-degree", "out-degree", "total degree",
                                          "in- and out-degree"};
    static const char *const nouns[] = {"", "values", "degrees", "keys", "", "", "law counts"};
    char columns[MSF_ROLES][MSF_QUOTED_BYTES + 32], weight[MSF_QUOTED_BYTES + 64] = "";
    for (size_t role = 0; role < MSF_ROLES; role++)
        msf_describe_column(survey, layout->wanted[role].column, columns[role], sizeof *columns);
    if (layout->wanted[MSF_WEIGHT].column && layout->wanted[MSF_WEIGHT].column <= survey->width)
        snprintf(weight, sizeof weight, " with %s in column %s",
                 layout->format == MSFREQ_FORMAT_HISTOGRAM ? "counts" : "weights",
                 columns[MSF_WEIGHT]);
    const msfreq_graph graph = layout->graph_header.graph;
    char *text = layout->description;
    if (layout->format == MSFREQ_FORMAT_EDGES)
        snprintf(text, MSF_DESCRIPTION_BYTES, "%s edges from column %s to %s%s, by %s",
                 graphs[graph], columns[MSF_FROM], columns[MSF_TO], weight,
                 graph == MSFREQ_GRAPH_UNDIRECTED ? "degree" : degrees[reader->degree]);
    else if (survey->width == 1 && !survey->has_header)
        snprintf(text, MSF_DESCRIPTION_BYTES, "%s", nouns[layout->format]);
    else
        snprintf(text, MSF_DESCRIPTION_BYTES, "%s in column %s%s", nouns[layout->format],
                 columns[MSF_COLUMN], weight);
}

static const char *format_choices(const msf_survey *survey, const msf_wanted *wanted)
{
    if (wanted[MSF_COLUMN].column && wanted[MSF_WEIGHT].column)
        return "give `format=histogram` if the column holds degrees, or `format=keys` if it names "
               "items";
    if (wanted[MSF_COLUMN].column)
        return "give `format=values` if the column holds degrees, or `format=keys` if it names "
               "items";
    if (survey->width == 1)
        return "give `format=keys` to count lines, text to count words, or values for numbers";
    return "say what they are with `format=histogram` (degree and count), edges (source and "
           "target), values or keys (one `column`), or text";
}

msfreq_status msf_choose_columns(const msf_survey *survey, const msfreq_reader *reader,
                                 msf_layout *layout, msfreq_error *error)
{
    msf_wanted *wanted = layout->wanted;
    for (size_t role = 0; role < MSF_ROLES; role++)
        MSF_TRY(msf_find_column(survey, (msf_role)role, reader->columns[role], &wanted[role].column,
                                error));
    msfreq_format format = reader->format;
    if (reader->reads_events)
        MSF_TRY(msf_settle_events(survey, reader, wanted, &format, error));
    else if (!format)
        format = settled_format(survey, reader, wanted);
    if (!format && !survey->has_header && survey->width > 1 &&
        layout->format != MSFREQ_FORMAT_VALUES)
        format = layout->format; /* a later part of a file that was split */
    if (!format)
        return msf_ask_for(survey, format_choices(survey, wanted), error);
    MSF_TRY(msf_check_settings(reader, format, error));
    layout->format = format;
    wanted[MSF_COLUMN].is_number = format != MSFREQ_FORMAT_KEYS;
    wanted[MSF_WEIGHT].is_number = true;
    if (format == MSFREQ_FORMAT_EDGES)
        MSF_TRY(msf_choose_ends(survey, reader, wanted, error));
    else if (format == MSFREQ_FORMAT_HISTOGRAM)
        MSF_TRY(choose_histogram(survey, wanted, error));
    else
        MSF_TRY(choose_single(survey, &wanted[MSF_COLUMN], wanted[MSF_WEIGHT].column, error));
    if (reader->reads_events)
        MSF_TRY(msf_find_time_by_content(survey, reader, wanted, error));
    MSF_TRY(check_choice(survey, layout, error));
    describe(survey, reader, layout);
    if (reader->reads_events)
        msf_describe_time(survey, layout);
    return MSFREQ_OK;
}
