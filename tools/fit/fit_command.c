#include "commands.h"
#include "fit/fit_tables.h"
#include "fit/report.h"
#include "fit/summary.h"
#include "messages.h"
#include "output_file.h"
#include "progress_bar.h"
#include "values.h"

#include <stdlib.h>
#include <string.h>

static const char *shown_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static msfreq_status analyse(const fit_options *options, const msfreq_dataset *dataset,
                             const char *name, msfreq_analysis **analysis)
{
    progress_bar bar = start_progress_bar("fitting", false, options->input.quiet);
    check(msfreq_fitter_set_progress(options->fitter, draw_progress_bar, &bar, failure));
    const msfreq_status status =
        msfreq_fitter_analyse(options->fitter, options->analyser, dataset, name, analysis, failure);
    clear_progress_bar(&bar);
    check(msfreq_fitter_set_progress(options->fitter, nullptr, nullptr, failure));
    return status;
}

/* Why nothing could be fitted, or NULL if something was. Free it. */
static char *problem_of(const msfreq_analysis *analysis)
{
    return text_at(analysis, "comparison/leader") ? nullptr
                                                  : with_flags(text_at(analysis, "fits/0/error"));
}

static void print_analysis(const msfreq_analysis *analysis, bool details)
{
    char *description = describe_fit(analysis);
    print_verdict(analysis);
    printf("\n%s", description);
    free(description);
    titled_table tables[FIT_TABLES];
    make_fit_tables(analysis, details, tables);
    for (size_t i = 0; i < FIT_TABLES; i++) {
        if (has_rows(&tables[i].cells)) {
            putchar('\n');
            print_table(&tables[i].cells, stdout);
        }
        release_table(&tables[i].cells);
    }
}

static void write_scan(const fit_options *options, const msfreq_dataset *dataset,
                       const msfreq_analysis *analysis)
{
    msfreq_family family;
    msfreq_scan *scan;
    check(msfreq_family_from_name(text_at(analysis, "comparison/leader"), &family, failure));
    check(msfreq_fitter_scan(options->fitter, dataset, family, &scan, failure));
    const uint64_t length = msfreq_scan_length(scan),
                   columns = 2 + msfreq_family_free_parameters(family);
    double *values = allocated(calloc(length * columns, sizeof *values));
    check(msfreq_scan_parameter(scan, "xmin", values, length, failure));
    check(msfreq_scan_distances(scan, nullptr, values + length, length, failure));
    output_file file = open_output(options->scan_path);
    fputs("xmin\tks", file.stream);
    for (uint64_t k = 2; k < columns; k++) {
        const char *name = msfreq_family_parameter_name(family, k - 2);
        check(msfreq_scan_parameter(scan, name, values + k * length, length, failure));
        fprintf(file.stream, "\t%s", name);
    }
    const double unit = number_at(analysis, "dataset/unit");
    for (uint64_t i = 0; i < length; i++) {
        fprintf(file.stream, "\n%.15g", values[i] * unit);
        for (uint64_t k = 1; k < columns; k++)
            fprintf(file.stream, "\t%.10g", values[k * length + i]);
    }
    fputc('\n', file.stream);
    close_output(&file);
    free(values);
    msfreq_scan_free(scan);
}

static void show(const fit_options *options, const msfreq_dataset *dataset,
                 const msfreq_analysis *analysis)
{
    plot_analysis(&options->plot, analysis, options->input.column_name);
    if (options->scan_path)
        write_scan(options, dataset, analysis);
    if (options->report_path)
        write_report(options, analysis);
    if (options->json)
        puts(msfreq_analysis_json(analysis));
    else if (!prints_a_file(options))
        print_analysis(analysis, options->details);
}

static int fit_together(const fit_options *options)
{
    const input_options *input = &options->input;
    char name[4200];
    snprintf(name, sizeof name, input->path_count > 1 ? "%s and %zu more" : "%s",
             shown_name(input->paths[0]), input->path_count - 1);
    msfreq_dataset *dataset = read_dataset(input, input->paths, input->path_count);
    msfreq_analysis *analysis;
    const msfreq_status status = analyse(options, dataset, name, &analysis);
    (status == MSFREQ_ERROR_ARGUMENT ? check_usage : check)(status);
    char *problem = problem_of(analysis);
    const int exit_status = problem ? EXIT_BAD_INPUT : EXIT_SUCCESS;
    if (problem)
        note("%s: %s", name, problem);
    else
        show(options, dataset, analysis);
    free(problem);
    msfreq_analysis_free(analysis);
    msfreq_dataset_free(dataset);
    return exit_status;
}

/* An analysis holds its dataset, for its views. Its JSON alone is enough for a row. */
static void let_go_of_data(msfreq_analysis **analysis)
{
    const char *json = msfreq_analysis_json(*analysis);
    msfreq_analysis *values;
    check(msfreq_analysis_from_json(json, strlen(json), &values, failure));
    msfreq_analysis_free(*analysis);
    *analysis = values;
}

/* The length of the folders that all the paths start with, which a legend can do without. */
static size_t shared_folders(const input_options *input)
{
    size_t length = strlen(input->paths[0]);
    for (size_t i = 0; i < input->path_count; i++)
        while (length && (input->paths[0][length - 1] != '/' ||
                          strncmp(input->paths[0], input->paths[i], length) != 0))
            length--;
    return length;
}

static file_result fit_one(const fit_options *options, char *const *path, figure *overlay)
{
    file_result result = {.path = shown_name(*path)};
    msfreq_dataset *dataset = try_read_dataset(&options->input, path, 1);
    if (dataset && analyse(options, dataset, result.path, &result.analysis) == MSFREQ_OK)
        result.problem = problem_of(result.analysis);
    else
        result.problem = allocated(strdup(failure_message()));
    if (result.problem)
        note("%s%s%s", dataset ? result.path : "", dataset ? ": " : "", result.problem);
    else if (wants_plot(&options->plot))
        overlay_view(overlay, chosen_view(&options->plot, result.analysis),
                     options->input.column_name, result.path + shared_folders(&options->input),
                     shown_model(result.analysis));
    if (result.analysis && msfreq_dataset_rows(dataset) > 100000)
        let_go_of_data(&result.analysis);
    msfreq_dataset_free(dataset);
    return result;
}

static int fit_each(const fit_options *options)
{
    const size_t count = options->input.path_count;
    if (options->plot.plot_path && count > MOST_CURVES)
        die(EXIT_BAD_USAGE, "a plot can tell %d datasets apart, not %zu; --series takes any number",
            MOST_CURVES, count);
    file_result *results = allocated(calloc(count, sizeof *results));
    figure overlay = {};
    int status = EXIT_SUCCESS;
    for (size_t i = 0; i < count; i++) {
        results[i] = fit_one(options, options->input.paths + i, &overlay);
        status |= results[i].problem ? EXIT_BAD_INPUT : EXIT_SUCCESS;
    }
    if (overlay.datasets)
        deliver_figure(&options->plot, &overlay);
    if (!prints_a_file(options))
        print_summary(options, results, count);
    for (size_t i = 0; i < count; i++) {
        msfreq_analysis_free(results[i].analysis);
        free(results[i].problem);
    }
    free(results);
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
