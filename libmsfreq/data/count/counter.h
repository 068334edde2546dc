/* The degree of each key. */
#ifndef MSF_COUNTER_H
#define MSF_COUNTER_H

#include "data/count/feeder.h"

struct msfreq_counter {
    msf_shards shards; /* their budget is own_budget, or one that several counters share */
    msf_budget own_budget;
    msf_feeder own; /* for the public calls; it also takes over the cells of finished feeders */
};

typedef msfreq_status (*msf_keys_fn)(void *context, const msf_key *keys, const uint64_t *degrees,
                                     size_t length, msfreq_error *error);

/* Gives every key and its degree to `take`, in batches. Long keys last as long as the counter. */
msfreq_status msf_counter_walk(const msfreq_counter *counter, msf_keys_fn take, void *context,
                               msfreq_error *error);

#endif
