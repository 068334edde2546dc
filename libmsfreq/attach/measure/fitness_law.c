#include "attach/measure/fitness_law.h"

#include "base/memory.h"
#include "numeric/special.h"
#include "numeric/vector_math.h"

#include <math.h>
#include <string.h>

static constexpr double LEAST_VARIANCE = 1e-9; /* keeps the formulas away from 0 / 0 */

/* What a parameter adds to the logarithm of a gamma's share, before the shares are scaled to 1. */
static double share_slope(size_t parameter, size_t gamma)
{
    const double place = (double)gamma;
    return parameter == MSF_LAW_ODDS ? place : place * (1 - place) / 2;
}

msf_fitness_law msf_fitness_law_of(const double *parameters, bool is_mixed)
{
    const double spread = parameters[MSF_LAW_SPREAD];
    msf_fitness_law law = {spread, spread * spread + LEAST_VARIANCE, is_mixed, {1}, {1}};
    double total = 1, mass = 1;
    for (size_t k = 1; is_mixed && k < MSF_GAMMAS; k++) {
        law.shares[k] = exp(share_slope(MSF_LAW_ODDS, k) * parameters[MSF_LAW_ODDS] +
                            share_slope(MSF_LAW_TAPER, k) * parameters[MSF_LAW_TAPER]);
        law.means[k] = exp((double)k * parameters[MSF_LAW_GAP]);
        total += law.shares[k];
        mass += law.shares[k] * law.means[k];
    }
    for (size_t k = 0; k < MSF_GAMMAS; k++) {
        law.shares[k] /= total;
        law.means[k] *= total / mass;
    }
    return law;
}

typedef struct gamma_batch {
    double logs[MSF_ITEMS_AT_ONCE], fitness[MSF_ITEMS_AT_ONCE];
} gamma_batch;

static void infer_gamma(double variance, double mean, const double *attachments,
                        const double *exposures, size_t length, gamma_batch *batch)
{
    for (size_t i = 0; i < length; i++) {
        batch->logs[i] = variance * mean * exposures[i];
        batch->fitness[i] = mean * (1 + variance * attachments[i]) / (1 + batch->logs[i]);
    }
    msf_log1p_all(batch->logs, length, batch->logs);
}

static void infer_mixture(const msf_fitness_law *law, const double *attachments,
                          const double *exposures, size_t length, double *fitness,
                          msf_fitness_sums *sums)
{
    const double shape = 1 / law->variance;
    gamma_batch gammas[MSF_GAMMAS];
    double odds[MSF_GAMMAS][MSF_ITEMS_AT_ONCE], largest[MSF_ITEMS_AT_ONCE];
    for (size_t k = 0; k < MSF_GAMMAS; k++) {
        infer_gamma(law->variance, law->means[k], attachments, exposures, length, &gammas[k]);
        const double log_share = log(law->shares[k]), log_mean = log(law->means[k]);
        for (size_t i = 0; i < length; i++) {
            odds[k][i] = log_share + attachments[i] * log_mean -
                         (shape + attachments[i]) * gammas[k].logs[i];
            largest[i] = k ? MSF_MAX(largest[i], odds[k][i]) : odds[k][i];
        }
    }
    double totals[MSF_ITEMS_AT_ONCE] = {};
    for (size_t k = 0; k < MSF_GAMMAS; k++) {
        for (size_t i = 0; i < length; i++)
            odds[k][i] -= largest[i];
        msf_exp_all(odds[k], length, odds[k]);
        for (size_t i = 0; i < length; i++)
            totals[i] += odds[k][i];
    }
    for (size_t i = 0; i < length; i++) {
        const double scale = 1 / totals[i];
        double expected = 0;
        for (size_t k = 0; k < MSF_GAMMAS; k++) {
            const double chance = odds[k][i] * scale;
            expected += chance * gammas[k].fitness[i];
            sums->logs += chance * gammas[k].logs[i];
            sums->items[k] += chance;
            sums->surplus[k] += chance * (attachments[i] - gammas[k].fitness[i] * exposures[i]);
        }
        fitness[i] = expected;
    }
    msf_log_all(totals, length, totals);
    for (size_t i = 0; i < length; i++)
        sums->value += largest[i] + totals[i];
}

void msf_fitness_infer(const msf_fitness_law *law, const double *attachments,
                       const double *exposures, size_t length, double *fitness,
                       msf_fitness_sums *sums)
{
    if (length == 0)
        return;
    msf_fitness_sums part = {}; /* summing in two stages loses fewer digits */
    if (law->is_mixed) {
        infer_mixture(law, attachments, exposures, length, fitness, &part);
    } else {
        gamma_batch only;
        infer_gamma(law->variance, 1, attachments, exposures, length, &only);
        const double shape = 1 / law->variance;
        for (size_t i = 0; i < length; i++) {
            fitness[i] = only.fitness[i];
            part.value -= (shape + attachments[i]) * only.logs[i];
            part.logs += only.logs[i];
        }
    }
    sums->value += part.value;
    sums->logs += part.logs;
    for (size_t k = 0; k < MSF_GAMMAS; k++) {
        sums->items[k] += part.items[k];
        sums->surplus[k] += part.surplus[k];
    }
}

static double stirling_gap(double shape, double attachments)
{
    return msf_stirling_error(shape + attachments) - msf_stirling_error(shape);
}

/* The term in z and v alone is the sum of log(1 + iv) over i < z. Stirling's formula gives it in a
 * form that keeps its digits as v goes to 0. */
static double sum_rising_terms(msf_table table, double variance, double *slope)
{
    const double shape = 1 / variance, step = 1e-4;
    double sum = 0;
    for (size_t row = 0; row < table.rows; row++) {
        const double z = (double)table.degrees[row], count = (double)table.counts[row];
        const double growth = log1p(z * variance);
        const double gap_slope =
            (stirling_gap(shape * (1 - step), z) - stirling_gap(shape * (1 + step), z)) / 2 / step;
        sum += count * ((shape + z - 0.5) * growth - z + stirling_gap(shape, z));
        *slope += count * (shape * (z - shape * growth + gap_slope) - z / (1 + z * variance) / 2);
    }
    return sum;
}

double msf_fitness_likelihood(const msf_fitness_law *law, const msf_fitness_sums *sums,
                              const msfreq_dataset *attachments, double *slopes)
{
    const double items = (double)(attachments->items + attachments->zeros);
    const double surplus = (double)attachments->size - sums->expected;
    double slope = (sums->logs / law->variance - sums->expected) / law->variance;
    const double rising = sum_rising_terms(attachments->table, law->variance, &slope);
    memset(slopes, 0, MSF_LAW_PARAMETERS * sizeof *slopes);
    slopes[MSF_LAW_SPREAD] = 2 * law->spread * slope;
    /* Whatever would raise the mean fitness lowers every mean instead, which costs the surplus. */
    for (size_t k = 1; law->is_mixed && k < MSF_GAMMAS; k++) {
        const double share = law->shares[k], mass = share * law->means[k];
        const double pull = sums->items[k] - items * share - surplus * (mass - share);
        slopes[MSF_LAW_ODDS] += share_slope(MSF_LAW_ODDS, k) * pull;
        slopes[MSF_LAW_TAPER] += share_slope(MSF_LAW_TAPER, k) * pull;
        slopes[MSF_LAW_GAP] += (double)k * (sums->surplus[k] - surplus * mass);
    }
    return sums->value + rising;
}

void msf_fitness_information(const msf_fitness_law *law, const msfreq_dataset *attachments,
                             double *information)
{
    const msf_table table = attachments->table;
    const double variance = fmax(law->variance, 0.01);
    double precision = 0, squares = 0;
    for (size_t row = 0; row < table.rows; row++) {
        const double z = (double)table.degrees[row], each = z / (1 + variance * z);
        precision += (double)table.counts[row] * each;
        squares += (double)table.counts[row] * each * each;
    }
    information[MSF_LAW_SPREAD] = 2 * variance * squares;
    information[MSF_LAW_ODDS] = (double)attachments->items / 16;
    information[MSF_LAW_TAPER] = (double)attachments->items / 64;
    information[MSF_LAW_GAP] = precision / 4;
}

double msf_fitness_deviation(const msf_fitness_law *law)
{
    double between = 0;
    for (size_t k = 0; k < MSF_GAMMAS; k++)
        between += law->shares[k] * (law->means[k] - 1) * (law->means[k] - 1);
    return sqrt(law->spread * law->spread * (1 + between) + between);
}
