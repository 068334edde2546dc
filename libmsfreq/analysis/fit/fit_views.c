#include "analysis/fit/fit_views.h"

#include "analysis/data_views.h"
#include "estimate/knots.h"
#include "estimate/residuals.h"
#include "estimate/spline_fit.h"
#include "infer/scan.h"
#include "model/families/registry.h"
#include "numeric/special.h"

enum {
    MOST_VIEWS = 8
};

/* Of a local exponent, only this much is worth showing: a spike in the data makes it huge. */
static constexpr double STEEPEST_SHOWN = 12;

typedef struct shown_study {
    msf_study *study;
    msf_risks risks;
    msf_view_maker makers[MOST_VIEWS];
} shown_study;

static const msf_study *study_in(const void *source)
{
    return ((const shown_study *)source)->study;
}

static double largest_fitted(const msf_study *study)
{
    const msf_table rows = msf_study_rows(study);
    return msf_table_value(rows, rows.rows - 1);
}

static msf_curve_grid grid_up_to(const msf_study *study, double last)
{
    const msfreq_model *model = study->leader->model;
    return msf_grid_between(model->real, msf_key_value(model->real, model->xmin), last);
}

static msf_view_series *add_curve(msfreq_view *view, const msf_outcome *outcome, size_t length)
{
    msf_view_series *curve =
        msf_view_add(view, MSFREQ_SERIES_CURVE, length, "%s", outcome->entry->family->name);
    if (curve)
        curve->colour = msf_family_id(outcome->entry->family);
    return curve;
}

static msfreq_status fill_counts(const void *source, msfreq_view *view, msfreq_error *error)
{
    const msf_study *study = study_in(source);
    MSF_TRY(msf_view_counts(view, study->dataset->table, &study->plan.binner, error));
    for (const msf_outcome *each = study->at; each < study->at + study->length; each++)
        if (each->fit)
            MSF_TRY(msf_view_add_model(view, each->model, MSFREQ_EXPECTED_COUNT, 1,
                                       largest_fitted(study), error));
    return MSFREQ_OK;
}

/* Adds the share of all the items that a fit puts at or above each value up to `last`. */
static msf_view_series *add_tail_curve(const msf_study *study, const msf_outcome *outcome,
                                       double last, msfreq_view *view)
{
    if (!outcome->fit || !isfinite(outcome->model->log_mass))
        return nullptr;
    const msf_curve_grid grid = grid_up_to(study, last);
    msf_view_series *curve = add_curve(view, outcome, grid.length);
    for (size_t i = 0; curve && i < grid.length; i++) {
        const uint64_t key = msf_key_from(outcome->model->real, grid.values[i]);
        curve->points[i] = (msf_point){
            .x = grid.values[i],
            .y = msf_chance_from(study, outcome->model, (double)outcome->fit->items, key)};
    }
    return curve;
}

static msfreq_status fill_ccdf(const void *source, msfreq_view *view, msfreq_error *)
{
    const msf_study *study = study_in(source);
    msf_view_ccdf(view, study->dataset->table);
    for (const msf_outcome *each = study->at; each < study->at + study->length; each++)
        add_tail_curve(study, each, largest_fitted(study), view);
    return MSFREQ_OK;
}

static msfreq_status fill_rank(const void *source, msfreq_view *view, msfreq_error *)
{
    const msf_study *study = study_in(source);
    const double items = (double)study->dataset->items * study->dataset->kind.count_unit;
    msf_view_rank(view, study->dataset->table);
    msf_view_series *curve =
        study->preferred ? add_tail_curve(study, study->preferred, largest_fitted(study), view)
                         : nullptr;
    if (!curve)
        return MSFREQ_OK;
    for (msf_point *at = curve->points; at < curve->points + curve->length; at++)
        *at = (msf_point){.x = at->y * items, .y = at->x};
    const msf_point last = curve->points[0];
    const double exponent = msf_zipf_exponent(study, study->preferred);
    msf_view_series *line = isfinite(exponent) ? msf_view_add(view, MSFREQ_SERIES_GUIDE, 2,
                                                              "rank^{−s}, s = %.2f", exponent)
                                               : nullptr;
    if (line) {
        line->points[0] = (msf_point){.x = 1, .y = last.y * pow(last.x, exponent)};
        line->points[1] = last;
    }
    return MSFREQ_OK;
}

static msfreq_status fill_risk(const void *source, msfreq_view *view, msfreq_error *)
{
    const msf_study *study = study_in(source);
    const msf_risks *risks = &((const shown_study *)source)->risks;
    const msf_number_list *values = &study->settings.exceeded,
                          *quantiles = &study->settings.quantiles;
    const double unit = study->dataset->kind.unit;
    const double kept = view->y_unit = msf_share_kept(study);
    msf_view_ccdf(view, study->dataset->table);
    msf_view_series *marks =
        msf_view_add(view, MSFREQ_SERIES_ESTIMATE,
                     risks->length * (values->length + quantiles->length), "estimates");
    if (!marks)
        return MSFREQ_OK;
    double last = largest_fitted(study);
    marks->length = 0;
    for (const msf_model_risks *each = risks->at; each < risks->at + risks->length; each++) {
        for (size_t i = 0; i < values->length + quantiles->length; i++) {
            const size_t k = i - values->length;
            const msf_risk_figure *chance = &each->chances[i % MSF_MOST_RISKS];
            msf_point mark =
                i < values->length
                    ? (msf_point){values->at[i] / unit, chance->estimate,
                                  fmax(chance->interval.lower, 0), fmax(chance->interval.upper, 0)}
                    : (msf_point){.x = each->quantiles[k].estimate / unit,
                                  .y = 1 - quantiles->at[k]};
            if (isfinite(mark.x + mark.y)) {
                marks->points[marks->length++] =
                    (msf_point){mark.x, mark.y / kept, mark.low / kept, mark.high / kept};
                last = fmax(last, mark.x);
            }
        }
    }
    for (size_t i = 0; i < risks->length; i++)
        add_tail_curve(study, risks->at[i].outcome, last, view);
    return MSFREQ_OK;
}

static msfreq_status fill_attachment(const void *source, msfreq_view *view, msfreq_error *error)
{
    const msf_study *study = study_in(source);
    MSF_TRY(msf_view_attachment(view, study->dataset->table, &study->plan.binner, error));
    const msf_outcome *outcome = study->rule_source;
    if (!outcome)
        return MSFREQ_OK;
    const msf_curve_grid grid = grid_up_to(study, largest_fitted(study));
    msf_view_series *rule = msf_view_add(view, MSFREQ_SERIES_CURVE, grid.length, "ξ_{j} of %s",
                                         outcome->entry->family->name);
    for (size_t i = 0; rule && i < grid.length; i++) {
        rule->colour = msf_family_id(outcome->entry->family);
        rule->points[i].x = grid.values[i];
        MSF_TRY(msfreq_attachment_evaluate(outcome->rule, MSFREQ_RULE_RATE,
                                           &(uint64_t){msf_key_from(false, grid.values[i])}, 1,
                                           &rule->points[i].y, error));
    }
    const double exponent = outcome->rule->exponent;
    msf_view_series *envelope =
        msf_view_add(view, MSFREQ_SERIES_GUIDE, grid.length, "j^{ν}, ν = %.2f", exponent);
    for (size_t i = 0; envelope && i < grid.length; i++)
        envelope->points[i] = (msf_point){.x = grid.values[i], .y = pow(grid.values[i], exponent)};
    return MSFREQ_OK;
}

static msfreq_status fill_residuals(const void *source, msfreq_view *view, msfreq_error *error)
{
    const msf_study *study = study_in(source);
    msf_view_values_across(view, &study->dataset->kind);
    view->y_label = "log_{10} (binned data / model)";
    view->linear_y = true;
    view->y_limit = 1.5;
    msfreq_bins *bins;
    MSF_TRY(msf_bin_table(&study->plan.binner, study->fitted, &bins, error));
    msf_view_series *zero = msf_view_add(view, MSFREQ_SERIES_GUIDE, 2, "exact fit");
    if (zero) {
        zero->points[0].x = bins->at[0].x;
        zero->points[1].x = bins->at[bins->length - 1].x;
    }
    for (const msf_outcome *each = study->at; each < study->at + study->length; each++) {
        msf_view_series *curve = each->fit ? add_curve(view, each, bins->length) : nullptr;
        double residuals[MSF_BATCH];
        for (size_t i = 0; curve && i < bins->length; i++) {
            if (i % MSF_BATCH == 0)
                msf_model_residuals(bins, i, each->model, residuals);
            curve->points[i] =
                (msf_point){.x = bins->at[i].x, .y = residuals[i % MSF_BATCH] / M_LN10};
        }
    }
    msfreq_bins_free(bins);
    return MSFREQ_OK;
}

static msfreq_status fill_xmin(const void *source, msfreq_view *view, msfreq_error *error)
{
    const msf_study *study = study_in(source);
    const msfreq_model *model = study->leader->model;
    view->x_unit = study->dataset->kind.unit;
    view->x_label = model->real || view->x_unit != 1 ? "first value fitted, x_{min}"
                                                     : "first degree fitted, x_{min}";
    view->y_label = "KS distance";
    msfreq_scan *scan;
    MSF_TRY(msf_scan(&study->plan, study->observed->table, model->family, true, &scan, error));
    msf_view_series *curve = add_curve(view, study->leader, scan->length);
    for (size_t i = 0; curve && i < scan->length; i++) {
        curve->colour = MSFREQ_CUBIC_CUT_OFF; /* the solid one: dashes would hide its detail */
        curve->points[i] =
            (msf_point){.x = msf_key_value(model->real, scan->at[i].xmin), .y = scan->at[i].ks};
    }
    msfreq_scan_free(scan);
    const double chosen = msf_key_value(model->real, model->xmin);
    msf_view_series *mark =
        msf_view_add(view, MSFREQ_SERIES_ESTIMATE, 1, "x_{min} = %.15g", chosen * view->x_unit);
    if (mark)
        mark->points[0] = (msf_point){.x = chosen, .y = msfreq_fit_ks(study->leader->fit)};
    return MSFREQ_OK;
}

/* A spline with as many knots as the data pay for stands for the data themselves. */
static msfreq_status add_local_exponents(const msf_study *study, const msf_problem *problem,
                                         const msf_curve_grid *grid, msfreq_view *view,
                                         msfreq_error *error)
{
    msf_estimate smooth;
    double z[MSF_CURVE_POINTS], slopes[MSF_CURVE_POINTS], deviations[MSF_CURVE_POINTS];
    for (size_t i = 0; i < grid->length; i++)
        z[i] = log(grid->values[i] / (problem->range.real ? grid->values[0] : 1));
    MSF_TRY(msf_problem_check(problem, error));
    MSF_TRY(msf_fit_smooth_curve(problem, &smooth, error));
    MSF_TRY(msf_spline_slopes(problem, &smooth, z, grid->length, slopes, deviations, error));
    const double width =
        study->dataset->kind.fractional ? 0 : msf_normal_quantile((1 + study->settings.level) / 2);
    msf_view_series *curve = msf_view_add(view, MSFREQ_SERIES_CURVE, grid->length, "smoothed data");
    for (size_t i = 0; curve && i < grid->length; i++) {
        const double exponent = -slopes[i] - smooth.model.c[MSF_BE] * exp(z[i]);
        curve->colour = MSFREQ_CUBIC_CUT_OFF;
        curve->points[i] = (msf_point){grid->values[i], exponent, exponent - width * deviations[i],
                                       exponent + width * deviations[i]};
    }
    return MSFREQ_OK;
}

static void add_model_exponents(const msfreq_model *model, const msf_curve_grid *grid,
                                msfreq_view *view)
{
    static constexpr double STEP = 1e-5;
    msf_view_series *curve =
        msf_view_add(view, MSFREQ_SERIES_GUIDE, grid->length, "%s", model->family->name);
    for (size_t i = 0; curve && i < grid->length; i++) {
        const double x = grid->values[i] / (model->real ? grid->values[0] : 1);
        double logs[2];
        msf_model_log_values(model, (double[]){x, x * exp(STEP)}, (double[]){log(x), log(x) + STEP},
                             2, logs);
        curve->points[i] = (msf_point){.x = grid->values[i], .y = (logs[0] - logs[1]) / STEP};
    }
}

static msfreq_status fill_exponent(const void *source, msfreq_view *view, msfreq_error *error)
{
    const msf_study *study = study_in(source);
    msf_view_values_across(view, &study->dataset->kind);
    view->y_label = "local exponent, α";
    view->linear_y = true;
    view->y_limit = STEEPEST_SHOWN;
    const msf_curve_grid grid = grid_up_to(study, largest_fitted(study));
    msf_workspace work = {};
    const msf_problem problem = {.plan = &study->plan,
                                 .family = &msf_spline_cut_off,
                                 .range = msf_model_range(study->leader->model),
                                 .table = study->fitted,
                                 .work = &work};
    const msfreq_status status = add_local_exponents(study, &problem, &grid, view, error);
    msf_workspace_release(&work);
    if (study->best_simple)
        add_model_exponents(study->best_simple->model, &grid, view);
    return status;
}

static void release(void *source)
{
    msf_study_free(((shown_study *)source)->study);
    free(source);
}

msfreq_status msf_fit_views(msf_study *study, const msf_risks *risks, msf_views *views,
                            msfreq_error *error)
{
    shown_study *self = malloc(sizeof *self);
    if (!self) {
        msf_study_free(study);
        return MSF_NO_MEMORY(error);
    }
    const msf_kind *kind = &study->dataset->kind;
    const struct {
        bool applies;
        msf_view_maker maker;
    } offers[MOST_VIEWS] = {
        {risks->length > 0,
         {"risk", "The models that the data allow, carried beyond the data.", fill_risk}},
        {true, {"counts", "How many items have each size, with the fitted models.", fill_counts}},
        {true, {"ccdf", MSF_CCDF_CAPTION, fill_ccdf}},
        {!kind->real && !kind->classes,
         {"attachment", "The attachment rule that the data imply, and that of the model.",
          fill_attachment}},
        {true, {"residuals", "How far the binned data lie above each model.", fill_residuals}},
        {true,
         {"exponent", "How steeply the counts fall at each size; a power law is level.",
          fill_exponent}},
        {true, {"rank", MSF_RANK_CAPTION, fill_rank}},
        {true, {"xmin", "The KS distance from each candidate for xmin.", fill_xmin}},
    };
    self->study = study;
    self->risks = *risks;
    study->plan.progress =
        (msf_progress){}; /* the caller's context may be gone by the time of a view */
    *views = (msf_views){self->makers, 0, self, release};
    for (size_t i = 0; study->leader && i < MOST_VIEWS; i++)
        if (offers[i].applies)
            self->makers[views->count++] = offers[i].maker;
    return MSFREQ_OK;
}
