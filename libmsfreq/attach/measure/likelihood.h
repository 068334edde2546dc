/* The likelihood of the explanations of growth, as a function of one vector of parameters. */
#ifndef MSF_GROWTH_LIKELIHOOD_H
#define MSF_GROWTH_LIKELIHOOD_H

#include "attach/measure/parameters.h"
#include "attach/measure/sweep.h"

typedef struct msf_likelihood {
    const msf_lives *lives;
    const msf_progress *progress;
    msf_sweep sweep;
    unsigned groups; /* those that are free at present */
    /* Whether the windows' changes count from their mean, so that the exponent is their average. */
    bool averages_windows;
    double crowding_weight; /* see crowding.h */
    uint64_t sweeps;

    msf_parameters parameters;
    msfreq_dataset *item_hits[MSF_KINDS];   /* how many items have each number of attachments */
    msfreq_dataset *sample_hits[MSF_KINDS]; /* the same for a sample, if one is worth taking */
} msf_likelihood;

/* `self` starts as {}, and is to be released even if this fails. */
msfreq_status msf_likelihood_start(msf_likelihood *self, const msf_lives *lives,
                                   const msfreq_analyser *analyser, msfreq_error *error);

void msf_likelihood_release(msf_likelihood *self);

/* A msf_gradient_fn, whose context is a likelihood. It leaves the factors and the expected
 * attachments in the sweep. */
msfreq_status msf_likelihood_at(void *context, const double *point, double *value, double *gradient,
                                msfreq_error *error);

/* The mean of what the windows add to the exponent. */
double msf_likelihood_mean_change(const msf_likelihood *self, const double *point);

/* Frees `groups`, and writes the scales with which to climb from `point`. */
void msf_likelihood_free_groups(msf_likelihood *self, unsigned groups, const double *point,
                                double *scales);

/* Scales the factors of the eras, or those of age, by their attachments over those that the last
 * sweep expected. Far from the optimum, this gains much more than a step along the gradient. */
void msf_likelihood_rebalance(const msf_likelihood *self, bool of_age, double *point);

#endif
