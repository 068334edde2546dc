/* The simulator's views of one history agree, and it refuses what it cannot do. */
#include "growing.h"

enum {
    STEPS = 3000
};

START_TEST(a_seed_fixes_the_history_however_it_is_split_or_kept)
{
    for (int process = 0; process < SAMPLE_PROCESSES; process++) {
        msfreq_simulator *whole = sample_process(process), *split = sample_process(process);
        const link_list all = grow_links(whole, STEPS);
        uint64_t seen = 0;
        for (uint64_t taken = 0, steps = 0; taken < STEPS; taken += steps) {
            steps = steps + 1 < STEPS - taken ? steps + 1 : STEPS - taken;
            const link_list part = grow_links(split, steps);
            ck_assert(!memcmp(part.sources, all.sources + seen, part.length * sizeof seen));
            ck_assert(!memcmp(part.targets, all.targets + seen, part.length * sizeof seen));
            seen += part.length;
            free(part.sources);
        }
        ck_assert_uint_eq(seen, all.length);
        ck_assert_uint_eq(msfreq_simulator_links(whole), all.length);
        ASSERT_OK(msfreq_simulator_restart(split, failure));
        ASSERT_OK(msfreq_simulator_advance(split, STEPS, failure));
        assert_same_table(whole, split);
        free(all.sources);
        msfreq_simulator_free(whole);
        msfreq_simulator_free(split);
    }
}
END_TEST

START_TEST(links_degrees_trajectories_and_table_agree)
{
    static uint64_t items[STEPS], degrees[STEPS], counted[STEPS], traced[2 * STEPS];
    for (uint64_t i = 0; i < STEPS; i++)
        items[i] = i + 1;
    for (int process = 0; process < SAMPLE_PROCESSES; process++) {
        msfreq_simulator *simulator = sample_process(process);
        const link_list links = grow_links(simulator, STEPS);
        const uint64_t born = msfreq_simulator_items(simulator);
        for (uint64_t i = 0; i < STEPS; i++)
            counted[i] = process == 5 && i < born ? 2 : 0; /* born at 3, by one link */
        for (uint64_t i = 0; i < links.length; i++) {
            counted[links.targets[i] - 1]++;
            counted[links.sources[i] - 1] += process >= 6 && process <= 8;
        }
        ASSERT_OK(msfreq_simulator_degrees(simulator, degrees, STEPS, failure));
        ck_assert(!memcmp(degrees, counted, born * sizeof *degrees));
        msfreq_dataset *table = table_of(simulator), *from_degrees;
        ASSERT_OK(msfreq_dataset_from_degrees(degrees, born, &from_degrees, failure));
        assert_same_dataset(table, from_degrees);

        ASSERT_OK(msfreq_simulator_restart(simulator, failure));
        free(grow_links(simulator, 700).sources);
        ASSERT_OK(msfreq_simulator_trace(simulator, items, STEPS, (uint64_t[]){900, STEPS}, 2,
                                         traced, 2 * STEPS, failure));
        ck_assert(!memcmp(traced + STEPS, counted, sizeof counted));
        ck_assert(traced[0] > 0 && traced[900] == 0);
        msfreq_dataset_free(table);
        msfreq_dataset_free(from_degrees);
        free(links.sources);
        msfreq_simulator_free(simulator);
    }
}
END_TEST

START_TEST(graphs_have_no_loops_and_repeat_only_when_allowed)
{
    static uint64_t last_source[STEPS + 1];
    for (int process = 7; process <= 9; process++) {
        msfreq_simulator *simulator = sample_process(process);
        const link_list links = grow_links(simulator, STEPS);
        uint64_t faults = 0;
        memset(last_source, 0, sizeof last_source);
        for (uint64_t i = 0; i < links.length; i++) {
            faults += links.sources[i] == links.targets[i] ||
                      last_source[links.targets[i]] == links.sources[i];
            last_source[links.targets[i]] = links.sources[i];
        }
        ck_assert_uint_eq(faults, 0);
        for (uint64_t i = 0; i < 29 && process < 9; i++)
            ck_assert(links.sources[i] == i + 2 && links.targets[i] == (process == 7 ? 1 : i + 1));
        free(links.sources);
        msfreq_simulator_free(simulator);
    }
}
END_TEST

static void assert_grows(msfreq_simulator *simulator, msfreq_status setting, const char *rows)
{
    ASSERT_OK(setting);
    ASSERT_OK(msfreq_simulator_advance(simulator, 100, failure));
    msfreq_dataset *table = table_of(simulator);
    assert_rows(table, rows);
    msfreq_dataset_free(table);
    ASSERT_OK(msfreq_simulator_restart(simulator, failure));
}

START_TEST(the_ends_of_each_range_are_certain)
{
    msfreq_simulator *s = msfreq_simulator_new();
    assert_grows(s, msfreq_simulator_set_mixed(s, 0.5, 0, failure), "100:1");
    assert_grows(s, msfreq_simulator_set_mixed(s, 0.5, 1, failure), "1:100");
    assert_grows(s, msfreq_simulator_set_copying(s, 0, 2, failure), "0:99 198:1");
    assert_grows(s, msfreq_simulator_set_independent(s, 0, failure), "0:100");
    assert_grows(s, msfreq_simulator_set_independent(s, 1, failure), "99:100");
    assert_grows(s, msfreq_simulator_set_barabasi_albert(s, 99, 1, 0, failure), "99:100");
    assert_grows(s,
                 msfreq_simulator_set_table_kernel(s, (double[]){1e100, 1e-100, 0}, 3, 0, failure),
                 "1:1 3:33");
    msfreq_model *single = MODEL(MSFREQ_POWER_LAW, 7, 7, 2);
    assert_grows(s, msfreq_simulator_set_model_kernel(s, single, failure), "7:100");
    msfreq_model_free(single);
    msfreq_simulator_free(s);
}
END_TEST

static int32_t count_and_cancel(void *context, const uint64_t *, const uint64_t *, uint64_t length)
{
    *(uint64_t *)context += length;
    return 1;
}

START_TEST(a_cancelled_run_can_go_on)
{
    msfreq_simulator *steady = sample_process(2), *halting = sample_process(2);
    uint64_t links = 0, stops = 0;
    ASSERT_OK(msfreq_simulator_advance(steady, STEPS, failure));
    ASSERT_OK(msfreq_simulator_set_progress(halting, cancel_at_once, nullptr, failure));
    ASSERT_FAILS(msfreq_simulator_advance(halting, STEPS, failure), MSFREQ_ERROR_CANCELLED, "");
    ASSERT_OK(msfreq_simulator_set_progress(halting, nullptr, nullptr, failure));
    ASSERT_OK(msfreq_simulator_set_link_callback(halting, count_and_cancel, &links, failure));
    while (msfreq_simulator_advance(halting, STEPS - msfreq_simulator_steps(halting), failure) ==
           MSFREQ_ERROR_CANCELLED)
        stops++;
    ck_assert_uint_gt(stops, 10);
    ck_assert_uint_eq(links, 40 * (STEPS - 1));
    assert_same_table(steady, halting);
    msfreq_simulator_free(steady);
    msfreq_simulator_free(halting);
}
END_TEST

#define REFUSES(call, words) ASSERT_FAILS(call, MSFREQ_ERROR_ARGUMENT, words)

START_TEST(bad_requests_are_refused)
{
    msfreq_simulator *s = msfreq_simulator_new();
    uint64_t room[4] = {2, 1}, length;
    REFUSES(msfreq_simulator_set_mixed(s, NAN, 0.1, failure), "alpha");
    REFUSES(msfreq_simulator_set_mixed(nullptr, 1, 0.1, failure), "NULL");
    REFUSES(msfreq_simulator_set_copying(s, 0.5, 0, failure), "at least 1 link");
    REFUSES(msfreq_simulator_set_power_kernel(s, 1, -1, 0.1, failure), "above -1");
    REFUSES(msfreq_simulator_set_power_kernel(s, 1, INFINITY, 0.1, failure), "at most");
    REFUSES(msfreq_simulator_set_table_kernel(s, (double[]){1, -1}, 2, 0.1, failure), "degree 2");
    REFUSES(msfreq_simulator_set_repeats(s, 1, failure), "Barabasi-Albert");
    REFUSES(msfreq_simulator_advance_links(s, 5, room, nullptr, 4, &length, failure), "room for 4");
    REFUSES(msfreq_simulator_trace(s, room, 2, room, 1, room + 2, 2, failure), "items must");
    REFUSES(msfreq_simulator_trace(s, room, 1, room, 2, room + 2, 2, failure), "times must");
    ASSERT_FAILS(msfreq_simulator_advance(s, UINT64_MAX, failure), MSFREQ_ERROR_LIMIT, "steps");
    ASSERT_OK(msfreq_simulator_advance(s, 3, failure));
    REFUSES(msfreq_simulator_set_seed(s, 2, failure), "restart");
    REFUSES(msfreq_simulator_degrees(s, room, 4, failure), "only its table");
    REFUSES(msfreq_simulator_advance_links(s, 1, room, nullptr, 4, &length, failure), "only its");

    ASSERT_OK(msfreq_simulator_restart(s, failure));
    ASSERT_OK(msfreq_simulator_set_barabasi_albert(s, 5, 1, 0, failure));
    REFUSES(msfreq_simulator_set_start(s, MSFREQ_START_STAR, 4, failure), "at least 5");
    REFUSES(msfreq_simulator_set_start(s, (msfreq_start_graph)3, 0, failure), "no starting");
    ASSERT_FAILS(msfreq_simulator_advance(s, 900000000000, failure), MSFREQ_ERROR_LIMIT, "links");
    ASSERT_OK(msfreq_simulator_set_keep_items(s, 1, failure));
    ASSERT_FAILS(msfreq_simulator_advance(s, 5000000000, failure), MSFREQ_ERROR_LIMIT, "items");
    ck_assert_uint_eq(msfreq_simulator_steps(s), 0);
    msfreq_simulator_free(s);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("simulator", a_seed_fixes_the_history_however_it_is_split_or_kept,
                 links_degrees_trajectories_and_table_agree,
                 graphs_have_no_loops_and_repeat_only_when_allowed,
                 the_ends_of_each_range_are_certain, a_cancelled_run_can_go_on,
                 bad_requests_are_refused);
}
