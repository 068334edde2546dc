#include "growing.h"

enum {
    ITEMS = 48,
    WORLDS = 8
};

static msfreq_worlds *run(const msfreq_market *market)
{
    msfreq_worlds *worlds;
    ASSERT_OK(msfreq_market_run(market, &worlds, failure));
    return worlds;
}

START_TEST(the_summaries_follow_their_definitions)
{
    msfreq_market *market = msfreq_market_new();
    msfreq_worlds *worlds = run(market);
    uint64_t choices[WORLDS][ITEMS], best[ITEMS], worst[ITEMS];
    for (uint64_t w = 0; w < WORLDS; w++)
        ASSERT_OK(msfreq_worlds_choices(worlds, w, choices[w], ITEMS, failure));
    ASSERT_OK(msfreq_worlds_ranks(worlds, best, worst, ITEMS, failure));
    double within = 0, across = 0;
    for (size_t i = 0; i < ITEMS; i++) {
        double lowest = ITEMS, highest = 1;
        for (size_t w = 0; w < WORLDS; w++) {
            double rank = 1;
            for (size_t k = 0; k < ITEMS; k++) {
                within += fabs((double)choices[w][i] - (double)choices[w][k]) / 1000;
                rank += choices[w][k] > choices[w][i];
            }
            for (size_t v = 0; v < WORLDS; v++)
                across += fabs((double)choices[w][i] - (double)choices[v][i]) / 1000;
            lowest = fmin(lowest, rank);
            highest = fmax(highest, rank);
        }
        ck_assert((double)best[i] == lowest && (double)worst[i] == highest);
    }
    ASSERT_NEAR(msfreq_worlds_inequality(worlds), within / (2 * ITEMS * WORLDS), 1e-12);
    ASSERT_NEAR(msfreq_worlds_unpredictability(worlds), across / (ITEMS * WORLDS * (WORLDS - 1)),
                1e-12);

    ASSERT_OK(msfreq_market_set_feedback(market, 0, failure));
    msfreq_worlds *without = run(market);
    ck_assert(msfreq_worlds_inequality(worlds) > 2 * msfreq_worlds_inequality(without));
    ck_assert(msfreq_worlds_unpredictability(worlds) > 2 * msfreq_worlds_unpredictability(without));
    msfreq_worlds_free(without);
    msfreq_worlds_free(worlds);
    msfreq_market_free(market);
}
END_TEST

/* Without feedback a share is that of the appeal. With equal appeals and linear feedback the market
 * is Pólya's urn, where two items' shares are uniform and so differ between worlds by 1/3. */
START_TEST(shares_match_theory_at_any_thread_count)
{
    msfreq_market *market = msfreq_market_new();
    double shares[3], unpredictability = 0;
    ASSERT_OK(msfreq_market_set_worlds(market, 2000, failure));
    ASSERT_OK(msfreq_market_set_items(market, (double[]){1, 1}, 2, failure));
    for (uint32_t threads = 1; threads <= 7; threads += 3) {
        ASSERT_OK(msfreq_market_set_threads(market, threads, failure));
        msfreq_worlds *worlds = run(market);
        ck_assert(threads == 1 || unpredictability == msfreq_worlds_unpredictability(worlds));
        unpredictability = msfreq_worlds_unpredictability(worlds);
        msfreq_worlds_free(worlds);
    }
    ASSERT_NEAR(unpredictability, 1.0 / 3, 0.012);
    ASSERT_OK(msfreq_market_set_items(market, (double[]){5, 2, 3}, 3, failure));
    ASSERT_OK(msfreq_market_set_feedback(market, 0, failure));
    msfreq_worlds *worlds = run(market);
    ASSERT_OK(msfreq_worlds_shares(worlds, nullptr, shares, 3, failure));
    ASSERT_NEAR(shares[0], 0.5, 0.0012);
    ASSERT_NEAR(shares[1], 0.2, 0.0012);
    msfreq_worlds_free(worlds);
    msfreq_market_free(market);
}
END_TEST

static int32_t cancel_second(void *context, uint64_t, uint64_t)
{
    return ++*(int *)context == 2;
}

START_TEST(bad_markets_are_refused_and_long_ones_can_be_cancelled)
{
    msfreq_market *market = msfreq_market_new();
    msfreq_worlds *worlds;
    int calls = 0;
    ASSERT_FAILS(msfreq_market_set_items(market, (double[]){1, 0}, 2, failure),
                 MSFREQ_ERROR_ARGUMENT, "item 2");
    ASSERT_FAILS(msfreq_market_set_feedback(market, NAN, failure), MSFREQ_ERROR_ARGUMENT, "0 to");
    ASSERT_OK(msfreq_market_set_visitors(market, UINT64_MAX, failure));
    ASSERT_FAILS(msfreq_market_run(market, &worlds, failure), MSFREQ_ERROR_LIMIT, "visits");
    ASSERT_OK(msfreq_market_set_visitors(market, 10000000000, failure));
    ASSERT_OK(msfreq_market_set_threads(market, 2, failure));
    ASSERT_OK(msfreq_market_set_progress(market, cancel_second, &calls, failure));
    ASSERT_FAILS(msfreq_market_run(market, &worlds, failure), MSFREQ_ERROR_CANCELLED, "");
    ck_assert_ptr_null(worlds);
    msfreq_market_free(market);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("market", the_summaries_follow_their_definitions,
                 shares_match_theory_at_any_thread_count,
                 bad_markets_are_refused_and_long_ones_can_be_cancelled);
}
