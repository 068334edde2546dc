#include "infer/comparison.h"

#include "domain/row_mass.h"
#include "estimate/residuals.h"
#include "infer/rounded.h"
#include "model/families/registry.h"
#include "numeric/special.h"

#include <inttypes.h>
#include <stdio.h>

typedef double scores[MSF_MOST_FAMILIES][MSF_BATCH];

static void add_leads(msfreq_comparison *self, scores score, const uint64_t *counts, size_t length)
{
    for (size_t row = 0; row < self->length; row++) {
        for (size_t column = 0; column < row; column++) {
            msf_lead total = self->leads[row][column];
            for (size_t i = 0; i < length; i++) {
                const double difference = score[row][i] - score[column][i];
                const double weighted = counts ? (double)counts[i] * difference : difference;
                total.sum += weighted;
                total.squares += weighted * difference;
            }
            self->leads[row][column] = total;
        }
    }
}

static void score_items(msfreq_comparison *self, msf_table table)
{
    scores score = {};
    for (size_t start = 0; start < table.rows; start += MSF_BATCH) {
        for (size_t k = 0; k < self->length; k++)
            if (self->at[k].status == MSFREQ_OK)
                msf_row_log_probabilities(table, start, &self->at[k].tested, score[k]);
        add_leads(self, score, table.counts + start, MSF_MIN(table.rows - start, MSF_BATCH));
    }
}

static void score_bins(msfreq_comparison *self, const msfreq_bins *bins)
{
    scores score = {};
    for (size_t start = 0; start < bins->length; start += MSF_BATCH) {
        const size_t count = MSF_MIN(bins->length - start, MSF_BATCH);
        for (size_t k = 0; k < self->length; k++) {
            if (self->at[k].status == MSFREQ_OK)
                msf_model_residuals(bins, start, &self->at[k].tested, score[k]);
            for (size_t i = 0; i < count; i++)
                score[k][i] *= -score[k][i];
        }
        add_leads(self, score, nullptr, count);
    }
}

/* Tests between models rest on the theory of plain likelihood, so they use fits without weights. */
static msfreq_status find_tested_model(msf_problem problem, msf_entry *entry, msfreq_error *error)
{
    entry->tested = entry->fit.estimate.model;
    if (entry->fit.estimate.weighting == 0)
        return MSFREQ_OK;
    msf_estimate plain;
    problem.like = &entry->fit.estimate;
    const msfreq_status status =
        msf_solve(msf_unweighted(entry->fit.estimator), &problem, &plain, error);
    if (status == MSFREQ_OK)
        entry->tested = plain.model;
    return msf_is_degenerate(status) ? MSFREQ_OK : status;
}

/* The first family that can be fitted sets the range for all. Only a failure that is not the data's
 * own is returned. */
static msfreq_status enter(msfreq_comparison *self, size_t index, const msf_plan *plan,
                           msf_table table, msf_problem *problem, msfreq_error *error)
{
    msf_entry *entry = &self->at[index];
    msfreq_error failure;
    const bool leads = self->leader == MSF_MOST_FAMILIES;
    if (leads) {
        uint64_t xmin;
        msf_workspace_release(problem->work);
        *problem->work = (msf_workspace){};
        entry->status = msf_find_xmin(plan, table, entry->family, &xmin, &failure);
        if (entry->status == MSFREQ_OK)
            entry->status = msf_pose_problem(plan, table, xmin, problem->work, problem, &failure);
    }
    problem->family = entry->family;
    if (entry->status == MSFREQ_OK)
        entry->status = msf_fit_problem(problem, &entry->fit, &failure);
    if (entry->status == MSFREQ_OK && self->has_tests)
        entry->status = find_tested_model(*problem, entry, &failure);
    if (msf_is_degenerate(entry->status)) {
        snprintf(entry->reason, sizeof entry->reason, "%.255s", failure.message);
        return MSFREQ_OK;
    }
    if (entry->status != MSFREQ_OK)
        return msf_pass_on(&failure, error);
    if (leads)
        self->leader = index;
    if (leads ||
        plan->estimator->is_better(&entry->fit.merit, &self->at[self->preferred].fit.merit))
        self->preferred = index;
    return MSFREQ_OK;
}

size_t msf_first_in_turn(const msf_family *const *families, size_t length)
{
    size_t first = 0;
    for (size_t k = 0; k < length; k++)
        if (families[k]->leads_searches || (families[first]->pieces && k == 1))
            first = k;
    return first;
}

static msfreq_status fit_each(msfreq_comparison *self, const msf_plan *plan, msf_table table,
                              size_t first, const msf_family *last_resort, msf_problem *problem,
                              msfreq_error *error)
{
    for (size_t turn = 0; turn < self->length; turn++) {
        MSF_TRY(msf_progress_report(&plan->progress, turn, self->length, error));
        MSF_TRY(
            enter(self, turn == 0 ? first : turn - (turn <= first), plan, table, problem, error));
    }
    if (self->leader == MSF_MOST_FAMILIES) {
        self->leader = self->preferred = self->length;
    } else if (last_resort && !msf_describes(self->at[self->preferred].fit.merit.misfit)) {
        self->at[self->length++].family = last_resort;
        MSF_TRY(enter(self, self->length - 1, plan, table, problem, error));
    }
    return MSFREQ_OK;
}

static msfreq_status score(msfreq_comparison *self, const msf_problem *problem, msfreq_error *error)
{
    if (!problem->plan->estimator->uses_bins) {
        score_items(self, problem->table);
        return MSFREQ_OK;
    }
    msfreq_bins *bins;
    MSF_TRY(msf_bin_table(&problem->plan->binner, problem->table, &bins, error));
    score_bins(self, bins);
    msfreq_bins_free(bins);
    return MSFREQ_OK;
}

msfreq_status msf_compare(const msf_plan *plan, msf_table table, const msf_family *const *families,
                          size_t length, const msf_family *last_resort,
                          msfreq_comparison **comparison, msfreq_error *error)
{
    for (size_t k = 0; k < length; k++)
        MSF_TRY(msf_plan_admit(plan, families[k], table.kind, error));
    msfreq_comparison *made = calloc(1, sizeof *made);
    if (!made)
        return MSF_NO_MEMORY(error);
    made->length = length;
    made->leader = MSF_MOST_FAMILIES;
    made->has_tests = !table.kind->fractional;
    for (size_t k = 0; k < length; k++)
        made->at[k].family = families[k];
    msf_workspace work = {};
    msf_problem problem = {.plan = plan, .work = &work};
    msfreq_status status = fit_each(made, plan, table, msf_first_in_turn(families, length),
                                    last_resort, &problem, error);
    if (status == MSFREQ_OK && made->has_tests && made->length > 1 && made->leader < made->length)
        status = score(made, &problem, error);
    msf_workspace_release(&work);
    if (status == MSFREQ_OK)
        *comparison = made;
    else
        free(made);
    return status;
}

msfreq_status msfreq_fitter_compare(const msfreq_fitter *fitter, const msfreq_dataset *dataset,
                                    const msfreq_family *families, uint64_t length,
                                    msfreq_comparison **comparison, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(comparison);
    MSF_REQUIRE_POINTER(families);
    MSF_REQUIRE(length >= 1, "a comparison needs at least one family");
    msf_plan plan;
    const msf_family *found[MSF_MOST_FAMILIES];
    msfreq_comparison *made;
    MSF_TRY(msf_families_find(families, length, found, error));
    MSF_TRY(msf_plan_start(fitter, dataset, &plan, error));
    const size_t turn = msf_first_in_turn(found, length);
    msfreq_dataset *fitted;
    MSF_TRY(msf_allow_for_rounding(&plan, dataset, found[turn], &fitted, nullptr, error));
    const msfreq_status compared =
        msf_compare(&plan, fitted->table, found, length, nullptr, &made, error);
    msfreq_dataset_free(fitted);
    MSF_TRY(compared);
    if (made->leader < length) {
        *comparison = made;
        return MSFREQ_OK;
    }
    const msf_entry *first = &made->at[turn];
    const msfreq_status status = MSF_FAIL(error, first->status, "%s", first->reason);
    free(made);
    return status;
}

void msfreq_comparison_free(msfreq_comparison *comparison)
{
    free(comparison);
}

uint64_t msfreq_comparison_length(const msfreq_comparison *comparison)
{
    return comparison ? comparison->length : 0;
}

uint64_t msfreq_comparison_preferred(const msfreq_comparison *comparison)
{
    return comparison ? comparison->preferred : 0;
}

static msfreq_status check_fitted(const msfreq_comparison *comparison, uint64_t index,
                                  msfreq_error *error)
{
    MSF_REQUIRE(comparison, "the comparison is NULL");
    MSF_REQUIRE(index < comparison->length, "there is no fit number %" PRIu64 " among %zu", index,
                comparison->length);
    const msf_entry *found = &comparison->at[index];
    return found->status == MSFREQ_OK ? MSFREQ_OK
                                      : MSF_FAIL(error, found->status, "%s", found->reason);
}

msfreq_status msfreq_comparison_fit(const msfreq_comparison *comparison, uint64_t index,
                                    const msfreq_fit **fit, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(fit);
    MSF_TRY(check_fitted(comparison, index, error));
    *fit = &comparison->at[index].fit;
    return MSFREQ_OK;
}

/* With one parameter on its boundary, half the time the larger model cannot use it (Self and
 * Liang, 1987). `gain` is the larger model's. */
static double nested_p_value(const msf_family *larger, const msf_nesting *nesting, double gain,
                             double items)
{
    const unsigned extra =
        (unsigned)(msf_family_freedom(larger) - msf_family_freedom(nesting->smaller));
    if (gain <= 1e-12 * items)
        return 1;
    const double tail = msf_chi_squared_tail(2 * gain, extra);
    return nesting->on_boundary ? (tail + msf_chi_squared_tail(2 * gain, extra - 1)) / 2 : tail;
}

msf_contest msf_contest_between(const msfreq_comparison *comparison, size_t first, size_t second)
{
    const msf_entry *a = &comparison->at[first], *b = &comparison->at[second];
    msf_lead ahead = comparison->leads[MSF_MAX(first, second)][MSF_MIN(first, second)];
    if (first < second)
        ahead.sum = 0 - ahead.sum;
    const bool of_bins = a->fit.estimator->uses_bins;
    const double items = (double)a->fit.items, noise = of_bins ? 1e-18 : 1e-12 * items;
    const double variance = ahead.squares - (of_bins ? 0 : ahead.sum * ahead.sum / items);
    /* Two families may reach the same model, as at the power law on both their boundaries. */
    const double score = ahead.squares > noise ? ahead.sum / sqrt(fmax(variance, noise)) : 0;
    const double p_value = erfc(fabs(score) * M_SQRT1_2);
    if (of_bins)
        return (msf_contest){MSFREQ_TEST_BINS, ahead.sum, score, p_value, NAN, NAN};
    const msf_nesting *holds = msf_family_nesting(a->family, b->family);
    const msf_nesting *held = msf_family_nesting(b->family, a->family);
    if (!holds && !held)
        return (msf_contest){MSFREQ_TEST_VUONG, ahead.sum, score, p_value, score, p_value};
    const double nested = holds ? nested_p_value(a->family, holds, ahead.sum, items)
                                : nested_p_value(b->family, held, -ahead.sum, items);
    return (msf_contest){MSFREQ_TEST_NESTED, ahead.sum, 2 * ahead.sum, nested, score, p_value};
}

msfreq_status msfreq_comparison_test(const msfreq_comparison *comparison, uint64_t first,
                                     uint64_t second, msfreq_test *test, double *advantage,
                                     double *statistic, double *p_value, msfreq_error *error)
{
    MSF_TRY(check_fitted(comparison, first, error));
    MSF_TRY(check_fitted(comparison, second, error));
    MSF_REQUIRE(
        comparison->has_tests,
        "the counts have fractions, so the sample size is unknown, and there can be no test");
    const msf_contest result = msf_contest_between(comparison, first, second);
    msf_copy_out(test, &result.test, 1, sizeof *test);
    msf_copy_out(advantage, &result.advantage, 1, sizeof *advantage);
    msf_copy_out(statistic, &result.statistic, 1, sizeof *statistic);
    msf_copy_out(p_value, &result.p_value, 1, sizeof *p_value);
    return MSFREQ_OK;
}
