#include "tail/index.h"

#include <math.h>

/* The kernel estimator (Groeneboom, Lopuhaä and de Wolf, 2003) has one sum weighted by the rank and
 * two by the rank to the power 0.6. Its kernel is a polynomial in rank², so all three follow from
 * running sums, whatever the number of items. */
static const double FIRST_POWER[2] = {1, 0.6};

typedef struct kernel {
    double scale, terms[MSF_KERNEL_TERMS];
} kernel;

static const kernel BIWEIGHT = {15.0 / 8, {1, -2, 1, 0}}, TRIWEIGHT = {35.0 / 16, {1, -3, 3, -1}};

void msf_descend(msf_descent *descent, const msf_band *band, uint64_t count)
{
    const double before = descent->excess.sum[0], rank = before + (double)count;
    msf_excess_lower(&descent->excess, band->width + band->gap);
    msf_excess_add(&descent->excess, &band->one_item, (double)count);
    /* The band's width is shared among its ranks as a power law would share it, and its gap comes
     * after the last. The first band starts from rank 0, so it shares its width evenly. */
    const bool spreads = rank - before > 1e-6 * rank, is_first = before == 0;
    const double spread = !spreads ? 0 : is_first ? band->width : band->width / log(rank / before);
    const double at_end = spreads ? band->gap : band->gap + band->width;
    for (size_t sum = 0; sum < 2; sum++) {
        double power = sum ? pow(rank, FIRST_POWER[sum]) : rank;
        for (size_t term = 0; term < MSF_KERNEL_TERMS; term++) {
            const double integral = (power - descent->powers[sum][term]) /
                                    (FIRST_POWER[sum] + 2 * (double)term + is_first);
            descent->spacings[sum][term] += spread * integral + at_end * power;
            descent->powers[sum][term] = power;
            power *= rank * rank;
        }
    }
}

static double kernel_index(const kernel *shape, double scaled[2][MSF_KERNEL_TERMS])
{
    double positive_part = 0, plain = 0, sloped = 0;
    for (size_t term = 0; term < MSF_KERNEL_TERMS; term++) {
        positive_part += shape->terms[term] * scaled[0][term];
        plain += shape->terms[term] * scaled[1][term];
        sloped += shape->terms[term] * scaled[1][term] * (FIRST_POWER[1] + 2 * (double)term + 1);
    }
    /* Where all the values are tied, `plain` is only rounding error. */
    return plain > 1e-9 * scaled[1][0] ? shape->scale * positive_part - 1 + sloped / plain : NAN;
}

msf_indices msf_indices_of(const msf_descent *descent)
{
    const double *sum = descent->excess.sum;
    const double m1 = sum[1] / sum[0], m2 = sum[2] / sum[0], m3 = sum[3] / sum[0];
    const double variation = 1 - m1 * m1 / m2;
    const double moments = variation > 1e-9 ? m1 + 1 - 0.5 / variation : NAN;
    const double third_moments = sqrt(m2 / 2) + 1 - 2 / (3 * (1 - m1 * m2 / m3));
    double scaled[2][MSF_KERNEL_TERMS];
    for (size_t i = 0; i < 2; i++)
        for (size_t term = 0; term < MSF_KERNEL_TERMS; term++)
            scaled[i][term] = descent->spacings[i][term] / descent->powers[i][term];
    const double biweight = kernel_index(&BIWEIGHT, scaled);
    return (msf_indices){
        {m1, moments, biweight},
        {m2 - 2 * m1 * m1, moments - third_moments, biweight - kernel_index(&TRIWEIGHT, scaled)}};
}

msfreq_status msf_indices_of_largest(msf_table table, uint64_t items, msf_indices *indices,
                                     double *threshold, msfreq_error *error)
{
    msf_bands bands;
    const msfreq_status status = msf_bands_of_largest(table, items, &bands, error);
    msf_descent descent = {};
    for (size_t i = 0; i < bands.length; i++) {
        msf_descend(&descent, &bands.at[i], bands.counts[i]);
        *threshold = bands.at[i].threshold;
    }
    *indices = msf_indices_of(&descent);
    msf_bands_release(&bands);
    return status;
}
