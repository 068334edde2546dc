#include "fixtures.h"

START_TEST(probabilities_add_up_to_one_on_a_range)
{
    for (int family = 0; family < FAMILIES; family++) {
        msfreq_model *model = typical_model((msfreq_family)family, 2, 10);
        double total = 0, degrees = 0;
        for (uint64_t j = 0; j <= 12; j++) {
            ASSERT_NEAR(value_at(model, MSFREQ_CCDF, j), 1 - total, 1e-13);
            total += value_at(model, MSFREQ_PMF, j);
            degrees += (double)j * value_at(model, MSFREQ_FREQUENCY, j);
            ASSERT_NEAR(value_at(model, MSFREQ_CDF, j), total, 1e-13);
        }
        ASSERT_NEAR(total, 1, 1e-13);
        ASSERT_NEAR(degrees, 1, 1e-13);
        ck_assert(value_at(model, MSFREQ_ATTACHMENT_RATE, 1) == INFINITY);
        ck_assert(value_at(model, MSFREQ_ATTACHMENT_RATE, 10) == 0);
        ASSERT_NEAR(value_at(model, MSFREQ_FREQUENCY_TAIL, 0) -
                        value_at(model, MSFREQ_FREQUENCY, 2),
                    value_at(model, MSFREQ_FREQUENCY_TAIL, 2), 1e-14);
        msfreq_model_free(model);
    }
}
END_TEST

START_TEST(beta_has_the_linear_rule_of_the_mixed_model)
{
    const double alpha = 0.3, beta = 0.3;
    const double rho = 1 + 1 / (alpha * (1 - beta)), gamma = (1 - alpha) / (alpha * beta);
    msfreq_model *model = MODEL(MSFREQ_BETA, 1, UINT64_MAX, gamma, rho);
    ASSERT_NEAR(msfreq_model_parameter(model, "alpha"), alpha, 1e-14);
    ASSERT_NEAR(msfreq_model_parameter(model, "beta"), beta, 1e-14);
    ASSERT_NEAR(value_at(model, MSFREQ_FREQUENCY_TAIL, 0), beta, 1e-12);
    const double r = msfreq_model_parameter(model, "r"), s = msfreq_model_parameter(model, "s");
    for (uint64_t j = 1; j < UINT64_MAX / 7; j *= 7)
        ASSERT_NEAR(value_at(model, MSFREQ_ATTACHMENT_RATE, j) / (r + s * (double)j), 1, 1e-11);
    msfreq_model_free(model);
}
END_TEST

START_TEST(masses_match_their_textbook_forms)
{
    msfreq_model *models[] = {MODEL(MSFREQ_POISSON, 1, UINT64_MAX, 3),
                              MODEL(MSFREQ_YULE_SIMON, 1, UINT64_MAX, 3),
                              MODEL(MSFREQ_EXPONENTIAL, 1, UINT64_MAX, M_LN2),
                              MODEL(MSFREQ_STRETCHED_EXPONENTIAL, 1, UINT64_MAX, M_LN2, 1),
                              MODEL(MSFREQ_POWER_LAW, 1, UINT64_MAX, 2)};
    const double at_two[] = {4.5 / expm1(3), 1.0 / 6, 0.25, 0.25, 1.5 / (M_PI * M_PI)};
    for (size_t i = 0; i < 5; i++) {
        ASSERT_NEAR(value_at(models[i], MSFREQ_PMF, 2), at_two[i], 1e-13);
        ASSERT_NEAR(value_at(models[i], MSFREQ_EXPECTED_COUNT, 2), at_two[i], 1e-13);
        ASSERT_NEAR(value_at(models[i], MSFREQ_LOG_PMF, 2), log(at_two[i]), 1e-12);
        ASSERT_NEAR(msfreq_model_log_total(models[i]), 0, 1e-14);
        msfreq_model_free(models[i]);
    }
}
END_TEST

START_TEST(a_narrow_peak_at_a_huge_degree_is_found)
{
    msfreq_model *model = MODEL(MSFREQ_POISSON, 1, UINT64_MAX, 1e12);
    ASSERT_NEAR(msfreq_model_log_theta(model), log(1e12), 1e-8);
    ASSERT_NEAR(value_at(model, MSFREQ_CDF, 1000001000000), 0.841345, 1e-6);
    msfreq_model_free(model);
}
END_TEST

START_TEST(arrays_in_any_order_match_single_degrees)
{
    enum {
        LENGTH = 300
    };
    uint64_t degrees[LENGTH];
    double values[LENGTH];
    msf_random random;
    msf_random_start(&random, 1, 0);
    for (int family = 0; family < FAMILIES; family++) {
        msfreq_model *model = typical_model((msfreq_family)family, 3, UINT64_MAX);
        for (int quantity = 0; quantity <= MSFREQ_ATTACHMENT_RATE; quantity++) {
            for (size_t i = 0; i < LENGTH; i++)
                degrees[i] =
                    family % 2 ? 3 + i * i / 40 + i : (uint64_t)log_uniform(&random, 3, 1e5);
            ASSERT_OK(msfreq_model_evaluate(model, (msfreq_quantity)quantity, degrees, LENGTH,
                                            values, failure));
            for (size_t i = 0; i < LENGTH; i += 7)
                ASSERT_NEAR(values[i], value_at(model, (msfreq_quantity)quantity, degrees[i]),
                            1e-9 * fabs(values[i]) + 1e-300);
        }
        msfreq_model_free(model);
    }
}
END_TEST

START_TEST(the_power_laws_short_cut_agrees_with_the_series)
{
    for (uint64_t xmin = 1; xmin < 1000; xmin *= 9) {
        msfreq_model *power = MODEL(MSFREQ_POWER_LAW, xmin, UINT64_MAX, 2.3);
        msfreq_model *same = MODEL(MSFREQ_CUT_OFF, xmin, UINT64_MAX, 2.3, 0);
        for (int quantity = MSFREQ_CDF; quantity <= MSFREQ_ATTACHMENT_RATE; quantity++) {
            for (uint64_t j = 0; j < UINT64_MAX / 4; j = 4 * j + 1) {
                const double expected = value_at(same, (msfreq_quantity)quantity, j);
                const double found = value_at(power, (msfreq_quantity)quantity, j);
                ck_assert(found == expected || fabs(found / expected - 1) < 1e-11);
            }
        }
        msfreq_model_free(power);
        msfreq_model_free(same);
    }
}
END_TEST

START_TEST(the_two_normalisations_exist_separately)
{
    msfreq_model *heavy = MODEL(MSFREQ_POWER_LAW, 1, UINT64_MAX, 2);
    msfreq_model *flat = MODEL(MSFREQ_POWER_LAW, 1, UINT64_MAX, 1);
    const uint64_t degree = 1;
    double value;
    ck_assert(!msfreq_model_converges(heavy) && msfreq_model_log_theta(heavy) == INFINITY);
    ASSERT_FAILS(msfreq_model_evaluate(heavy, MSFREQ_FREQUENCY, &degree, 1, &value, failure),
                 MSFREQ_ERROR_DIVERGES, "theta");
    ASSERT_FAILS(msfreq_model_evaluate(flat, MSFREQ_PMF, &degree, 1, &value, failure),
                 MSFREQ_ERROR_DIVERGES, "xmax");
    ASSERT_NEAR(value_at(flat, MSFREQ_EXPECTED_COUNT, 4), 0.25, 1e-15);
    msfreq_model_free(heavy);
    msfreq_model_free(flat);
}
END_TEST

START_TEST(coefficients_restore_a_model_exactly)
{
    for (int id = 0; id < FAMILIES; id++) {
        msfreq_family family;
        ASSERT_OK(msfreq_family_from_name(msfreq_family_name((msfreq_family)id), &family, failure));
        msfreq_model *model = typical_model(family, 2, 5000), *copy;
        double c[5];
        ASSERT_OK(msfreq_model_coefficients(model, c, 5, failure));
        ASSERT_OK(msfreq_model_from_coefficients(msfreq_model_family(model), c, 5,
                                                 msfreq_model_xmin(model), msfreq_model_xmax(model),
                                                 &copy, failure));
        ck_assert(msfreq_model_log_theta(copy) == msfreq_model_log_theta(model));
        msfreq_model_free(copy);
        msfreq_model_free(model);
    }
}
END_TEST

START_TEST(parameters_outside_a_family_are_refused)
{
    const struct {
        msfreq_family family;
        double values[2];
    } cases[] = {{MSFREQ_BETA, {-1, 3}},      {MSFREQ_LOG_NORMAL, {0, 0}},
                 {MSFREQ_CUT_OFF, {2, -0.1}}, {MSFREQ_STRETCHED_EXPONENTIAL, {1, -1}},
                 {MSFREQ_POISSON, {0}},       {MSFREQ_POWER_LAW, {NAN}}};
    msfreq_model *model;
    for (size_t i = 0; i < 6; i++)
        ASSERT_FAILS(msfreq_model_from_parameters(cases[i].family, cases[i].values,
                                                  msfreq_family_free_parameters(cases[i].family), 1,
                                                  100, &model, failure),
                     MSFREQ_ERROR_ARGUMENT, "needs");
    ASSERT_FAILS(msfreq_model_from_coefficients(MSFREQ_POWER_LAW, (double[]){0, -2, 1, 0, 0}, 5, 1,
                                                9, &model, failure),
                 MSFREQ_ERROR_ARGUMENT, "must be 0");
    ASSERT_FAILS(msfreq_model_from_parameters(MSFREQ_EXPONENTIAL, (double[]){1}, 1, UINT64_MAX / 2,
                                              UINT64_MAX, &model, failure),
                 MSFREQ_ERROR_NUMERIC, "double precision");
    msfreq_family family;
    ASSERT_FAILS(msfreq_family_from_name("zipf", &family, failure), MSFREQ_ERROR_ARGUMENT,
                 "cubic-cut-off");
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("model", probabilities_add_up_to_one_on_a_range,
                 beta_has_the_linear_rule_of_the_mixed_model, masses_match_their_textbook_forms,
                 a_narrow_peak_at_a_huge_degree_is_found, arrays_in_any_order_match_single_degrees,
                 the_power_laws_short_cut_agrees_with_the_series,
                 the_two_normalisations_exist_separately, coefficients_restore_a_model_exactly,
                 parameters_outside_a_family_are_refused);
}
