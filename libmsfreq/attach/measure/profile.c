#include "attach/measure/profile.h"

#include <math.h>

enum {
    MOST_PROBES = 12
};

static constexpr double NEAR_ENOUGH =
    0.3;                               /* deviations from the limit, from which to extrapolate */
static constexpr double UNBOUNDED = 4; /* an interval that reaches this far says nothing */
static constexpr double PARABOLA_TOLERANCE = 0.08;

/* Walks from the maximum in the direction of `*reach`, and sets that to where the log-likelihood
 * has fallen to the limit. The root of twice the fall is nearly linear, so Newton's method works on
 * that, within the bracket that it has found. */
static msfreq_status find_limit(const msf_ascent *fit, msf_ascent *probe, size_t variable,
                                double tolerance, double *reach, bool *is_parabola,
                                msfreq_error *error)
{
    const double sign = copysign(1, *reach);
    double distance = fabs(*reach), inside = 0, outside = MSF_LARGEST_EXPONENT;
    msf_ascent_copy(probe, fit);
    *is_parabola = false;
    for (int i = 0; i < MOST_PROBES; i++) {
        MSF_TRY(msf_ascent_climb(probe, variable, fit->point[variable] + sign * distance,
                                 3 * tolerance, error));
        const double root = sqrt(2 * fmax(fit->value - probe->value, 0));
        const double slope = -sign * probe->gradient[variable] / root;
        *is_parabola = root > 1 && root < 2 * MSF_DEVIATIONS_AT_95 &&
                       fabs(slope * distance / root - 1) < PARABOLA_TOLERANCE;
        *(root < MSF_DEVIATIONS_AT_95 ? &inside : &outside) = distance;
        if (inside > UNBOUNDED) {
            distance = MSF_LARGEST_EXPONENT;
            break;
        }
        double next = *is_parabola ? distance * MSF_DEVIATIONS_AT_95 / root
                                   : distance + (MSF_DEVIATIONS_AT_95 - root) / slope;
        const bool is_bracketed = next > inside && next < outside;
        if (!is_bracketed)
            next = (inside + outside) / 2;
        distance = fmin(next, 3 * distance);
        if (is_bracketed && (*is_parabola || fabs(root - MSF_DEVIATIONS_AT_95) < NEAR_ENOUGH))
            break;
    }
    *reach = sign * distance;
    return MSFREQ_OK;
}

msfreq_status msf_profile(const msf_ascent *fit, msf_ascent *scratch, size_t variable,
                          double tolerance, msf_exponent_estimate *estimate, msfreq_error *error)
{
    const double value = fit->point[variable];
    double above = MSF_LARGEST_EXPONENT;
    bool is_parabola = true;
    msf_ascent_copy(scratch, fit);
    if (fit->scales[variable] > 0) {
        above = fmin(MSF_DEVIATIONS_AT_95 * sqrt(msf_ascent_variance(scratch, variable)), 0.5);
        MSF_TRY(find_limit(fit, scratch, variable, tolerance, &above, &is_parabola, error));
    }
    double below = -above;
    if (!is_parabola)
        MSF_TRY(find_limit(fit, scratch, variable, tolerance, &below, &is_parabola, error));
    /* So far out, a climb ends where rounding stops it, and the likelihood may well rise further.
     */
    if (fabs(value) > UNBOUNDED)
        *(value > 0 ? &above : &below) = copysign(MSF_LARGEST_EXPONENT, value);
    *estimate = (msf_exponent_estimate){value, (above - below) / (2 * MSF_DEVIATIONS_AT_95),
                                        value + below, value + above};
    return MSFREQ_OK;
}
