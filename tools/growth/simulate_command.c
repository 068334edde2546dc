/* msfreq simulate: grow a population, and print it. */
#include "commands.h"
#include "growth/growth_figures.h"
#include "growth/market_report.h"
#include "json_values.h"
#include "messages.h"
#include "model_file.h"
#include "number_rows.h"
#include "output_file.h"

#include <inttypes.h>
#include <math.h>

static void print_expected(double count)
{
    if (isnan(count))
        fputs("\tNA", stdout);
    else
        printf("\t%.7g", count);
}

static void print_limit(const simulation *self)
{
    const msfreq_family family = msfreq_model_family(self->limit);
    printf("# limit of the degree%s: %s", self->shift ? " + 1" : "", msfreq_family_name(family));
    for (uint64_t i = 0; i < msfreq_family_free_parameters(family); i++) {
        const char *name = msfreq_family_parameter_name(family, i);
        printf(", %s = %.6g", name, msfreq_model_parameter(self->limit, name));
    }
    putchar('\n');
    if (!isnan(self->distance))
        printf("# KS distance from it: %.3g\n", self->distance);
    if (self->options->process == COPYING)
        printf("# exponent of the tail: %.6g\n", msfreq_theory_copying_exponent(self->p));
}

static void print_counts_with_theory(const simulation *self)
{
    const bool is_copying = self->options->process == COPYING;
    print_limit(self);
    printf("degree\tcount\tlimit%s\n", is_copying ? "\tmean_field" : "");
    for (size_t i = 0; i < self->table.rows; i++) {
        printf("%" PRIu64 "\t%" PRIu64, self->table.degrees[i], self->table.counts[i]);
        print_expected(self->expected[i]);
        if (is_copying)
            print_expected(self->mean_field[i]);
        putchar('\n');
    }
}

static void print_trajectories(const simulation *self)
{
    const simulate_options *options = self->options;
    fputs("step", stdout);
    for (size_t i = 0; i < options->followed_count; i++) {
        printf("\titem_%" PRIu64, options->followed[i]);
        if (options->theory)
            printf("\tmean_field_%" PRIu64, options->followed[i]);
    }
    for (size_t t = 0, cell = 0; t < self->time_count; t++) {
        printf("\n%" PRIu64, self->times[t]);
        for (size_t i = 0; i < options->followed_count; i++, cell++) {
            printf("\t%" PRIu64, self->trajectories[cell]);
            if (options->theory)
                print_expected(self->mean_trajectories[cell]);
        }
    }
    putchar('\n');
}

static json_t *json_limit(const simulation *self)
{
    if (!self->limit)
        return json_null();
    const msfreq_family family = msfreq_model_family(self->limit);
    json_t *parameters = packed("{}");
    const char *name;
    for (uint64_t i = 0; (name = msfreq_family_parameter_name(family, i)); i++)
        put_member(parameters, name, json_number(msfreq_model_parameter(self->limit, name)));
    json_t *limit =
        packed("{s:s, s:o, s:i, s:o}", "model", msfreq_family_name(family), "parameters",
               parameters, "shift", (int)self->shift, "ks", json_number(self->distance));
    save_model(limit, self->limit);
    return limit;
}

static json_t *json_trajectories(const simulation *self)
{
    const size_t count = self->options->followed_count;
    json_t *rows = packed("[]");
    for (size_t i = 0; i < self->time_count * count; i++)
        put_element(rows, packed("{s:o, s:o, s:o, s:o}", "step", json_whole(self->times[i / count]),
                                 "item", json_whole(self->options->followed[i % count]), "degree",
                                 json_whole(self->trajectories[i]), "mean_field",
                                 json_number(self->mean_trajectories[i])));
    return rows;
}

static json_t *json_simulation(const simulation *self)
{
    const simulate_options *options = self->options;
    json_t *rows = packed("[]");
    for (size_t i = 0; i < self->table.rows; i++)
        put_element(rows,
                    packed("{s:o, s:o, s:o, s:o}", "degree", json_whole(self->table.degrees[i]),
                           "count", json_whole(self->table.counts[i]), "limit",
                           json_number(self->expected[i]), "mean_field",
                           json_number(self->mean_field[i])));
    return packed("{s:s, s:o, s:o, s:o, s:o, s:o, s:o}", "process", options->name, "steps",
                  json_whole(options->steps), "seed", json_whole(options->seed), "dataset",
                  json_dataset(self->dataset), "limit", json_limit(self), "table", rows,
                  "trajectories", json_trajectories(self));
}

static void print_simulation(const simulation *self)
{
    const simulate_options *options = self->options;
    if (options->json)
        print_json(json_simulation(self));
    else if (options->followed)
        print_trajectories(self);
    else if (options->degrees)
        write_number_rows(stdout, (const uint64_t *[]){self->item_degrees}, 1, self->items);
    else if (options->theory)
        print_counts_with_theory(self);
    else
        print_degree_table(&self->table);
}

static void report_simulation(const simulate_options *options)
{
    simulation self;
    simulate(&self, options);
    if (wants_plot(&options->plot)) {
        figure shown = simulation_figure(&self);
        deliver_figure(&options->plot, &shown);
    }
    if (!is_standard_output(options->edges_path) && !is_standard_output(options->plot.series_path))
        print_simulation(&self);
    release_simulation(&self);
}

int simulate_command(int argc, char **argv)
{
    simulate_options options;
    parse_simulate_options(argc, argv, &options);
    (options.process == MARKET ? report_market : report_simulation)(&options);
    release_simulate_options(&options);
    return EXIT_SUCCESS;
}
