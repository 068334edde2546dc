#include "attach/measure/parameters.h"

#include "base/memory.h"

#include <math.h>

static constexpr int FEWEST_PAST_A_BEND = 50; /* attachments */

/* Items born in the log stand alone if they have this many attachments, and this share. */
static constexpr double FEWEST_TO_NEWBORN = 200;
static constexpr double LEAST_NEWBORN_SHARE = 0.02;
static constexpr double KNOT_SPACING = 1.1; /* in the logarithm of age */
static size_t add_parameter(msf_parameters *self, msf_parameter_group group)
{
    if (msf_reserve(&self->at, &self->capacity, self->size + 1, sizeof *self->at))
        self->at[self->size++] = (msf_parameter){group, 0};
    else
        self->failed = true;
    return self->size - 1;
}

static void add_term(msf_parameters *self, size_t parameter, size_t factor, double coefficient)
{
    self->failed |=
        !msf_reserve(&self->terms, &self->term_capacity, self->term_count + 1, sizeof *self->terms);
    if (self->failed || coefficient == 0)
        return;
    self->terms[self->term_count++] =
        (msf_linear_term){(uint32_t)parameter, (uint32_t)factor, coefficient};
    self->at[parameter].information += self->lives->hits[factor] * coefficient * coefficient;
}

/* Log degree is measured from its mean in each era, so that the eras' factors need not move when
 * the exponent does. */
static void add_power(msf_parameters *self, size_t parameter, size_t first_period, size_t end)
{
    const msf_lives *lives = self->lives;
    for (size_t row = 0; row < msf_state_rows(lives); row++) {
        const size_t period = row % lives->calendar.periods;
        for (size_t level = 1; period >= first_period && period < end && level < lives->levels;
             level++)
            add_term(self, parameter, msf_state_factor(lives, row, level),
                     lives->level_logs[level]);
    }
    if (self->failed)
        return;
    const double uncentred = self->at[parameter].information;
    const size_t *eras = lives->calendar.period_eras;
    for (size_t era = eras[first_period]; era < eras[end]; era++) {
        const size_t factor = lives->tables.eras + era;
        add_term(self, parameter, factor, -lives->era_log_degrees[era] / lives->hits[factor]);
    }
    double *information = &self->at[parameter].information;
    *information = fmax(uncentred - (*information - uncentred), uncentred / 50);
}

/* An item that starts with a high degree is likely to be a fit one. */
static void add_entry_power(msf_parameters *self, msf_parameter_group group, size_t first)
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

static bool has_enough_newborn(const msf_lives *lives)
{
    const double total = lives->calendar.era_starts[lives->calendar.eras];
    double newborn = 0;
    for (size_t level = 0; level < lives->levels; level++)
        newborn += lives->hits[lives->tables.entries + level];
    return newborn < total && newborn >= fmax(FEWEST_TO_NEWBORN, LEAST_NEWBORN_SHARE * total);
}

/* Initial items have a level and a trend of their own and, if they are set apart, their own
 * exponent for what they gain in the log. */
static void add_initial_items(msf_parameters *self)
{
    const msf_lives *lives = self->lives;
    const msf_calendar *calendar = &lives->calendar;
    const size_t entries = lives->tables.entries + lives->levels;
    add_entry_power(self, self->sets_initial_apart ? MSF_FREE_INITIAL : MSF_FREE_FITNESS, entries);
    const size_t scale = add_parameter(self, MSF_FREE_INITIAL);
    for (size_t level = 0; level < lives->levels; level++)
        add_term(self, scale, entries + level, 1);
    const size_t trend =
        add_parameter(self, self->sets_initial_apart ? MSF_FREE_INITIAL : MSF_FREE_AGE);
    for (size_t span = 0; span < calendar->spans; span++)
        add_term(self, trend, lives->tables.spans + calendar->spans + span,
                 log1p(msf_span_age(calendar, (double)span + 0.5) / calendar->duration));
    if (!self->sets_initial_apart)
        return;
    const size_t exponent = add_parameter(self, MSF_FREE_INITIAL);
    for (size_t level = 1; level < lives->levels; level++) {
        add_term(self, exponent, entries + level, -lives->level_logs[level]);
        for (size_t row = calendar->periods; row < msf_state_rows(lives); row++)
            add_term(self, exponent, msf_state_factor(lives, row, level), lives->level_logs[level]);
    }
    if (!self->failed) /* the two kinds of term nearly cancel */
        self->at[exponent].information = self->at[scale].information / 4;
}

/* Degree 0 has a rate of its own. Items that were never seen there may be of another kind. */
static void add_degree_0(msf_parameters *self)
{
    const msf_lives *lives = self->lives;
    const size_t earlier = add_parameter(self, MSF_FREE_ALWAYS);
    const size_t explained = add_parameter(self, MSF_FREE_ALWAYS);
    for (size_t row = 0; row < msf_state_rows(lives); row++)
        add_term(self, row % lives->calendar.periods ? explained : earlier,
                 msf_state_factor(lives, row, 0), 1);
    const size_t unseen = add_parameter(self, MSF_FREE_FITNESS);
    for (size_t level = 1; level < lives->levels; level++)
        add_term(self, unseen, lives->tables.entries + level, 1);
}

/* A quadratic B-spline with even knots. It holds any power of the age exactly. */
static void add_ageing(msf_parameters *self)
{
    const msf_lives *lives = self->lives;
    const msf_calendar *calendar = &lives->calendar;
    const double range = log1p(calendar->duration / calendar->curve_offset);
    const double pieces = ceil(range / KNOT_SPACING);
    self->first_knot = self->size;
    self->knots = (size_t)pieces + 2;
    for (size_t i = 0; i < self->knots; i++)
        add_parameter(self, MSF_FREE_AGE);
    for (size_t span = 0; span < calendar->spans; span++) {
        const double place = log1p(msf_typical_age(lives, span) / calendar->curve_offset) / range;
        const double piece = fmin(floor(place * pieces), pieces - 1);
        const double t = fmin(place * pieces - piece, 1);
        const double weights[] = {(1 - t) * (1 - t) / 2, 0.5 + t * (1 - t), t * t / 2};
        for (size_t i = 0; i < MSF_LENGTH(weights); i++)
            add_term(self, self->first_knot + (size_t)piece + i, lives->tables.spans + span,
                     weights[i]);
    }
}

/* Adds a tent over the levels from `first` to `last`, in every period. */
static void add_bend(msf_parameters *self, size_t first, size_t peak, size_t last)
{
    const msf_lives *lives = self->lives;
    const double *logs = lives->level_logs;
    const size_t parameter = add_parameter(self, MSF_FREE_BENDS);
    for (size_t row = 0; row < msf_state_rows(lives); row++)
        for (size_t level = first + 1; level < last; level++) {
            const double foot = logs[level <= peak ? first : last];
            add_term(self, parameter, msf_state_factor(lives, row, level),
                     (logs[level] - foot) / (logs[peak] - foot));
        }
}

/* Kernels bend most at low degrees, so the knots are closest there. More data get more knots. */
static void add_bends(msf_parameters *self)
{
    const msf_lives *lives = self->lives;
    const double *logs = lives->level_logs;
    double total = lives->calendar.era_starts[lives->calendar.eras];
    for (size_t row = 0; row < msf_state_rows(lives); row++)
        total -= lives->hits[msf_state_factor(lives, row, 0)];
    const double spacing = 6 * pow(total, -0.2);
    size_t first = 0, peak = 0;
    double left = total;
    for (size_t level = 1; level < lives->levels; level++) {
        for (size_t row = 0; row < msf_state_rows(lives); row++)
            left -= lives->hits[msf_state_factor(lives, row, level)];
        const bool is_apart = !peak || logs[level] >= logs[peak] + spacing * (1 + logs[peak] / 2);
        if (level + 1 < lives->levels && (left == total || left < FEWEST_PAST_A_BEND || !is_apart))
            continue;
        if (first)
            add_bend(self, first, peak, level);
        first = peak;
        peak = level;
    }
}

bool msf_parameters_list(msf_parameters *self, const msf_lives *lives)
{
    *self = (msf_parameters){.lives = lives, .sets_initial_apart = has_enough_newborn(lives)};
    const size_t periods = lives->calendar.periods;
    add_power(self, add_parameter(self, MSF_FREE_ALWAYS), 0, periods);
    for (size_t i = 0; i < MSF_LAW_PARAMETERS; i++)
        add_parameter(self, i == MSF_LAW_SPREAD ? MSF_FREE_FITNESS : MSF_FREE_MIXTURE);
    for (size_t i = 0; i < MSF_LAW_PARAMETERS; i++)
        add_parameter(self, i == MSF_LAW_SPREAD && self->sets_initial_apart ? MSF_FREE_INITIAL
                                                                            : MSF_FREE_NEVER);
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
    return !self->failed;
}

size_t msf_parameters_count(const msf_parameters *self, unsigned groups)
{
    size_t others = 0, knots = 0;
    for (size_t i = 0; i < self->size - self->lives->calendar.eras; i++)
        if (self->at[i].group & groups && self->at[i].information > 0)
            ++*(msf_is_knot(self, i) ? &knots : &others);
    /* The eras' factors already set the overall level, which the spline could also do. */
    return others + knots - (knots > 0);
}

void msf_parameters_release(msf_parameters *self)
{
    free(self->at);
    free(self->terms);
}
