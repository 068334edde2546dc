/* The tally and its radix sort agree with qsort, however the keys are spread or tied. */
#include "support.h"

#include "base/random.h"
#include "data/tally.h"

static int ascending(const void *first, const void *second)
{
    const uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static uint64_t draw_key(msf_random *chance, int shape, size_t index)
{
    const uint64_t bits = msf_random_bits(chance);
    const uint64_t keys[] = {bits,
                             bits >> bits % 64,      /* at every scale */
                             100000 + bits % 1000,   /* all ties */
                             100000 + bits % 150000, /* some ties */
                             index % 1000 ? (UINT64_C(1) << 40) + bits % 4096 * (index % 7)
                                          : bits, /* far outliers */
                             UINT64_MAX - index,
                             msf_real_key(pow((double)(bits | 1) * 0x1p-64, -0.7))};
    return keys[shape];
}

static void assert_sorts(int shape, size_t length)
{
    msf_random chance;
    msf_random_start(&chance, length, (uint64_t)shape);
    uint64_t *keys = msf_allocate(length, sizeof *keys);
    for (size_t i = 0; i < length; i++)
        keys[i] = draw_key(&chance, shape, i);
    msf_tally tally = {}, other = {};
    const size_t third = length / 3;
    ASSERT_OK(msf_tally_add_degrees(&tally, keys, third, failure));
    ASSERT_OK(msf_tally_add_degrees(&other, keys + third, third, failure));
    ASSERT_OK(msf_tally_merge(&tally, &other, failure));
    bool is_sound = true;
    for (size_t i = 2 * third; i < length; i++)
        is_sound &= (i % 8 ? msf_tally_add_degrees(&tally, keys + i, 1, failure)
                           : msf_tally_add(&tally, keys[i], 1, failure)) == MSFREQ_OK;
    msf_rows rows = {};
    ASSERT_OK(msf_tally_rows(&tally, &rows, failure));
    qsort(keys, length, sizeof *keys, ascending);
    size_t next = 0;
    for (size_t row = 0; row < rows.length && is_sound; next += rows.counts[row++])
        is_sound = rows.counts[row] - 1 < length - next && keys[next] == rows.degrees[row] &&
                   keys[next + rows.counts[row] - 1] == keys[next] &&
                   (next == 0 || keys[next - 1] < keys[next]);
    ck_assert_msg(is_sound && next == length, "shape %d, length %zu", shape, length);
    msf_rows_release(&rows);
    msf_tally_release(&tally);
    free(keys);
}

START_TEST(keys_come_out_in_order_with_their_counts)
{
    static const size_t lengths[] = {0, 1, 2, 25, 1000, 30001, 400000};
    for (int shape = 0; shape < 7; shape++)
        for (size_t i = 0; i < MSF_LENGTH(lengths); i++)
            assert_sorts(shape, lengths[i]);
}
END_TEST

START_TEST(memory_follows_the_distinct_values)
{
    double values[1000];
    for (size_t i = 0; i < MSF_LENGTH(values); i++)
        values[i] = 0.1 * (double)(i + 1);
    msf_tally tally = {};
    for (int round = 0; round < 3000; round++)
        ASSERT_OK(msf_tally_add_reals(&tally, values, MSF_LENGTH(values), failure));
    ck_assert_uint_lt(msf_tally_bytes(&tally), 2 << 20);
    msfreq_dataset *dataset;
    ASSERT_OK(msf_tally_dataset_of_kind(&tally, &msf_real_kind, 2, &dataset, failure));
    ck_assert(msfreq_dataset_rows(dataset) == 1000 && msfreq_dataset_items(dataset) == 3000000);
    msfreq_dataset_free(dataset);
    msf_tally_release(&tally);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("sorting", keys_come_out_in_order_with_their_counts,
                 memory_follows_the_distinct_values);
}
