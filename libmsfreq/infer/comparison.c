#include "base/memory.h"
#include "estimate/least_squares.h"
#include "estimate/likelihood.h"
#include "infer/fit.h"
#include "numeric/special.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

typedef struct entry {
    msfreq_status status;
    char reason[256];
    msfreq_fit fit;
} entry;

/* Sums, over items or bins, of how much better one fit scores than another, and of its square. */
typedef struct lead {
    double sum, squares;
} lead;

struct msfreq_comparison {
    size_t length, preferred;
    entry at[MSF_FAMILY_COUNT];
    lead leads[MSF_FAMILY_COUNT][MSF_FAMILY_COUNT]; /* of the row over an earlier column */
};

/* Which families hold which, and whether one of the extra parameters is then on its boundary. */
static const struct nesting {
    msfreq_family smaller, larger;
    bool on_boundary;
} NESTINGS[] = {
    {MSFREQ_POWER_LAW, MSFREQ_LOG_NORMAL, true},
    {MSFREQ_POWER_LAW, MSFREQ_CUT_OFF, true},
    {MSFREQ_POWER_LAW, MSFREQ_CUBIC_CUT_OFF, true},
    {MSFREQ_POWER_LAW, MSFREQ_STRETCHED_EXPONENTIAL, true},
    {MSFREQ_LOG_NORMAL, MSFREQ_CUBIC_CUT_OFF, true},
    {MSFREQ_CUT_OFF, MSFREQ_CUBIC_CUT_OFF, false},
    {MSFREQ_EXPONENTIAL, MSFREQ_CUT_OFF, false},
    {MSFREQ_EXPONENTIAL, MSFREQ_CUBIC_CUT_OFF, false},
    {MSFREQ_EXPONENTIAL, MSFREQ_STRETCHED_EXPONENTIAL, false},
    {MSFREQ_EXPONENTIAL, MSFREQ_BETA, true},
    {MSFREQ_YULE_SIMON, MSFREQ_BETA, false},
};

typedef double scores[MSF_FAMILY_COUNT][MSF_BATCH];

static void add_leads(msfreq_comparison *self, scores score, const uint64_t *counts, size_t length)
{
    for (size_t row = 0; row < self->length; row++) {
        for (size_t column = 0; column < row; column++) {
            lead total = self->leads[row][column];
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
    scores score = {{0}};
    for (size_t start = 0; start < table.rows; start += MSF_BATCH) {
        for (size_t k = 0; k < self->length; k++)
            if (self->at[k].status == MSFREQ_OK)
                msf_row_log_probabilities(table, start, &self->at[k].fit.model, score[k]);
        add_leads(self, score, table.counts + start, MSF_MIN(table.rows - start, MSF_BATCH));
    }
}

static void score_bins(msfreq_comparison *self, const msfreq_bins *bins)
{
    scores score = {{0}};
    for (size_t start = 0; start < bins->length; start += MSF_BATCH) {
        const size_t count = MSF_MIN(bins->length - start, MSF_BATCH);
        for (size_t k = 0; k < self->length; k++) {
            const msf_series *series = &self->at[k].fit.model.series;
            if (self->at[k].status == MSFREQ_OK)
                msf_bin_residuals(bins, start, series->term, series->c, score[k]);
            for (size_t i = 0; i < count; i++)
                score[k][i] *= -score[k][i];
        }
        add_leads(self, score, NULL, count);
    }
}

/* Bins do not see what a model does past the largest degree, but its θ does. */
static bool is_sound(const msfreq_fit *fit)
{
    return fabs(msfreq_model_log_theta(&fit->model) - log((double)fit->size)) <= M_LN10;
}

/* Of two fits that are the same but for rounding, the one with fewer parameters is better. */
static bool is_better(const msfreq_fit *fit, const msfreq_fit *other)
{
    if (fit->method == MSFREQ_LIKELIHOOD)
        return msfreq_fit_bic(fit) < msfreq_fit_bic(other);
    if (is_sound(fit) != is_sound(other))
        return is_sound(fit);
    const bool is_simpler = msfreq_family_free_parameters(fit->model.family) <
                            msfreq_family_free_parameters(other->model.family);
    return fit->nrmse < other->nrmse + (is_simpler ? 1e-9 : -1e-9);
}

static msfreq_status fit_each(const msfreq_fitter *fitter, msf_table table,
                              const msfreq_family *families, msfreq_comparison *self,
                              msfreq_error *error)
{
    msfreq_error failure;
    uint64_t xmin = 0;
    self->preferred = self->length;
    size_t first = 0; /* which chooses xmin: by custom, the power law */
    for (size_t k = 0; k < self->length; k++)
        first = families[k] == MSFREQ_POWER_LAW ? k : first;
    for (size_t turn = 0; turn < self->length; turn++) {
        const size_t k = turn == 0 ? first : turn - (turn <= first);
        entry *next = &self->at[k];
        if (self->preferred == self->length)
            next->status = msf_find_xmin(fitter, table, families[k], &xmin, &failure);
        if (next->status == MSFREQ_OK)
            next->status = msf_fit_from(fitter, table, families[k], xmin, &next->fit, &failure);
        if (msf_is_degenerate(next->status))
            snprintf(next->reason, sizeof next->reason, "%.255s", failure.message);
        else if (next->status != MSFREQ_OK)
            return MSF_FAIL(error, next->status, "%s", failure.message);
        else if (self->preferred == self->length ||
                 is_better(&next->fit, &self->at[self->preferred].fit))
            self->preferred = k;
    }
    if (self->preferred == self->length)
        return MSF_FAIL(error, self->at[first].status, "%s", self->at[first].reason);
    return MSFREQ_OK;
}

static msfreq_status compare(const msfreq_fitter *fitter, msf_table table,
                             const msfreq_family *families, msfreq_comparison *self,
                             msfreq_error *error)
{
    MSF_TRY(fit_each(fitter, table, families, self, error));
    table = msf_table_range(table, self->at[self->preferred].fit.model.xmin, fitter->xmax);
    if (self->length == 1)
        return MSFREQ_OK;
    if (fitter->method == MSFREQ_LIKELIHOOD) {
        score_items(self, table);
        return MSFREQ_OK;
    }
    msfreq_bins *bins;
    MSF_TRY(msf_fitter_bin(fitter, table, &bins, error));
    score_bins(self, bins);
    msfreq_bins_free(bins);
    return MSFREQ_OK;
}

msfreq_status msfreq_fitter_compare(const msfreq_fitter *fitter, const msfreq_dataset *dataset,
                                    const msfreq_family *families, uint64_t length,
                                    msfreq_comparison **comparison, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(comparison);
    MSF_REQUIRE_POINTER(dataset);
    MSF_REQUIRE_POINTER(families);
    MSF_REQUIRE(length >= 1, "a comparison needs at least one family");
    msfreq_fitter settled;
    MSF_TRY(msf_fitter_settle(fitter, families, length, &settled, error));
    unsigned seen = 0;
    for (size_t k = 0; k < length; k++) {
        MSF_REQUIRE(!(seen & MSF_BIT(families[k])), "%s is listed twice",
                    msfreq_family_name(families[k]));
        seen |= MSF_BIT(families[k]);
    }
    msfreq_comparison *made = calloc(1, sizeof *made);
    if (!made)
        return MSF_NO_MEMORY(error);
    made->length = length;
    msfreq_status status = compare(&settled, dataset->table, families, made, error);
    if (status == MSFREQ_OK)
        *comparison = made;
    else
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
    const entry *found = &comparison->at[index];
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

typedef struct verdict {
    msfreq_test test;
    double advantage, statistic, p_value;
} verdict;

/* With one parameter on its boundary, half the time the larger model cannot use it (Self and
 * Liang, 1987). `gain` is the larger model's. */
static double nested_p_value(const struct nesting *nesting, double gain, double items)
{
    const unsigned extra = (unsigned)(msfreq_family_free_parameters(nesting->larger) -
                                      msfreq_family_free_parameters(nesting->smaller));
    if (gain <= 1e-12 * items)
        return 1;
    const double tail = msf_chi_squared_tail(2 * gain, extra);
    return nesting->on_boundary ? (tail + msf_chi_squared_tail(2 * gain, extra - 1)) / 2 : tail;
}

static verdict judge(const msfreq_fit *first, const msfreq_fit *second, lead ahead)
{
    const double items = (double)first->items;
    const msfreq_family a = first->model.family, b = second->model.family;
    verdict result = {.test = MSFREQ_TEST_BINS, .advantage = ahead.sum};
    double variance = ahead.squares, noise = 1e-18;
    if (first->method == MSFREQ_LIKELIHOOD) {
        for (const struct nesting *n = NESTINGS; n < NESTINGS + MSF_LENGTH(NESTINGS); n++)
            if ((n->smaller == a && n->larger == b) || (n->smaller == b && n->larger == a))
                return (verdict){MSFREQ_TEST_NESTED, ahead.sum, 2 * ahead.sum,
                                 nested_p_value(n, n->larger == a ? ahead.sum : -ahead.sum, items)};
        result.test = MSFREQ_TEST_VUONG;
        variance -= ahead.sum * ahead.sum / items;
        noise = 1e-12 * items;
    }
    /* Two families may reach the same model, as at the power law on both their boundaries. */
    result.statistic = ahead.squares > noise ? ahead.sum / sqrt(fmax(variance, noise)) : 0;
    result.p_value = erfc(fabs(result.statistic) * M_SQRT1_2);
    return result;
}

msfreq_status msfreq_comparison_test(const msfreq_comparison *comparison, uint64_t first,
                                     uint64_t second, msfreq_test *test, double *advantage,
                                     double *statistic, double *p_value, msfreq_error *error)
{
    MSF_TRY(check_fitted(comparison, first, error));
    MSF_TRY(check_fitted(comparison, second, error));
    lead ahead = comparison->leads[MSF_MAX(first, second)][MSF_MIN(first, second)];
    if (first < second)
        ahead.sum = 0 - ahead.sum;
    const verdict result = judge(&comparison->at[first].fit, &comparison->at[second].fit, ahead);
    msf_copy_out(test, &result.test, 1, sizeof *test);
    msf_copy_out(advantage, &result.advantage, 1, sizeof *advantage);
    msf_copy_out(statistic, &result.statistic, 1, sizeof *statistic);
    msf_copy_out(p_value, &result.p_value, 1, sizeof *p_value);
    return MSFREQ_OK;
}
