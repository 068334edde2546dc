#include "analysis/data_views.h"

#include "model/model.h"

/* Nearly every real value is a row of its own. Of a larger table than this, only rows that would be
 * drawn apart are shown: those that differ by 1 in MOST_ROWS_SHOWN of an axis. */
static constexpr int MOST_ROWS_SHOWN = 20000;

static bool shows_degrees(const msf_kind *kind)
{
    return !kind->real && kind->unit == 1;
}

static const char *value_label(const msf_kind *kind)
{
    return shows_degrees(kind) ? "degree, j" : "value, x";
}

void msf_view_values_across(msfreq_view *view, const msf_kind *kind)
{
    view->x_label = value_label(kind);
    view->x_unit = kind->unit;
}

static msfreq_status add_bins(msfreq_view *view, msf_table table, const msfreq_binner *binner,
                              bool as_rates, msfreq_error *error)
{
    if (table.rows == 0)
        return MSF_FAIL(error, MSFREQ_ERROR_TOO_FEW, "there are no items of positive degree");
    msfreq_bins *bins;
    MSF_TRY(msf_bin_table(binner ? binner : &MSF_DEFAULT_BINNER, table, &bins, error));
    msf_view_series *series =
        msf_view_add(view, MSFREQ_SERIES_ESTIMATE, bins->length, "binned data");
    for (size_t i = 0; series && i < bins->length; i++) {
        const msf_bin *bin = &bins->at[i];
        const double items = (double)bin->items;
        series->points[i] = (msf_point){.x = bin->x,
                                        .y = as_rates ? bin->passed / items
                                                      : items * bins->count_unit / bin->width};
    }
    msfreq_bins_free(bins);
    return MSFREQ_OK;
}

msfreq_status msf_view_counts(msfreq_view *view, msf_table table, const msfreq_binner *binner,
                              msfreq_error *error)
{
    const msf_kind *kind = table.kind;
    msf_view_values_across(view, kind);
    view->y_label = kind->real ? "items per unit of x" : "number of items, Q_{j}";
    const size_t rows = kind->real ? 0 : msf_table_exact(table).rows;
    msf_view_series *series = rows ? msf_view_add(view, MSFREQ_SERIES_RAW, rows, "data") : nullptr;
    for (size_t i = 0; series && i < rows; i++)
        series->points[i] = (msf_point){.x = msf_table_value(table, i),
                                        .y = (double)table.counts[i] * kind->count_unit};
    return add_bins(view, table, binner, false, error);
}

msfreq_status msf_view_attachment(msfreq_view *view, msf_table table, const msfreq_binner *binner,
                                  msfreq_error *error)
{
    MSF_REQUIRE(!table.kind->real && !table.kind->classes,
                "real values and classes show no attachment rule; choose another `view`");
    msf_view_values_across(view, table.kind);
    view->y_label = "attachment rate, δ_{j}";
    return add_bins(view, table, binner, true, error);
}

/* Adds each value against `scale` times the number of items at or above it. */
static msf_view_series *add_tails(msfreq_view *view, msf_table table, double scale)
{
    const bool thins = table.kind->real && table.rows > MOST_ROWS_SHOWN;
    const size_t most = thins ? MOST_ROWS_SHOWN + 4 : table.rows;
    msf_view_series *series = msf_view_add(view, MSFREQ_SERIES_STEPS, most, "data");
    if (!series || table.rows == 0)
        return series;
    uint64_t above = msf_table_items(table);
    const double span = msf_table_value(table, table.rows - 1) / msf_table_value(table, 0);
    const double x_step = pow(span, 2.0 / MOST_ROWS_SHOWN),
                 y_step = pow((double)above, 2.0 / MOST_ROWS_SHOWN);
    msf_point last = {.y = INFINITY};
    series->length = 0;
    for (size_t i = 0; i < table.rows && series->length < most; above -= table.counts[i++]) {
        const msf_point next = {.x = msf_table_value(table, i), .y = (double)above * scale};
        if (!thins || next.x > last.x * x_step || next.y * y_step < last.y)
            series->points[series->length++] = last = next;
    }
    return series;
}

void msf_view_ccdf(msfreq_view *view, msf_table table)
{
    msf_view_values_across(view, table.kind);
    view->y_label = shows_degrees(table.kind) ? "share of items with degree ≥ j"
                                              : "share of items with value ≥ x";
    add_tails(view, table, 1 / (double)msf_table_items(table));
}

void msf_view_rank(msfreq_view *view, msf_table table)
{
    view->x_label = "rank";
    view->y_label = value_label(table.kind);
    view->y_unit = table.kind->unit;
    msf_view_series *series = add_tails(view, table, table.kind->count_unit);
    for (size_t i = 0; series && 2 * i < series->length; i++) {
        msf_point *low = &series->points[i], *high = &series->points[series->length - 1 - i];
        const msf_point swapped = {.x = low->y, .y = low->x};
        *low = (msf_point){.x = high->y, .y = high->x};
        *high = swapped;
    }
}

msf_curve_grid msf_grid_between(bool real, double first, double last)
{
    msf_curve_grid grid = {1, {first}};
    for (size_t i = 1; i < MSF_CURVE_POINTS; i++) {
        const double x = first * pow(last / first, (double)i / (MSF_CURVE_POINTS - 1));
        const double value = fmin(real ? x : round(x), last);
        if (value > grid.values[grid.length - 1])
            grid.values[grid.length++] = value;
    }
    return grid;
}

msfreq_status msf_view_add_model(msfreq_view *view, const msfreq_model *model,
                                 msfreq_quantity quantity, double scale, double last,
                                 msfreq_error *error)
{
    const msf_curve_grid grid =
        msf_grid_between(model->real, msf_key_value(model->real, model->xmin), last);
    double values[MSF_CURVE_POINTS];
    MSF_TRY(msfreq_model_evaluate_real(model, quantity, grid.values, grid.length, values, error));
    const msfreq_family family = msfreq_model_family(model);
    msf_view_series *curve =
        msf_view_add(view, MSFREQ_SERIES_CURVE, grid.length, "%s", msfreq_family_name(family));
    if (!curve)
        return MSF_NO_MEMORY(error);
    curve->colour = family;
    for (size_t i = 0; i < grid.length; i++)
        curve->points[i] = (msf_point){.x = grid.values[i], .y = scale * values[i]};
    return MSFREQ_OK;
}

static msfreq_status fill_counts(const void *table, msfreq_view *view, msfreq_error *error)
{
    return msf_view_counts(view, *(const msf_table *)table, nullptr, error);
}

static msfreq_status fill_attachment(const void *table, msfreq_view *view, msfreq_error *error)
{
    return msf_view_attachment(view, *(const msf_table *)table, nullptr, error);
}

static msfreq_status fill_ccdf(const void *table, msfreq_view *view, msfreq_error *)
{
    msf_view_ccdf(view, *(const msf_table *)table);
    return MSFREQ_OK;
}

static msfreq_status fill_rank(const void *table, msfreq_view *view, msfreq_error *)
{
    msf_view_rank(view, *(const msf_table *)table);
    return MSFREQ_OK;
}

msfreq_status msfreq_dataset_view(const msfreq_dataset *dataset, const char *name,
                                  msfreq_view **view, msfreq_error *error)
{
    static const msf_view_maker MAKERS[] = {{"counts", MSF_COUNTS_CAPTION, fill_counts},
                                            {"ccdf", MSF_CCDF_CAPTION, fill_ccdf},
                                            {"attachment", MSF_ATTACHMENT_CAPTION, fill_attachment},
                                            {"rank", MSF_RANK_CAPTION, fill_rank}};
    MSF_REQUIRE_RESULT(view);
    MSF_REQUIRE_POINTER(dataset);
    MSF_REQUIRE_POINTER(name);
    return msf_view_make(MAKERS, MSF_LENGTH(MAKERS), name, &dataset->table, view, error);
}
