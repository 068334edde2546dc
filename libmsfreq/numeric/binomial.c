#include "numeric/binomial.h"

#include "base/memory.h"
#include "numeric/special.h"

#include <math.h>

/* Below this mean, walking up from 0 is the faster method. Rejection needs a mean of 10. */
static constexpr double WALK_BELOW = 16;

msf_chance msf_chance_of(double success, double failure)
{
    double rarer = MSF_MIN(success, failure) / (success + failure);
    return (msf_chance){rarer, rarer / (1 - rarer), log1p(-rarer), success > failure};
}

static uint64_t by_inversion(msf_random *random, double trials, const msf_chance *chance)
{
    const double none = exp(trials * chance->log_commoner);
    for (;;) {
        double left = msf_random_uniform(random), mass = none, k = 0;
        while (left > mass && mass > 0) {
            left -= mass;
            mass *= chance->odds * (trials - k) / (k + 1);
            k++;
        }
        if (mass > 0) /* or else rounding left a sliver past the last outcome */
            return (uint64_t)k;
    }
}

/* Whether `height` is below P(k) / P(mode). */
static bool is_under_mass(double height, double k, double mode, double trials, double odds)
{
    const double step = k - mode;
    if (fabs(step) > 16)
        return log(height) <= step * log(odds) - msf_log_gamma_step(mode + 1, step) +
                                  msf_log_gamma_step(trials - k + 1, step);
    const double low = MSF_MIN(k, mode);
    double above = 1, below = 1; /* P(low + i) / P(low) = above / below */
    for (int i = 0; i < (int)fabs(step); i++) {
        above *= odds * (trials - low - i);
        below *= low + i + 1;
    }
    return step > 0 ? height * below <= above : height * above <= below;
}

/* Transformed rejection with a squeeze: the method BTRS of Hörmann (1993), with its constants. */
static uint64_t by_rejection(msf_random *random, double trials, const msf_chance *chance)
{
    const double p = chance->rarer, deviation = sqrt(trials * p * (1 - p));
    const double b = 1.15 + 2.53 * deviation, a = -0.0873 + 0.0248 * b + 0.01 * p;
    const double centre = trials * p + 0.5, squeeze = 0.92 - 4.2 / b;
    for (;;) {
        double u = msf_random_uniform(random) - 0.5, v = msf_random_uniform(random);
        double margin = 0.5 - fabs(u), place = (2 * a / margin + b) * u + centre;
        if (place < 0 || place >= trials + 1)
            continue;
        uint64_t k = (uint64_t)place;
        if (margin >= 0.07 && v <= squeeze)
            return k;
        double height = v * (2.83 + 5.1 / b) * deviation / (a / (margin * margin) + b);
        if (is_under_mass(height, (double)k, floor((trials + 1) * p), trials, chance->odds))
            return k;
    }
}

uint64_t msf_binomial(msf_random *random, uint64_t trials, const msf_chance *chance)
{
    const double real_trials = (double)trials;
    uint64_t rare = real_trials * chance->rarer < WALK_BELOW
                        ? by_inversion(random, real_trials, chance)
                        : by_rejection(random, real_trials, chance);
    return chance->success_is_commoner ? trials - rare : rare;
}
