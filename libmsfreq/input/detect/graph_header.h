/* What the opening comments of a SNAP, KONECT or Matrix Market file say. */
#ifndef MSF_GRAPH_HEADER_H
#define MSF_GRAPH_HEADER_H

#include "input/parse/layout.h"

/* `text` is whole lines from the start of the input. `line` is set to the one at fault. */
msfreq_status msf_read_graph_header(msf_slice text, msf_graph_header *header, uint64_t *line,
                                    msfreq_error *error);

#endif
