/* Fitting a family in which log g is not linear in the coefficients, by either method. */
#ifndef MSF_SEARCH_H
#define MSF_SEARCH_H

#include "model/family.h"
#include "numeric/linear.h"

typedef struct msf_search_task {
    const msf_search *search;
    msf_frame frame;
    double (*cost)(const void *context, const double *c);
    const void *context;
} msf_search_task;

/* Finds the coefficients of least cost, apart from b0, and writes the caveat of any wall that they
 * touch. `guess` may be NULL. */
msfreq_status msf_search_minimum(const msf_search_task *task, const double *guess, double *c,
                                 msf_caveat *caveat, msfreq_error *error);

/* The second derivatives of the cost at `c`, along the search's coordinates, and the change in the
 * coefficients along each coordinate. */
void msf_search_curvature(const msf_search_task *task, const double *c, msf_matrix *curvature,
                          msf_matrix *directions);

/* Writes the coefficients a small step from `c` along each coordinate, and returns how
 * many there are. `unhindered` gets a bit for each coordinate that is far from its walls. */
size_t msf_search_nudge(const msf_search_task *task, const double *c,
                        double moved[][MSF_COEFFICIENTS], unsigned *unhindered);

#endif
