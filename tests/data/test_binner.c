#include "support.h"

static msfreq_bins *bins_of(const char *rows, msfreq_bin_rule rule, double tau)
{
    msfreq_dataset *dataset = dataset_of(rows);
    msfreq_binner *binner = msfreq_binner_new();
    msfreq_bins *bins;
    ASSERT_OK(msfreq_binner_set_rule(binner, rule, failure));
    ASSERT_OK(msfreq_binner_set_ratio(binner, tau, failure));
    ASSERT_OK(msfreq_binner_bin(binner, dataset, &bins, failure));
    msfreq_binner_free(binner);
    msfreq_dataset_free(dataset);
    return bins;
}

START_TEST(a_degree_on_an_edge_is_in_one_bin)
{
    for (int rule = MSFREQ_BINS_UNBIASED; rule <= MSFREQ_BINS_PAPER; rule++) {
        msfreq_bins *bins = bins_of("1:1 10:1 100:1 1000:1", (msfreq_bin_rule)rule, 10);
        uint64_t counts[4];
        ck_assert_uint_eq(msfreq_bins_length(bins), 4);
        ASSERT_OK(msfreq_bins_counts(bins, counts, 4, failure));
        ck_assert(counts[0] == 1 && counts[1] == 1 && counts[2] == 1 && counts[3] == 1);
        msfreq_bins_free(bins);
    }
}
END_TEST

START_TEST(the_paper_divides_by_real_widths_and_drops_empty_bins)
{
    msfreq_bins *bins = bins_of("1:6 5:3", MSFREQ_BINS_PAPER, 1.5);
    double degrees[2], densities[2];
    ASSERT_OK(msfreq_bins_points(bins, degrees, densities, 2, failure));
    ASSERT_NEAR(degrees[0], 1.25, 1e-15);
    ASSERT_NEAR(densities[0], 12, 1e-14);
    ASSERT_NEAR(degrees[1], (3.375 + 5.0625) / 2, 1e-15);
    ASSERT_NEAR(densities[1], 3 / (5.0625 - 3.375), 1e-14);
    msfreq_bins_free(bins);
}
END_TEST

START_TEST(unbiased_bins_cover_the_range_of_the_data_and_no_more)
{
    msfreq_bins *bins = bins_of("3:5 4:8 6:4 20:6", MSFREQ_BINS_UNBIASED, 2);
    double lower[3], upper[3], degrees[3], densities[3], rates[3];
    ck_assert_uint_eq(msfreq_bins_length(bins), 3);
    ASSERT_OK(msfreq_bins_edges(bins, lower, upper, 3, failure));
    ASSERT_OK(msfreq_bins_points(bins, degrees, densities, 3, failure));
    ASSERT_OK(msfreq_bins_attachment_rates(bins, rates, 3, failure));
    ck_assert(lower[0] == 3 && lower[1] == 4 && lower[2] == 8 && upper[2] == 21);
    ASSERT_NEAR(degrees[1], sqrt(4 * 7), 1e-14);
    ASSERT_NEAR(densities[1], 12.0 / 4, 1e-14);
    ASSERT_NEAR(densities[2], 6.0 / 13, 1e-14);
    ASSERT_NEAR(rates[0], 18.0 / 5, 1e-14);
    ASSERT_NEAR(rates[1], (10 + 10 + 6 + 6) / 12.0, 1e-14);
    msfreq_bins_free(bins);
}
END_TEST

START_TEST(a_lone_largest_item_joins_the_bin_before)
{
    msfreq_bins *bins =
        bins_of("1:9 2:9 4:9 8:9 16:9 32:9 64:9 128:9 256:9 512:9 1024:1", MSFREQ_BINS_UNBIASED, 2);
    uint64_t counts[10];
    ASSERT_OK(msfreq_bins_counts(bins, counts, 10, failure));
    ck_assert_uint_eq(counts[9], 10);
    msfreq_bins_free(bins);
}
END_TEST

START_TEST(the_largest_degree_there_is_has_a_bin)
{
    msfreq_bins *bins = bins_of("18446744073709551615:1", MSFREQ_BINS_UNBIASED, 1.001);
    ck_assert_uint_eq(msfreq_bins_length(bins), 1);
    msfreq_bins_free(bins);
}
END_TEST

START_TEST(bad_settings_and_empty_data_are_refused)
{
    msfreq_binner *binner = msfreq_binner_new();
    msfreq_dataset *zeros = dataset_of("0:4");
    msfreq_bins *bins;
    ASSERT_FAILS(msfreq_binner_set_ratio(binner, 1, failure), MSFREQ_ERROR_ARGUMENT, "above 1");
    ASSERT_FAILS(msfreq_binner_set_ratio(binner, 1 + 1e-12, failure), MSFREQ_ERROR_LIMIT, "1.001");
    ASSERT_FAILS(msfreq_binner_set_min_items(binner, 0, failure), MSFREQ_ERROR_ARGUMENT, "1 item");
    ASSERT_OK(msfreq_binner_set_min_items(binner, 1, failure));
    ASSERT_FAILS(msfreq_binner_bin(binner, zeros, &bins, failure), MSFREQ_ERROR_TOO_FEW,
                 "no items");
    msfreq_dataset_free(zeros);
    msfreq_binner_free(binner);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("binner", a_degree_on_an_edge_is_in_one_bin,
                 the_paper_divides_by_real_widths_and_drops_empty_bins,
                 unbiased_bins_cover_the_range_of_the_data_and_no_more,
                 a_lone_largest_item_joins_the_bin_before, the_largest_degree_there_is_has_a_bin,
                 bad_settings_and_empty_data_are_refused);
}
