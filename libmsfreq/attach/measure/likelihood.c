#include "attach/measure/likelihood.h"

#include "attach/measure/crowding.h"
#include "base/memory.h"
#include "base/threads.h"
#include "data/tally.h"
#include "numeric/vector_math.h"

#include <math.h>

/* This penalty on the spline's second differences matters only at ages with no attachments. */
static constexpr double STIFFNESS = 0.1;

static msfreq_status tally_attachments(const msf_sweep *sweep, size_t kind, bool of_sample,
                                       msfreq_dataset **table, msfreq_error *error)
{
    const msf_lives *lives = sweep->lives;
    msf_tally tally = {};
    msfreq_status status = MSFREQ_OK;
    for (size_t b = 0; b < lives->block_count; b++) {
        const msf_life_block *block = &lives->blocks[b];
        const size_t weight = of_sample && msf_is_thinned(lives, block) ? MSF_THINNING : 1;
        if ((sweep->sets_initial_apart && block->is_initial) != (kind == MSF_SET_APART))
            continue;
        for (size_t i = 0; i < block->length && status == MSFREQ_OK; i++)
            if (weight == 1 || i / MSF_SAMPLED_RUN % MSF_THINNING == 0)
                status =
                    msf_tally_add(&tally, lives->at[block->first + i].attachments, weight, error);
    }
    if (status == MSFREQ_OK)
        status = msf_tally_dataset(&tally, table, error);
    msf_tally_release(&tally);
    return status;
}

msfreq_status msf_likelihood_start(msf_likelihood *self, const msf_lives *lives,
                                   const msfreq_analyser *analyser, msfreq_error *error)
{
    *self = (msf_likelihood){.lives = lives, .progress = &analyser->progress, .crowding_weight = 1};
    if (!msf_parameters_list(&self->parameters, lives) ||
        !msf_sweep_start(&self->sweep, lives, msf_threads_resolve(analyser->threads)))
        return MSF_NO_MEMORY(error);
    self->sweep.sets_initial_apart = self->parameters.sets_initial_apart;
    for (size_t kind = 0; kind < MSF_KINDS; kind++) {
        MSF_TRY(tally_attachments(&self->sweep, kind, false, &self->item_hits[kind], error));
        if (msf_is_worth_sampling(lives))
            MSF_TRY(tally_attachments(&self->sweep, kind, true, &self->sample_hits[kind], error));
    }
    return MSFREQ_OK;
}

void msf_likelihood_release(msf_likelihood *self)
{
    msf_sweep_release(&self->sweep);
    for (size_t kind = 0; kind < MSF_KINDS; kind++) {
        msfreq_dataset_free(self->item_hits[kind]);
        msfreq_dataset_free(self->sample_hits[kind]);
    }
    msf_parameters_release(&self->parameters);
    *self = (msf_likelihood){};
}

static size_t first_of_law(size_t kind)
{
    return kind == MSF_ORDINARY ? MSF_LAW : MSF_INITIAL_LAW;
}

static void set_laws(msf_likelihood *self, const double *point)
{
    for (size_t kind = 0; kind < MSF_KINDS; kind++) {
        const size_t first = first_of_law(kind);
        const msf_parameter *parameters = self->parameters.at + first;
        self->sweep.kinds[kind] = (msf_item_kind){
            .has_fitness = self->groups & parameters[MSF_LAW_SPREAD].group,
            .law = msf_fitness_law_of(point + first, self->groups & parameters[MSF_LAW_GAP].group)};
    }
}

static double penalise_roughness(const msf_likelihood *self, const double *point, double *gradient)
{
    double penalty = 0;
    for (size_t i = self->parameters.first_knot + 1;
         i + 1 < self->parameters.first_knot + self->parameters.knots; i++) {
        const double bend = point[i - 1] - 2 * point[i] + point[i + 1];
        penalty += STIFFNESS * bend * bend / 2;
        gradient[i - 1] -= STIFFNESS * bend;
        gradient[i] += 2 * STIFFNESS * bend;
        gradient[i + 1] -= STIFFNESS * bend;
    }
    return penalty;
}

double msf_likelihood_mean_change(const msf_likelihood *self, const double *point)
{
    const msf_calendar *calendar = &self->lives->calendar;
    double mean = 0;
    for (size_t period = 1; period < calendar->periods; period++)
        mean += msf_window_share(calendar, period) * point[MSF_FIRST_PERIOD + period];
    return mean;
}

/* Returns the sum over the attachments of the logarithms of their factors. */
static double set_factors(msf_likelihood *self, const double *point)
{
    const msf_lives *lives = self->lives;
    double *factors = self->sweep.factors, sum = 0;
    const double excess = self->averages_windows ? msf_likelihood_mean_change(self, point) : 0;
    memset(factors, 0, lives->tables.length * sizeof *factors);
    for (const msf_linear_term *term = self->parameters.terms;
         term < self->parameters.terms + self->parameters.term_count; term++)
        factors[term->factor] +=
            term->coefficient *
            (point[term->parameter] - (term->parameter == MSF_EXPONENT ? excess : 0));
    for (size_t i = 0; i < lives->tables.length; i++)
        sum += lives->hits[i] * factors[i];
    msf_exp_all(factors, lives->tables.length, factors);
    for (size_t state = lives->tables.states; state < lives->tables.entries; state += lives->levels)
        factors[state] = lives->hits[state] > 0 ? factors[state] : 0; /* at degree 0 */
    return sum;
}

/* A few events can drive the factors so far apart that rounding swamps a sweep. That shows as a
 * negative expectation, or as a value above that of a model which foresees every event. */
static bool is_sound(const msf_likelihood *self, double value)
{
    const msf_calendar *calendar = &self->lives->calendar;
    const double attachments = calendar->era_starts[calendar->eras];
    for (size_t i = 0; i < self->lives->tables.length; i++)
        if (self->sweep.expected[i] < -1e-6 * attachments)
            return false;
    return self->sweep.is_of_sample || value <= -attachments;
}

msfreq_status msf_likelihood_at(void *context, const double *point, double *value, double *gradient,
                                msfreq_error *error)
{
    msf_likelihood *self = context;
    msf_sweep *sweep = &self->sweep;
    MSF_TRY(msf_progress_report(self->progress, self->sweeps++, 0, error));
    set_laws(self, point);
    sweep->has_age = self->groups & MSF_FREE_AGE || sweep->kinds[MSF_SET_APART].has_fitness;
    *value = set_factors(self, point);
    msf_sweep_run(sweep);
    memset(gradient, 0, self->parameters.size * sizeof *gradient);
    for (const msf_linear_term *term = self->parameters.terms;
         term < self->parameters.terms + self->parameters.term_count; term++)
        gradient[term->parameter] +=
            term->coefficient * (self->lives->hits[term->factor] - sweep->expected[term->factor]);
    const msf_calendar *calendar = &self->lives->calendar;
    for (size_t period = 1; self->averages_windows && period < calendar->periods; period++)
        gradient[MSF_FIRST_PERIOD + period] -=
            msf_window_share(calendar, period) * gradient[MSF_EXPONENT];
    *value -= penalise_roughness(self, point, gradient);
    msfreq_dataset *const *hits = sweep->is_of_sample ? self->sample_hits : self->item_hits;
    for (size_t i = 0; i < MSF_KINDS; i++) {
        const msf_item_kind *kind = &sweep->kinds[i];
        *value += kind->has_fitness ? msf_fitness_likelihood(&kind->law, &kind->sums, hits[i],
                                                             gradient + first_of_law(i))
                                    : -kind->sums.expected;
    }
    *value = is_sound(self, *value) ? *value : NAN;
    for (int is_initial = 0; is_initial < 2; is_initial++) {
        const size_t i = is_initial && sweep->sets_initial_apart ? MSF_SET_APART : MSF_ORDINARY;
        if (sweep->kinds[i].has_fitness)
            *value += msf_crowding_term(self->lives, is_initial, point + first_of_law(i),
                                        sweep->kinds[i].law.is_mixed, self->crowding_weight,
                                        gradient + first_of_law(i));
    }
    return MSFREQ_OK;
}

void msf_likelihood_free_groups(msf_likelihood *self, unsigned groups, const double *point,
                                double *scales)
{
    self->groups = groups;
    set_laws(self, point);
    for (size_t kind = 0; kind < MSF_KINDS; kind++) {
        double information[MSF_LAW_PARAMETERS];
        msf_fitness_information(&self->sweep.kinds[kind].law, self->item_hits[kind], information);
        for (size_t i = 0; i < MSF_LAW_PARAMETERS; i++)
            self->parameters.at[first_of_law(kind) + i].information = information[i];
    }
    for (size_t i = 0; i < self->parameters.size; i++) {
        const double curvature =
            self->parameters.at[i].information + msf_is_knot(&self->parameters, i);
        scales[i] = self->parameters.at[i].group & groups && curvature > 0 ? 1 / curvature : 0;
    }
}

void msf_likelihood_rebalance(const msf_likelihood *self, bool of_age, double *point)
{
    const msf_lives *lives = self->lives;
    const double *expected = self->sweep.expected;
    const size_t eras = lives->calendar.eras;
    for (size_t era = 0, i = lives->tables.eras; !of_age && era < eras; era++, i++)
        if (expected[i] > 0)
            point[self->parameters.size - eras + era] += log(lives->hits[i] / expected[i]);
    for (size_t knot = self->parameters.first_knot; of_age && msf_is_knot(&self->parameters, knot);
         knot++) {
        double seen = 1, wanted = 1;
        for (const msf_linear_term *term = self->parameters.terms;
             term < self->parameters.terms + self->parameters.term_count; term++)
            if (term->parameter == knot) {
                seen += term->coefficient * lives->hits[term->factor];
                wanted += term->coefficient * fmax(expected[term->factor], 0);
            }
        point[knot] += log(seen / wanted);
    }
}
