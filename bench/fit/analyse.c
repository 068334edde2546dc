/* A whole job on one table, for callgrind to count: analyse FILE FACTOR [BE]. Every count is
 * multiplied by FACTOR. Without BE the job is the default analysis. With it, it is the paper's
 * method by least squares, and a BE below 0 replaces the cut-off of cubic-cut-off. */
#include <msfreq.h>
#include <stdio.h>
#include <stdlib.h>

static msfreq_error *error;

static void check(msfreq_status status)
{
    if (status != MSFREQ_OK && status != MSFREQ_ERROR_DIVERGES) {
        fprintf(stderr, "%s\n", msfreq_error_message(error));
        exit(EXIT_FAILURE);
    }
}

static msfreq_dataset *read_multiplied(const char *path, uint64_t factor)
{
    msfreq_reader *reader = msfreq_reader_new();
    msfreq_dataset *dataset;
    check(msfreq_reader_set_format(reader, MSFREQ_FORMAT_HISTOGRAM, error));
    check(msfreq_reader_read_file(reader, path, &dataset, error));
    const uint64_t rows = msfreq_dataset_rows(dataset);
    uint64_t *degrees = calloc(2 * rows, sizeof *degrees);
    if (!degrees)
        exit(EXIT_FAILURE);
    check(msfreq_dataset_table(dataset, degrees, degrees + rows, rows, error));
    msfreq_dataset_free(dataset);
    for (uint64_t i = 0; i < rows; i++)
        degrees[rows + i] *= factor;
    check(msfreq_dataset_from_counts(degrees, degrees + rows, rows, &dataset, error));
    free(degrees);
    msfreq_reader_free(reader);
    return dataset;
}

__attribute__((noinline)) static void counted_work_by_default(const msfreq_dataset *dataset)
{
    msfreq_fitter *fitter = msfreq_fitter_new();
    msfreq_analysis *analysis;
    check(msfreq_fitter_analyse(fitter, nullptr, dataset, nullptr, &analysis, error));
    puts(msfreq_analysis_verdict(analysis));
    msfreq_analysis_free(analysis);
    msfreq_fitter_free(fitter);
}

__attribute__((noinline)) static void counted_work(const msfreq_dataset *dataset, double cut_off)
{
    msfreq_fitter *fitter = msfreq_fitter_new();
    msfreq_analyser *analyser = msfreq_analyser_new();
    check(msfreq_fitter_set_method(fitter, MSFREQ_LEAST_SQUARES, error));
    for (int family = MSFREQ_BETA; family <= MSFREQ_CUBIC_CUT_OFF; family++) {
        msfreq_fit *fit;
        msfreq_model *model = nullptr;
        msfreq_attachment *rule;
        check(msfreq_fitter_fit(fitter, dataset, (msfreq_family)family, &fit, error));
        if (family == MSFREQ_CUBIC_CUT_OFF && cut_off < 0) {
            double c[5];
            check(msfreq_model_coefficients(msfreq_fit_model(fit), c, 5, error));
            c[4] = cut_off;
            check(msfreq_model_from_coefficients(MSFREQ_CUBIC_CUT_OFF, c, 5, 1, UINT64_MAX, &model,
                                                 error));
        }
        check(msfreq_analyser_analyse_model(analyser, model ? model : msfreq_fit_model(fit),
                                            msfreq_fit_max_degree(fit), &rule, error));
        printf("%g\n", msfreq_attachment_exponent(rule));
        msfreq_attachment_free(rule);
        msfreq_model_free(model);
        msfreq_fit_free(fit);
    }
    msfreq_analyser_free(analyser);
    msfreq_fitter_free(fitter);
}

int main(int argc, char **argv)
{
    if (argc < 3)
        return EXIT_FAILURE;
    error = msfreq_error_new();
    msfreq_dataset *dataset = read_multiplied(argv[1], strtoull(argv[2], nullptr, 10));
    if (argc > 3)
        counted_work(dataset, strtod(argv[3], nullptr));
    else
        counted_work_by_default(dataset);
    msfreq_dataset_free(dataset);
    msfreq_error_free(error);
    return EXIT_SUCCESS;
}
