#include "numeric/series_support.h"

#include "base/memory.h"

#include <math.h>

/* Terms this many e-folds below the top are dropped, and a cut may lie SLACK further down. */
static constexpr double DEPTH = 42;
static constexpr double SLACK = 10;

typedef struct knot {
    double place, height;
} knot;

static knot knot_at(const msf_series *series, const msf_log_range *span, double place)
{
    double x = span->first * exp(place), z = span->log_first + place, log_value;
    series->term->log_values(series->c, &x, &z, 1, &log_value);
    return (knot){place, log_value + (series->power + 1) * z};
}

/* Moves `outer`, which is below `level`, towards `inner`, which is not, for as long as it stays
 * below. */
static double cut(const msf_series *series, const msf_log_range *span, knot inner, knot outer,
                  double level)
{
    for (int i = 0; i < 120 && !(outer.height > level - SLACK); i++) {
        knot middle = knot_at(series, span, (inner.place + outer.place) / 2);
        *(middle.height >= level ? &inner : &outer) = middle;
    }
    return outer.place;
}

/* Past the last turn the integrand only falls. */
static knot fallen_below(const msf_series *series, const msf_log_range *span, knot last,
                         double level)
{
    knot far = last;
    double distance = 4;
    while (far.height >= level && isfinite(distance)) {
        far = knot_at(series, span, last.place + distance);
        distance *= 4;
    }
    return far;
}

void msf_series_support(const msf_series *series, const msf_log_range *span, msf_support *support)
{
    knot knots[MSF_MAX_TURNS + 2];
    size_t count = 0;
    knots[count++] = knot_at(series, span, 0);
    for (size_t i = 0; i < series->turn_count; i++) {
        double place = series->turns[i] - span->log_first;
        if (place > knots[count - 1].place && place < span->end)
            knots[count++] = knot_at(series, span, place);
    }
    if (isfinite(span->end))
        knots[count++] = knot_at(series, span, span->end);

    *support = (msf_support){.top = knots[0].height, .log_mass = -INFINITY};
    for (size_t i = 1; i < count; i++)
        support->top = fmax(support->top, knots[i].height);
    const double level = support->top - DEPTH;
    if (!isfinite(span->end)) {
        knots[count] = fallen_below(series, span, knots[count - 1], level);
        count++;
    }

    for (size_t i = 0; i + 1 < count; i++) {
        const knot left = knots[i], right = knots[i + 1];
        if (!(left.height >= level || right.height >= level))
            continue;
        msf_region *region = &support->regions[support->count++];
        region->from = left.height >= level ? left.place : cut(series, span, right, left, level);
        region->to = right.height >= level ? right.place : cut(series, span, left, right, level);
        double log_mass =
            fmax(left.height, right.height) + log((region->to - region->from) / (DEPTH + SLACK));
        support->log_mass = MSF_MAX(support->log_mass, log_mass);
    }
}
