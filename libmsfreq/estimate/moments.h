/* Moments of the features 1, z, z², z³ and x, whose coefficients are b0 to be. The features are
 * centred and scaled to the data, or Newton's equations would lose all their digits. */
#ifndef MSF_MOMENTS_H
#define MSF_MOMENTS_H

#include "estimate/evidence.h"
#include "numeric/linear.h"

typedef struct msf_basis {
    double z_centre, z_scale, x_centre, x_scale;
} msf_basis;

/* Indexed by the places of the coefficients. */
typedef struct msf_moments {
    double mean[MSF_COEFFICIENTS];
    msf_matrix covariance;
} msf_moments;

msf_basis msf_basis_of(const msf_points *points);

/* Adds to `c` the coefficients of the sum of `length` times step[k] times feature k. */
void msf_basis_move(const msf_basis *basis, const double *step, double length, double *c);

void msf_moments_of_points(const msf_basis *basis, const msf_points *points, msf_moments *moments);

/* The moments under a series, leaving out those of x unless `with_x`. Returns the logarithm of its
 * sum; the moments mean nothing if that is not finite. */
double msf_moments_of_series(const msf_basis *basis, const msf_series *series, uint64_t first,
                             uint64_t last, bool with_x, msf_moments *moments);

/* The same under the weights of some evidence. */
double msf_moments_of_model(const msf_basis *basis, const msf_evidence *evidence,
                            const msfreq_model *model, bool with_x, msf_moments *moments);

/* The rows and columns in `places` (bits), moved to the front. */
msf_matrix msf_matrix_part(const msf_matrix *matrix, unsigned places);

/* Solves matrix * step = target in the `places`, and sets the other steps to 0. Returns
 * whether the equations determine them all. */
bool msf_solve_places(const msf_matrix *matrix, unsigned places, const double *target,
                      double *step);

double msf_dot(const double *first, const double *second);

#endif
