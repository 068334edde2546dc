#include "plot/data_figures.h"

#include "messages.h"

#include <math.h>
#include <stdlib.h>

degree_grid grid_between(uint64_t first, uint64_t last)
{
    degree_grid grid = {1, {first}};
    for (size_t i = 1; i < CURVE_POINTS; i++) {
        const double x = round((double)first *
                               pow((double)last / (double)first, (double)i / (CURVE_POINTS - 1)));
        const uint64_t degree = x < (double)last ? (uint64_t)x : last;
        if (degree > grid.degrees[grid.length - 1])
            grid.degrees[grid.length++] = degree;
    }
    return grid;
}

static void add_rows(figure *self, const msfreq_dataset *dataset, view shown)
{
    const uint64_t rows = msfreq_dataset_rows(dataset);
    uint64_t *degrees = allocated(calloc(2 * rows + 1, sizeof *degrees)), *counts = degrees + rows;
    double *shares = allocated(calloc(rows + 1, sizeof *shares));
    check(msfreq_dataset_table(dataset, degrees, counts, rows, failure));
    check(msfreq_dataset_ccdf(dataset, shares, rows, failure));
    series *added = add_series(self, shown == VIEW_CCDF ? BROAD_POINTS : RAW_POINTS, rows, "data");
    for (size_t i = 0; i < rows; i++)
        added->points[i] = (point){.x = (double)degrees[i],
                                   .y = shown == VIEW_CCDF ? shares[i] : (double)counts[i]};
    free(shares);
    free(degrees);
}

static void add_bins(figure *self, const msfreq_dataset *dataset, const msfreq_binner *binner,
                     view shown)
{
    msfreq_binner *usual = allocated(msfreq_binner_new());
    msfreq_bins *bins;
    check(msfreq_binner_bin(binner ? binner : usual, dataset, &bins, failure));
    const uint64_t length = msfreq_bins_length(bins);
    double *x = allocated(calloc(2 * length, sizeof *x)), *y = x + length;
    check(msfreq_bins_points(bins, x, y, length, failure));
    if (shown == VIEW_ATTACHMENT)
        check(msfreq_bins_attachment_rates(bins, y, length, failure));
    series *added = add_series(self, BINNED_POINTS, length, "binned data");
    for (size_t i = 0; i < length; i++)
        added->points[i] = (point){.x = x[i], .y = y[i]};
    free(x);
    msfreq_bins_free(bins);
    msfreq_binner_free(usual);
}

figure data_figure(const msfreq_dataset *dataset, const msfreq_binner *binner, view shown)
{
    static const char *const LABELS[] = {
        [VIEW_COUNTS] = "number of items, Q_{j}",
        [VIEW_CCDF] = "share of items with degree ≥ j",
        [VIEW_ATTACHMENT] = "attachment rate, δ_{j}",
    };
    figure self = {.x_label = "degree, j", .y_label = LABELS[shown]};
    if (shown != VIEW_ATTACHMENT)
        add_rows(&self, dataset, shown);
    if (shown != VIEW_CCDF)
        add_bins(&self, dataset, binner, shown);
    return self;
}

series *add_model_curve(figure *self, const msfreq_model *model, msfreq_quantity quantity,
                        double scale, uint64_t last)
{
    const degree_grid grid = grid_between(msfreq_model_xmin(model), last);
    const msfreq_family family = msfreq_model_family(model);
    double values[CURVE_POINTS];
    check(msfreq_model_evaluate(model, quantity, grid.degrees, grid.length, values, failure));
    series *curve = add_series(self, CURVE, grid.length, "%s", msfreq_family_name(family));
    curve->ink = family;
    for (size_t i = 0; i < grid.length; i++)
        curve->points[i] = (point){.x = (double)grid.degrees[i], .y = scale * values[i]};
    return curve;
}
