/* What the opening comments of a SNAP, KONECT or Matrix Market file say. */
#ifndef MSF_GRAPH_HEADER_H
#define MSF_GRAPH_HEADER_H

#include "base/error.h"
#include "data/count/key.h"

typedef struct msf_graph_header {
    const char *collection; /* NULL if the file has no such header */
    msfreq_graph graph;
    bool blank_separated;
    bool has_multiplicities; /* in a third column, which a row may lack */

    /* Matrix Market only. */
    const char *after_size_line;
    uint64_t sources, targets, entries;
} msf_graph_header;

/* `text` is whole lines from the start of the input. `line` is set to the one at fault. */
msfreq_status msf_read_graph_header(msf_span text, msf_graph_header *header, uint64_t *line,
                                    msfreq_error *error);

#endif
