#include "attach/measure/fitness_law.h"

#include "numeric/special.h"
#include "numeric/vector_math.h"

#include <math.h>

static const double LEAST_VARIANCE = 1e-9; /* keeps the formulas away from 0 / 0 */

msf_fitness_law msf_fitness_law_of(const double *parameters, bool is_mixed)
{
    const double spread = parameters[MSF_LAW_SPREAD];
    const double odds = parameters[MSF_LAW_ODDS], gap = parameters[MSF_LAW_GAP];
    const double share = is_mixed ? 1 / (1 + exp(-odds)) : 0, mean = 1 / (1 + share * expm1(gap));
    return (msf_fitness_law){spread, spread * spread + LEAST_VARIANCE, is_mixed, odds, gap,
                             share,  {mean, mean * exp(gap)}};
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

/* Adds what the second gamma changes, to sums that took every item to be of the first. */
static void add_second_gamma(const msf_fitness_law *law, const double *attachments,
                             const double *exposures, size_t length, const gamma_batch *first,
                             double *fitness, msf_fitness_sums *sums)
{
    gamma_batch second;
    infer_gamma(law->variance, law->means[1], attachments, exposures, length, &second);
    const double shape = 1 / law->variance;
    double odds[MSF_ITEMS_AT_ONCE], lesser[MSF_ITEMS_AT_ONCE] = {0}, logs[MSF_ITEMS_AT_ONCE];
    for (size_t i = 0; i < length; i++) {
        odds[i] = law->odds + attachments[i] * law->gap -
                  (shape + attachments[i]) * (second.logs[i] - first->logs[i]);
        lesser[i] = -fabs(odds[i]);
    }
    msf_exp_all(lesser, length, lesser);
    for (size_t i = 0; i < length; i++)
        logs[i] = 1 + lesser[i];
    msf_log_all(logs, length, logs);
    for (size_t i = 0; i < length; i++) {
        const double chance = (odds[i] > 0 ? 1 : lesser[i]) / (1 + lesser[i]);
        fitness[i] += chance * (second.fitness[i] - first->fitness[i]);
        sums->value += logs[i] + (odds[i] + fabs(odds[i])) / 2;
        sums->logs += chance * (second.logs[i] - first->logs[i]);
        sums->second_items += chance;
        sums->second_surplus += chance * (attachments[i] - second.fitness[i] * exposures[i]);
    }
}

void msf_fitness_infer(const msf_fitness_law *law, const double *attachments,
                       const double *exposures, size_t length, double *fitness,
                       msf_fitness_sums *sums)
{
    gamma_batch first;
    infer_gamma(law->variance, law->means[0], attachments, exposures, length, &first);
    const double shape = 1 / law->variance;
    msf_fitness_sums part = {0}; /* summing in two stages loses fewer digits */
    for (size_t i = 0; i < length; i++) {
        fitness[i] = first.fitness[i];
        part.value -= (shape + attachments[i]) * first.logs[i];
        part.logs += first.logs[i];
    }
    if (law->is_mixed)
        add_second_gamma(law, attachments, exposures, length, &first, fitness, &part);
    sums->value += part.value;
    sums->logs += part.logs;
    sums->second_items += part.second_items;
    sums->second_surplus += part.second_surplus;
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
    const double seen = (double)attachments->size, surplus = seen - sums->expected;
    double slope = (sums->logs / law->variance - sums->expected) / law->variance;
    const double rising = sum_rising_terms(attachments->table, law->variance, &slope);
    const double second_mass = law->share * law->means[1];
    slopes[MSF_LAW_SPREAD] = 2 * law->spread * slope;
    slopes[MSF_LAW_ODDS] =
        sums->second_items - items * law->share - surplus * (second_mass - law->share);
    slopes[MSF_LAW_GAP] = sums->second_surplus - surplus * second_mass;
    return sums->value + rising + items * log1p(-law->share) + seen * log(law->means[0]);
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
    information[MSF_LAW_GAP] = precision / 8;
}

double msf_fitness_deviation(const msf_fitness_law *law)
{
    const double between = law->share * (1 - law->share) * pow(law->means[1] - law->means[0], 2);
    return sqrt(law->spread * law->spread * (1 + between) + between);
}
