#include "estimate/newton.h"

#include "estimate/moments.h"

#include <math.h>
#include <string.h>

enum {
    MOST_STEPS = 400,
    MOST_STEPS_ON_FACE = 15, /* at be = 0, a longer climb is jammed against b3 = 0 */
    MOST_HALVINGS = 50,
    MOST_NOISY_STEPS = 3
};

/* All gains are in the log-likelihood of one item, so scaling the counts changes nothing. */
static const double CONVERGED = 1e-17, IDLE_CUT_OFF = 1e-13, ACCEPTABLE = 1e-6;

typedef struct climb {
    const msf_problem *problem;
    const msf_term *term;
    msf_basis basis;
    msf_moments data;
} climb;

typedef struct position {
    double c[MSF_COEFFICIENTS];
    double value, noise;
    double gradient[MSF_COEFFICIENTS];
    msf_moments moments;
    double remaining; /* twice what the last Newton step expected to gain */
} position;

static bool assess(const climb *self, unsigned places, position *at)
{
    const double *c = at->c, z = self->basis.z_centre;
    msf_series series;
    at->c[MSF_B0] = 0;
    msf_series_prepare(&series, self->term, c, 0);
    const double log_mass =
        msf_moments_of_series(&self->basis, &series, self->problem->xmin,
                              self->problem->fitter->xmax, places & MSF_BIT(MSF_BE), &at->moments);
    at->value = msf_points_mean_log(self->problem->points, self->term, c) - log_mass;
    double size =
        fabs(log_mass) + z * (fabs(c[MSF_B1]) + z * (fabs(c[MSF_B2]) + z * fabs(c[MSF_B3])));
    at->noise = 1e-14 * (1 + fabs(at->value)) + 1e-15 * size;
    for (size_t k = 0; k < MSF_COEFFICIENTS; k++)
        at->gradient[k] = places & MSF_BIT(k) ? self->data.mean[k] - at->moments.mean[k] : 0;
    at->remaining = INFINITY;
    return isfinite(at->value) && isfinite(msf_dot(at->gradient, at->gradient));
}

/* Goes along `step`, halving it until the likelihood rises. Returns the share taken, or 0. */
static double advance(const climb *self, unsigned places, const double *step, position *at)
{
    const double slope = msf_dot(step, at->gradient);
    for (int i = 0; i < MOST_HALVINGS; i++) {
        const double length = ldexp(1, -i);
        position next = *at;
        msf_basis_move(&self->basis, step, length, next.c);
        if (assess(self, places, &next) && next.noise < ACCEPTABLE &&
            next.value >= at->value + 0.1 * length * slope - at->noise) {
            *at = next;
            return length;
        }
    }
    return 0;
}

static double newton_step(const position *at, unsigned places, double *step)
{
    msf_solve_places(&at->moments.covariance, places, at->gradient, step);
    return msf_dot(step, at->gradient);
}

static bool has_converged(const position *at, int *noisy_steps)
{
    return !(at->remaining > CONVERGED) ||
           (at->remaining < at->noise && ++*noisy_steps > MOST_NOISY_STEPS);
}

static bool is_summit(const position *at)
{
    return fabs(at->remaining) < ACCEPTABLE;
}

/* Damped Newton in `places`, from a position that has been assessed for them. */
static bool ascend(const climb *self, unsigned places, int most_steps, position *at)
{
    for (int i = 0, noisy_steps = 0;; i++) {
        double step[MSF_COEFFICIENTS];
        at->remaining = newton_step(at, places, step);
        if (has_converged(at, &noisy_steps))
            return is_summit(at);
        if (i == most_steps || advance(self, places, step, at) == 0)
            return most_steps == MOST_STEPS && is_summit(at);
    }
}

/* The best step among those that change be by `change`, in the scaled basis. */
static void step_with_cut_off(const position *at, unsigned inner, double change, double *step)
{
    double target[MSF_COEFFICIENTS];
    for (size_t k = 0; k < MSF_COEFFICIENTS; k++)
        target[k] = at->gradient[k] - at->moments.covariance.at[k][MSF_BE] * change;
    msf_solve_places(&at->moments.covariance, inner, target, step);
    step[MSF_BE] = change;
}

/* Newton's method from be < 0, except that be may only shrink by a factor, and only once the other
 * coefficients have caught up. The optimum often has b3 > 0 and be next to 0, where an ordinary
 * step runs into a far peak and stalls. Returns true if the cut-off has ceased to matter. */
static bool walk_outwards(const climb *self, unsigned places, position *at)
{
    const unsigned inner = places & ~MSF_BIT(MSF_BE);
    double factor = 4;
    for (int i = 0, noisy_steps = 0; i < MOST_STEPS; i++) {
        double step[MSF_COEFFICIENTS], inner_step[MSF_COEFFICIENTS];
        const double to_zero = -at->c[MSF_BE] * self->basis.x_scale;
        at->remaining = newton_step(at, places, step);
        const bool held_back = step[MSF_BE] > to_zero * (1 - 1 / factor);
        if (held_back) {
            const double inner_gain = newton_step(at, inner, inner_step);
            step_with_cut_off(at, inner, to_zero * (1 - 1 / factor), step);
            at->remaining = msf_dot(step, at->gradient);
            if (at->remaining < IDLE_CUT_OFF + at->noise)
                return true;
            if (inner_gain > at->remaining / 2)
                memcpy(step, inner_step, sizeof step);
        } else if (has_converged(at, &noisy_steps)) {
            break;
        }
        const double remaining = at->remaining, length = advance(self, places, step, at);
        at->remaining = remaining;
        if (length == 0)
            break;
        if (held_back && step[MSF_BE] != 0)
            factor = length == 1 ? fmin(factor * 4, 1e4) : 4;
    }
    return false;
}

/* Climbs on the face be = 0. It holds the optimum if the model's mean is no more than the data's,
 * for a cut-off could only lower it. */
static bool rests_without_cut_off(const climb *self, unsigned places, position *at)
{
    const unsigned inner = places & ~MSF_BIT(MSF_BE);
    at->c[MSF_BE] = 0;
    if (!assess(self, inner, at) || !ascend(self, inner, MOST_STEPS_ON_FACE, at))
        return false;
    msfreq_model model;
    msf_model_start(&model, self->problem->family, at->c, self->problem->xmin,
                    self->problem->fitter->xmax);
    msf_model_find_moment(&model);
    return exp(model.log_moment - model.log_mass) <= self->basis.x_centre * (1 + 1e-12);
}

static bool climb_with_cut_off(const climb *self, unsigned places, position *at, msf_remark *remark)
{
    *remark = MSF_NO_CUT_OFF;
    if (at->c[MSF_BE] == 0)
        return rests_without_cut_off(self, places, at);
    if (!assess(self, places, at))
        return false;
    if (walk_outwards(self, places, at)) {
        position face = *at;
        if (rests_without_cut_off(self, places, &face) && face.value >= at->value - 2 * at->noise)
            *at = face;
        else
            remark->note = "next to the boundary be = 0: its cut-off lies far beyond the data";
        return true;
    }
    *remark = (msf_remark){0, ""};
    return is_summit(at);
}

static position start_at(double b1, double b2, double be)
{
    return (position){.c = {[MSF_B1] = b1, [MSF_B2] = b2, [MSF_BE] = be}};
}

static bool fit_power_law(const climb *self, position *at)
{
    /* The continuous estimate, from half a degree below xmin. */
    const double mean_log = self->basis.z_centre - log((double)self->problem->xmin - 0.5);
    *at = start_at(-1 - 1 / mean_log, 0, 0);
    return assess(self, MSF_BIT(MSF_B1), at) && ascend(self, MSF_BIT(MSF_B1), MOST_STEPS, at);
}

/* Every point better than the best power law has b2 < 0, so a climb from there cannot stray. */
static bool fit_log_normal(const climb *self, position *at, msf_remark *remark)
{
    const unsigned places = msf_log_normal.free_places;
    if (!fit_power_law(self, at) || !assess(self, places, at))
        return false;
    if (at->gradient[MSF_B2] >= 0) {
        *remark = (msf_remark){MSFREQ_FIT_ON_BOUNDARY,
                               "on the power-law boundary b2 = 0, where it has no mu or sigma"};
        return true;
    }
    const double *guess = self->problem->guess;
    const double precision = 1 / (self->basis.z_scale * self->basis.z_scale);
    position other = guess ? start_at(guess[MSF_B1], guess[MSF_B2], 0)
                           : start_at(self->basis.z_centre * precision - 1, -precision / 2, 0);
    if (assess(self, places, &other) && other.value > at->value)
        *at = other;
    return ascend(self, places, MOST_STEPS, at);
}

static bool fit_with_cut_off(const climb *self, unsigned places, position *at, msf_remark *remark)
{
    const double excess = self->basis.x_centre - (double)self->problem->xmin;
    *at = start_at(0, 0, -log1p(1 / excess)); /* the exponential with the data's mean */
    return climb_with_cut_off(self, places, at, remark);
}

/* Starts from the best cut-off, and ends no lower than that or the best log-normal. */
static bool fit_cubic(const climb *self, position *at, msf_remark *remark)
{
    position best, log_normal;
    msf_remark unused;
    const bool has_cut_off = fit_with_cut_off(self, msf_cut_off.free_places, &best, &unused);
    const double reach = self->basis.x_centre + 10 * self->basis.x_scale;
    *at = start_at(best.c[MSF_B1], 0, fmin(best.c[MSF_BE], -1 / reach));
    if (!climb_with_cut_off(self, msf_cubic_cut_off.free_places, at, remark))
        return false;
    if (fit_log_normal(self, &log_normal, &unused) &&
        (!has_cut_off || log_normal.value > best.value))
        best = log_normal;
    if (best.value > at->value) {
        *at = best;
        *remark = (msf_remark){MSFREQ_FIT_ON_BOUNDARY, "on the boundary b3 = 0"};
    }
    return true;
}

static bool fit_family(const climb *self, position *at, msf_remark *remark)
{
    const msfreq_family family = self->problem->family;
    const unsigned places = msf_family_of(family)->free_places;
    if (family == MSFREQ_POWER_LAW)
        return fit_power_law(self, at);
    if (family == MSFREQ_LOG_NORMAL)
        return fit_log_normal(self, at, remark);
    if (family == MSFREQ_POISSON) {
        const double mean = self->basis.x_centre, excess = mean - (double)self->problem->xmin;
        *at = start_at(0, 0, log(mean) - log1p(1 / excess));
        return assess(self, places, at) && ascend(self, places, MOST_STEPS, at);
    }
    if (self->problem->guess) {
        memcpy(at->c, self->problem->guess, sizeof at->c);
        if (climb_with_cut_off(self, places, at, remark))
            return true;
    }
    return family == MSFREQ_CUBIC_CUT_OFF ? fit_cubic(self, at, remark)
                                          : fit_with_cut_off(self, places, at, remark);
}

bool msf_newton_maximise(const msf_problem *problem, double *c, msf_remark *remark)
{
    climb self = {.problem = problem,
                  .term = msf_family_of(problem->family)->term,
                  .basis = msf_basis_of(problem->points)};
    if (!(self.basis.z_scale > 0 && self.basis.x_scale > 0))
        return false;
    msf_moments_of_points(&self.basis, problem->points, &self.data);
    position at;
    const bool found = fit_family(&self, &at, remark);
    memcpy(c, at.c, sizeof at.c);
    return found;
}
