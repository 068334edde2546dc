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
    msfreq_events *events = NULL;
    msfreq_kernel *kernel = NULL;
    msfreq_status status = MSFREQ_ERROR_MEMORY;
    if (reader && analyser) {
        reader->block_bytes = 500;
        reader->threads = 3;
        status = msfreq_reader_read_events(reader, source, &events, NULL, failure);
    }
    if (status == MSFREQ_OK)
        status = msfreq_analyser_measure(analyser, events, &kernel, failure);
    *exponent = msfreq_kernel_exponent(kernel);
    msfreq_kernel_free(kernel);
    msfreq_events_free(events);
    msfreq_analyser_free(analyser);
    msfreq_reader_free(reader);
    return status;
}

START_TEST(markets_and_measurements_give_a_status_or_the_right_answer)
{
    msfreq_market *market = msfreq_market_new();
    ASSERT_OK(msfreq_market_set_threads(market, 3, failure));
    survive_each_shortage(run_market, market);
    msfreq_market_free(market);

    static char text[1 << 14] = "item,time\n";
    for (size_t row = 0, used = strlen(text); row < 300; row++)
        used += (size_t)sprintf(text + used, "%s%zu,%zu\n", row % 2 ? "a_key_that_is_long_" : "",
                                row * row % 31, row * 7 % 50);
    msfreq_source *source = msfreq_source_new();
    ASSERT_OK(msfreq_source_add_memory(source, "in", text, strlen(text), failure));
    survive_each_shortage(measure_source, source);
    msfreq_source_free(source);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("shortage", a_run_goes_on_after_any_shortage,
                 markets_and_measurements_give_a_status_or_the_right_answer);
}
