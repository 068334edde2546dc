/* Writing a simulator's links as an edge list that msfreq count and msfreq growth can read. */
#ifndef EDGE_FILE_H
#define EDGE_FILE_H

#include "output_file.h"

#include <stdint.h>

enum {
    EDGE_ROWS_AT_ONCE = 2048
};

typedef struct edge_file {
    output_file output;
    uint64_t birth_degree; /* 0 if a step is a page, and not a link or a birth */
    uint64_t steps, newest;
    size_t rows;
    uint64_t columns[3][EDGE_ROWS_AT_ONCE];
} edge_file;

/* A birth is written as `birth_degree` links at one time, so that the rows add up to the degrees.
 */
void open_edge_file(edge_file *file, const char *path, bool is_directed, uint64_t birth_degree);

/* A msfreq_links_fn, whose context is an edge_file. It exits if it cannot write. */
int32_t write_edges(void *context, const uint64_t *sources, const uint64_t *targets,
                    uint64_t length);

void close_edge_file(edge_file *file);

#endif
