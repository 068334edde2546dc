/* The verdict, the JSON and the views of a tail. */
#include "analysis/data_views.h"
#include "analysis/tail/question.h"
#include "analysis/tail/tail_study.h"

#include <inttypes.h>

static constexpr int FEWEST_REPLICATES = 20;
static constexpr int FEWEST_PLOTTED = 10;

static const char *const CLASS_NAMES[] = {"too-little-data", "not-power-law", "hardly-power-law",
                                          "power-law-or-log-normal", "power-law"};

/* Infinite for a tail that is lighter than any power law. */
static double alpha_of(double xi)
{
    return xi > 0 ? 1 + 1 / xi : xi <= 0 ? INFINITY : NAN;
}

static void write_too_little(const msf_tail_study *self, msf_text *text)
{
    const msfreq_dataset *dataset = self->dataset;
    msf_text_add(text, "There is too little data to class the tail: ");
    if (dataset->items < MSF_FEWEST_FOR_TAIL)
        msf_text_add(text, "it takes %d items of positive size, and these data have %" PRIu64 ".\n",
                     MSF_FEWEST_FOR_TAIL, dataset->items);
    else if (dataset->table.rows < MSF_FEWEST_VALUES_FOR_TAIL)
        msf_text_add(text, "it takes %d distinct values, and these data have %zu.\n",
                     MSF_FEWEST_VALUES_FOR_TAIL, dataset->table.rows);
    else
        msf_text_add(text, "it could be either heavy or light.\n");
}

static void write_exponent(const msf_tail_study *self, double level, msf_text *text)
{
    const msf_tail_estimate *hill = &self->estimates[MSF_HILL];
    double least = INFINITY, most = 0;
    for (size_t k = 0; k < MSF_TAIL_ESTIMATES; k++) {
        least = fmin(least, alpha_of(self->estimates[k].xi));
        most = fmax(most, alpha_of(self->estimates[k].xi));
    }
    msf_text_add(text,
                 "Hill's estimate of alpha is %.2f (%g%% interval %.2f to %.2f), from the largest ",
                 alpha_of(hill->xi), 100 * level, alpha_of(hill->upper), alpha_of(hill->lower));
    msf_text_add_amount(text, hill->items);
    msf_text_add(text, " items; the estimates run from %.2f to %.2f.\n", least, most);
}

static void write_rival(const msf_tail_study *self, msf_text *text)
{
    if (!self->log_normal_is_better) {
        msf_text_add(text,
                     "The tail is heavy, but a log-normal describes it as well as a power law.\n");
        return;
    }
    msf_text_add(text, "The tail is heavy, but from ");
    msf_text_add_amount(text,
                        self->estimates[MSF_LIKELIHOOD_INDEX].threshold * self->dataset->kind.unit);
    msf_text_add(text, " up a log-normal describes it better than a power law.\n");
}

/* A log-normal was ruled out by how few items lie below the tail, but many lists start at some
 * threshold. Counts that start at 1 have none. */
static void write_premise(const msf_tail_study *self, msf_text *text)
{
    const msfreq_dataset *dataset = self->dataset;
    if (!dataset->kind.real && dataset->table.degrees[0] == 1)
        return;
    msf_text_add(text,
                 "But if items below %.4g were left out, it may be the end of a log-normal.\n",
                 msf_table_value(dataset->table, 0) * dataset->kind.unit);
}

static void write_verdict(const msf_tail_study *self, double level, msf_text *text)
{
    switch (self->class) {
    case MSF_TAIL_UNKNOWN:
        write_too_little(self, text);
        return;
    case MSF_TAIL_LIGHT:
        msf_text_add(text, "The tail is not a power law: it falls faster than one, or it ends.\n");
        return;
    case MSF_TAIL_HARDLY_POWER_LAW:
        msf_text_add(text, "The tail is hardly a power law: an estimate of alpha is 5 or more, "
                           "which is too steep to tell from a light tail.\n");
        return;
    case MSF_TAIL_POWER_LAW_OR_LOG_NORMAL:
        write_rival(self, text);
        break;
    case MSF_TAIL_POWER_LAW:
        msf_text_add(text, "The tail is a power law%s, and a log-normal does not do as well.\n",
                     self->infinite_variance ? " with infinite variance" : "");
        write_premise(self, text);
        break;
    }
    write_exponent(self, level, text);
}

static json_t *estimate_json(const msf_tail_study *self, size_t index)
{
    const msf_tail_estimate *estimate = &self->estimates[index];
    return json_pack(
        "{s:s, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "name", msf_tail_estimate_names[index],
        "xi", msf_json_number(estimate->xi), "alpha", msf_json_number(alpha_of(estimate->xi)),
        "lower", msf_json_number(alpha_of(estimate->upper)), "upper",
        msf_json_number(alpha_of(estimate->lower)), "xi_lower", msf_json_number(estimate->lower),
        "xi_upper", msf_json_number(estimate->upper), "items", msf_json_items(estimate->items),
        "threshold", msf_json_number(estimate->threshold * self->dataset->kind.unit));
}

static json_t *tail_json(const msf_tail_study *self, const msfreq_fitter *fitter, const char *name)
{
    json_t *estimates = json_array();
    for (size_t k = 0; k < MSF_TAIL_ESTIMATES; k++)
        msf_json_append(&estimates, estimate_json(self, k));
    return json_pack("{s:o, s:s, s:b, s:o, s:{s:o, s:o}, s:f, s:o, s:o}", "dataset",
                     msf_json_dataset(self->dataset, name), "class", CLASS_NAMES[self->class],
                     "infinite_variance", self->infinite_variance, "estimates", estimates,
                     "log_normal", "better_p_value", msf_json_number(self->log_normal_better_p),
                     "worse_p_value", msf_json_number(self->log_normal_worse_p), "level",
                     fitter->level, "replicates", msf_json_whole(self->replicates), "seed",
                     msf_json_seed(fitter->seed));
}

static void add_path(const msf_tail_study *self, size_t estimator, msfreq_series_style style,
                     msfreq_view *view)
{
    const msf_hill_curve *curve = &self->curve;
    const bool is_curve = style == MSFREQ_SERIES_CURVE;
    msf_view_series *series =
        msf_view_add(view, style, curve->length, "%s",
                     is_curve ? msf_tail_estimate_names[estimator] : "thresholds");
    if (!series)
        return;
    series->colour = (uint32_t)estimator;
    series->length = 0;
    for (const msf_hill_point *point = curve->at; point < curve->at + curve->length; point++) {
        const double xi = point->value.xi[estimator];
        const double margin =
            is_curve && estimator == MSF_HILL ? fmax(self->reach * point->error[estimator], 0) : 0;
        if (point->items >= FEWEST_PLOTTED && isfinite(xi))
            series->points[series->length++] =
                (msf_point){point->items, xi, xi - margin, xi + margin};
    }
}

static msfreq_status fill_hill(const void *source, msfreq_view *view, msfreq_error *error)
{
    const msf_tail_study *self = source;
    if (self->curve.length == 0)
        return MSF_FAIL(error, MSFREQ_ERROR_TOO_FEW,
                        "there is too little data for a Hill plot; choose `view=ccdf`");
    view->x_label = "number of largest items, k";
    view->y_label = "tail index, ξ = 1 / (α − 1)";
    view->linear_y = true;
    add_path(self, MSF_HILL, MSFREQ_SERIES_RAW, view);
    for (size_t k = 0; k < MSF_INDEX_ESTIMATORS; k++)
        add_path(self, k, MSFREQ_SERIES_CURVE, view);
    msf_view_series *chosen =
        msf_view_add(view, MSFREQ_SERIES_ESTIMATE, MSF_TAIL_ESTIMATES, "estimates");
    if (!chosen)
        return MSF_NO_MEMORY(error);
    chosen->length = 0;
    for (const msf_tail_estimate *each = self->estimates;
         each < self->estimates + MSF_TAIL_ESTIMATES; each++) {
        if (isfinite(each->lower + each->upper)) {
            chosen->points[chosen->length++] =
                (msf_point){each->items, each->xi, each->lower, each->upper};
            view->y_limit = fmax(view->y_limit, 1 + 2 * fabs(each->xi));
        }
    }
    return MSFREQ_OK;
}

static msfreq_status fill_ccdf(const void *source, msfreq_view *view, msfreq_error *)
{
    msf_view_ccdf(view, ((const msf_tail_study *)source)->dataset->table);
    return MSFREQ_OK;
}

msfreq_status msfreq_fitter_analyse_tail(const msfreq_fitter *fitter, const msfreq_dataset *dataset,
                                         const char *name, uint64_t items,
                                         msfreq_analysis **analysis, msfreq_error *error)
{
    static const msf_view_maker MAKERS[] = {
        {"hill", "Each estimate of the tail index against the number of items that it uses.",
         fill_hill},
        {"ccdf", MSF_CCDF_CAPTION, fill_ccdf}};
    MSF_REQUIRE_RESULT(analysis);
    MSF_REQUIRE_POINTER(fitter);
    MSF_REQUIRE_POINTER(dataset);
    MSF_TRY(msf_require_exact_values(dataset, "the tail index", error));
    MSF_REQUIRE(!items || (items >= 2 && items < dataset->items),
                "`items=%" PRIu64 "` must be at least 2, and less than the %" PRIu64
                " items of positive size",
                items, dataset->items);
    MSF_REQUIRE(!fitter->replicates || fitter->replicates >= FEWEST_REPLICATES,
                "the double bootstrap needs at least %d `replicates`", FEWEST_REPLICATES);
    msf_tail_study *study;
    const msfreq_status status = msf_tail_study_new(fitter, dataset, items, &study, error);
    if (status != MSFREQ_OK) {
        msf_tail_study_free(study);
        return status;
    }
    msf_text verdict = {};
    write_verdict(study, fitter->level, &verdict);
    return msf_analysis_new(tail_json(study, fitter, name), &verdict,
                            (msf_views){MAKERS, MSF_LENGTH(MAKERS), study, msf_tail_study_free},
                            analysis, error);
}
