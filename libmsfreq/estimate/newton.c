#include "estimate/newton.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

enum {
    MOST_STEPS = 400,
    MOST_STEPS_ON_FACE = 15, /* at be = 0, a longer climb is jammed against b3 = 0 */
    MOST_HALVINGS = 50,
    MOST_NOISY_STEPS = 3
};

/* All gains are in the log-likelihood of one item, so scaling the counts changes nothing. */
static constexpr double CONVERGED = 1e-17;
static constexpr double IDLE_CUT_OFF = 1e-13;
static constexpr double ACCEPTABLE = 1e-6;

typedef struct climb {
    const msf_evidence *evidence;
    const msf_family *family;
    msf_basis basis;
    msf_moments exact; /* of the exact values */
} climb;

typedef struct position {
    double c[MSF_COEFFICIENTS];
    double value, noise;
    double gradient[MSF_COEFFICIENTS];
    msf_matrix information;
    double remaining; /* twice what the last Newton step expected to gain */
} position;

/* Whether the part of a symmetric matrix in `places` is positive definite. */
static bool is_positive(const msf_matrix *matrix, unsigned places)
{
    msf_matrix part = msf_matrix_part(matrix, places);
    const size_t size = (size_t)__builtin_popcount(places);
    for (size_t k = 0; k < size; k++) {
        if (!(part.at[k][k] > 0))
            return false;
        for (size_t i = k + 1; i < size; i++)
            for (size_t j = k + 1; j < size; j++)
                part.at[i][j] -= part.at[i][k] * part.at[k][j] / part.at[k][k];
    }
    return true;
}

/* The items of a class are taken to lie where the model expects them, and their spread within it is
 * information that the data do not have. Far from the optimum that can exceed all the information,
 * and then only part of it is taken off, so that Newton's step still leads uphill. */
static void add_classes(const climb *self, const msfreq_model *model, unsigned places, position *at)
{
    const msf_evidence *evidence = self->evidence;
    const double *weights = evidence->points.weights + msf_exact_points(evidence).length;
    const double per_total = 1 / msf_evidence_weight(evidence);
    msf_matrix unseen = {{{0}}};
    for (size_t i = 0; i < evidence->class_count; i++) {
        const double share = weights[i] * per_total;
        msf_moments within;
        msf_moments_of_series(&self->basis, &model->series, evidence->classes[i].first,
                              evidence->classes[i].last, places & MSF_BIT(MSF_BE), &within);
        for (size_t k = 0; k < MSF_COEFFICIENTS; k++) {
            if (places & MSF_BIT(k))
                at->gradient[k] += share * (within.mean[k] - self->exact.mean[k]);
            for (size_t j = 0; j < MSF_COEFFICIENTS; j++)
                unseen.at[k][j] += share * within.covariance.at[k][j];
        }
    }
    static const double PARTS[] = {1, 0.99, 0.9, 0.5, 0.1, 0.01};
    for (size_t i = 0; i < MSF_LENGTH(PARTS); i++) {
        msf_matrix observed = at->information;
        for (size_t k = 0; k < MSF_COEFFICIENTS; k++)
            for (size_t j = 0; j < MSF_COEFFICIENTS; j++)
                observed.at[k][j] -= PARTS[i] * unseen.at[k][j];
        if (is_positive(&observed, places)) {
            at->information = observed;
            return;
        }
    }
}

/* The rounding error that the polynomial's terms leave as they cancel. */
static double polynomial_noise(const climb *self, const double *c)
{
    const double z = self->basis.z_centre;
    return 1e-15 * z * (fabs(c[MSF_B1]) + z * (fabs(c[MSF_B2]) + z * fabs(c[MSF_B3])));
}

static bool assess(const climb *self, unsigned places, position *at)
{
    const double *c = at->c;
    msfreq_model model;
    msf_moments expected;
    at->c[MSF_B0] = 0;
    msf_model_set(&model, self->family, self->evidence->range, c, MSF_COEFFICIENTS);
    const double log_mass = msf_moments_of_model(&self->basis, self->evidence, &model,
                                                 places & MSF_BIT(MSF_BE), &expected);
    at->value = msf_evidence_mean_log(self->evidence, &model) - log_mass;
    at->noise = 1e-14 * (1 + fabs(at->value)) + 1e-15 * fabs(log_mass) + polynomial_noise(self, c);
    for (size_t k = 0; k < MSF_COEFFICIENTS; k++)
        at->gradient[k] = places & MSF_BIT(k) ? self->exact.mean[k] - expected.mean[k] : 0;
    at->information = expected.covariance;
    if (self->evidence->class_count && isfinite(at->value))
        add_classes(self, &model, places, at);
    at->remaining = INFINITY;
    return isfinite(at->value) && isfinite(msf_dot(at->gradient, at->gradient));
}

/* Whether the optimum lies beyond where the coefficients lose their digits. Ever shorter steps
 * would creep up to that limit, and fail all the same. */
static bool is_pressed_against_precision(const position *at, const position *next, double length,
                                         double slope)
{
    if (next->noise < ACCEPTABLE || at->noise <= ACCEPTABLE / 2)
        return false;
    /* So slight a gain is lost in the noise, and only the shortness of the step tells. */
    return slope > 2 * ACCEPTABLE ? length < 0.1 && next->value > at->value : length < 1e-3;
}

/* Goes along `step`, halving it until the likelihood rises. Returns the share taken, or 0. */
static double advance(const climb *self, unsigned places, const double *step, position *at)
{
    const double slope = msf_dot(step, at->gradient);
    for (int i = 0; i < MOST_HALVINGS; i++) {
        const double length = ldexp(1, -i);
        position next = *at;
        msf_basis_move(&self->basis, step, length, next.c);
        /* So far past the limit of precision, a point is not worth its series. */
        if (polynomial_noise(self, next.c) > 4 * ACCEPTABLE)
            continue;
        const bool is_finite = assess(self, places, &next);
        if (is_finite && is_pressed_against_precision(at, &next, length, slope))
            return 0;
        if (is_finite && next.noise < ACCEPTABLE &&
            next.value >= at->value + 0.1 * length * slope - at->noise) {
            *at = next;
            return length;
        }
    }
    return 0;
}

static double newton_step(const position *at, unsigned places, double *step)
{
    msf_solve_places(&at->information, places, at->gradient, step);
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
        target[k] = at->gradient[k] - at->information.at[k][MSF_BE] * change;
    msf_solve_places(&at->information, inner, target, step);
    step[MSF_BE] = change;
}

/* Newton's method from be < 0. Each step limits how far the cut-off rate be can move towards 0, and
 * waits for the other coefficients to catch up. The optimum often has b3 > 0 and be next to 0,
 * where an ordinary step runs into a far peak and stalls. Returns true if the cut-off has ceased to
 * matter, or is as late as the evidence allows. */
static bool walk_outwards(const climb *self, unsigned places, position *at)
{
    const unsigned inner = places & ~MSF_BIT(MSF_BE);
    double factor = 4;
    for (int i = 0, noisy_steps = 0; i < MOST_STEPS; i++) {
        double step[MSF_COEFFICIENTS], inner_step[MSF_COEFFICIENTS];
        const double to_zero = -at->c[MSF_BE] * self->basis.x_scale;
        const double to_limit =
            (self->evidence->latest_cut_off - at->c[MSF_BE]) * self->basis.x_scale;
        const double furthest = fmin(to_zero * (1 - 1 / factor), to_limit);
        at->remaining = newton_step(at, places, step);
        const bool held_back = step[MSF_BE] > furthest;
        if (held_back) {
            const double inner_gain = newton_step(at, inner, inner_step);
            step_with_cut_off(at, inner, furthest, step);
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
 * for a cut-off could only lower it. Classes have no mean, so their caller compares likelihoods. */
static bool rests_without_cut_off(const climb *self, unsigned places, position *at)
{
    const unsigned inner = places & ~MSF_BIT(MSF_BE);
    at->c[MSF_BE] = 0;
    if (!assess(self, inner, at) || !ascend(self, inner, MOST_STEPS_ON_FACE, at))
        return false;
    if (self->evidence->class_count)
        return true;
    msfreq_model model;
    msf_model_start(&model, self->family, self->evidence->range, at->c, MSF_COEFFICIENTS);
    msf_model_find_moment(&model);
    return exp(model.log_moment - model.log_mass) <= self->basis.x_centre * (1 + 1e-12);
}

static bool climb_with_cut_off(const climb *self, const msf_family *family, position *at,
                               msf_caveat *caveat)
{
    const unsigned places = family->free_places;
    const double latest = self->evidence->latest_cut_off;
    *caveat = family->climb->at_cap;
    at->c[MSF_BE] = fmin(at->c[MSF_BE], latest);
    if (at->c[MSF_BE] == 0)
        return !self->evidence->class_count && rests_without_cut_off(self, places, at);
    if (!assess(self, places, at))
        return false;
    if (walk_outwards(self, places, at)) {
        position face = *at;
        if (latest == 0 && rests_without_cut_off(self, places, &face) &&
            face.value >= at->value - 2 * at->noise)
            *at = face;
        else
            caveat->note = "next to the boundary be = 0: its cut-off lies far beyond the data";
        return true;
    }
    *caveat = (msf_caveat){0, ""};
    return is_summit(at);
}

/* The family's own part of `guess` or, if that is NULL, its first guess. */
static position start_of(const climb *self, const msf_family *family, const double *guess)
{
    position at = {};
    const msf_frame frame = msf_frame_of(self->evidence->range, self->basis.z_centre,
                                         self->basis.z_scale, self->basis.x_centre);
    if (!guess)
        family->climb->start(&frame, at.c);
    for (size_t k = 0; guess && k < MSF_COEFFICIENTS; k++)
        at.c[k] = family->free_places & MSF_BIT(k) ? guess[k] : 0;
    return at;
}

static bool climb_family(const climb *self, const msf_family *family, const double *guess,
                         position *at, msf_caveat *caveat);

/* The base family is the face on which the capped coefficient is 0. If the likelihood rises inwards
 * from its best fit, every better point is inside, so a climb from there cannot stray. */
static bool climb_from_face(const climb *self, const msf_family *family, const double *guess,
                            position *at, msf_caveat *caveat)
{
    const unsigned places = family->free_places;
    if (!climb_family(self, family->climb->base, nullptr, at, caveat) || !assess(self, places, at))
        return false;
    if (at->gradient[family->climb->capped_place] >= 0) {
        *caveat = family->climb->at_cap;
        return true;
    }
    position other = start_of(self, family, guess);
    if (assess(self, places, &other) && other.value > at->value)
        *at = other;
    return ascend(self, places, MOST_STEPS, at);
}

/* Starts from the base family's best fit, with a cut-off near enough to feel, and ends no lower
 * than that fit or the fallback's. */
static bool climb_from_base(const climb *self, const msf_family *family, const double *guess,
                            position *at, msf_caveat *caveat)
{
    position best, other;
    msf_caveat unused;
    const bool has_base = climb_family(self, family->climb->base, nullptr, &best, &unused);
    *at = best;
    at->c[MSF_BE] = fmin(best.c[MSF_BE], -1 / (self->basis.x_centre + 10 * self->basis.x_scale));
    if (!climb_with_cut_off(self, family, at, caveat))
        return false;
    if (family->fallback && self->evidence->latest_cut_off == 0 &&
        climb_family(self, family->fallback, guess, &other, &unused) &&
        (!has_base || other.value > best.value))
        best = other;
    if (best.value > at->value) {
        *at = best;
        *caveat = family->on_fallback;
    }
    return true;
}

static bool climb_family(const climb *self, const msf_family *family, const double *guess,
                         position *at, msf_caveat *caveat)
{
    const msf_climb *way = family->climb;
    if (way->capped_place == MSF_BE) {
        if (guess) {
            *at = start_of(self, family, guess);
            if (climb_with_cut_off(self, family, at, caveat))
                return true;
        }
        if (way->base)
            return climb_from_base(self, family, guess, at, caveat);
        *at = start_of(self, family, nullptr);
        return climb_with_cut_off(self, family, at, caveat);
    }
    if (way->base)
        return climb_from_face(self, family, guess, at, caveat);
    *at = start_of(self, family, nullptr);
    return assess(self, family->free_places, at) &&
           ascend(self, family->free_places, MOST_STEPS, at);
}

static climb start_climb(const msf_evidence *evidence, const msf_family *family)
{
    climb self = {.evidence = evidence, .family = family, .basis = msf_basis_of(&evidence->points)};
    const msf_points exact = msf_exact_points(evidence);
    if (exact.length)
        msf_moments_of_points(&self.basis, &exact, &self.exact);
    return self;
}

bool msf_newton_maximise(const msf_evidence *evidence, const msf_family *family,
                         const double *guess, double *c, msf_caveat *caveat)
{
    const climb self = start_climb(evidence, family);
    if (!(self.basis.z_scale > 0 && self.basis.x_scale > 0))
        return false;
    position at;
    const bool found = climb_family(&self, family, guess, &at, caveat);
    memcpy(c, at.c, sizeof at.c);
    return found;
}

msf_matrix msf_newton_information(const msf_evidence *evidence, const msf_family *family,
                                  const double *c)
{
    const climb self = start_climb(evidence, family);
    position at = start_of(&self, family, c);
    assess(&self, family->free_places, &at);
    return msf_matrix_part(&at.information, family->free_places);
}
