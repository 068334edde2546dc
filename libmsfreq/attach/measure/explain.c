#include "attach/measure/explain.h"

#include "attach/measure/crowding.h"
#include "attach/measure/profile.h"
#include "attach/measure/rehearsal.h"
#include "base/memory.h"
#include "base/threads.h"
#include "numeric/slope.h"
#include "numeric/special.h"

#include <math.h>

enum {
    AGE_REBALANCES = 3,
    MOST_BURST_ROUNDS = 6,
    WINDOWS_TO_TEST = 4, /* each adds a step to every life, so a steady log should pay for few */
    WINDOWS_TO_FOLLOW = 12
};

/* At 0 the likelihood is level, so a climb would stay. */
static constexpr double FIRST_SPREAD = 0.3;
static constexpr double FIRST_ODDS = -0.8;
static constexpr double FIRST_TAPER = 1.5;
static constexpr double FIRST_GAP = 1.1;      /* the gap is in spreads */
static constexpr double STRONG_EVIDENCE = 6;  /* a difference of BIC */
static constexpr double SAME_EXPONENT = 0.02; /* a difference that does not matter */
/* Of chi-squared, by which windows must beat a steady exponent. Chance does so very seldom. */
static constexpr double CHANGE_DEVIATIONS = 6;
static constexpr double LIKELIHOOD_LIMIT = MSF_DEVIATIONS_AT_95 * MSF_DEVIATIONS_AT_95 / 2;

/* Of the log-likelihood. In a long log it is a share of the attachments, or climbs would take more
 * steps the longer the log is. It stays far below the fall of 1.92 that ends an interval. */
static double tolerance_of(const msf_explainer *self)
{
    const msf_calendar *calendar = &self->lives.calendar;
    return fmin(fmax(1e-4, 4e-10 * calendar->era_starts[calendar->eras]), 0.02);
}

static unsigned groups_of(const msf_explainer *self, unsigned causes)
{
    return MSF_FREE_ALWAYS | (self->is_changing ? MSF_FREE_WINDOWS : 0U) |
           (causes ? MSF_FREE_INITIAL : 0U) | (causes & MSF_BY_FITNESS ? MSF_FREE_FITNESS : 0U) |
           (causes & MSF_BY_AGE ? MSF_FREE_AGE : 0U);
}

static msfreq_status rebalance(msf_explainer *self, msf_ascent *fit, bool of_age,
                               msfreq_error *error)
{
    MSF_TRY(msf_ascent_evaluate(fit, error));
    msf_likelihood_rebalance(&self->likelihood, of_age, fit->point);
    return MSFREQ_OK;
}

static msfreq_status settle_ageing(msf_explainer *self, msf_ascent *fit, msfreq_error *error)
{
    for (int i = 0; i < 2 * AGE_REBALANCES; i++)
        MSF_TRY(rebalance(self, fit, i % 2 == 0, error));
    return MSFREQ_OK;
}

static msfreq_status climb(msf_explainer *self, msf_ascent *fit, unsigned groups,
                           msfreq_error *error)
{
    msf_likelihood_free_groups(&self->likelihood, groups, fit->point, fit->scales);
    if (fit->steps_taken == 0 && groups & (MSF_FREE_FITNESS | MSF_FREE_AGE))
        MSF_TRY(msf_rehearse(fit, &self->likelihood, tolerance_of(self), error));
    return msf_ascent_climb(fit, MSF_HOLD_NONE, 0, tolerance_of(self), error);
}

/* Fits the explanation by `causes`, from that which lacks the cause `added`. */
static msfreq_status add_cause(msf_explainer *self, msf_ascent *fit, unsigned causes,
                               unsigned added, msfreq_error *error)
{
    msf_copy_out(fit->point, self->fits[causes ^ added].point, fit->size, sizeof *fit->point);
    fit->steps_taken = 0;
    const unsigned groups = groups_of(self, causes);
    self->likelihood.groups = groups;
    if (causes == added)
        fit->point[MSF_INITIAL_LAW + MSF_LAW_SPREAD] = FIRST_SPREAD;
    if (added == MSF_BY_FITNESS)
        fit->point[MSF_LAW + MSF_LAW_SPREAD] = FIRST_SPREAD;
    if (added == MSF_BY_AGE)
        MSF_TRY(settle_ageing(self, fit, error));
    MSF_TRY(msf_ascent_evaluate(fit, error));
    return climb(self, fit, groups, error);
}

static double crowding_of(const msf_explainer *self, const msf_ascent *fit, double weight)
{
    double slopes[MSF_LAW_PARAMETERS] = {};
    return msf_crowding_term(&self->lives, false, fit->point + MSF_LAW, true, weight, slopes);
}

/* The weight of crowding is known only roughly. This is how far that may have set `fit` back. */
static double handicap_of(const msf_explainer *self, const msf_ascent *fit,
                          const msf_ascent *leader)
{
    const double range = MSF_MOST_CROWDING_WEIGHT - 1;
    return fmax(crowding_of(self, fit, range) - crowding_of(self, leader, range), 0);
}

/* It gives crowding its least weight, so that fitness is not chosen for the weight alone. */
static double bic_of(const msf_explainer *self, const msf_ascent *fit, unsigned groups)
{
    const msf_calendar *calendar = &self->lives.calendar;
    const size_t added = msf_parameters_count(
        &self->likelihood.parameters, groups & ~(unsigned)(MSF_FREE_ALWAYS | MSF_FREE_WINDOWS));
    return (double)added * log(calendar->era_starts[calendar->eras]) -
           2 * (fit->value - crowding_of(self, fit, self->likelihood.crowding_weight - 1) -
                self->fits[0].value);
}

static void swap(msf_ascent *first, msf_ascent *second)
{
    const msf_ascent held = *first;
    *first = *second;
    *second = held;
}

/* Climbs in `scratch` for as long as it may come to a BIC below `to_beat`, and finds whether it
 * did. */
static msfreq_status try_groups(msf_explainer *self, unsigned groups, double to_beat,
                                bool *is_better, msfreq_error *error)
{
    msf_ascent *trial = &self->scratch;
    trial->needed = trial->value + (bic_of(self, trial, groups) - to_beat) / 2;
    const msfreq_status status = climb(self, trial, groups, error);
    trial->needed = -INFINITY;
    *is_better = bic_of(self, trial, groups) < to_beat;
    return status;
}

/* The BIC that a variant of an explanation must beat to matter. */
static double bic_to_beat(const msf_explainer *self, unsigned causes, double best)
{
    return fmin(bic_of(self, &self->fits[causes], self->groups[causes]), best + STRONG_EVIDENCE);
}

/* A wrong law of fitness biases the exponent, so a mixture replaces the gamma if BIC prefers it. */
static msfreq_status try_mixture(msf_explainer *self, unsigned causes, double best_bic,
                                 msfreq_error *error)
{
    msf_ascent *fit = &self->fits[causes], *trial = &self->scratch;
    const unsigned groups = self->groups[causes], mixed = groups | MSF_FREE_MIXTURE;
    const unsigned without = causes ^ MSF_BY_FITNESS;
    if (!(bic_of(self, fit, groups) < bic_of(self, &self->fits[without], self->groups[without])))
        return MSFREQ_OK;
    msf_ascent_copy(trial, fit);
    trial->steps_taken = 0;
    double *law = trial->point + MSF_LAW;
    law[MSF_LAW_ODDS] = FIRST_ODDS;
    law[MSF_LAW_TAPER] = FIRST_TAPER;
    law[MSF_LAW_GAP] = FIRST_GAP * fmin(fabs(law[MSF_LAW_SPREAD]), 1);
    law[MSF_LAW_SPREAD] *= 0.7;
    self->likelihood.groups = mixed;
    MSF_TRY(msf_ascent_evaluate(trial, error));
    bool is_better;
    MSF_TRY(try_groups(self, mixed, bic_to_beat(self, causes, best_bic), &is_better, error));
    if (is_better) {
        swap(fit, trial);
        self->groups[causes] = mixed;
    }
    return MSFREQ_OK;
}

/* Fits both causes from ageing, with fitness put in the place of degree. */
static msfreq_status trade_degree_for_fitness(msf_explainer *self, msf_ascent *fit,
                                              msfreq_error *error)
{
    msf_copy_out(fit->point, self->fits[MSF_BY_AGE].point, fit->size, sizeof *fit->point);
    fit->steps_taken = 0;
    fit->point[MSF_EXPONENT] = 0;
    fit->point[MSF_LAW + MSF_LAW_SPREAD] = 1;
    const unsigned groups = self->likelihood.groups = groups_of(self, MSF_BY_BOTH);
    MSF_TRY(settle_ageing(self, fit, error));
    MSF_TRY(msf_ascent_evaluate(fit, error));
    msf_likelihood_free_groups(&self->likelihood, groups, fit->point, fit->scales);
    MSF_TRY(msf_ascent_climb(fit, MSF_EXPONENT, 0, 1, error));
    return climb(self, fit, groups, error);
}

/* Fitness can mimic attachment with ageing, so the likelihood with both may have two peaks. Each
 * simpler explanation leads to one, unless fitness alone has had to bend the kernel downwards to
 * pass for ageing. This leaves the lower in `best`, which is not yet in use. */
static msfreq_status fit_both(msf_explainer *self, msfreq_error *error)
{
    MSF_TRY(add_cause(self, &self->fits[MSF_BY_BOTH], MSF_BY_BOTH, MSF_BY_FITNESS, error));
    const msf_ascent *by_fitness = &self->fits[MSF_BY_FITNESS];
    if (by_fitness->point[MSF_EXPONENT] < 0 && by_fitness->value < self->fits[MSF_BY_AGE].value)
        MSF_TRY(trade_degree_for_fitness(self, &self->best, error));
    else
        MSF_TRY(add_cause(self, &self->best, MSF_BY_BOTH, MSF_BY_AGE, error));
    if (self->best.value > self->fits[MSF_BY_BOTH].value)
        swap(&self->fits[MSF_BY_BOTH], &self->best);
    return MSFREQ_OK;
}

/* Fits each explanation that is allowed, with a gamma law and a power of the degree. */
static msfreq_status fit_explanations(msf_explainer *self, double exponent, msfreq_error *error)
{
    msf_ascent *alone = &self->fits[0];
    alone->point[MSF_EXPONENT] = exponent;
    MSF_TRY(rebalance(self, alone, false, error));
    MSF_TRY(msf_ascent_evaluate(alone, error));
    self->groups[0] = groups_of(self, 0);
    MSF_TRY(climb(self, alone, self->groups[0], error));
    for (unsigned causes = 1; causes < MSF_EXPLANATIONS; causes++)
        self->groups[causes] = causes & ~self->allowed ? 0 : groups_of(self, causes);
    if (self->allowed & MSF_BY_AGE) {
        MSF_TRY(add_cause(self, &self->fits[MSF_BY_AGE], MSF_BY_AGE, MSF_BY_AGE, error));
        MSF_TRY(msf_ascent_evaluate(&self->fits[MSF_BY_AGE], error));
        self->likelihood.crowding_weight = msf_crowding_weight(&self->lives, self->history->events,
                                                               self->likelihood.sweep.factors);
    }
    if (self->allowed & MSF_BY_FITNESS)
        MSF_TRY(
            add_cause(self, &self->fits[MSF_BY_FITNESS], MSF_BY_FITNESS, MSF_BY_FITNESS, error));
    return self->allowed == MSF_BY_BOTH ? fit_both(self, error) : MSFREQ_OK;
}

static msfreq_status try_mixtures(msf_explainer *self, msfreq_error *error)
{
    double best = INFINITY;
    for (unsigned causes = 0; self->may_choose && causes < MSF_EXPLANATIONS; causes++)
        best = fmin(best, bic_of(self, &self->fits[causes], self->groups[causes]));
    if (self->allowed & MSF_BY_FITNESS)
        MSF_TRY(try_mixture(self, MSF_BY_FITNESS, best, error));
    return self->allowed == MSF_BY_BOTH ? try_mixture(self, MSF_BY_BOTH, best, error) : MSFREQ_OK;
}

static msfreq_status cover_second_peak(msf_explainer *self, msf_exponent_estimate *exponent,
                                       msfreq_error *error)
{
    const msf_ascent *fit = &self->fits[MSF_BY_BOTH], *other = &self->best;
    if (fit->value - other->value > LIKELIHOOD_LIMIT + handicap_of(self, other, fit) ||
        fabs(fit->point[MSF_EXPONENT] - other->point[MSF_EXPONENT]) < SAME_EXPONENT)
        return MSFREQ_OK;
    msf_exponent_estimate second;
    MSF_TRY(msf_profile(other, &self->scratch, MSF_EXPONENT, tolerance_of(self), &second, error));
    exponent->lower = fmin(exponent->lower, second.lower);
    exponent->upper = fmax(exponent->upper, second.upper);
    return MSFREQ_OK;
}

/* The slope of log rate against log age, weighed by the attachments. */
static double ageing_exponent(const msf_explainer *self)
{
    const msf_lives *lives = &self->lives;
    msf_slope line = {};
    for (size_t span = 0, i = lives->tables.spans; span < lives->calendar.spans; span++, i++)
        msf_slope_add(&line, log(msf_typical_age(lives, span) + lives->calendar.curve_offset),
                      log(self->likelihood.sweep.factors[i]), lives->hits[i]);
    return -msf_slope_of(&line);
}

static msfreq_status describe(msf_explainer *self, unsigned causes, msf_explanation *found,
                              msfreq_error *error)
{
    msf_ascent *fit = &self->fits[causes];
    self->likelihood.groups = self->groups[causes];
    MSF_TRY(msf_profile(fit, &self->scratch, MSF_EXPONENT, tolerance_of(self), &found->exponent,
                        error));
    if (causes == MSF_BY_BOTH)
        MSF_TRY(cover_second_peak(self, &found->exponent, error));
    if (causes & MSF_BY_AGE) {
        MSF_TRY(msf_ascent_evaluate(fit, error));
        found->ageing_exponent = ageing_exponent(self);
    }
    found->is_fitted = true;
    found->is_bent = false;
    found->is_mixed = self->groups[causes] & MSF_FREE_MIXTURE;
    const msf_fitness_law law = msf_fitness_law_of(fit->point + MSF_LAW, found->is_mixed);
    found->fitness_spread = msf_fitness_deviation(&law);
    found->log_likelihood = fit->value - self->fits[0].value;
    found->bic = bic_of(self, fit, self->groups[causes]);
    return MSFREQ_OK;
}

/* A kernel that is not a power, such as j + 3, would pass for fitness or ageing. So before those
 * causes are accepted, the explanations that might do without them get a kernel that can bend. */
static msfreq_status try_bends(msf_explainer *self, msf_findings *findings, msfreq_error *error)
{
    const unsigned leader = findings->causes;
    for (unsigned causes = 0; (leader || self->is_changing) && causes < MSF_EXPLANATIONS;
         causes++) {
        if (causes != leader && (!self->may_choose || (causes & leader) == leader))
            continue;
        const unsigned groups = self->groups[causes] | MSF_FREE_BENDS;
        msf_explanation *found = &findings->explanations[causes];
        msf_ascent_copy(&self->scratch, &self->fits[causes]);
        bool is_better;
        const double best =
            self->may_choose ? findings->explanations[findings->causes].bic : INFINITY;
        MSF_TRY(try_groups(self, groups, bic_to_beat(self, causes, best), &is_better, error));
        if (!is_better)
            continue;
        const double bic = bic_of(self, &self->scratch, groups);
        const bool leads = bic < findings->explanations[findings->causes].bic;
        found->is_bent = true;
        found->bic = bic;
        found->log_likelihood = self->scratch.value - self->fits[0].value;
        if (leads) {
            findings->causes = causes;
            self->best_groups = groups;
            swap(&self->best, &self->scratch);
        }
    }
    return MSFREQ_OK;
}

/* An explanation stands if its BIC is near the best, or if it fits about as well as the chosen one,
 * however many more parameters it has. */
static void weigh_rivals(const msf_explainer *self, msf_findings *findings)
{
    const msf_explanation *chosen = &findings->explanations[findings->causes];
    findings->lower = chosen->exponent.lower;
    findings->upper = chosen->exponent.upper;
    for (unsigned causes = 0; self->may_choose && causes < MSF_EXPLANATIONS; causes++) {
        msf_explanation *other = &findings->explanations[causes];
        const double handicap = handicap_of(self, &self->fits[causes], &self->best);
        other->is_rival =
            other != chosen && (other->bic < chosen->bic + STRONG_EVIDENCE + 2 * handicap ||
                                self->fits[causes].value > self->best.value - LIKELIHOOD_LIMIT);
        if (!other->is_rival)
            continue;
        findings->lower = fmin(findings->lower, other->exponent.lower);
        findings->upper = fmax(findings->upper, other->exponent.upper);
    }
}

static msfreq_status choose(msf_explainer *self, msf_findings *findings, msfreq_error *error)
{
    const msf_calendar *calendar = &self->lives.calendar;
    const uint32_t choices =
        calendar->period_starts[calendar->periods] - calendar->period_starts[1];
    const uint32_t *links = self->biographies.link_clock;
    const bool is_recounted = self->is_changing || self->biographies.is_echo;
    msf_explanation *found = findings->explanations;
    MSF_TRY(try_mixtures(self, error));
    findings->causes = 0;
    findings->is_average = self->is_changing;
    findings->echoes = links[self->history->end] - links[self->history->first] - choices;
    for (unsigned causes = is_recounted ? 0 : 1; causes < MSF_EXPLANATIONS; causes++) {
        if (causes & ~self->allowed)
            continue;
        MSF_TRY(describe(self, causes, &found[causes], error));
        if (!self->may_choose || found[causes].bic < found[findings->causes].bic)
            findings->causes = causes;
    }
    msf_ascent_copy(&self->best, &self->fits[findings->causes]);
    self->best_groups = self->groups[findings->causes];
    return try_bends(self, findings, error);
}

/* Finds whether windows take a fit below the BIC `to_beat`, with exponents that differ enough. */
static msfreq_status try_windows(msf_explainer *self, const msf_ascent *fit, unsigned groups,
                                 double to_beat, bool *has_changed, msfreq_error *error)
{
    msf_ascent_copy(&self->scratch, fit);
    MSF_TRY(try_groups(self, groups | MSF_FREE_WINDOWS, to_beat, has_changed, error));
    double least = INFINITY, most = -INFINITY;
    for (size_t period = 1; period < self->lives.calendar.periods; period++) {
        least = fmin(least, self->scratch.point[MSF_FIRST_PERIOD + period]);
        most = fmax(most, self->scratch.point[MSF_FIRST_PERIOD + period]);
    }
    *has_changed &= most - least > SAME_EXPONENT;
    return MSFREQ_OK;
}

/* An exponent that changes would pass for another cause, or for a bend in the kernel. So this finds
 * whether the chosen explanation, or a simpler one, does better with an exponent for each window.
 */
static msfreq_status detect_change(msf_explainer *self, const msf_findings *findings,
                                   bool *has_changed, msfreq_error *error)
{
    const double freedom = (double)self->lives.calendar.periods - 2;
    const double price = freedom + CHANGE_DEVIATIONS * sqrt(2 * freedom);
    const double to_beat = bic_of(self, &self->best, self->best_groups) - price;
    const unsigned leader = findings->causes;
    *has_changed = false;
    if (freedom == 0)
        return MSFREQ_OK;
    MSF_TRY(try_windows(self, &self->best, self->best_groups, to_beat, has_changed, error));
    for (unsigned causes = self->may_choose ? 0 : leader; causes <= leader; causes++) {
        if (*has_changed || causes & ~leader || self->groups[causes] == self->best_groups)
            continue;
        MSF_TRY(try_windows(self, &self->fits[causes], self->groups[causes], to_beat, has_changed,
                            error));
    }
    return MSFREQ_OK;
}

/* Finds the log-likelihood of the chosen explanation with one exponent for all the windows. */
static msfreq_status fit_steady(msf_explainer *self, double *value, msfreq_error *error)
{
    msf_ascent *fit = &self->scratch;
    msf_ascent_copy(fit, &self->best);
    if (self->is_changing) {
        const size_t periods = self->lives.calendar.periods;
        fit->point[MSF_FIRST_PERIOD] -= msf_likelihood_mean_change(&self->likelihood, fit->point);
        memset(fit->point + MSF_FIRST_PERIOD + 1, 0, (periods - 1) * sizeof *fit->point);
        fit->steps_taken = 0;
        self->likelihood.groups = self->best_groups & ~(unsigned)MSF_FREE_WINDOWS;
        MSF_TRY(msf_ascent_evaluate(fit, error));
        MSF_TRY(climb(self, fit, self->likelihood.groups, error));
    }
    *value = fit->value;
    return MSFREQ_OK;
}

/* Holds the overall exponent of the chosen explanation, so that each window's is one variable. */
static msfreq_status climb_windows(msf_explainer *self, msfreq_error *error)
{
    msf_ascent *fit = &self->windowed;
    msf_ascent_copy(fit, &self->best);
    const double mean = msf_likelihood_mean_change(&self->likelihood, fit->point);
    for (size_t period = 0; period < self->lives.calendar.periods; period++)
        fit->point[MSF_FIRST_PERIOD + period] -= mean;
    fit->steps_taken = 0;
    msf_likelihood_free_groups(&self->likelihood, self->best_groups | MSF_FREE_WINDOWS, fit->point,
                               fit->scales);
    fit->scales[MSF_EXPONENT] = 0;
    MSF_TRY(msf_ascent_evaluate(fit, error));
    return msf_ascent_climb(fit, MSF_HOLD_NONE, 0, tolerance_of(self), error);
}

/* Gives each window its own exponent, and tests that against one for all. */
static msfreq_status fit_windows(msf_explainer *self, msf_findings *findings, msfreq_error *error)
{
    const msfreq_events *events = self->history->events;
    const msf_calendar *calendar = &self->lives.calendar;
    const msf_ascent *fit = &self->windowed;
    double steady;
    MSF_TRY(fit_steady(self, &steady, error));
    self->likelihood.averages_windows = false;
    MSF_TRY(climb_windows(self, error));
    findings->window_count = calendar->periods - 1;
    findings->change_statistic = 2 * fmax(fit->value - steady, 0);
    findings->change_p_value =
        msf_chi_squared_tail(findings->change_statistic, (unsigned)findings->window_count - 1);
    const double overall = findings->explanations[findings->causes].exponent.value;
    for (size_t period = 1; period < calendar->periods; period++) {
        msf_exponent_estimate change;
        MSF_TRY(msf_profile(fit, &self->scratch, MSF_FIRST_PERIOD + period, tolerance_of(self),
                            &change, error));
        findings->windows[period - 1] =
            (msf_time_window){msf_event_time(events, calendar->period_events[period]),
                              msf_event_time(events, calendar->period_events[period + 1] - 1),
                              calendar->period_starts[period + 1] - calendar->period_starts[period],
                              {overall + change.value, change.standard_error,
                               overall + change.lower, overall + change.upper}};
    }
    self->likelihood.averages_windows = true;
    return MSFREQ_OK;
}

static void release_fits(msf_explainer *self)
{
    for (size_t i = 0; i < MSF_EXPLANATIONS; i++)
        msf_ascent_release(&self->fits[i]);
    msf_ascent_release(&self->scratch);
    msf_ascent_release(&self->best);
    msf_ascent_release(&self->windowed);
    msf_likelihood_release(&self->likelihood);
    msf_lives_release(&self->lives);
}

/* Builds the lives from the biographies as they now are, and fits the explanations to them. */
static msfreq_status fit_afresh(msf_explainer *self, double exponent, msfreq_error *error)
{
    const msfreq_analyser *analyser = self->analyser;
    const size_t unasked = self->is_changing              ? WINDOWS_TO_FOLLOW
                           : self->allowed == MSF_BY_BOTH ? WINDOWS_TO_TEST
                                                          : 1;
    const bool is_asked = analyser->windows > 1;
    const uint64_t sweeps = self->likelihood.sweeps;
    release_fits(self);
    MSF_TRY(msf_lives_build(&self->lives, self->history, &self->biographies,
                            (msf_window_plan){is_asked ? analyser->windows : unasked, is_asked},
                            msf_threads_resolve(analyser->threads), error));
    MSF_TRY(msf_likelihood_start(&self->likelihood, &self->lives, analyser, error));
    self->likelihood.sweeps = sweeps;
    self->likelihood.averages_windows = true;
    msf_ascent *const ascents[] = {&self->fits[0], &self->fits[1], &self->fits[2],  &self->fits[3],
                                   &self->scratch, &self->best,    &self->windowed, nullptr};
    for (size_t i = 0; ascents[i]; i++)
        if (!msf_ascent_start(ascents[i], msf_likelihood_at, &self->likelihood,
                              self->likelihood.parameters.size))
            return MSF_NO_MEMORY(error);
    return fit_explanations(self, exponent, error);
}

static msfreq_status mark_echoes(msf_explainer *self, msfreq_error *error)
{
    double *fitness = msf_allocate(self->lives.length, sizeof *fitness);
    msfreq_status status =
        fitness ? msf_explainer_sweep(self, MSF_BY_BOTH, fitness, error) : MSF_NO_MEMORY(error);
    if (status == MSFREQ_OK)
        status = msf_find_echoes(&self->biographies, self->history, &self->likelihood.sweep,
                                 fitness, &self->marking, error);
    free(fitness);
    return status;
}

/* Echoes are judged by a fit, which they distort until they are marked. So the two take turns. */
static msfreq_status fit_without_echoes(msf_explainer *self, double exponent, msfreq_error *error)
{
    MSF_TRY(fit_afresh(self, exponent, error));
    for (int round = 0; self->allowed == MSF_BY_BOTH && round < MOST_BURST_ROUNDS; round++) {
        MSF_TRY(mark_echoes(self, error));
        if (!self->marking.has_changed)
            break;
        MSF_TRY(fit_afresh(self, exponent, error));
    }
    return MSFREQ_OK;
}

msfreq_status msf_explain(msf_explainer *self, const msf_history *history,
                          const msfreq_analyser *analyser, msf_findings *findings,
                          msfreq_error *error)
{
    self->history = history;
    self->analyser = analyser;
    self->may_choose = analyser->causes == MSF_BY_ANY;
    self->allowed = self->may_choose ? MSF_BY_BOTH : analyser->causes;
    MSF_TRY(msf_biographies_write(&self->biographies, history, &analyser->progress, error));
    const double exponent = findings->explanations[0].exponent.value;
    MSF_TRY(fit_without_echoes(self, exponent, error));
    MSF_TRY(choose(self, findings, error));
    if (self->allowed == MSF_BY_BOTH)
        MSF_TRY(detect_change(self, findings, &self->is_changing, error));
    if (self->is_changing) {
        MSF_TRY(fit_afresh(self, exponent, error));
        MSF_TRY(choose(self, findings, error));
    }
    if (analyser->windows > 1 || (self->is_changing && self->lives.calendar.periods > 2))
        MSF_TRY(fit_windows(self, findings, error));
    weigh_rivals(self, findings);
    return MSFREQ_OK;
}

msfreq_status msf_explainer_revisit(msf_explainer *self, msfreq_error *error)
{
    self->likelihood.groups = self->best_groups;
    return msf_ascent_evaluate(&self->best, error);
}

msfreq_status msf_explainer_sweep(msf_explainer *self, unsigned causes, double *fitness,
                                  msfreq_error *error)
{
    self->likelihood.groups = self->groups[causes];
    self->likelihood.sweep.fitness = fitness;
    const msfreq_status status = msf_ascent_evaluate(&self->fits[causes], error);
    self->likelihood.sweep.fitness = nullptr;
    return status;
}

void msf_explainer_release(msf_explainer *self)
{
    release_fits(self);
    msf_biographies_release(&self->biographies);
}
