/* Prints the JSON of one analysis by the C API, for test_agreement.py: analyses JOB FILE [FILE]. */
#include <msfreq.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static msfreq_error *error;

static void check(msfreq_status status)
{
    if (status != MSFREQ_OK) {
        fprintf(stderr, "%s\n", msfreq_error_message(error));
        exit(EXIT_FAILURE);
    }
}

static msfreq_dataset *read_dataset(const char *path)
{
    msfreq_dataset *dataset;
    check(msfreq_reader_read_file(msfreq_reader_new(), path, &dataset, error));
    return dataset;
}

static msfreq_kernel *measure(const char *path)
{
    msfreq_source *source = msfreq_source_new();
    msfreq_analyser *analyser = msfreq_analyser_new();
    msfreq_events *events;
    msfreq_kernel *kernel;
    check(msfreq_source_add_file(source, path, error));
    check(msfreq_reader_read_events(msfreq_reader_new(), source, &events, nullptr, error));
    check(msfreq_analyser_set_windows(analyser, 2, error));
    check(msfreq_analyser_measure(analyser, events, &kernel, error));
    return kernel;
}

int main(int argc, char **argv)
{
    if (argc < 2)
        return EXIT_FAILURE;
    const char *job = argv[1], *path = argv[2];
    error = msfreq_error_new();
    msfreq_fitter *fitter = msfreq_fitter_new();
    msfreq_analysis *analysis;
    if (strcmp(job, "bootstrap") == 0) {
        check(msfreq_fitter_set_xmin_search(fitter, 0, 0, error));
        check(msfreq_fitter_set_replicates(fitter, 5, 3, error));
        check(msfreq_fitter_set_seed(fitter, 7, error));
        check(msfreq_fitter_set_exceed(fitter, (double[]){1e5}, 1, error));
    }
    check(msfreq_fitter_set_paper(fitter, strcmp(job, "paper") == 0, error));
    if (strcmp(job, "tail") == 0) {
        check(msfreq_fitter_analyse_tail(fitter, read_dataset(path), path, 0, &analysis, error));
    } else if (strcmp(job, "compare") == 0) {
        check(msfreq_fitter_analyse_difference(fitter, read_dataset(path), path,
                                               read_dataset(argv[3]), argv[3], &analysis, error));
    } else if (strcmp(job, "vocabulary") == 0) {
        check(msfreq_fitter_analyse_vocabulary(fitter, read_dataset(path), path, (double[]){2}, 1,
                                               &analysis, error));
    } else if (strcmp(job, "growth") == 0) {
        check(msfreq_kernel_analyse(measure(path), nullptr, &analysis, error));
    } else if (strcmp(job, "simulate") == 0) {
        msfreq_simulator *simulator = msfreq_simulator_new();
        check(msfreq_simulator_set_copying(simulator, 0.3, 2, error));
        check(msfreq_simulator_analyse(simulator, 5000, nullptr, 0, &analysis, error));
    } else {
        check(msfreq_fitter_analyse(fitter, nullptr, read_dataset(path), path, &analysis, error));
    }
    puts(msfreq_analysis_json(analysis));
    return EXIT_SUCCESS;
}
