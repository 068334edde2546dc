/* A program that was written for release 0.1.0. program-0.1.0.txt is what it printed then. */
#include "msfreq-0.1.0.h"

#include <stdio.h>
#include <stdlib.h>

static msfreq_error *error;

static void check(msfreq_status status)
{
    if (status != MSFREQ_OK) {
        fprintf(stderr, "%s\n", msfreq_error_message(error));
        exit(EXIT_FAILURE);
    }
}

static void show_fit(const msfreq_fitter *fitter, const msfreq_dataset *words, msfreq_family family)
{
    msfreq_fit *fit;
    double c[5], share;
    check(msfreq_fitter_fit(fitter, words, family, &fit, error));
    const msfreq_model *model = msfreq_fit_model(fit);
    check(msfreq_model_coefficients(model, c, 5, error));
    check(msfreq_model_evaluate(model, MSFREQ_CCDF, (uint64_t[]){100}, 1, &share, error));
    printf("%s %d %d %.9g %.9g %.9g %.9g\n", msfreq_family_name(family),
           (int)msfreq_fit_method(fit), (int)msfreq_model_xmin(model), c[0], share,
           msfreq_fit_ks(fit), msfreq_fit_bic(fit));
    msfreq_fit_free(fit);
}

static void show_rule(const msfreq_fitter *fitter, const msfreq_dataset *words)
{
    msfreq_analyser *analyser = msfreq_analyser_new();
    msfreq_fit *fit;
    msfreq_attachment *rule;
    check(msfreq_fitter_fit(fitter, words, MSFREQ_CUBIC_CUT_OFF, &fit, error));
    check(msfreq_analyser_analyse(analyser, fit, &rule, error));
    printf("nu %.9g\n", msfreq_attachment_exponent(rule));
    msfreq_attachment_free(rule);
    msfreq_fit_free(fit);
    msfreq_analyser_free(analyser);
}

static void show_growth(void)
{
    msfreq_simulator *simulator = msfreq_simulator_new();
    msfreq_model *limit;
    check(msfreq_simulator_set_mixed(simulator, 0.5, 0.3, error));
    check(msfreq_simulator_advance(simulator, 1000, error));
    check(msfreq_theory_limit(simulator, &limit, &(int64_t){0}, error));
    printf("steps %d %.9g\n", (int)msfreq_simulator_steps(simulator),
           msfreq_model_parameter(limit, "rho"));
    msfreq_model_free(limit);
    msfreq_simulator_free(simulator);
}

int main(int argc, char **argv)
{
    error = msfreq_error_new();
    msfreq_reader *reader = msfreq_reader_new();
    msfreq_fitter *fitter = msfreq_fitter_new();
    msfreq_dataset *words;
    check(msfreq_reader_read_file(reader, argc > 1 ? argv[1] : NULL, &words, error));
    printf("items %d %d\n", (int)msfreq_dataset_items(words), (int)msfreq_dataset_size(words));
    check(msfreq_fitter_set_method(fitter, MSFREQ_LEAST_SQUARES, error));
    show_fit(fitter, words, MSFREQ_CUBIC_CUT_OFF);
    show_rule(fitter, words);
    check(msfreq_fitter_set_method(fitter, MSFREQ_LIKELIHOOD, error));
    for (int family = MSFREQ_BETA; family <= MSFREQ_YULE_SIMON; family++)
        show_fit(fitter, words, (msfreq_family)family);
    check(msfreq_fitter_set_xmin_search(fitter, 0, 0, error));
    show_fit(fitter, words, MSFREQ_POWER_LAW);
    show_growth();
    msfreq_dataset_free(words);
    msfreq_fitter_free(fitter);
    msfreq_reader_free(reader);
    msfreq_error_free(error);
    return 0;
}
