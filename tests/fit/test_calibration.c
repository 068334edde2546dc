/* Under the true model, p-values must be uniform and 95% intervals must cover. This is the quick
 * version; `make calibrate` sets MSFREQ_FULL_CALIBRATION for the full one. */
#include "fixtures.h"

#include "numeric/special.h"

#include <stdlib.h>

static constexpr int ITEMS = 5000;
static constexpr int FEW_ITEMS = 1000;
static constexpr int DECILES = 10;

typedef struct tally {
    double deciles[DECILES];
    double covered[4], within_errors[4], exponent_covered, exponent_trials, reweighted;
} tally;

/* How a sample is recorded. All but the first are of a real power law, or of the family at hand. */
typedef enum recording {
    WHOLE,
    REAL,
    ROUNDED,
    FINELY_ROUNDED, /* so that the values are fitted as exact */
    ABOVE_A_HEAD,
    CLASSES,
    WHOLE_CLASSES
} recording;

static msfreq_dataset *in_classes(const msfreq_model *truth, uint64_t seed)
{
    static const double EDGES[] = {1, 2, 3, 5, 8, 12, 20, 40};
    double values[ITEMS], counts[8] = {};
    ASSERT_OK(msfreq_model_sample_real(truth, seed, values, ITEMS, failure));
    for (size_t i = 0; i < ITEMS; i++) {
        size_t place = 7;
        while (EDGES[place] > values[i])
            place--;
        counts[place]++;
    }
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_dataset_from_classes(EDGES, nullptr, counts, 8, msfreq_model_is_real(truth),
                                          &dataset, failure));
    return dataset;
}

/* A third of the items lie well below the model's range, which starts at 1. */
static msfreq_dataset *above_a_head(const msfreq_model *truth, uint64_t seed)
{
    double values[FEW_ITEMS];
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_model_sample_real(truth, seed, values, FEW_ITEMS, failure));
    for (size_t i = 0; i < FEW_ITEMS; i += 3)
        values[i] = 0.3 / values[i];
    ASSERT_OK(msfreq_dataset_from_values(values, nullptr, FEW_ITEMS, 1, &dataset, failure));
    return dataset;
}

static msfreq_dataset *record(const msfreq_model *truth, uint64_t seed, recording way)
{
    if (way == ROUNDED) /* from well above the model's own start, as a chosen tail would be */
        return rounded_sample(truth, seed, ITEMS, 0.1, 2);
    if (way == FINELY_ROUNDED)
        return rounded_sample(truth, seed, FEW_ITEMS, 0.01, 2);
    if (way == ABOVE_A_HEAD)
        return above_a_head(truth, seed);
    return way >= CLASSES ? in_classes(truth, seed)
                          : sample_of(truth, seed, way == REAL ? FEW_ITEMS : ITEMS);
}

static bool is_full(void)
{
    return getenv("MSFREQ_FULL_CALIBRATION") != nullptr;
}

/* The true nu is that of the true model on the range of the fit. */
static void tally_exponent(const msfreq_bootstrap *bootstrap, tally *found)
{
    const msfreq_model *fitted = msfreq_fit_model(msfreq_bootstrap_fit(bootstrap));
    msfreq_model *truth =
        typical_model(msfreq_model_family(fitted), msfreq_model_xmin(fitted), UINT64_MAX);
    msfreq_analyser *analyser = msfreq_analyser_new();
    msfreq_attachment *rule;
    double lower, upper;
    ASSERT_OK(msfreq_analyser_analyse_model(
        analyser, truth, msfreq_fit_max_degree(msfreq_bootstrap_fit(bootstrap)), &rule, failure));
    ASSERT_OK(msfreq_analyser_exponent_interval(analyser, bootstrap, 0.95, &lower, &upper, nullptr,
                                                failure));
    found->exponent_trials++;
    found->exponent_covered +=
        lower <= msfreq_attachment_exponent(rule) && msfreq_attachment_exponent(rule) <= upper;
    msfreq_attachment_free(rule);
    msfreq_analyser_free(analyser);
    msfreq_model_free(truth);
}

static void run_trial(msfreq_fitter *fitter, const msfreq_model *truth, uint64_t seed,
                      recording way, bool with_exponent, tally *found)
{
    const msfreq_family family = msfreq_model_family(truth);
    const uint64_t replicates = is_full() ? 199 : 39; /* so that deciles and 2.5% fall on ranks */
    msfreq_dataset *dataset = record(truth, seed, way);
    msfreq_bootstrap *bootstrap;
    ASSERT_OK(msfreq_fitter_set_seed(fitter, seed, failure));
    ASSERT_OK(msfreq_fitter_bootstrap(fitter, dataset, family, replicates, 3, &bootstrap, failure));
    const msfreq_fit *fit = msfreq_bootstrap_fit(bootstrap);
    found->reweighted += msfreq_fit_weighting(fit) > 0;
    const double rank = msfreq_bootstrap_p_value(bootstrap) * (double)replicates + 0.5;
    found->deciles[(int)(DECILES * rank / (double)(replicates + 1))]++;
    for (uint64_t i = 0; i < msfreq_family_free_parameters(family); i++) {
        const char *name = msfreq_family_parameter_name(family, i);
        const double value = msfreq_model_parameter(truth, name);
        double lower, upper;
        ASSERT_OK(
            msfreq_bootstrap_interval(bootstrap, name, 0.95, &lower, &upper, nullptr, failure));
        found->covered[i] += lower <= value && value <= upper;
        found->within_errors[i] +=
            fabs(parameter_of(fit, name) - value) <= 1.96 * msfreq_fit_standard_error(fit, name);
    }
    if (with_exponent)
        tally_exponent(bootstrap, found);
    msfreq_bootstrap_free(bootstrap);
    msfreq_dataset_free(dataset);
}

/* 93 to 97% in the full run, and three and a half standard errors in the quick one. */
static bool report_coverage(const char *name, double hits, double trials)
{
    printf("  %s %.1f%%", name, 100 * hits / trials);
    return fabs(hits / trials - 0.95) <= (is_full() ? 0.02 : 3.5 * sqrt(0.95 * 0.05 / trials));
}

static void calibrate(msfreq_fitter *fitter, msfreq_family family, const char *label, bool is_plain,
                      recording way)
{
    const uint64_t trials = is_full() ? 2000 : 200;
    msfreq_model *truth = typical_model(family, 1, UINT64_MAX);
    if (way != WHOLE && way != WHOLE_CLASSES) {
        double parameters[4] = {};
        for (uint64_t i = 0; i < msfreq_family_free_parameters(family); i++)
            parameters[i] = msfreq_model_parameter(truth, msfreq_family_parameter_name(family, i));
        msfreq_model_free(truth);
        truth = real_model_of(family, parameters, 1, 0);
    }
    tally found = {};
    for (uint64_t seed = 0; seed < trials; seed++)
        run_trial(fitter, truth, seed, way, is_plain && way == WHOLE && is_full(), &found);
    double statistic = 0;
    for (size_t i = 0; i < DECILES; i++)
        statistic += pow(found.deciles[i] - (double)trials / DECILES, 2) * DECILES / (double)trials;
    const double uniformity = msf_chi_squared_tail(statistic, DECILES - 1);
    printf("%s, %s: uniformity p %.2f; coverage", msfreq_family_name(family), label, uniformity);
    bool covers = true;
    for (uint64_t i = 0; i < msfreq_family_free_parameters(family); i++) {
        covers &= report_coverage(msfreq_family_parameter_name(family, i), found.covered[i],
                                  (double)trials);
        if (is_plain)
            covers &= report_coverage("by its error", found.within_errors[i], (double)trials);
    }
    if (found.exponent_trials > 0)
        covers &= report_coverage("nu", found.exponent_covered, found.exponent_trials);
    printf("; reweighted %.1f%%\n", 100 * found.reweighted / (double)trials);
    fflush(stdout);
    msfreq_model_free(truth);
    msfreq_fitter_free(fitter);
    /* A free search of real values seldom stops where the power law starts, and replicates follow
     * it only from there, so they have fewer good candidates than the data had. That makes the
     * published test cautious. It must then reject no more often than it claims to. */
    if (way == REAL && !is_plain)
        ck_assert_double_le(found.deciles[0], (double)trials / DECILES);
    else
        ck_assert_double_gt(uniformity, 0.001);
    ck_assert(covers);
    ck_assert_double_lt(found.reweighted, 0.02 * (double)trials);
}

/* A true model stays at plain likelihood, so this is the calibration of that too. */
START_TEST(the_balanced_fit_is_calibrated)
{
    for (int family = 0; family < FAMILIES; family++)
        if (is_full() || family == MSFREQ_POWER_LAW || family == MSFREQ_LOG_NORMAL)
            calibrate(msfreq_fitter_new(), (msfreq_family)family, "balanced", true, WHOLE);
}
END_TEST

START_TEST(a_chosen_xmin_is_calibrated)
{
    calibrate(searching_fitter(), MSFREQ_POWER_LAW, "likelihood with xmin chosen", false, WHOLE);
}
END_TEST

START_TEST(real_values_are_calibrated)
{
    calibrate(msfreq_fitter_new(), MSFREQ_POWER_LAW, "real", true, REAL);
    calibrate(msfreq_fitter_new(), MSFREQ_POWER_LAW, "finely rounded", true, FINELY_ROUNDED);
    msfreq_fitter *held = searching_fitter();
    ASSERT_OK(msfreq_fitter_set_xmin_search_real(held, 0, 1.02, failure));
    calibrate(held, MSFREQ_POWER_LAW, "real with xmin chosen near its place", false, ABOVE_A_HEAD);
    if (is_full()) {
        calibrate(msfreq_fitter_new(), MSFREQ_LOG_NORMAL, "real", true, REAL);
        calibrate(searching_fitter(), MSFREQ_POWER_LAW, "real with xmin chosen", false, REAL);
    }
}
END_TEST

START_TEST(rounded_values_are_calibrated)
{
    calibrate(msfreq_fitter_new(), MSFREQ_POWER_LAW, "rounded", true, ROUNDED);
}
END_TEST

/* The least KS distance of a sample from a power law has one distribution, whatever alpha is. So
 * where a search keeps every item, p must be the share of true samples that lie as far off. */
START_TEST(a_search_that_keeps_every_item_has_the_exact_p_value)
{
    enum {
        SAMPLES = 2000,
        SIZE = 200
    };
    static double distances[SAMPLES];
    static bool keeps_all[SAMPLES];
    msfreq_model *truth = REAL_MODEL(MSFREQ_POWER_LAW, 1, 0, 2.5);
    msfreq_fitter *fitter = searching_fitter();
    for (uint64_t seed = 0; seed < SAMPLES; seed++) {
        msfreq_dataset *dataset = sample_of(truth, seed, SIZE);
        msfreq_fit *fit = fit_of(fitter, dataset, MSFREQ_POWER_LAW);
        distances[seed] = msfreq_fit_ks(fit);
        keeps_all[seed] = msfreq_fit_items(fit) == SIZE;
        msfreq_fit_free(fit);
        msfreq_dataset_free(dataset);
    }
    size_t checked = 0;
    for (uint64_t seed = 0; seed < SAMPLES && checked < 10; seed++) {
        if (!keeps_all[seed])
            continue;
        double share = 0;
        for (size_t i = 0; i < SAMPLES; i++)
            share += (distances[i] >= distances[seed]) / (double)SAMPLES;
        msfreq_dataset *dataset = sample_of(truth, seed, SIZE);
        msfreq_bootstrap *bootstrap;
        ASSERT_OK(msfreq_fitter_bootstrap(fitter, dataset, MSFREQ_POWER_LAW, SAMPLES,
                                          MSFREQ_BOOTSTRAP_GOODNESS, &bootstrap, failure));
        ASSERT_NEAR(msfreq_bootstrap_p_value(bootstrap), share,
                    3.5 * M_SQRT2 * msfreq_bootstrap_p_value_error(bootstrap));
        checked++;
        msfreq_bootstrap_free(bootstrap);
        msfreq_dataset_free(dataset);
    }
    ck_assert_uint_eq(checked, 10);
    msfreq_fitter_free(fitter);
    msfreq_model_free(truth);
}
END_TEST

START_TEST(classes_are_calibrated)
{
    calibrate(msfreq_fitter_new(), MSFREQ_POWER_LAW, "real classes", true, CLASSES);
    if (is_full())
        calibrate(msfreq_fitter_new(), MSFREQ_LOG_NORMAL, "whole classes", true, WHOLE_CLASSES);
}
END_TEST

START_TEST(least_squares_is_calibrated)
{
    calibrate(fitter_of(MSFREQ_LEAST_SQUARES), MSFREQ_POWER_LAW, "least squares", false, WHOLE);
}
END_TEST

START_TEST(the_nested_test_has_its_level_on_the_boundary)
{
    const msfreq_family pair[] = {MSFREQ_POWER_LAW, MSFREQ_LOG_NORMAL};
    const uint64_t trials = is_full() ? 10000 : 1000;
    msfreq_model *truth = typical_model(MSFREQ_POWER_LAW, 1, UINT64_MAX);
    msfreq_fitter *fitter = fitter_of(MSFREQ_LIKELIHOOD);
    double accepted = 0, p_value;
    for (uint64_t seed = 0; seed < trials; seed++) {
        msfreq_dataset *dataset = sample_of(truth, seed, 10 * ITEMS);
        msfreq_comparison *comparison;
        ASSERT_OK(msfreq_fitter_compare(fitter, dataset, pair, 2, &comparison, failure));
        ASSERT_OK(
            msfreq_comparison_test(comparison, 0, 1, nullptr, nullptr, nullptr, &p_value, failure));
        accepted += p_value > 0.05;
        msfreq_comparison_free(comparison);
        msfreq_dataset_free(dataset);
    }
    ck_assert(report_coverage("power-law kept against log-normal", accepted, (double)trials));
    printf("\n");
    msfreq_fitter_free(fitter);
    msfreq_model_free(truth);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("calibration", the_balanced_fit_is_calibrated, real_values_are_calibrated,
                 rounded_values_are_calibrated,
                 a_search_that_keeps_every_item_has_the_exact_p_value, classes_are_calibrated,
                 a_chosen_xmin_is_calibrated, least_squares_is_calibrated,
                 the_nested_test_has_its_level_on_the_boundary);
}
