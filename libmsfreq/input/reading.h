/* The result of a read. */
#ifndef MSF_READING_H
#define MSF_READING_H

#include "input/parse/layout.h"
#include "input/sink/counts.h"

struct msfreq_reading {
    msf_counts counts;
    bool was_of_events;        /* the counts are then empty */
    uint64_t sources, targets; /* the nodes that a Matrix Market file declares, linked or not */
    char description[MSF_DESCRIPTION_BYTES];
    msf_account account; /* its first lines are in the inputs below */
    char *first_skipped[MSF_SKIP_REASONS];
};

#endif
