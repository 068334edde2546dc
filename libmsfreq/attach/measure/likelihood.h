/* The likelihood of the explanations of growth, as a function of one vector of parameters.
 *
 * The logarithm of each factor of the rate is a linear function of the parameters. They come in
 * groups, and an explanation frees some of the groups and holds the others at 0. */
#ifndef MSF_GROWTH_LIKELIHOOD_H
#define MSF_GROWTH_LIKELIHOOD_H

#include "attach/measure/sweep.h"

typedef enum msf_parameter_group {
    MSF_FREE_ALWAYS = 1 << 0,  /* the exponent, its change before `since`, and the eras' factors */
    MSF_FREE_FITNESS = 1 << 1, /* its spread, and how it goes with the degree at birth */
    MSF_FREE_AGE = 1 << 2,     /* a spline in the logarithm of age */
    MSF_FREE_INITIAL = 1 << 3, /* how the items with an initial degree differ from the others */
    MSF_FREE_BENDS = 1 << 4,   /* how the kernel departs from a power */
    MSF_FREE_WINDOWS = 1 << 5, /* the change of the exponent in each window */
    MSF_FREE_MIXTURE = 1 << 6  /* a second gamma in the law of fitness */
} msf_parameter_group;

/* The first parameters. */
enum {
    MSF_EXPONENT,
    MSF_LAW,                                        /* the first of those of fitness */
    MSF_FIRST_PERIOD = MSF_LAW + MSF_LAW_PARAMETERS /* what each period adds to the exponent */
};

typedef struct msf_parameter {
    msf_parameter_group group;
    double information; /* as if fitness were known; 0 if no attachment bears on it */
} msf_parameter;

typedef struct msf_likelihood {
    const msf_lives *lives;
    const msf_progress *progress;
    msf_sweep sweep;
    unsigned groups; /* those that are free at present */
    uint64_t sweeps;

    msf_parameter *parameters;
    size_t size, capacity;
    size_t first_knot, knots; /* the parameters of the spline of age */
    struct msf_linear_term *terms;
    size_t term_count, term_capacity;
    bool failed;               /* memory ran out while they were listed */
    msfreq_dataset *item_hits; /* how many items have each number of attachments */
} msf_likelihood;

/* `self` starts as {0}, and is to be released even if this fails. */
msfreq_status msf_likelihood_start(msf_likelihood *self, const msf_lives *lives,
                                   const msfreq_analyser *analyser, msfreq_error *error);

void msf_likelihood_release(msf_likelihood *self);

/* A msf_gradient_fn. It leaves the factors and the expected attachments in the sweep. */
msfreq_status msf_likelihood_at(void *self, const double *point, double *value, double *gradient,
                                msfreq_error *error);

/* Frees `groups`, and writes the scales with which to climb from `point`. */
void msf_likelihood_free_groups(msf_likelihood *self, unsigned groups, const double *point,
                                double *scales);

/* Scales the factors of the eras, or those of age, by their attachments over those that the last
 * sweep expected. Far from the optimum, this gains much more than a step along the gradient. */
void msf_likelihood_rebalance(const msf_likelihood *self, bool of_age, double *point);

/* The number of parameters that the data must supply for `groups`, apart from the eras' factors. */
size_t msf_likelihood_dimensions(const msf_likelihood *self, unsigned groups);

/* The typical age of the attachments in a span. */
double msf_typical_age(const msf_lives *lives, size_t span);

#endif
