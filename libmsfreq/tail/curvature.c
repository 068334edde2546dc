/* The ratio M2 / (2 M1²) of the log excesses over a threshold is 1 for a power law, with a standard
 * error of 1 / √items. It is less for a log-normal, and comes near 1 only if the threshold is far
 * out in the log-normal's own tail. A fitted one is free to put it there, and so can copy any power
 * law. But one that describes the data has no more items below the threshold than they do. */
#include "tail/curvature.h"

#include "numeric/special.h"

#include <math.h>

static constexpr int PLACES_IN_ROW = 8;

/* The mean excess of a standard normal over `z`, and its mean square. */
typedef struct excess {
    double z, mean, square;
} excess;

static double share_above(double z)
{
    return erfc(z * M_SQRT1_2) / 2;
}

/* Tied items were spread as a power law, which hides the curvature within their row. This does the
 * same to the log-normal, for a row that begins at an excess of `start`. */
static void straighten(excess *self, double start, double width)
{
    const double first = share_above(self->z + start), last = share_above(self->z + start + width),
                 weight = width / PLACES_IN_ROW / share_above(self->z);
    for (int i = 0; i < PLACES_IN_ROW; i++) {
        const double along = (i + 0.5) / PLACES_IN_ROW, place = start + along * width;
        const double hidden =
            share_above(self->z + place) - pow(first, 1 - along) * pow(last, along);
        self->mean -= weight * hidden;
        self->square -= weight * hidden * 2 * place;
    }
}

double msf_log_normal_worse_p(const msf_hill_curve *curve, const msf_hill_point *point)
{
    const double share = point->items / (curve->at[curve->length - 1].items + 1),
                 z = -msf_normal_quantile(share);
    const double mean = exp(-z * z / 2) / sqrt(2 * M_PI) / share - z;
    const double hill = point->value.xi[MSF_HILL], sigma = hill / mean;
    excess model = {z, mean, 1 - z * mean};
    for (const msf_hill_point *row = curve->at; row <= point; row++)
        if (row->grain > 0)
            straighten(&model, log(row->threshold / point->threshold) / sigma, row->grain / sigma);
    const double observed = 1 + point->value.gap[MSF_HILL] / (2 * hill * hill);
    const double expected = model.square / (2 * model.mean * model.mean);
    /* The ratio varies less under a log-normal: about as its own square. */
    return share_above((observed - expected) * sqrt(point->items) / (expected * expected));
}
