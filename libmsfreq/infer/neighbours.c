#include "infer/neighbours.h"

#include "domain/row_mass.h"
#include "estimate/moments.h"
#include "numeric/vector_math.h"

#include <math.h>

/* A floor allows for this many times the error that the check at the far end does. */
static constexpr double SPARE = 2;

/* Newton's step is taken to be wrong by this share of the movement so far, and by more as the
 * dropped items take their information with them. */
static constexpr double LEAST_ERROR = 0.05;
static constexpr double ERROR_PER_INFORMATION = 0.5;

/* Two fits of one candidate can differ by this much in their distance: by Newton's method, and by a
 * search that has only differences to go on. */
static constexpr double CLIMB_NOISE = 1e-7;
static constexpr double SEARCH_NOISE = 3e-6;

/* A model with less than this share on one side of the gap is far narrower than the data. That
 * share then grows by leaps, which no slope foretells. */
static constexpr double FAR_OUT = 0.01;

static constexpr double NOTHING = 1e-20; /* as a probability */

/* Within this much change in z and in log g, a trapezium is right to 1e-5. */
static constexpr double NEARLY_LEVEL = 0.005;

static double share_above(const msfreq_model *model, uint64_t key)
{
    return 1 - msf_probability_between(model, model->xmin, key);
}

/* Takes the gap on either side of `row` if it is the largest so far. */
static void look_at(msf_anchor *anchor, msf_table table, const double *tails, size_t row)
{
    const msfreq_model *model = &anchor->model;
    const uint64_t keys[2] = {table.degrees[row] - 1, msf_row_end(table, row, model)};
    double above = share_above(model, keys[0]);
    for (size_t side = 0; side < 2; side++) {
        if (side)
            above -= exp(msf_row_log_mass(table, row, model) - model->log_mass);
        const double gap = fabs(above - tails[row + side] / tails[anchor->row]);
        if (gap > anchor->gap) {
            anchor->gap = gap;
            anchor->key = keys[side];
            anchor->split = row + side;
        }
    }
}

double msf_anchor_start(msf_anchor *anchor, msf_table table, msf_ks *ks,
                        const msf_evidence *evidence, const msfreq_model *model)
{
    *anchor = (msf_anchor){.row = ks->first, .model = *model};
    for (size_t i = 0; i < MSF_KS_HINTS && ks->limit < 1; i++)
        if (ks->hints[i] >= ks->first)
            look_at(anchor, table, ks->tails, ks->hints[i]);
    double distance = anchor->gap;
    if (!(distance > ks->limit)) {
        ks->limit = INFINITY;
        distance = msf_ks_of_model(ks, table, model);
        look_at(anchor, table, ks->tails, ks->hints[0]);
    }
    if (anchor->gap > 0)
        msf_tangent_start(&anchor->tangent, evidence, model, anchor->key);
    return distance;
}

/* A share of the items, and the sums of the features over it. */
typedef struct portion {
    double share, sums[MSF_MOST_FEATURES];
} portion;

/* Some neighbouring rows, with the model's probability or density at each. */
typedef struct batch {
    double x[MSF_BATCH], levels[MSF_BATCH], features[MSF_MOST_FEATURES][MSF_BATCH];
    bool is_empty; /* the model expects nothing from the first of them to the last */
} batch;

/* The way from one anchor to the next. */
typedef struct walk {
    msf_table table;
    const double *tails;
    const msf_anchor *from;
    double above; /* the model's share above the anchor's key */
    /* Of an item at xmin, and the direction in which it pulls the fit. */
    double leverage, pull[MSF_COEFFICIENTS];
    double lost; /* the share of the information in that direction that has been dropped */
    /* How that share answers to the mean of each feature, on each face of the family. A fit that
     * meets a boundary on the way answers somewhere between two of these. Each is found from the
     * spread of the data and from that of the model, which differ if the fit is poor. */
    double answers[2 * MSF_MOST_FACES][MSF_COEFFICIENTS];
    portion seen, expected;       /* of what has been dropped */
    double most_off, most_answer; /* so far: D, and the change in `above` that refitting makes */
} walk;

static void weigh_features(walk *self, const batch *rows)
{
    const msf_tangent *tangent = &self->from->tangent;
    for (size_t i = 0; i < 2 * tangent->face_count; i++) {
        const msf_spread *spread = i % 2 ? &tangent->of_model : &tangent->of_data;
        msf_solve_places(&spread->covariance, tangent->faces[i / 2], spread->with_above,
                         self->answers[i]);
    }
    double first[MSF_COEFFICIENTS] = {};
    for (size_t k = 0; k < tangent->count; k++)
        first[k] = rows->features[k][0];
    msf_solve_places(&tangent->of_data.covariance, tangent->faces[0], first, self->pull);
    self->leverage = msf_dot(first, self->pull);
}

static void evaluate(const walk *self, size_t row, size_t length, batch *rows)
{
    const msfreq_model *model = &self->from->model;
    double z[MSF_BATCH];
    msf_range_place(msf_model_range(model), self->table.degrees + row, length, rows->x, z);
    msf_tangent_features(&self->from->tangent, rows->x, z, length, rows->levels, rows->features);
    for (size_t i = 0; i < length; i++)
        rows->levels[i] -= model->log_mass;
    msf_exp_all(rows->levels, length, rows->levels);
    const uint64_t *keys = self->table.degrees + row;
    rows->is_empty = rows->levels[0] * rows->x[0] < NOTHING &&
                     msf_probability_between(model, keys[0], keys[length - 1]) < NOTHING;
}

/* Drops `row`, which is number `i` of the batch, and the keys up to the next. */
static void drop(walk *self, size_t row, const batch *rows, size_t i)
{
    const msfreq_model *model = &self->from->model;
    const uint64_t *keys = self->table.degrees + row;
    const double *level = rows->levels + i, own = model->real ? 0 : level[0];
    const double width =
        model->real ? rows->x[i + 1] - rows->x[i] : (double)(keys[1] - keys[0] - 1);
    const bool is_level =
        width < NEARLY_LEVEL * rows->x[i] && fabs(level[1] - level[0]) < NEARLY_LEVEL * level[0];
    const double between = is_level || rows->is_empty
                               ? width * (level[0] + level[1]) / 2
                               : msf_probability_between(model, keys[0] + 1, keys[1] - 1);
    const double share = (double)self->table.counts[row] / self->tails[self->from->row];
    self->seen.share += share;
    self->expected.share += own + between;
    double along = 0;
    for (size_t k = 0; k < self->from->tangent.count; k++) {
        const double *feature = rows->features[k] + i;
        self->seen.sums[k] += share * feature[0];
        self->expected.sums[k] += own * feature[0] + between * (feature[0] + feature[1]) / 2;
        along += self->pull[k] * feature[0];
    }
    self->lost += share * along * along / self->leverage;
}

/* What first order says of one candidate. */
typedef struct forecast {
    double drift;            /* how far its gaps can be from the anchor's */
    double low, high, error; /* of the model's share above the anchor's key */
} forecast;

/* Keeps a NaN, so that nothing is claimed after one. */
static double larger(double most, double value)
{
    return value > most || isnan(value) ? value : most;
}

static forecast look_ahead(walk *self)
{
    const size_t count = self->from->tangent.count;
    const double per_seen = 1 / (1 - self->seen.share),
                 per_expected = 1 / (1 - self->expected.share);
    double score[MSF_MOST_FEATURES], low = INFINITY, high = -INFINITY;
    for (size_t k = 0; k < count; k++)
        score[k] = self->expected.sums[k] * per_expected - self->seen.sums[k] * per_seen;
    for (size_t i = 0; i < 2 * self->from->tangent.face_count; i++) {
        double answer = 0;
        for (size_t k = 0; k < count; k++)
            answer += self->answers[i][k] * score[k];
        low = MSF_MIN(low, answer);
        high = MSF_MAX(high, answer);
        self->most_answer = larger(self->most_answer, fabs(answer));
    }
    self->most_off = larger(self->most_off, fabs(per_seen - per_expected));
    const double noise = self->from->model.family->search ? SEARCH_NOISE : CLIMB_NOISE;
    const double unmoved = self->above * per_expected;
    const double strain = self->seen.share * (1 + self->leverage);
    return (forecast){
        self->most_off * (1 + sqrt(self->leverage) / 2) + noise, unmoved + low, unmoved + high,
        (self->most_off + self->most_answer) * (LEAST_ERROR + ERROR_PER_INFORMATION * strain) +
            noise};
}

/* How far a share lies outside a forecast. */
static double excess(const forecast *ahead, double share)
{
    return MSF_MAX(ahead->low - share, share - ahead->high);
}

typedef struct floor_pair {
    double of_drift, of_step;
} floor_pair;

/* Writes the floors of the `length` rows after the anchor, and returns the last forecast. */
static forecast walk_on(walk *self, size_t length, floor_pair *floors)
{
    const msf_anchor *from = self->from;
    forecast ahead = {};
    for (size_t done = 0; done < length;) {
        const size_t steps = MSF_MIN(length - done, MSF_BATCH - 1);
        batch rows;
        evaluate(self, from->row + done, steps + 1, &rows);
        if (done == 0)
            weigh_features(self, &rows);
        for (size_t i = 0; i < steps; i++, done++) {
            drop(self, from->row + done, &rows, i);
            ahead = look_ahead(self);
            const double share = self->tails[from->split] / self->tails[from->row + done + 1];
            /* A few items may hold nearly all the information, and the fit leaps as they go. */
            const double spare = self->lost < 1 ? SPARE / (1 - self->lost) : INFINITY;
            floors[done] = (floor_pair){from->gap - spare * ahead.drift,
                                        excess(&ahead, share) - spare * ahead.error};
        }
    }
    return ahead;
}

msfreq_status msf_raise_floors(msf_table table, const double *tails, const msf_anchor *from,
                               const msf_anchor *to, double *floors)
{
    const size_t length = to->row - from->row;
    floor_pair *found = msf_allocate(length, sizeof *found);
    if (!found)
        return MSFREQ_ERROR_MEMORY;
    walk self = {table, tails, from, .above = share_above(&from->model, from->key)};
    const forecast last = walk_on(&self, length, found);
    const double change = fabs(to->gap - from->gap), jump = change <= last.drift ? 0 : change;
    const bool step_holds = from->split > to->row && fmin(self.above, 1 - self.above) > FAR_OUT &&
                            excess(&last, share_above(&to->model, from->key)) <= last.error;
    for (size_t i = 0; i + 1 < length; i++) {
        double *floor = &floors[from->row + 1 + i];
        if (found[i].of_drift - SPARE * jump > *floor)
            *floor = found[i].of_drift - SPARE * jump;
        if (step_holds && found[i].of_step > *floor)
            *floor = found[i].of_step;
    }
    free(found);
    return MSFREQ_OK;
}
