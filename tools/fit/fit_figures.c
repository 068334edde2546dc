#include "fit/fit_figures.h"

#include "messages.h"
#include "plot/data_figures.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static msfreq_dataset *part_of(const analysis *self, uint64_t first, uint64_t last)
{
    msfreq_dataset *part;
    check(msfreq_dataset_restrict(self->dataset, first, last, &part, failure));
    return part;
}

static void add_count_curves(const analysis *self, figure *shown)
{
    for (const outcome *result = self->outcomes; result < self->outcomes + self->count; result++)
        if (result->fit)
            add_model_curve(shown, result->model, MSFREQ_EXPECTED_COUNT, 1,
                            msfreq_fit_max_degree(result->fit));
}

/* A model describes only its range, so it is scaled to the share of the items there. */
static void add_ccdf_curves(const analysis *self, figure *shown)
{
    const double items = (double)msfreq_dataset_items(self->dataset);
    msfreq_dataset *up_to_xmax = part_of(self, 1, self->options->xmax);
    const double above = 1 - (double)msfreq_dataset_items(up_to_xmax) / items;
    msfreq_dataset_free(up_to_xmax);
    for (const outcome *result = self->outcomes; result < self->outcomes + self->count; result++) {
        if (!isfinite(msfreq_model_log_total(result->model)))
            continue;
        series *curve = add_model_curve(shown, result->model, MSFREQ_CCDF,
                                        (double)msfreq_fit_items(result->fit) / items,
                                        msfreq_fit_max_degree(result->fit));
        for (size_t i = 0; i < curve->length; i++)
            curve->points[i].y += above;
    }
}

static void add_rule_curves(const analysis *self, figure *shown)
{
    const outcome *ruling = self->preferred;
    for (const outcome *result = self->outcomes; result < self->outcomes + self->count; result++)
        if (!self->preferred->rule && result->rule &&
            (!ruling->rule || msfreq_fit_nrmse(result->fit) < msfreq_fit_nrmse(ruling->fit)))
            ruling = result;
    if (!ruling->rule)
        return;
    const degree_grid grid =
        grid_between(msfreq_model_xmin(ruling->model), msfreq_fit_max_degree(ruling->fit));
    const double exponent = msfreq_attachment_exponent(ruling->rule);
    double rates[CURVE_POINTS];
    check(msfreq_attachment_evaluate(ruling->rule, MSFREQ_RULE_RATE, grid.degrees, grid.length,
                                     rates, failure));
    series *rule = add_series(shown, CURVE, grid.length, "ξ_{j} of %s", ruling->name);
    series *envelope = add_series(shown, GUIDE, grid.length, "j^{ν}, ν = %.2f", exponent);
    rule->ink = ruling->family;
    for (size_t i = 0; i < grid.length; i++) {
        const double x = (double)grid.degrees[i];
        rule->points[i] = (point){.x = x, .y = rates[i]};
        envelope->points[i] = (point){.x = x, .y = pow(x, exponent)};
    }
}

static figure residual_figure(const analysis *self)
{
    figure shown = {.x_label = "degree, j",
                    .y_label = "log_{10} (binned data / model)",
                    .linear_y = true,
                    .y_limit = 1.5};
    msfreq_dataset *range =
        part_of(self, msfreq_model_xmin(self->leader->model), self->options->xmax);
    msfreq_bins *bins;
    check(msfreq_binner_bin(self->options->binner, range, &bins, failure));
    const uint64_t length = msfreq_bins_length(bins);
    double *x = allocated(calloc(2 * length, sizeof *x)), *residuals = x + length;
    check(msfreq_bins_points(bins, x, NULL, length, failure));
    series *zero = add_series(&shown, GUIDE, 2, "exact fit");
    zero->points[0].x = x[0];
    zero->points[1].x = x[length - 1];
    for (const outcome *result = self->outcomes; result < self->outcomes + self->count; result++) {
        if (!result->fit)
            continue;
        check(msfreq_model_residuals(result->model, bins, residuals, length, failure));
        series *curve = add_series(&shown, CURVE, length, "%s", result->name);
        curve->ink = result->family;
        for (size_t i = 0; i < length; i++)
            curve->points[i] = (point){.x = x[i], .y = residuals[i] / M_LN10};
    }
    free(x);
    msfreq_bins_free(bins);
    msfreq_dataset_free(range);
    return shown;
}

static figure threshold_figure(const analysis *self)
{
    figure shown = {.x_label = "first degree fitted, x_{min}", .y_label = "KS distance"};
    msfreq_scan *scan = scan_xmin(self);
    const uint64_t length = msfreq_scan_length(scan),
                   chosen = msfreq_model_xmin(self->leader->model);
    uint64_t *xmins = allocated(calloc(length, sizeof *xmins));
    double *distances = allocated(calloc(length, sizeof *distances));
    check(msfreq_scan_distances(scan, xmins, distances, length, failure));
    series *curve = add_series(&shown, CURVE, length, "%s", self->leader->name);
    curve->ink = MSFREQ_CUBIC_CUT_OFF; /* the solid one: dashes would hide its detail */
    for (size_t i = 0; i < length; i++)
        curve->points[i] = (point){.x = (double)xmins[i], .y = distances[i]};
    add_series(&shown, BINNED_POINTS, 1, "x_{min} = %" PRIu64, chosen)->points[0] =
        (point){.x = (double)chosen, .y = msfreq_fit_ks(self->leader->fit)};
    free(distances);
    free(xmins);
    msfreq_scan_free(scan);
    return shown;
}

figure fit_figure(const analysis *self, view shown)
{
    if (shown == VIEW_RESIDUALS)
        return residual_figure(self);
    if (shown == VIEW_XMIN)
        return threshold_figure(self);
    figure made = data_figure(self->dataset, self->options->binner, shown);
    (shown == VIEW_COUNTS ? add_count_curves
     : shown == VIEW_CCDF ? add_ccdf_curves
                          : add_rule_curves)(self, &made);
    return made;
}
