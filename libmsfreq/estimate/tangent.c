#include "estimate/tangent.h"

#include "base/memory.h"
#include "estimate/maximise.h"
#include "estimate/moments.h"

#include <math.h>

static void find_directions(msf_tangent *self, const msf_evidence *evidence,
                            const msf_family *family)
{
    if (family->search) {
        const msf_likelihood likelihood = {evidence, family};
        const msf_search_task task = msf_likelihood_task(&likelihood);
        unsigned unhindered;
        self->count = msf_search_nudge(&task, self->c, self->moved, &unhindered);
        for (unsigned face = MSF_BIT(self->count) - 1; face > 0; face--)
            if ((face & unhindered) == unhindered)
                self->faces[self->face_count++] = face;
        return;
    }
    const msf_basis basis = msf_basis_of(&evidence->points);
    for (size_t place = MSF_B1; place < MSF_COEFFICIENTS; place++) {
        double step[MSF_COEFFICIENTS] = {};
        step[place] = 1;
        if (family->free_places & MSF_BIT(place))
            msf_basis_move(&basis, step, 1,
                           memcpy(self->moved[self->count++], self->c, sizeof self->c));
    }
    /* A boundary holds the highest terms at 0. */
    for (size_t kept = self->count; kept > 0; kept--)
        self->faces[self->face_count++] = MSF_BIT(kept) - 1;
}

void msf_tangent_features(const msf_tangent *tangent, const double *x, const double *z,
                          size_t length, double *logs, double features[][MSF_BATCH])
{
    tangent->term->log_values(tangent->c, x, z, length, logs);
    for (size_t k = 0; k < tangent->count; k++) {
        tangent->term->log_values(tangent->moved[k], x, z, length, features[k]);
        for (size_t i = 0; i < length; i++)
            features[k][i] = features[k][i] - logs[i] - tangent->means[k];
    }
}

/* Beyond this, the square of a feature could overflow. */
static constexpr double FURTHEST_X = 1e130;

typedef struct tally {
    const msf_tangent *tangent;
    double above;
    double weight, weight_above, sums[MSF_MOST_FEATURES];
    msf_spread products;
} tally;

static void add_points(void *context, const double *x, const double *z, const double *weights,
                       size_t length)
{
    tally *self = context;
    double logs[MSF_BATCH], features[MSF_MOST_FEATURES][MSF_BATCH];
    msf_tangent_features(self->tangent, x, z, length, logs, features);
    for (size_t i = 0; i < length; i++) {
        if (weights[i] == 0 || x[i] > FURTHEST_X)
            continue;
        const double if_above = x[i] > self->above ? weights[i] : 0;
        self->weight += weights[i];
        self->weight_above += if_above;
        for (size_t k = 0; k < self->tangent->count; k++) {
            self->sums[k] += weights[i] * features[k][i];
            self->products.with_above[k] += if_above * features[k][i];
            for (size_t j = 0; j <= k; j++)
                self->products.covariance.at[k][j] += weights[i] * features[k][i] * features[j][i];
        }
    }
}

/* Adds a part of a mixture, of which it is this `share`. */
static void mix_in(tally *whole, const tally *part, double share)
{
    if (!(part->weight > 0 && share > 0))
        return;
    const double scale = share / part->weight;
    whole->weight += share;
    whole->weight_above += scale * part->weight_above;
    for (size_t k = 0; k < part->tangent->count; k++) {
        whole->sums[k] += scale * part->sums[k];
        whole->products.with_above[k] += scale * part->products.with_above[k];
        for (size_t j = 0; j <= k; j++)
            whole->products.covariance.at[k][j] += scale * part->products.covariance.at[k][j];
    }
}

static msf_spread spread_of(const tally *self)
{
    msf_spread spread = {};
    for (size_t k = 0; k < self->tangent->count; k++) {
        const double mean = self->sums[k] / self->weight;
        spread.with_above[k] =
            (self->products.with_above[k] - self->weight_above * mean) / self->weight;
        for (size_t j = 0; j <= k; j++)
            spread.covariance.at[j][k] = spread.covariance.at[k][j] =
                (self->products.covariance.at[k][j] - self->sums[j] * mean) / self->weight;
    }
    return spread;
}

static void measure_data(msf_tangent *self, const msf_points *points, double above)
{
    /* The sums are about the first point, since a feature's constant part can dwarf its spread. */
    double logs[MSF_BATCH], features[MSF_MOST_FEATURES][MSF_BATCH];
    msf_tangent_features(self, points->x, points->z, 1, logs, features);
    for (size_t k = 0; k < self->count; k++)
        self->means[k] = features[k][0];
    tally data = {.tangent = self, .above = above};
    for (size_t start = 0; start < points->length; start += MSF_BATCH)
        add_points(&data, points->x + start, points->z + start, points->weights + start,
                   MSF_MIN(points->length - start, MSF_BATCH));
    self->of_data = spread_of(&data);
    for (size_t k = 0; k < self->count; k++)
        self->means[k] += data.sums[k] / data.weight;
}

static void measure_model(msf_tangent *self, const msfreq_model *model, uint64_t key)
{
    tally whole = {.tangent = self};
    for (int is_above = 0; is_above <= (key < model->xmax); is_above++) {
        tally part = {.tangent = self, .above = is_above ? 0 : INFINITY};
        const double log_sum =
            msf_series_visit(&model->series, is_above ? key + 1 : model->xmin,
                             is_above ? model->xmax : key, false, add_points, &part);
        mix_in(&whole, &part, exp(log_sum - model->log_mass));
    }
    self->of_model = spread_of(&whole);
}

void msf_tangent_start(msf_tangent *tangent, const msf_evidence *evidence,
                       const msfreq_model *model, uint64_t key)
{
    *tangent = (msf_tangent){.term = model->family->term};
    memcpy(tangent->c, model->c, sizeof tangent->c);
    find_directions(tangent, evidence, model->family);
    measure_data(tangent, &evidence->points, msf_range_x(evidence->range, key));
    measure_model(tangent, model, key);
}
