#include "commands.h"
#include "fit/fit_figures.h"
#include "fit/fit_json.h"
#include "fit/fit_tables.h"
#include "fit/report.h"
#include "fit/verdict.h"
#include "json_values.h"
#include "messages.h"
#include "output_file.h"

#include <inttypes.h>

static void print_analysis(const analysis *self)
{
    char *description = describe_analysis(self), *verdict = verdict_of(self);
    table tables[FIT_TABLES];
    make_fit_tables(self, tables);
    fputs(description, stdout);
    for (size_t i = 0; i < FIT_TABLES; i++) {
        if (has_rows(&tables[i])) {
            putchar('\n');
            print_table(&tables[i], stdout);
        }
        release_table(&tables[i]);
    }
    printf("\nVerdict: %s", verdict);
    free(description);
    free(verdict);
}

static void write_scan(const analysis *self, const char *path)
{
    msfreq_scan *scan = scan_xmin(self);
    const msfreq_family family = self->leader->family;
    const uint64_t length = msfreq_scan_length(scan);
    const uint64_t columns = 1 + msfreq_family_free_parameters(family);
    uint64_t *xmins = allocated(calloc(length, sizeof *xmins));
    double *values = allocated(calloc(length * columns, sizeof *values));
    check(msfreq_scan_distances(scan, xmins, values, length, failure));
    output_file file = open_output(path);
    fputs("xmin\tks", file.stream);
    for (uint64_t k = 1; k < columns; k++) {
        const char *name = msfreq_family_parameter_name(family, k - 1);
        check(msfreq_scan_parameter(scan, name, values + k * length, length, failure));
        fprintf(file.stream, "\t%s", name);
    }
    for (uint64_t i = 0; i < length; i++) {
        fprintf(file.stream, "\n%" PRIu64, xmins[i]);
        for (uint64_t k = 0; k < columns; k++)
            fprintf(file.stream, "\t%.10g", values[k * length + i]);
    }
    fputc('\n', file.stream);
    close_output(&file);
    free(values);
    free(xmins);
    msfreq_scan_free(scan);
}

static void write_files(const analysis *self)
{
    const fit_options *options = self->options;
    if (options->scan_path)
        write_scan(self, options->scan_path);
    if (options->report_path)
        write_report(self, options->report_path);
    if (wants_plot(&options->plot)) {
        figure shown = fit_figure(self, options->plot.shown);
        deliver_figure(&options->plot, &shown);
    }
}

static int report_failure(const analysis *self)
{
    if (self->comparison)
        return EXIT_SUCCESS;
    note("%s: %s", self->name, self->outcomes[0].problem);
    return EXIT_BAD_INPUT;
}

static int fit_together(const fit_options *options)
{
    analysis self;
    analyse(&self, options, options->input.paths, options->input.path_count);
    const int status = report_failure(&self);
    if (status == EXIT_SUCCESS) {
        write_files(&self);
        if (options->json)
            print_json(json_analysis(&self));
        else if (!prints_a_file(options))
            print_analysis(&self);
    }
    release_analysis(&self);
    return status;
}

static int fit_each(const fit_options *options)
{
    int status = EXIT_SUCCESS;
    table summary = {0};
    json_t *documents = options->json ? packed("[]") : NULL;
    for (size_t i = 0; i < options->input.path_count; i++) {
        analysis self;
        analyse(&self, options, options->input.paths + i, 1);
        status |= report_failure(&self);
        if (documents)
            put_element(documents, json_analysis(&self));
        else
            add_summary_row(&self, &summary);
        release_analysis(&self);
    }
    if (documents) {
        print_json(documents);
        return status;
    }
    print_table(&summary, stdout);
    printf(
        "\nUnder each model is its %s; %s marks one whose theta %s.\n"
        "eps_p, eps_delta and nu are those of cubic-cut-off or, without it, the preferred model.\n",
        options->method == MSFREQ_LIKELIHOOD ? "KS distance" : "NRMSE", options->paper ? "∞" : "*",
        options->paper ? "is infinite or far too large" : "diverges");
    release_table(&summary);
    return status;
}

int fit_command(int argc, char **argv)
{
    fit_options options;
    parse_fit_options(argc, argv, &options);
    const int status = options.each ? fit_each(&options) : fit_together(&options);
    release_fit_options(&options);
    return status;
}
