/* The parameters of the explanations of growth.
 *
 * The logarithm of each factor of the rate is a linear function of the parameters. They come in
 * groups, and an explanation frees some of the groups and holds the others at 0. */
#ifndef MSF_GROWTH_PARAMETERS_H
#define MSF_GROWTH_PARAMETERS_H

#include "attach/measure/fitness_law.h"
#include "attach/measure/lives.h"

typedef enum msf_parameter_group {
    MSF_FREE_NEVER = 0,
    MSF_FREE_ALWAYS = 1 << 0,  /* the exponent, its change before `since`, and the eras' factors */
    MSF_FREE_FITNESS = 1 << 1, /* its spread, and how it goes with the degree at birth */
    MSF_FREE_AGE = 1 << 2,     /* a spline in the logarithm of age */
    MSF_FREE_INITIAL = 1 << 3, /* how the items with an initial degree differ from the others */
    MSF_FREE_BENDS = 1 << 4,   /* how the kernel departs from a power */
    MSF_FREE_WINDOWS = 1 << 5, /* the change of the exponent in each window */
    MSF_FREE_MIXTURE = 1 << 6  /* more gammas in the law of fitness */
} msf_parameter_group;

/* The first parameters. */
enum {
    MSF_EXPONENT,
    MSF_LAW,                                        /* the first of those of fitness */
    MSF_INITIAL_LAW = MSF_LAW + MSF_LAW_PARAMETERS, /* those of initial items that are set apart */
    MSF_FIRST_PERIOD =
        MSF_INITIAL_LAW + MSF_LAW_PARAMETERS /* what each period adds to the exponent */
};

typedef struct msf_parameter {
    msf_parameter_group group;
    double information; /* as if fitness were known; 0 if no attachment bears on it */
} msf_parameter;

/* The parameter times the coefficient is a part of the logarithm of the factor. */
typedef struct msf_linear_term {
    uint32_t parameter, factor;
    double coefficient;
} msf_linear_term;

typedef struct msf_parameters {
    const msf_lives *lives;
    msf_parameter *at; /* the eras' come last */
    size_t size, capacity;
    size_t first_knot, knots; /* those of the spline of age */
    msf_linear_term *terms;
    size_t term_count, term_capacity;

    /* The ages of initial items are unknown, and their degrees already reflect their fitness. So
     * where the log has enough other items, only those tell of the causes and the exponent. */
    bool sets_initial_apart;
    bool failed; /* memory ran out */
} msf_parameters;

/* Returns false if memory runs out. Release them in either case. */
bool msf_parameters_list(msf_parameters *self, const msf_lives *lives);

/* How many the data must supply for `groups`, apart from the eras' factors. */
size_t msf_parameters_count(const msf_parameters *self, unsigned groups);

void msf_parameters_release(msf_parameters *self);

static inline bool msf_is_knot(const msf_parameters *self, size_t parameter)
{
    return parameter - self->first_knot < self->knots;
}

#endif
