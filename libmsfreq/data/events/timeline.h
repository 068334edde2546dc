/* Putting recorded events in the order of time. */
#ifndef MSF_TIMELINE_H
#define MSF_TIMELINE_H

#include "data/events/events.h"

typedef struct __attribute__((packed, aligned(4))) msf_event {
    uint64_t time;
    uint32_t number;
} msf_event;

/* Events that followed one another in the input. There is at least one. */
typedef struct msf_stretch {
    const msf_event *events;
    size_t length;
    uint64_t block;
    size_t start; /* where its events belong; at first, only its order within the block */
    uint64_t earliest, latest;
    bool ascends;
} msf_stretch;

typedef struct msf_timeline {
    msf_stretch *stretches;
    size_t length;
    bool has_times;          /* else a time only tells apart the rows of one stretch */
    uint32_t gap_start, gap; /* numbers that no item has, which are closed up */
    uint32_t workers;
    msf_budget *budget;
} msf_timeline;

/* Writes the entries of `events`, which has room for them, and counts its moments. */
msfreq_status msf_lay_out_events(msf_timeline *timeline, msfreq_events *events,
                                 msfreq_error *error);

#endif
