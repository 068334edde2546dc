/* The earliest time at which each number was seen, noted from several threads at once.
 *
 * In a directed graph a node is often seen at the start of a link before it gains one. That tells
 * its age, and how long it waited at degree 0. Start one as {}. */
#ifndef MSF_SIGHTINGS_H
#define MSF_SIGHTINGS_H

#include "data/count/budget.h"

#define MSF_NEVER_SEEN UINT64_MAX

typedef struct msf_sightings {
    _Atomic(atomic_uint_fast64_t *) *pages; /* of complemented ranks, so that 0 means never */
} msf_sightings;

msfreq_status msf_sightings_start(msf_sightings *self, msf_budget *budget, msfreq_error *error);

msfreq_status msf_sightings_note(msf_sightings *self, const uint32_t *numbers,
                                 const uint64_t *ranks, size_t length, msf_budget *budget,
                                 msfreq_error *error);

/* The rank of the time, or MSF_NEVER_SEEN. */
uint64_t msf_first_sighting(const msf_sightings *self, uint32_t number);

void msf_sightings_release(msf_sightings *self, msf_budget *budget);

#endif
