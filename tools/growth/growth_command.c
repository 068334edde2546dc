/* msfreq growth: the attachment kernel, measured from events. */
#include "commands.h"
#include "growth/growth_figures.h"
#include "json_values.h"
#include "messages.h"
#include "output_file.h"
#include "table.h"

#include <inttypes.h>
#include <math.h>

enum {
    TIME = 0x100,
    MODEL,
    JSON
};

typedef struct growth_options {
    input_options input;
    plot_options plot;
    msfreq_family family;
    bool json;
} growth_options;

static void print_bins(const measurement *self)
{
    static const char *const headings[] = {
        "degrees", "attachments", "A_j", "95% from", "to", "snapshot delta_j", "model delta_j"};
    table bins = {0};
    for (size_t i = 0; i < sizeof headings / sizeof *headings; i++)
        add_column(&bins, headings[i]);
    for (size_t i = 0; i < self->length; i++) {
        if (self->first[i] == self->last[i])
            add_cell(&bins, "%" PRIu64, self->first[i]);
        else
            add_cell(&bins, "%" PRIu64 "-%" PRIu64, self->first[i], self->last[i]);
        add_cell(&bins, "%s", GROUPED(self->attachments[i]));
        const double values[] = {self->rates[i], self->lower[i], self->upper[i],
                                 self->snapshot_rates[i], self->model_rates[i]};
        for (size_t k = 0; k < sizeof values / sizeof *values; k++)
            add_number(&bins, values[k], 4);
    }
    print_table(&bins, stdout);
    release_table(&bins);
}

static void print_measurement(const measurement *self)
{
    const uint64_t attachments = msfreq_kernel_attachments(self->kernel);
    printf("%s events on %s items, at %s moments: %s arrivals and %s attachments.\n",
           GROUPED(self->events),
           GROUPED(msfreq_dataset_items(msfreq_kernel_snapshot(self->kernel))),
           GROUPED(self->moments), GROUPED(self->events - attachments), GROUPED(attachments));
    if (!self->has_times)
        puts("There are no times, so all that follows takes the rows to be in the order of time.");
    else if (self->moments < self->events)
        puts("Events tied in time all meet the degrees as they were before that time.");
    putchar('\n');
    print_bins(self);
    printf("\nMeasured: A_j grows as j^a with the exponent a = %.4f (standard error %.2g).\n",
           msfreq_kernel_exponent(self->kernel), msfreq_kernel_standard_error(self->kernel));
    if (self->rule)
        printf("Snapshot: the rule of its %s fit has the exponent %.2f over the same degrees, and "
               "the envelope nu = %.2f.\n",
               msfreq_family_name(self->family), self->model_exponent,
               msfreq_attachment_exponent(self->rule));
    else
        printf("Snapshot: it gives no %s rule: %s.\n", msfreq_family_name(self->family),
               self->problem);
}

static json_t *json_bin(const measurement *self, size_t i)
{
    return packed(
        "{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "first", json_whole(self->first[i]),
        "last", json_whole(self->last[i]), "degree", json_number(self->degrees[i]), "attachments",
        json_whole(self->attachments[i]), "rate", json_number(self->rates[i]), "lower",
        json_number(self->lower[i]), "upper", json_number(self->upper[i]), "snapshot_rate",
        json_number(self->snapshot_rates[i]), "model_rate", json_number(self->model_rates[i]));
}

static json_t *json_measurement(const measurement *self)
{
    json_t *bins = packed("[]");
    for (size_t i = 0; i < self->length; i++)
        put_element(bins, json_bin(self, i));
    json_t *snapshot = packed("{s:s, s:o, s:o, s:o}", "model", msfreq_family_name(self->family),
                              "exponent", json_number(self->model_exponent), "nu",
                              json_number(msfreq_attachment_exponent(self->rule)), "error",
                              json_text(self->problem));
    return packed("{s:o, s:o, s:o, s:o, s:b, s:o, s:o, s:o, s:o, s:o}", "exponent",
                  json_number(msfreq_kernel_exponent(self->kernel)), "standard_error",
                  json_number(msfreq_kernel_standard_error(self->kernel)), "events",
                  json_whole(self->events), "moments", json_whole(self->moments), "has_times",
                  self->has_times, "attachments",
                  json_whole(msfreq_kernel_attachments(self->kernel)), "dataset",
                  json_dataset(msfreq_kernel_snapshot(self->kernel)), "snapshot", snapshot,
                  "confidence", json_number(KERNEL_CONFIDENCE), "kernel", bins);
}

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    growth_options *options = state->input;
    if (key == ARGP_KEY_INIT) {
        state->child_inputs[0] = &options->input;
        state->child_inputs[1] = &options->plot;
        return 0;
    }
    if (key == TIME)
        check_usage(msfreq_reader_set_time(options->input.reader, text, failure));
    else if (key == MODEL)
        check_usage(msfreq_family_from_name(text, &options->family, failure));
    else if (key == JSON)
        options->json = true;
    else if (key == ARGP_KEY_END && options->input.shift)
        argp_error(state, "--shift does not apply to events");
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

int growth_command(int argc, char **argv)
{
    static const struct argp_option option_table[] = {
        {"time", TIME, "NAME|N|none", 0, "the column of times, or none if the rows are in order",
         0},
        {"model", MODEL, "NAME", 0, "the model of the final snapshot (default: cubic-cut-off)", 0},
        {"json", JSON, NULL, 0, "print JSON", 0},
        {0}};
    static const struct argp_child children[] = {{.argp = &input_argp}, {.argp = &plot_argp}, {0}};
    static const struct argp parser = {
        .options = option_table,
        .parser = parse_option,
        .args_doc = "FILE...",
        .doc = "Measure how readily an item of each degree gains links. Each row is an event: a "
               "key or a link, with a number or an ISO 8601 date as its time. Events that are tied "
               "in time all meet the degrees as they were before that time. Of the input options, "
               "those for other formats, "
               "weights, --shift and --unique do not apply.",
        .children = children};
    growth_options options = {.family = MSFREQ_CUBIC_CUT_OFF, .plot.shown = VIEW_ATTACHMENT};
    if (argp_parse(&parser, argc, argv, 0, NULL, &options) != 0)
        return EXIT_BAD_USAGE;
    check_plot_options(&options.plot, VIEW_ATTACHMENT, options.json, options.input.paths,
                       options.input.path_count);
    measurement self;
    measure(&self, &options.input, options.family);
    if (wants_plot(&options.plot)) {
        figure shown = measurement_figure(&self, options.plot.shown);
        deliver_figure(&options.plot, &shown);
    }
    if (options.json)
        print_json(json_measurement(&self));
    else if (!is_standard_output(options.plot.series_path))
        print_measurement(&self);
    release_measurement(&self);
    release_input_options(&options.input);
    return EXIT_SUCCESS;
}
