#include "attach/measure/likelihood.h"

#include "base/memory.h"
#include "base/threads.h"
#include "data/tally.h"
#include "numeric/vector_math.h"

#include <math.h>

enum {
    FEWEST_PAST_A_BEND = 50 /* attachments */
};

static const double KNOT_SPACING = 1.1; /* in the logarithm of age */
/* This penalty on the spline's second differences matters only at ages with no attachments. */
static const double STIFFNESS = 0.1;

/* The parameter times the coefficient is a part of the logarithm of the factor. */
typedef struct msf_linear_term {
    uint32_t parameter, factor;
    double coefficient;
} linear_term;

static size_t add_parameter(msf_likelihood *self, msf_parameter_group group)
{
    if (msf_reserve(&self->parameters, &self->capacity, self->size + 1, sizeof *self->parameters))
        self->parameters[self->size++] = (msf_parameter){group, 0};
    else
        self->failed = true;
    return self->size - 1;
}

static void add_term(msf_likelihood *self, size_t parameter, size_t factor, double coefficient)
{
    self->failed |=
        !msf_reserve(&self->terms, &self->term_capacity, self->term_count + 1, sizeof *self->terms);
    if (self->failed || coefficient == 0)
        return;
    self->terms[self->term_count++] =
        (linear_term){(uint32_t)parameter, (uint32_t)factor, coefficient};
    self->parameters[parameter].information +=
        self->lives->hits[factor] * coefficient * coefficient;
}

/* Log degree is measured from its mean in each era, so that the eras' factors need not move when
 * the exponent does. */
static void add_power(msf_likelihood *self, size_t parameter, size_t first_period, size_t end)
{
    const msf_lives *lives = self->lives;
    for (size_t state = first_period * lives->levels; state < end * lives->levels; state++)
        add_term(self, parameter, lives->tables.states + state,
                 lives->level_logs[state % lives->levels]);
    if (self->failed)
        return;
    const double uncentred = self->parameters[parameter].information;
    const size_t *eras = lives->calendar.period_eras;
    for (size_t era = eras[first_period]; era < eras[end]; era++) {
        const size_t factor = lives->tables.eras + era;
        add_term(self, parameter, factor, -lives->era_log_degrees[era] / lives->hits[factor]);
    }
    double *information = &self->parameters[parameter].information;
    *information = fmax(uncentred - (*information - uncentred), uncentred / 50);
}

/* An item that starts with a high degree is likely to be a fit one. */
static void add_entry_power(msf_likelihood *self, msf_parameter_group group, size_t first)
{
    const msf_lives *lives = self->lives;
    double hits = 0, sum = 0;
    size_t kinds = 0;
    for (size_t level = 0; level < lives->levels; level++) {
        hits += lives->hits[first + level];
        sum += lives->hits[first + level] * lives->level_logs[level];
        kinds += lives->hits[first + level] > 0;
    }
    const size_t parameter = add_parameter(self, group);
    for (size_t level = 0; kinds > 1 && level < lives->levels; level++)
        add_term(self, parameter, first + level, lives->level_logs[level] - sum / hits);
}

/* The ages of initial items are unknown, so they have a level and a trend of their own. */
static void add_initial_items(msf_likelihood *self)
{
    const msf_lives *lives = self->lives;
    const msf_calendar *calendar = &lives->calendar;
    add_entry_power(self, MSF_FREE_INITIAL, lives->tables.entries + lives->levels);
    const size_t level = add_parameter(self, MSF_FREE_INITIAL);
    for (size_t i = 0; i < lives->levels; i++)
        add_term(self, level, lives->tables.entries + lives->levels + i, 1);
    const size_t trend = add_parameter(self, MSF_FREE_AGE);
    for (size_t span = 0; span < calendar->spans; span++)
        add_term(self, trend, lives->tables.spans + calendar->spans + span,
                 log1p(msf_span_age(calendar, (double)span + 0.5) / calendar->duration));
}

/* Degree 0 has a rate of its own. Items that were never seen there may be of another kind. */
static void add_degree_0(msf_likelihood *self)
{
    const msf_lives *lives = self->lives;
    add_term(self, add_parameter(self, MSF_FREE_ALWAYS), lives->tables.states, 1);
    const size_t explained = add_parameter(self, MSF_FREE_ALWAYS);
    for (size_t period = 1; period < lives->calendar.periods; period++)
        add_term(self, explained, lives->tables.states + period * lives->levels, 1);
    const size_t unseen = add_parameter(self, MSF_FREE_FITNESS);
    for (size_t level = 1; level < lives->levels; level++)
        add_term(self, unseen, lives->tables.entries + level, 1);
}

double msf_typical_age(const msf_lives *lives, size_t span)
{
    return (lives->span_ages[span] + msf_span_age(&lives->calendar, (double)span + 0.5)) /
           (lives->hits[lives->tables.spans + span] + 1);
}

/* A quadratic B-spline with even knots. It holds any power of the age exactly. */
static void add_ageing(msf_likelihood *self)
{
    const msf_lives *lives = self->lives;
    const msf_calendar *calendar = &lives->calendar;
    const double range = log1p(calendar->duration / calendar->age_offset);
    const double pieces = ceil(range / KNOT_SPACING);
    self->first_knot = self->size;
    self->knots = (size_t)pieces + 2;
    for (size_t i = 0; i < self->knots; i++)
        add_parameter(self, MSF_FREE_AGE);
    for (size_t span = 0; span < calendar->spans; span++) {
        const double place = log1p(msf_typical_age(lives, span) / calendar->age_offset) / range;
        const double piece = fmin(floor(place * pieces), pieces - 1);
        const double t = fmin(place * pieces - piece, 1);
        const double weights[] = {(1 - t) * (1 - t) / 2, 0.5 + t * (1 - t), t * t / 2};
        for (size_t i = 0; i < MSF_LENGTH(weights); i++)
            add_term(self, self->first_knot + (size_t)piece + i, lives->tables.spans + span,
                     weights[i]);
    }
}

/* Adds a tent over the levels from `first` to `last`, in every period. */
static void add_bend(msf_likelihood *self, size_t first, size_t peak, size_t last)
{
    const msf_lives *lives = self->lives;
    const double *logs = lives->level_logs;
    const size_t parameter = add_parameter(self, MSF_FREE_BENDS);
    for (size_t period = 0; period < lives->calendar.periods; period++)
        for (size_t level = first + 1; level < last; level++) {
            const double foot = logs[level <= peak ? first : last];
            add_term(self, parameter, lives->tables.states + period * lives->levels + level,
                     (logs[level] - foot) / (logs[peak] - foot));
        }
}

/* Kernels bend most at low degrees, so the knots are closest there. More data get more knots. */
static void add_bends(msf_likelihood *self)
{
    const msf_lives *lives = self->lives;
    const double *logs = lives->level_logs;
    double total = lives->calendar.era_starts[lives->calendar.eras];
    for (size_t state = lives->tables.states; state < lives->tables.entries; state += lives->levels)
        total -= lives->hits[state];
    const double spacing = 6 * pow(total, -0.2);
    size_t first = 0, peak = 0;
    double left = total;
    for (size_t level = 1; level < lives->levels; level++) {
        for (size_t period = 0; period < lives->calendar.periods; period++)
            left -= lives->hits[lives->tables.states + period * lives->levels + level];
        const bool is_apart = !peak || logs[level] >= logs[peak] + spacing * (1 + logs[peak] / 2);
        if (level + 1 < lives->levels && (left == total || left < FEWEST_PAST_A_BEND || !is_apart))
            continue;
        if (first)
            add_bend(self, first, peak, level);
        first = peak;
        peak = level;
    }
}

static void list_parameters(msf_likelihood *self)
{
    const msf_lives *lives = self->lives;
    const size_t periods = lives->calendar.periods;
    add_power(self, add_parameter(self, MSF_FREE_ALWAYS), 0, periods);
    for (size_t i = 0; i < MSF_LAW_PARAMETERS; i++)
        add_parameter(self, i == MSF_LAW_SPREAD ? MSF_FREE_FITNESS : MSF_FREE_MIXTURE);
    for (size_t period = 0; period < periods; period++)
        add_power(self, add_parameter(self, period ? MSF_FREE_WINDOWS : MSF_FREE_ALWAYS), period,
                  period + 1);
    add_entry_power(self, MSF_FREE_FITNESS, lives->tables.entries);
    if (lives->has_degree_0)
        add_degree_0(self);
    if (lives->initial_items)
        add_initial_items(self);
    add_ageing(self);
    add_bends(self);
    for (size_t era = 0; era < lives->calendar.eras; era++)
        add_term(self, add_parameter(self, MSF_FREE_ALWAYS), lives->tables.eras + era, 1);
}

msfreq_status msf_likelihood_start(msf_likelihood *self, const msf_lives *lives,
                                   const msfreq_analyser *analyser, msfreq_error *error)
{
    *self = (msf_likelihood){.lives = lives, .progress = &analyser->progress};
    list_parameters(self);
    if (self->failed ||
        !msf_sweep_start(&self->sweep, lives, msf_threads_resolve(analyser->threads)))
        return MSF_NO_MEMORY(error);
    msf_tally tally = {0};
    msfreq_status status = MSFREQ_OK;
    for (size_t i = 0; i < lives->length && status == MSFREQ_OK; i++)
        status = msf_tally_add(&tally, lives->at[i].attachments, 1, error);
    if (status == MSFREQ_OK)
        status = msf_tally_dataset(&tally, &self->item_hits, error);
    msf_tally_release(&tally);
    return status;
}

void msf_likelihood_release(msf_likelihood *self)
{
    msf_sweep_release(&self->sweep);
    msfreq_dataset_free(self->item_hits);
    free(self->parameters);
    free(self->terms);
}

static double penalise_roughness(const msf_likelihood *self, const double *point, double *gradient)
{
    double penalty = 0;
    for (size_t i = self->first_knot + 1; i + 1 < self->first_knot + self->knots; i++) {
        const double bend = point[i - 1] - 2 * point[i] + point[i + 1];
        penalty += STIFFNESS * bend * bend / 2;
        gradient[i - 1] -= STIFFNESS * bend;
        gradient[i] += 2 * STIFFNESS * bend;
        gradient[i + 1] -= STIFFNESS * bend;
    }
    return penalty;
}

/* Returns the sum over the attachments of the logarithms of their factors. */
static double set_factors(msf_likelihood *self, const double *point)
{
    const msf_lives *lives = self->lives;
    double *factors = self->sweep.factors, sum = 0;
    memset(factors, 0, lives->tables.length * sizeof *factors);
    for (const linear_term *term = self->terms; term < self->terms + self->term_count; term++)
        factors[term->factor] += term->coefficient * point[term->parameter];
    for (size_t i = 0; i < lives->tables.length; i++)
        sum += lives->hits[i] * factors[i];
    msf_exp_all(factors, lives->tables.length, factors);
    for (size_t state = lives->tables.states; state < lives->tables.entries; state += lives->levels)
        factors[state] = lives->hits[state] > 0 ? factors[state] : 0; /* at degree 0 */
    return sum;
}

msfreq_status msf_likelihood_at(void *context, const double *point, double *value, double *gradient,
                                msfreq_error *error)
{
    msf_likelihood *self = context;
    msf_sweep *sweep = &self->sweep;
    MSF_TRY(msf_progress_report(self->progress, self->sweeps++, 0, error));
    sweep->law = msf_fitness_law_of(point + MSF_LAW, self->groups & MSF_FREE_MIXTURE);
    sweep->has_fitness = self->groups & MSF_FREE_FITNESS;
    sweep->has_age = self->groups & MSF_FREE_AGE;
    *value = set_factors(self, point);
    msf_sweep_run(sweep);
    memset(gradient, 0, self->size * sizeof *gradient);
    for (const linear_term *term = self->terms; term < self->terms + self->term_count; term++)
        gradient[term->parameter] +=
            term->coefficient * (self->lives->hits[term->factor] - sweep->expected[term->factor]);
    *value -= penalise_roughness(self, point, gradient);
    *value += sweep->has_fitness
                  ? msf_fitness_likelihood(&sweep->law, &sweep->fitness_sums, sweep->total,
                                           self->item_hits, gradient + MSF_LAW)
                  : -sweep->total;
    return MSFREQ_OK;
}

static bool is_knot(const msf_likelihood *self, size_t parameter)
{
    return parameter - self->first_knot < self->knots;
}

void msf_likelihood_free_groups(msf_likelihood *self, unsigned groups, const double *point,
                                double *scales)
{
    self->groups = groups;
    const msf_fitness_law law = msf_fitness_law_of(point + MSF_LAW, groups & MSF_FREE_MIXTURE);
    double information[MSF_LAW_PARAMETERS];
    msf_fitness_information(&law, self->item_hits, information);
    for (size_t i = 0; i < MSF_LAW_PARAMETERS; i++)
        self->parameters[MSF_LAW + i].information = information[i];
    for (size_t i = 0; i < self->size; i++) {
        const double curvature = self->parameters[i].information + is_knot(self, i);
        scales[i] = self->parameters[i].group & groups && curvature > 0 ? 1 / curvature : 0;
    }
}

void msf_likelihood_rebalance(const msf_likelihood *self, bool of_age, double *point)
{
    const msf_lives *lives = self->lives;
    const double *expected = self->sweep.expected;
    const size_t eras = lives->calendar.eras;
    for (size_t era = 0, i = lives->tables.eras; !of_age && era < eras; era++, i++)
        if (expected[i] > 0)
            point[self->size - eras + era] += log(lives->hits[i] / expected[i]);
    for (size_t knot = self->first_knot; of_age && is_knot(self, knot); knot++) {
        double seen = 1, wanted = 1;
        for (const linear_term *term = self->terms; term < self->terms + self->term_count; term++)
            if (term->parameter == knot) {
                seen += term->coefficient * lives->hits[term->factor];
                wanted += term->coefficient * fmax(expected[term->factor], 0);
            }
        point[knot] += log(seen / wanted);
    }
}

size_t msf_likelihood_dimensions(const msf_likelihood *self, unsigned groups)
{
    size_t others = 0, knots = 0;
    for (size_t i = 0; i < self->size - self->lives->calendar.eras; i++)
        if (self->parameters[i].group & groups && self->parameters[i].information > 0)
            ++*(is_knot(self, i) ? &knots : &others);
    /* The eras' factors already set the overall level, which the spline could also do. */
    return others + knots - (knots > 0);
}
