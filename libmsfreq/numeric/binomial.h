/* Exact binomial variates, in a time that does not depend on the number of trials. */
#ifndef MSF_BINOMIAL_H
#define MSF_BINOMIAL_H

#include "base/random.h"

/* A chance of success, prepared for many draws. */
typedef struct msf_chance {
    double rarer; /* the chance of whichever outcome is rarer */
    double odds, log_commoner;
    bool success_is_commoner;
} msf_chance;

/* The chance success / (success + failure), from weights that are not both 0. */
msf_chance msf_chance_of(double success, double failure);

uint64_t msf_binomial(msf_random *random, uint64_t trials, const msf_chance *chance);

#endif
