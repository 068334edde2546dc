#include "support.h"

#include "base/random.h"

START_TEST(degrees_are_counted_with_zeros_apart)
{
    const uint64_t degrees[] = {8, 0, 3, 8, 0, 1000000000000, 0, 0};
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_dataset_from_degrees(degrees, 8, &dataset, failure));
    ck_assert_uint_eq(msfreq_dataset_items(dataset), 4);
    ck_assert_uint_eq(msfreq_dataset_zeros(dataset), 4);
    ck_assert_uint_eq(msfreq_dataset_size(dataset), 1000000000019);
    ck_assert_uint_eq(msfreq_dataset_min_degree(dataset), 3);
    ck_assert_uint_eq(msfreq_dataset_max_degree(dataset), 1000000000000);
    uint64_t distinct[3], counts[3];
    double shares[3];
    ASSERT_OK(msfreq_dataset_table(dataset, distinct, counts, 3, failure));
    ASSERT_OK(msfreq_dataset_ccdf(dataset, shares, 3, failure));
    ck_assert(distinct[1] == 8 && counts[1] == 2);
    ck_assert(shares[0] == 1 && shares[1] == 0.75 && shares[2] == 0.25);
    ASSERT_FAILS(msfreq_dataset_table(dataset, distinct, counts, 2, failure), MSFREQ_ERROR_ARGUMENT,
                 "room for 2");
    msfreq_dataset_free(dataset);
}
END_TEST

START_TEST(large_degrees_come_out_sorted_and_folded)
{
    enum {
        DISTINCT = 3000,
        REPEATS = 7
    };
    static uint64_t degrees[DISTINCT * REPEATS], distinct[DISTINCT], counts[DISTINCT];
    msf_random random;
    msf_random_start(&random, 1, 0);
    for (size_t i = 0; i < DISTINCT * REPEATS; i++)
        degrees[i] = i < DISTINCT ? msf_random_bits(&random) >> 20 : degrees[i - DISTINCT];
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_dataset_from_degrees(degrees, DISTINCT * REPEATS, &dataset, failure));
    ASSERT_OK(msfreq_dataset_table(dataset, distinct, counts, DISTINCT, failure));
    for (size_t i = 0; i < DISTINCT; i++)
        ck_assert(counts[i] == REPEATS && (i == 0 || distinct[i] > distinct[i - 1]));
    msfreq_dataset_free(dataset);
}
END_TEST

START_TEST(a_long_array_of_mostly_small_degrees_is_counted_whole)
{
    static uint64_t degrees[50003];
    for (size_t i = 0; i < 50003; i++)
        degrees[i] = i % 1000 == 7 ? 512 : i % 1000 == 9 ? 70000 : i % 2;
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_dataset_from_degrees(degrees, 50003, &dataset, failure));
    ck_assert_uint_eq(msfreq_dataset_zeros(dataset), 25002);
    ASSERT_OK(msfreq_dataset_table(dataset, degrees, degrees + 3, 3, failure));
    ck_assert_mem_eq(degrees, ((uint64_t[]){1, 512, 70000, 24901, 50, 50}), 6 * sizeof *degrees);
    msfreq_dataset_free(dataset);
}
END_TEST

START_TEST(overflow_is_an_error)
{
    const uint64_t half = UINT64_C(1) << 63;
    const uint64_t cases[][4] = {{1, 1, half, half},
                                 {half, half, half, half},
                                 {2, 3, half, 1},
                                 {half, half + 1, 1, 1},
                                 {0, 1, half, half}};
    for (size_t i = 0; i < 5; i++) {
        msfreq_dataset *dataset;
        ASSERT_FAILS(msfreq_dataset_from_counts(cases[i], cases[i] + 2, 2, &dataset, failure),
                     MSFREQ_ERROR_OVERFLOW, "64 bits");
        ck_assert_ptr_null(dataset);
    }
}
END_TEST

START_TEST(shift_merge_and_restrict)
{
    msfreq_dataset *dataset = dataset_of("5:1 0:2 1:3 70000:1"), *up, *down, *both, *part;
    ASSERT_OK(msfreq_dataset_shift(dataset, 1, &up, failure));
    assert_rows(up, "1:2 2:3 6:1 70001:1");
    ASSERT_FAILS(msfreq_dataset_shift(dataset, -1, &down, failure), MSFREQ_ERROR_ARGUMENT,
                 "negative");
    ASSERT_OK(msfreq_dataset_shift(up, -1, &down, failure));
    assert_same_dataset(down, dataset);
    ASSERT_OK(msfreq_dataset_merge(dataset, up, &both, failure));
    assert_rows(both, "0:2 1:5 2:3 5:1 6:1 70000:1 70001:1");
    ASSERT_OK(msfreq_dataset_restrict(both, 2, 6, &part, failure));
    assert_rows(part, "2:3 5:1 6:1");
    msfreq_dataset *all[] = {dataset, up, down, both, part};
    for (size_t i = 0; i < 5; i++)
        msfreq_dataset_free(all[i]);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("dataset", degrees_are_counted_with_zeros_apart,
                 large_degrees_come_out_sorted_and_folded,
                 a_long_array_of_mostly_small_degrees_is_counted_whole, overflow_is_an_error,
                 shift_merge_and_restrict);
}
