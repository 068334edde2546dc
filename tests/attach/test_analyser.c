#include "fixtures.h"

static msfreq_attachment *rule_of(const msfreq_model *model, uint64_t max_degree)
{
    msfreq_analyser *analyser = msfreq_analyser_new();
    msfreq_attachment *rule;
    ASSERT_OK(msfreq_analyser_analyse_model(analyser, model, max_degree, &rule, failure));
    msfreq_analyser_free(analyser);
    return rule;
}

static double rule_at(const msfreq_attachment *rule, msfreq_rule_quantity quantity, uint64_t degree)
{
    double value;
    ASSERT_OK(msfreq_attachment_evaluate(rule, quantity, &degree, 1, &value, failure));
    return value;
}

START_TEST(the_papers_table_6_gives_its_indices)
{
    const struct {
        double c[5];
        uint64_t max_degree;
        double tail_error, rate_error, exponent;
    } rows[] = {{{5.38, 0.257, -0.194, 0.016, -5.2e-4}, 20000, 0.037, 0.047, 2.05},
                {{14.76, -1.418, -0.027, 0.001, -2.3e-6}, 2000000, 0.029, 0.022, 1.15}};
    for (size_t i = 0; i < 2; i++) {
        msfreq_model *model;
        ASSERT_OK(msfreq_model_from_coefficients(MSFREQ_CUBIC_CUT_OFF, rows[i].c, 5, 1, UINT64_MAX,
                                                 &model, failure));
        msfreq_attachment *rule = rule_of(model, rows[i].max_degree);
        msfreq_model_free(model);
        ASSERT_NEAR(msfreq_attachment_tail_error(rule), rows[i].tail_error, 0.0005);
        ASSERT_NEAR(msfreq_attachment_rate_error(rule), rows[i].rate_error, 0.0005);
        ASSERT_NEAR(msfreq_attachment_exponent(rule), rows[i].exponent, 0.005);
        ck_assert_int_eq(msfreq_attachment_regime(rule), MSFREQ_SUPERLINEAR);
        msfreq_attachment_free(rule);
    }
}
END_TEST

START_TEST(a_linear_rule_has_slope_one_and_an_envelope_just_under)
{
    msfreq_model *model = MODEL(MSFREQ_YULE_SIMON, 1, UINT64_MAX, 2.25); /* delta_j = 0.8 j */
    msfreq_attachment *rule = rule_of(model, 1000000);
    ASSERT_NEAR(msfreq_attachment_slope(rule), 1, 1e-9);
    double d[4];
    ASSERT_OK(msfreq_attachment_coefficients(rule, d, 4, failure));
    ASSERT_NEAR(d[0], log(0.8), 1e-10);
    ASSERT_NEAR(rule_at(rule, MSFREQ_RULE_RATE, 500), 400, 1e-7);
    ASSERT_NEAR(rule_at(rule, MSFREQ_RULE_SLOPE, 500), 1, 1e-10);
    ASSERT_NEAR(rule_at(rule, MSFREQ_RULE_TAIL, 500) / value_at(model, MSFREQ_FREQUENCY_TAIL, 500),
                1, 1e-9);
    ASSERT_NEAR(rule_at(rule, MSFREQ_RULE_STRENGTH, 1000000), 1, 1e-9);
    ASSERT_NEAR(msfreq_attachment_exponent(rule), 1 + log(0.8) / log(1e6), 1e-10);
    ck_assert_int_eq(msfreq_attachment_regime(rule), MSFREQ_PSEUDO_LINEAR);
    msfreq_attachment_free(rule);
    msfreq_model_free(model);
}
END_TEST

START_TEST(the_envelope_touches_and_never_passes_one)
{
    for (int family = 0; family < FAMILIES; family++) {
        msfreq_model *model =
            typical_model((msfreq_family)family, 1, family % 2 ? 3000 : UINT64_MAX);
        msfreq_attachment *rule = rule_of(model, 2999);
        double strongest = 0;
        for (uint64_t j = msfreq_attachment_jmin(rule); j <= 2999; j++)
            strongest = fmax(strongest, not_nan(rule_at(rule, MSFREQ_RULE_STRENGTH, j)));
        ASSERT_NEAR(strongest, 1, 1e-12);
        msfreq_attachment_free(rule);
        msfreq_model_free(model);
    }
}
END_TEST

START_TEST(settings_apply_and_models_without_a_rule_are_refused)
{
    msfreq_model *uniform = MODEL(MSFREQ_EXPONENTIAL, 1, UINT64_MAX, log(1.25)); /* delta_j = 4 */
    msfreq_model *heavy = MODEL(MSFREQ_POWER_LAW, 1, UINT64_MAX, 1.9);
    msfreq_analyser *analyser = msfreq_analyser_new();
    msfreq_attachment *rule;
    ASSERT_OK(msfreq_analyser_set_jmin(analyser, 100, failure));
    ASSERT_OK(msfreq_analyser_set_points(analyser, 10, failure));
    ASSERT_OK(msfreq_analyser_set_linear_tolerance(analyser, 0.4, failure));
    ASSERT_OK(msfreq_analyser_analyse_model(analyser, uniform, 16, &rule, failure));
    ck_assert_uint_eq(msfreq_attachment_jmin(rule), 16);
    ASSERT_NEAR(msfreq_attachment_exponent(rule), 0.5, 1e-10);
    ASSERT_NEAR(msfreq_attachment_rate_error(rule), 0, 1e-10);
    ck_assert_int_eq(msfreq_attachment_regime(rule), MSFREQ_SUBLINEAR);
    msfreq_attachment_free(rule);
    ASSERT_FAILS(msfreq_analyser_analyse_model(analyser, heavy, 99, &rule, failure),
                 MSFREQ_ERROR_DIVERGES, "no frequencies or attachment rule");
    ASSERT_FAILS(msfreq_analyser_analyse_model(analyser, uniform, 1, &rule, failure),
                 MSFREQ_ERROR_TOO_FEW, "above xmin");
    msfreq_analyser_free(analyser);
    msfreq_model_free(uniform);
    msfreq_model_free(heavy);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("analyser", the_papers_table_6_gives_its_indices,
                 a_linear_rule_has_slope_one_and_an_envelope_just_under,
                 the_envelope_touches_and_never_passes_one,
                 settings_apply_and_models_without_a_rule_are_refused);
}
