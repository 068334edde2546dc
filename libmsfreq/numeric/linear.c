#include "numeric/linear.h"

#include <lapacke.h>
#include <math.h>
#include <string.h>

/* A column counts as dependent when the earlier ones explain all but this share of its length.
 * Judging each column by its own length is what scales them: Householder's method is otherwise
 * blind to their sizes. */
static constexpr double DEPENDENT = 1e-14;

/* Replaces the rows by the triangle R of their QR factorisation, which has the same solution.
 * The unblocked routine on short columns keeps OpenBLAS on the stack: its blocked and triangular
 * routines map a 128 MiB buffer, and spin for ever if the address space has no room for it. */
static void triangulate(msf_regression *regression)
{
    const size_t width = regression->unknowns + 1;
    double reflectors[MSF_MAX_UNKNOWNS + 1], work[MSF_MAX_UNKNOWNS + 1];
    for (; regression->rows < width; regression->rows++)
        for (size_t k = 0; k < width; k++)
            regression->columns[k][regression->rows] = 0;
    /* LAPACK's own entry point, since loading LAPACKE's wrappers takes longer than a small fit. */
    lapack_int rows = (lapack_int)regression->rows, columns = (lapack_int)width,
               stride = MSF_REGRESSION_ROWS, outcome;
    LAPACK_dgeqr2(&rows, &columns, regression->columns[0], &stride, reflectors, work, &outcome);
    for (size_t k = 0; k < width; k++)
        for (size_t i = k + 1; i < width; i++)
            regression->columns[k][i] = 0;
    regression->rows = width;
}

void msf_regression_start(msf_regression *regression, size_t unknowns)
{
    regression->unknowns = unknowns;
    regression->rows = 0;
}

void msf_regression_add(msf_regression *regression, const double *row, double target)
{
    if (regression->rows == MSF_REGRESSION_ROWS)
        triangulate(regression);
    for (size_t k = 0; k < regression->unknowns; k++)
        regression->columns[k][regression->rows] = row[k];
    regression->columns[regression->unknowns][regression->rows++] = target;
}

static bool is_dependent(const double *column, size_t diagonal)
{
    double length = 0;
    for (size_t i = 0; i <= diagonal; i++)
        length += fabs(column[i]);
    return !(fabs(column[diagonal]) > DEPENDENT * length);
}

/* Swaps an unknown's column for one that only a new row, "unknown = 0", touches. */
static void hold_at_zero(msf_regression *regression, size_t unknown)
{
    double row[MSF_MAX_UNKNOWNS] = {};
    row[unknown] = 1;
    memset(regression->columns[unknown], 0, regression->rows * sizeof(double));
    msf_regression_add(regression, row, 0);
    triangulate(regression);
}

bool msf_regression_solve(msf_regression *regression, double *solution)
{
    const size_t unknowns = regression->unknowns;
    bool determined = true;
    triangulate(regression);
    for (size_t k = 0; k < unknowns; k++) {
        if (is_dependent(regression->columns[k], k)) {
            determined = false;
            hold_at_zero(regression, k);
        }
    }
    for (size_t k = unknowns; k-- > 0;) {
        double rest = regression->columns[unknowns][k];
        for (size_t later = k + 1; later < unknowns; later++)
            rest -= regression->columns[later][k] * solution[later];
        solution[k] = rest / regression->columns[k][k];
    }
    return determined;
}

bool msf_solve_symmetric(const msf_matrix *matrix, size_t size, const double *target,
                         double *solution)
{
    double scale[MSF_MAX_UNKNOWNS], row[MSF_MAX_UNKNOWNS];
    if (size == 0)
        return true;
    for (size_t i = 0; i < size; i++)
        scale[i] = matrix->at[i][i] > 0 ? 1 / sqrt(matrix->at[i][i]) : 0;
    msf_regression regression;
    msf_regression_start(&regression, size);
    for (size_t i = 0; i < size; i++) {
        for (size_t k = 0; k < size; k++)
            row[k] = matrix->at[i][k] * scale[i] * scale[k];
        msf_regression_add(&regression, row, target[i] * scale[i]);
    }
    bool determined = msf_regression_solve(&regression, solution);
    for (size_t i = 0; i < size; i++)
        solution[i] *= scale[i];
    return determined;
}

bool msf_invert_symmetric(const msf_matrix *matrix, size_t size, msf_matrix *inverse)
{
    for (size_t k = 0; k < size; k++) {
        double unit[MSF_MAX_UNKNOWNS] = {};
        unit[k] = 1;
        if (!msf_solve_symmetric(matrix, size, unit, inverse->at[k]) || !(inverse->at[k][k] > 0))
            return false;
    }
    return true;
}
