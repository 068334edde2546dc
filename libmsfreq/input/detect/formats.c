#include "input/detect/formats.h"

#include "base/memory.h"
#include "input/detect/class_columns.h"
#include "input/detect/columns.h"
#include "input/detect/edge_columns.h"
#include "input/detect/event_columns.h"
#include "input/settings/checks.h"

/* The only column of data that holds numbers, apart from `other`; or 0. */
static size_t only_numbers(const msf_survey *survey, size_t other)
{
    const msf_columns data = msf_data_columns(survey, 1);
    size_t found = 0, numeric = 0;
    for (size_t column = data.first; column <= data.last; column++)
        if (column != other && survey->columns[column].is_numeric)
            found = numeric++ ? 0 : column;
    return found;
}

/* The column that has a number for each item, in a table such as "word,count", "node,degree" or
 * "rank,frequency"; or 0. If one was chosen, it must be that. */
static size_t listed_numbers(const msf_survey *survey, size_t chosen)
{
    const msf_surveyed_column *columns = survey->columns;
    const msf_columns data = msf_data_columns(survey, 1);
    const size_t degree = survey->named[MSF_NAME_DEGREE], count = survey->named[MSF_NAME_COUNT];
    const size_t rank = survey->named[MSF_NAME_RANK], beside = only_numbers(survey, rank);
    const size_t ranked = chosen ? chosen : beside ? beside : count, number = degree + count;
    if (rank && ranked != rank && columns[ranked].is_numeric)
        return ranked;
    if ((degree && count) || !columns[number].is_numeric || number < data.first)
        return 0;
    const msf_surveyed_column *label = &columns[data.first + data.last - number];
    const bool is_pair =
        data.last == data.first + 1 && (label->meaning == MSF_NAME_ITEM || !label->is_numeric);
    return (chosen ? chosen == number : is_pair) ? number : 0;
}

static msfreq_format settled_format(const msf_survey *survey, size_t column, size_t weight)
{
    const size_t degree = survey->named[MSF_NAME_DEGREE], count = survey->named[MSF_NAME_COUNT];
    const msf_surveyed_column *columns = survey->columns;
    const msf_columns data = msf_data_columns(survey, 1);
    if (!column && msf_declares_links(survey))
        return MSFREQ_FORMAT_EDGES;
    if (!column && data.last > data.first && msf_holds_classes(survey, data.first))
        return MSFREQ_FORMAT_AUTO; /* or items with such names, as seasons have */
    if ((count || weight) && columns[degree].is_numeric && (!column || column == degree))
        return MSFREQ_FORMAT_HISTOGRAM;
    if (columns[column].texts && !columns[column].is_numeric)
        return MSFREQ_FORMAT_KEYS;
    /* With an index from 1, one column of counts may be a histogram that is keyed by its index. */
    const bool is_single =
        data.first == data.last && columns[data.first].is_numeric &&
        (data.first == 1 || data.first != count || columns[1].all & MSF_COUNTS_FROM_0);
    const bool is_real =
        survey->reader->unit != 0 || survey->reader->real || columns[column].some & MSF_IS_FRACTION;
    return !weight && (is_single || listed_numbers(survey, column) || (column && is_real))
               ? MSFREQ_FORMAT_VALUES
               : MSFREQ_FORMAT_AUTO;
}

static const char *choose_single(const msf_survey *survey, msf_wanted *wanted, size_t weight)
{
    const msf_columns data = msf_data_columns(survey, weight ? 2 : 1);
    const bool is_counted = survey->sample.dialect.delimiter == MSF_DELIMITER_COUNTED;
    const size_t only = only_numbers(survey, 0);
    if (wanted->column)
        return nullptr;
    if (data.first == data.last || (is_counted && wanted->is_number))
        wanted->column = data.first;
    else if (wanted->is_number)
        wanted->column = only ? only : listed_numbers(survey, 0);
    else if (data.last == data.first + 1 && weight >= data.first && weight <= data.last)
        wanted->column = data.first + data.last - weight;
    return wanted->column
               ? nullptr
               : "choose one with `column`, or give `delimiter=none` if each line is one item";
}

static const char *choose_histogram(const msf_survey *survey, msf_wanted *wanted)
{
    const msf_columns data = msf_data_columns(survey, 2);
    size_t *degree = &wanted[MSF_COLUMN].column, *count = &wanted[MSF_WEIGHT].column;
    if (survey->sample.dialect.delimiter == MSF_DELIMITER_COUNTED && !*degree && !*count)
        return "they are padded as by uniq -c, which puts the count first: give `column=2` if so, "
               "and `column=1` if the degree is first";
    if (!*degree && survey->named[MSF_NAME_RANK] && !survey->named[MSF_NAME_DEGREE])
        return "a table of ranks has one item in each row, so give `format=values`";
    msf_choose_pair(survey, degree, MSF_NAME_DEGREE, count, MSF_NAME_COUNT,
                    data.last <= data.first + 1);
    return *degree && *count ? nullptr
                             : "choose the degrees with `column` and the counts with `weight`";
}

/* A list is one column of numbers, which may have their positions before them. */
static const char *choose_list(const msf_survey *survey, msf_wanted *wanted)
{
    const size_t last = msf_data_columns(survey, 1).last;
    if (last > 2)
        return "each row must hold a number, or its position and a number";
    if (last == 2 && survey->sample.dialect.delimiter == ',' && !survey->has_header &&
        !memchr(survey->sample.text, '.', (size_t)(survey->sample.limit - survey->sample.text)))
        return "its commas may part columns or mark decimals; add a header such as 'degree,rate', "
               "or write decimals with a point";
    wanted[MSF_COLUMN].column = last == 2;
    wanted[MSF_WEIGHT].column = last;
    return nullptr;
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

static void describe(const msf_survey *survey, msf_layout *layout)
{
    static const char *const graphs[] = {"", "directed ", "undirected ", "bipartite "};
    static const char *const degrees[] = {", by in-degree", ", by in-degree", ", by out-degree",
                                          ", by total degree", ", by in- and out-degree"};
    const msfreq_format format = layout->format;
    const msf_wanted *wanted = layout->wanted;
    const size_t to = wanted[MSF_TO].column, weight = wanted[MSF_WEIGHT].column;
    const bool is_link = format == MSFREQ_FORMAT_EDGES;
    const char *noun = format == MSFREQ_FORMAT_HISTOGRAM ? "degrees"
                       : format == MSFREQ_FORMAT_LAW     ? "law counts"
                                                         : msf_format_name(format);
    const char *degree =
        layout->graph == MSFREQ_GRAPH_UNDIRECTED ? ", by degree" : degrees[survey->reader->degree];
    char *text = layout->description;
    msf_mention(survey, text, is_link ? graphs[layout->graph] : "", 0);
    msf_mention(survey, text, noun, 0);
    if (survey->width > 1 || survey->has_header)
        msf_mention(survey, text, to ? " from column " : " in column ",
                    wanted[is_link ? MSF_FROM : MSF_COLUMN].column);
    msf_mention(survey, text, to ? " to " : "", to);
    if (weight && weight <= survey->width)
        msf_mention(survey, text,
                    msf_has_keys(format) ? " with weights in column " : " with counts in column ",
                    weight);
    msf_mention(survey, text, is_link ? degree : "", 0);
    if (survey->reader->reads_events)
        msf_mention(survey, text,
                    wanted[MSF_TIME].column ? ", at the times in column "
                                            : ", in the order of the rows",
                    wanted[MSF_TIME].column);
    msf_mention(survey, text, wanted[MSF_TIME].has_clock ? " and the next" : "", 0);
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
static msfreq_status follow_names(const msf_survey *survey, const msf_layout *earlier,
                                  msf_wanted *wanted, bool *is_alike, msfreq_error *error)
{
    *is_alike = true;
    for (msf_role role = 0; role < MSF_ROLES; role++) {
        const size_t place = earlier->wanted[role].column;
        if (!place || place > earlier->header.width)
            continue;
        const msf_slice name = earlier->header.names[place - 1];
        size_t column = 0;
        for (size_t i = survey->width; i > 0 && name.length && column != place; i--)
            column = msf_same_names(survey->columns[i].name, name) ? i : column;
        *is_alike &= column != 0;
        if (column && !*survey->reader->columns[role])
            wanted[role].column = column;
        else if (column && column != wanted[role].column &&
                 msf_column_number(survey->reader->columns[role]))
            return MSF_FAIL(
                error, MSFREQ_ERROR_AMBIGUOUS,
                "'%.*s' is column %zu here, but was %zu in an earlier input; give `%s` by name",
                MSF_QUOTED(name), column, place, msf_role_setting(role));
    }
    return MSFREQ_OK;
}

/* An item that is named in two files is one item, and so its rows must be added up as keys. Files
 * that were joined show by their repeated header. */
static void add_up_joined_items(const msf_survey *survey, msf_layout *layout)
{
    const msf_columns data = msf_data_columns(survey, 1);
    const size_t numbers = listed_numbers(survey, 0);
    const msf_slice header = msf_row_text(&survey->header);
    if (!numbers || data.last != data.first + 1 || survey->named[MSF_NAME_RANK] ||
        survey->columns[numbers].some & MSF_IS_FRACTION || survey->reader->real ||
        survey->reader->unit != 0 || survey->precedent->format == MSFREQ_FORMAT_VALUES)
        return;
    layout->lists_items = !survey->precedent->is_one_of_several &&
                          !memmem(survey->data, (size_t)(survey->sample.limit - survey->data),
                                  header.text, header.length);
    if (layout->lists_items)
        return;
    layout->format = MSFREQ_FORMAT_KEYS;
    layout->wanted[MSF_WEIGHT].column = numbers;
    layout->wanted[MSF_COLUMN].column = data.first + data.last - numbers;
}

static msfreq_status settle_format(const msf_survey *survey, msf_layout *layout,
                                   msfreq_error *error)
{
    const msf_layout *earlier = survey->precedent->named;
    const msfreq_format last = survey->precedent->format;
    msf_wanted *wanted = layout->wanted;
    msfreq_format *format = &layout->format;
    bool is_alike = false;
    if (earlier && survey->has_header)
        MSF_TRY(follow_names(survey, earlier, wanted, &is_alike, error));
    if (!*format)
        *format = survey->reader->reads_list ? MSFREQ_FORMAT_HISTOGRAM : is_alike ? last : *format;
    if (survey->reader->reads_events)
        return msf_ask_for(survey, msf_settle_events(survey, wanted, format), error);
    if (*format)
        return MSFREQ_OK;
    *format = settled_format(survey, wanted[MSF_COLUMN].column, wanted[MSF_WEIGHT].column);
    if (*format == MSFREQ_FORMAT_VALUES)
        add_up_joined_items(survey, layout);
    if (!*format && !survey->has_header && survey->width > 1 && last != MSFREQ_FORMAT_VALUES) {
        *format = last; /* a later part of a file that was split */
        if (last == MSFREQ_FORMAT_KEYS && earlier && earlier->width == survey->width &&
            !wanted[MSF_COLUMN].column) {
            wanted[MSF_COLUMN].column = earlier->wanted[MSF_COLUMN].column;
            wanted[MSF_WEIGHT].column = earlier->wanted[MSF_WEIGHT].column;
        }
    }
    return msf_ask_for(survey, *format ? nullptr : format_choices(survey, wanted), error);
}

/* KONECT's third column says how many links a row stands for, or whether it adds or removes one. */
static msfreq_status choose_third(const msf_survey *survey, msf_layout *layout, msfreq_error *error)
{
    const msfreq_reader *reader = survey->reader;
    msf_wanted *weight = &layout->wanted[MSF_WEIGHT];
    const bool is_link = layout->format == MSFREQ_FORMAT_EDGES;
    const bool is_sign = survey->graph_header.has_removals && msf_has_keys(layout->format);
    MSF_REQUIRE(!is_sign || (!reader->unique && reader->unit == 0 &&
                             (!weight->column || weight->column == 3)),
                "`unique`, `unit` and `weight` do not apply to a dynamic network, whose rows add "
                "and remove links");
    if (is_sign ||
        (is_link && survey->graph_header.has_multiplicities && !weight->column && !reader->unique))
        *weight =
            (msf_wanted){.column = 3, .is_number = true, .is_optional = true, .is_sign = is_sign};
    return MSFREQ_OK;
}

msfreq_status msf_choose_columns(const msf_survey *survey, msf_layout *layout, msfreq_error *error)
{
    msf_wanted *wanted = layout->wanted;
    for (msf_role role = 0; role < MSF_ROLES; role++)
        MSF_TRY(msf_find_column(survey, role, &wanted[role].column, error));
    MSF_TRY(settle_format(survey, layout, error));
    const msfreq_format format = layout->format;
    MSF_TRY(msf_check_settings(survey->reader, format, error));
    wanted[MSF_COLUMN].is_number = format != MSFREQ_FORMAT_KEYS;
    wanted[MSF_WEIGHT].is_number = true;
    const char *remedy =
        format == MSFREQ_FORMAT_EDGES     ? msf_choose_ends(survey, wanted)
        : format == MSFREQ_FORMAT_CLASSES ? msf_choose_classes(survey, wanted)
        : survey->reader->reads_list      ? choose_list(survey, wanted)
        : format == MSFREQ_FORMAT_HISTOGRAM
            ? choose_histogram(survey, wanted)
            : choose_single(survey, &wanted[MSF_COLUMN], wanted[MSF_WEIGHT].column);
    MSF_TRY(msf_ask_for(survey, remedy, error));
    MSF_TRY(choose_third(survey, layout, error));
    if (survey->reader->reads_events)
        MSF_TRY(msf_ask_for(survey, msf_find_time_by_content(survey, wanted), error));
    MSF_TRY(check_choice(survey, layout, error));
    describe(survey, layout);
    return MSFREQ_OK;
}
