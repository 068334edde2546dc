#include "attach/measure/crowding.h"

#include "numeric/slope.h"

#include <math.h>
#include <string.h>

static constexpr double STEP = 1e-5;
static constexpr size_t ERAS_APART = 8;

static double variance_of(const double *parameters, bool is_mixed)
{
    const msf_fitness_law law = msf_fitness_law_of(parameters, is_mixed);
    return pow(msf_fitness_deviation(&law), 2);
}

/* An item with m + 1 attachments, and the share p of all links while it gains them, adds
 * p (1 - 1 / √(1 + vm)). That is right to first order in the variance v. The higher orders are
 * those of like items that overlap at random, and whose rates fall exponentially. */
double msf_crowding_term(const msf_lives *lives, bool of_initial, const double *parameters,
                         bool is_mixed, double weight, double *slopes)
{
    const double *shares = lives->level_shares + (of_initial ? lives->levels : 0);
    const double variance = variance_of(parameters, is_mixed);
    double sum = 0, slope = 0;
    for (size_t level = 1; level < lives->levels; level++) {
        if (shares[level] == 0)
            continue;
        const double others = exp(lives->level_logs[level]), kept = 1 / sqrt(1 + variance * others);
        sum += shares[level] * (1 - kept);
        slope += shares[level] * others * kept * kept * kept / 2;
    }
    for (size_t i = 0; i < MSF_LAW_PARAMETERS; i++) {
        double moved[MSF_LAW_PARAMETERS];
        memcpy(moved, parameters, sizeof moved);
        moved[i] += STEP;
        const double above = variance_of(moved, is_mixed);
        moved[i] -= 2 * STEP;
        slopes[i] += weight * slope * (above - variance_of(moved, is_mixed)) / (2 * STEP);
    }
    return weight * sum;
}

/* The logarithm of the time that an era took for each attachment. */
static double log_wait(const msf_lives *lives, const msfreq_events *events, size_t era)
{
    const uint32_t *firsts = lives->calendar.era_events;
    return log((msf_event_time(events, firsts[era + 1]) - msf_event_time(events, firsts[era])) /
               lives->hits[lives->tables.eras + era]);
}

/* An era's factor is 1 over the sum of the rates. Only changes between nearby eras are compared, so
 * that slow trends do not count. */
double msf_crowding_weight(const msf_lives *lives, const msfreq_events *events,
                           const double *factors)
{
    factors += lives->tables.eras;
    msf_slope line = {};
    for (size_t era = ERAS_APART; era + 1 < lives->calendar.eras; era++) {
        const size_t earlier = era - ERAS_APART;
        msf_slope_add(&line, log(factors[era] / factors[earlier]),
                      log_wait(lives, events, era) - log_wait(lives, events, earlier),
                      lives->hits[lives->tables.eras + era]);
    }
    return 1 + (MSF_MOST_CROWDING_WEIGHT - 1) * fmin(fmax(msf_slope_of(&line), 0), 1);
}
