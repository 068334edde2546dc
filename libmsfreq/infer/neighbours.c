#include "infer/neighbours.h"

#include "domain/row_mass.h"
#include "estimate/moments.h"

#include <math.h>

/* The bound is of first order, so it is used only this far into a tail of at least this many rows,
 * and with this factor to spare. */
static const double FURTHEST_SHARE = 0.1, SPARE = 2;
static const size_t FEWEST_ROWS = 50;

/* The leverage under all of z, z², z³ and x is at least that of any family made of them, and those
 * that are not vary in much the same ways. */
static double leverage_at_start(const msf_points *points, double x)
{
    const msf_basis basis = msf_basis_of(points);
    msf_moments data, first;
    double offset[MSF_COEFFICIENTS], pull[MSF_COEFFICIENTS];
    msf_moments_of_points(&basis, points, &data);
    msf_moments_of_points(&basis, &(msf_points){1, &x, &(double){log(x)}, &(double){1}}, &first);
    for (size_t k = 0; k < MSF_COEFFICIENTS; k++)
        offset[k] = first.mean[k] - data.mean[k];
    msf_solve_places(&data.covariance, MSF_BIT(MSF_COEFFICIENTS) - MSF_BIT(MSF_B1), offset, pull);
    return msf_dot(offset, pull);
}

size_t msf_count_ruled_out(msf_table table, const double *tails, const msf_evidence *evidence,
                           const msfreq_model *model, double margin, size_t most)
{
    if (table.rows < FEWEST_ROWS || !(margin > 0) || evidence->class_count > 1)
        return 0;
    const double leverage =
        leverage_at_start(&evidence->points, msf_range_x(evidence->range, model->xmin));
    const double allowed = margin / (SPARE * (1 + sqrt(leverage) / 2));
    double expected = 0;
    size_t row = 1;
    for (; row <= most; row++) {
        const double seen = 1 - tails[row] / tails[0];
        expected += msf_probability_between(model, table.degrees[row - 1], table.degrees[row] - 1);
        if (!(fabs(seen - expected) < allowed && seen < FURTHEST_SHARE))
            break;
    }
    return row - 1;
}
