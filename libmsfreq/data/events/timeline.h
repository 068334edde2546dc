/* Putting recorded events in the order of time. */
#ifndef MSF_TIMELINE_H
#define MSF_TIMELINE_H

#include "data/events/events.h"

#define MSF_REMOVAL_BIT (UINT32_C(1) << 31)

typedef struct __attribute__((packed, aligned(4))) msf_event {
    uint64_t time;   /* a rank; in a log with no times, it only tells apart the rows of one run */
    uint32_t number; /* of the item, plus MSF_REMOVAL_BIT if the event takes a link away */
} msf_event;

/* Events that followed one another in the input. There is at least one. */
typedef struct msf_event_run {
    const msf_event *events;
    size_t length;
    uint64_t block;
    size_t start; /* where its events belong; at first, only its order within the block */
    uint64_t earliest, latest;
    bool ascends;
} msf_event_run;

typedef struct msf_timeline {
    msf_event_run *runs;
    size_t length;
    uint32_t workers;
} msf_timeline;

/* Fills the arrays of `events`, which has room for them, and counts its moments. */
msfreq_status msf_lay_out_events(msf_timeline *timeline, msfreq_events *events,
                                 msfreq_error *error);

#endif
