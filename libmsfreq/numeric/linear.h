/* Small dense linear problems. linear.c is the one file that calls LAPACK. */
#ifndef MSF_LINEAR_H
#define MSF_LINEAR_H

#include <stddef.h>

enum {
    MSF_MAX_UNKNOWNS = 5,
    MSF_REGRESSION_ROWS = 128
};

/* A linear least-squares problem, fed one row at a time and held in constant space. */
typedef struct msf_regression {
    size_t unknowns, rows;
    double columns[MSF_MAX_UNKNOWNS + 1][MSF_REGRESSION_ROWS]; /* the last used is the target */
} msf_regression;

void msf_regression_start(msf_regression *regression, size_t unknowns);
void msf_regression_add(msf_regression *regression, const double *row, double target);

/* An unknown that the earlier ones leave undetermined is set to 0, and false is returned. */
bool msf_regression_solve(msf_regression *regression, double *solution);

typedef struct msf_matrix {
    double at[MSF_MAX_UNKNOWNS][MSF_MAX_UNKNOWNS];
} msf_matrix;

/* Solves the leading `size` equations of a symmetric positive system, in the same way. */
bool msf_solve_symmetric(const msf_matrix *matrix, size_t size, const double *target,
                         double *solution);

bool msf_invert_symmetric(const msf_matrix *matrix, size_t size, msf_matrix *inverse);

#endif
