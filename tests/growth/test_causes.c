/* Degree, fitness and age, told apart in events from a generator that is not the simulator. */
#include "growing.h"
#include "plain_generator.h"

#include <stdio.h>
#include <string.h>

#define NUMBER(path) msfreq_analysis_number(growth, path)

static msfreq_analysis *explain_events(msfreq_events *events, const msfreq_counter *initial,
                                       const char *since, uint64_t windows, uint32_t threads)
{
    msfreq_analyser *settings = msfreq_analyser_new();
    ASSERT_OK(msfreq_analyser_set_since(settings, since, failure));
    ASSERT_OK(msfreq_analyser_set_windows(settings, windows, failure));
    ASSERT_OK(msfreq_analyser_set_threads(settings, threads, failure));
    msfreq_analyser *analyser = msfreq_analyser_copy(settings);
    msfreq_kernel *kernel;
    msfreq_analysis *growth;
    ASSERT_OK(msfreq_analyser_measure_from(analyser, events, initial, &kernel, failure));
    msfreq_events_free(events);
    ASSERT_OK(msfreq_kernel_analyse(kernel, "power-law", &growth, failure));
    msfreq_kernel_free(kernel);
    msfreq_analyser_free(analyser);
    msfreq_analyser_free(settings);
    return growth;
}

static msfreq_events *events_from(const plain_log *made, size_t first)
{
    msfreq_events *events;
    ASSERT_OK(msfreq_events_from_items(made->items + first, made->times + first,
                                       made->length - first, &events, failure));
    return events;
}

static msfreq_analysis *explain(truth given, size_t length, uint64_t seed, const char *since,
                                uint64_t windows)
{
    plain_log made = plain_events(given, length, seed);
    msfreq_analysis *growth = explain_events(events_from(&made, 0), nullptr, since, windows, 1);
    free_plain_log(&made);
    return growth;
}

static bool covers(const msfreq_analysis *growth, double exponent)
{
    return NUMBER("lower") <= exponent && exponent <= NUMBER("upper");
}

static bool is_full(void)
{
    return getenv("MSFREQ_FULL_CALIBRATION");
}

/* The first five are of the model's own form. */
static const truth CAUSES[] = {{.gamma_shape = 0},
                               {.gamma_shape = 1},
                               {.age_power = 0.7},
                               {.gamma_shape = 2, .age_power = 0.7},
                               {.gamma_shape = 5},
                               {.log_normal_sigma = 1},
                               {.log_normal_sigma = 1, .age_power = 0.7},
                               {.lifetime = 2000}};

START_TEST(the_true_causes_are_chosen_and_give_the_true_exponent)
{
    static const double TOLERANCES[] = {0.03, 0.06, 0.15};
    for (size_t kind = 0; kind < sizeof CAUSES / sizeof *CAUSES; kind++) {
        truth given = CAUSES[kind];
        const bool has_fitness = given.gamma_shape || given.log_normal_sigma > 0;
        const bool has_age = given.age_power > 0 || given.lifetime > 0;
        const uint64_t runs = is_full() ? 30 : 1;
        double worst = 0;
        int covered = 0;
        for (uint64_t seed = kind; seed < kind + runs; seed++) {
            given.exponent = (double)(seed % 3) / 2;
            msfreq_analysis *growth = explain(given, 100000, seed, "", 1);
            worst = fmax(worst, fabs(NUMBER("exponent") - given.exponent));
            covered += covers(growth, given.exponent);
            ck_assert(NUMBER("fitness/chosen") == has_fitness &&
                      NUMBER("ageing/chosen") == has_age);
            ck_assert(NUMBER("echoes") == 0);
            ck_assert((strcmp(msfreq_analysis_text(growth, "finding"), "yes") == 0) ==
                      (given.exponent > 0));
            if (given.gamma_shape)
                ASSERT_NEAR(NUMBER("fitness/spread") * sqrt(given.gamma_shape), 1, 0.2);
            msfreq_analysis_free(growth);
        }
        if (is_full())
            printf("kind %zu: largest error %.3f, %d of 30 covered\n", kind, worst, covered);
        ck_assert_double_lt(worst, TOLERANCES[has_fitness + has_age]);
    }
}
END_TEST

START_TEST(intervals_cover_the_truth)
{
    const uint64_t runs = is_full() ? 600 : 60;
    uint64_t covered = 0;
    for (uint64_t seed = 0; seed < runs; seed++) {
        truth given = CAUSES[seed % 5];
        given.exponent = (double)(seed % 3) / 2;
        msfreq_analysis *growth = explain(given, 3000, seed, "", 1);
        covered += covers(growth, given.exponent);
        const bool is_wide = NUMBER("upper") - NUMBER("lower") >= 0.25;
        ck_assert(!is_wide == !strstr(msfreq_analysis_verdict(growth), "cannot separate"));
        msfreq_analysis_free(growth);
    }
    if (is_full())
        printf("3,000 events: %d of 600 covered\n", (int)covered);
    ck_assert_uint_ge(10 * covered, 9 * runs);
}
END_TEST

/* Two gammas would leave a bias of 0.04 here. */
START_TEST(log_normal_fitness_with_ageing_leaves_little_bias)
{
    double mean = 0;
    for (uint64_t seed = 100; seed < 104; seed++) {
        msfreq_analysis *growth = explain(CAUSES[6], 100000, seed, "", 1);
        mean += NUMBER("exponent") / 4;
        msfreq_analysis_free(growth);
    }
    ASSERT_NEAR(mean, 0, 0.022);
}
END_TEST

START_TEST(ageing_that_is_steep_from_birth_leaves_little_bias)
{
    const truth given = {.exponent = 0.5, .gamma_shape = 2, .age_power = 1.2, .age_offset = 30};
    msfreq_analysis *growth = explain(given, 400000, 1, "", 1);
    ASSERT_NEAR(NUMBER("exponent"), 0.5, 0.04);
    ck_assert(covers(growth, 0.5));
    msfreq_analysis_free(growth);
}
END_TEST

START_TEST(the_interval_allows_for_new_items_that_outweigh_their_rivals)
{
    const truth given = {.exponent = 0.2, .gamma_shape = 1, .age_power = 1, .age_offset = 3};
    msfreq_analysis *growth = explain(given, 100000, 1, "", 1);
    ck_assert(covers(growth, 0.2));
    msfreq_analysis_free(growth);
}
END_TEST

START_TEST(a_few_active_items_do_not_turn_fitness_into_degree)
{
    const truth given = {.exponent = 0.5, .gamma_shape = 2, .age_power = 2, .age_offset = 30};
    msfreq_analysis *growth = explain(given, 30000, 1, "", 1);
    ASSERT_NEAR(NUMBER("exponent"), 0.5, 0.08);
    msfreq_analysis_free(growth);
}
END_TEST

/* Such logs are the hardest, since fitness and degree can give exactly the same process. */
START_TEST(intervals_cover_where_items_draw_their_own_links)
{
    static const struct {
        const char *name;
        truth given;
    } CASES[] = {{"no fitness", {.gamma_shape = 0}},
                 {"fitness", {.gamma_shape = 2}},
                 {"lifetimes that differ", {.gamma_shape = 2, .life_spread = 0.7}}};
    static const double APPEALS[] = {12, 4, 1.3};
    const uint64_t runs = is_full() ? 10 : 1;
    for (size_t kind = 0; kind < 3 * sizeof CASES / sizeof *CASES; kind++) {
        truth given = CASES[kind / 3].given;
        given.exponent = (double)(kind % 3) / 2;
        given.age_power = 2;
        given.age_offset = 40;
        uint64_t covered = 0;
        double sum = 0, width = 0;
        for (uint64_t seed = 0; seed < runs; seed++) {
            plain_log made = independent_events(given, APPEALS[kind % 3], is_full() ? 10000 : 3000,
                                                1000000, seed);
            msfreq_analysis *growth = explain_events(events_from(&made, 0), nullptr, "", 1, 1);
            covered += covers(growth, given.exponent);
            sum += NUMBER("exponent");
            width += NUMBER("upper") - NUMBER("lower");
            ck_assert(!strstr(msfreq_analysis_verdict(growth), "hold their appeal") ==
                      (given.life_spread == 0));
            msfreq_analysis_free(growth);
            free_plain_log(&made);
        }
        if (is_full())
            printf("%s, exponent %g: mean %.2f, mean width %.2f, %d of 10 covered\n",
                   CASES[kind / 3].name, given.exponent, sum / 10, width / 10, (int)covered);
        ck_assert_msg(10 * covered >= 8 * runs, "%s, exponent %g", CASES[kind / 3].name,
                      given.exponent);
    }
}
END_TEST

typedef struct departure {
    const char *name;
    truth given;
    double tolerance;    /* of the exponent, where the data can give it */
    const char *verdict; /* a part of it */
} departure;

static const departure DEPARTURES[] = {
    {"bursts", {.echo = 0.5}, 0.03, "bursts"},
    {"bursts, both causes", {.echo = 0.5, .gamma_shape = 2, .age_power = 0.7}, 0.15, "bursts"},
    {"slow bursts, both causes",
     {.echo = 0.5, .echo_lag = 10, .gamma_shape = 2, .age_power = 0.7},
     0.25,
     "cannot separate"},
    {"a step", {.later_change = 0.4}, 0.03, "average over time"},
    {"a drift, fitness",
     {.later_change = -0.4, .changes = 20, .gamma_shape = 2},
     0.06,
     "average over time"},
    {"coarse times, both causes",
     {.tick = 700, .gamma_shape = 2, .age_power = 0.7},
     INFINITY,
     "coarse"},
    {"coarse times, bursts, fitness",
     {.tick = 700, .echo = 0.5, .gamma_shape = 2},
     INFINITY,
     "coarse"}};

START_TEST(bursts_drift_and_coarse_times_are_not_taken_for_causes)
{
    const uint64_t kinds = sizeof DEPARTURES / sizeof *DEPARTURES, runs = is_full() ? 12 : 2;
    uint64_t all_covered = 0;
    for (size_t kind = 0; kind < kinds; kind++) {
        const departure *row = &DEPARTURES[kind];
        double worst = 0, width = 0;
        uint64_t covered = 0;
        for (uint64_t seed = 1000 + kind; seed < 1000 + kind + runs; seed++) {
            const double average = (double)(seed % 3) / 2;
            truth given = row->given;
            given.exponent = average - given.later_change / 2;
            msfreq_analysis *growth = explain(given, 50000, seed, "", 1);
            worst = fmax(worst, fabs(NUMBER("exponent") - average));
            width += (NUMBER("upper") - NUMBER("lower")) / (double)runs;
            covered += covers(growth, average);
            ck_assert_msg(strstr(msfreq_analysis_verdict(growth), row->verdict), "%s", row->name);
            if (row->given.later_change != 0)
                ck_assert(NUMBER("ageing/chosen") == 0 && NUMBER("change/changed") == 1);
            msfreq_analysis_free(growth);
        }
        if (is_full())
            printf("%s: largest error %.3f, mean width %.2f, %d of 12 covered\n", row->name, worst,
                   width, (int)covered);
        ck_assert_msg(worst < row->tolerance && covered >= 3 * runs / 4, "%s", row->name);
        all_covered += covered;
    }
    ck_assert_uint_ge(10 * all_covered, 9 * kinds * runs);
}
END_TEST

/* Each moment here is one birth or one choice, even for a hub with a large share of the links. */
START_TEST(a_burst_that_has_its_moment_to_itself_is_one_choice)
{
    msfreq_analysis *growth = explain((truth){.exponent = 1, .echo = 0.5}, 20000, 1, "", 1);
    ck_assert_double_eq(NUMBER("attachments") - NUMBER("echoes"),
                        NUMBER("moments") - NUMBER("dataset/items"));
    msfreq_analysis_free(growth);
}
END_TEST

/* An item that has a large share of the links gets several in a long moment by chance alone. */
START_TEST(chance_ties_are_not_taken_for_bursts)
{
    msfreq_analysis *growth = explain((truth){.exponent = 1, .tick = 200}, 50000, 1, "", 1);
    ck_assert(NUMBER("echoes") == 0 && NUMBER("is_steady") == 1);
    ASSERT_NEAR(NUMBER("exponent"), 1, 0.03);
    msfreq_analysis_free(growth);
}
END_TEST

START_TEST(bursts_and_coarse_times_give_one_result_for_any_order_and_names)
{
    plain_log made = plain_events((truth){.exponent = 0.5, .echo = 0.4, .tick = 100}, 5000, 1);
    msfreq_analysis *growth = explain_events(events_from(&made, 0), nullptr, "", 1, 1);
    ck_assert(NUMBER("echoes") > 0 && isfinite(NUMBER("untied_exponent")));
    uint64_t items[5000];
    double times[5000];
    for (size_t i = 0; i < made.length; i++) {
        items[i] = made.item_count - made.items[made.length - 1 - i];
        times[i] = made.times[made.length - 1 - i];
    }
    const plain_log reversed = {made.length, made.item_count, items, times, nullptr};
    msfreq_analysis *other = explain_events(events_from(&reversed, 0), nullptr, "", 1, 1);
    ck_assert(strcmp(msfreq_analysis_json(growth), msfreq_analysis_json(other)) == 0);
    msfreq_analysis_free(other);
    msfreq_analysis_free(growth);
    free_plain_log(&made);
}
END_TEST

START_TEST(a_kernel_with_an_offset_is_not_taken_for_fitness)
{
    msfreq_analysis *growth =
        explain((truth){.exponent = 1, .offset = 3, .age_power = 0.7}, 100000, 1, "", 1);
    ck_assert(NUMBER("fitness/chosen") == 0 && NUMBER("ageing/chosen") == 1 &&
              NUMBER("is_power") == 0);
    ASSERT_NEAR(NUMBER("kernel/4/rate") / NUMBER("kernel/0/rate"),
                (NUMBER("kernel/4/degree") + 3) / 4, 0.15);
    msfreq_analysis_free(growth);
    growth = explain((truth){.exponent = 1, .offset = 3}, 300000, 1, "", 1);
    ck_assert_ptr_null(strstr(msfreq_analysis_verdict(growth), "hold their appeal"));
    msfreq_analysis_free(growth);
}
END_TEST

START_TEST(windows_and_periods_follow_an_exponent_that_changes)
{
    truth given = {.exponent = 0.3, .later_change = 0.4, .gamma_shape = 2};
    msfreq_analysis *growth = explain(given, 40000, 1, "", 2);
    ck_assert(NUMBER("change/changed") == 1 && NUMBER("change/p_value") < 1e-6);
    ASSERT_NEAR(NUMBER("windows/0/exponent"), 0.3, 0.08);
    ASSERT_NEAR(NUMBER("windows/1/exponent"), 0.7, 0.08);
    ASSERT_NEAR(NUMBER("windows/1/start"), 20000, 300);
    msfreq_analysis_free(growth);
    growth = explain(given, 40000, 1, "20000", 1);
    ASSERT_NEAR(NUMBER("exponent"), 0.7, 0.06);
    msfreq_analysis_free(growth);

    given.later_change = 0;
    double statistics = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        growth = explain(given, 4000, seed, "", 4);
        statistics += NUMBER("change/statistic");
        msfreq_analysis_free(growth);
    }
    ASSERT_NEAR(statistics / 20, 3, 1.5); /* the mean of chi-squared, within 2.7 of its errors */
}
END_TEST

START_TEST(initial_degrees_that_reflect_fitness_do_not_bias_the_exponent)
{
    plain_log made = plain_events((truth){.exponent = 0.3, .gamma_shape = 1}, 80000, 1);
    msfreq_counter *initial = msfreq_counter_new();
    ASSERT_OK(msfreq_counter_add_integers(initial, made.items, nullptr, 40000, failure));
    msfreq_analysis *growth = explain_events(events_from(&made, 40000), initial, "", 1, 1);
    ck_assert(NUMBER("fitness/chosen") == 1 && NUMBER("ageing/chosen") == 0);
    ASSERT_NEAR(NUMBER("exponent"), 0.3, 0.1);
    msfreq_analysis *threaded = explain_events(events_from(&made, 40000), initial, "", 1, 3);
    ck_assert(strcmp(msfreq_analysis_json(growth), msfreq_analysis_json(threaded)) == 0);
    msfreq_analysis_free(threaded);
    msfreq_analysis_free(growth);
    msfreq_counter_free(initial);
    free_plain_log(&made);
}
END_TEST

/* Each event has a new user as its source, whose number is soon also that of some item. */
START_TEST(users_whose_numbers_match_items_are_not_taken_for_their_births)
{
    plain_log made = plain_events((truth){.exponent = 0.5, .gamma_shape = 1}, 5000, 1);
    uint64_t users[5000];
    for (size_t i = 0; i < made.length; i++)
        users[i] = i;
    msfreq_events *links;
    ASSERT_OK(msfreq_events_from_directed_links(users, made.items, made.times, made.length, &links,
                                                failure));
    msfreq_analysis *growth = explain_events(links, nullptr, "", 1, 1);
    msfreq_analysis *plain = explain_events(events_from(&made, 0), nullptr, "", 1, 1);
    ck_assert(strcmp(msfreq_analysis_json(growth), msfreq_analysis_json(plain)) == 0);
    msfreq_analysis_free(plain);
    msfreq_analysis_free(growth);
    free_plain_log(&made);
}
END_TEST

static int32_t count_down(void *left, uint64_t, uint64_t)
{
    return (*(long *)left)-- == 0;
}

START_TEST(it_can_be_cancelled_at_any_stage)
{
    plain_log made = plain_events((truth){.exponent = 0.5, .gamma_shape = 1}, 1000, 1);
    msfreq_events *events = events_from(&made, 0);
    msfreq_analyser *analyser = msfreq_analyser_new();
    ASSERT_OK(msfreq_analyser_set_windows(analyser, 2, failure));
    msfreq_kernel *kernel = nullptr;
    for (long calls = 0; !kernel; calls += 23) {
        long left = calls;
        ASSERT_OK(msfreq_analyser_set_progress(analyser, count_down, &left, failure));
        const msfreq_status status = msfreq_analyser_measure(analyser, events, &kernel, failure);
        ck_assert_int_eq(status, left < 0 ? MSFREQ_ERROR_CANCELLED : MSFREQ_OK);
    }
    msfreq_kernel_free(kernel);
    msfreq_analyser_free(analyser);
    msfreq_events_free(events);
    free_plain_log(&made);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("causes", the_true_causes_are_chosen_and_give_the_true_exponent,
                 intervals_cover_the_truth, log_normal_fitness_with_ageing_leaves_little_bias,
                 ageing_that_is_steep_from_birth_leaves_little_bias,
                 the_interval_allows_for_new_items_that_outweigh_their_rivals,
                 a_few_active_items_do_not_turn_fitness_into_degree,
                 intervals_cover_where_items_draw_their_own_links,
                 bursts_drift_and_coarse_times_are_not_taken_for_causes,
                 a_burst_that_has_its_moment_to_itself_is_one_choice,
                 chance_ties_are_not_taken_for_bursts,
                 bursts_and_coarse_times_give_one_result_for_any_order_and_names,
                 a_kernel_with_an_offset_is_not_taken_for_fitness,
                 windows_and_periods_follow_an_exponent_that_changes,
                 initial_degrees_that_reflect_fitness_do_not_bias_the_exponent,
                 users_whose_numbers_match_items_are_not_taken_for_their_births,
                 it_can_be_cancelled_at_any_stage);
}
