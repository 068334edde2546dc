#include "growth/traits.h"

#include <math.h>

static constexpr double TWO_PI = 6.283185307179586;

static double draw_normal(msf_random *random)
{
    const double radius = sqrt(-2 * log(msf_random_uniform(random)));
    return radius * cos(TWO_PI * msf_random_uniform(random));
}

/* Marsaglia and Tsang's method, which needs a shape of at least 1. */
static double draw_gamma(double shape, msf_random *random)
{
    if (shape < 1) {
        const double factor = pow(msf_random_uniform(random), 1 / shape);
        return factor * draw_gamma(shape + 1, random);
    }
    const double mode = shape - 1.0 / 3;
    for (;;) {
        const double normal = draw_normal(random), root = 1 + normal / sqrt(9 * mode);
        const double cube = root * root * root;
        if (root > 0 &&
            log(msf_random_uniform(random)) < normal * normal / 2 + mode * (1 - cube + log(cube)))
            return mode * cube;
    }
}

double msf_draw_fitness(const msf_traits *traits, msf_random *random)
{
    const double variance = traits->spread * traits->spread, log_variance = log1p(variance);
    if (variance < 1e-12)
        return 1;
    if (traits->law == MSFREQ_FITNESS_GAMMA)
        return variance * draw_gamma(1 / variance, random);
    return exp(sqrt(log_variance) * draw_normal(random) - log_variance / 2);
}

double msf_ageing_at(const msf_traits *traits, double age, double *ceiling)
{
    if (traits->curve_length < 2)
        return *ceiling = traits->ageing_power > 0
                              ? pow(1 + age / traits->ageing_offset, -traits->ageing_power)
                              : 1;
    const msf_curve_point *curve = traits->curve, *last = curve + traits->curve_length - 1;
    const double log_age = fmax(log(age), curve->log_age);
    const msf_curve_point *before = last;
    double highest = -INFINITY;
    for (; before->log_age > log_age; before--)
        highest = fmax(highest, before->log_rate);
    const msf_curve_point *left = before == last ? last - 1 : before;
    const double slope = (left[1].log_rate - left->log_rate) / (left[1].log_age - left->log_age);
    const double log_rate =
        before->log_rate + (before == last ? fmin(slope, 0) : slope) * (log_age - before->log_age);
    *ceiling = exp(fmax(highest, log_rate));
    return exp(log_rate);
}
