#include "fixtures.h"

static constexpr int DRAWS = 200000;

static uint64_t drawn[DRAWS];

static msfreq_dataset *values_of(const msfreq_model *model, uint64_t seed)
{
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_model_sample(model, seed, drawn, DRAWS, failure));
    ASSERT_OK(msfreq_dataset_from_degrees(drawn, DRAWS, &dataset, failure));
    return dataset;
}

static void assert_follows(msfreq_dataset *dataset, const msfreq_model *model)
{
    ck_assert_uint_ge(msfreq_dataset_min_degree(dataset), msfreq_model_xmin(model));
    ck_assert_uint_le(msfreq_dataset_max_degree(dataset), msfreq_model_xmax(model));
    ck_assert_double_gt(chi_squared_p_value(dataset, model), 1e-4);
    msfreq_dataset_free(dataset);
}

START_TEST(values_and_tables_follow_every_family)
{
    for (uint64_t family = 0; family < FAMILIES; family++) {
        msfreq_model *model = typical_model((msfreq_family)family, 1 + family % 3, UINT64_MAX);
        assert_follows(values_of(model, family), model);
        assert_follows(sample_of(model, family, 3000), model);
        assert_follows(sample_of(model, family, 100000000), model);
        msfreq_model_free(model);
    }
}
END_TEST

START_TEST(heavy_and_bounded_power_laws_are_exact)
{
    msfreq_model *square = MODEL(MSFREQ_POWER_LAW, 1, UINT64_MAX, 2);
    msfreq_model *bounded = MODEL(MSFREQ_POWER_LAW, 1, 100, 1.1);
    msfreq_model *sparse = MODEL(MSFREQ_LOG_NORMAL, 1, UINT64_MAX, 20, 1);
    assert_follows(values_of(square, 1), square);
    double ones = 0;
    for (size_t i = 0; i < DRAWS; i++)
        ones += drawn[i] == 1;
    ASSERT_NEAR(ones / DRAWS, 6 / (M_PI * M_PI), 0.004);
    assert_follows(values_of(bounded, 1), bounded);
    assert_follows(sample_of(bounded, 1, DRAWS), bounded);
    assert_follows(sample_of(sparse, 1, DRAWS), sparse);
    msfreq_model_free(square);
    msfreq_model_free(bounded);
    msfreq_model_free(sparse);
}
END_TEST

START_TEST(draws_past_the_limits_are_refused)
{
    msfreq_model *model = MODEL(MSFREQ_POWER_LAW, 1, UINT64_MAX, 1.05);
    msfreq_dataset *dataset;
    ASSERT_FAILS(msfreq_model_sample(model, 1, drawn, 1000, failure), MSFREQ_ERROR_OVERFLOW,
                 "xmax");
    ASSERT_FAILS(msfreq_model_sample_dataset(model, 1, 1000, &dataset, failure),
                 MSFREQ_ERROR_OVERFLOW, "xmax");
    ASSERT_FAILS(msfreq_model_sample_dataset(model, 1, UINT64_MAX, &dataset, failure),
                 MSFREQ_ERROR_LIMIT, "distinct degrees");
    ASSERT_FAILS(msfreq_model_quantiles(model, (double[]){0.99}, 1, drawn, failure),
                 MSFREQ_ERROR_OVERFLOW, "0.99 quantile");
    msfreq_model_free(model);
}
END_TEST

START_TEST(a_quantile_is_the_first_degree_whose_cdf_reaches_it)
{
    const double probabilities[] = {0, 1e-30, 1e-4, 0.1, 0.5, 0.77, 0.999, 1 - 1e-7};
    uint64_t degrees[8], again;
    for (int family = 0; family <= FAMILIES; family++) {
        msfreq_model *model = family < FAMILIES
                                  ? typical_model((msfreq_family)family, 2, UINT64_MAX)
                                  : MODEL(MSFREQ_LOG_NORMAL, 2, UINT64_MAX, 10, 0.5);
        ASSERT_OK(msfreq_model_quantiles(model, probabilities, 8, degrees, failure));
        ck_assert_uint_eq(degrees[0], 2);
        for (size_t i = 1; i < 8; i++) {
            const double reached = value_at(model, MSFREQ_CDF, degrees[i]);
            ck_assert_double_ge(reached, probabilities[i] * (1 - 1e-11));
            ck_assert_double_lt(value_at(model, MSFREQ_CDF, degrees[i] - 1),
                                probabilities[i] * (1 + 1e-11));
            ASSERT_OK(msfreq_model_quantiles(model, &reached, 1, &again, failure));
            ck_assert_uint_eq(again, degrees[i]);
        }
        msfreq_model_free(model);
    }
}
END_TEST

/* The ratio of one term to the last is (gamma + j) / (gamma + j + rho). */
START_TEST(a_beta_with_a_huge_rho_keeps_its_digits)
{
    for (int power = 7; power <= 28; power += 7) {
        const double rho = pow(10, power);
        msfreq_model *model = MODEL(MSFREQ_BETA, 8, UINT64_MAX, 211, rho);
        ASSERT_NEAR(value_at(model, MSFREQ_PMF, 9) / value_at(model, MSFREQ_PMF, 8) * (219 + rho),
                    219, 1e-6);
        msfreq_dataset *dataset = sample_of(model, 1, 100);
        assert_rows(dataset, "8:100");
        msfreq_dataset_free(dataset);
        msfreq_model_free(model);
    }
}
END_TEST

/* This cubic peaks at z = 711, where the degree is past the largest double. */
START_TEST(a_peak_beyond_every_double_is_not_missed)
{
    msfreq_model *model = MODEL(MSFREQ_CUBIC_CUT_OFF, 1, UINT64_MAX, 5, -8.5, 0.84, 2e-303);
    msfreq_dataset *dataset;
    ck_assert(value_at(model, MSFREQ_PMF, 1) == 0);
    ASSERT_FAILS(msfreq_model_sample_dataset(model, 1, 100, &dataset, failure),
                 MSFREQ_ERROR_OVERFLOW, "64 bits");
    ASSERT_NEAR(value_at(model, MSFREQ_CCDF, UINT64_MAX), 1, 1e-5); /* both halves of the peak */
    msfreq_model_free(model);
}
END_TEST

START_TEST(a_model_whose_mass_is_lost_in_rounding_is_not_drawn_from)
{
    msfreq_model *model = MODEL(MSFREQ_POISSON, 7040239092408, UINT64_MAX, exp(81.3));
    msfreq_dataset *dataset;
    ASSERT_FAILS(msfreq_model_sample_dataset(model, 1, 100, &dataset, failure),
                 MSFREQ_ERROR_NUMERIC, "double precision");
    msfreq_model_free(model);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("sample", values_and_tables_follow_every_family,
                 heavy_and_bounded_power_laws_are_exact, draws_past_the_limits_are_refused,
                 a_quantile_is_the_first_degree_whose_cdf_reaches_it,
                 a_beta_with_a_huge_rho_keeps_its_digits, a_peak_beyond_every_double_is_not_missed,
                 a_model_whose_mass_is_lost_in_rounding_is_not_drawn_from);
}
