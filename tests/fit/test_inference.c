#include "fixtures.h"

#include "infer/bootstrap.h"
#include "infer/plan.h"
#include "infer/replicates.h"
#include "infer/resample.h"
#include "numeric/special.h"

enum {
    BOTH = MSFREQ_BOOTSTRAP_GOODNESS | MSFREQ_BOOTSTRAP_INTERVALS
};

static msfreq_bootstrap *bootstrap_of(const msfreq_fitter *fitter, const msfreq_dataset *dataset,
                                      msfreq_family family, uint64_t replicates)
{
    msfreq_bootstrap *bootstrap;
    ASSERT_OK(
        msfreq_fitter_bootstrap(fitter, dataset, family, replicates, BOTH, &bootstrap, failure));
    return bootstrap;
}

START_TEST(a_seed_gives_the_same_bytes_on_any_threads)
{
    msfreq_model *model = typical_model(MSFREQ_LOG_NORMAL, 1, UINT64_MAX);
    msfreq_dataset *dataset = sample_of(model, 1, 1000);
    msfreq_fitter *fitter = searching_fitter();
    const uint32_t threads[] = {1, 2, 7, 1};
    double alphas[4][200], p_values[4];
    for (size_t i = 0; i < 4; i++) {
        ASSERT_OK(msfreq_fitter_set_threads(fitter, threads[i], failure));
        ASSERT_OK(msfreq_fitter_set_seed(fitter, i < 3 ? 5 : 6, failure));
        msfreq_bootstrap *bootstrap = bootstrap_of(fitter, dataset, MSFREQ_POWER_LAW, 200);
        ASSERT_OK(msfreq_bootstrap_values(bootstrap, "alpha", alphas[i], 200, failure));
        p_values[i] = msfreq_bootstrap_p_value(bootstrap);
        msfreq_bootstrap_free(bootstrap);
    }
    ck_assert_mem_eq(alphas[0], alphas[1], sizeof alphas[0]);
    ck_assert_mem_eq(alphas[0], alphas[2], sizeof alphas[0]);
    ck_assert_mem_ne(alphas[0], alphas[3], sizeof alphas[0]);
    ck_assert(p_values[0] == p_values[1] && p_values[0] == p_values[2]);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
    msfreq_model_free(model);
}
END_TEST

START_TEST(degenerate_replicates_are_counted)
{
    msfreq_dataset *dataset = dataset_of("9:1 8:1 3:2 2:3 1:6");
    msfreq_fitter *fitter = searching_fitter();
    for (int family = 0; family < FAMILIES; family++) {
        msfreq_bootstrap *bootstrap = bootstrap_of(fitter, dataset, (msfreq_family)family, 100);
        for (int part = 1; part <= 2; part++) {
            const uint64_t lost =
                msfreq_bootstrap_degenerate(bootstrap, (msfreq_bootstrap_part)part);
            ck_assert_uint_eq(msfreq_bootstrap_replicates(bootstrap, (msfreq_bootstrap_part)part),
                              100 - lost);
            ck_assert(family != MSFREQ_CUBIC_CUT_OFF || lost > 10);
        }
        const double trials =
            (double)msfreq_bootstrap_replicates(bootstrap, MSFREQ_BOOTSTRAP_GOODNESS);
        const double share = (msfreq_bootstrap_p_value(bootstrap) * trials + 1) / (trials + 2);
        ASSERT_NEAR(msfreq_bootstrap_p_value_error(bootstrap), sqrt(share * (1 - share) / trials),
                    1e-12);
        msfreq_bootstrap_free(bootstrap);
    }
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
}
END_TEST

START_TEST(a_wrong_model_is_ruled_out_and_intervals_hold_their_estimates)
{
    msfreq_model *model = typical_model(MSFREQ_LOG_NORMAL, 1, UINT64_MAX);
    msfreq_dataset *dataset = sample_of(model, 1, 20000);
    msfreq_analyser *analyser = msfreq_analyser_new();
    for (int method = 0; method <= MSFREQ_LIKELIHOOD; method++) {
        msfreq_fitter *fitter = fitter_of((msfreq_method)method);
        msfreq_bootstrap *bootstrap = bootstrap_of(fitter, dataset, MSFREQ_CUT_OFF, 200);
        const msfreq_fit *fit = msfreq_bootstrap_fit(bootstrap);
        msfreq_attachment *rule;
        double lower, upper;
        uint64_t used;
        ck_assert_double_lt(msfreq_bootstrap_p_value(bootstrap), 0.01);
        ASSERT_OK(
            msfreq_bootstrap_interval(bootstrap, "alpha", 0.95, &lower, &upper, nullptr, failure));
        ck_assert(lower < parameter_of(fit, "alpha") && parameter_of(fit, "alpha") < upper);
        ASSERT_OK(msfreq_analyser_analyse(analyser, fit, &rule, failure));
        ASSERT_OK(msfreq_analyser_exponent_interval(analyser, bootstrap, 0.95, &lower, &upper,
                                                    &used, failure));
        ck_assert(lower < msfreq_attachment_exponent(rule) &&
                  msfreq_attachment_exponent(rule) < upper);
        ck_assert(used == 200 && upper - lower < 0.2);
        ASSERT_FAILS(
            msfreq_bootstrap_interval(bootstrap, "mu", 0.95, &lower, &upper, nullptr, failure),
            MSFREQ_ERROR_ARGUMENT, "no parameter 'mu'");
        msfreq_attachment_free(rule);
        msfreq_bootstrap_free(bootstrap);
        ASSERT_FAILS(msfreq_fitter_bootstrap(fitter, dataset, MSFREQ_CUT_OFF, UINT64_MAX, BOTH,
                                             &bootstrap, failure),
                     MSFREQ_ERROR_LIMIT, "replicates");
        msfreq_fitter_free(fitter);
    }
    msfreq_analyser_free(analyser);
    msfreq_dataset_free(dataset);
    msfreq_model_free(model);
}
END_TEST

static const msfreq_family ALL[] = {MSFREQ_BETA,
                                    MSFREQ_POWER_LAW,
                                    MSFREQ_LOG_NORMAL,
                                    MSFREQ_CUT_OFF,
                                    MSFREQ_CUBIC_CUT_OFF,
                                    MSFREQ_EXPONENTIAL,
                                    MSFREQ_STRETCHED_EXPONENTIAL,
                                    MSFREQ_POISSON,
                                    MSFREQ_YULE_SIMON};

START_TEST(a_comparison_prefers_the_true_family)
{
    msfreq_fitter *fitter = fitter_of(MSFREQ_LIKELIHOOD);
    for (uint64_t family = 0; family < FAMILIES; family++) {
        msfreq_model *model = typical_model(ALL[family], 1, UINT64_MAX);
        msfreq_dataset *dataset = sample_of(model, family, 1000000);
        msfreq_comparison *comparison;
        ASSERT_OK(msfreq_fitter_compare(fitter, dataset, ALL, FAMILIES, &comparison, failure));
        ck_assert_uint_eq(msfreq_comparison_preferred(comparison), family);
        msfreq_comparison_free(comparison);
        msfreq_dataset_free(dataset);
        msfreq_model_free(model);
    }
    msfreq_fitter_free(fitter);
}
END_TEST

START_TEST(the_tests_follow_their_formulas)
{
    const double counts[] = {50, 30, 12, 5, 3};
    msfreq_dataset *dataset = dataset_of("1:50 2:30 3:12 4:5 5:3");
    msfreq_fitter *fitter = fitter_of(MSFREQ_LIKELIHOOD);
    msfreq_comparison *comparison;
    const msfreq_fit *power, *exponential;
    ASSERT_OK(msfreq_fitter_compare(fitter, dataset, ALL, 6, &comparison, failure));
    ASSERT_OK(msfreq_comparison_fit(comparison, MSFREQ_POWER_LAW, &power, failure));
    ASSERT_OK(msfreq_comparison_fit(comparison, MSFREQ_EXPONENTIAL, &exponential, failure));
    double sum = 0, squares = 0, advantage, statistic, p_value;
    for (uint64_t j = 1; j <= 5; j++) {
        const double lead = value_at(msfreq_fit_model(power), MSFREQ_LOG_PMF, j) -
                            value_at(msfreq_fit_model(exponential), MSFREQ_LOG_PMF, j);
        sum += counts[j - 1] * lead;
        squares += counts[j - 1] * lead * lead;
    }
    msfreq_test test;
    ASSERT_OK(msfreq_comparison_test(comparison, MSFREQ_POWER_LAW, MSFREQ_EXPONENTIAL, &test,
                                     &advantage, &statistic, &p_value, failure));
    ck_assert_int_eq(test, MSFREQ_TEST_VUONG);
    ASSERT_NEAR(advantage, sum, 1e-9);
    ASSERT_NEAR(statistic, sum / sqrt(squares - sum * sum / 100), 1e-9);
    ASSERT_NEAR(p_value, msf_chi_squared_tail(statistic * statistic, 1), 1e-12);
    ASSERT_OK(msfreq_comparison_test(comparison, MSFREQ_CUT_OFF, MSFREQ_POWER_LAW, &test,
                                     &advantage, nullptr, &p_value, failure));
    ck_assert_int_eq(test, MSFREQ_TEST_NESTED);
    ASSERT_NEAR(p_value / msf_chi_squared_tail(2 * advantage, 1), 0.5, 1e-12);
    msfreq_comparison_free(comparison);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
}
END_TEST

START_TEST(one_model_that_cannot_be_fitted_does_not_stop_the_others)
{
    msfreq_dataset *dataset = dataset_of("1:90 2:20 3:9");
    msfreq_fitter *fitter = msfreq_fitter_new();
    msfreq_comparison *comparison;
    const msfreq_fit *fit;
    ASSERT_OK(msfreq_fitter_compare(fitter, dataset, ALL, 5, &comparison, failure));
    ck_assert_uint_eq(msfreq_comparison_length(comparison), 5);
    ASSERT_OK(msfreq_comparison_fit(comparison, MSFREQ_LOG_NORMAL, &fit, failure));
    ck_assert_int_eq(msfreq_fit_method(fit), MSFREQ_BALANCED);
    ASSERT_FAILS(msfreq_comparison_fit(comparison, MSFREQ_CUBIC_CUT_OFF, &fit, failure),
                 MSFREQ_ERROR_TOO_FEW, "cubic-cut-off needs 5");
    msfreq_comparison_free(comparison);
    ASSERT_FAILS(msfreq_fitter_compare(fitter, dataset, ALL + 4, 1, &comparison, failure),
                 MSFREQ_ERROR_TOO_FEW, "cubic-cut-off needs 5");
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
}
END_TEST

START_TEST(a_search_is_by_likelihood_and_led_by_the_power_law)
{
    msfreq_model *model = typical_model(MSFREQ_LOG_NORMAL, 1, UINT64_MAX);
    msfreq_dataset *dataset = sample_of(model, 1, 5000);
    msfreq_fitter *fitter = msfreq_fitter_new(), *told = searching_fitter();
    const msfreq_family families[] = {MSFREQ_LOG_NORMAL, MSFREQ_POWER_LAW, MSFREQ_POISSON};
    ck_assert_int_eq(msfreq_fitter_method(fitter, families, 2), MSFREQ_BALANCED);
    ck_assert_int_eq(msfreq_fitter_method(fitter, families, 3), MSFREQ_BALANCED);
    ASSERT_OK(msfreq_fitter_set_xmin_search(fitter, 0, 0, failure));
    ASSERT_OK(msfreq_fitter_set_xmax(fitter, 0, failure));
    msfreq_comparison *comparison;
    const msfreq_fit *first;
    ASSERT_OK(msfreq_fitter_compare(fitter, dataset, families, 2, &comparison, failure));
    ASSERT_OK(msfreq_comparison_fit(comparison, 0, &first, failure));
    msfreq_fit *power_law = fit_of(told, dataset, MSFREQ_POWER_LAW);
    ck_assert_int_eq(msfreq_fit_method(first), MSFREQ_LIKELIHOOD);
    ck_assert_uint_eq(msfreq_fit_items(first), msfreq_fit_items(power_law));
    ck_assert_uint_lt(msfreq_fit_items(first), 2500);
    msfreq_fit_free(power_law);
    msfreq_comparison_free(comparison);
    msfreq_fitter_free(told);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
    msfreq_model_free(model);
}
END_TEST

static const msf_domain *watched_domain;
static uint64_t items_below, items_within;

static msfreq_status count_and_draw(const void *drawing, msf_random *random, uint64_t items,
                                    msf_rows *rows)
{
    items_below += msf_table_items(msf_rows_table(rows));
    items_within += items;
    return watched_domain->draw(drawing, random, items, rows);
}

START_TEST(a_replicate_has_as_many_items_below_xmin_as_the_data)
{
    msfreq_model *model = typical_model(MSFREQ_LOG_NORMAL, 1, UINT64_MAX);
    msfreq_dataset *dataset = sample_of(model, 1, 5000);
    msfreq_fitter *fitter = searching_fitter();
    msfreq_fit *fit = fit_of(fitter, dataset, MSFREQ_POWER_LAW);
    msf_plan plan;
    ASSERT_OK(msf_plan_start(fitter, dataset, &plan, failure));
    watched_domain = plan.domain;
    msf_domain watcher = *plan.domain;
    watcher.draw = count_and_draw;
    plan.domain = &watcher;
    plan.threads = 1;
    msfreq_bootstrap *bootstrap;
    ASSERT_OK(msf_bootstrap(&plan, dataset->table, fit, 100, MSFREQ_BOOTSTRAP_GOODNESS, &bootstrap,
                            failure));
    ck_assert_uint_lt(msfreq_fit_items(fit), 2500);
    ck_assert_uint_eq(items_below + items_within, 500000);
    ASSERT_NEAR((double)items_within / 100, (double)msfreq_fit_items(fit), 12);
    msfreq_bootstrap_free(bootstrap);
    msfreq_fit_free(fit);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
    msfreq_model_free(model);
}
END_TEST

START_TEST(an_interval_leaves_the_same_share_on_each_side)
{
    double values[200] = {NAN}, lower, upper;
    uint64_t used;
    for (size_t i = 1; i < 200; i++)
        values[i] = (double)(i * 37 % 200);
    ASSERT_OK(msf_percentile_interval(values, 200, "x", 0.95, &lower, &upper, &used, failure));
    ck_assert(lower == 5 && upper == 195 && used == 199);
}
END_TEST

/* The pool is drawn from in blocks, the last of which is short. */
START_TEST(a_large_resample_is_multinomial)
{
    static constexpr int ROWS = 5000;
    static constexpr int RUNS = 400;
    static uint64_t degrees[ROWS], counts[ROWS], totals[ROWS];
    for (size_t row = 0; row < ROWS; row++) {
        degrees[row] = row + 1;
        counts[row] = row % 500 ? 1 + row % 3 : 40;
    }
    const msf_table table = msf_table_of(ROWS, degrees, counts);
    const uint64_t items = msf_table_items(table);
    msf_resampler resampler;
    msf_rows rows = {};
    msf_random random;
    msf_random_start(&random, 1, 0);
    ASSERT_OK(msf_resampler_start(&resampler, table, failure));
    double share = 0, spread = 0, misfit = 0;
    for (size_t row = 0; row < ROWS / 3; row++)
        share += (double)counts[row] / (double)items;
    for (int run = 0; run < RUNS; run++) {
        rows.length = 0;
        ASSERT_OK(msf_resample(&resampler, &random, items, &rows, failure));
        const msf_table drawn = msf_rows_table(&rows);
        ck_assert_uint_eq(msf_table_items(drawn), items);
        for (size_t row = 0; row < rows.length; row++)
            totals[rows.degrees[row] - 1] += rows.counts[row];
        const double low = (double)msf_table_items(msf_table_range(drawn, 1, ROWS / 3));
        spread += pow(low - share * (double)items, 2) / (share * (1 - share) * (double)items);
    }
    for (size_t row = 0; row < ROWS; row++) {
        const double expected = RUNS * (double)counts[row];
        misfit += pow((double)totals[row] - expected, 2) / expected;
    }
    /* Each is chi-squared, and is allowed four standard deviations. */
    ASSERT_NEAR(misfit / ROWS, 1, 4 * sqrt(2.0 / ROWS));
    ASSERT_NEAR(spread / RUNS, 1, 4 * sqrt(2.0 / RUNS));
    msf_rows_release(&rows);
    msf_resampler_release(&resampler);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("inference", a_seed_gives_the_same_bytes_on_any_threads,
                 degenerate_replicates_are_counted,
                 a_search_is_by_likelihood_and_led_by_the_power_law,
                 a_wrong_model_is_ruled_out_and_intervals_hold_their_estimates,
                 a_comparison_prefers_the_true_family, the_tests_follow_their_formulas,
                 one_model_that_cannot_be_fitted_does_not_stop_the_others,
                 a_replicate_has_as_many_items_below_xmin_as_the_data,
                 an_interval_leaves_the_same_share_on_each_side, a_large_resample_is_multinomial);
}
