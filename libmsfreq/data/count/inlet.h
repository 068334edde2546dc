/* Where the keys of a counter go. If most of its first keys share a stem, then every key with that
 * stem is counted by its serial number, apart from the others. The stem never changes, so no key is
 * in both places. */
#ifndef MSF_INLET_H
#define MSF_INLET_H

#include "data/count/feeder.h"
#include "data/count/stem.h"

/* What threads share. */
typedef struct msf_key_store {
    msf_shards keys, serials;
    msf_stem stem;
    pthread_mutex_t lock; /* for the choice of the stem */
    bool has_chosen, has_stem;
} msf_key_store;

void msf_key_store_start(msf_key_store *store, msf_budget *budget);
void msf_key_store_release(msf_key_store *store);

/* One thread's way into a store. Integers can go straight to its feeder of `keys`. */
typedef struct msf_inlet {
    msf_key_store *store;
    msf_feeder keys, serials;
    bool knows_choice;
} msf_inlet;

msf_inlet msf_inlet_of(msf_key_store *store);

/* Each of these does for both feeders what its namesake does for one. */
msfreq_status msf_inlet_feed_keys(msf_inlet *inlet, const msf_key *keys, const uint64_t *weights,
                                  uint64_t weight, size_t length, msfreq_error *error);
msfreq_status msf_inlet_flush(msf_inlet *inlet, msfreq_error *error);
msfreq_status msf_inlet_finish(msf_inlet *inlet, msf_inlet *own, msfreq_error *error);
void msf_inlet_release(msf_inlet *inlet);

#endif
