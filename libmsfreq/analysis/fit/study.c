#include "analysis/fit/study.h"

#include "model/families/log_polynomial.h"
#include "model/families/registry.h"

/* With fewer distinct values, most families pass through them all. */
static constexpr size_t FEWEST_VALUES = 4;

static size_t choose_families(const msf_study *self, const msf_family **families,
                              const msf_family **last_resort)
{
    const msf_estimator *estimator = self->plan.estimator;
    size_t length = 0;
    for (; length < self->settings.family_count; length++)
        families[length] = msf_family_of(self->settings.families[length]);
    const msf_family *family;
    for (unsigned id = 0; !self->settings.family_count && (family = msf_family_of(id)); id++) {
        if (self->dataset->kind.real && !family->rescale)
            continue;
        if (family->usage == MSF_ALWAYS ||
            (family->usage == MSF_UNLESS_BINNED && !estimator->uses_bins))
            families[length++] = family;
        else if (family->usage == MSF_AS_LAST_RESORT && estimator->is_robust)
            *last_resort = family;
    }
    return length;
}

/* A failure that concerns only one model on these data leaves its result out, and is not passed on.
 */
static msfreq_status unless_about_the_data(msfreq_status status, const msfreq_error *failure,
                                           msfreq_error *error)
{
    if (status == MSFREQ_OK || status == MSFREQ_ERROR_DIVERGES || msf_is_degenerate(status))
        return MSFREQ_OK;
    return msf_pass_on(failure, error);
}

msfreq_status msf_study_bootstrap(const msf_study *study, const msf_outcome *outcome,
                                  uint64_t replicates, uint32_t parts, msfreq_bootstrap **bootstrap,
                                  msfreq_error *error)
{
    msf_plan plan = study->plan;
    plan.searches &= outcome == study->leader;
    return msf_bootstrap(&plan, study->observed->table, outcome->fit, replicates, parts, bootstrap,
                         error);
}

static msfreq_status follow_up(const msf_study *self, const msfreq_analyser *analyser,
                               msf_outcome *outcome, msfreq_error *error)
{
    const msfreq_fitter *settings = &self->settings;
    msfreq_error failure;
    if (!outcome->model->real)
        MSF_TRY(unless_about_the_data(
            msfreq_analyser_analyse(analyser, outcome->fit, &outcome->rule, &failure), &failure,
            error));
    if (!settings->replicates)
        return MSFREQ_OK;
    MSF_TRY(msf_study_bootstrap(self, outcome, settings->replicates, settings->parts,
                                &outcome->bootstrap, error));
    if (!outcome->rule)
        return MSFREQ_OK;
    msfreq_analyser shared = *analyser;
    shared.threads = settings->threads;
    shared.progress = settings->progress;
    msf_interval *nu = &outcome->exponent;
    return unless_about_the_data(msfreq_analyser_exponent_interval(&shared, outcome->bootstrap,
                                                                   settings->level, &nu->lower,
                                                                   &nu->upper, &nu->used, &failure),
                                 &failure, error);
}

static bool is_simple(const msf_outcome *outcome)
{
    return outcome->entry->family->usage != MSF_AS_LAST_RESORT;
}

static bool has_rule(const msf_outcome *outcome)
{
    return outcome->rule != nullptr;
}

/* The preferred fit if it qualifies, or else the best that does, or NULL. */
static const msf_outcome *best_that(const msf_study *self, bool (*qualifies)(const msf_outcome *))
{
    if (self->preferred && qualifies(self->preferred))
        return self->preferred;
    const msf_outcome *best = nullptr;
    for (const msf_outcome *each = self->at; each < self->at + self->length; each++)
        if (each->fit && qualifies(each) &&
            (!best || self->plan.estimator->is_better(&each->fit->merit, &best->fit->merit)))
            best = each;
    return best;
}

/* The paper derives its rules from cubic-cut-off alone. */
static const msf_outcome *choose_rule_source(const msf_study *self)
{
    for (const msf_outcome *each = self->at; self->settings.paper && each < self->at + self->length;
         each++)
        if (each->entry->family == &msf_cubic_cut_off)
            return each->rule ? each : nullptr;
    return best_that(self, has_rule);
}

/* Data may well be narrow, and a narrow model describe them. It is a claim about a tail, or about a
 * power law, that needs a wide range. An exponential of real values is the exception: it has no
 * origin to take a factor from, and magnitudes never span one of 10. */
static msf_finding judge(const msf_study *self)
{
    const msf_table table = msf_study_rows(self);
    const msf_outcome *best = self->preferred ? self->preferred : self->leader;
    const bool is_tail = self->plan.searches || table.degrees != self->dataset->table.degrees ||
                         best->model->family == &msf_power_law;
    if (!table.kind->fractional && best->fit->items < MSF_FEWEST_ITEMS)
        return MSF_TOO_FEW_ITEMS;
    if (is_tail && !(table.kind->real && best->model->family == &msf_exponential) &&
        msf_table_value(table, table.rows - 1) * (1 + 1e-12) <
            MSF_SHORTEST_TAIL * msf_key_value(table.kind->real, best->model->xmin))
        return MSF_TAIL_TOO_SHORT;
    if (table.rows < FEWEST_VALUES)
        return MSF_TOO_FEW_VALUES;
    return msf_describes(best->fit->merit.misfit) ? MSF_DESCRIBED : MSF_NOT_DESCRIBED;
}

static msfreq_status conclude(msf_study *self, const msfreq_analyser *analyser, msfreq_error *error)
{
    const msfreq_comparison *comparison = self->comparison;
    self->length = comparison->length;
    for (size_t i = 0; i < self->length; i++) {
        const msf_entry *entry = &comparison->at[i];
        const msfreq_fit *fit = entry->status == MSFREQ_OK ? &entry->fit : nullptr;
        self->at[i] = (msf_outcome){entry, fit, msfreq_fit_model(fit), .exponent = MSF_NO_INTERVAL};
    }
    if (comparison->leader == self->length)
        return MSFREQ_OK;
    self->leader = &self->at[comparison->leader];
    self->fitted = msf_table_range(self->observed->table, self->leader->model->xmin,
                                   self->leader->fit->largest);
    if (isfinite(self->at[comparison->preferred].model->log_mass))
        self->preferred = &self->at[comparison->preferred];
    for (size_t i = 0; i < self->length; i++)
        if (self->at[i].fit)
            MSF_TRY(follow_up(self, analyser, &self->at[i], error));
    self->best_simple = best_that(self, is_simple);
    self->rule_source = choose_rule_source(self);
    self->finding = judge(self);
    return MSFREQ_OK;
}

msfreq_status msf_study_new(const msfreq_fitter *fitter, const msfreq_analyser *analyser,
                            const msfreq_dataset *dataset, msf_study **study, msfreq_error *error)
{
    msf_study *self = *study = calloc(1, sizeof *self);
    if (!self)
        return MSF_NO_MEMORY(error);
    MSF_TRY(msf_plan_start(fitter, dataset, &self->plan, error));
    self->settings = *fitter;
    self->dataset = msf_dataset_hold(dataset);
    const msf_family *families[MSF_MOST_FAMILIES], *last_resort = nullptr;
    const size_t length = choose_families(self, families, &last_resort);
    MSF_TRY(msf_allow_for_rounding(&self->plan, dataset,
                                   families[msf_first_in_turn(families, length)], &self->observed,
                                   &self->rounding, error));
    MSF_TRY(msf_compare(&self->plan, self->observed->table, families, length, last_resort,
                        &self->comparison, error));
    msfreq_analyser *usual = analyser ? nullptr : msfreq_analyser_new();
    const msfreq_status status = analyser || usual
                                     ? conclude(self, analyser ? analyser : usual, error)
                                     : MSF_NO_MEMORY(error);
    msfreq_analyser_free(usual);
    return status;
}

void msf_study_free(void *study)
{
    msf_study *self = study;
    if (!self)
        return;
    for (size_t i = 0; i < self->length; i++) {
        msfreq_attachment_free(self->at[i].rule);
        msfreq_bootstrap_free(self->at[i].bootstrap);
    }
    msfreq_comparison_free(self->comparison);
    msfreq_dataset_free(self->observed);
    msfreq_dataset_free(self->dataset);
    free(self);
}

msf_contest msf_study_contest(const msf_study *study, const msf_outcome *first,
                              const msf_outcome *second)
{
    return msf_contest_between(study->comparison, (size_t)(first - study->at),
                               (size_t)(second - study->at));
}

bool msf_study_allows(const msf_study *study, const msf_outcome *outcome)
{
    if (outcome == study->preferred || !study->preferred || !outcome->fit)
        return outcome == study->preferred;
    if (!msf_describes(outcome->fit->merit.misfit) || !study->comparison->has_tests)
        return msf_describes(outcome->fit->merit.misfit);
    const msf_contest contest = msf_study_contest(study, study->preferred, outcome);
    return contest.advantage <= 0 || contest.p_value >= MSF_SIGNIFICANT;
}

double msf_study_value(const msf_study *study, uint64_t key)
{
    return msf_in_units(msf_key_value(study->dataset->kind.real, key), study->dataset->kind.unit);
}

msf_table msf_study_rows(const msf_study *study)
{
    if (!msf_is_rounded(study->rounding))
        return study->fitted;
    msf_table rows = study->dataset->table;
    const uint64_t last = msf_class_end(study->fitted.kind, study->leader->fit->largest);
    const double start = msf_key_value(rows.kind->real, study->leader->model->xmin),
                 end = msf_key_value(rows.kind->real, last + (last != MSF_NO_END));
    /* Among heaps a range may end inside a notch. */
    rows.rows = study->rounding.heaped ? msf_table_range(rows, 0, last).rows
                                       : msf_rows_ending_by(study->rounding, rows, end);
    return msf_table_from(rows, msf_rows_ending_by(study->rounding, rows, start));
}

double msf_zipf_exponent(const msf_study *study, const msf_outcome *outcome)
{
    const msfreq_model *model = outcome->model;
    if (!model || !isfinite(model->log_mass))
        return NAN;
    if (model->family == &msf_power_law)
        return model->c[MSF_B1] < -1 ? -1 / (model->c[MSF_B1] + 1) : NAN;
    const msf_table table = study->fitted;
    const double enough = MSF_ENOUGH_ITEMS * msf_one_item(table.kind);
    size_t row = table.rows - 1;
    for (double above = (double)table.counts[row]; row > 1 && above < enough;)
        above += (double)table.counts[--row];
    const msf_range range = msf_model_range(model);
    return log(msf_range_x(range, table.degrees[row]) / msf_range_x(range, model->xmin)) /
           (model->log_mass - msf_model_log_sum(model, table.degrees[row], model->xmax));
}
