/* Making datasets from doubles: real values, classes and fractional counts. */
#ifndef MSF_VALUES_H
#define MSF_VALUES_H

#include "data/dataset.h"

/* Checks `length` counts, which may be NULL, and sets how `kind` stores them. */
msfreq_status msf_choose_count_unit(const double *counts, size_t length, msf_kind *kind,
                                    msfreq_error *error);

/* A count as `kind` stores it. */
uint64_t msf_stored_count(const msf_kind *kind, double count);

/* Whether a value can be a key of the whole numbers, or is negative and has no fraction. */
bool msf_is_whole(double value);

#endif
