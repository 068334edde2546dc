/* What a simulation shows: the population beside what theory expects, and chosen items over time.
 */
#include "analysis/analysis.h"
#include "analysis/growth/population_views.h"
#include "domain/row_mass.h"
#include "growth/simulator.h"
#include "model/density.h"

#include <inttypes.h>

static constexpr int TIMES_A_DECADE = 20;
static constexpr int MOST_TIMES = 20 * TIMES_A_DECADE + 2;

typedef struct simulation {
    msf_modelled_population population; /* with the degrees as the limit has them */
    msfreq_dataset *grown;
    const char *process;
    uint64_t steps, seed;
    double distance; /* KS, from the limit */

    double copying_p; /* NaN for any other process */
    uint64_t links;

    size_t followed_count, time_count;
    uint64_t *followed, *trajectories; /* time by time */
    uint64_t times[MOST_TIMES];
} simulation;

static void release(void *source)
{
    simulation *self = source;
    msfreq_dataset_free(self->population.dataset);
    msfreq_dataset_free(self->grown);
    free(self->followed);
    free(self->trajectories);
    free(self);
}

/* NaN unless the process is copying with a positive p. */
static double mean_field(const simulation *self, msfreq_mean_field quantity, double point)
{
    double value = NAN;
    if (self->copying_p > 0)
        msfreq_theory_mean_field(self->copying_p, self->links, quantity, &point, 1, &value,
                                 nullptr);
    return value;
}

static json_t *json_row(const simulation *self, uint64_t degree, uint64_t count, double expected)
{
    const double items = (double)(self->grown->items + self->grown->zeros);
    return json_pack(
        "{s:o, s:o, s:o, s:o}", "degree", msf_json_whole(degree), "count", msf_json_whole(count),
        "limit", msf_json_number(expected), "mean_field",
        msf_json_number(items * mean_field(self, MSFREQ_FIELD_DENSITY, (double)degree)));
}

/* Real values are all distinct, so they are set beside their model in bins. */
static json_t *json_bins(const simulation *self)
{
    const msfreq_model *model = &self->population.model;
    msfreq_bins *bins;
    if (self->grown->items == 0)
        return json_array();
    if (msf_bin_table(&MSF_DEFAULT_BINNER, self->grown->table, &bins, nullptr) != MSFREQ_OK)
        return nullptr;
    json_t *rows = json_array();
    for (const msf_bin *bin = bins->at; bin < bins->at + bins->length; bin++) {
        const double share =
            msf_probability_between(model, msf_key_from(true, bin->lower),
                                    MSF_MIN(msf_key_from(true, bin->upper), model->xmax));
        msf_json_append(
            &rows, json_pack("{s:o, s:o, s:o, s:o}", "lower", msf_json_number(bin->lower), "upper",
                             msf_json_number(bin->upper), "count", msf_json_whole(bin->items),
                             "limit", msf_json_number(share * (double)self->grown->items)));
    }
    msfreq_bins_free(bins);
    return rows;
}

static json_t *json_table(const simulation *self)
{
    if (self->grown->kind.real)
        return json_bins(self);
    const msf_modelled_population *population = &self->population;
    const msf_table table = population->dataset->table;
    const double items = msf_items_in_model(population);
    double *shares = msf_allocate_zeroed(table.rows, sizeof *shares);
    const bool has_shares = shares && population->has_model &&
                            msfreq_model_evaluate(&population->model, MSFREQ_PMF, table.degrees,
                                                  table.rows, shares, nullptr) == MSFREQ_OK;
    json_t *rows = shares && has_shares == population->has_model ? json_array() : nullptr;
    if (population->dataset->zeros)
        msf_json_append(&rows, json_row(self, 0, population->dataset->zeros, NAN));
    for (size_t i = 0; i < table.rows; i++) {
        const bool is_expected = has_shares && table.degrees[i] >= population->model.xmin;
        msf_json_append(&rows, json_row(self, table.degrees[i] - population->is_shifted,
                                        table.counts[i], is_expected ? items * shares[i] : NAN));
    }
    free(shares);
    return rows;
}

static json_t *json_limit(const simulation *self)
{
    const msfreq_model *limit = &self->population.model;
    if (!self->population.has_model)
        return json_null();
    const msfreq_family family = msfreq_model_family(limit);
    json_t *parameters = json_object();
    const char *name;
    for (uint64_t i = 0; (name = msfreq_family_parameter_name(family, i)); i++)
        msf_json_put(&parameters, name, msf_json_number(msfreq_model_parameter(limit, name)));
    return json_pack("{s:s, s:o, s:i, s:o, s:o, s:o, s:o}", "model", msfreq_family_name(family),
                     "parameters", parameters, "shift", (int)self->population.is_shifted, "ks",
                     msf_json_number(self->distance), "xmin",
                     msf_json_key(limit->real, limit->xmin), "xmax",
                     msf_json_key(limit->real, limit->xmax), "definition",
                     msf_json_numbers(limit->c, limit->length));
}

static json_t *json_trajectories(const simulation *self)
{
    const size_t count = self->followed_count;
    json_t *rows = json_array();
    for (size_t i = 0; i < self->time_count * count; i++) {
        const uint64_t step = self->times[i / count], item = self->followed[i % count];
        const double expected =
            mean_field(self, MSFREQ_FIELD_TRAJECTORY, fmax(1, (double)step / (double)item));
        msf_json_append(&rows, json_pack("{s:o, s:o, s:o, s:o}", "step", msf_json_whole(step),
                                         "item", msf_json_whole(item), "degree",
                                         msf_json_whole(self->trajectories[i]), "mean_field",
                                         msf_json_number(expected)));
    }
    return rows;
}

static void describe_limit(const simulation *self, msf_text *verdict)
{
    const msfreq_model *limit = &self->population.model;
    const msfreq_family family = msfreq_model_family(limit);
    msf_text_add(verdict, "The limit of the %s%s is %s", limit->real ? "value" : "degree",
                 self->population.is_shifted ? " + 1" : "", msfreq_family_name(family));
    for (uint64_t i = 0; i < msfreq_family_free_parameters(family); i++) {
        const char *name = msfreq_family_parameter_name(family, i);
        if (name)
            msf_text_add(verdict, ", %s = %.6g", name, msfreq_model_parameter(limit, name));
    }
    msf_text_add(verdict, ".\n");
    if (!isnan(self->distance))
        msf_text_add(verdict, "The KS distance from it is %.3g.\n", self->distance);
    if (!isnan(self->copying_p))
        msf_text_add(verdict, "The exponent of the tail is %.6g.\n",
                     msfreq_theory_copying_exponent(self->copying_p));
}

/* A logarithmic axis has no place for the times at which an item's degree is still 0. */
static msfreq_status fill_trajectories(const void *source, msfreq_view *view, msfreq_error *error)
{
    const simulation *self = source;
    const size_t count = self->followed_count;
    view->x_label = "step, t";
    view->y_label = "degree";
    for (size_t i = 0; i < count; i++) {
        msf_view_series *curve = msf_view_add(view, MSFREQ_SERIES_CURVE, self->time_count,
                                              "item %" PRIu64, self->followed[i]);
        if (!curve)
            return MSF_NO_MEMORY(error);
        curve->colour = (uint32_t)i;
        curve->length = 0;
        for (size_t t = 0; t < self->time_count; t++)
            if (self->trajectories[t * count + i] > 0)
                curve->points[curve->length++] = (msf_point){
                    .x = (double)self->times[t], .y = (double)self->trajectories[t * count + i]};
    }
    return MSFREQ_OK;
}

static msfreq_status compare_with_limit(simulation *self, msfreq_error *error)
{
    msf_modelled_population *population = &self->population;
    MSF_TRY(msfreq_dataset_shift(self->grown, population->is_shifted, &population->dataset, error));
    self->distance = NAN;
    if (msf_items_in_model(population) == 0)
        return MSFREQ_OK;
    return msfreq_theory_distance(&population->model, population->dataset, &self->distance, error);
}

/* Takes over `self` and `verdict`, even if `status` is a failure. */
static msfreq_status conclude(simulation *self, msfreq_status status, msf_text *verdict,
                              msfreq_analysis **analysis, msfreq_error *error)
{
    static const msf_view_maker MAKERS[] = {
        {"trajectories", "The degrees of chosen items over time.", fill_trajectories},
        {"counts", MSF_COUNTS_CAPTION, msf_population_counts},
        {"ccdf", MSF_CCDF_CAPTION, msf_population_ccdf},
        {"attachment", MSF_ATTACHMENT_CAPTION, msf_population_attachment}};
    if (status == MSFREQ_OK)
        status = compare_with_limit(self, error);
    if (status != MSFREQ_OK) {
        free(verdict->bytes);
        release(self);
        return status;
    }
    if (self->population.has_model)
        describe_limit(self, verdict);
    json_t *members =
        json_pack("{s:s, s:o, s:o, s:o, s:o, s:o, s:o}", "process", self->process, "steps",
                  msf_json_whole(self->steps), "seed", msf_json_seed(self->seed), "dataset",
                  msf_json_dataset(self->grown, nullptr), "limit", json_limit(self), "table",
                  json_table(self), "trajectories", json_trajectories(self));
    const msf_views views =
        self->followed ? (msf_views){MAKERS, 1, self, release}
                       : (msf_views){MAKERS + 1, MSF_LENGTH(MAKERS) - 1 - self->grown->kind.real,
                                     self, release};
    return msf_analysis_new(members, verdict, views, analysis, error);
}

static int compare_items(const void *a, const void *b)
{
    const uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static msfreq_status list_followed(simulation *self, const uint64_t *followed, size_t length,
                                   msfreq_error *error)
{
    uint64_t *items = self->followed = msf_allocate(length, sizeof *items);
    if (!items)
        return MSF_NO_MEMORY(error);
    msf_copy_out(items, followed, length, sizeof *items);
    qsort(items, length, sizeof *items, compare_items);
    MSF_REQUIRE(items[0] > 0, "the items to follow are numbered from 1");
    self->followed_count = 1;
    for (size_t i = 1; i < length; i++)
        if (items[i] != items[self->followed_count - 1])
            items[self->followed_count++] = items[i];
    return MSFREQ_OK;
}

/* The times are spaced evenly on a logarithmic scale, from the first item's number to the end. */
static msfreq_status follow(simulation *self, msfreq_simulator *simulator, msfreq_error *error)
{
    const size_t count = self->followed_count;
    uint64_t last = MSF_MAX(self->followed[0] - 1, simulator->run.steps);
    for (double power = 0, time = 1; time < (double)self->steps;) {
        if ((uint64_t)time > last)
            self->times[self->time_count++] = last = (uint64_t)time;
        time = round(pow(10, ++power / TIMES_A_DECADE));
    }
    self->times[self->time_count++] = self->steps;
    const size_t cells = self->time_count * count;
    self->trajectories = msf_allocate(cells, sizeof *self->trajectories);
    if (!self->trajectories)
        return MSF_NO_MEMORY(error);
    MSF_TRY(msfreq_simulator_trace(simulator, self->followed, count, self->times, self->time_count,
                                   self->trajectories, cells, error));
    MSF_REQUIRE(self->followed[count - 1] <= msfreq_simulator_items(simulator),
                "item %" PRIu64 " was to be followed, but only %" PRIu64 " were born",
                self->followed[count - 1], msfreq_simulator_items(simulator));
    return MSFREQ_OK;
}

static msfreq_status find_limit(simulation *self, const msfreq_simulator *simulator,
                                msf_text *verdict, msfreq_error *error)
{
    msfreq_error reason;
    msfreq_model *limit;
    int64_t shift = 0;
    const msfreq_status status = msfreq_theory_limit(simulator, &limit, &shift, &reason);
    if (status == MSFREQ_ERROR_MEMORY)
        return MSF_NO_MEMORY(error);
    self->population = (msf_modelled_population){.is_shifted = shift, .has_model = limit};
    if (limit)
        self->population.model = *limit;
    else
        msf_text_add(verdict, "There is no theory to compare with: %s.\n", reason.message);
    msfreq_model_free(limit);
    return MSFREQ_OK;
}

static msfreq_status grow(simulation *self, msfreq_simulator *simulator, const uint64_t *followed,
                          size_t length, msf_text *verdict, msfreq_error *error)
{
    if (length) {
        MSF_TRY(list_followed(self, followed, length, error));
        MSF_TRY(follow(self, simulator, error));
    } else {
        MSF_TRY(msfreq_simulator_advance(simulator, self->steps - simulator->run.steps, error));
    }
    MSF_TRY(msfreq_simulator_dataset(simulator, &self->grown, error));
    return find_limit(self, simulator, verdict, error);
}

msfreq_status msfreq_simulator_analyse(msfreq_simulator *simulator, uint64_t steps,
                                       const uint64_t *followed, uint64_t length,
                                       msfreq_analysis **analysis, msfreq_error *error)
{
    static const char *const NAMES[] = {[MSF_KERNEL_PROCESS] = "kernel",
                                        [MSF_COPYING_PROCESS] = "copying",
                                        [MSF_BARABASI_ALBERT_PROCESS] = "barabasi-albert",
                                        [MSF_INDEPENDENT_PROCESS] = "independent"};
    MSF_REQUIRE_RESULT(analysis);
    MSF_REQUIRE_POINTER(simulator);
    MSF_REQUIRE_ARRAY(followed, length);
    simulation *self = calloc(1, sizeof *self);
    if (!self)
        return MSF_NO_MEMORY(error);
    const msf_process *process = &simulator->process;
    self->process = process->is_mixed ? "mixed" : NAMES[process->kind];
    self->steps = simulator->run.steps + MSF_MIN(steps, UINT64_MAX - simulator->run.steps);
    self->seed = simulator->seed;
    self->copying_p = process->kind == MSF_COPYING_PROCESS ? process->uniform_share : NAN;
    self->links = process->links;
    msf_text verdict = {};
    const msfreq_status status = grow(self, simulator, followed, (size_t)length, &verdict, error);
    return conclude(self, status, &verdict, analysis, error);
}

static msfreq_status sample_real(const msfreq_model *model, uint64_t seed, uint64_t count,
                                 msfreq_dataset **dataset, msfreq_error *error)
{
    MSF_TRY(msf_check_real_draws(count, error));
    double *values = msf_allocate(count, sizeof *values);
    if (!values)
        return MSF_NO_MEMORY(error);
    msfreq_status status = msfreq_model_sample_real(model, seed, values, count, error);
    if (status == MSFREQ_OK)
        status = msfreq_dataset_from_values(values, nullptr, count, 1, dataset, error);
    free(values);
    return status;
}

msfreq_status msfreq_model_analyse_sample(const msfreq_model *model, uint64_t seed, uint64_t count,
                                          uint64_t *degrees, msfreq_analysis **analysis,
                                          msfreq_error *error)
{
    MSF_REQUIRE_RESULT(analysis);
    MSF_REQUIRE_POINTER(model);
    simulation *self = malloc(sizeof *self);
    if (!self)
        return MSF_NO_MEMORY(error);
    *self = (simulation){.population = {.has_model = true, .model = *model},
                         .process = "sample",
                         .steps = count,
                         .seed = seed,
                         .copying_p = NAN};
    msfreq_status status =
        degrees       ? msfreq_model_sample(model, seed, degrees, count, error)
        : model->real ? sample_real(model, seed, count, &self->grown, error)
                      : msfreq_model_sample_dataset(model, seed, count, &self->grown, error);
    if (status == MSFREQ_OK && degrees)
        status = msfreq_dataset_from_degrees(degrees, count, &self->grown, error);
    return conclude(self, status, &(msf_text){}, analysis, error);
}
