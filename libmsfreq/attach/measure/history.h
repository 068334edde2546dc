/* The part of a log of events that is to be explained, and the degrees before the log began. */
#ifndef MSF_HISTORY_H
#define MSF_HISTORY_H

#include "attach/analyser.h"
#include "data/events/events.h"

typedef struct msf_history {
    const msfreq_events *events;
    size_t first, end; /* the events to explain; those before them still set the degrees */
    size_t numbers;    /* of items; those that have only an initial degree come last */
    uint32_t *initial; /* the degree of each number at the start, or NULL */
    msf_key *keys;     /* of each number; NULL until they are listed */
} msf_history;

/* `initial` may be NULL, and must outlast the history. Release the history even if this fails. */
msfreq_status msf_history_open(msf_history *history, const msfreq_analyser *analyser,
                               const msfreq_events *events, const msfreq_counter *initial,
                               msfreq_error *error);

msfreq_status msf_history_list_keys(msf_history *history, msfreq_error *error);

void msf_history_release(msf_history *history);

#endif
