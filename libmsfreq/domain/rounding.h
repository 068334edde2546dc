/* How values were rounded when they were recorded, and which true values each stands for. */
#ifndef MSF_ROUNDING_H
#define MSF_ROUNDING_H

#include "model/model.h"

typedef struct msf_rounding {
    double step;   /* all values are a whole number of these from `origin`, or it is 0 */
    double origin; /* 0, half a step, or for a geometric grid one of its values */
    /* The step is in the logarithm, as for energies that were worked out from magnitudes. */
    bool geometric;
    int digits; /* none has more significant digits; 0 if that adds nothing to the step */
} msf_rounding;

/* The true values from `low` to below `high` are recorded as `value`. */
typedef struct msf_notch {
    double low, value, high;
} msf_notch;

/* Finds no rounding in a table without ties. */
msf_rounding msf_find_rounding(msf_table table);

static inline bool msf_is_rounded(msf_rounding rounding)
{
    return rounding.step > 0 || rounding.digits > 0;
}

/* The distance between recorded values around `value`, or 0 if they are exact. */
double msf_rounding_step(msf_rounding rounding, double value);

/* The notch that holds `value` or, if that would be recorded as 0, the first. There must be some
 * rounding. */
msf_notch msf_notch_at(msf_rounding rounding, double value);

/* The true values that are recorded within `range`, where `table` has its rows. */
msf_range msf_unrounded_range(msf_rounding rounding, msf_table table, msf_range range);

void msf_round_ascending(msf_rounding rounding, double *values, size_t length);

#endif
