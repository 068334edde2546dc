#include "numeric/roots.h"

#include <math.h>

/* Newton's method, which bisects whenever a step leaves the bracket or fails to shrink. */
static double refine(msf_sloped_fn function, const void *context, double low, double high,
                     bool rising)
{
    double point = (low + high) / 2, last_step = high - low;
    for (int i = 0; i < 200; i++) {
        double slope, value = function(context, point, &slope);
        *((value < 0) == rising ? &low : &high) = point;
        double next = point - value / slope;
        if (!(next >= low && next <= high && fabs(next - point) <= 0.75 * last_step))
            next = (low + high) / 2;
        last_step = fabs(next - point);
        point = next;
        if (last_step <= 1e-12 * fabs(point) + 1e-15)
            break;
    }
    return point;
}

size_t msf_find_roots(msf_sloped_fn function, const void *context, const double *knots,
                      size_t knot_count, double *roots)
{
    size_t found = 0;
    double slope;
    bool was_negative = function(context, knots[0], &slope) < 0;
    for (size_t i = 1; i < knot_count; i++) {
        bool negative = function(context, knots[i], &slope) < 0;
        if (negative != was_negative)
            roots[found++] = refine(function, context, knots[i - 1], knots[i], was_negative);
        was_negative = negative;
    }
    return found;
}
