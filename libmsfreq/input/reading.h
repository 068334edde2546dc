/* The result of a read. */
#ifndef MSF_READING_H
#define MSF_READING_H

#include "input/parse/account.h"
#include "input/parse/layout.h"
#include "input/sink/counts.h"

struct msfreq_reading {
    msfreq_format format;
    msfreq_dataset *dataset;   /* of a format that has no keys */
    msf_counts counts;         /* of one that has */
    double unit;               /* of their weights, or 0 */
    bool was_of_events;        /* the counts are then empty */
    bool proved_joined;        /* it failed, and would not with the setting `is_joined` */
    uint64_t sources, targets; /* the nodes that a graph header declares, linked or not */
    char description[MSF_DESCRIPTION_BYTES];
    char column_name[MSF_NAME_BYTES];
    msf_account account; /* its first lines are in the inputs below */
    char *first_skipped[MSF_SKIP_REASONS];
};

#endif
