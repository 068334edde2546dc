/* Fits to classes, to top-coded values and to fractional counts. */
#include "fixtures.h"

#include "data/dataset.h"

static msfreq_dataset *firms(void)
{
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_dataset_from_classes(
        (double[]){1, 5, 10, 20, 50, 100, 250, 500, 1000},
        (double[]){4, 9, 19, 49, 99, 249, 499, 999, INFINITY},
        (double[]){865452, 70615, 32765, 18888, 6171, 3673, 1220, 609, 608}, 9, 0, &dataset,
        failure));
    return dataset;
}

static void assert_power_law(msfreq_dataset *dataset, const msfreq_fitter *fitter, double alpha,
                             double tolerance)
{
    msfreq_analysis *analysis = analysis_of(fitter, dataset);
    ck_assert_str_eq(msfreq_analysis_text(analysis, "comparison/preferred"), "power-law");
    ck_assert_str_eq(msfreq_analysis_text(analysis, "comparison/finding"), "described");
    ASSERT_NEAR(msfreq_analysis_number(analysis, "fits/power-law/parameters/alpha"), alpha,
                tolerance);
    msfreq_analysis_free(analysis);
    msfreq_dataset_free(dataset);
}

START_TEST(known_exponents_come_back)
{
    msfreq_dataset *dataset;
    assert_power_law(firms(), nullptr, 2, 5e-6);
    ASSERT_OK(msfreq_dataset_from_classes((double[]){200, 10, 25, 50, 100}, nullptr,
                                          (double[]){112, 7470, 1640, 575, 203}, 5, 1, &dataset,
                                          failure));
    assert_power_law(dataset, nullptr, 2.50093, 5e-6);
}
END_TEST

START_TEST(the_range_of_a_fit_is_made_of_whole_classes)
{
    msfreq_dataset *dataset = firms();
    msfreq_fitter *fitter = msfreq_fitter_new();
    msfreq_fit *fit;
    ASSERT_OK(msfreq_fitter_set_xmin_real(fitter, 7, failure));
    ASSERT_FAILS(msfreq_fitter_fit(fitter, dataset, MSFREQ_POWER_LAW, &fit, failure),
                 MSFREQ_ERROR_ARGUMENT, "inside the class from 5");
    ASSERT_OK(msfreq_fitter_set_xmin_real(fitter, 5, failure));
    ASSERT_OK(msfreq_fitter_set_xmax_real(fitter, 5000, failure));
    ASSERT_FAILS(msfreq_fitter_fit(fitter, dataset, MSFREQ_POWER_LAW, &fit, failure),
                 MSFREQ_ERROR_ARGUMENT, "inside the class from 1000");
    ASSERT_OK(msfreq_fitter_set_xmax_real(fitter, 499, failure));
    assert_power_law(dataset, fitter, 2, 1e-4);

    ASSERT_OK(msfreq_dataset_from_classes((double[]){0, 1, 10, 25, 50, 100, 200}, nullptr,
                                          (double[]){9, 500, 7470, 1640, 575, 203, 112}, 7, 1,
                                          &dataset, failure));
    ck_assert_uint_eq(msfreq_dataset_zeros(dataset), 9);
    ASSERT_OK(msfreq_fitter_set_xmin_search(fitter, 0, 0, failure));
    ASSERT_OK(msfreq_fitter_set_xmax_real(fitter, 200, failure));
    fit = fit_of(fitter, dataset, MSFREQ_POWER_LAW);
    ck_assert(parameter_of(fit, "xmin") == 10 || parameter_of(fit, "xmin") == 25);
    ASSERT_NEAR(parameter_of(fit, "alpha"), 2.5, 0.01);
    msfreq_fit_free(fit);
    msfreq_dataset_free(dataset);
    msfreq_fitter_free(fitter);
}
END_TEST

START_TEST(bad_classes_are_named)
{
    msfreq_dataset *dataset;
    const double counts[] = {1, 1};
    ASSERT_FAILS(msfreq_dataset_from_classes((double[]){1, 4}, (double[]){5, 9}, counts, 2, 0,
                                             &dataset, failure),
                 MSFREQ_ERROR_ARGUMENT, "overlaps");
    ASSERT_FAILS(
        msfreq_dataset_from_classes((double[]){4, 4}, nullptr, counts, 2, 0, &dataset, failure),
        MSFREQ_ERROR_ARGUMENT, "two classes start at 4");
}
END_TEST

START_TEST(a_spline_follows_classes_with_two_humps)
{
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_dataset_from_classes(
        (double[]){1, 2, 4, 8, 16, 32, 64, 128, 256, 512}, nullptr,
        (double[]){900, 4000, 900, 50, 0, 300, 5000, 900, 200, 90}, 10, 1, &dataset, failure));
    msfreq_analysis *analysis = analysis_of(nullptr, dataset);
    ck_assert_str_eq(msfreq_analysis_text(analysis, "comparison/preferred"), "spline-cut-off");
    ck_assert_str_eq(msfreq_analysis_text(analysis, "comparison/finding"), "described");
    msfreq_analysis_free(analysis);
    msfreq_dataset_free(dataset);
}
END_TEST

START_TEST(top_coding_undoes_a_cap)
{
    enum {
        ITEMS = 20000
    };
    static double values[ITEMS];
    for (int real = 0; real < 2; real++) {
        msfreq_model *truth =
            real ? REAL_MODEL(MSFREQ_POWER_LAW, 1, 0, 1.8) : MODEL(MSFREQ_POWER_LAW, 1, 0, 1.8);
        ASSERT_OK(msfreq_model_sample_real(truth, 3, values, ITEMS, failure));
        for (size_t i = 0; i < ITEMS; i++)
            values[i] = fmin(values[i], 60);
        msfreq_dataset *capped, *coded;
        ASSERT_OK(msfreq_dataset_from_values(values, nullptr, ITEMS, real, &capped, failure));
        ASSERT_OK(msfreq_dataset_top_code(capped, &coded, failure));
        msfreq_fitter *fitter = searching_fitter();
        msfreq_bootstrap *bootstrap;
        ASSERT_OK(msfreq_fitter_set_xmin_search(fitter, 1, 3, failure));
        ASSERT_OK(
            msfreq_fitter_bootstrap(fitter, coded, MSFREQ_POWER_LAW, 20, 3, &bootstrap, failure));
        ASSERT_NEAR(parameter_of(msfreq_bootstrap_fit(bootstrap), "alpha"), 1.8, 0.025);
        ck_assert_double_gt(msfreq_bootstrap_p_value(bootstrap), 0.04);
        assert_power_law(coded, nullptr, 1.8, 0.02);
        msfreq_bootstrap_free(bootstrap);
        msfreq_fitter_free(fitter);
        msfreq_dataset_free(capped);
        msfreq_model_free(truth);
    }
}
END_TEST

START_TEST(fractional_counts_give_estimates_but_no_errors_or_tests)
{
    double degrees[30], counts[30];
    msfreq_fitter *fitter = msfreq_fitter_new();
    ASSERT_OK(msfreq_fitter_set_xmax(fitter, 30, failure));
    for (int power = -3; power <= 3; power += 6) {
        for (int j = 1; j <= 30; j++) {
            degrees[j - 1] = j;
            counts[j - 1] = pow(10, power) * pow(j, -2.5);
        }
        msfreq_dataset *dataset;
        msfreq_bootstrap *bootstrap;
        ASSERT_OK(msfreq_dataset_from_values(degrees, counts, 30, 0, &dataset, failure));
        ASSERT_FAILS(
            msfreq_fitter_bootstrap(fitter, dataset, MSFREQ_POWER_LAW, 9, 3, &bootstrap, failure),
            MSFREQ_ERROR_ARGUMENT, "sample size is unknown");
        msfreq_analysis *analysis = analysis_of(fitter, dataset);
        ck_assert(isnan(msfreq_analysis_number(analysis, "fits/power-law/standard_errors/alpha")));
        ck_assert(isnan(msfreq_analysis_number(analysis, "fits/power-law/bic")));
        ck_assert_uint_eq(msfreq_analysis_length(analysis, "comparison/tests"), 0);
        ASSERT_NEAR(msfreq_analysis_number(analysis, "fits/power-law/coefficients/0"),
                    power * M_LN10, 1e-7);
        msfreq_analysis_free(analysis);
        assert_power_law(dataset, fitter, 2.5, 1e-7);
    }
    msfreq_fitter_free(fitter);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("classes", known_exponents_come_back, the_range_of_a_fit_is_made_of_whole_classes,
                 bad_classes_are_named, a_spline_follows_classes_with_two_humps,
                 top_coding_undoes_a_cap, fractional_counts_give_estimates_but_no_errors_or_tests);
}
