#include "estimate/spline_fit.h"

#include "numeric/banded.h"
#include "numeric/vector_math.h"

enum {
    MOST_STEPS = 100,
    MOST_HALVINGS = 60,
    MOST_WEIGHTS = MSF_MOST_KNOTS + 2
};

/* Each node among the data gets some share of an item, or log g would fall for ever in a gap. In an
 * empty cell it gets at least a share of the items above, so that the curve never has to plunge. */
static constexpr double FLOOR_ITEMS = 0.002;
static constexpr double FLOOR_SHARE = 2e-4;

/* The gain, in the log-likelihood of one item, below which Newton's method stops. */
static constexpr double CONVERGED = 1e-9;

void msf_spline_fit_release(msf_spline_fit *fit)
{
    free(fit->bases);
    free(fit->levels);
}

/* Returns the weighted log-likelihood of `weights`, and writes the items expected at each node. */
static double evaluate(const msf_spline_fit *fit, const double *weights, double *expected)
{
    const msf_points *nodes = &fit->grid->nodes;
    double value = 0;
    for (size_t i = 0; i < nodes->length; i++) {
        expected[i] = msf_spline_sum(weights, &fit->bases[i]) + fit->be * nodes->x[i];
        value += fit->levels[i] * fit->observed[i] * expected[i];
    }
    msf_exp_all(expected, nodes->length, expected);
    for (size_t i = 0; i < nodes->length; i++) {
        expected[i] *= nodes->weights[i];
        value -= fit->levels[i] * expected[i];
    }
    return value;
}

/* The items of a class are shared among its nodes as the curve so far expects them. */
static void observe(msf_spline_fit *fit)
{
    const msf_grid *grid = fit->grid;
    for (size_t k = 0; k < grid->length; k++) {
        const msf_grid_cell *cell = &grid->cells[k];
        const bool is_gap = cell->items == 0 && !cell->in_class;
        const double extra =
            k < grid->seen ? MSF_MAX(FLOOR_ITEMS, is_gap * FLOOR_SHARE * cell->above) : 0;
        for (size_t i = cell->node; i < cell[1].node; i++)
            fit->observed[i] = grid->node_items[i] + extra;
    }
    for (const msf_grid_cell *cell = grid->cells; cell < grid->cells + grid->length; cell++) {
        if (!cell->in_class || cell->items == 0)
            continue;
        const msf_grid_cell *next = cell + 1;
        while (next->goes_on)
            next++;
        double total = 0;
        for (size_t i = cell->node; i < next->node; i++)
            total += fit->expected[i];
        for (size_t i = cell->node; i < next->node; i++)
            fit->observed[i] +=
                cell->items * (total > 0 ? fit->expected[i] / total : i == cell->node);
    }
}

static void place_bases(msf_spline_fit *fit)
{
    for (size_t i = 0; i < fit->grid->nodes.length; i++)
        fit->bases[i] = msf_spline_basis_at(&fit->spline, fit->grid->nodes.z[i], false);
    evaluate(fit, fit->spline.weights, fit->expected);
}

/* B-splines add up to 1, so moving all their weights scales the curve. */
static void scale_to_items(msf_spline_fit *fit)
{
    double total = 0;
    place_bases(fit);
    for (size_t i = 0; i < fit->grid->nodes.length; i++)
        total += fit->expected[i];
    for (size_t k = 0; k < fit->spline.count + 2 && isnormal(total); k++)
        fit->spline.weights[k] += log(fit->grid->items / total);
}

msfreq_status msf_spline_fit_start(msf_spline_fit *fit, const msf_problem *problem,
                                   double weighting, msfreq_error *error)
{
    msf_grid *grid;
    *fit = (msf_spline_fit){};
    MSF_TRY(msf_problem_grid(problem, &grid, error));
    const size_t nodes = grid->nodes.length;
    const double first = log(msf_range_x(grid->range, grid->range.first)),
                 last = log(grid->largest);
    if (!(last - first > 1e-9))
        return MSF_FAIL(error, MSFREQ_ERROR_NUMERIC,
                        "the values are too close together, for their size, to place knots among");
    fit->grid = grid;
    fit->bases = msf_allocate(nodes, sizeof *fit->bases);
    fit->levels = msf_allocate_zeroed(4 * nodes, sizeof *fit->levels);
    if (!fit->bases || !fit->levels)
        return MSF_NO_MEMORY(error);
    fit->expected = fit->levels + nodes;
    fit->observed = fit->expected + nodes;
    fit->trial = fit->observed + nodes;
    for (const msf_grid_cell *cell = grid->cells; cell < grid->cells + grid->length; cell++) {
        const double level = msf_cell_level(grid, cell, weighting);
        for (size_t i = cell->node; i < cell[1].node; i++)
            fit->levels[i] = level;
    }
    const msfreq_model *like = problem->like ? &problem->like->model : nullptr;
    fit->be = like ? like->c[MSF_BE] : -1 / grid->largest;
    fit->spline =
        like ? msf_spline_of_coefficients(like->c, like->length) : msf_spline_line(first, last, -1);
    scale_to_items(fit);
    return MSFREQ_OK;
}

/* The sum over the nodes of `items` times the weight, to the given power, times the products of the
 * B-splines. */
static void sum_products(const msf_spline_fit *fit, const double *items, bool squared,
                         msf_band_row *band)
{
    memset(band, 0, (fit->spline.count + 2) * sizeof *band);
    for (size_t i = 0; i < fit->grid->nodes.length; i++) {
        const double *b = fit->bases[i].values;
        const double weight = items[i] * fit->levels[i] * (squared ? fit->levels[i] : 1);
        msf_band_row *rows = band + fit->bases[i].first;
#pragma GCC unroll 4
        for (size_t k = 0; k < MSF_BAND; k++)
#pragma GCC unroll 4
            for (size_t back = 0; back <= k; back++)
                rows[k][back] += weight * b[k] * b[k - back];
    }
}

/* Returns twice the gain that it expects. */
static double find_step(const msf_spline_fit *fit, double *step)
{
    const size_t size = fit->spline.count + 2;
    double gradient[MOST_WEIGHTS] = {}, gain = 0;
    msf_band_row information[MOST_WEIGHTS];
    for (size_t i = 0; i < fit->grid->nodes.length; i++) {
        const double residual = fit->levels[i] * (fit->observed[i] - fit->expected[i]);
        for (size_t k = 0; k < MSF_BAND; k++)
            gradient[fit->bases[i].first + k] += residual * fit->bases[i].values[k];
        /* Where the curve is far too low, the true curvature would send a step far too high. */
        fit->trial[i] = MSF_MAX(fit->expected[i], fit->observed[i] / 8);
    }
    sum_products(fit, fit->trial, false, information);
    msf_band_factorise(information, size);
    msf_band_solve(information, size, gradient, step);
    for (size_t k = 0; k < size; k++)
        gain += step[k] * gradient[k];
    return gain;
}

/* Goes along `step`, halving it until the likelihood rises. Returns false if it never does. */
static bool advance(msf_spline_fit *fit, const double *step, double value)
{
    double *weights = fit->spline.weights, moved[MOST_WEIGHTS];
    const size_t size = fit->spline.count + 2;
    for (int i = 0; i < MOST_HALVINGS; i++) {
        for (size_t k = 0; k < size; k++)
            moved[k] = weights[k] + ldexp(step[k], -i);
        if (evaluate(fit, moved, fit->trial) > value) {
            memcpy(weights, moved, size * sizeof *moved);
            memcpy(fit->expected, fit->trial, fit->grid->nodes.length * sizeof *fit->trial);
            return true;
        }
    }
    return false;
}

void msf_spline_fit_solve(msf_spline_fit *fit)
{
    place_bases(fit);
    /* The last few items must settle too, however many there are in all. */
    const double enough =
        fmin(CONVERGED * fit->grid->items, 1e-3) * fit->levels[fit->grid->nodes.length - 1];
    for (int i = 0; i < MOST_STEPS; i++) {
        double step[MOST_WEIGHTS] = {};
        observe(fit);
        const double value = evaluate(fit, fit->spline.weights, fit->expected);
        if (!(find_step(fit, step) > fmax(enough, 1e-14 * fabs(value))) ||
            !advance(fit, step, value))
            break;
    }
}

msfreq_status msf_spline_slopes(const msf_problem *problem, const msf_estimate *estimate,
                                const double *z, size_t length, double *slopes, double *deviations,
                                msfreq_error *error)
{
    msf_problem fitted = *problem;
    fitted.like = estimate;
    msf_spline_fit fit;
    const msfreq_status status = msf_spline_fit_start(&fit, &fitted, estimate->weighting, error);
    if (status == MSFREQ_OK) {
        const size_t size = fit.spline.count + 2;
        msf_band_row information[MOST_WEIGHTS], spread[MOST_WEIGHTS];
        place_bases(&fit);
        sum_products(&fit, fit.expected, false, information);
        sum_products(&fit, fit.expected, true, spread);
        msf_band_factorise(information, size);
        for (size_t i = 0; i < length; i++) {
            const msf_spline_basis basis = msf_spline_basis_at(&fit.spline, z[i], true);
            double wanted[MOST_WEIGHTS] = {}, pull[MOST_WEIGHTS];
            memcpy(wanted + basis.first, basis.values, sizeof basis.values);
            msf_band_solve(information, size, wanted, pull);
            slopes[i] = msf_spline_sum(fit.spline.weights, &basis);
            deviations[i] = sqrt(msf_band_form(spread, size, pull));
        }
    }
    msf_spline_fit_release(&fit);
    return status;
}
