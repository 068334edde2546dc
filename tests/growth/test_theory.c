/* Long runs against their exact limits, and the theory against itself. */
#include "growing.h"

#include "growth/rates.h"

static msfreq_model *limit_of(const msfreq_simulator *simulator, int64_t *shift)
{
    msfreq_model *limit;
    ASSERT_OK(msfreq_theory_limit(simulator, &limit, shift, failure));
    return limit;
}

/* Frees the simulator. */
static void assert_reaches_limit(msfreq_simulator *simulator, uint64_t steps)
{
    int64_t shift;
    ASSERT_OK(msfreq_simulator_advance(simulator, steps, failure));
    msfreq_model *limit = limit_of(simulator, &shift);
    msfreq_dataset *grown = table_of(simulator), *shifted;
    ASSERT_OK(msfreq_dataset_shift(grown, shift, &shifted, failure));
    ck_assert_double_gt(chi_squared_p_value(shifted, limit), 1e-3);
    double distance;
    ASSERT_OK(msfreq_theory_distance(limit, shifted, &distance, failure));
    ck_assert_double_lt(distance, 2 / sqrt((double)msfreq_dataset_items(shifted)));
    msfreq_dataset_free(shifted);
    msfreq_dataset_free(grown);
    msfreq_model_free(limit);
    msfreq_simulator_free(simulator);
}

START_TEST(tables_match_the_exact_limits)
{
    static const double mixed[][2] = {{0.3, 0.3}, {0.5, 0.9}, {1, 0.2}, {0, 0.1}};
    for (size_t i = 0; i < 4; i++) {
        msfreq_simulator *simulator = msfreq_simulator_new();
        ASSERT_OK(msfreq_simulator_set_mixed(simulator, mixed[i][0], mixed[i][1], failure));
        assert_reaches_limit(simulator, 1000000);
        simulator = msfreq_simulator_new();
        ASSERT_OK(
            msfreq_simulator_set_copying(simulator, i < 3 ? mixed[i][0] : 0.7, 1 + i % 3, failure));
        assert_reaches_limit(simulator, 500000);
    }
    msfreq_simulator *simulator = msfreq_simulator_new();
    ASSERT_OK(msfreq_simulator_set_power_kernel(simulator, 1, -0.4, 0.3, failure));
    assert_reaches_limit(simulator, 1000000);
    simulator = msfreq_simulator_new();
    ASSERT_OK(msfreq_simulator_set_barabasi_albert(simulator, 3, 1, 2, failure));
    assert_reaches_limit(simulator, 300000);
    simulator = msfreq_simulator_new();
    ASSERT_OK(msfreq_simulator_set_independent(simulator, 1e-4, failure));
    assert_reaches_limit(simulator, 100000);
}
END_TEST

START_TEST(a_model_regrows_within_its_range)
{
    msfreq_model *models[] = {MODEL(MSFREQ_LOG_NORMAL, 1, UINT64_MAX, 1, 0.8),
                              MODEL(MSFREQ_CUT_OFF, 5, UINT64_MAX, 1.5, 0.05),
                              MODEL(MSFREQ_POWER_LAW, 2, 12, 0.5)};
    for (size_t i = 0; i < 3; i++) {
        msfreq_simulator *simulator = msfreq_simulator_new();
        ASSERT_OK(msfreq_simulator_set_model_kernel(simulator, models[i], failure));
        ASSERT_OK(msfreq_simulator_advance(simulator, 1000000, failure));
        msfreq_dataset *grown = table_of(simulator);
        ck_assert_uint_eq(msfreq_dataset_min_degree(grown), msfreq_model_xmin(models[i]));
        ck_assert_uint_le(msfreq_dataset_max_degree(grown), msfreq_model_xmax(models[i]));
        msfreq_dataset_free(grown);
        msfreq_model_free(models[i]);
        assert_reaches_limit(simulator, 0);
    }
}
END_TEST

START_TEST(pieces_follow_a_model_to_seven_digits)
{
    for (int family = 0; family <= 2 * MSFREQ_YULE_SIMON + 1; family++) {
        msfreq_model *model =
            typical_model((msfreq_family)(family / 2), 2, family % 2 ? 300000 : UINT64_MAX);
        const msf_rule rule = {.kind = MSF_MODEL_RULE, .model = *model};
        msf_rates rates = {.rule = &rule, .lowest_degree = 2};
        size_t piece = 0;
        for (uint64_t j = 2, next = 2; j <= 300000 && msfreq_model_converges(model); j++) {
            if (!msf_rates_reserve(&rates, 1))
                ck_abort();
            const double rate = msf_next_rate(&rates, j, &piece);
            if (j != next && j < 299990)
                continue;
            const double exact = value_at(model, MSFREQ_ATTACHMENT_RATE, j);
            ASSERT_NEAR(rate, exact, 1e-7 * exact);
            next += 1 + next / 37;
        }
        ck_assert_uint_lt(rates.length, 2000);
        free(rates.pieces);
        msfreq_model_free(model);
    }
}
END_TEST

START_TEST(the_limits_have_their_known_values)
{
    msfreq_simulator *simulator = msfreq_simulator_new();
    int64_t shift;
    double p, alpha, beta;
    ASSERT_OK(msfreq_simulator_set_copying(simulator, 0.3, 1, failure));
    msfreq_model *limit = limit_of(simulator, &shift);
    const double shares[] = {0.7692, 0.1154, 0.0427, 0.0214};
    for (uint64_t k = 0; k < 4; k++)
        ASSERT_NEAR(value_at(limit, MSFREQ_PMF, k + (uint64_t)shift), shares[k], 5e-5);
    ASSERT_NEAR(msfreq_model_parameter(limit, "rho"), msfreq_theory_copying_exponent(0.3), 1e-12);
    ASSERT_OK(msfreq_theory_copying_parameter(limit, &p, failure));
    ASSERT_NEAR(p, 0.3, 1e-12);
    ASSERT_FAILS(msfreq_theory_mixed_parameters(limit, &alpha, &beta, failure),
                 MSFREQ_ERROR_ARGUMENT, "negative gamma");
    msfreq_model_free(limit);

    for (int halves = 0; halves <= 2; halves++) {
        ASSERT_OK(msfreq_simulator_set_mixed(simulator, halves / 2.0, 0.2, failure));
        limit = limit_of(simulator, &shift);
        ASSERT_NEAR(value_at(limit, MSFREQ_FREQUENCY_TAIL, 0), 0.2, 1e-9);
        ASSERT_OK(msfreq_theory_mixed_parameters(limit, &alpha, &beta, failure));
        ASSERT_NEAR(alpha, halves / 2.0, 1e-12);
        ASSERT_NEAR(beta, 0.2, 1e-12);
        msfreq_model_free(limit);
    }
    ASSERT_OK(msfreq_simulator_set_barabasi_albert(simulator, 2, 1, 0, failure));
    limit = limit_of(simulator, &shift);
    ASSERT_NEAR(value_at(limit, MSFREQ_PMF, 5), 2.0 * 2 * 3 / (5 * 6 * 7), 1e-10);
    msfreq_model_free(limit);

    ASSERT_OK(msfreq_simulator_set_power_kernel(simulator, 0.5, 0, 0.1, failure));
    ASSERT_FAILS(msfreq_theory_limit(simulator, &limit, &shift, failure), MSFREQ_ERROR_ARGUMENT,
                 "linear kernel");
    ASSERT_OK(msfreq_simulator_set_copying(simulator, 0, 1, failure));
    ASSERT_FAILS(msfreq_theory_limit(simulator, &limit, &shift, failure), MSFREQ_ERROR_ARGUMENT,
                 "no limit");
    limit = MODEL(MSFREQ_POWER_LAW, 1, UINT64_MAX, 1.9);
    ASSERT_FAILS(msfreq_theory_copying_parameter(limit, &p, failure), MSFREQ_ERROR_DIVERGES,
                 "above 2");
    ASSERT_FAILS(msfreq_simulator_set_model_kernel(simulator, limit, failure),
                 MSFREQ_ERROR_DIVERGES, "theta");
    msfreq_model_free(limit);
    msfreq_simulator_free(simulator);
}
END_TEST

static double field(double p, msfreq_mean_field quantity, double point)
{
    ASSERT_OK(msfreq_theory_mean_field(p, 1, quantity, &point, 1, &point, failure));
    return point;
}

START_TEST(the_mean_field_formulas_agree)
{
    ASSERT_NEAR(field(0.5, MSFREQ_FIELD_TRAJECTORY, 100), 9, 1e-12);
    for (int quarters = 1; quarters <= 4; quarters++) {
        const double p = quarters / 4.0, k = field(p, MSFREQ_FIELD_TRAJECTORY, 50);
        ASSERT_NEAR(field(p, MSFREQ_FIELD_TAIL, k), 1 / 50.0, 1e-12);
        const double fall =
            field(p, MSFREQ_FIELD_TAIL, k - 1e-4) - field(p, MSFREQ_FIELD_TAIL, k + 1e-4);
        ASSERT_NEAR(field(p, MSFREQ_FIELD_DENSITY, k), fall / 2e-4, 1e-9);
    }
    double point = NAN;
    ASSERT_FAILS(msfreq_theory_mean_field(0.5, 1, MSFREQ_FIELD_TAIL, &point, 1, &point, failure),
                 MSFREQ_ERROR_ARGUMENT, "finite");
}
END_TEST

/* The exact mean differs from x_j(t) by about 1 part in j, well inside the noise of these runs. */
START_TEST(mean_trajectories_match_the_mean_field)
{
    static constexpr int RUNS = 1500;
    const uint64_t pages[] = {100, 400}, times[] = {400, 1500, 5000};
    double sums[6] = {}, squares[6] = {};
    msfreq_simulator *simulator = msfreq_simulator_new();
    ASSERT_OK(msfreq_simulator_set_copying(simulator, 0.4, 1, failure));
    for (uint64_t seed = 0; seed < RUNS; seed++) {
        uint64_t degrees[6];
        ASSERT_OK(msfreq_simulator_restart(simulator, failure));
        ASSERT_OK(msfreq_simulator_set_seed(simulator, seed, failure));
        ASSERT_OK(msfreq_simulator_trace(simulator, pages, 2, times, 3, degrees, 6, failure));
        for (size_t i = 0; i < 6; i++) {
            sums[i] += (double)degrees[i];
            squares[i] += (double)(degrees[i] * degrees[i]);
        }
    }
    for (size_t i = 0; i < 6; i++) {
        const uint64_t time = times[i / 2], page = pages[i % 2];
        const double mean = sums[i] / RUNS, error = sqrt((squares[i] / RUNS - mean * mean) / RUNS);
        ASSERT_NEAR(mean, field(0.4, MSFREQ_FIELD_TRAJECTORY, (double)time / (double)page),
                    3.5 * error);
    }
    msfreq_simulator_free(simulator);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("theory", tables_match_the_exact_limits, a_model_regrows_within_its_range,
                 pieces_follow_a_model_to_seven_digits, the_limits_have_their_known_values,
                 the_mean_field_formulas_agree, mean_trajectories_match_the_mean_field);
}
