/* Growth with fitness and ageing, and copies of settings. */
#include "growing.h"

START_TEST(fitness_has_the_stated_law)
{
    static constexpr int ITEMS = 100000;
    static double fitness[ITEMS];
    /* The mean of the logarithm is digamma(k) - log k for a gamma, and -log(1 + spread^2) / 2. */
    static const double CASES[][3] = {{MSFREQ_FITNESS_GAMMA, 0.5, -0.13018},
                                      {MSFREQ_FITNESS_GAMMA, 1.41421, -1.27036},
                                      {MSFREQ_FITNESS_LOG_NORMAL, 1, -0.34657}};
    for (size_t i = 0; i < 3; i++) {
        msfreq_simulator *simulator = msfreq_simulator_new();
        ASSERT_OK(msfreq_simulator_set_fitness(simulator, (msfreq_fitness_law)CASES[i][0],
                                               CASES[i][1], failure));
        ASSERT_FAILS(msfreq_simulator_advance(simulator, 1, failure), MSFREQ_ERROR_ARGUMENT,
                     "only to the kernel");
        ASSERT_OK(msfreq_simulator_set_power_kernel(simulator, 1, 0, 1, failure));
        ASSERT_OK(msfreq_simulator_advance(simulator, ITEMS, failure));
        ASSERT_OK(msfreq_simulator_fitness(simulator, fitness, ITEMS, failure));
        double mean = 0, log_mean = 0;
        for (size_t item = 0; item < ITEMS; item++) {
            mean += fitness[item] / ITEMS;
            log_mean += log(fitness[item]) / ITEMS;
        }
        ASSERT_NEAR(mean, 1, 0.015);
        ASSERT_NEAR(log_mean, CASES[i][2], 0.025);
        msfreq_simulator_free(simulator);
    }
}
END_TEST

/* The fourth node chooses among a path of three, with degrees 1, 2, 1 and ages 3, 2, 1. */
START_TEST(a_link_goes_by_degree_times_fitness_times_age)
{
    static constexpr int RUNS = 20000;
    msfreq_simulator *simulator = msfreq_simulator_new();
    ASSERT_OK(msfreq_simulator_set_barabasi_albert(simulator, 1, 1, 0, failure));
    ASSERT_OK(msfreq_simulator_set_start(simulator, MSFREQ_START_PATH, 3, failure));
    ASSERT_OK(msfreq_simulator_set_fitness(simulator, MSFREQ_FITNESS_GAMMA, 1, failure));
    ASSERT_OK(msfreq_simulator_set_ageing(simulator, 2, 1, failure));
    double surplus[3] = {}, weighted = 0;
    for (uint64_t seed = 0; seed < RUNS; seed++) {
        ASSERT_OK(msfreq_simulator_restart(simulator, failure));
        ASSERT_OK(msfreq_simulator_set_seed(simulator, seed, failure));
        const link_list links = grow_links(simulator, 4);
        double fitness[4];
        ASSERT_OK(msfreq_simulator_fitness(simulator, fitness, 4, failure));
        const double rates[] = {fitness[0] / 16, 2 * fitness[1] / 9, fitness[2] / 4};
        for (size_t i = 0; i < 3; i++) {
            const double gap =
                (links.targets[2] == i + 1) - rates[i] / (rates[0] + rates[1] + rates[2]);
            surplus[i] += gap / RUNS;
            weighted += gap * fitness[i] / RUNS;
        }
        free(links.sources);
    }
    for (size_t i = 0; i < 3; i++)
        ASSERT_NEAR(surplus[i], 0, 0.01);
    ASSERT_NEAR(weighted, 0, 0.015);
    msfreq_simulator_free(simulator);
}
END_TEST

START_TEST(a_copy_has_the_same_history_however_it_is_advanced)
{
    enum {
        STEPS = 5000
    };
    for (int process = 3; process <= 8; process++) {
        msfreq_simulator *whole = sample_process(process);
        ASSERT_OK(msfreq_simulator_set_fitness(whole, MSFREQ_FITNESS_LOG_NORMAL, 1, failure));
        ASSERT_OK(msfreq_simulator_set_ageing(whole, 1, 10, failure));
        ASSERT_OK(msfreq_simulator_advance(whole, STEPS, failure));
        msfreq_simulator *parts = msfreq_simulator_copy(whole);
        ASSERT_OK(msfreq_simulator_advance(parts, 77, failure));
        uint64_t traced, degrees[STEPS];
        ASSERT_OK(msfreq_simulator_trace(parts, (uint64_t[]){1}, 1, (uint64_t[]){STEPS}, 1, &traced,
                                         1, failure));
        assert_same_table(whole, parts);
        ASSERT_OK(msfreq_simulator_degrees(whole, degrees, STEPS, failure));
        ck_assert_uint_eq(traced, degrees[0]);
        msfreq_simulator_free(whole);
        msfreq_simulator_free(parts);
    }
}
END_TEST

START_TEST(a_copy_of_a_market_outlives_it)
{
    msfreq_market *market = msfreq_market_new();
    ASSERT_OK(msfreq_market_set_items(market, (double[]){1, 5, 2}, 3, failure));
    msfreq_market *copy = msfreq_market_copy(market);
    msfreq_market_free(market);
    msfreq_analysis *worlds;
    ASSERT_OK(msfreq_market_analyse(copy, 0, &worlds, failure));
    ASSERT_NEAR(msfreq_analysis_number(worlds, "conditions/1/shares/1"), 5.0 / 8, 0.02);
    msfreq_analysis_free(worlds);
    msfreq_market_free(copy);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE(
        "traits", fitness_has_the_stated_law, a_link_goes_by_degree_times_fitness_times_age,
        a_copy_has_the_same_history_however_it_is_advanced, a_copy_of_a_market_outlives_it);
}
