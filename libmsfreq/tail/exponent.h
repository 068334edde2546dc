/* The exponent of a power law that is fitted, by likelihood, to the tail alone. */
#ifndef MSF_EXPONENT_H
#define MSF_EXPONENT_H

#include "estimate/settings.h"

/* A threshold that balances bias against variance leaves a bias about as large as the standard
 * error. With this many times fewer items it is small beside the error, so intervals and tests rest
 * on that. */
enum {
    MSF_THINNER_TAIL = 4
};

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

/* Data that cannot be fitted are not a failure. The log-normal is tried only `with_rival`. */
msfreq_status msf_fit_tail(const msfreq_fitter *settings, msf_table table, bool with_rival,
                           msf_tail_fit *fit, msfreq_error *error);

#endif
