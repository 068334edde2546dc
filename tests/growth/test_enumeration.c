/* Tiny runs: how often each list of degrees comes up, against the sum over all histories. The
 * histories are enumerated from the definitions, item by item. */
#include "growing.h"

#include "numeric/special.h"

static constexpr int MOST_ITEMS = 8;
static constexpr int MOST_OUTCOMES = 4096;
static constexpr int RUNS = 30000;

typedef struct state {
    uint64_t degrees[MOST_ITEMS], items;
} state;

static struct outcome {
    state result;
    double chance, seen;
} outcomes[MOST_OUTCOMES];
static size_t outcome_count;

static struct outcome *outcome_of(const state *result)
{
    size_t i = 0;
    while (i < outcome_count && memcmp(&outcomes[i].result, result, sizeof *result) != 0)
        i++;
    if (i == outcome_count) {
        ck_assert_uint_lt(outcome_count, MOST_OUTCOMES);
        outcomes[outcome_count++] = (struct outcome){.result = *result};
    }
    return &outcomes[i];
}

static state raised(state now, uint64_t item)
{
    now.degrees[item]++;
    return now;
}

static state with_item(state now, uint64_t degree)
{
    now.degrees[now.items++] = degree;
    return now;
}

/* The share of an item in the sum of degree^power + offset, with item `left_out` left out. */
static double share(const state *now, uint64_t item, double power, double offset, uint64_t left_out)
{
    double total = 0;
    for (uint64_t i = 0; i < now->items; i++)
        total += i == left_out ? 0 : pow((double)now->degrees[i], power) + offset;
    return item == left_out ? 0 : (pow((double)now->degrees[item], power) + offset) / total;
}

static void assert_frequencies(msfreq_simulator *simulator, uint64_t steps)
{
    ASSERT_OK(msfreq_simulator_set_keep_items(simulator, 1, failure));
    for (uint64_t seed = 0; seed < RUNS; seed++) {
        state result = {};
        if (msfreq_simulator_restart(simulator, failure) ||
            msfreq_simulator_set_seed(simulator, seed, failure) ||
            msfreq_simulator_advance(simulator, steps, failure) ||
            msfreq_simulator_degrees(simulator, result.degrees, MOST_ITEMS, failure))
            ck_abort_msg("%s", msfreq_error_message(failure));
        result.items = msfreq_simulator_items(simulator);
        outcome_of(&result)->seen++;
    }
    double statistic = 0, total = 0, expected = 0, seen = 0;
    unsigned cells = 0;
    for (size_t i = 0; i < outcome_count; i++) {
        ck_assert(outcomes[i].chance > 0 || outcomes[i].seen == 0);
        total += outcomes[i].chance;
        expected += RUNS * outcomes[i].chance;
        seen += outcomes[i].seen;
        if (expected >= 20) {
            statistic += (seen - expected) * (seen - expected) / expected;
            cells++;
            expected = seen = 0;
        }
    }
    ASSERT_NEAR(total, 1, 1e-12);
    ck_assert_uint_gt(cells, 5);
    ck_assert_double_gt(msf_chi_squared_tail(statistic, cells - 1), 1e-3);
    outcome_count = 0;
    msfreq_simulator_free(simulator);
}

typedef struct kernel {
    double alpha, power, offset, beta;
} kernel;

static void enumerate_kernel(const kernel *rule, state now, int steps, double chance)
{
    if (steps == 0) {
        outcome_of(&now)->chance += chance;
        return;
    }
    enumerate_kernel(rule, with_item(now, 1), steps - 1, chance * (now.items ? rule->beta : 1));
    for (uint64_t i = 0; i < now.items; i++) {
        const double choice = rule->alpha * share(&now, i, rule->power, rule->offset, MOST_ITEMS) +
                              (1 - rule->alpha) / (double)now.items;
        enumerate_kernel(rule, raised(now, i), steps - 1, chance * (1 - rule->beta) * choice);
    }
}

START_TEST(mixed_and_kernel)
{
    for (int thirds = 0; thirds <= 3; thirds++) {
        msfreq_simulator *simulator = msfreq_simulator_new();
        ASSERT_OK(msfreq_simulator_set_mixed(simulator, thirds / 3.0, 0.3, failure));
        enumerate_kernel(&(kernel){thirds / 3.0, 1, 0, 0.3}, (state){}, 7, 1);
        assert_frequencies(simulator, 7);
    }
    msfreq_simulator *simulator = msfreq_simulator_new();
    ASSERT_OK(msfreq_simulator_set_power_kernel(simulator, 1.7, -0.5, 0.4, failure));
    enumerate_kernel(&(kernel){1, 1.7, -0.5, 0.4}, (state){}, 7, 1);
    assert_frequencies(simulator, 7);
}
END_TEST

typedef struct graph_rule {
    double uniform, power;
    bool is_undirected, is_distinct;
} graph_rule;

/* Each page makes two links, both by the degrees from before it came. */
static void enumerate_pages(const graph_rule *rule, state now, uint64_t pages, double chance)
{
    if (now.items == pages) {
        outcome_of(&now)->chance += chance;
        return;
    }
    const double any = rule->uniform / (double)now.items, rest = 1 - rule->uniform;
    for (uint64_t i = 0; i < now.items; i++)
        for (uint64_t k = 0; k < now.items; k++) {
            const double first = any + rest * share(&now, i, rule->power, 0, MOST_ITEMS);
            const double second =
                any + rest * share(&now, k, rule->power, 0, rule->is_distinct ? i : MOST_ITEMS);
            enumerate_pages(rule, with_item(raised(raised(now, i), k), rule->is_undirected ? 2 : 0),
                            pages, chance * first * second);
        }
}

START_TEST(copying)
{
    msfreq_simulator *simulator = msfreq_simulator_new();
    ASSERT_OK(msfreq_simulator_set_copying(simulator, 0.4, 2, failure));
    enumerate_pages(&(graph_rule){.uniform = 0.4, .power = 1}, (state){{2, 0}, 2}, 5, 1);
    assert_frequencies(simulator, 5);
}
END_TEST

/* At power 5 the hub of a star is drawn nearly every time, so redrawing has to give way. */
START_TEST(barabasi_albert)
{
    const state starts[] = {{{3, 3, 3, 3}, 4}, {{3, 1, 1, 1}, 4}, {{1, 2, 2, 1}, 4}};
    for (int start = 0; start < 3; start++) {
        const graph_rule rule = {0, start == MSFREQ_START_STAR ? 5 : 1, true, start != 2};
        msfreq_simulator *simulator = msfreq_simulator_new();
        ASSERT_OK(msfreq_simulator_set_barabasi_albert(simulator, 2, rule.power, 0, failure));
        ASSERT_OK(msfreq_simulator_set_start(simulator, (msfreq_start_graph)start, 4, failure));
        ASSERT_OK(msfreq_simulator_set_repeats(simulator, !rule.is_distinct, failure));
        enumerate_pages(&rule, starts[start], 6, 1);
        assert_frequencies(simulator, 6);
    }
}
END_TEST

START_TEST(independent)
{
    for (unsigned links = 0; links < 1 << 12; links++) {
        state result = {.items = 4};
        for (unsigned pair = 0; pair < 12; pair++)
            result.degrees[pair / 3] += links >> pair & 1;
        const int count = __builtin_popcount(links);
        outcome_of(&result)->chance += pow(0.3, count) * pow(0.7, 12 - count);
    }
    msfreq_simulator *simulator = msfreq_simulator_new();
    ASSERT_OK(msfreq_simulator_set_independent(simulator, 0.3, failure));
    assert_frequencies(simulator, 4);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("enumeration", mixed_and_kernel, copying, barabasi_albert, independent);
}
