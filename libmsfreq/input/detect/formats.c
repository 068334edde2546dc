#include "input/detect/formats.h"

#include "base/memory.h"
#include "input/detect/class_columns.h"
#include "input/detect/columns.h"
#include "input/detect/edge_columns.h"
#include "input/detect/event_columns.h"
#include "input/settings/checks.h"

#include <stdio.h>

/* The only column of numbers beside one of ranks, or else the one that is named as a count. */
static size_t ranked_column(const msf_survey *survey)
{
    const size_t rank = msf_column_meaning(survey, MSF_NAME_RANK);
    const msf_columns data = msf_data_columns(survey, 2);
    size_t found = 0, numeric = 0;
    for (size_t column = data.first; rank && column <= data.last; column++)
        if (column != rank && msf_is_numeric(survey, column)) {
            found = column;
            numeric++;
        }
    return numeric > 1 ? msf_column_meaning(survey, MSF_NAME_COUNT) : found;
}

/* For a table that has a number for each named item, such as "word,count" or "node,degree". */
static bool lists_items(const msf_survey *survey, msf_columns data, size_t chosen)
{
    size_t degree = msf_column_meaning(survey, MSF_NAME_DEGREE);
    size_t count = msf_column_meaning(survey, MSF_NAME_COUNT);
    size_t number = degree ? degree : count;
    /* In a table of ranks each row is one item, whatever its other column is called. */
    const size_t rank = msf_column_meaning(survey, MSF_NAME_RANK);
    if (rank && chosen != rank && (chosen || ranked_column(survey)))
        return !chosen || msf_is_numeric(survey, chosen);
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
    if (!column && data.last > data.first && msf_holds_classes(survey, data.first))
        return MSFREQ_FORMAT_AUTO; /* or items with such names, as seasons have */
    if (degree && (count || weight) && msf_is_numeric(survey, degree) &&
        (!column || column == degree))
        return MSFREQ_FORMAT_HISTOGRAM;
    if (column && survey->columns[column - 1].texts && !msf_is_numeric(survey, column))
        return MSFREQ_FORMAT_KEYS;
    /* With an index from 1, one column of counts may be a histogram that is keyed by its index. */
    bool is_single =
        data.first == data.last && msf_is_numeric(survey, data.first) &&
        (data.first == 1 || data.first != count || msf_counts_rows(survey, survey->first, 0));
    if (!weight && (is_single || lists_items(survey, data, column) ||
                    (column && (reader->unit != 0 || reader->real ||
                                msf_any_cell(survey, column, msf_has_fraction)))))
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
    if (ranked_column(survey))
        return ranked_column(survey);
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
    if (!*degree && msf_column_meaning(survey, MSF_NAME_RANK) &&
        !msf_column_meaning(survey, MSF_NAME_DEGREE))
        return msf_ask_for(
            survey, "a table of ranks has one item in each row, so give `format=values`", error);
    msf_choose_pair(survey, degree, MSF_NAME_DEGREE, count, MSF_NAME_COUNT,
                    data.last <= data.first + 1);
    if (!*degree || !*count)
        return msf_ask_for(survey, "choose the degrees with `column` and the counts with `weight`",
                           error);
    return MSFREQ_OK;
}

/* A list is one column of numbers, which may have their positions before them. */
static msfreq_status choose_list(const msf_survey *survey, msf_wanted *wanted, msfreq_error *error)
{
    const size_t last = msf_data_columns(survey, 1).last;
    if (last > 2)
        return msf_ask_for(survey, "each row must hold a number, or its position and a number",
                           error);
    if (last == 2 && survey->sample.dialect.delimiter == ',' && !survey->has_header &&
        !memchr(survey->sample.text, '.', (size_t)(survey->sample.limit - survey->sample.text)))
        return msf_ask_for(survey,
                           "its commas may part columns or mark decimals; add a header such as "
                           "'degree,rate', or write decimals with a point",
                           error);
    wanted[MSF_COLUMN].column = last == 2;
    wanted[MSF_WEIGHT].column = last;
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
    static const char *const nouns[] = {"", "values", "degrees",    "keys",
                                        "", "",       "law counts", "classes"};
    char columns[MSF_ROLES][MSF_QUOTED_BYTES + 32], weight[MSF_QUOTED_BYTES + 64] = "";
    for (size_t role = 0; role < MSF_ROLES; role++)
        msf_describe_column(survey, layout->wanted[role].column, columns[role], sizeof *columns);
    if (layout->wanted[MSF_WEIGHT].column && layout->wanted[MSF_WEIGHT].column <= survey->width)
        snprintf(weight, sizeof weight, " with %s in column %s",
                 layout->format == MSFREQ_FORMAT_KEYS || layout->format == MSFREQ_FORMAT_EDGES
                     ? "weights"
                     : "counts",
                 columns[MSF_WEIGHT]);
    const msfreq_graph graph = layout->graph;
    char *text = layout->description;
    if (layout->format == MSFREQ_FORMAT_EDGES)
        snprintf(text, MSF_DESCRIPTION_BYTES, "%s edges from column %s to %s%s, by %s",
                 graphs[graph], columns[MSF_FROM], columns[MSF_TO], weight,
                 graph == MSFREQ_GRAPH_UNDIRECTED ? "degree" : degrees[reader->degree]);
    else if (layout->wanted[MSF_TO].column)
        snprintf(text, MSF_DESCRIPTION_BYTES, "classes from column %s to %s%s", columns[MSF_COLUMN],
                 columns[MSF_TO], weight);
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
           "target), values or keys (one `column`), classes (range and count), or text";
}

/* Finds the columns that an earlier header named. `is_alike` is set to whether it has them all. */
static msfreq_status follow_names(const msf_survey *survey, const msfreq_reader *reader,
                                  const msf_layout *earlier, msf_wanted *wanted, bool *is_alike,
                                  msfreq_error *error)
{
    *is_alike = true;
    for (msf_role role = 0; role < MSF_ROLES; role++) {
        const size_t place = earlier->wanted[role].column;
        if (!place || place > earlier->header.width)
            continue;
        const msf_slice name = earlier->header.names[place - 1];
        size_t column = 0;
        for (size_t i = survey->width; i > 0 && name.length && column != place; i--)
            column = msf_same_names(survey->columns[i - 1].name, name) ? i : column;
        *is_alike &= column != 0;
        if (column && !*reader->columns[role])
            wanted[role].column = column;
        else if (column && column != wanted[role].column &&
                 msf_column_number(reader->columns[role]))
            return MSF_FAIL(
                error, MSFREQ_ERROR_AMBIGUOUS,
                "'%.*s' is column %zu here, but was %zu in an earlier input; give `%s` by name",
                MSF_QUOTED(name), column, place, msf_role_setting(role));
    }
    return MSFREQ_OK;
}

/* An item that is named in two files is one item, and so its rows must be added up as keys. Files
 * that were joined show by their repeated header. */
static bool adds_up_items(const msf_survey *survey, const msf_precedent *precedent,
                          const msf_layout *layout)
{
    const msf_columns data = msf_data_columns(survey, 1);
    bool is_joined = precedent->is_one_of_several;
    for (size_t row = survey->first; row < survey->sample.length && !is_joined; row++)
        is_joined =
            msf_repeats_names(&layout->header, msf_survey_cells(survey, row), survey->width);
    return is_joined && data.last == data.first + 1 && lists_items(survey, data, 0) &&
           !msf_column_meaning(survey, MSF_NAME_RANK) &&
           precedent->format != MSFREQ_FORMAT_VALUES &&
           !msf_any_cell(survey, evident_numbers(survey, data), msf_has_fraction);
}

static msfreq_status settle_format(const msf_survey *survey, const msfreq_reader *reader,
                                   const msf_precedent *precedent, msf_layout *layout,
                                   msfreq_error *error)
{
    msf_wanted *wanted = layout->wanted;
    msfreq_format *format = &layout->format;
    bool is_alike = false;
    if (precedent->named && survey->has_header)
        MSF_TRY(follow_names(survey, reader, precedent->named, wanted, &is_alike, error));
    *format = reader->format ? reader->format : is_alike ? precedent->format : MSFREQ_FORMAT_AUTO;
    if (reader->reads_list)
        *format = MSFREQ_FORMAT_HISTOGRAM;
    if (reader->reads_events)
        return msf_settle_events(survey, reader, wanted, format, error);
    if (*format)
        return MSFREQ_OK;
    *format = settled_format(survey, reader, wanted);
    if (*format == MSFREQ_FORMAT_VALUES && !reader->real && reader->unit == 0 &&
        adds_up_items(survey, precedent, layout)) {
        const msf_columns data = msf_data_columns(survey, 1);
        *format = MSFREQ_FORMAT_KEYS;
        wanted[MSF_WEIGHT].column = evident_numbers(survey, data);
        wanted[MSF_COLUMN].column = data.first + data.last - wanted[MSF_WEIGHT].column;
    } else if (!*format && !survey->has_header && survey->width > 1 && precedent->format &&
               precedent->format !=
                   MSFREQ_FORMAT_VALUES) { /* a later part of a file that was split */
        *format = precedent->format;
        if (*format == MSFREQ_FORMAT_KEYS && precedent->named &&
            precedent->named->width == survey->width && !wanted[MSF_COLUMN].column) {
            wanted[MSF_COLUMN].column = precedent->named->wanted[MSF_COLUMN].column;
            wanted[MSF_WEIGHT].column = precedent->named->wanted[MSF_WEIGHT].column;
        }
    }
    return *format ? MSFREQ_OK : msf_ask_for(survey, format_choices(survey, wanted), error);
}

/* The third column of a dynamic network says whether each row adds a link or removes it. */
static msfreq_status choose_signs(const msfreq_reader *reader, msf_wanted *weight,
                                  msfreq_error *error)
{
    MSF_REQUIRE(!reader->unique && reader->unit == 0 && (!weight->column || weight->column == 3),
                "`unique`, `unit` and `weight` do not apply to a dynamic network, whose rows add "
                "and remove links");
    *weight = (msf_wanted){.column = 3, .is_number = true, .is_optional = true, .is_sign = true};
    return MSFREQ_OK;
}

msfreq_status msf_choose_columns(const msf_survey *survey, const msfreq_reader *reader,
                                 const msf_precedent *precedent, msf_layout *layout,
                                 msfreq_error *error)
{
    msf_wanted *wanted = layout->wanted;
    for (msf_role role = 0; role < MSF_ROLES; role++)
        MSF_TRY(msf_find_column(survey, role, reader->columns[role], &wanted[role].column, error));
    MSF_TRY(settle_format(survey, reader, precedent, layout, error));
    const msfreq_format format = layout->format;
    MSF_TRY(msf_check_settings(reader, format, error));
    wanted[MSF_COLUMN].is_number = format != MSFREQ_FORMAT_KEYS;
    wanted[MSF_WEIGHT].is_number = true;
    if (format == MSFREQ_FORMAT_EDGES)
        MSF_TRY(msf_choose_ends(survey, reader, wanted, error));
    else if (format == MSFREQ_FORMAT_CLASSES)
        MSF_TRY(msf_choose_classes(survey, wanted, error));
    else if (reader->reads_list)
        MSF_TRY(choose_list(survey, wanted, error));
    else if (format == MSFREQ_FORMAT_HISTOGRAM)
        MSF_TRY(choose_histogram(survey, wanted, error));
    else
        MSF_TRY(choose_single(survey, &wanted[MSF_COLUMN], wanted[MSF_WEIGHT].column, error));
    if (survey->graph_header.has_removals &&
        (format == MSFREQ_FORMAT_EDGES || format == MSFREQ_FORMAT_KEYS))
        MSF_TRY(choose_signs(reader, &wanted[MSF_WEIGHT], error));
    if (reader->reads_events)
        MSF_TRY(msf_find_time_by_content(survey, reader, wanted, error));
    MSF_TRY(check_choice(survey, layout, error));
    describe(survey, reader, layout);
    if (reader->reads_events)
        msf_describe_time(survey, layout);
    return MSFREQ_OK;
}
