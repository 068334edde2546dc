/* Fails each request for memory or a thread in turn, in every flow of growth. */
#include "growing.h"
#include "shortage.h"

#include "input/settings/reader.h"

enum {
    STEPS = 2000
};

START_TEST(a_run_goes_on_after_any_shortage)
{
    for (int process = 0; process < SAMPLE_PROCESSES; process++) {
        msfreq_simulator *steady = sample_process(process), *halting = sample_process(process);
        ASSERT_OK(msfreq_simulator_advance(steady, STEPS, failure));
        ASSERT_OK(msfreq_simulator_set_keep_items(halting, 1, failure));
        long request = 0;
        for (;; request++) {
            ASSERT_OK(msfreq_simulator_restart(halting, failure));
            atomic_store(&requests_left, request);
            const msfreq_status status = msfreq_simulator_advance(halting, STEPS, failure);
            if (atomic_exchange(&requests_left, -1) >= 0)
                break;
            ck_assert_int_eq(status, MSFREQ_ERROR_MEMORY);
            ASSERT_OK(msfreq_simulator_advance(halting, STEPS - msfreq_simulator_steps(halting),
                                               failure));
            assert_same_table(steady, halting);
        }
        ck_assert_int_gt(request, 8);
        msfreq_simulator_free(steady);
        msfreq_simulator_free(halting);
    }
}
END_TEST

/* A flow gives one number. */
static void survive_each_shortage(msfreq_status (*flow)(const void *, double *), const void *input)
{
    double expected = NAN;
    ASSERT_OK(flow(input, &expected));
    long refused = 0;
    for (long request = 0, left = -1; left < 0; request++) {
        double result = NAN;
        atomic_store(&requests_left, request);
        const msfreq_status status = flow(input, &result);
        left = atomic_exchange(&requests_left, -1);
        ck_assert(status == MSFREQ_OK ? result == expected : status == MSFREQ_ERROR_MEMORY);
        refused += status != MSFREQ_OK;
    }
    ck_assert_int_gt(refused, 8);
}

static msfreq_status run_market(const void *market, double *inequality)
{
    msfreq_worlds *worlds;
    const msfreq_status status = msfreq_market_run(market, &worlds, failure);
    *inequality = msfreq_worlds_inequality(worlds);
    msfreq_worlds_free(worlds);
    return status;
}

static msfreq_status measure_source(const void *source, double *exponent)
{
    msfreq_reader *reader = msfreq_reader_new();
    msfreq_analyser *analyser = msfreq_analyser_new();
    msfreq_events *events = nullptr;
    msfreq_kernel *kernel = nullptr;
    msfreq_status status = MSFREQ_ERROR_MEMORY;
    msfreq_counter *initial = msfreq_counter_new();
    if (reader && analyser && initial &&
        msfreq_counter_add_integers(initial, (uint64_t[]){4, 999}, nullptr, 2, failure) ==
            MSFREQ_OK) {
        msfreq_analyser_set_windows(analyser, 2, failure);
        reader->block_bytes = 500;
        reader->threads = 3;
        status = msfreq_reader_read_events(reader, source, &events, nullptr, failure);
    }
    if (status == MSFREQ_OK)
        status = msfreq_analyser_measure_from(analyser, events, initial, &kernel, failure);
    msfreq_analysis *growth = nullptr;
    if (status == MSFREQ_OK)
        status = msfreq_kernel_analyse(kernel, "power-law", &growth, failure);
    *exponent = msfreq_analysis_number(growth, "exponent");
    msfreq_analysis_free(growth);
    msfreq_counter_free(initial);
    msfreq_kernel_free(kernel);
    msfreq_events_free(events);
    msfreq_analyser_free(analyser);
    msfreq_reader_free(reader);
    return status;
}

static msfreq_status grow_with_traits(const void *settings, double *largest)
{
    msfreq_simulator *simulator = msfreq_simulator_copy(settings);
    msfreq_analysis *grown = nullptr;
    const msfreq_status status =
        simulator ? msfreq_simulator_analyse(simulator, STEPS, (uint64_t[]){1}, 1, &grown, failure)
                  : MSFREQ_ERROR_MEMORY;
    *largest = msfreq_analysis_number(grown, "dataset/max_degree");
    msfreq_analysis_free(grown);
    msfreq_simulator_free(simulator);
    return status;
}

START_TEST(markets_and_measurements_give_a_status_or_the_right_answer)
{
    msfreq_market *market = msfreq_market_new();
    ASSERT_OK(msfreq_market_set_threads(market, 3, failure));
    survive_each_shortage(run_market, market);
    msfreq_market_free(market);

    msfreq_simulator *simulator = sample_process(4);
    ASSERT_OK(msfreq_simulator_set_fitness(simulator, MSFREQ_FITNESS_GAMMA, 1, failure));
    survive_each_shortage(grow_with_traits, simulator);
    msfreq_simulator_free(simulator);

    static char text[1 << 14] = "source,target,time\n";
    for (size_t row = 0, used = strlen(text); row < 150; row++)
        used += (size_t)sprintf(text + used, "%zu,%s%zu,%zu\n", row,
                                row % 2 ? "a_key_that_is_long_" : "", row * row % 31, row * 7 % 50);
    msfreq_source *source = msfreq_source_new();
    ASSERT_OK(msfreq_source_add_memory(source, "in", text, strlen(text), failure));
    survive_each_shortage(measure_source, source);
    msfreq_source_free(source);
}
END_TEST

static msfreq_status measure_events(const void *events, double *exponent)
{
    msfreq_analyser *analyser = msfreq_analyser_new();
    msfreq_kernel *kernel = nullptr;
    const msfreq_status status = analyser
                                     ? msfreq_analyser_measure(analyser, events, &kernel, failure)
                                     : MSFREQ_ERROR_MEMORY;
    *exponent = msfreq_kernel_exponent(kernel);
    msfreq_kernel_free(kernel);
    msfreq_analyser_free(analyser);
    return status;
}

/* Many items at few moments make the shortest log that is first fitted on a sample. */
START_TEST(a_sampled_log_gives_a_status_or_the_right_answer)
{
    constexpr int EVENTS = 10000;
    constexpr int MOMENTS = 8;
    msfreq_simulator *simulator = msfreq_simulator_new();
    ASSERT_OK(msfreq_simulator_set_power_kernel(simulator, 0.8, 1, 0.5, failure));
    const link_list links = grow_links(simulator, EVENTS);
    static double times[EVENTS];
    for (int i = 0; i < EVENTS; i++)
        times[i] = floor((double)i * MOMENTS / EVENTS);
    msfreq_events *events;
    ASSERT_OK(msfreq_events_from_items(links.targets, times, links.length, &events, failure));
    survive_each_shortage(measure_events, events);
    msfreq_events_free(events);
    free(links.sources);
    msfreq_simulator_free(simulator);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("shortage", a_run_goes_on_after_any_shortage,
                 markets_and_measurements_give_a_status_or_the_right_answer,
                 a_sampled_log_gives_a_status_or_the_right_answer);
}
