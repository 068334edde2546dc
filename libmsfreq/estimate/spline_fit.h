/* Fitting spline-cut-off with given knots: a weighted Poisson regression on the nodes of the grid.
 * Its cut-off is held at the largest value, since the spline can bend as it likes below that. */
#ifndef MSF_SPLINE_FIT_H
#define MSF_SPLINE_FIT_H

#include "estimate/problem.h"

typedef struct msf_spline_fit {
    const msf_grid *grid;
    msf_spline spline;
    double be;
    /* For each node of the grid. */
    msf_spline_basis *bases;
    double *levels, *expected, *observed, *trial;
} msf_spline_fit;

/* Starts from the curve of problem->like or, if that is NULL, from a power law with no inner knot.
 * Release it even after a failure. */
msfreq_status msf_spline_fit_start(msf_spline_fit *fit, const msf_problem *problem,
                                   double weighting, msfreq_error *error);
void msf_spline_fit_release(msf_spline_fit *fit);

/* Maximises the weighted likelihood, and leaves the items `expected` and `observed` at each node.
 */
void msf_spline_fit_solve(msf_spline_fit *fit);

/* The slope of a fitted spline, without its cut-off, at each z, and its standard error. */
msfreq_status msf_spline_slopes(const msf_problem *problem, const msf_estimate *estimate,
                                const double *z, size_t length, double *slopes, double *deviations,
                                msfreq_error *error);

#endif
