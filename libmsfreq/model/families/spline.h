/* spline-cut-off: log g is be x plus a cubic spline in z, which goes on as a straight line of slope
 * b1 past its last knot.
 *
 * After b0, b1, 0, 0 and be, its coefficients are K knots and then K + 2 weights of B-splines. Each
 * B-spline spans only five knots, so a narrow spike keeps its digits however far out it lies. With
 * no knots at all it is the cut-off. */
#ifndef MSF_SPLINE_H
#define MSF_SPLINE_H

#include "model/family.h"

enum {
    MSF_MOST_KNOTS = 64,
    MSF_MOST_COEFFICIENTS = MSF_COEFFICIENTS + 2 * MSF_MOST_KNOTS + 2
};

extern const msf_family msf_spline_cut_off;

typedef struct msf_spline {
    size_t count; /* of knots: at least 2 */
    double knots[MSF_MOST_KNOTS], weights[MSF_MOST_KNOTS + 2];
} msf_spline;

/* The four B-splines that are not 0 at a point, from number `first` on. */
typedef struct msf_spline_basis {
    size_t first;
    double values[4];
} msf_spline_basis;

/* The B-splines at z, or their slopes there. */
msf_spline_basis msf_spline_basis_at(const msf_spline *spline, double z, bool slopes);

/* The sum of `weights` times the basis. */
static inline double msf_spline_sum(const double *weights, const msf_spline_basis *basis)
{
    const double *w = weights + basis->first, *b = basis->values;
    return w[0] * b[0] + w[1] * b[1] + w[2] * b[2] + w[3] * b[3];
}

/* The straight line of this slope from z = `first` to `last`, which is 0 at `first`. */
msf_spline msf_spline_line(double first, double last, double slope);

/* Adds a knot between two others, without changing the curve. There must be room. */
void msf_spline_add_knot(msf_spline *spline, double z);

/* To and from a model's coefficients. The first returns how many it wrote. */
size_t msf_spline_to_coefficients(const msf_spline *spline, double be, double *c);
msf_spline msf_spline_of_coefficients(const double *c, size_t length);

#endif
