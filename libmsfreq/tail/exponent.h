/* The exponent of a power law that is fitted, by likelihood, to the tail alone. */
#ifndef MSF_EXPONENT_H
#define MSF_EXPONENT_H

#include "data/dataset.h"
#include "estimate/settings.h"

#include <math.h>

/* A chosen threshold leaves a bias as large as the standard error, or larger. So intervals and
 * tests rest on a tail with this many times fewer `items`, up to `most`. Little need be given up
 * where the power law holds for nearly `all` the data. */
static inline double msf_thinning(double items, double all, double most)
{
    return fmin(2 * (all / items) * (all / items), most);
}

typedef struct msf_exponent {
    double alpha, error; /* NaN if there is no fit */
    double xmin;
    uint64_t items;
} msf_exponent;

typedef struct msf_tail_fit {
    msf_exponent chosen;       /* from the xmin of least KS distance */
    msf_exponent further;      /* from further out */
    double log_normal_p_value; /* that a log-normal fits no better from the chosen xmin, or NaN */
} msf_tail_fit;

/* Data that cannot be fitted are not a failure. If the values were rounded to so few digits that
 * they had to be fitted as classes, gives those to the caller to free, unless `classes` is NULL. */
msfreq_status msf_fit_tail(const msfreq_fitter *settings, const msfreq_dataset *dataset,
                           msf_tail_fit *fit, msfreq_dataset **classes, msfreq_error *error);

#endif
