/* The simulator's settings and state. */
#ifndef MSF_SIMULATOR_H
#define MSF_SIMULATOR_H

#include "base/progress.h"
#include "growth/individuals.h"

typedef struct msf_link_sink {
    msfreq_links_fn take; /* may be NULL */
    void *context;
} msf_link_sink;

struct msfreq_simulator {
    msf_process process; /* it owns the table of its rule */
    msf_traits traits;
    uint64_t seed;
    bool keeps_items;
    msf_link_sink callback;
    msf_progress progress;

    msf_run run;
    msf_individuals individuals; /* in place of the run's groups, if there are traits */
    uint64_t *link_room;         /* the sources and the targets of one batch */
    size_t link_capacity;
};

/* Fails if the run is under way and has not kept its items. */
msfreq_status msf_simulator_require_items(const msfreq_simulator *simulator, msfreq_error *error);

/* Fails once the run is under way. */
msfreq_status msf_simulator_require_unstarted(const msfreq_simulator *simulator,
                                              msfreq_error *error);

#endif
