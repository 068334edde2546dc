/* The balanced fit: maximum likelihood if that describes the data, and otherwise a likelihood that
 * weighs the tail more, only as far as it must. */
#ifndef MSF_BALANCED_H
#define MSF_BALANCED_H

#include "estimate/estimator.h"

extern const msf_estimator msf_balanced_estimator;

/* How many of the last rows lie so far beyond the rest that no tail like theirs could have given
 * them. */
size_t msf_count_outlier_rows(msf_table table);

#endif
