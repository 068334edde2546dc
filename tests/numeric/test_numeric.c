#include "fixtures.h"

#include "model/families/log_polynomial.h"
#include "numeric/binomial.h"
#include "numeric/linear.h"
#include "numeric/special.h"
#include "numeric/vector_math.h"

static double log_sum_of(const double *c, double power, uint64_t first, uint64_t last)
{
    msf_series series;
    msf_series_prepare(&series, &msf_log_polynomial, c, power, 0);
    return msf_series_log_sum(&series, first, last);
}

START_TEST(series_match_known_sums)
{
    const double square[5] = {0, -2}, slow[5] = {0, -2.001}, geometric[5] = {0, 0, 0, 0, -1e-15};
    const double second_peak[5] = {0, -1.5, -0.13, 0.008, -1e-9}, steep[5] = {0, -60};
    ASSERT_NEAR(log_sum_of(square, 0, 1, MSF_UNBOUNDED), log(M_PI * M_PI / 6), 1e-13);
    ASSERT_NEAR(log_sum_of(slow, 1, 1, MSF_UNBOUNDED), 6.9083324008913, 1e-11);
    ASSERT_NEAR(log_sum_of(geometric, 0, 1, MSF_UNBOUNDED), -log(expm1(1e-15)), 1e-11);
    ASSERT_NEAR(log_sum_of(second_peak, 1, 1, MSF_UNBOUNDED), 30.760302438552, 1e-10);
    ASSERT_NEAR(log_sum_of(steep, 0, 1000, MSF_UNBOUNDED), -411.6057391686005, 1e-11);
    ck_assert(log_sum_of(square, 1, 1, MSF_UNBOUNDED) == INFINITY);
    ck_assert(log_sum_of(square, 0, 5, 4) == -INFINITY);
}
END_TEST

START_TEST(a_short_range_of_huge_degrees_keeps_its_length)
{
    const double level[5] = {};
    ASSERT_NEAR(log_sum_of(level, 0, UINT64_C(1) << 62, (UINT64_C(1) << 62) + 999), log(1000),
                1e-12);
}
END_TEST

START_TEST(series_match_term_by_term_sums)
{
    msf_random random;
    msf_random_start(&random, 1, 0);
    for (int trial = 0; trial < 1500; trial++) {
        double c[5] = {};
        for (int k = 1; k < 5; k++)
            if (msf_random_uniform(&random) < 0.7)
                c[k] = log_uniform(&random, 1e-3, 100) * pow(0.2, k - 1) *
                       (k == 4 || msf_random_uniform(&random) < 0.5 ? -1 : 1);
        const uint64_t first = (uint64_t)log_uniform(&random, 1, 1e4);
        const uint64_t last = first + (uint64_t)log_uniform(&random, 10, 5000);
        double expected = -INFINITY;
        for (uint64_t j = first; j <= last; j++) {
            const double z = log((double)j);
            expected = msf_log_add(expected, z * (c[1] + z * (c[2] + z * c[3])) + c[4] * (double)j);
        }
        ASSERT_NEAR(log_sum_of(c, 0, first, last), expected, 2e-11 * fmax(1, fabs(expected)));
    }
}
END_TEST

START_TEST(log_beta_is_right_for_large_arguments)
{
    ASSERT_NEAR(msf_log_gamma(2.5) - msf_log_gamma_step(1e15, 2.5), -86.06225811680379, 1e-12);
    ASSERT_NEAR(msf_log_gamma_step(13, 3), log(13 * 14 * 15), 1e-13);
    ASSERT_NEAR(msf_log_gamma_step(16, -3), -log(13 * 14 * 15), 1e-13);
}
END_TEST

START_TEST(chi_squared_tails_match_the_tables)
{
    ASSERT_NEAR(msf_chi_squared_tail(3.841458820694124, 1), 0.05, 1e-12);
    ASSERT_NEAR(msf_chi_squared_tail(5.991464547107979, 2), 0.05, 1e-12);
    ASSERT_NEAR(msf_chi_squared_tail(7.814727903251179, 3), 0.05, 1e-12);
    ASSERT_NEAR(msf_chi_squared_tail(18.307038053275146, 10), 0.05, 1e-12);
    ASSERT_NEAR(msf_normal_quantile(0.975), 1.959963984540054, 1e-10);
}
END_TEST

START_TEST(vector_functions_match_the_scalar_ones)
{
    double values[11], exps[11], logs[11], log1ps[11];
    for (int i = 0; i < 11; i++)
        values[i] = pow(7, i - 8);
    msf_exp_all(values, 11, exps);
    msf_log_all(values, 11, logs);
    msf_log1p_all(values, 11, log1ps);
    for (int i = 0; i < 11; i++) {
        ASSERT_NEAR(exps[i] / exp(values[i]), 1, 1e-15);
        ASSERT_NEAR(logs[i], log(values[i]), 1e-14);
        ASSERT_NEAR(log1ps[i] / log1p(values[i]), 1, 1e-15);
    }
}
END_TEST

START_TEST(regression_takes_many_rows_and_drops_a_dependent_column)
{
    msf_regression regression;
    msf_regression_start(&regression, 3);
    for (int i = 0; i < 1000; i++)
        msf_regression_add(&regression, (double[]){1, 2, 1e9 * i}, 5 + 3.0 * i);
    double solution[3];
    ck_assert(!msf_regression_solve(&regression, solution));
    ASSERT_NEAR(solution[0], 5, 1e-9);
    ASSERT_NEAR(solution[1], 0, 0);
    ASSERT_NEAR(solution[2], 3e-9, 1e-20);
}
END_TEST

START_TEST(binomials_have_the_binomial_distribution)
{
    static constexpr int DRAWS = 200000;
    const struct {
        int trials;
        double p;
    } cases[] = {{10, 0.3}, {40, 0.45}, {200, 0.9}, {1000, 0.004}, {1000, 0.4}};
    msf_random random;
    msf_random_start(&random, 2, 0);
    for (size_t i = 0; i < 5; i++) {
        const double n = cases[i].trials, p = cases[i].p;
        const msf_chance chance = msf_chance_of(p, 1 - p);
        double found[1001] = {}, statistic = 0;
        unsigned cells = 0;
        for (int draw = 0; draw < DRAWS; draw++)
            found[msf_binomial(&random, (uint64_t)n, &chance)]++;
        for (int k = 0; k <= cases[i].trials; k++) {
            const double expected = DRAWS * exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) +
                                                k * log(p) + (n - k) * log1p(-p));
            statistic += expected > 10 ? pow(found[k] - expected, 2) / expected : 0;
            cells += expected > 10;
        }
        ck_assert_double_gt(msf_chi_squared_tail(statistic, cells), 1e-3);
    }
}
END_TEST

START_TEST(binomials_of_huge_counts_have_the_right_spread)
{
    const msf_chance chance = msf_chance_of(1, 3);
    const double trials = 0x1p63, deviation = sqrt(trials * 3 / 16);
    double sum = 0, squares = 0;
    msf_random random;
    msf_random_start(&random, 3, 0);
    for (int draw = 0; draw < 40000; draw++) {
        const double count = (double)msf_binomial(&random, UINT64_C(1) << 63, &chance);
        sum += (count - trials / 4) / deviation;
        squares += pow((count - trials / 4) / deviation, 2);
    }
    ASSERT_NEAR(sum / 40000, 0, 0.02);
    ASSERT_NEAR(squares / 40000, 1, 0.03);
}
END_TEST

/* The published answer of Philox4x64-10 for a counter and a key of 0. */
START_TEST(the_random_stream_is_philox)
{
    msf_random random;
    msf_random_start(&random, 0, 0);
    msf_random_refill(&random);
    ck_assert(random.buffer[0] == 0x16554d9eca36314c && random.buffer[3] == 0x7e68b68aec7ba23b);
}
END_TEST

START_TEST(degrees_of_any_size_are_placed_as_a_cast_would)
{
    const uint64_t degrees[] = {1,
                                UINT32_MAX,
                                1ULL << 32,
                                (1ULL << 53) + 1,
                                (1ULL << 53) + 3,
                                (1ULL << 63) + 1025,
                                UINT64_MAX - 1024,
                                UINT64_MAX,
                                7};
    double x[9], z[9];
    msf_place_degrees(degrees, 9, x, z);
    for (size_t i = 0; i < 9; i++) {
        ck_assert_double_eq(x[i], (double)degrees[i]);
        ASSERT_NEAR(z[i], log(x[i]), 1e-13);
    }
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("numeric", the_random_stream_is_philox, series_match_known_sums,
                 a_short_range_of_huge_degrees_keeps_its_length, series_match_term_by_term_sums,
                 log_beta_is_right_for_large_arguments, chi_squared_tails_match_the_tables,
                 vector_functions_match_the_scalar_ones,
                 regression_takes_many_rows_and_drops_a_dependent_column,
                 binomials_have_the_binomial_distribution,
                 binomials_of_huge_counts_have_the_right_spread,
                 degrees_of_any_size_are_placed_as_a_cast_would);
}
