#include "samples.h"

#include "tail/permutation.h"

static const truth ZIPF_25 = {"", ZIPF, 2.5, 0};

static double log_choose(double n, double k)
{
    return msf_log_gamma(n + 1) - msf_log_gamma(k + 1) - msf_log_gamma(n - k + 1);
}

START_TEST(draws_without_replacement_are_hypergeometric)
{
    static constexpr int DRAWS = 20000;
    static constexpr int GROUP = 6;
    const uint64_t sizes[] = {20, 300, 1000000};
    msf_random random;
    msf_random_start(&random, 1, 0);
    for (size_t i = 0; i < 3; i++) {
        const uint64_t items = sizes[i], wanted = items * 2 / 5,
                       counts[] = {items / 2, GROUP, items / 2 - GROUP};
        double seen[GROUP + 1] = {}, statistic = 0, squares = 0;
        for (int draws = 0; draws < DRAWS; draws++) {
            uint64_t taken[3];
            msf_draw_without_replacement(&random, counts, 3, items, wanted, taken);
            if (taken[0] + taken[1] + taken[2] != wanted || taken[1] > GROUP)
                ck_abort_msg("the wrong number of items was drawn");
            seen[taken[1]]++;
            squares += pow((double)taken[0] - (double)wanted / 2, 2);
        }
        const double n = (double)items, m = (double)wanted;
        for (int k = 0; k <= GROUP; k++) {
            const double expected =
                DRAWS * exp(log_choose(GROUP, k) + log_choose(n - GROUP, m - k) - log_choose(n, m));
            statistic += pow(seen[k] - expected, 2) / expected;
        }
        ck_assert_double_gt(msf_chi_squared_tail(statistic, GROUP), 0.001);
        ASSERT_NEAR(squares / DRAWS / (m / 4 * (n - m) / (n - 1)), 1, 0.04);
    }
}
END_TEST

START_TEST(small_samples_get_the_exact_p_value)
{
    /* Of the 70 ways to split these items, 2 keep the two values apart. */
    msfreq_analysis *result = difference_of(dataset_of("1:4"), dataset_of("2:4"), 20000, 1);
    ASSERT_NEAR(msfreq_analysis_number(result, "distribution/p_value"), 2.0 / 70, 0.004);
    ASSERT_NEAR(msfreq_analysis_number(result, "distribution/ks"), 1, 0);
    ASSERT_NEAR(msfreq_analysis_number(result, "distribution/value"), 2, 0);
    ck_assert_double_nan(msfreq_analysis_number(result, "exponent/p_value"));
    ck_assert_ptr_nonnull(strstr(msfreq_analysis_verdict(result), "cannot be compared"));
    msfreq_analysis_free(result);
}
END_TEST

START_TEST(a_dataset_does_not_differ_from_itself)
{
    msfreq_analysis *results[] = {
        difference_of(draw(ZIPF_25, 5000, 1), draw(ZIPF_25, 5000, 1), 0, 1),
        difference_of(dataset_of("7:3"), dataset_of("0:2 7:900"), 0, 1),
        difference_of(dataset_of("1:4000000000000000000 2:1000000000000000000"),
                      dataset_of("1:400000000000000000 2:100000000000000000"), 0, 1)};
    ASSERT_NEAR(msfreq_analysis_number(results[0], "exponent/p_value"), 1, 0);
    ck_assert_ptr_nonnull(strstr(msfreq_analysis_verdict(results[1]), "0 in A and 2 in B"));
    for (size_t i = 0; i < 3; i++) {
        ASSERT_NEAR(msfreq_analysis_number(results[i], "distribution/p_value"), 1, 0.001);
        msfreq_analysis_free(results[i]);
    }
}
END_TEST

START_TEST(a_difference_in_the_largest_few_is_found)
{
    msfreq_dataset *whole = draw(ZIPF_25, 100000, 2), *cut;
    ASSERT_OK(msfreq_dataset_restrict(whole, 1, 130, &cut, failure)); /* about 35 items fewer */
    msfreq_dataset_free(whole);
    msfreq_analysis *result = difference_of(draw(ZIPF_25, 100000, 1), cut, 0, 1);
    ck_assert_double_le(msfreq_analysis_number(result, "distribution/p_value"), 0.01);
    ck_assert_double_lt(msfreq_analysis_number(result, "distribution/ks"),
                        1.36 * sqrt(2 / 1e5)); /* so KS misses it */
    ASSERT_NEAR(msfreq_analysis_number(result, "distribution/value"), 130, 15);
    msfreq_analysis_free(result);
}
END_TEST

START_TEST(a_change_of_scale_leaves_the_exponent)
{
    double small[2000], large[2000];
    for (size_t i = 0; i < 2000; i++) {
        small[i] = pow(((double)i + 0.5) / 2000, -0.6);
        large[i] = round(1e6 * small[i]);
    }
    msfreq_dataset *real, *whole;
    ASSERT_OK(msfreq_dataset_from_values(small, nullptr, 2000, 0, &real, failure));
    ASSERT_OK(msfreq_dataset_from_values(large, nullptr, 2000, 0, &whole, failure));
    msfreq_analysis *result = difference_of(real, whole, 99, 1);
    ASSERT_NEAR(msfreq_analysis_number(result, "distribution/p_value"), 0.01, 1e-12);
    ASSERT_NEAR(msfreq_analysis_number(result, "exponent/difference"), 0, 0.01);
    ck_assert_double_gt(msfreq_analysis_number(result, "exponent/p_value"), 0.8);
    msfreq_analysis_free(result);
}
END_TEST

START_TEST(the_verdict_names_the_heavier_tail)
{
    int covered = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        msfreq_analysis *result =
            difference_of(draw(ZIPF_25, 50000, 2 * seed),
                          draw((truth){"", ZIPF, 2.1, 0}, 50000, 2 * seed + 1), 19, 1);
        ck_assert_ptr_nonnull(strstr(msfreq_analysis_verdict(result), "B has the heavier tail"));
        covered += msfreq_analysis_number(result, "exponent/lower") < 0.4 &&
                   msfreq_analysis_number(result, "exponent/upper") > 0.4;
        msfreq_analysis_free(result);
    }
    ck_assert_int_ge(covered, 90);
}
END_TEST

START_TEST(bad_pairs_are_refused)
{
    msfreq_fitter *fitter = quick_fitter(0, 1), *hasty = quick_fitter(18, 1);
    msfreq_dataset *plain = dataset_of("1:5 2:3"), *empty = dataset_of("0:5"),
                   *huge = dataset_of("1:10000000000000000000"), *coded;
    msfreq_analysis *result;
    ASSERT_OK(msfreq_dataset_top_code(plain, &coded, failure));
    ASSERT_FAILS(
        msfreq_fitter_analyse_difference(fitter, plain, nullptr, coded, nullptr, &result, failure),
        MSFREQ_ERROR_ARGUMENT, "second dataset");
    ASSERT_FAILS(
        msfreq_fitter_analyse_difference(fitter, empty, nullptr, plain, nullptr, &result, failure),
        MSFREQ_ERROR_TOO_FEW, "first dataset");
    ASSERT_FAILS(
        msfreq_fitter_analyse_difference(fitter, huge, nullptr, huge, nullptr, &result, failure),
        MSFREQ_ERROR_OVERFLOW, "together");
    ASSERT_FAILS(
        msfreq_fitter_analyse_difference(hasty, plain, nullptr, plain, nullptr, &result, failure),
        MSFREQ_ERROR_ARGUMENT, "`replicates`");
    msfreq_dataset_free(plain);
    msfreq_dataset_free(empty);
    msfreq_dataset_free(huge);
    msfreq_dataset_free(coded);
    msfreq_fitter_free(fitter);
    msfreq_fitter_free(hasty);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("difference", draws_without_replacement_are_hypergeometric,
                 small_samples_get_the_exact_p_value, a_dataset_does_not_differ_from_itself,
                 a_difference_in_the_largest_few_is_found, a_change_of_scale_leaves_the_exponent,
                 the_verdict_names_the_heavier_tail, bad_pairs_are_refused);
}
