#include "growth/simulation.h"

#include "growth/edge_file.h"
#include "messages.h"
#include "progress_bar.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    TIMES_A_DECADE = 20,
    MOST_TIMES = 20 * TIMES_A_DECADE + 2
};

static const uint64_t MOST_LISTED_DRAWS = 4000000000;

static void *new_array(uint64_t length, size_t size)
{
    return allocated(calloc(length + 1, size));
}

static double *unknown_values(size_t length)
{
    double *values = new_array(length, sizeof *values);
    for (size_t i = 0; i < length; i++)
        values[i] = NAN;
    return values;
}

static void find_parameters(simulation *self)
{
    const simulate_options *options = self->options;
    if (options->model && options->process == MIXED) {
        check(msfreq_theory_mixed_parameters(options->model, &self->alpha, &self->beta, failure));
        note("that model gives alpha = %.6g and beta = %.6g", self->alpha, self->beta);
    } else if (options->model && options->process == COPYING) {
        check(msfreq_theory_copying_parameter(options->model, &self->p, failure));
        note("that model gives p = %.6g", self->p);
    } else if (options->process == INDEPENDENT && isnan(self->p)) {
        if (options->links >= options->steps)
            die(EXIT_BAD_USAGE, "--links must be less than the number of pages, --steps");
        self->p = options->links ? (double)options->links / (double)(options->steps - 1) : 0;
    }
}

static void choose_process(const simulation *self, msfreq_simulator *simulator)
{
    const simulate_options *options = self->options;
    if (options->process == MIXED) {
        check_usage(msfreq_simulator_set_mixed(simulator, self->alpha, self->beta, failure));
    } else if (options->process == COPYING) {
        check_usage(msfreq_simulator_set_copying(simulator, self->p, options->links, failure));
    } else if (options->process == INDEPENDENT) {
        check_usage(msfreq_simulator_set_independent(simulator, self->p, failure));
    } else if (options->process == BARABASI_ALBERT) {
        check_usage(msfreq_simulator_set_barabasi_albert(simulator, options->links, options->power,
                                                         options->offset, failure));
        check_usage(
            msfreq_simulator_set_start(simulator, options->start, options->start_nodes, failure));
        check_usage(msfreq_simulator_set_repeats(simulator, options->may_repeat, failure));
    } else if (options->model) {
        check(msfreq_simulator_set_model_kernel(simulator, options->model, failure));
    } else if (options->table.length) {
        check_usage(msfreq_simulator_set_table_kernel(simulator, options->table.values,
                                                      options->table.length, self->beta, failure));
    } else {
        check_usage(msfreq_simulator_set_power_kernel(simulator, options->power, options->offset,
                                                      self->beta, failure));
    }
}

/* A run that is too long is a fault of the command line. */
static void check_run(msfreq_status status)
{
    (status == MSFREQ_ERROR_LIMIT ? check_usage : check)(status);
}

/* The times are spaced evenly on a logarithmic scale, from the first item's number to the end. */
static void follow_items(simulation *self, msfreq_simulator *simulator)
{
    const simulate_options *options = self->options;
    const size_t count = options->followed_count;
    self->times = new_array(MOST_TIMES, sizeof *self->times);
    uint64_t last = options->followed[0] - 1;
    for (double power = 0, time = 1; time < (double)options->steps;) {
        if ((uint64_t)time > last)
            self->times[self->time_count++] = last = (uint64_t)time;
        time = round(pow(10, ++power / TIMES_A_DECADE));
    }
    self->times[self->time_count++] = options->steps;
    const size_t cells = self->time_count * count;
    self->trajectories = new_array(cells, sizeof *self->trajectories);
    self->mean_trajectories = unknown_values(cells);
    check_run(msfreq_simulator_trace(simulator, options->followed, count, self->times,
                                     self->time_count, self->trajectories, cells, failure));
    if (options->followed[count - 1] > msfreq_simulator_items(simulator))
        die(EXIT_BAD_USAGE, "--follow names item %" PRIu64 ", but only %" PRIu64 " were born",
            options->followed[count - 1], msfreq_simulator_items(simulator));
    if (options->process != COPYING || self->p == 0)
        return;
    for (size_t i = 0; i < cells; i++) {
        const uint64_t time = self->times[i / count], birth = options->followed[i % count];
        self->mean_trajectories[i] = fmax(1, (double)time / (double)birth);
    }
    check(msfreq_theory_mean_field(self->p, options->links, MSFREQ_FIELD_TRAJECTORY,
                                   self->mean_trajectories, cells, self->mean_trajectories,
                                   failure));
}

static void find_limit(simulation *self, const msfreq_simulator *simulator)
{
    const msfreq_status status =
        msfreq_theory_limit(simulator, &self->limit, &self->shift, failure);
    if (status == MSFREQ_ERROR_MEMORY)
        check(status);
    if (self->options->theory && status != MSFREQ_OK)
        die(EXIT_BAD_USAGE, "--theory cannot be used: %s", msfreq_error_message(failure));
}

static uint64_t birth_degree(const simulate_options *options)
{
    if (options->process == KERNEL && options->model)
        return msfreq_model_xmin(options->model);
    return options->process == MIXED || options->process == KERNEL;
}

static void advance(simulation *self, msfreq_simulator *simulator)
{
    const simulate_options *options = self->options;
    edge_file edges;
    if (options->edges_path) {
        open_edge_file(&edges, options->edges_path, options->process != BARABASI_ALBERT,
                       birth_degree(options));
        check(msfreq_simulator_set_link_callback(simulator, write_edges, &edges, failure));
    }
    progress_bar bar =
        start_progress_bar("growing", false, is_standard_output(options->edges_path));
    check(msfreq_simulator_set_progress(simulator, draw_progress_bar, &bar, failure));
    if (options->followed)
        follow_items(self, simulator);
    else
        check_run(msfreq_simulator_advance(simulator, options->steps, failure));
    clear_progress_bar(&bar);
    check(msfreq_simulator_set_progress(simulator, NULL, NULL, failure));
    if (options->edges_path)
        close_edge_file(&edges);
}

static void grow(simulation *self)
{
    const simulate_options *options = self->options;
    msfreq_simulator *simulator = allocated(msfreq_simulator_new());
    find_parameters(self);
    choose_process(self, simulator);
    check(msfreq_simulator_set_seed(simulator, options->seed, failure));
    check(msfreq_simulator_set_keep_items(simulator, options->degrees, failure));
    if (options->theory && options->followed && (options->process != COPYING || self->p == 0))
        die(EXIT_BAD_USAGE, "--theory has trajectories only for copying with a positive p");
    if (options->process != INDEPENDENT) /* first, so that a refusal does not wait for the run */
        find_limit(self, simulator);
    advance(self, simulator);
    if (options->process == INDEPENDENT)
        find_limit(self, simulator);
    check(msfreq_simulator_dataset(simulator, &self->dataset, failure));
    self->items = msfreq_simulator_items(simulator);
    if (options->degrees) {
        self->item_degrees = new_array(self->items, sizeof *self->item_degrees);
        check(msfreq_simulator_degrees(simulator, self->item_degrees, self->items, failure));
    }
    msfreq_simulator_free(simulator);
}

static void draw_sample(simulation *self)
{
    const simulate_options *options = self->options;
    self->items = options->steps;
    self->limit = options->model;
    if (!options->degrees) {
        check_run(msfreq_model_sample_dataset(options->model, options->seed, self->items,
                                              &self->dataset, failure));
        return;
    }
    if (self->items > MOST_LISTED_DRAWS)
        die(EXIT_BAD_USAGE, "--degrees lists at most %" PRIu64 " items", MOST_LISTED_DRAWS);
    self->item_degrees = new_array(self->items, sizeof *self->item_degrees);
    check(msfreq_model_sample(options->model, options->seed, self->item_degrees, self->items,
                              failure));
    check(msfreq_dataset_from_degrees(self->item_degrees, self->items, &self->dataset, failure));
}

static void compare_with_limit(simulation *self)
{
    msfreq_dataset *shifted, *inside;
    const uint64_t xmin = msfreq_model_xmin(self->limit);
    check(msfreq_dataset_shift(self->dataset, self->shift, &shifted, failure));
    check(msfreq_dataset_restrict(shifted, xmin, UINT64_MAX, &inside, failure));
    self->items_in_limit = (double)msfreq_dataset_items(inside);
    if (self->items_in_limit > 0)
        check(msfreq_theory_distance(self->limit, inside, &self->distance, failure));
    uint64_t *degrees = new_array(self->table.rows, sizeof *degrees);
    for (size_t i = 0; i < self->table.rows; i++)
        degrees[i] = self->table.degrees[i] + (uint64_t)self->shift;
    check(msfreq_model_evaluate(self->limit, MSFREQ_PMF, degrees, self->table.rows, self->expected,
                                failure));
    for (size_t i = 0; i < self->table.rows; i++)
        self->expected[i] *= degrees[i] >= xmin ? self->items_in_limit : NAN;
    free(degrees);
    msfreq_dataset_free(inside);
    msfreq_dataset_free(shifted);
}

static void add_mean_field(simulation *self)
{
    for (size_t i = 0; i < self->table.rows; i++)
        self->mean_field[i] = (double)self->table.degrees[i];
    check(msfreq_theory_mean_field(self->p, self->options->links, MSFREQ_FIELD_DENSITY,
                                   self->mean_field, self->table.rows, self->mean_field, failure));
    for (size_t i = 0; i < self->table.rows; i++)
        self->mean_field[i] *= (double)self->items;
}

void simulate(simulation *self, const simulate_options *options)
{
    *self = (simulation){.options = options,
                         .alpha = options->alpha,
                         .beta = options->beta,
                         .p = options->p,
                         .distance = NAN};
    (options->process == SAMPLE ? draw_sample : grow)(self);
    self->table = table_of(self->dataset);
    self->expected = unknown_values(self->table.rows);
    self->mean_field = unknown_values(self->table.rows);
    if (self->limit)
        compare_with_limit(self);
    if (self->limit && options->process == COPYING)
        add_mean_field(self);
}

void release_simulation(simulation *self)
{
    void *arrays[] = {self->expected,     self->mean_field,        self->times,
                      self->trajectories, self->mean_trajectories, self->item_degrees};
    release_degree_table(&self->table);
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        free(arrays[i]);
    msfreq_dataset_free(self->dataset);
    if (self->limit != self->options->model)
        msfreq_model_free(self->limit);
}
