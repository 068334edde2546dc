#include "samples.h"

START_TEST(smaller_samples_are_exact)
{
    const double scales[] = {0.5, 1, 1e-12};
    msfreq_analysis *result = vocabulary_of(dataset_of("0:9 1:4 2:2 3:1 1000:1"), scales, 3);
    const double expected[] = {4 * 0.5 + 2 * 0.75 + 0.875 + 1, 8, 1011e-12};
    for (size_t i = 0; i < 3; i++) {
        ASSERT_NEAR(element(result, "curve", i, "items") / expected[i], 1, 1e-9);
        ck_assert_double_eq(element(result, "curve", i, "lower"),
                            element(result, "curve", i, "upper"));
    }
    ASSERT_NEAR(msfreq_analysis_number(result, "heaps_exponent"), 0.5, 1e-15);
    ASSERT_NEAR(msfreq_analysis_number(result, "unseen_share"), 4.0 / 1011, 1e-15);
    msfreq_analysis_free(result);
}
END_TEST

/* The expected table of a population that follows Heaps' law exactly. */
static msfreq_dataset *heaps_table(double items, double exponent)
{
    uint64_t degrees[200], counts[200];
    double count = items * exponent;
    for (size_t i = 0; i < 200; i++) {
        degrees[i] = i + 1;
        counts[i] = (uint64_t)round(i < 199 ? count : items);
        items -= (double)counts[i];
        count *= ((double)i + 1 - exponent) / ((double)i + 2);
    }
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_dataset_from_counts(degrees, counts, 200, &dataset, failure));
    return dataset;
}

START_TEST(heaps_law_is_carried_on)
{
    const double scales[] = {1.000001, 2, 10}, sizes[] = {1e4, 1e7, 1e15};
    for (size_t size = 0; size < 3; size++) {
        for (int tenths = 3; tenths <= 9; tenths += 3) {
            const double exponent = tenths / 10.0;
            msfreq_analysis *result = vocabulary_of(heaps_table(sizes[size], exponent), scales, 3);
            ASSERT_NEAR(msfreq_analysis_number(result, "heaps_exponent"), exponent, 1e-4);
            for (size_t i = 0; i < 3; i++) {
                const double expected = sizes[size] * pow(scales[i], exponent);
                ASSERT_NEAR(element(result, "curve", i, "items") / expected, 1,
                            i == 2 ? 0.03 : 0.003);
                ck_assert(element(result, "curve", i, "lower") <= expected &&
                          expected <= element(result, "curve", i, "upper"));
                ck_assert_double_lt(element(result, "curve", i, "upper") /
                                        element(result, "curve", i, "lower"),
                                    i == 2 ? 2 : 1.1);
            }
            msfreq_analysis_free(result);
        }
    }
}
END_TEST

START_TEST(odd_tables_give_rising_and_bounded_curves)
{
    const char *const tables[] = {
        "1:1",         "1:5000",       "1:1000000000000",   "2:1",         "40:1 50:2 900:1",
        "1:3 12:1000", "1:1 2:100000", "1:100000 3:100000", "12:1 5000:1", "1:1000 2:1"};
    for (size_t t = 0; t < sizeof tables / sizeof *tables; t++) {
        msfreq_analysis *result = vocabulary_of(dataset_of(tables[t]), nullptr, 0);
        const double seen = msfreq_analysis_number(result, "dataset/items");
        ck_assert_uint_ge(msfreq_analysis_length(result, "curve"), 5);
        double before = 0;
        for (size_t i = 0; i < msfreq_analysis_length(result, "curve"); i++) {
            const double items = element(result, "curve", i, "items"),
                         scale = element(result, "curve", i, "scale");
            ck_assert_msg(items >= before && items <= seen * fmax(scale, 1) * 1.001, "%s: %g at %g",
                          tables[t], items, scale);
            ck_assert(element(result, "curve", i, "lower") <= items &&
                      items <= element(result, "curve", i, "upper"));
            if (t == 1 || t == 2) /* every draw so far was new */
                ASSERT_NEAR(items / (seen * scale), 1, 0.02);
            before = items;
        }
        msfreq_analysis_free(result);
    }
}
END_TEST

static void assert_refused(msfreq_dataset *dataset, double scale, msfreq_status status,
                           const char *words)
{
    msfreq_fitter *fitter = msfreq_fitter_new();
    msfreq_analysis *result;
    ASSERT_FAILS(
        msfreq_fitter_analyse_vocabulary(fitter, dataset, nullptr, &scale, 1, &result, failure),
        status, words);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
}

START_TEST(what_cannot_be_known_is_refused)
{
    assert_refused(dataset_of("1:600 2:200 3:100"), 10.5, MSFREQ_ERROR_TOO_FEW, "at most 10 times");
    assert_refused(dataset_of("5:600 6:400 7:300"), 1.1, MSFREQ_ERROR_TOO_FEW,
                   "fewer than 5 times");
    assert_refused(dataset_of("0:4"), 1, MSFREQ_ERROR_TOO_FEW, "no items");
    assert_refused(dataset_of("1:4"), 0, MSFREQ_ERROR_ARGUMENT, "above 0");
    assert_refused(dataset_of("1:4"), NAN, MSFREQ_ERROR_ARGUMENT, "above 0");
    assert_refused(draw((truth){"", PARETO, 2, 0}, 10, 1), 1, MSFREQ_ERROR_ARGUMENT, "real values");
}
END_TEST

START_TEST(a_table_without_its_rare_items_is_not_extrapolated)
{
    msfreq_analysis *result = vocabulary_of(dataset_of("5:600 6:400 7:300"), nullptr, 0);
    ck_assert_uint_eq(msfreq_analysis_length(result, "curve"), 4);
    ck_assert_double_nan(msfreq_analysis_number(result, "unseen_share"));
    ck_assert_ptr_nonnull(strstr(msfreq_analysis_verdict(result), "have been cut"));
    msfreq_analysis_free(result);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("vocabulary", smaller_samples_are_exact, heaps_law_is_carried_on,
                 odd_tables_give_rising_and_bounded_curves, what_cannot_be_known_is_refused,
                 a_table_without_its_rare_items_is_not_extrapolated);
}
