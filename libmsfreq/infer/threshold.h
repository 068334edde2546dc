/* Choosing xmin by the KS distance (Clauset, Shalizi and Newman, 2009), for any family. */
#ifndef MSF_THRESHOLD_H
#define MSF_THRESHOLD_H

#include "estimate/estimator.h"

typedef struct msf_choice {
    uint64_t xmin;
    double ks; /* NaN if there is no fit */
    double c[MSF_COEFFICIENTS];
} msf_choice;

/* The candidate of least distance. A finite `ceiling` asks only whether some candidate is below
 * it: `best` is then one such, or has a distance that is not below it. */
msfreq_status msf_choose_xmin(const msf_plan *plan, const msf_family *family, msf_table table,
                              double ceiling, msf_choice *best, msfreq_error *error);

/* Every candidate that can be fitted, ascending, or for a sketch enough of them to plot. `curve`
 * has room for table.rows. */
msfreq_status msf_trace_xmin(const msf_plan *plan, const msf_family *family, msf_table table,
                             bool is_sketch, msf_choice *curve, size_t *length,
                             msfreq_error *error);

/* Writes the named parameter, or "xmin", of each choice. */
msfreq_status msf_choice_parameters(const msf_family *family, bool real, const msf_choice *choices,
                                    size_t length, const char *name, double *values,
                                    msfreq_error *error);

#endif
