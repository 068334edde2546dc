/* Maximising a smooth function of thousands of variables, by limited-memory BFGS.
 *
 * NLopt's version starts afresh at each call. This one keeps the curvature that it has learnt, so
 * that a nearby problem, such as the next point of a profile likelihood, takes only a few steps. */
#ifndef MSF_ASCENT_H
#define MSF_ASCENT_H

#include "base/error.h"

enum {
    MSF_ASCENT_MEMORY = 60
};

#define MSF_HOLD_NONE SIZE_MAX

/* `value` may be NaN or infinite where the function is undefined. */
typedef msfreq_status (*msf_gradient_fn)(void *context, const double *point, double *value,
                                         double *gradient, msfreq_error *error);

typedef struct msf_ascent {
    msf_gradient_fn function;
    void *context;
    size_t size;
    double *point, *gradient, value;
    double *scales; /* about 1 over the curvature along each variable, or 0 to keep it fixed */

    double needed;  /* a climb gives up once it seems unable to reach this value */
    int most_steps; /* of one climb */

    size_t steps_taken;
    double *work; /* room for a step, then the latest steps and their changes of gradient */
} msf_ascent;

/* Starts at 0 with all variables fixed. Returns false if memory runs out. */
bool msf_ascent_start(msf_ascent *self, msf_gradient_fn function, void *context, size_t size);

void msf_ascent_release(msf_ascent *self);

/* Both have been started with the same size. */
void msf_ascent_copy(msf_ascent *self, const msf_ascent *original);

/* Updates the value and the gradient, as is needed after the point has been changed. */
msfreq_status msf_ascent_evaluate(msf_ascent *self, msfreq_error *error);

/* Climbs until a step promises less than `tolerance`. The variable `held`, unless that is
 * MSF_HOLD_NONE, is first brought to `target`, with the others following it, and then kept there.
 */
msfreq_status msf_ascent_climb(msf_ascent *self, size_t held, double target, double tolerance,
                               msfreq_error *error);

/* A rough variance of one variable, if the function is a log-likelihood. */
double msf_ascent_variance(msf_ascent *self, size_t variable);

#endif
