/* The consumer that records rows as events. */
#ifndef MSF_EVENT_ROWS_H
#define MSF_EVENT_ROWS_H

#include "data/events/recorder.h"
#include "input/parse/batch.h"
#include "input/parse/layout.h"

/* Start one with only its `bytes`, and free its recorder. */
typedef struct msf_event_log {
    uint64_t bytes; /* in all inputs, or 0 if unknown */
    msf_recorder *recorder;
    msf_role ends[2];
    bool has_times, has_dates, drops_loops;
    bool has_signs; /* in this input, a row may take a link away */
    uint64_t inputs;
    atomic_uint_fast64_t loops;
} msf_event_log;

/* Prepares for the rows of the next input. */
msfreq_status msf_event_log_open(msf_event_log *log, const msfreq_reader *reader,
                                 const msf_layout *layout, uint32_t workers, msfreq_error *error);

msf_consumer msf_event_log_consumer(msf_event_log *log);

#endif
