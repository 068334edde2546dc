/* Symmetric positive systems with three diagonals on each side of the main one, as cubic splines
 * give. LAPACK's routines for them would take OpenBLAS's large buffer. */
#ifndef MSF_BANDED_H
#define MSF_BANDED_H

#include <stddef.h>

enum {
    MSF_BAND = 4
};

/* Element k of row i is that of the matrix in row i and column i - k. */
typedef double msf_band_row[MSF_BAND];

/* Replaces the matrix by its Cholesky factor. An unknown that the earlier ones leave undetermined
 * will be solved as 0. */
void msf_band_factorise(msf_band_row *band, size_t size);

void msf_band_solve(msf_band_row *factor, size_t size, const double *target, double *solution);

/* The quadratic form of a matrix that has not been factorised. */
double msf_band_form(msf_band_row *band, size_t size, const double *vector);

#endif
