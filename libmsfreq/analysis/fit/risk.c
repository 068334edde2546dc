#include "analysis/fit/risk.h"

#include "base/threads.h"
#include "infer/replicates.h"

/* For the intervals, if the analysis has no bootstrap of its own. */
static constexpr uint64_t USUAL_REPLICATES = 399;

static double items_between(const msf_study *study, uint64_t first, uint64_t last)
{
    return (double)msf_table_items(msf_table_range(study->dataset->table, first, last));
}

static double items_past(const msf_study *study, uint64_t key, uint64_t from)
{
    return key == MSF_NO_END ? 0 : items_between(study, MSF_MAX(key + 1, from), MSF_NO_END);
}

double msf_share_kept(const msf_study *study)
{
    const msfreq_dataset *dataset = study->dataset;
    return msf_table_exact(dataset->table).rows
               ? 1
               : (double)dataset->items / ((double)dataset->items + (double)dataset->zeros);
}

/* Where no model applies, the items of a class are taken to follow the power law that joins the
 * ranks at its edges or, if none lie above it, to be spread evenly over the logarithm. */
typedef struct class_ranks {
    double lower, log_width; /* the width is 0 for an exact value or an open class */
    double at, past;
} class_ranks;

static class_ranks ranks_of(const msf_study *study, size_t row)
{
    const msf_table table = study->dataset->table;
    const uint64_t first = table.degrees[row], last = msf_class_end(table.kind, first);
    const double lower = msf_table_value(table, row), at = items_between(study, first, MSF_NO_END);
    const bool has_width = last != first && last != MSF_NO_END;
    return (class_ranks){lower,
                         has_width ? log(msf_key_value(table.kind->real, last + 1) / lower) : 0, at,
                         at - (double)table.counts[row]};
}

static double items_from(const msf_study *study, uint64_t key)
{
    const msf_table table = study->dataset->table;
    const size_t next = msf_table_find(table, key);
    if (next == 0 || msf_class_end(table.kind, table.degrees[next - 1]) < key)
        return items_between(study, key, MSF_NO_END);
    const class_ranks own = ranks_of(study, next - 1);
    if (own.log_width == 0)
        return own.past;
    const double way = log(msf_key_value(table.kind->real, key) / own.lower) / own.log_width;
    return own.at * (own.past > 0 ? pow(own.past / own.at, way) : 1 - way);
}

double msf_chance_from(const msf_study *study, const msfreq_model *model, double items_in_range,
                       uint64_t key)
{
    const double all = (double)study->dataset->items;
    if (key < model->xmin)
        return items_from(study, key) / all;
    const double inside = exp(msf_model_log_sum(model, key, model->xmax) - model->log_mass);
    return (items_in_range * fmin(inside, 1) + items_past(study, model->xmax, key)) / all;
}

static double quantile_of_data(const msf_study *study, double probability)
{
    const msf_table table = study->dataset->table;
    const double wanted = probability * (double)study->dataset->items;
    size_t row = 0;
    for (double below = (double)table.counts[0]; row + 1 < table.rows && below < wanted;)
        below += (double)table.counts[++row];
    const class_ranks own = ranks_of(study, row);
    const double above = (double)study->dataset->items - wanted;
    if (own.log_width == 0)
        return own.lower;
    const double way =
        own.past > 0 ? log(above / own.at) / log(own.past / own.at) : 1 - above / own.at;
    const double value = own.lower * exp(way * own.log_width);
    return table.kind->real ? value : fmax(ceil(value) - 1, own.lower);
}

/* Writes the chances and then the quantiles of one model. */
static msfreq_status find_figures(const msf_study *study, const msfreq_model *model,
                                  double items_in_range, double *figures)
{
    const msf_number_list *exceeded = &study->settings.exceeded,
                          *quantiles = &study->settings.quantiles;
    const msf_kind *kind = &study->dataset->kind;
    /* The items of a class that starts at 0 are taken to lie evenly up to the next. */
    const double kept = msf_share_kept(study),
                 first_edge = msf_table_value(study->dataset->table, 0);
    for (size_t i = 0; i < exceeded->length; i++) {
        const double value = exceeded->at[i] / kind->unit * (kind->unit == 1 ? 1 : 1 - 1e-12);
        const uint64_t key = msf_key_from(kind->real, value);
        *figures++ = key == MSF_NO_END ? NAN
                                       : kept * msf_chance_from(study, model, items_in_range, key) +
                                             (1 - kept) * fmin(fmax(1 - value / first_edge, 0), 1);
    }
    for (size_t i = 0; i < quantiles->length; i++) {
        const double probability = (quantiles->at[i] - (1 - kept)) / kept;
        const double above =
            (1 - probability) * (double)study->dataset->items - items_past(study, model->xmax, 0);
        const double within = 1 - above / items_in_range;
        double value = NAN;
        if (probability < 0)
            value = first_edge * quantiles->at[i] / (1 - kept);
        else if (!(within >= 0 && within < 1))
            value = quantile_of_data(study, probability);
        else if (msfreq_model_quantiles_real(model, &within, 1, &value, nullptr) ==
                 MSFREQ_ERROR_MEMORY)
            return MSFREQ_ERROR_MEMORY;
        *figures++ = value * kind->unit;
    }
    return MSFREQ_OK;
}

typedef struct resampling {
    const msf_study *study;
    const msfreq_bootstrap *bootstrap;
    size_t figures;
    double *values; /* all the replicates of one figure, and then of the next */
} resampling;

static msfreq_status find_for_replicate(void *context, uint64_t index, uint32_t,
                                        msfreq_error *error)
{
    const resampling *self = context;
    msfreq_model model;
    double figures[2 * MSF_MOST_RISKS] = {};
    const double items =
        msf_bootstrap_model(self->bootstrap, index, &model) * (double)self->bootstrap->fit.items;
    const bool has_mass = isfinite(model.log_mass);
    if (has_mass && find_figures(self->study, &model, items, figures) != MSFREQ_OK)
        return MSF_NO_MEMORY(error);
    for (size_t k = 0; k < self->figures; k++)
        self->values[k * self->bootstrap->intervals.fitted + index] = has_mass ? figures[k] : NAN;
    return MSFREQ_OK;
}

static msf_risk_figure *figure_number(const msf_study *study, msf_model_risks *risks, size_t index)
{
    const size_t chances = study->settings.exceeded.length;
    return index < chances ? &risks->chances[index] : &risks->quantiles[index - chances];
}

static msfreq_status find_intervals(const msf_study *study, const msfreq_bootstrap *bootstrap,
                                    size_t figures, msf_model_risks *risks, msfreq_error *error)
{
    const size_t replicates = bootstrap->intervals.fitted;
    resampling self = {study, bootstrap, figures,
                       msf_allocate(replicates, figures * sizeof(double))};
    if (!self.values)
        return MSF_NO_MEMORY(error);
    const msfreq_status status =
        msf_run_tasks(replicates, msf_threads_resolve(study->plan.threads), find_for_replicate,
                      &self, &study->plan.progress, error);
    for (size_t k = 0; status == MSFREQ_OK && k < figures; k++) {
        msf_interval *interval = &figure_number(study, risks, k)->interval;
        msf_percentile_interval(self.values + k * replicates, replicates, "", study->settings.level,
                                &interval->lower, &interval->upper, &interval->used, nullptr);
    }
    free(self.values);
    return status;
}

static msfreq_status find_model_risks(const msf_study *study, size_t count, msf_model_risks *risks,
                                      msfreq_error *error)
{
    const msf_outcome *outcome = risks->outcome;
    double figures[2 * MSF_MOST_RISKS] = {};
    if (find_figures(study, outcome->model, (double)outcome->fit->items, figures) != MSFREQ_OK)
        return MSF_NO_MEMORY(error);
    for (size_t k = 0; k < count; k++)
        *figure_number(study, risks, k) = (msf_risk_figure){figures[k], MSF_NO_INTERVAL};
    if (study->dataset->kind.fractional)
        return MSFREQ_OK;
    if (study->settings.parts & MSFREQ_BOOTSTRAP_INTERVALS)
        return find_intervals(study, outcome->bootstrap, count, risks, error);
    msfreq_bootstrap *own;
    MSF_TRY(msf_study_bootstrap(study, outcome, USUAL_REPLICATES, MSFREQ_BOOTSTRAP_INTERVALS, &own,
                                error));
    const msfreq_status status = find_intervals(study, own, count, risks, error);
    msfreq_bootstrap_free(own);
    return status;
}

msfreq_status msf_find_risks(const msf_study *study, msf_risks *risks, msfreq_error *error)
{
    const size_t count = study->settings.exceeded.length + study->settings.quantiles.length;
    risks->length = 0;
    for (const msf_outcome *each = study->at; count && each < study->at + study->length; each++) {
        if (!msf_study_allows(study, each))
            continue;
        risks->at[risks->length].outcome = each;
        MSF_TRY(find_model_risks(study, count, &risks->at[risks->length++], error));
    }
    return MSFREQ_OK;
}
