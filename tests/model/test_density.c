/* Models of real values, against their closed forms. */
#include "fixtures.h"

#include "domain/row_mass.h"

static double normal_tail(double x)
{
    return erfc((log(x) - 2) / (1.2 * M_SQRT2)) / 2;
}

static double pareto_tail(double x)
{
    return pow(x, -1.5);
}

static double truncated_tail(double x)
{
    return fmax(pow(x, -0.5) - pow(5000, -0.5), 0);
}

static double exponential_tail(double x)
{
    return exp(-0.05 * x);
}

static double weibull_tail(double x)
{
    return exp(-0.3 * sqrt(x));
}

static double gamma_tail(double x)
{
    return (1 + 0.1 * x) * exp(-0.1 * x);
}

START_TEST(tails_densities_and_quantiles_match_closed_forms)
{
    const struct {
        msfreq_model *model;
        double (*tail)(double);
    } cases[] = {{REAL_MODEL(MSFREQ_LOG_NORMAL, 0.25, 0, 2, 1.2), normal_tail},
                 {REAL_MODEL(MSFREQ_POWER_LAW, 0.25, INFINITY, 2.5), pareto_tail},
                 {REAL_MODEL(MSFREQ_POWER_LAW, 0.25, 5000, 1.5), truncated_tail},
                 {REAL_MODEL(MSFREQ_EXPONENTIAL, 0.25, 0, 0.05), exponential_tail},
                 {REAL_MODEL(MSFREQ_STRETCHED_EXPONENTIAL, 0.25, 0, 0.3, 0.5), weibull_tail},
                 {REAL_MODEL(MSFREQ_CUT_OFF, 0.25, 0, -1, 0.1), gamma_tail}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        const msfreq_model *model = cases[k].model;
        double (*const tail)(double) = cases[k].tail;
        for (int step = 0; step < 18; step++) {
            const double x = 0.26 * pow(1.7, step), above = tail(x) / tail(0.25);
            const double slope =
                (tail(x * (1 - 1e-6)) - tail(x * (1 + 1e-6))) / (2e-6 * x * tail(0.25));
            ASSERT_NEAR(real_value_at(model, MSFREQ_CCDF, x) / above, 1, 1e-9);
            ASSERT_NEAR(real_value_at(model, MSFREQ_CDF, x), 1 - above, 1e-10);
            ASSERT_NEAR(real_value_at(model, MSFREQ_PMF, x) / slope, 1, 1e-5);
            double back;
            ASSERT_OK(msfreq_model_quantiles_real(model, (double[]){1 - above}, 1, &back, failure));
            if (above > 1e-6)
                ASSERT_NEAR(back / x, 1, 1e-8);
        }
        double ends[2];
        ASSERT_OK(msfreq_model_quantiles_real(model, (double[]){0, 1}, 2, ends, failure));
        ck_assert(ends[0] == 0.25 && ends[1] == msfreq_model_parameter(model, "xmax"));
        ck_assert(real_value_at(model, MSFREQ_PMF, 0.2) == 0 &&
                  real_value_at(model, MSFREQ_CDF, -1) == 0);
        ck_assert(real_value_at(model, MSFREQ_CDF, INFINITY) == 1);
        msfreq_model_free(cases[k].model);
    }
}
END_TEST

/* The narrowest ranges take a shorter rule, which must give way where the density bends. */
START_TEST(narrow_ranges_have_their_exact_probability)
{
    static const double shapes[] = {0.5, 3, 100};
    for (size_t k = 0; k < sizeof shapes / sizeof *shapes; k++) {
        const double beta = shapes[k];
        msfreq_model *model = REAL_MODEL(MSFREQ_STRETCHED_EXPONENTIAL, 0.25, 0, 1, beta);
        for (int place = 0; place < 40; place++) {
            for (int halvings = 0; halvings < 14; halvings++) {
                const double low = 0.85 + 0.005 * place, high = low * (1 + ldexp(0.03, -halvings));
                const double rise = pow(low, beta) * expm1(beta * log1p((high - low) / low));
                const double exact = exp(pow(0.25, beta) - pow(low, beta)) * -expm1(-rise);
                const double found =
                    msf_probability_between(model, msf_real_key(low), msf_real_key(high) - 1);
                ASSERT_NEAR(found / exact, 1, 1e-10);
            }
        }
        msfreq_model_free(model);
    }
}
END_TEST

START_TEST(draws_follow_the_model_sorted_or_not)
{
    static constexpr int ITEMS = 20000;
    static double values[ITEMS];
    msfreq_model *model = REAL_MODEL(MSFREQ_LOG_NORMAL, 0.25, 0, 2, 1.2);
    msfreq_dataset *samples[] = {sample_of(model, 1, ITEMS), rounded_sample(model, 2, ITEMS, 0, 0)};
    for (size_t k = 0; k < 2; k++) {
        ck_assert_uint_eq(msfreq_dataset_rows(samples[k]), ITEMS);
        ASSERT_OK(msfreq_dataset_values(samples[k], values, nullptr, nullptr, ITEMS, failure));
        for (size_t i = 0; i < ITEMS; i += 50)
            ASSERT_NEAR(normal_tail(values[i]) / normal_tail(0.25), 1 - (double)i / ITEMS,
                        1.7 / sqrt(ITEMS));
        msfreq_dataset_free(samples[k]);
    }
    ASSERT_FAILS(msfreq_model_sample_dataset(model, 1, UINT64_MAX, samples, failure),
                 MSFREQ_ERROR_LIMIT, "limit");
    msfreq_model_free(model);
}
END_TEST

START_TEST(a_whole_model_takes_doubles_and_a_real_one_refuses_degrees)
{
    msfreq_model *whole = typical_model(MSFREQ_BETA, 1, 0),
                 *real = REAL_MODEL(MSFREQ_POWER_LAW, 1, 0, 3), *none;
    double values[2];
    uint64_t degrees[2];
    ck_assert(real_value_at(whole, MSFREQ_PMF, 3) == value_at(whole, MSFREQ_PMF, 3));
    ck_assert(real_value_at(whole, MSFREQ_PMF, 3.5) == 0 &&
              real_value_at(whole, MSFREQ_CCDF, INFINITY) == 0);
    ck_assert(real_value_at(whole, MSFREQ_CDF, 3.5) == value_at(whole, MSFREQ_CDF, 3));
    ck_assert(real_value_at(whole, MSFREQ_CCDF, 3.5) == value_at(whole, MSFREQ_CCDF, 4));
    ASSERT_OK(msfreq_model_sample_real(whole, 5, values, 2, failure));
    ASSERT_OK(msfreq_model_sample(whole, 5, degrees, 2, failure));
    ck_assert(values[0] == (double)degrees[0] && values[1] == (double)degrees[1]);
    ASSERT_FAILS(msfreq_model_sample(real, 5, degrees, 2, failure), MSFREQ_ERROR_ARGUMENT,
                 "sample_real");
    ASSERT_FAILS(
        msfreq_model_evaluate_real(real, MSFREQ_ATTACHMENT_RATE, values, 2, values, failure),
        MSFREQ_ERROR_ARGUMENT, "depend on the unit");
    ASSERT_FAILS(msfreq_model_from_parameters_real(MSFREQ_POISSON, values, 1, 1, 0, &none, failure),
                 MSFREQ_ERROR_ARGUMENT, "no density");
    msfreq_model_free(whole);
    msfreq_model_free(real);
}
END_TEST

START_TEST(the_parameters_of_a_cubic_are_in_the_units_of_the_data)
{
    msfreq_model *model = REAL_MODEL(MSFREQ_CUBIC_CUT_OFF, 7, 0, -1.1, 0.2, -0.03, 0.001);
    const double values[] = {7, 30, 2000};
    double logs[3];
    for (size_t i = 0; i < 3; i++) {
        const double z = log(values[i]);
        logs[i] = real_value_at(model, MSFREQ_LOG_PMF, values[i]) -
                  (z * (-1.1 + z * (0.2 - 0.03 * z)) - 0.001 * values[i]);
        ASSERT_NEAR(logs[i], logs[0], 1e-10);
    }
    ASSERT_NEAR(msfreq_model_parameter(model, "b2"), 0.2, 1e-12);
    msfreq_model_free(model);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("density", tails_densities_and_quantiles_match_closed_forms,
                 narrow_ranges_have_their_exact_probability, draws_follow_the_model_sorted_or_not,
                 a_whole_model_takes_doubles_and_a_real_one_refuses_degrees,
                 the_parameters_of_a_cubic_are_in_the_units_of_the_data);
}
