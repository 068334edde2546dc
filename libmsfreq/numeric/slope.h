/* The slope of a weighted least-squares line, from points that come one at a time. Start as {}. */
#ifndef MSF_SLOPE_H
#define MSF_SLOPE_H

#include <math.h>

typedef struct msf_slope {
    double weight, x_mean, y_mean;
    double xx, xy; /* about the means, so that nothing cancels */
} msf_slope;

static inline void msf_slope_add(msf_slope *line, double x, double y, double weight)
{
    if (!(weight > 0 && isfinite(y)))
        return;
    const double dx = x - line->x_mean, dy = y - line->y_mean;
    const double share = weight / (line->weight + weight);
    line->xx += line->weight * share * dx * dx;
    line->xy += line->weight * share * dx * dy;
    line->x_mean += share * dx;
    line->y_mean += share * dy;
    line->weight += weight;
}

/* NaN with fewer than two places. */
static inline double msf_slope_of(const msf_slope *line)
{
    return line->xx > 0 ? line->xy / line->xx : NAN;
}

#endif
