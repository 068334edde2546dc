#include "attach/measure/own_ageing.h"

#include "base/memory.h"

#include <math.h>

/* The slope's variance is tried from 2 to the minus this, doubling up to 1. */
static constexpr int HALVINGS = 10;

/* The number of a span, as the deviations by which it is past that of the average attachment. */
typedef struct age_scale {
    double mean, deviation;
} age_scale;

static age_scale scale_of(const msf_lives *lives)
{
    const double *hits = lives->hits + lives->tables.spans;
    double count = 0, sum = 0, squares = 0;
    for (size_t span = 0; span < lives->calendar.spans; span++) {
        count += hits[span];
        sum += hits[span] * (double)span;
        squares += hits[span] * (double)(span * span);
    }
    const double mean = sum / count;
    return (age_scale){mean, sqrt(squares / count - mean * mean)};
}

/* Each call weighs the exposures by one more power of the scaled age. */
static void expose_by_age(msf_sweep *sweep, age_scale scale, double *exposures)
{
    const msf_lives *lives = sweep->lives;
    for (size_t span = 0; span < lives->calendar.spans; span++)
        sweep->factors[lives->tables.spans + span] *= ((double)span - scale.mean) / scale.deviation;
    sweep->exposures = exposures;
    msf_sweep_run(sweep);
    sweep->exposures = nullptr;
}

/* Each item's log-likelihood is taken as a parabola in its slope, with these two coefficients. */
static double best_gain(const double *scores, const double *information, size_t length)
{
    double best = 0;
    for (int halvings = HALVINGS; halvings >= 0; halvings--) {
        const double variance = ldexp(1, -halvings);
        double gain = 0;
        for (size_t i = 0; i < length; i++) {
            const double growth = 1 + variance * information[i];
            gain += (variance * scores[i] * scores[i] / growth - log(growth)) / 2;
        }
        if (!(gain > best))
            break;
        best = gain;
    }
    return best;
}

msfreq_status msf_gain_of_own_ageing(msf_sweep *sweep, const double *fitness, double *gain,
                                     msfreq_error *error)
{
    const msf_lives *lives = sweep->lives;
    const age_scale scale = scale_of(lives);
    *gain = 0;
    if (!(scale.deviation > 0))
        return MSFREQ_OK;
    double *scores = msf_allocate(lives->length, 2 * sizeof *scores);
    if (!scores)
        return MSF_NO_MEMORY(error);
    double *information = scores + lives->length;
    expose_by_age(sweep, scale, scores);
    expose_by_age(sweep, scale, information);
    const double variance = pow(msf_fitness_deviation(&sweep->kinds[MSF_ORDINARY].law), 2);
    const size_t first = lives->initial_items;
    for (size_t i = first; i < lives->length; i++) {
        const double attachments = lives->at[i].attachments, expected = fitness[i] * scores[i];
        const double unknown_fitness =
            expected * expected * variance / (1 + variance * attachments);
        scores[i] = (lives->span_sums[i] - attachments * scale.mean) / scale.deviation - expected;
        information[i] = fmax(fitness[i] * information[i] - unknown_fitness, 0);
    }
    *gain = best_gain(scores + first, information + first, lives->length - first);
    free(scores);
    return MSFREQ_OK;
}
