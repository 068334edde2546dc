/* The degree of each key. */
#ifndef MSF_COUNTER_H
#define MSF_COUNTER_H

#include "data/count/inlet.h"

struct msfreq_counter {
    msf_key_store store; /* its budget is own_budget, or one that several counters share */
    msf_budget own_budget;
    msf_inlet own; /* for the public calls; it also takes over the cells of finished feeders */
};

/* Charges `budget`, or its own if that is NULL. Returns NULL if out of memory. */
msfreq_counter *msf_counter_new(msf_budget *budget);

typedef msfreq_status (*msf_keys_fn)(void *context, const msf_key *keys, const uint64_t *degrees,
                                     size_t length, msfreq_error *error);

/* Gives every key and its degree to `take`, in batches. Long keys last as long as the counter. */
msfreq_status msf_counter_walk(const msfreq_counter *counter, msf_keys_fn take, void *context,
                               msfreq_error *error);

#endif
