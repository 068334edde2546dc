/* Writing a simulator's links as an edge list that msfreq count and msfreq growth can read. */
#ifndef EDGE_FILE_H
#define EDGE_FILE_H

#include "output_file.h"

#include <stdint.h>

typedef struct edge_file {
    output_file output;
    bool step_is_link; /* else it is a page */
    uint64_t written;
} edge_file;

edge_file open_edge_file(const char *path, bool is_directed, bool step_is_link);

/* A msfreq_links_fn, whose context is an edge_file. It exits if it cannot write. */
int32_t write_edges(void *context, const uint64_t *sources, const uint64_t *targets,
                    uint64_t length);

#endif
