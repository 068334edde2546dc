/* Prints the least time in which C does a job on a file of doubles: calls JOB FILE TURNS. With
 * "integers" after that, they are first made 64-bit integers. */
#include <math.h>
#include <msfreq.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MOST_VALUES = 10000000
};

static double values[MOST_VALUES];
static uint64_t integers[MOST_VALUES], length;

static double now(void)
{
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    return (double)clock.tv_sec + 1e-9 * (double)clock.tv_nsec;
}

/* The values against their first half. */
static msfreq_status compare(const msfreq_fitter *fitter, const msfreq_dataset *data,
                             msfreq_analysis **analysis)
{
    msfreq_dataset *half = nullptr;
    msfreq_dataset_from_values(values, nullptr, length / 2, 0, &half, nullptr);
    const msfreq_status status =
        msfreq_fitter_analyse_difference(fitter, data, nullptr, half, nullptr, analysis, nullptr);
    msfreq_dataset_free(half);
    return status;
}

/* Each integer is the item of one event. */
static void explain_growth(msfreq_analysis **analysis)
{
    msfreq_analyser *analyser = msfreq_analyser_new();
    msfreq_events *events = nullptr;
    msfreq_kernel *kernel = nullptr;
    msfreq_events_from_items(integers, nullptr, length, &events, nullptr);
    msfreq_analyser_measure(analyser, events, &kernel, nullptr);
    msfreq_kernel_analyse(kernel, nullptr, analysis, nullptr);
    msfreq_kernel_free(kernel);
    msfreq_events_free(events);
    msfreq_analyser_free(analyser);
}

static msfreq_status analyse(const char *job, msfreq_fitter *fitter, const msfreq_dataset *data,
                             msfreq_analysis **analysis)
{
    if (strcmp(job, "tail") == 0)
        return msfreq_fitter_analyse_tail(fitter, data, nullptr, 0, analysis, nullptr);
    if (strcmp(job, "vocabulary") == 0)
        return msfreq_fitter_analyse_vocabulary(fitter, data, nullptr, nullptr, 0, analysis,
                                                nullptr);
    if (strcmp(job, "compare") == 0)
        return compare(fitter, data, analysis);
    if (strcmp(job, "search") == 0)
        msfreq_fitter_set_xmin_search(fitter, 0, 0, nullptr);
    return msfreq_fitter_analyse(fitter, nullptr, data, nullptr, analysis, nullptr);
}

static void run(const char *job, bool as_integers)
{
    msfreq_simulator *simulator = msfreq_simulator_new();
    msfreq_fitter *fitter = msfreq_fitter_new();
    msfreq_dataset *data = nullptr;
    msfreq_analysis *analysis = nullptr;
    if (strcmp(job, "simulate") == 0)
        msfreq_simulator_analyse(simulator, length, nullptr, 0, &analysis, nullptr);
    else if (strcmp(job, "growth") == 0)
        explain_growth(&analysis);
    else if ((as_integers ? msfreq_dataset_from_degrees(integers, length, &data, nullptr)
                          : msfreq_dataset_from_values(values, nullptr, length, 0, &data,
                                                       nullptr)) == MSFREQ_OK)
        analyse(job, fitter, data, &analysis);
    if (!analysis)
        exit(EXIT_FAILURE);
    msfreq_analysis_free(analysis);
    msfreq_dataset_free(data);
    msfreq_fitter_free(fitter);
    msfreq_simulator_free(simulator);
}

int main(int argc, char **argv)
{
    FILE *file = argc > 3 ? fopen(argv[2], "rb") : nullptr;
    if (!file)
        return EXIT_FAILURE;
    length = fread(values, sizeof *values, MOST_VALUES, file);
    fclose(file);
    for (uint64_t i = 0; argc > 4 && i < length; i++)
        integers[i] = (uint64_t)values[i];
    double least = INFINITY;
    for (long turn = strtol(argv[3], nullptr, 10); turn > 0; turn--) {
        const double start = now();
        run(argv[1], argc > 4);
        least = fmin(least, now() - start);
    }
    printf("%g\n", least);
    return EXIT_SUCCESS;
}
