#include "input/settings/reader.h"

#include "base/memory.h"
#include "base/threads.h"

#include <iconv.h>
#include <math.h>
#include <string.h>

enum {
    BLOCK_BYTES = 1 << 18 /* stays in a core's own cache between being read and being parsed */
};

msfreq_reader *msfreq_reader_new(void)
{
    msfreq_reader *reader = calloc(1, sizeof *reader);
    if (reader)
        reader->block_bytes = BLOCK_BYTES;
    return reader;
}

msfreq_reader *msfreq_reader_copy(const msfreq_reader *reader)
{
    msfreq_reader *copy = reader ? malloc(sizeof *copy) : nullptr;
    if (copy)
        *copy = *reader;
    return copy;
}

void msfreq_reader_free(msfreq_reader *reader)
{
    free(reader);
}

msfreq_status msfreq_reader_set_format(msfreq_reader *reader, msfreq_format format,
                                       msfreq_error *error)
{
    MSF_REQUIRE_POINTER(reader);
    MSF_REQUIRE((uint32_t)format <= MSFREQ_FORMAT_CLASSES, "%d is not a format", (int)format);
    reader->format = format;
    return MSFREQ_OK;
}

static msfreq_status choose_column(msfreq_reader *reader, msf_role role, const char *column,
                                   msfreq_error *error)
{
    MSF_REQUIRE_POINTER(reader);
    MSF_REQUIRE_POINTER(column);
    size_t length = strlen(column);
    MSF_REQUIRE(length < MSF_NAME_BYTES, "a column's name may have %d bytes; give its number",
                MSF_NAME_BYTES - 1);
    MSF_REQUIRE(length == 0 || strspn(column, "0") < length, "columns count from 1, not 0");
    memcpy(reader->columns[role], column, length + 1);
    return MSFREQ_OK;
}

msfreq_status msfreq_reader_set_column(msfreq_reader *reader, const char *column,
                                       msfreq_error *error)
{
    return choose_column(reader, MSF_COLUMN, column, error);
}

msfreq_status msfreq_reader_set_weight(msfreq_reader *reader, const char *column,
                                       msfreq_error *error)
{
    return choose_column(reader, MSF_WEIGHT, column, error);
}

msfreq_status msfreq_reader_set_from(msfreq_reader *reader, const char *column, msfreq_error *error)
{
    return choose_column(reader, MSF_FROM, column, error);
}

msfreq_status msfreq_reader_set_to(msfreq_reader *reader, const char *column, msfreq_error *error)
{
    return choose_column(reader, MSF_TO, column, error);
}

msfreq_status msfreq_reader_set_time(msfreq_reader *reader, const char *column, msfreq_error *error)
{
    const bool is_none = column && strcmp(column, "none") == 0;
    MSF_TRY(choose_column(reader, MSF_TIME, is_none ? "" : column, error));
    reader->ignores_time = is_none;
    return MSFREQ_OK;
}

msfreq_status msfreq_reader_set_degree(msfreq_reader *reader, msfreq_degree degree,
                                       msfreq_error *error)
{
    MSF_REQUIRE_POINTER(reader);
    MSF_REQUIRE((uint32_t)degree <= MSFREQ_DEGREE_BOTH, "%d is not a kind of degree", (int)degree);
    reader->degree = degree;
    return MSFREQ_OK;
}

msfreq_status msfreq_reader_set_graph(msfreq_reader *reader, msfreq_graph graph,
                                      msfreq_error *error)
{
    MSF_REQUIRE_POINTER(reader);
    MSF_REQUIRE((uint32_t)graph <= MSFREQ_GRAPH_BIPARTITE, "%d is not a kind of graph", (int)graph);
    reader->graph = graph;
    return MSFREQ_OK;
}

msfreq_status msfreq_reader_set_drop_loops(msfreq_reader *reader, int32_t drop, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(reader);
    reader->drop_loops = drop != 0;
    return MSFREQ_OK;
}

msfreq_status msfreq_reader_set_unique(msfreq_reader *reader, int32_t unique, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(reader);
    reader->unique = unique != 0;
    return MSFREQ_OK;
}

msfreq_status msfreq_reader_set_unit(msfreq_reader *reader, double unit, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(reader);
    MSF_REQUIRE(isfinite(unit) && unit >= 0, "the unit must be positive, not %g", unit);
    reader->unit = unit;
    return MSFREQ_OK;
}

msfreq_status msfreq_reader_set_real(msfreq_reader *reader, int32_t real, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(reader);
    reader->real = real != 0;
    return MSFREQ_OK;
}

msfreq_status msfreq_reader_set_keep_totals(msfreq_reader *reader, int32_t keep,
                                            msfreq_error *error)
{
    MSF_REQUIRE_POINTER(reader);
    reader->keep_totals = keep != 0;
    return MSFREQ_OK;
}

msfreq_status msfreq_reader_set_encoding(msfreq_reader *reader, const char *encoding,
                                         msfreq_error *error)
{
    MSF_REQUIRE_POINTER(reader);
    MSF_REQUIRE_POINTER(encoding);
    if (*encoding) {
        iconv_t converter = iconv_open("UTF-8", encoding);
        const bool is_known = (intptr_t)converter != -1 && iconv_close(converter) == 0;
        MSF_REQUIRE(is_known && strlen(encoding) < sizeof reader->encoding,
                    "'%.60s' is not a known encoding; iconv -l lists them", encoding);
    }
    memcpy(reader->encoding, encoding, strlen(encoding) + 1);
    return MSFREQ_OK;
}

msfreq_status msfreq_reader_set_delimiter(msfreq_reader *reader, const char *delimiter,
                                          msfreq_error *error)
{
    static const struct {
        const char *name;
        int delimiter;
    } named[] = {{"", MSF_DELIMITER_AUTO},
                 {"tab", '\t'},
                 {"\\t", '\t'},
                 {"space", MSF_DELIMITER_BLANKS},
                 {"none", MSF_DELIMITER_NONE},
                 {"::", MSF_DELIMITER_COLONS}};
    MSF_REQUIRE_POINTER(reader);
    MSF_REQUIRE_POINTER(delimiter);
    for (size_t i = 0; i < MSF_LENGTH(named); i++)
        if (strcmp(delimiter, named[i].name) == 0) {
            reader->delimiter = named[i].delimiter;
            return MSFREQ_OK;
        }
    unsigned char character = (unsigned char)delimiter[0];
    MSF_REQUIRE(!delimiter[1] && character < 0x80 && !strchr("\r\n\"\\0123456789", character),
                "'%s' cannot be a delimiter: give one character, ::, tab, space or none",
                delimiter);
    reader->delimiter = character;
    return MSFREQ_OK;
}

msfreq_status msfreq_reader_set_decimal(msfreq_reader *reader, const char *mark,
                                        msfreq_error *error)
{
    MSF_REQUIRE_POINTER(reader);
    MSF_REQUIRE_POINTER(mark);
    MSF_REQUIRE(!mark[0] || (strchr(".,", mark[0]) && !mark[1]),
                "the decimal mark is '.' or ',', not '%s'", mark);
    reader->decimal = mark[0];
    return MSFREQ_OK;
}

msfreq_status msfreq_reader_set_literal(msfreq_reader *reader, int32_t literal, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(reader);
    reader->literal = literal != 0;
    return MSFREQ_OK;
}

msfreq_status msfreq_reader_set_header(msfreq_reader *reader, msfreq_header header,
                                       msfreq_error *error)
{
    MSF_REQUIRE_POINTER(reader);
    MSF_REQUIRE((uint32_t)header <= MSFREQ_HEADER_ABSENT, "%d is not a header setting",
                (int)header);
    reader->header = header;
    return MSFREQ_OK;
}

msfreq_status msfreq_reader_set_skip(msfreq_reader *reader, uint64_t lines, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(reader);
    reader->skip = lines;
    return MSFREQ_OK;
}

msfreq_status msfreq_reader_set_threads(msfreq_reader *reader, uint32_t threads,
                                        msfreq_error *error)
{
    MSF_REQUIRE_POINTER(reader);
    return msf_threads_set(&reader->threads, threads, error);
}

msfreq_status msfreq_reader_set_memory_limit(msfreq_reader *reader, uint64_t bytes,
                                             msfreq_error *error)
{
    MSF_REQUIRE_POINTER(reader);
    reader->memory_limit = bytes;
    return MSFREQ_OK;
}

msfreq_status msfreq_reader_set_progress(msfreq_reader *reader, msfreq_progress_fn progress,
                                         void *context, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(reader);
    reader->progress = (msf_progress){progress, context};
    return MSFREQ_OK;
}
