/* A symmetric matrix lists one triangle. This consumer supplies the other, for a graph that is read
 * as directed or bipartite. */
#ifndef MSF_MIRROR_H
#define MSF_MIRROR_H

#include "input/parse/batch.h"

/* Passes each batch to `next`, and then its links that are not loops with their ends exchanged. */
msf_consumer msf_mirror_consumer(msf_consumer *next);

#endif
