#include "numeric/minimise.h"

#include <math.h>
#include <nlopt.h>

enum {
    MOST_EVALUATIONS = 2000
};

typedef struct problem {
    msf_objective_fn objective;
    void *context;
    const msf_box *box;
} problem;

/* The walls are mirrors. With NLopt's own bounds, a simplex that meets a wall sticks to it. */
static void reflect(const msf_box *box, const double *point, double *inside)
{
    for (size_t k = 0; k < box->dimensions; k++) {
        const double width = box->upper[k] - box->lower[k];
        inside[k] = box->lower[k] + fabs(remainder(point[k] - box->lower[k], 2 * width));
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): NLopt's signature
static double evaluate(unsigned, const double *point, double *, void *data)
{
    const problem *self = data;
    double inside[MSF_MAX_DIMENSIONS] = {};
    reflect(self->box, point, inside);
    const double value = self->objective(self->context, inside);
    return isfinite(value) ? value : HUGE_VAL;
}

msfreq_status msf_minimise(msf_objective_fn objective, void *context, const msf_box *box,
                           double step, double tolerance, double *point, double *value)
{
    problem self = {objective, context, box};
    nlopt_opt search = nlopt_create(NLOPT_LN_NELDERMEAD, (unsigned)box->dimensions);
    *value = HUGE_VAL;
    const bool has_memory = search && nlopt_set_min_objective(search, evaluate, &self) > 0 &&
                            nlopt_set_xtol_abs1(search, tolerance) > 0 &&
                            nlopt_set_maxeval(search, MOST_EVALUATIONS) > 0 &&
                            nlopt_set_initial_step1(search, step) > 0 &&
                            nlopt_optimize(search, point, value) != NLOPT_OUT_OF_MEMORY;
    nlopt_destroy(search);
    reflect(box, point, point);
    return has_memory ? MSFREQ_OK : MSFREQ_ERROR_MEMORY;
}
