#include "input/detect/other_formats.h"

#include "base/memory.h"

#include <inttypes.h>

enum {
    OPENING_LINES = 6,
    METIS_HEADER_WORDS = 4
};

#define DEGREES_BY "; pipe in its degrees from "
#define BY_IGRAPH(reader)                                                                          \
    DEGREES_BY "python3 -c \"import igraph; print(*igraph.Graph." reader                           \
               "('FILE').indegree(), sep='\\n')\""
#define BY_NETWORKX(call)                                                                          \
    "python3 -c \"import json, networkx; g = networkx." call                                       \
    "; print(*dict(getattr(g, 'in_degree', g.degree)).values(), sep='\\n')\""

/* Whether the line opens an object or an array, and not a log's [date] or a {word}. */
static bool opens_json(msf_slice line)
{
    if (*line.text != '{' && *line.text != '[')
        return false;
    const msf_slice rest = msf_trim((msf_slice){line.text + 1, line.length - 1});
    return rest.length == 0 || strchr("\"{[", *rest.text) ||
           (*line.text == '[' && strspn(rest.text, "0123456789.,eE+- []") >= rest.length &&
            memchr(rest.text, ',', rest.length));
}

static const char *name_markup(msf_slice line, msf_slice text, bool is_first)
{
    const bool is_xml =
        is_first && (msf_starts_with(line, "<?xml") || msf_starts_with(line, "<graphml") ||
                     msf_starts_with(line, "<gexf"));
    const bool is_graph = msf_starts_with(line, "graph");
    if (is_first && opens_json(line))
        return "JSON; pipe in its records from duckdb -csv -nullvalue '' -c \"FROM "
               "read_json('FILE')\", or the degrees of a node-link graph from " BY_NETWORKX(
                   "node_link_graph(json.load(open('FILE')))");
    if (is_xml && msf_contains(text, "<graphml"))
        return "GraphML" BY_IGRAPH("Read_GraphML");
    if (is_xml && msf_contains(text, "<gexf"))
        return "GEXF" DEGREES_BY BY_NETWORKX("read_gexf('FILE')");
    if (is_xml)
        return "XML; export its records as CSV";
    if (msf_starts_with(line, "*vertices"))
        return "Pajek" BY_IGRAPH("Read_Pajek");
    if (is_graph &&
        line.text[strlen("graph") + strspn(line.text + strlen("graph"), " \t\r\n")] == '[')
        return "GML" BY_IGRAPH("Read_GML");
    const bool is_dot =
        is_graph || msf_starts_with(line, "digraph") || msf_starts_with(line, "strict ");
    if (is_first && is_dot && memchr(line.text, '{', line.length))
        return "Graphviz DOT; export its links, one on each line";
    return msf_starts_with(line, "nodedef>") ? "GDF; export its links, one on each line" : nullptr;
}

msfreq_status msf_refuse_markup(msf_slice text, msfreq_error *error)
{
    const char *limit = text.text + text.length;
    size_t lines = 0;
    for (const char *next = text.text; next < limit && lines < OPENING_LINES;) {
        const msf_row line = msf_next_line(next, limit);
        next = line.next;
        const char *what = line.filled && !line.marked
                               ? name_markup(msf_trim(msf_row_text(&line)), text, lines++ == 0)
                               : nullptr;
        if (what)
            return MSF_FAIL(error, MSFREQ_ERROR_PARSE, "this is not a table but %s", what);
    }
    return MSFREQ_OK;
}

/* Takes the next whole number from a line. Returns false at its end, or at anything else. */
static bool take_integer(const char **next, uint64_t *value)
{
    *next += strspn(*next, " \t");
    const size_t length = strspn(*next, "0123456789");
    const bool found =
        length && msf_parse_number((msf_slice){*next, length}, &(msf_number_style){.decimal = '.'},
                                   value) == MSF_NUMBER_WHOLE;
    *next += found ? length : 0;
    return found;
}

/* METIS has the numbers of nodes and links, and then a line of neighbours for each node. Digits in
 * its third word say whether sizes and weights come before those, and a weight after each. */
static bool is_metis(const msf_sample *sample, uint64_t *leading, uint64_t *stride)
{
    uint64_t header[METIS_HEADER_WORDS] = {0, 0, 0, 1}, node = 0, ends = 0, value;
    const char *next = sample->rows[0].start;
    size_t words = 0;
    while (words < METIS_HEADER_WORDS && take_integer(&next, &header[words]))
        words++;
    if (words < 2 || !msf_is_line_end(next[strspn(next, " \t")]) || header[2] > 111 ||
        header[2] % 10 > 1 || header[2] / 10 % 10 > 1)
        return false;
    *leading = header[2] / 100 + header[2] / 10 % 10 * header[3];
    *stride = 1 + header[2] % 10;
    bool widths_vary = false;
    for (const char *start = sample->rows[0].next; start < sample->limit;) {
        const msf_row line = msf_next_line(start, sample->limit);
        next = start;
        start = line.next;
        if (line.marked || (!line.filled && node >= header[0]))
            continue;
        node++;
        size_t i = 0;
        for (; take_integer(&next, &value); i++)
            if (i >= *leading && (i - *leading) % *stride == 0 &&
                (ends++, value - 1 >= header[0] || value == node))
                return false;
        if (next != line.end)
            return false;
        widths_vary |= i && i != sample->width;
    }
    return sample->is_all ? ends && ends == 2 * header[1] && node <= header[0] &&
                                (node == header[0] || widths_vary)
                          : widths_vary && node < header[0] && ends < 2 * header[1];
}

/* The number of columns of 0 and 1, if all but a label are so and the table is square; or 0. */
static size_t matrix_order(msf_survey *survey, size_t *header_rows)
{
    const msf_surveyed_column *columns = survey->columns;
    size_t last = survey->width, order = 0;
    last -= last > 1 && !columns[last].numbers && !columns[last].texts;
    if (last < 3 || !(columns[last].some & columns[last - 1].some & MSF_IS_BIT))
        return 0;
    /* A header may number the nodes. */
    *header_rows = survey->first + (!survey->has_header && !(columns[last].all & MSF_IS_BIT));
    msf_profile_columns(survey, *header_rows);
    while (order < last && columns[last - order].all & MSF_IS_BIT)
        order++;
    msf_profile_columns(survey, survey->first);
    const size_t rows = survey->sample.length - *header_rows;
    const bool is_whole = survey->sample.is_all && survey->sample.length < MSF_SAMPLE_ROWS;
    const bool is_square = is_whole ? rows == order : rows <= order;
    /* A link has two ends, so more bits than that are no edge list, square or not. */
    const bool is_no_list =
        order > 3 && order == last && survey->reader->format == MSFREQ_FORMAT_EDGES;
    return order >= 3 && order + 1 >= last && (is_square || is_no_list) ? order : 0;
}

/* The same for weights that were to be read as links. They show by the zeros on the diagonal. */
static size_t weighted_order(const msf_survey *survey)
{
    const size_t rows = survey->sample.length - survey->first, width = survey->width;
    const size_t order = rows + 1 < width && survey->sample.is_all
                             ? 0
                             : width - (rows + 1 == width || !survey->columns[1].is_numeric);
    bool is_matrix = survey->reader->format == MSFREQ_FORMAT_EDGES && order > 3 && rows <= order;
    for (size_t i = 0; is_matrix && i < rows; i++) {
        const msf_slice cell = msf_survey_cell(survey, survey->first + i, width - order + i + 1);
        is_matrix = cell.length && strspn(cell.text, "0.e+") >= cell.length;
    }
    return is_matrix ? order : 0;
}

msfreq_status msf_refuse_adjacency(msf_survey *survey, msfreq_error *error)
{
    uint64_t leading, stride;
    if (survey->reader->literal || survey->reader->reads_list || survey->graph_header.collection ||
        survey->first >= survey->sample.length)
        return MSFREQ_OK;
    if (is_metis(&survey->sample, &leading, &stride))
        return MSF_FAIL(error, MSFREQ_ERROR_PARSE,
                        "this is not a table but a METIS graph" DEGREES_BY
                        "awk '{ sub(/\\r/, \"\") } !/^%%/ && !n++ { last = $1 + 1; next } !/^%%/ "
                        "&& n <= last { print (NF - %" PRIu64 ") / %" PRIu64 " }' FILE"
                        ", or give `literal` if it is a table after all",
                        leading, stride);
    size_t header_rows = 0;
    size_t order = matrix_order(survey, &header_rows);
    header_rows = order ? header_rows : survey->first;
    order = order ? order : weighted_order(survey);
    if (!order)
        return MSFREQ_OK;
    return MSF_FAIL(
        error, MSFREQ_ERROR_PARSE,
        "this is not a list but an adjacency matrix; pipe in its in-degrees from awk "
        "-F '[^-+.0-9eE]+' '/[^ \\r]/ && !/^[#%%]/ && n++ >= %zu { sub(/[^0-9]+$/, "
        "\"\"); for (i = 0; i < %zu; i++) s[i] += $(NF - i) != 0 } END { for (i in s) print "
        "s[i] }' FILE, or give `literal` if it is a list after all",
        header_rows, order);
}
