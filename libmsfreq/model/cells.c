#include "model/cells.h"

#include "base/memory.h"

#include <math.h>

static constexpr uint64_t LAST_DEGREE = MSF_UNBOUNDED - 1;

/* Not one of 2^64 draws would land in a cell this unlikely, so its shape does not matter. */
static constexpr double NEVER_DRAWN = 0x1p-130;

typedef struct edge {
    uint64_t degree;
    double log_shape;
} edge;

static edge edge_at(const msf_cells *cells, uint64_t degree)
{
    return (edge){degree, msf_model_log_shape(cells->model, degree)};
}

/* The more items a cell expects, the more level it must be. */
static bool is_fine_enough(double items, double most_mass, double variation)
{
    const double expected = items * most_mass;
    return !(most_mass >= NEVER_DRAWN) ||
           (expected <= 8 && variation <= (expected <= 0.5 ? 1.5 : 0.25));
}

/* The shape is monotone from `low` to `high`. */
static bool cut(msf_cells *cells, double items, edge low, edge high)
{
    const msfreq_model *model = cells->model;
    const uint64_t gap = high.degree - low.degree;
    const double log_highest = fmax(low.log_shape, high.log_shape);
    const double variation = fabs(high.log_shape - low.log_shape);
    const double most_mass = ((double)gap + 1) * exp(log_highest - model->log_mass);
    if (gap > 0 && !is_fine_enough(items, most_mass, variation)) {
        const uint64_t middle = gap > low.degree
                                    ? (uint64_t)sqrt((double)low.degree * (double)high.degree)
                                    : low.degree + gap / 2;
        return cut(cells, items, low, edge_at(cells, middle)) &&
               cut(cells, items, edge_at(cells, middle + 1), high);
    }
    if (!msf_reserve(&cells->at, &cells->capacity, cells->length + 1, sizeof *cells->at))
        return false;
    const double mass =
        gap == 0 || most_mass == 0
            ? most_mass
            : exp(msf_model_log_sum(model, low.degree, high.degree) - model->log_mass);
    cells->at[cells->length++] = (msf_cell){.first = low.degree,
                                            .last = high.degree,
                                            .mass = fmin(mass, most_mass),
                                            .log_highest = log_highest,
                                            .level = exp(-variation)};
    return true;
}

static void add_up(msf_cells *cells, double above)
{
    double below = 0;
    for (size_t i = 0; i < cells->length; i++) {
        msf_cell *rising = &cells->at[i], *falling = &cells->at[cells->length - 1 - i];
        rising->below = below;
        below += rising->mass;
        falling->above = above;
        falling->chance = msf_chance_of(above > 0 ? falling->mass : 1, above);
        above += falling->mass;
    }
}

static msfreq_status beyond_precision(const msfreq_model *model, msfreq_error *error)
{
    return MSF_FAIL(error, MSFREQ_ERROR_NUMERIC, "this %s cannot be drawn from in double precision",
                    model->family->name);
}

msfreq_status msf_cells_cut(msf_cells *cells, const msfreq_model *model, double items,
                            bool within_64_bits, msfreq_error *error)
{
    *cells = (msf_cells){.model = model};
    MSF_TRY(msf_model_require_mass(model, error));
    const uint64_t last = MSF_MAX(MSF_MIN(model->xmax, LAST_DEGREE), model->xmin);
    uint64_t first = model->xmin;
    for (double z = -INFINITY;;) {
        z = msf_model_next_turn(model, 0, z);
        const double turn = exp(z);
        const uint64_t end = turn < (double)last ? (uint64_t)turn : last;
        if (end < first)
            continue;
        const edge low = edge_at(cells, first), high = edge_at(cells, end);
        if (fmax(low.log_shape, high.log_shape) > model->log_mass + 1) /* cutting would not end */
            return beyond_precision(model, error);
        if (!cut(cells, items, low, high))
            return MSF_NO_MEMORY(error);
        if (end == last)
            break;
        first = end + 1;
    }
    const double beyond =
        exp(msf_model_log_sum(model, MSF_UNBOUNDED, model->xmax) - model->log_mass);
    add_up(cells, within_64_bits ? 0 : beyond);
    /* If mass is missing, draws end up in cells too steep for rejection ever to accept one. */
    const msf_cell *final = &cells->at[cells->length - 1];
    const double inside = final->below + final->mass;
    if (!(fabs(inside + beyond - 1) < 0.01) || (within_64_bits && inside < 0x1p-40))
        return beyond_precision(model, error);
    return MSFREQ_OK;
}

void msf_cells_release(msf_cells *cells)
{
    free(cells->at);
}
