#include "fixtures.h"

#include "data/dataset.h"
#include "estimate/least_squares.h"

enum {
    ROWS = 10000
};

static uint64_t degrees[ROWS], counts[ROWS];

/* The counts that `model` expects of its first `rows` degrees, among 1e14 items. */
static msfreq_dataset *exact_counts(msfreq_model *model, size_t rows)
{
    for (size_t i = 0; i < rows; i++) {
        degrees[i] = i + 1;
        counts[i] = (uint64_t)llround(1e14 * value_at(model, MSFREQ_PMF, i + 1));
    }
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_dataset_from_counts(degrees, counts, rows, &dataset, failure));
    msfreq_model_free(model);
    return dataset;
}

static double theta_over_size(const msfreq_fit *fit)
{
    return exp(msfreq_model_log_theta(msfreq_fit_model(fit))) / (double)msfreq_fit_size(fit);
}

START_TEST(default_bins_recover_an_exponent_at_every_tau)
{
    msfreq_dataset *dataset = exact_counts(MODEL(MSFREQ_POWER_LAW, 1, UINT64_MAX, 2.5), ROWS);
    msfreq_fitter *fitter = fitter_of(MSFREQ_LEAST_SQUARES);
    for (int hundredths = 105; hundredths <= 200; hundredths++) {
        set_tau(fitter, hundredths / 100.0);
        msfreq_fit *fit = fit_of(fitter, dataset, MSFREQ_POWER_LAW);
        ASSERT_NEAR(parameter_of(fit, "alpha"), 2.5, 0.02);
        msfreq_fit_free(fit);
    }
    set_tau(fitter, 1.1);
    msfreq_fit *unbiased = fit_of(fitter, dataset, MSFREQ_CUBIC_CUT_OFF);
    ASSERT_OK(msfreq_fitter_set_paper(fitter, 1, failure));
    msfreq_fit *paper = fit_of(fitter, dataset, MSFREQ_CUBIC_CUT_OFF);
    ASSERT_NEAR(parameter_of(unbiased, "b1"), -2.5, 0.005);
    ASSERT_NEAR(theta_over_size(unbiased), 1, 0.01);
    ck_assert_double_lt(parameter_of(paper, "b1"), -3);
    msfreq_fit_free(unbiased);
    msfreq_fit_free(paper);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
}
END_TEST

START_TEST(each_family_recovers_its_own_parameters)
{
    msfreq_fitter *fitter = fitter_of(MSFREQ_LEAST_SQUARES);
    set_tau(fitter, 1.02);
    ASSERT_OK(msfreq_fitter_set_method(fitter, MSFREQ_LEAST_SQUARES, failure));
    for (int id = 0; id < FAMILIES; id++) {
        const msfreq_family family = (msfreq_family)id;
        msfreq_model *truth = typical_model(family, 1, UINT64_MAX);
        msfreq_dataset *dataset = exact_counts(typical_model(family, 1, UINT64_MAX), 300);
        msfreq_fit *fit;
        if (family == MSFREQ_POISSON || family == MSFREQ_STRETCHED_EXPONENTIAL)
            ASSERT_FAILS(msfreq_fitter_fit(fitter, dataset, family, &fit, failure),
                         MSFREQ_ERROR_ARGUMENT, "likelihood only");
        else
            fit = fit_of(fitter, dataset, family);
        for (uint64_t i = 0; fit && i < msfreq_family_free_parameters(family); i++) {
            const char *name = msfreq_family_parameter_name(family, i);
            ASSERT_NEAR(parameter_of(fit, name) / msfreq_model_parameter(truth, name), 1, 0.002);
        }
        msfreq_fit_free(fit);
        msfreq_dataset_free(dataset);
        msfreq_model_free(truth);
    }
    msfreq_fitter_free(fitter);
}
END_TEST

static msfreq_dataset *capped_at(const msfreq_dataset *dataset, uint64_t ceiling)
{
    msfreq_dataset *capped;
    for (size_t i = 0; i < dataset->table.rows; i++)
        degrees[i] = dataset->table.degrees[i] < ceiling ? dataset->table.degrees[i] : ceiling;
    ASSERT_OK(msfreq_dataset_from_counts(degrees, dataset->table.counts, dataset->table.rows,
                                         &capped, failure));
    return capped;
}

START_TEST(cubic_cut_off_keeps_theta_near_s_under_a_ceiling)
{
    msfreq_fitter *fitter = fitter_of(MSFREQ_LEAST_SQUARES),
                  *free_fitter = fitter_of(MSFREQ_LEAST_SQUARES);
    ASSERT_OK(msfreq_fitter_set_constrained(free_fitter, 0, failure));
    msf_random random;
    msf_random_start(&random, 1, 0);
    int constrained = 0;
    for (uint64_t trial = 0; trial < 200; trial++) {
        msfreq_model *model = MODEL(MSFREQ_LOG_NORMAL, 1, UINT64_MAX, log_uniform(&random, 0.5, 3),
                                    log_uniform(&random, 1, 2));
        msfreq_dataset *sample = sample_of(model, trial, (uint64_t)log_uniform(&random, 500, 1e5));
        msfreq_dataset *dataset = capped_at(sample, (uint64_t)log_uniform(&random, 10, 500));
        msfreq_fit *fit = fit_of(fitter, dataset, MSFREQ_CUBIC_CUT_OFF);
        msfreq_fit *free_fit = fit_of(free_fitter, dataset, MSFREQ_CUBIC_CUT_OFF);
        ASSERT_NEAR(log(theta_over_size(fit)), 0, log(2));
        ck_assert_double_ge(msfreq_fit_nrmse(fit), msfreq_fit_nrmse(free_fit) - 1e-12);
        ck_assert((msfreq_fit_flags(fit) & MSFREQ_FIT_CONSTRAINED) ||
                  msfreq_fit_nrmse(fit) == msfreq_fit_nrmse(free_fit));
        constrained += (msfreq_fit_flags(fit) & MSFREQ_FIT_CONSTRAINED) != 0;
        /* The fit may be costly only when the whole band has been used up. */
        if (msfreq_fit_nrmse(fit) > 1.2 * msfreq_fit_nrmse(free_fit))
            ASSERT_NEAR(theta_over_size(fit), 1.99, 1e-6);
        msfreq_fit_free(fit);
        msfreq_fit_free(free_fit);
        msfreq_dataset_free(dataset);
        msfreq_dataset_free(sample);
        msfreq_model_free(model);
    }
    ck_assert_int_gt(constrained, 100);
    msfreq_fitter_free(fitter);
    msfreq_fitter_free(free_fitter);
}
END_TEST

START_TEST(fits_without_an_ordinary_optimum_say_so)
{
    msfreq_dataset *light = exact_counts(MODEL(MSFREQ_POISSON, 1, UINT64_MAX, 1), 12);
    msfreq_dataset *bending = dataset_of("1:10000 2:1000 3:400 4:300 5:280 6:270 7:270");
    msfreq_dataset *narrow = dataset_of("100:5 101:9 102:7 103:2 104:1 120:1");
    msfreq_fitter *fitter = fitter_of(MSFREQ_LEAST_SQUARES);
    msfreq_fit *fits[] = {fit_of(fitter, light, MSFREQ_BETA),
                          fit_of(fitter, bending, MSFREQ_CUT_OFF),
                          fit_of(fitter, bending, MSFREQ_LOG_NORMAL)};
    ck_assert_uint_eq(msfreq_fit_flags(fits[0]), MSFREQ_FIT_AT_INFINITY);
    ck_assert_uint_eq(msfreq_fit_flags(fits[1]), MSFREQ_FIT_ON_BOUNDARY);
    ck_assert(parameter_of(fits[1], "lambda") == 0);
    ck_assert_ptr_nonnull(strstr(msfreq_fit_note(fits[2]), "bends upwards"));
    ck_assert(isnan(msfreq_fit_ks(fits[2])) && msfreq_fit_nrmse(fits[2]) < 0.1);
    for (size_t i = 0; i < 3; i++)
        msfreq_fit_free(fits[i]);
    ASSERT_FAILS(msfreq_fitter_fit(fitter, narrow, MSFREQ_CUBIC_CUT_OFF, fits, failure),
                 MSFREQ_ERROR_TOO_FEW, "too few bins");
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(light);
    msfreq_dataset_free(bending);
    msfreq_dataset_free(narrow);
}
END_TEST

START_TEST(the_nrmse_and_the_test_follow_from_the_bins)
{
    msfreq_dataset *words = example_words();
    msfreq_fitter *fitter = fitter_of(MSFREQ_LEAST_SQUARES);
    msfreq_binner *binner = msfreq_binner_new();
    const msfreq_family families[] = {MSFREQ_POWER_LAW, MSFREQ_LOG_NORMAL};
    msfreq_comparison *comparison;
    msfreq_bins *bins;
    double residuals[2][100], densities[100], squares[2] = {}, spread = 0, advantage, statistic;
    ASSERT_OK(msfreq_fitter_compare(fitter, words, families, 2, &comparison, failure));
    ASSERT_OK(msfreq_binner_bin(binner, words, &bins, failure));
    ASSERT_OK(msfreq_bins_points(bins, nullptr, densities, 100, failure));
    const size_t length = msfreq_bins_length(bins);
    double lowest = INFINITY, highest = 0;
    for (size_t i = 0; i < length; i++) {
        lowest = fmin(lowest, densities[i]);
        highest = fmax(highest, densities[i]);
    }
    for (size_t k = 0; k < 2; k++) {
        const msfreq_fit *fit;
        ASSERT_OK(msfreq_comparison_fit(comparison, k, &fit, failure));
        ASSERT_OK(msfreq_model_residuals(msfreq_fit_model(fit), bins, residuals[k], 100, failure));
        for (size_t i = 0; i < length; i++)
            squares[k] += residuals[k][i] *= residuals[k][i];
        ASSERT_NEAR(msfreq_fit_nrmse(fit),
                    sqrt(squares[k] / (double)length) / log(highest / lowest), 1e-12);
    }
    for (size_t i = 0; i < length; i++)
        spread += pow(residuals[0][i] - residuals[1][i], 2);
    ASSERT_OK(msfreq_comparison_test(comparison, 1, 0, nullptr, &advantage, &statistic, nullptr,
                                     failure));
    ck_assert_double_gt(advantage, 0);
    ASSERT_NEAR(advantage, squares[0] - squares[1], 1e-10);
    ASSERT_NEAR(statistic, advantage / sqrt(spread), 1e-10);
    msfreq_comparison_free(comparison);
    msfreq_bins_free(bins);
    msfreq_binner_free(binner);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(words);
}
END_TEST

START_TEST(a_sound_theta_comes_before_a_low_nrmse)
{
    const msf_merit ranked[] = {{.nrmse = 0.2},
                                {.nrmse = 0.3, .log_theta_ratio = -2},
                                {.nrmse = 0.1, .log_theta_ratio = 3},
                                {.nrmse = 0.01, .log_theta_ratio = INFINITY, .bic = NAN}};
    for (size_t i = 0; i < 4; i++)
        for (size_t k = 0; k < 4; k++)
            ck_assert_int_eq(msf_least_squares_estimator.is_better(&ranked[i], &ranked[k]), i < k);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE(
        "least squares", default_bins_recover_an_exponent_at_every_tau,
        each_family_recovers_its_own_parameters, cubic_cut_off_keeps_theta_near_s_under_a_ceiling,
        fits_without_an_ordinary_optimum_say_so, the_nrmse_and_the_test_follow_from_the_bins,
        a_sound_theta_comes_before_a_low_nrmse);
}
