#include "input/parse/graph_header.h"

#include "input/parse/dialect.h"
#include "input/parse/number.h"

enum {
    WORDS = 5
};

typedef struct line_words {
    msf_row row;
    msf_field words[WORDS];
} line_words;

/* The first words of a line, after any comment marks. */
static line_words split_line(const char *text, const char *limit)
{
    static const msf_dialect blanks = {.delimiter = MSF_DELIMITER_BLANKS};
    line_words line = {.row = msf_next_line(text, limit)};
    line.row.width = msf_split_row(&blanks, line.row.start + strspn(line.row.start, "#% \t"), limit,
                                   line.words, WORDS)
                         .width;
    return line;
}

static bool word_is(const line_words *line, size_t index, const char *word)
{
    return msf_spells(line->words[index].slice, word);
}

static msfreq_status read_banner(const line_words *line, msf_graph_header *header,
                                 msfreq_error *error)
{
    if (!word_is(line, 2, "coordinate"))
        return MSF_FAIL(
            error, MSFREQ_ERROR_PARSE,
            "only the coordinate form of Matrix Market lists links; pipe in that form from python3 "
            "-c \"import sys, scipy.io, scipy.sparse; scipy.io.mmwrite(sys.stdout.buffer, "
            "scipy.sparse.coo_matrix(scipy.io.mmread('FILE')))\"");
    bool symmetric = word_is(line, 4, "symmetric") || word_is(line, 4, "skew-symmetric") ||
                     word_is(line, 4, "hermitian");
    *header = (msf_graph_header){.collection = MSF_MATRIX_MARKET,
                                 .graph = symmetric ? MSFREQ_GRAPH_UNDIRECTED : MSFREQ_GRAPH_AUTO,
                                 .is_one_triangle = symmetric};
    return MSFREQ_OK;
}

static bool read_sizes(const line_words *line, uint64_t sizes[3])
{
    for (size_t i = 0; i < 3; i++)
        if (line->row.width != 3 ||
            !msf_parse_integer(line->words[i].slice.text, line->words[i].slice.length, &sizes[i]))
            return false;
    return true;
}

static msfreq_status read_size_line(const line_words *line, msf_graph_header *header,
                                    msfreq_error *error)
{
    uint64_t sizes[3];
    if (!read_sizes(line, sizes))
        return MSF_FAIL(error, MSFREQ_ERROR_PARSE,
                        "a Matrix Market size line was expected: rows, columns and entries");
    if (sizes[0] != sizes[1] && header->is_one_triangle)
        return MSF_FAIL(error, MSFREQ_ERROR_PARSE, "a symmetric matrix must be square");
    if (sizes[0] != sizes[1])
        header->graph = MSFREQ_GRAPH_BIPARTITE;
    memcpy(header->nodes, sizes, sizeof header->nodes);
    header->entries = sizes[2];
    header->after_size_line = line->row.next;
    return MSFREQ_OK;
}

static void read_konect(const line_words *line, msf_graph_header *header)
{
    msfreq_graph graph = word_is(line, 0, "sym")    ? MSFREQ_GRAPH_UNDIRECTED
                         : word_is(line, 0, "asym") ? MSFREQ_GRAPH_DIRECTED
                         : word_is(line, 0, "bip")  ? MSFREQ_GRAPH_BIPARTITE
                                                    : MSFREQ_GRAPH_AUTO;
    if (graph && *line->row.start == '%' && line->row.width <= 2)
        *header = (msf_graph_header){.collection = MSF_KONECT,
                                     .graph = graph,
                                     .has_removals = word_is(line, 1, "dynamic"),
                                     .has_multiplicities = word_is(line, 1, "unweighted") ||
                                                           word_is(line, 1, "positive")};
}

static void read_snap(const line_words *line, msf_graph_header *header)
{
    bool undirected = word_is(line, 0, "undirected");
    if ((undirected || word_is(line, 0, "directed")) &&
        (word_is(line, 1, "graph") || word_is(line, 1, "graph:"))) {
        header->collection = MSF_SNAP;
        header->graph = undirected ? MSFREQ_GRAPH_UNDIRECTED : MSFREQ_GRAPH_DIRECTED;
    }
    if (word_is(line, 0, "nodes:") && word_is(line, 2, "edges:"))
        header->collection = MSF_SNAP;
}

msfreq_status msf_read_graph_header(msf_slice text, msf_graph_header *header, uint64_t *line,
                                    msfreq_error *error)
{
    *header = (msf_graph_header){};
    const char *limit = text.text + text.length;
    bool is_matrix = false;
    for (const char *next = text.text; next < limit;) {
        line_words words = split_line(next, limit);
        next = words.row.next;
        ++*line;
        if (words.row.filled && !words.row.marked)
            return is_matrix ? read_size_line(&words, header, error) : MSFREQ_OK;
        uint64_t sizes[3];
        if (header->collection == MSF_KONECT && !header->entries && read_sizes(&words, sizes)) {
            header->entries = sizes[0];
            memcpy(header->nodes, sizes + 1, sizeof header->nodes);
        }
        if (msf_fixes_columns(header))
            continue;
        is_matrix = word_is(&words, 0, "matrixmarket");
        if (is_matrix) {
            MSF_TRY(read_banner(&words, header, error));
        } else {
            read_snap(&words, header);
            read_konect(&words, header);
        }
    }
    return MSFREQ_OK;
}
