/* The outcome of a market. */
#ifndef MSF_WORLDS_H
#define MSF_WORLDS_H

#include "base/error.h"

struct msfreq_worlds {
    size_t length, items;
    uint64_t visitors; /* to each world */
    uint64_t *choices; /* world by world */
    double *ginis;
    double *appeals, *shares;
    uint64_t *best_ranks, *worst_ranks;
    double inequality, unpredictability;
};

/* With no choices made yet. NULL if memory has run out. */
msfreq_worlds *msf_worlds_new(size_t length, size_t items, uint64_t visitors);

/* Works out everything that follows from the choices. */
msfreq_status msf_worlds_summarise(msfreq_worlds *worlds, msfreq_error *error);

#endif
