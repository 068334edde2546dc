#include "fixtures.h"

#include "data/dataset.h"

static void assert_power_law(const char *rows, const msfreq_fitter *fitter, double alpha, double ks)
{
    msfreq_dataset *dataset = dataset_of(rows);
    msfreq_fit *fit = fit_of(fitter, dataset, MSFREQ_POWER_LAW);
    ck_assert_uint_eq(msfreq_model_xmin(msfreq_fit_model(fit)), 1);
    ASSERT_NEAR(parameter_of(fit, "alpha"), alpha, 1e-6);
    ASSERT_NEAR(msfreq_fit_ks(fit), ks, 1e-7);
    msfreq_fit_free(fit);
    msfreq_dataset_free(dataset);
}

START_TEST(small_tables_give_the_known_answers)
{
    msfreq_fitter *searching = searching_fitter(), *plain = fitter_of(MSFREQ_LIKELIHOOD);
    assert_power_law("1:233 2:33 3:13 4:10 5:2 6:3 7:2 8:2 9:1 11:1 15:1 18:1", searching, 2.594976,
                     0.0120071);
    assert_power_law("1:1000 10:100 100:10 1000:1", plain, 2.604576, 0.1331904);
    msfreq_fitter_free(searching);
    msfreq_fitter_free(plain);
}
END_TEST

START_TEST(xmax_renormalises)
{
    uint64_t degrees[99], counts[99];
    for (uint64_t j = 1; j <= 99; j++) {
        degrees[j - 1] = j;
        counts[j - 1] = (uint64_t)(1e4 * pow((double)j, -1.5));
    }
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_dataset_from_counts(degrees, counts, 99, &dataset, failure));
    msfreq_fitter *fitter = fitter_of(MSFREQ_LIKELIHOOD);
    msfreq_fit *open = fit_of(fitter, dataset, MSFREQ_POWER_LAW);
    ASSERT_OK(msfreq_fitter_set_xmax(fitter, 99, failure));
    msfreq_fit *closed = fit_of(fitter, dataset, MSFREQ_POWER_LAW);
    ASSERT_NEAR(parameter_of(open, "alpha"), 1.644684, 1e-6);
    ASSERT_NEAR(parameter_of(closed, "alpha"), 1.503346, 1e-6);
    msfreq_fit_free(open);
    msfreq_fit_free(closed);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
}
END_TEST

static void assert_recovers(msfreq_model *truth, uint64_t seed)
{
    const msfreq_family family = msfreq_model_family(truth);
    msfreq_dataset *dataset = sample_of(truth, seed, 10000000);
    msfreq_fitter *fitter = fitter_of(MSFREQ_LIKELIHOOD);
    ASSERT_OK(msfreq_fitter_set_xmax(fitter, msfreq_model_xmax(truth), failure));
    msfreq_fit *fit = fit_of(fitter, dataset, family);
    ck_assert_uint_eq(msfreq_fit_flags(fit), 0);
    ASSERT_NEAR(msfreq_model_log_total(msfreq_fit_model(fit)), log(1e7), 1e-9);
    for (uint64_t i = 0; i < msfreq_family_free_parameters(family); i++) {
        const char *name = msfreq_family_parameter_name(family, i);
        const double value = msfreq_model_parameter(truth, name);
        ck_assert_double_lt(msfreq_fit_standard_error(fit, name), 0.05 * fabs(value));
        ASSERT_NEAR(parameter_of(fit, name), value, 4 * msfreq_fit_standard_error(fit, name));
    }
    msfreq_fit_free(fit);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
    msfreq_model_free(truth);
}

START_TEST(each_family_recovers_its_own_parameters)
{
    for (uint64_t family = 0; family < FAMILIES; family++) {
        assert_recovers(typical_model((msfreq_family)family, 1, UINT64_MAX), family);
        assert_recovers(typical_model((msfreq_family)family, 3, 400), family);
    }
    assert_recovers(MODEL(MSFREQ_POWER_LAW, 1, 1000, -0.5), 1);
    assert_recovers(MODEL(MSFREQ_BETA, 1, 1000, 4, 0.5), 1);
    assert_recovers(MODEL(MSFREQ_POISSON, 1, UINT64_MAX, 1e7), 1);
}
END_TEST

START_TEST(standard_errors_match_the_fisher_information)
{
    msfreq_dataset *dataset = dataset_of("1:500 2:250 3:150 4:60 5:40");
    msfreq_fitter *fitter = fitter_of(MSFREQ_LIKELIHOOD);
    msfreq_fit *fit = fit_of(fitter, dataset, MSFREQ_EXPONENTIAL);
    const double mean = 1.89;
    ASSERT_NEAR(parameter_of(fit, "lambda"), log(mean / (mean - 1)), 1e-9);
    ASSERT_NEAR(msfreq_fit_standard_error(fit, "lambda"), 1 / sqrt(1000 * mean * (mean - 1)), 1e-9);
    ASSERT_NEAR(msfreq_fit_bic(fit) - msfreq_fit_aic(fit), log(1000) - 2, 1e-9);
    ck_assert(isnan(msfreq_fit_standard_error(fit, "alpha")));
    msfreq_fit_free(fit);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
}
END_TEST

START_TEST(too_little_data_is_named)
{
    msfreq_dataset *two = dataset_of("8:2 3:1 0:4"), *one = dataset_of("1:5");
    for (int method = 0; method <= MSFREQ_LIKELIHOOD; method++) {
        msfreq_fitter *fitter = fitter_of((msfreq_method)method);
        msfreq_fit *fit = fit_of(fitter, two, MSFREQ_POWER_LAW);
        ck_assert_uint_eq(msfreq_fit_items(fit), 3);
        msfreq_fit_free(fit);
        ASSERT_FAILS(msfreq_fitter_fit(fitter, two, MSFREQ_LOG_NORMAL, &fit, failure),
                     MSFREQ_ERROR_TOO_FEW, "too few distinct degrees");
        ASSERT_FAILS(msfreq_fitter_fit(fitter, one, MSFREQ_POWER_LAW, &fit, failure),
                     MSFREQ_ERROR_NO_OPTIMUM, "no finite estimate");
        ASSERT_OK(msfreq_fitter_set_xmin(fitter, 9, failure));
        ASSERT_FAILS(msfreq_fitter_fit(fitter, two, MSFREQ_POWER_LAW, &fit, failure),
                     MSFREQ_ERROR_TOO_FEW, "no items");
        msfreq_fitter_free(fitter);
    }
    msfreq_dataset_free(two);
    msfreq_dataset_free(one);
}
END_TEST

START_TEST(two_huge_neighbouring_degrees_give_a_huge_exponent)
{
    msfreq_dataset *dataset = dataset_of("1000000:500 1000001:3");
    msfreq_fitter *fitter = searching_fitter();
    msfreq_fit *fit = fit_of(fitter, dataset, MSFREQ_POWER_LAW);
    ASSERT_NEAR(parameter_of(fit, "alpha") * 1e-6, log(506.0 / 3), 1e-4);
    msfreq_fit_free(fit);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
}
END_TEST

START_TEST(a_light_tail_with_a_pile_up_finds_the_better_of_two_optima)
{
    msfreq_model *model = MODEL(MSFREQ_POWER_LAW, 1, 73, 1.25);
    msfreq_dataset *head = sample_of(model, 1, 3000), *pile = dataset_of("74:1800"), *dataset;
    ASSERT_OK(msfreq_dataset_merge(head, pile, &dataset, failure));
    msfreq_fitter *fitter = fitter_of(MSFREQ_LIKELIHOOD);
    msfreq_fit *beta = fit_of(fitter, dataset, MSFREQ_BETA);
    msfreq_fit *limit = fit_of(fitter, dataset, MSFREQ_EXPONENTIAL);
    ck_assert_double_ge(msfreq_fit_log_likelihood(beta), msfreq_fit_log_likelihood(limit) - 0.01);
    msfreq_fit_free(beta);
    msfreq_fit_free(limit);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
    msfreq_dataset_free(pile);
    msfreq_dataset_free(head);
    msfreq_model_free(model);
}
END_TEST

static double ks_at_every_degree(const msfreq_dataset *dataset, const msfreq_fit *fit)
{
    const msfreq_model *model = msfreq_fit_model(fit);
    double distance = 0, gap = 0;
    for (uint64_t j = msfreq_model_xmin(model); j <= msfreq_fit_max_degree(fit); j++) {
        gap += (double)msf_table_items(msf_table_range(dataset->table, j, j)) /
                   (double)msfreq_fit_items(fit) -
               value_at(model, MSFREQ_PMF, j);
        distance = fmax(distance, fabs(not_nan(gap)));
    }
    return distance;
}

/* The search must agree with fitting from every candidate, the slow way. */
static void assert_search_is_exact(const msfreq_dataset *dataset, msfreq_method method,
                                   msfreq_family family, uint64_t xmax)
{
    msfreq_fitter *fitter = fitter_of(method);
    msfreq_scan *scan;
    ASSERT_OK(msfreq_fitter_set_xmax(fitter, xmax, failure));
    ASSERT_OK(msfreq_fitter_set_xmin_search(fitter, 2, 150, failure));
    ASSERT_OK(msfreq_fitter_scan(fitter, dataset, family, &scan, failure));
    msfreq_fit *chosen = fit_of(fitter, dataset, family);
    ASSERT_NEAR(msfreq_fit_ks(chosen), ks_at_every_degree(dataset, chosen), 1e-10);
    uint64_t xmins[150];
    double distances[150], least = 1;
    ASSERT_OK(msfreq_scan_distances(scan, xmins, distances, 150, failure));
    ck_assert_uint_gt(msfreq_scan_length(scan), 70);
    for (size_t i = 0; i < msfreq_scan_length(scan); i++) {
        ASSERT_OK(msfreq_fitter_set_xmin(fitter, xmins[i], failure));
        msfreq_fit *fit = fit_of(fitter, dataset, family);
        ASSERT_NEAR(distances[i], msfreq_fit_ks(fit), 1e-5);
        least = fmin(least, msfreq_fit_ks(fit));
        msfreq_fit_free(fit);
    }
    ASSERT_NEAR(msfreq_fit_ks(chosen), least, 1e-7);
    msfreq_fit_free(chosen);
    msfreq_scan_free(scan);
    msfreq_fitter_free(fitter);
}

START_TEST(the_search_for_xmin_is_exact_for_every_family)
{
    msfreq_model *model = MODEL(MSFREQ_LOG_NORMAL, 1, UINT64_MAX, 3, 1.3);
    msfreq_dataset *dataset = sample_of(model, 1, 5000);
    for (int family = 0; family < FAMILIES; family++)
        assert_search_is_exact(dataset, MSFREQ_LIKELIHOOD, (msfreq_family)family, UINT64_MAX);
    assert_search_is_exact(dataset, MSFREQ_LIKELIHOOD, MSFREQ_POWER_LAW, 600);
    assert_search_is_exact(dataset, MSFREQ_LEAST_SQUARES, MSFREQ_POWER_LAW, UINT64_MAX);
    msfreq_dataset_free(dataset);
    msfreq_model_free(model);
}
END_TEST

START_TEST(pruning_keeps_the_minimum_among_thousands_of_candidates)
{
    static uint64_t xmins[20000];
    static double distances[20000], alphas[20000];
    msfreq_model *model = MODEL(MSFREQ_LOG_NORMAL, 1, UINT64_MAX, 4, 2);
    msfreq_dataset *dataset = sample_of(model, 1, 1000000);
    msfreq_fitter *fitter = searching_fitter();
    msfreq_fit *fit = fit_of(fitter, dataset, MSFREQ_POWER_LAW);
    msfreq_scan *scan;
    ASSERT_OK(msfreq_fitter_scan(fitter, dataset, MSFREQ_POWER_LAW, &scan, failure));
    ASSERT_OK(msfreq_scan_distances(scan, xmins, distances, 20000, failure));
    ASSERT_OK(msfreq_scan_parameter(scan, "alpha", alphas, 20000, failure));
    ck_assert_uint_eq(msfreq_scan_length(scan), msfreq_dataset_rows(dataset) - 1);
    size_t best = 0;
    for (size_t i = 0; i < msfreq_scan_length(scan); i++)
        best = distances[i] < distances[best] ? i : best;
    ck_assert_uint_eq(msfreq_model_xmin(msfreq_fit_model(fit)), xmins[best]);
    ASSERT_NEAR(parameter_of(fit, "alpha"), alphas[best], 1e-8);
    ASSERT_NEAR(msfreq_fit_ks(fit), distances[best], 1e-8);
    msfreq_scan_free(scan);
    msfreq_fit_free(fit);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
    msfreq_model_free(model);
}
END_TEST

START_TEST(the_covariance_is_the_inverse_of_the_information)
{
    msfreq_model *truth = MODEL(MSFREQ_CUT_OFF, 1, 0, 1.2, 0.05);
    msfreq_dataset *dataset = sample_of(truth, 1, 10000);
    msfreq_fitter *fitter = fitter_of(MSFREQ_LIKELIHOOD);
    msfreq_fit *fit = fit_of(fitter, dataset, MSFREQ_CUT_OFF);
    double z = 0, x = 0, zz = 0, zx = 0, xx = 0;
    for (uint64_t j = 1; j < 1000; j++) {
        const double mass = value_at(msfreq_fit_model(fit), MSFREQ_PMF, j), degree = (double)j;
        z += mass * log(degree);
        x += mass * degree;
        zz += mass * log(degree) * log(degree);
        zx += mass * log(degree) * degree;
        xx += mass * degree * degree;
    }
    zz -= z * z;
    zx -= z * x;
    xx -= x * x;
    const double scale = 10000 * (zz * xx - zx * zx);
    ASSERT_NEAR(msfreq_fit_covariance(fit, "alpha", "alpha") * scale / xx, 1, 1e-6);
    ASSERT_NEAR(msfreq_fit_covariance(fit, "alpha", "lambda") * scale / zx, -1, 1e-6);
    ASSERT_NEAR(msfreq_fit_covariance(fit, "lambda", "lambda") * scale / zz, 1, 1e-6);
    msfreq_fit_free(fit);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
    msfreq_model_free(truth);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("likelihood", small_tables_give_the_known_answers, xmax_renormalises,
                 each_family_recovers_its_own_parameters,
                 standard_errors_match_the_fisher_information, too_little_data_is_named,
                 two_huge_neighbouring_degrees_give_a_huge_exponent,
                 a_light_tail_with_a_pile_up_finds_the_better_of_two_optima,
                 the_search_for_xmin_is_exact_for_every_family,
                 pruning_keeps_the_minimum_among_thousands_of_candidates,
                 the_covariance_is_the_inverse_of_the_information);
}
