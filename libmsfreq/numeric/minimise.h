/* Minimising a function that is not convex, within a box. minimise.c is the one caller of NLopt. */
#ifndef MSF_MINIMISE_H
#define MSF_MINIMISE_H

#include "base/error.h"

enum {
    MSF_MAX_DIMENSIONS = 2
};

typedef struct msf_box {
    size_t dimensions;
    double lower[MSF_MAX_DIMENSIONS], upper[MSF_MAX_DIMENSIONS];
} msf_box;

/* May return infinity or NaN where the function is undefined. */
typedef double (*msf_objective_fn)(void *context, const double *point);

/* Nelder-Mead from `point`, until a simplex of size `step` has shrunk to `tolerance`. It fails only
 * for want of memory: NLopt reports success even if it never saw a number, so check `value`. */
msfreq_status msf_minimise(msf_objective_fn objective, void *context, const msf_box *box,
                           double step, double tolerance, double *point, double *value);

#endif
