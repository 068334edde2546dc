#include "estimate/knots.h"

#include "estimate/spline_fit.h"

enum {
    SPIKE_REACH = 2, /* five knots on neighbouring degrees let the middle one stand alone */
    MOST_BLIND_SPOTS = 3,
    MOST_SMOOTH_KNOTS = 16
};

/* A cut-off at the largest value would bend the end of a curve that is meant to show only the data.
 */
static constexpr double LATER_CUT_OFF = 30;

/* A cell, or a class with all its cells. */
typedef struct part {
    const msf_grid_cell *cell;
    double z; /* where a knot would go: at its start */
    double expected, deviance;
    bool has_knot;
} part;

typedef struct placement {
    msf_spline_fit fit;
    size_t length; /* of the parts; those from `candidates` on lie at or past the last knot */
    size_t candidates;
    part *parts;
    double ks_miss, tail_miss; /* at the starts of the parts, so a little under the true ones */
} placement;

static msfreq_status find_parts(placement *self, msfreq_error *error)
{
    const msf_grid *grid = self->fit.grid;
    self->parts = msf_allocate(grid->length, sizeof *self->parts);
    if (!self->parts)
        return MSF_NO_MEMORY(error);
    double previous = -INFINITY;
    for (const msf_grid_cell *cell = grid->cells; cell < grid->cells + grid->length; cell++) {
        if (cell->goes_on)
            continue;
        const double z = log(msf_range_x(grid->range, cell->first));
        self->candidates += z < self->fit.spline.knots[1] - 1e-11;
        self->parts[self->length] =
            (part){cell, z, .has_knot = !self->length || z < previous + 1e-11};
        self->length++;
        previous = z;
    }
    return MSFREQ_OK;
}

/* Compares the fit with the data, part by part. Returns the sum of the deviances. */
static double review(placement *self)
{
    const msf_grid *grid = self->fit.grid;
    double total = 0, above = 0, deviance = 0;
    for (size_t i = 0, node = grid->nodes.length; i < self->length; i++) {
        part *each = &self->parts[self->length - 1 - i];
        for (each->expected = 0; node > each->cell->node;)
            each->expected += self->fit.expected[--node];
        total += each->expected;
        const double items = each->cell->items, expected = fmax(each->expected, 1e-300);
        each->deviance = 2 * ((items > 0 ? items * log(items / expected) : 0) - items + expected);
        deviance += each->deviance;
    }
    double worst = 1;
    self->ks_miss = 0;
    for (size_t i = self->length; i-- > 0;) {
        above += self->parts[i].expected * grid->items / total;
        const double items = self->parts[i].cell->above;
        self->ks_miss =
            fmax(self->ks_miss, fabs(above - items) / grid->items / msf_ks_allowed(grid->items));
        worst = fmax(worst, fmax(items >= MSF_ENOUGH_ITEMS ? items / above : 1,
                                 above >= MSF_ENOUGH_ITEMS ? above / fmax(items, 1) : 1));
    }
    self->tail_miss = log2(worst);
    return deviance;
}

static bool add_knot(placement *self, size_t index)
{
    if (index >= self->candidates || self->parts[index].has_knot ||
        self->fit.spline.count == MSF_MOST_KNOTS)
        return false;
    self->parts[index].has_knot = true;
    msf_spline_add_knot(&self->fit.spline, self->parts[index].z);
    return true;
}

/* How much a part is in need of a knot: its deviance beyond chance, under the given weights. */
static double need(const placement *self, size_t index, double weighting)
{
    const part *each = &self->parts[index];
    return msf_cell_level(self->fit.grid, each->cell, weighting) *
           fmax(each->deviance - 1, 1e-3 * each->deviance);
}

/* The part that halves the need of the neediest interval between knots. */
static size_t neediest_part(const placement *self, double weighting)
{
    size_t best = 0;
    double most = 0;
    for (size_t first = 0, end; first < self->length; first = end) {
        double sum = need(self, first, weighting);
        for (end = first + 1; end < self->length && !self->parts[end].has_knot; end++)
            sum += need(self, end, weighting);
        if (sum > most) {
            most = sum;
            best = first;
        }
    }
    for (double sum = 0;
         best + 1 < self->length && (sum += need(self, best, weighting)) < most / 2;)
        best++;
    return best;
}

/* Returns false if there is no room for another knot. */
static bool add_knots(placement *self, double weighting)
{
    const size_t target = MSF_MIN(neediest_part(self, weighting), self->candidates);
    const part *worst = &self->parts[MSF_MIN(target, self->length - 1)];
    bool added = false;
    if (worst->cell->is_steep && worst->cell->items > 3 * worst->expected)
        for (size_t i = target - MSF_MIN(target, SPIKE_REACH); i <= target + SPIKE_REACH; i++)
            added |= add_knot(self, i);
    for (size_t distance = 0; !added && distance <= self->candidates; distance++)
        added = add_knot(self, target + distance) ||
                (distance <= target && add_knot(self, target - distance));
    return added;
}

static msfreq_status make_model(const msf_problem *problem, const msf_spline_fit *fit,
                                const msf_spline *spline, msfreq_model *model, msfreq_error *error)
{
    double c[MSF_MOST_COEFFICIENTS];
    const size_t length = msf_spline_to_coefficients(spline, fit->be, c);
    MSF_TRY(msf_problem_model(problem, c, length, model, error));
    if (isfinite(model->log_mass))
        return MSFREQ_OK;
    return MSF_FAIL(error, MSFREQ_ERROR_NUMERIC, "the fit is beyond double precision");
}

/* The exact miss costs far more than that on the grid, so it is measured only if it may pass. */
static msfreq_status measure_miss(const placement *self, const msf_problem *problem, double *miss,
                                  msfreq_error *error)
{
    *miss = fmax(self->ks_miss, self->tail_miss);
    if (*miss > 1)
        return MSFREQ_OK;
    msfreq_model model;
    msf_misfit misfit = {.miss = INFINITY};
    if (make_model(problem, &self->fit, &self->fit.spline, &model, nullptr) == MSFREQ_OK)
        MSF_TRY(msf_problem_misfit(problem, &model, INFINITY, &misfit, error));
    *miss = misfit.miss;
    return MSFREQ_OK;
}

static msfreq_status add_until_described(placement *self, const msf_problem *problem,
                                         msf_spline *best, msfreq_error *error)
{
    double least_miss = INFINITY;
    int blind_spots =
        0; /* if the curve often does what the grid cannot see, more knots will not help */
    do {
        double miss;
        msf_spline_fit_solve(&self->fit);
        review(self);
        MSF_TRY(measure_miss(self, problem, &miss, error));
        blind_spots += miss > 2 * fmax(1, fmax(self->ks_miss, self->tail_miss));
        /* More knots must be worth having, even where none will describe the data. */
        if (miss < 0.99 * least_miss || miss <= 1) {
            least_miss = miss;
            *best = self->fit.spline;
        }
    } while (least_miss > 1 && blind_spots < MOST_BLIND_SPOTS &&
             add_knots(self, self->ks_miss > self->tail_miss ? 0 : 1));
    return MSFREQ_OK;
}

static msfreq_status add_while_worthwhile(placement *self, const msf_problem *, msf_spline *best,
                                          msfreq_error *)
{
    double least = INFINITY;
    self->fit.be /= LATER_CUT_OFF;
    do {
        msf_spline_fit_solve(&self->fit);
        const double criterion =
            review(self) + (double)self->fit.spline.count * log(self->fit.grid->items);
        if (criterion < least) {
            least = criterion;
            *best = self->fit.spline;
        }
    } while (self->fit.spline.count < MOST_SMOOTH_KNOTS && add_knots(self, 0.5));
    return MSFREQ_OK;
}

typedef msfreq_status (*knot_rule)(placement *self, const msf_problem *problem, msf_spline *best,
                                   msfreq_error *error);

/* With no rule, the knots stay as they start. */
static msfreq_status fit_by_rule(const msf_problem *problem, double weighting, knot_rule rule,
                                 msf_estimate *estimate, msfreq_error *error)
{
    placement self = {};
    msfreq_status status = msf_spline_fit_start(&self.fit, problem, weighting, error);
    if (status == MSFREQ_OK && !rule)
        msf_spline_fit_solve(&self.fit);
    msf_spline best = self.fit.spline;
    if (status == MSFREQ_OK && rule)
        status = find_parts(&self, error);
    if (status == MSFREQ_OK && rule)
        status = rule(&self, problem, &best, error);
    if (status == MSFREQ_OK)
        status = make_model(problem, &self.fit, &best, &estimate->model, error);
    estimate->caveat = MSF_NO_CAVEAT;
    estimate->weighting = weighting;
    free(self.parts);
    msf_spline_fit_release(&self.fit);
    return status;
}

msfreq_status msf_fit_spline(const msf_problem *problem, double weighting, msf_estimate *estimate,
                             msfreq_error *error)
{
    return fit_by_rule(problem, weighting, problem->like ? nullptr : add_until_described, estimate,
                       error);
}

msfreq_status msf_fit_smooth_curve(const msf_problem *problem, msf_estimate *estimate,
                                   msfreq_error *error)
{
    return fit_by_rule(problem, 0, add_while_worthwhile, estimate, error);
}
