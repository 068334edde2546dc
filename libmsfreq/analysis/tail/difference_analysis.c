/* Whether two datasets, called A and B, differ. */
#include "analysis/data_views.h"
#include "analysis/tail/question.h"
#include "tail/exponent.h"
#include "tail/permutation.h"

enum {
    USUAL_PERMUTATIONS = 999,
    FEWEST_IN_TAIL = 25
};

static constexpr double SIGNIFICANT = 0.05;

/* A power law that spans less than this factor is a fit to a tail that is not one. */
static constexpr double SHORTEST_TAIL = 3;

typedef struct difference {
    msfreq_dataset *datasets[2];
    uint64_t permutations;
    msf_permutation_test distribution;
    msf_exponent tails[2];
    double margin,
        exponent_p_value; /* the first is that of the difference in alpha; NaN if untested */
} difference;

static void free_difference(void *source)
{
    difference *self = source;
    msfreq_dataset_free(self->datasets[0]);
    msfreq_dataset_free(self->datasets[1]);
    free(self);
}

/* Each tail has its own threshold, so that the samples may differ in scale and in their bodies. */
static msfreq_status test_exponents(const msfreq_fitter *fitter, difference *self,
                                    msfreq_error *error)
{
    bool is_testable = true;
    for (size_t k = 0; k < 2; k++) {
        const msf_table table = self->datasets[k]->table;
        msf_tail_fit fit;
        MSF_TRY(msf_fit_tail(fitter, self->datasets[k], &fit, nullptr, error));
        self->tails[k] = fit.further;
        is_testable &= fit.further.items >= FEWEST_IN_TAIL &&
                       msf_table_value(table, table.rows - 1) >= SHORTEST_TAIL * fit.chosen.xmin;
    }
    const msf_exponent *a = &self->tails[0], *b = &self->tails[1];
    const double spread = is_testable ? hypot(a->error, b->error) : NAN;
    self->margin = msf_interval_reach(fitter) * spread;
    self->exponent_p_value = erfc(fabs(a->alpha - b->alpha) / spread * M_SQRT1_2);
    return MSFREQ_OK;
}

static void write_distributions(const difference *self, msf_text *text)
{
    const msf_permutation_test *test = &self->distribution;
    if (test->p_value > SIGNIFICANT) {
        msf_text_add(text, "The data show no difference between the distributions (p = %.2g).\n",
                     test->p_value);
        return;
    }
    const bool is_least = test->p_value * (double)(self->permutations + 1) < 1.5;
    msf_text_add(text,
                 "The distributions differ (p %s %.2g), most clearly in the share of items of ",
                 is_least ? "<=" : "=", test->p_value);
    msf_text_add_amount(text, test->value);
    msf_text_add(text, " or more: %.4g%% in A and %.4g%% in B.\n", 100 * test->shares[0],
                 100 * test->shares[1]);
}

static void write_verdict(const difference *self, msf_text *text)
{
    write_distributions(self, text);
    const double a = self->tails[0].alpha, b = self->tails[1].alpha, p = self->exponent_p_value;
    if (isnan(p))
        msf_text_add(
            text,
            "The exponents cannot be compared: a tail has too few items, or too short a range.\n");
    else if (p > SIGNIFICANT)
        msf_text_add(
            text,
            "The data show no difference between the tails' exponents, %.2f and %.2f (p = %.2g).\n",
            a, b, p);
    else
        msf_text_add(text,
                     "The exponents differ (p %s %.2g): %s has the heavier tail, with alpha %.3f "
                     "against %.3f.\n",
                     p < 1e-6 ? "<" : "=", fmax(p, 1e-6), a < b ? "A" : "B", fmin(a, b),
                     fmax(a, b));
    if (self->datasets[0]->zeros || self->datasets[1]->zeros) {
        msf_text_add(text, "Items of size 0 are left out: ");
        for (size_t k = 0; k < 2; k++) {
            msf_text_add_amount(text, (double)self->datasets[k]->zeros);
            msf_text_add(text, "%s", k ? " in B.\n" : " in A and ");
        }
    }
}

static json_t *tail_json(const difference *self, size_t index)
{
    const msf_exponent *tail = &self->tails[index];
    return json_pack("{s:o, s:o, s:o, s:o}", "alpha", msf_json_number(tail->alpha),
                     "standard_error", msf_json_number(tail->error), "xmin",
                     msf_json_number(tail->xmin * self->datasets[index]->kind.unit), "items",
                     msf_json_whole(tail->items));
}

static json_t *difference_json(const difference *self, const msfreq_fitter *fitter,
                               const char *const names[2])
{
    const msf_permutation_test *test = &self->distribution;
    json_t *distribution =
        json_pack("{s:f, s:f, s:f, s:o, s:o}", "p_value", test->p_value, "statistic",
                  test->statistic, "ks", test->ks, "value", msf_json_number(test->value), "shares",
                  msf_json_numbers(test->shares, 2));
    const double gap = self->tails[0].alpha - self->tails[1].alpha;
    json_t *exponent = json_pack(
        "{s:o, s:o, s:o, s:o, s:[o, o]}", "p_value", msf_json_number(self->exponent_p_value),
        "difference", msf_json_number(gap), "lower", msf_json_number(gap - self->margin), "upper",
        msf_json_number(gap + self->margin), "tails", tail_json(self, 0), tail_json(self, 1));
    return json_pack("{s:[o, o], s:o, s:o, s:f, s:o, s:o}", "datasets",
                     msf_json_dataset(self->datasets[0], names[0]),
                     msf_json_dataset(self->datasets[1], names[1]), "distribution", distribution,
                     "exponent", exponent, "level", fitter->level, "replicates",
                     msf_json_whole(self->permutations), "seed", msf_json_seed(fitter->seed));
}

static msfreq_status fill_ccdf(const void *source, msfreq_view *view, msfreq_error *error)
{
    const difference *self = source;
    for (uint32_t k = 0; k < 2; k++) {
        msf_view_ccdf(view, self->datasets[k]->table);
        if (view->failed)
            return MSF_NO_MEMORY(error);
        msf_view_series *series = &view->at[k];
        memcpy(series->name, k ? "B" : "A", 2);
        series->style = MSFREQ_SERIES_CURVE;
        series->colour = k;
        for (size_t i = 0; i < series->length; i++)
            series->points[i].x *= view->x_unit;
    }
    view->x_unit = 0; /* each has had its own */
    return MSFREQ_OK;
}

msfreq_status msfreq_fitter_analyse_difference(const msfreq_fitter *fitter,
                                               const msfreq_dataset *first, const char *first_name,
                                               const msfreq_dataset *second,
                                               const char *second_name, msfreq_analysis **analysis,
                                               msfreq_error *error)
{
    static const msf_view_maker MAKERS[] = {{"ccdf", MSF_CCDF_CAPTION, fill_ccdf}};
    MSF_REQUIRE_RESULT(analysis);
    MSF_REQUIRE_POINTER(fitter);
    MSF_REQUIRE_POINTER(first);
    MSF_REQUIRE_POINTER(second);
    MSF_TRY(msf_require_exact_values(first, "the first dataset of a comparison", error));
    MSF_TRY(msf_require_exact_values(second, "the second dataset of a comparison", error));
    if (!first->items || !second->items)
        return MSF_FAIL(error, MSFREQ_ERROR_TOO_FEW, "the %s dataset has no items of positive size",
                        first->items ? "second" : "first");
    if (first->items > UINT64_MAX - second->items)
        return MSF_FAIL(error, MSFREQ_ERROR_OVERFLOW,
                        "the two datasets have 2^64 items or more together");
    MSF_REQUIRE(!fitter->replicates || (double)(fitter->replicates + 1) * SIGNIFICANT >= 1,
                "with fewer than 19 `replicates`, no difference could be significant");
    difference *self = malloc(sizeof *self);
    if (!self)
        return MSF_NO_MEMORY(error);
    *self =
        (difference){{msf_dataset_hold(first), msf_dataset_hold(second)},
                     .permutations = fitter->replicates ? fitter->replicates : USUAL_PERMUTATIONS};
    msfreq_status status =
        msf_test_by_permutation(fitter, (msf_table[]){first->table, second->table},
                                self->permutations, &self->distribution, error);
    if (status == MSFREQ_OK)
        status = test_exponents(fitter, self, error);
    if (status != MSFREQ_OK) {
        free_difference(self);
        return status;
    }
    msf_text verdict = {};
    write_verdict(self, &verdict);
    return msf_analysis_new(
        difference_json(self, fitter, (const char *[]){first_name, second_name}), &verdict,
        (msf_views){MAKERS, MSF_LENGTH(MAKERS), self, free_difference}, analysis, error);
}
