/* From events to a kernel: the exponent of each explanation, then the curves of the chosen one. */
#include "attach/measure/degree_alone.h"
#include "attach/measure/explain.h"
#include "attach/measure/margins.h"
#include "attach/measure/ties.h"
#include "base/memory.h"
#include "data/dataset.h"

static constexpr int FEWEST_AT_AN_AGE = 30; /* attachments behind a point of the curve of ageing */
static constexpr int SPANS_A_POINT = MSF_SPANS_A_DOUBLING / 2;

typedef struct measurement {
    msfreq_events untied; /* the second reading of coarse times */
    msf_history history;
    msf_degree_alone degree_alone;
    msf_explainer explainer;
    double factors[MSF_MOST_KERNEL_BINS]; /* by which each bin departs from j^a */
} measurement;

static void describe_events(const msf_history *history, msfreq_kernel *kernel)
{
    const msfreq_events *events = history->events;
    kernel->events = history->end - history->first;
    kernel->earlier_events = history->first;
    kernel->moments = events->moments;
    kernel->removals = events->removals;
    const size_t left_out[][2] = {{0, history->first}, {history->end, events->length}};
    for (size_t i = 0; i < MSF_LENGTH(left_out); i++)
        for (size_t event = left_out[i][0]; event < left_out[i][1]; event++) {
            kernel->moments -= events->entries[event] % 2;
            kernel->removals -= msf_event_removes(events, event);
        }
    for (size_t number = 0; history->initial && number < history->numbers; number++)
        kernel->initial_items += history->initial[number] > 0;
    kernel->has_times = events->has_times;
    kernel->has_dates = events->has_dates;
    kernel->has_two_sides = events->numbering.sides > 1;
    const bool is_forgotten = events->has_times && !events->times;
    kernel->first_time = is_forgotten ? events->earliest : msf_event_time(events, history->first);
    kernel->last_time = is_forgotten ? events->latest : msf_event_time(events, history->end - 1);
}

/* The bins are to hold only the attachments that are choices. */
static void leave_out_echoes(measurement *self, msfreq_kernel *kernel)
{
    const msf_lives *lives = &self->explainer.lives;
    msf_exposure *exposure = &self->degree_alone.exposure;
    for (size_t level = 1; level < exposure->levels; level++) {
        exposure->hits[level] = 0;
        for (size_t row = 0; row < msf_state_rows(lives); row++)
            if (row % lives->calendar.periods)
                exposure->hits[level] += (uint64_t)lives->hits[msf_state_factor(lives, row, level)];
    }
    msf_degree_alone_cut_bins(&self->degree_alone, kernel);
}

/* The logarithm of the fitted kernel, as an average over the windows. */
static double mean_log_rate(const msf_sweep *sweep, size_t level)
{
    const msf_calendar *calendar = &sweep->lives->calendar;
    double mean = 0;
    for (size_t period = 1; period < calendar->periods; period++)
        mean += msf_window_share(calendar, period) *
                log(sweep->factors[msf_state_factor(sweep->lives, period, level)]);
    return mean;
}

/* Each bin has the fitted kernel, times its attachments over those that the fit expects. */
static void find_bin_factors(measurement *self, msfreq_kernel *kernel)
{
    const msf_lives *lives = &self->explainer.lives;
    const msf_sweep *sweep = &self->explainer.likelihood.sweep;
    const double exponent = msfreq_kernel_exponent(kernel);
    double expected[MSF_MOST_KERNEL_BINS] = {}, logs[MSF_MOST_KERNEL_BINS] = {};
    const size_t periods = lives->calendar.periods;
    for (size_t row = 0; row < msf_state_rows(lives); row++)
        for (size_t level = 1; row % periods && level < self->degree_alone.exposure.levels;
             level++) {
            const size_t bin = self->degree_alone.bin_of[level],
                         i = msf_state_factor(lives, row, level);
            expected[bin] += sweep->expected[i];
            logs[bin] += lives->hits[i] *
                         (mean_log_rate(sweep, level) - exponent * lives->level_logs[level]);
        }
    for (size_t bin = 0; bin < kernel->length; bin++) {
        const double hits = (double)kernel->bins[bin].attachments;
        self->factors[bin] = exp(logs[bin] / hits) * hits / expected[bin];
        kernel->bins[bin].information = hits * (1 - hits / (double)kernel->attachments);
    }
}

/* The curve ends where too few attachments are left to say anything about older items. */
static void trace_ageing(const msf_explainer *explainer, msf_findings *findings)
{
    const msf_lives *lives = &explainer->lives;
    const msf_sweep *sweep = &explainer->likelihood.sweep;
    double hits = 0, expected = 0, log_age = 0, log_rate = 0, log_scale = 0;
    for (size_t span = 0, first = 0; span < lives->calendar.spans; span++) {
        const size_t i = lives->tables.spans + span;
        hits += lives->hits[i];
        expected += sweep->expected[i];
        log_age += lives->hits[i] * log(msf_typical_age(lives, span));
        log_rate += lives->hits[i] > 0 ? lives->hits[i] * log(sweep->factors[i]) : 0;
        if (hits < FEWEST_AT_AN_AGE || span + 1 - first < SPANS_A_POINT)
            continue;
        log_scale = findings->ageing_length ? log_scale : log_rate / hits;
        const double rate = exp(log_rate / hits - log_scale);
        findings->ageing[findings->ageing_length++] =
            (msf_ageing_point){exp(log_age / hits), rate, rate * hits / expected, hits};
        hits = expected = log_age = log_rate = 0;
        first = span + 1;
    }
}

/* Long keys point into the events, which the kernel may outlive. */
static bool copy_long_keys(msfreq_kernel *kernel)
{
    size_t bytes = 0;
    for (size_t i = 0; i < kernel->item_count; i++)
        if (msf_key_kind(kernel->items[i].key) == MSF_KEY_LONG)
            bytes += msf_key_detail(kernel->items[i].key);
    char *text = kernel->long_keys = msf_allocate(bytes, 1);
    for (size_t i = 0; text && i < kernel->item_count; i++) {
        msf_key *key = &kernel->items[i].key;
        if (msf_key_kind(*key) != MSF_KEY_LONG)
            continue;
        key->text = memcpy(text, key->text, msf_key_detail(*key));
        text += msf_key_detail(*key);
    }
    return text;
}

static msfreq_status list_fitness(measurement *self, double *fitness, msfreq_kernel *kernel,
                                  msfreq_error *error)
{
    const msf_lives *lives = &self->explainer.lives;
    MSF_TRY(msf_explainer_sweep(&self->explainer, kernel->findings.causes | MSF_BY_FITNESS, fitness,
                                error));
    MSF_TRY(msf_history_list_keys(&self->history, error));
    kernel->items = msf_allocate(lives->length, sizeof *kernel->items);
    if (!kernel->items)
        return MSF_NO_MEMORY(error);
    double mean = 0;
    for (size_t i = 0; i < lives->length; i++)
        mean += fitness[i] / (double)lives->length;
    for (size_t i = 0; i < lives->length; i++)
        kernel->items[kernel->item_count++] = (msf_item_fitness){
            self->history.keys[lives->numbers[i]], fitness[i] / mean, lives->at[i].attachments};
    return copy_long_keys(kernel) ? MSFREQ_OK : MSF_NO_MEMORY(error);
}

static msfreq_status explain_with_margins(msf_explainer *explainer, const msf_history *history,
                                          const msfreq_analyser *analyser, msf_findings *findings,
                                          msfreq_error *error)
{
    MSF_TRY(msf_explain(explainer, history, analyser, findings, error));
    return msf_add_margins(explainer, findings, error);
}

/* Widens the interval to that of the untied events. */
static msfreq_status read_untied(measurement *self, const msfreq_analyser *analyser,
                                 msf_findings *findings, msfreq_error *error)
{
    msf_history history = self->history;
    history.events = &self->untied;
    msfreq_analyser settings = *analyser;
    settings.windows = 1;
    msf_findings second = {.explanations[0] = findings->explanations[0]};
    msf_explainer explainer = {.likelihood.sweeps = self->explainer.likelihood.sweeps};
    msfreq_error problem = {};
    const msfreq_status status =
        explain_with_margins(&explainer, &history, &settings, &second, &problem);
    msf_explainer_release(&explainer);
    if (status == MSFREQ_ERROR_TOO_FEW) /* this reading leaves only bursts */
        return MSFREQ_OK;
    if (status != MSFREQ_OK)
        return MSF_FAIL(error, status, "%s", problem.message);
    findings->has_coarse_times = true;
    findings->untied_exponent = second.explanations[second.causes].exponent.value;
    findings->lower = fmin(findings->lower, second.lower);
    findings->upper = fmax(findings->upper, second.upper);
    return MSFREQ_OK;
}

static msfreq_status allow_for_ties(measurement *self, const msfreq_analyser *analyser,
                                    msf_findings *findings, msfreq_error *error)
{
    msf_biographies *biographies = &self->explainer.biographies;
    const bool is_coarse =
        self->explainer.allowed == MSF_BY_BOTH && msf_times_are_coarse(biographies, &self->history);
    if (is_coarse)
        MSF_TRY(msf_untie(biographies, &self->history, &self->untied, error));
    msf_biographies_release(biographies);
    return is_coarse ? read_untied(self, analyser, findings, error) : MSFREQ_OK;
}

/* Whether the one pass for degree alone already has the chosen explanation. */
static bool is_plain(const msf_findings *findings)
{
    return !findings->causes && !findings->echoes && !findings->is_average;
}

static msfreq_status explain(measurement *self, const msfreq_analyser *analyser,
                             msfreq_kernel *kernel, msfreq_error *error)
{
    msf_findings *findings = &kernel->findings;
    MSF_TRY(explain_with_margins(&self->explainer, &self->history, analyser, findings, error));
    MSF_TRY(allow_for_ties(self, analyser, findings, error));
    if (findings->echoes)
        leave_out_echoes(self, kernel);
    if (!is_plain(findings)) {
        MSF_TRY(msf_explainer_revisit(&self->explainer, error));
        find_bin_factors(self, kernel);
    }
    if (findings->explanations[findings->causes | MSF_BY_AGE].is_fitted) {
        if (!(findings->causes & MSF_BY_AGE))
            MSF_TRY(msf_explainer_sweep(&self->explainer, findings->causes | MSF_BY_AGE, nullptr,
                                        error));
        trace_ageing(&self->explainer, findings);
    }
    if (!findings->explanations[findings->causes | MSF_BY_FITNESS].is_fitted)
        return MSFREQ_OK;
    double *fitness = msf_allocate(self->explainer.lives.length, sizeof *fitness);
    const msfreq_status status =
        fitness ? list_fitness(self, fitness, kernel, error) : MSF_NO_MEMORY(error);
    free(fitness);
    return status;
}

/* Over the items of a steady process, delta_j adds up to the number of attachments. The kernel is
 * given the same scale. */
static void compare_with_snapshot(msfreq_kernel *kernel, const double *factors, double attachments)
{
    const msfreq_dataset *snapshot = kernel->snapshot;
    const double exponent = msfreq_kernel_exponent(kernel);
    double total = 0, above = (double)snapshot->items;
    for (size_t b = 0; b < kernel->length; b++) {
        msf_kernel_bin *bin = &kernel->bins[b];
        const msf_table rows = msf_table_range(snapshot->table, bin->first, bin->last);
        const double items = (double)msf_table_items(rows);
        above -= items;
        const double passed = above * (double)(bin->last - bin->first + 1) + msf_table_size(rows) -
                              items * (double)bin->first;
        bin->snapshot_rate = items > 0 ? passed / items : NAN;
        for (size_t i = 0; i < rows.rows; i++)
            total += (double)rows.counts[i] * factors[b] * pow((double)rows.degrees[i], exponent);
    }
    const double scale = total > 0 ? attachments / total : 1; /* removals may leave no item */
    for (size_t b = 0; b < kernel->length; b++)
        kernel->bins[b].rate = scale * factors[b] * pow(kernel->bins[b].degree, exponent);
}

static msfreq_status measure(measurement *self, const msfreq_analyser *analyser,
                             msfreq_kernel *kernel, msfreq_error *error)
{
    const msf_progress *progress = &analyser->progress;
    const msf_exposure *exposure = &self->degree_alone.exposure;
    MSF_TRY(msf_degree_alone_fit(&self->degree_alone, &self->history, progress, kernel, error));
    describe_events(&self->history, kernel);
    kernel->snapshot = msf_dataset_hold(exposure->snapshot);
    kernel->was_chosen = analyser->causes == MSF_BY_ANY;
    if (analyser->causes || analyser->windows > 1)
        MSF_TRY(explain(self, analyser, kernel, error));
    if (is_plain(&kernel->findings))
        MSF_TRY(msf_degree_alone_free_bins(&self->degree_alone, progress, kernel, self->factors,
                                           error));
    compare_with_snapshot(kernel, self->factors,
                          (double)(exposure->earlier_attachments + kernel->attachments));
    return MSFREQ_OK;
}

msfreq_status msfreq_analyser_measure_from(const msfreq_analyser *analyser,
                                           const msfreq_events *events,
                                           const msfreq_counter *initial, msfreq_kernel **kernel,
                                           msfreq_error *error)
{
    MSF_REQUIRE_RESULT(kernel);
    MSF_REQUIRE_POINTER(analyser);
    MSF_REQUIRE_POINTER(events);
    msfreq_kernel *made = calloc(1, sizeof *made);
    if (!made)
        return MSF_NO_MEMORY(error);
    measurement self = {};
    msfreq_status status = msf_history_open(&self.history, analyser, events, initial, error);
    if (status == MSFREQ_OK)
        status = measure(&self, analyser, made, error);
    msf_explainer_release(&self.explainer);
    msf_untied_release(&self.untied);
    msf_degree_alone_release(&self.degree_alone);
    msf_history_release(&self.history);
    if (status == MSFREQ_OK)
        *kernel = made;
    else
        msfreq_kernel_free(made);
    return status;
}

msfreq_status msfreq_analyser_measure(const msfreq_analyser *analyser, const msfreq_events *events,
                                      msfreq_kernel **kernel, msfreq_error *error)
{
    return msfreq_analyser_measure_from(analyser, events, nullptr, kernel, error);
}
