/* Any sequence of calls, with any numbers, on one of each handle. */
#include "fuzz.h"

#include <math.h>

enum {
    MOST_CALLS = 24,
    LENGTH = 12
};

typedef struct handles {
    choices left;
    msfreq_binner *binner;
    msfreq_fitter *fitter;
    msfreq_analyser *analyser;
    msfreq_counter *counter;
    msfreq_simulator *simulator;
    msfreq_dataset *dataset;
    msfreq_model *model;
} handles;

/* Mostly small, but of any size. */
static uint64_t take_whole(handles *self)
{
    const uint8_t kind = take_byte(&self->left), digits = take_byte(&self->left);
    return kind < 128   ? digits
           : kind < 192 ? (UINT64_C(1) << kind % 64) + digits
                        : UINT64_MAX - digits;
}

static double take_real(handles *self)
{
    const uint8_t kind = take_byte(&self->left);
    const double digits = (int8_t)take_byte(&self->left);
    return kind < 128   ? digits / 32
           : kind < 250 ? ldexp(digits, kind - 200)
           : kind < 253 ? digits * 1e300
                        : NAN;
}

static msfreq_family take_family(handles *self)
{
    return (msfreq_family)(take_byte(&self->left) % 11);
}

static void keep_dataset(handles *self, msfreq_dataset *made)
{
    if (made) {
        msfreq_dataset_free(self->dataset);
        self->dataset = made;
    }
}

static void make_dataset(handles *self)
{
    uint64_t first[LENGTH] = {}, second[LENGTH] = {};
    const uint8_t kind = take_byte(&self->left), length = take_byte(&self->left) % LENGTH + 1;
    for (size_t i = 0; i < length; i++) {
        first[i] = take_whole(self);
        second[i] = take_whole(self);
    }
    msfreq_dataset *made = nullptr;
    if (kind % 6 == 0)
        msfreq_dataset_from_counts(first, second, length, &made, nullptr);
    else if (kind % 6 == 1)
        msfreq_dataset_shift(self->dataset, (int64_t)first[0], &made, nullptr);
    else if (kind % 6 == 2)
        msfreq_dataset_restrict(self->dataset, first[0], second[0], &made, nullptr);
    else if (kind % 6 == 3)
        msfreq_model_sample_dataset(self->model, first[0], second[0] % 60, &made, nullptr);
    else if (kind % 6 == 4)
        msfreq_simulator_dataset(self->simulator, &made, nullptr);
    else if (msfreq_counter_add_integers(self->counter, first, second, length, nullptr) ==
             MSFREQ_OK)
        msfreq_counter_dataset(self->counter, &made, nullptr);
    keep_dataset(self, made);
}

static void make_other_dataset(handles *self)
{
    double values[LENGTH] = {}, counts[LENGTH] = {};
    const uint8_t kind = take_byte(&self->left), length = take_byte(&self->left) % LENGTH + 1;
    for (size_t i = 0; i < length; i++) {
        values[i] = take_real(self);
        counts[i] = kind & 8 ? take_real(self) : (double)take_whole(self);
    }
    msfreq_dataset *made = nullptr;
    if (kind % 4 == 0)
        msfreq_dataset_from_classes(values, nullptr, counts, length, kind & 4, &made, nullptr);
    else if (kind % 4 == 1)
        msfreq_dataset_top_code(self->dataset, &made, nullptr);
    else
        msfreq_dataset_from_values(values, counts, length, kind & 4, &made, nullptr);
    keep_dataset(self, made);
}

static void use_real_model(handles *self)
{
    const msfreq_family family = take_family(self);
    double values[4], results[4];
    for (size_t i = 0; i < 4; i++)
        values[i] = take_real(self);
    const double xmin = take_real(self), xmax = take_real(self);
    msfreq_model *model;
    msfreq_model_from_parameters_real(family, values, msfreq_family_free_parameters(family), xmin,
                                      xmax, &model, nullptr);
    if (msfreq_model_sample_real(model, 1, values, 4, nullptr) == MSFREQ_OK &&
        msfreq_model_evaluate_real(model, MSFREQ_CDF, values, 4, results, nullptr) == MSFREQ_OK)
        EXPECT(values[0] >= xmin && results[0] >= 0 && results[0] <= 1);
    msfreq_model_free(model);
}

static void analyse(handles *self)
{
    msfreq_analysis *analysis;
    msfreq_view *view;
    msfreq_model *model;
    msfreq_fitter_set_families(self->fitter,
                               (msfreq_family[]){take_family(self), take_family(self)}, 2, nullptr);
    msfreq_fitter_analyse(self->fitter, self->analyser, self->dataset, nullptr, &analysis, nullptr);
    msfreq_analysis_view(analysis, msfreq_analysis_view_name(analysis, take_byte(&self->left) % 8),
                         &view, nullptr);
    if (msfreq_analysis_model(analysis, nullptr, &model, nullptr) == MSFREQ_OK)
        EXPECT(isfinite(msfreq_model_log_total(model)));
    msfreq_model_free(model);
    msfreq_view_free(view);
    msfreq_analysis_free(analysis);
}

static void make_model(handles *self)
{
    const msfreq_family family = take_family(self);
    double values[4];
    for (size_t i = 0; i < 4; i++)
        values[i] = take_real(self);
    const uint64_t xmin = take_whole(self), xmax = take_whole(self);
    msfreq_model_free(self->model);
    msfreq_model_from_parameters(family, values, msfreq_family_free_parameters(family), xmin, xmax,
                                 &self->model, nullptr);
}

static void use_model(handles *self)
{
    const msfreq_quantity quantity = (msfreq_quantity)(take_byte(&self->left) % 9);
    uint64_t degrees[3] = {take_whole(self), take_whole(self), take_whole(self)};
    double values[3];
    if (msfreq_model_evaluate(self->model, quantity, degrees, 3, values, nullptr) == MSFREQ_OK) {
        EXPECT(!isnan(values[0]) && !isnan(values[1]) && !isnan(values[2]));
        if (msfreq_model_quantiles(self->model, values, 3, degrees, nullptr) == MSFREQ_OK)
            EXPECT(degrees[0] >= msfreq_model_xmin(self->model) &&
                   degrees[0] <= msfreq_model_xmax(self->model));
    }
    msfreq_attachment *rule;
    if (msfreq_analyser_analyse_model(self->analyser, self->model, degrees[1], &rule, nullptr) ==
        MSFREQ_OK)
        EXPECT(isfinite(msfreq_attachment_exponent(rule)));
    msfreq_attachment_free(rule);
}

static void change_setting(handles *self)
{
    const uint8_t kind = take_byte(&self->left);
    const uint64_t first = take_whole(self), second = take_whole(self);
    if (kind % 7 == 0)
        msfreq_fitter_set_method(self->fitter, (msfreq_method)(first % 4), nullptr);
    else if (kind % 7 == 1)
        msfreq_fitter_set_xmin(self->fitter, first, nullptr);
    else if (kind % 7 == 2)
        msfreq_fitter_set_xmax(self->fitter, first, nullptr);
    else if (kind % 7 == 3)
        msfreq_fitter_set_xmin_search(self->fitter, first, second, nullptr);
    else if (kind % 7 == 4)
        msfreq_fitter_set_paper(self->fitter, (int32_t)(first % 2), nullptr);
    else if (kind % 7 == 5)
        msfreq_analyser_set_jmin(self->analyser, first, nullptr);
    else if (msfreq_binner_set_ratio(self->binner, take_real(self), nullptr) == MSFREQ_OK)
        msfreq_fitter_set_binner(self->fitter, self->binner, nullptr);
}

static void compare(handles *self)
{
    const msfreq_family families[] = {take_family(self), take_family(self)};
    msfreq_comparison *comparison;
    const msfreq_fit *fit;
    double p_value;
    msfreq_fitter_compare(self->fitter, self->dataset, families, 2, &comparison, nullptr);
    if (msfreq_comparison_fit(comparison, 0, &fit, nullptr) == MSFREQ_OK) {
        EXPECT(isfinite(msfreq_fit_nrmse(fit)) || msfreq_dataset_traits(self->dataset));
        EXPECT((msfreq_dataset_traits(self->dataset) & MSFREQ_DATASET_FRACTIONAL) ||
               isinf(msfreq_model_log_total(msfreq_fit_model(fit))) ||
               (msfreq_fit_ks(fit) <= 1.0001 && isfinite(msfreq_fit_log_likelihood(fit))));
    }
    if (msfreq_comparison_test(comparison, 0, 1, nullptr, nullptr, nullptr, &p_value, nullptr) ==
        MSFREQ_OK)
        EXPECT(p_value >= 0 && p_value <= 1);
    msfreq_comparison_free(comparison);
}

static void bootstrap(handles *self)
{
    msfreq_bootstrap *result;
    double lower, upper;
    /* A replicate of many items with far-flung degrees is rightly slow. */
    const uint32_t parts = msfreq_dataset_items(self->dataset) < 100 ? 3 : 2;
    msfreq_fitter_bootstrap(self->fitter, self->dataset, take_family(self), 3, parts, &result,
                            nullptr);
    if (msfreq_analyser_exponent_interval(self->analyser, result, 0.9, &lower, &upper, nullptr,
                                          nullptr) == MSFREQ_OK)
        EXPECT(lower <= upper);
    msfreq_bootstrap_free(result);
}

static void grow(handles *self)
{
    msfreq_simulator *simulator = self->simulator;
    const uint8_t kind = take_byte(&self->left), links = take_byte(&self->left) % 5;
    const double a = take_real(self), b = take_real(self), c = take_real(self);
    if (kind & 8)
        msfreq_simulator_restart(simulator, nullptr);
    msfreq_simulator_set_keep_items(simulator, kind & 16, nullptr);
    if (kind % 8 == 0)
        msfreq_simulator_set_mixed(simulator, a, b, nullptr);
    else if (kind % 8 == 1)
        msfreq_simulator_set_copying(simulator, a, links, nullptr);
    else if (kind % 8 == 2)
        msfreq_simulator_set_power_kernel(simulator, a, b, c, nullptr);
    else if (kind % 8 == 3)
        msfreq_simulator_set_table_kernel(simulator, (double[]){a, b}, 2, c, nullptr);
    else if (kind % 8 == 4)
        msfreq_simulator_set_model_kernel(simulator, self->model, nullptr);
    else if (kind % 8 == 5)
        msfreq_simulator_set_barabasi_albert(simulator, links, a, b, nullptr);
    else if (kind % 8 == 6)
        msfreq_simulator_set_independent(simulator, a, nullptr);
    const uint64_t before = msfreq_simulator_steps(simulator), steps = take_byte(&self->left) % 64;
    if (msfreq_simulator_advance(simulator, steps, nullptr) == MSFREQ_OK)
        EXPECT(msfreq_simulator_steps(simulator) == before + steps);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static void (*const CALLS[])(handles *) = {
        make_dataset, make_model, use_model,          change_setting, compare,
        bootstrap,    grow,       make_other_dataset, use_real_model, analyse};
    handles self = {.left = {data, size},
                    .binner = msfreq_binner_new(),
                    .fitter = msfreq_fitter_new(),
                    .analyser = msfreq_analyser_new(),
                    .counter = msfreq_counter_new(),
                    .simulator = msfreq_simulator_new()};
    msfreq_fitter_set_threads(self.fitter, 1, nullptr);
    msfreq_analyser_set_threads(self.analyser, 1, nullptr);
    for (int i = 0; i < MOST_CALLS && self.left.size; i++)
        CALLS[take_byte(&self.left) % (sizeof CALLS / sizeof *CALLS)](&self);
    msfreq_model_free(self.model);
    msfreq_dataset_free(self.dataset);
    msfreq_simulator_free(self.simulator);
    msfreq_counter_free(self.counter);
    msfreq_analyser_free(self.analyser);
    msfreq_fitter_free(self.fitter);
    msfreq_binner_free(self.binner);
    return 0;
}
