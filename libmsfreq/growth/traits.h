/* What sets an item's rate besides its degree: a fitness drawn at its birth, and its age. */
#ifndef MSF_TRAITS_H
#define MSF_TRAITS_H

#include "base/error.h"
#include "base/random.h"

enum {
    MSF_MOST_CURVE_AGES = 64
};

typedef struct msf_curve_point {
    double log_age, log_rate;
} msf_curve_point;

typedef struct msf_traits {
    msfreq_fitness_law law;
    double spread; /* the standard deviation of fitness, whose mean is 1 */

    /* Ageing is (1 + age / offset)^-power or, if it has points, a curve that is straight between
     * them on logarithmic axes. It is level before the first, and never rises after the last. */
    double ageing_power, ageing_offset;
    size_t curve_length;
    msf_curve_point curve[MSF_MOST_CURVE_AGES];
} msf_traits;

static inline bool msf_has_ageing(const msf_traits *traits)
{
    return traits->ageing_power > 0 || traits->curve_length;
}

static inline bool msf_has_traits(const msf_traits *traits)
{
    return traits->spread > 0 || msf_has_ageing(traits);
}

double msf_draw_fitness(const msf_traits *traits, msf_random *random);

/* Returns the factor of an age, and sets `ceiling` to the largest at that age or any later. */
double msf_ageing_at(const msf_traits *traits, double age, double *ceiling);

#endif
