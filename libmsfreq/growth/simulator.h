/* The simulator's settings and state. */
#ifndef MSF_SIMULATOR_H
#define MSF_SIMULATOR_H

#include "base/progress.h"
#include "growth/process.h"

typedef struct msf_link_sink {
    msfreq_links_fn take; /* may be NULL */
    void *context;
} msf_link_sink;

struct msfreq_simulator {
    msf_process process; /* it owns the table of its rule */
    uint64_t seed;
    bool keeps_items;
    msf_link_sink callback;
    msf_progress progress;

    msf_run run;
    uint64_t *link_room; /* the sources and the targets of one batch */
    size_t link_capacity;
};

/* Takes `steps` steps on the way to step number `goal`, and gives their links to `sink` too. */
msfreq_status msf_simulator_advance(msfreq_simulator *simulator, uint64_t steps, uint64_t goal,
                                    msf_link_sink sink, msfreq_error *error);

/* Fails if the run is under way and has not kept its items. */
msfreq_status msf_simulator_require_items(const msfreq_simulator *simulator, msfreq_error *error);

#endif
