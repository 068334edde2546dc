/* The families that the public enum stands for. */
#ifndef MSF_REGISTRY_H
#define MSF_REGISTRY_H

#include "model/family.h"

/* NULL for a value past the last. */
const msf_family *msf_family_of(msfreq_family id);

/* The same, failing for such a value. */
msfreq_status msf_family_find(msfreq_family id, const msf_family **family, msfreq_error *error);

/* The same for a list, in which none may come twice. `families` has room for MSF_MOST_FAMILIES. */
msfreq_status msf_families_find(const msfreq_family *ids, size_t length,
                                const msf_family **families, msfreq_error *error);

/* Past the last value for a family that is not registered. */
msfreq_family msf_family_id(const msf_family *family);

#endif
