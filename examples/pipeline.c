/* A pipeline of your own: stream keys into a counter, fit, find the attachment rule, grow a new
 * population by that rule, and compare it with the first.
 *
 *     cc pipeline.c $(pkg-config --cflags --libs msfreq) -o pipeline && ./pipeline
 */
#include <msfreq.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    BATCH = 4096,
    BATCHES = 250
};

static msfreq_error *error;

static void check(msfreq_status status)
{
    if (status != MSFREQ_OK) {
        fprintf(stderr, "%s\n", msfreq_error_message(error));
        exit(EXIT_FAILURE);
    }
}

/* Stands in for your database or queue: a shop where 3 sales in 10 are of a new product, and the
 * rest repeat an earlier sale. */
static const uint64_t *next_sales(void)
{
    static uint64_t sales[BATCH * BATCHES], sold, state = 1;
    for (int i = 0; i < BATCH; i++, sold++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        const uint64_t draw = state >> 24;
        sales[sold] = sold == 0 || draw % 10 < 3 ? sold : sales[draw / 10 % sold];
    }
    return sales + sold - BATCH;
}

int main(void)
{
    error = msfreq_error_new();
    msfreq_counter *counter = msfreq_counter_new();
    msfreq_fitter *fitter = msfreq_fitter_new();
    msfreq_analyser *analyser = msfreq_analyser_new();
    msfreq_simulator *simulator = msfreq_simulator_new();

    msfreq_dataset *sales, *regrown;
    for (int i = 0; i < BATCHES; i++)
        check(msfreq_counter_add_integers(counter, next_sales(), NULL, BATCH, error));
    check(msfreq_counter_dataset(counter, &sales, error));

    msfreq_fit *fit;
    msfreq_attachment *rule;
    check(msfreq_fitter_set_method(fitter, MSFREQ_LIKELIHOOD, error));
    check(msfreq_fitter_fit(fitter, sales, MSFREQ_BETA, &fit, error));
    check(msfreq_analyser_analyse(analyser, fit, &rule, error));
    const msfreq_model *model = msfreq_fit_model(fit);
    printf("new products: %.2f of sales; nu = %.2f\n",
           (double)msfreq_dataset_items(sales) / (double)msfreq_dataset_size(sales),
           msfreq_attachment_exponent(rule));

    double distance;
    check(msfreq_simulator_set_model_kernel(simulator, model, error));
    check(msfreq_simulator_advance(simulator, msfreq_dataset_size(sales), error));
    check(msfreq_simulator_dataset(simulator, &regrown, error));
    check(msfreq_theory_distance(model, regrown, &distance, error));
    printf("KS distance from the model: data %.4f, regrown %.4f\n", msfreq_fit_ks(fit), distance);

    msfreq_dataset_free(regrown);
    msfreq_attachment_free(rule);
    msfreq_fit_free(fit);
    msfreq_dataset_free(sales);
    msfreq_simulator_free(simulator);
    msfreq_analyser_free(analyser);
    msfreq_fitter_free(fitter);
    msfreq_counter_free(counter);
    msfreq_error_free(error);
    return EXIT_SUCCESS;
}
