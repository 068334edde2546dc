/* Events under construction, from batches that come in any order and from several threads. */
#ifndef MSF_RECORDER_H
#define MSF_RECORDER_H

#include "data/events/events.h"

typedef struct msf_recorder msf_recorder;

typedef struct msf_recorder_plan {
    uint32_t workers;
    unsigned ends;       /* the events in a row: 1 or 2 */
    bool sees_other_end; /* with 1 end and times: the second column names an item too */
    bool is_bipartite;   /* a key at one end is never the item at the other */
    bool has_times, has_dates;
    bool forgets_times;     /* once the events are in order */
    uint64_t small_numbers; /* as msf_numbering_start takes it */
    uint64_t memory_limit;
} msf_recorder_plan;

typedef struct msf_event_rows {
    uint64_t block; /* the batches of one block come in order, from one worker */
    size_t length;
    msf_column ends[2];
    const uint64_t *times; /* as ranks */
    const bool *dropped;   /* may be NULL */
    const bool *removals;  /* the rows that take a link away; may be NULL */
} msf_event_rows;

/* NULL if memory has run out. */
msf_recorder *msf_recorder_new(msf_recorder_plan plan);

void msf_recorder_free(msf_recorder *recorder);

/* No two calls with the same `worker` may run at once. */
msfreq_status msf_recorder_add(msf_recorder *recorder, uint32_t worker, const msf_event_rows *rows,
                               msfreq_error *error);

/* Hands over the events. After this the recorder can only be freed. */
msfreq_status msf_recorder_finish(msf_recorder *recorder, msfreq_events **events,
                                  msfreq_error *error);

#endif
