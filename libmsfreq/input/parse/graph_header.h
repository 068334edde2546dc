/* What the opening comments of a SNAP, KONECT or Matrix Market file declare. */
#ifndef MSF_GRAPH_HEADER_H
#define MSF_GRAPH_HEADER_H

#include "base/error.h"
#include "data/count/key.h"

typedef enum msf_collection {
    MSF_NO_COLLECTION,
    MSF_SNAP,
    MSF_KONECT,
    MSF_MATRIX_MARKET
} msf_collection;

typedef struct msf_graph_header {
    msf_collection collection;
    msfreq_graph graph;
    bool has_multiplicities;     /* in a third column, which a row may lack */
    bool has_removals;           /* the third column is +1 or -1 */
    bool is_one_triangle;        /* of a symmetric matrix */
    uint64_t entries;            /* the rows that are promised, or 0 */
    uint64_t nodes[2];           /* those of the first and the second column, linked or not; or 0 */
    const char *after_size_line; /* of a Matrix Market file */
} msf_graph_header;

/* Whether the format's own rules say that blanks part the columns, and that none has a name. */
static inline bool msf_fixes_columns(const msf_graph_header *header)
{
    return header->collection == MSF_KONECT || header->collection == MSF_MATRIX_MARKET;
}

/* `text` is whole lines from the start of the input. `line` is set to the one at fault. */
msfreq_status msf_read_graph_header(msf_slice text, msf_graph_header *header, uint64_t *line,
                                    msfreq_error *error);

#endif
