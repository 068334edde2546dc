/* Intervals from the profile likelihood, which hold where it is far from a parabola. */
#ifndef MSF_PROFILE_H
#define MSF_PROFILE_H

#include "attach/measure/ascent.h"
#include "attach/measure/explanation.h"

/* Finds the estimate of one variable from `fit`, which is at a maximum within `tolerance`.
 * `scratch` is overwritten. */
msfreq_status msf_profile(const msf_ascent *fit, msf_ascent *scratch, size_t variable,
                          double tolerance, msf_exponent_estimate *estimate, msfreq_error *error);

#endif
