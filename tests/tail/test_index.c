#include "samples.h"

#include "data/dataset.h"
#include "tail/double_bootstrap.h"

static const truth ZIPF_25 = {"", ZIPF, 2.5, 0}, PARETO_25 = {"", PARETO, 2.5, 0};

/* The three estimators as their formulas read, from values in descending order. */
static void by_definition(const double *x, size_t k, double xi[3])
{
    double m1 = 0, m2 = 0, p = 0, q1 = 0, q2 = 0;
    for (size_t i = 1; i <= k; i++) {
        const double excess = log(x[i - 1] / x[k]), spacing = log(x[i - 1] / x[i]);
        const double v = (double)i / (double)k, kernel = 15.0 / 8 * pow(1 - v * v, 2),
                     slope = -7.5 * v * (1 - v * v);
        m1 += excess / (double)k;
        m2 += excess * excess / (double)k;
        p += v * kernel * spacing;
        q1 += pow(v, 0.6) * kernel * spacing;
        q2 += (1.6 * pow(v, 0.6) * kernel + pow(v, 1.6) * slope) * spacing;
    }
    xi[0] = m1;
    xi[1] = m1 + 1 - 1 / (2 * (1 - m1 * m1 / m2));
    xi[2] = p - 1 + q2 / q1;
}

static void fill_descending(double *x, size_t length, double step)
{
    msf_random random;
    msf_random_start(&random, 5, 0);
    double arrival = 0;
    for (size_t i = 0; i < length; i++) {
        arrival -= log(msf_random_uniform(&random));
        const double value = pow(arrival / (double)length, -0.7);
        x[i] = step > 0 ? ceil(value / step) * step : value;
    }
}

static msfreq_dataset *dataset_from(const double *x, size_t length)
{
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_dataset_from_values(x, nullptr, length, 0, &dataset, failure));
    return dataset;
}

START_TEST(a_given_number_of_items_follows_the_formulas)
{
    const double steps[] = {0, 0.25, 1};
    double x[3000], xi[3];
    for (size_t i = 0; i < 3; i++) {
        fill_descending(x, 3000, steps[i]);
        for (size_t k = 11; k < 3000; k = 3 * k + 1) {
            msfreq_analysis *tail = tail_of(dataset_from(x, 3000), k, 20);
            by_definition(x, k, xi);
            for (size_t estimator = 0; estimator < 3; estimator++) {
                ASSERT_NEAR(element(tail, "estimates", estimator, "xi"), xi[estimator], 1e-9);
                ck_assert_double_eq(element(tail, "estimates", estimator, "items"), (double)k);
                ck_assert_double_eq(element(tail, "estimates", estimator, "threshold"), x[k]);
            }
            msfreq_analysis_free(tail);
        }
    }
}
END_TEST

START_TEST(merging_rows_into_bands_changes_next_to_nothing)
{
    double x[20000], xi[3];
    fill_descending(x, 20000, 0);
    for (size_t i = 0; i < 20000; i++)
        x[i] += 3; /* so that the bias sets a threshold */
    msfreq_analysis *tail = tail_of(dataset_from(x, 20000), 0, 100);
    for (size_t k = 0; k < 3; k++) {
        const double items = element(tail, "estimates", k, "items");
        ck_assert(items > 100 && items < 10000);
        by_definition(x, (size_t)items, xi);
        ASSERT_NEAR(element(tail, "estimates", k, "xi"), xi[k], k == 2 ? 0.003 : 1e-9);
    }
    msfreq_analysis_free(tail);
}
END_TEST

START_TEST(the_unit_of_the_values_does_not_matter)
{
    double x[2000];
    for (int is_rounded = 0; is_rounded < 2; is_rounded++) {
        fill_descending(x, 2000, is_rounded);
        msfreq_analysis *plain = tail_of(dataset_from(x, 2000), 0, 50);
        for (size_t i = 0; i < 2000; i++)
            x[i] *= is_rounded ? 1000 : 1e-30;
        msfreq_analysis *scaled = tail_of(dataset_from(x, 2000), 0, 50);
        for (size_t k = 0; k < 3; k++)
            ASSERT_NEAR(element(scaled, "estimates", k, "xi"), element(plain, "estimates", k, "xi"),
                        1e-9);
        msfreq_analysis_free(plain);
        msfreq_analysis_free(scaled);
    }
}
END_TEST

START_TEST(the_likelihood_estimate_is_that_of_a_fit)
{
    msfreq_dataset *dataset = draw((truth){"", BETA, 2.5, 3}, 50000, 1);
    msfreq_fitter *fitter = searching_fitter();
    msfreq_fit *fit = fit_of(fitter, dataset, MSFREQ_POWER_LAW);
    msfreq_analysis *tail = tail_of(dataset, 0, 20);
    ASSERT_NEAR(msfreq_analysis_number(tail, "estimates/likelihood/alpha"),
                parameter_of(fit, "alpha"), 1e-9);
    ck_assert_double_eq(msfreq_analysis_number(tail, "estimates/likelihood/items"),
                        (double)msfreq_fit_items(fit));
    msfreq_analysis_free(tail);
    msfreq_fit_free(fit);
    msfreq_fitter_free(fitter);
}
END_TEST

static void assert_class(msfreq_dataset *dataset, const char *name, const char *words)
{
    msfreq_analysis *tail = tail_of(dataset, 0, 100);
    ck_assert_str_eq(msfreq_analysis_text(tail, "class"), name);
    ck_assert_msg(strstr(msfreq_analysis_verdict(tail), words), "%s",
                  msfreq_analysis_verdict(tail));
    ck_assert_double_eq(msfreq_analysis_number(tail, "infinite_variance"),
                        strstr(words, "infinite") != nullptr);
    msfreq_analysis_free(tail);
}

START_TEST(each_class_has_its_verdict)
{
    assert_class(draw(PARETO_25, 5000, 1), "power-law", "with infinite variance");
    assert_class(draw((truth){"", PARETO, 3.6, 0}, 20000, 1), "power-law", "a power law, and");
    assert_class(draw((truth){"", HEAPED_PARETO, 3.6, 0}, 20000, 1), "power-law",
                 "items below 100 were left out");
    assert_class(draw((truth){"", PARETO, 6, 0}, 500000, 1), "hardly-power-law", "hardly");
    assert_class(draw((truth){"", LOG_NORMAL, 2, 0}, 1000, 1), "power-law-or-log-normal",
                 "log-normal describes it");
    assert_class(draw((truth){"", WHOLE_LOG_NORMAL, 3, 0}, 200000, 1), "power-law-or-log-normal",
                 "log-normal describes it");
    assert_class(draw((truth){"", UNIFORM, 100, 0}, 5000, 1), "not-power-law", "not a power law");
    assert_class(dataset_of("0:3"), "too-little-data", "these data have 0");
    assert_class(dataset_of("1:6 2:1 4:2 5:1"), "too-little-data", "50 items");
    assert_class(dataset_of("1000000:500 1000001:3"), "too-little-data", "4 distinct values");
    assert_class(dataset_of("1:50 2:9 3:3 4:2 7:1"), "too-little-data", "either heavy or light");
}
END_TEST

START_TEST(a_trillion_items_cost_only_their_rows)
{
    uint64_t degrees[40], counts[40];
    for (size_t i = 0; i < 40; i++) {
        degrees[i] = (uint64_t)1 << (i / 2) | (i % 2 && i > 1 ? (uint64_t)1 << (i / 2 - 1) : 0);
        counts[i] = (uint64_t)(1e12 * pow((double)degrees[i], -2));
    }
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_dataset_from_counts(degrees, counts, 40, &dataset, failure));
    msfreq_analysis *tail = tail_of(dataset, 0, 50);
    ck_assert_double_ge(element(tail, "estimates", 0, "items"), 1e6);
    msfreq_analysis_free(tail);
}
END_TEST

START_TEST(the_hill_plot_passes_through_the_estimates)
{
    msfreq_analysis *tail = tail_of(draw(ZIPF_25, 100000, 1), 0, 50);
    msfreq_view *view;
    ASSERT_OK(msfreq_analysis_view(tail, nullptr, &view, failure));
    for (size_t k = 0; k < 3; k++) {
        double x[300], y[300];
        uint64_t length, matches = 0;
        ASSERT_OK(msfreq_view_series(view, k + 1, nullptr, nullptr, nullptr, &length, failure));
        ASSERT_OK(msfreq_view_points(view, k + 1, x, y, nullptr, nullptr, 300, failure));
        for (size_t i = 0; i < length; i++)
            matches += x[i] == element(tail, "estimates", k, "items") &&
                       y[i] == element(tail, "estimates", k, "xi");
        ck_assert_uint_eq(matches, 1);
    }
    msfreq_view_free(view);
    msfreq_analysis_free(tail);
    tail = tail_of(dataset_of("1:2 2:1"), 0, 0);
    ASSERT_FAILS(msfreq_analysis_view(tail, "hill", &view, failure), MSFREQ_ERROR_TOO_FEW,
                 "too little data");
    ASSERT_OK(msfreq_analysis_view(tail, "ccdf", &view, failure));
    msfreq_view_free(view);
    msfreq_analysis_free(tail);
}
END_TEST

START_TEST(bad_requests_are_refused)
{
    msfreq_fitter *fitter = quick_fitter(0, 1), *hasty = quick_fitter(5, 1);
    msfreq_dataset *plain = dataset_of("1:5 2:3 9:2"), *coded, *shares;
    msfreq_analysis *tail;
    ASSERT_OK(msfreq_dataset_top_code(plain, &coded, failure));
    ASSERT_OK(
        msfreq_dataset_from_values((double[]){1, 2}, (double[]){0.7, 0.3}, 2, 0, &shares, failure));
    ASSERT_FAILS(msfreq_fitter_analyse_tail(fitter, coded, nullptr, 0, &tail, failure),
                 MSFREQ_ERROR_ARGUMENT, "classes");
    ASSERT_FAILS(msfreq_fitter_analyse_tail(fitter, shares, nullptr, 0, &tail, failure),
                 MSFREQ_ERROR_ARGUMENT, "fractions");
    ASSERT_FAILS(msfreq_fitter_analyse_tail(fitter, plain, nullptr, 1, &tail, failure),
                 MSFREQ_ERROR_ARGUMENT, "at least 2");
    ASSERT_FAILS(msfreq_fitter_analyse_tail(fitter, plain, nullptr, 10, &tail, failure),
                 MSFREQ_ERROR_ARGUMENT, "the 10 items");
    ASSERT_FAILS(msfreq_fitter_analyse_tail(hasty, plain, nullptr, 0, &tail, failure),
                 MSFREQ_ERROR_ARGUMENT, "`replicates`");
    ck_assert_ptr_null(tail);
    msfreq_dataset_free(plain);
    msfreq_dataset_free(coded);
    msfreq_dataset_free(shares);
    msfreq_fitter_free(fitter);
    msfreq_fitter_free(hasty);
}
END_TEST

START_TEST(more_replicates_are_new_ones)
{
    msfreq_dataset *dataset = draw((truth){"", ZIPF, 2, 0}, 2000, 1);
    msfreq_fitter *fitter = quick_fitter(0, 1);
    msf_hill_curve few, many;
    ASSERT_OK(msf_trace_hill_curve(fitter, dataset->table, 640, &few, failure));
    ASSERT_OK(msf_trace_hill_curve(fitter, dataset->table, 1280, &many, failure));
    const double change = log(msf_hill_point_near(&many, 100)->mean_squared_gap[0][MSF_HILL] /
                              msf_hill_point_near(&few, 100)->mean_squared_gap[0][MSF_HILL]);
    ck_assert(fabs(change) > 1e-6 && fabs(change) < 0.2);
    free(few.at);
    free(many.at);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("tail index", a_given_number_of_items_follows_the_formulas,
                 merging_rows_into_bands_changes_next_to_nothing,
                 the_unit_of_the_values_does_not_matter, the_likelihood_estimate_is_that_of_a_fit,
                 each_class_has_its_verdict, a_trillion_items_cost_only_their_rows,
                 the_hill_plot_passes_through_the_estimates, bad_requests_are_refused,
                 more_replicates_are_new_ones);
}
