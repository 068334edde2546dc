/* Fitting a family in which log g is not linear in the coefficients, by either method. */
#ifndef MSF_SEARCH_H
#define MSF_SEARCH_H

#include "model/family.h"
#include "numeric/linear.h"

typedef struct msf_quest {
    const msf_search *search;
    msf_frame frame;
    double (*cost)(const void *context, const double *c);
    const void *context;
} msf_quest;

/* Finds the coefficients of least cost, apart from b0, and remarks on any wall that they touch.
 * `guess` may be NULL. */
msfreq_status msf_quest_solve(const msf_quest *quest, const double *guess, double *c,
                              msf_remark *remark, msfreq_error *error);

/* The second derivatives of the cost at `c`, along the search's coordinates, and the change in the
 * coefficients along each coordinate. */
void msf_quest_curvature(const msf_quest *quest, const double *c, msf_matrix *curvature,
                         msf_matrix *directions);

#endif
