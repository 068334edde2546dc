/* Fits cubic-cut-off to a file of degrees, and prints its attachment exponent.
 *
 *     cc fit.c $(pkg-config --cflags --libs msfreq) -o fit && ./fit data/kjv-words.tsv
 */
#include <msfreq.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    msfreq_error *error = msfreq_error_new();
    msfreq_reader *reader = msfreq_reader_new();
    msfreq_fitter *fitter = msfreq_fitter_new();
    msfreq_analyser *analyser = msfreq_analyser_new();
    msfreq_dataset *data = NULL;
    msfreq_fit *fit = NULL;
    msfreq_attachment *rule = NULL;

    int failed = msfreq_reader_read_file(reader, argc > 1 ? argv[1] : NULL, &data, error) ||
                 msfreq_fitter_fit(fitter, data, MSFREQ_CUBIC_CUT_OFF, &fit, error) ||
                 msfreq_analyser_analyse(analyser, fit, &rule, error);
    if (failed)
        fprintf(stderr, "%s\n", msfreq_error_message(error));
    else
        printf("NRMSE = %.4f, nu = %.4f\n", msfreq_fit_nrmse(fit),
               msfreq_attachment_exponent(rule));

    msfreq_attachment_free(rule);
    msfreq_fit_free(fit);
    msfreq_dataset_free(data);
    msfreq_analyser_free(analyser);
    msfreq_fitter_free(fitter);
    msfreq_reader_free(reader);
    msfreq_error_free(error);
    return failed;
}
