/* Fails each request for memory or a thread in turn. */
#include "reading.h"
#include "shortage.h"

#include "data/dataset.h"
#include "input/settings/reader.h"

static msfreq_status read_dataset(const msfreq_reader *reader, const char *text,
                                  msfreq_dataset **dataset)
{
    msfreq_reading *reading;
    const msfreq_counter *counter;
    msfreq_ranking *ranking = nullptr;
    msfreq_status status = read_bytes(reader, text, strlen(text), &reading);
    if (status == MSFREQ_OK && msfreq_reading_counter(reading, 0, &counter, nullptr) == MSFREQ_OK)
        status = msfreq_counter_top(counter, 3, &ranking, failure);
    if (status == MSFREQ_OK)
        status = msfreq_reading_dataset(reading, MSFREQ_DEGREE_DEFAULT, dataset, failure);
    msfreq_ranking_free(ranking);
    msfreq_reading_free(reading);
    return status;
}

static void assert_same_rows(msf_table first, msf_table second)
{
    ck_assert_uint_eq(first.rows, second.rows);
    ck_assert(memcmp(first.degrees, second.degrees, first.rows * sizeof *first.degrees) == 0);
    ck_assert(memcmp(first.counts, second.counts, first.rows * sizeof *first.counts) == 0);
}

/* Returns how many of the shortages made the read fail. */
static long survive_on_threads(const char *settings, const char *text, uint32_t threads)
{
    msfreq_reader *reader = reader_with(settings);
    reader->block_bytes = 1000;
    reader->threads = threads;
    msfreq_dataset *expected = nullptr;
    ASSERT_OK(read_dataset(reader, text, &expected));
    long refused = 0;
    for (long request = 0, left = -1; left < 0; request++) {
        msfreq_dataset *dataset = nullptr;
        atomic_store(&requests_left, request);
        msfreq_status status = read_dataset(reader, text, &dataset);
        left = atomic_exchange(&requests_left, -1);
        if (status == MSFREQ_OK)
            assert_same_rows(dataset->table, expected->table);
        else
            ck_assert_int_eq(status, MSFREQ_ERROR_MEMORY);
        refused += status != MSFREQ_OK;
        msfreq_dataset_free(dataset);
    }
    msfreq_dataset_free(expected);
    msfreq_reader_free(reader);
    return refused;
}

static void survive_each_shortage(const char *settings, const char *text)
{
    /* A read that fails on several threads starts again on one, so it is refused less often. */
    ck_assert_int_gt(survive_on_threads(settings, text, 1),
                     survive_on_threads(settings, text, 3) + 10);
}

START_TEST(a_shortage_gives_a_status_or_the_right_answer)
{
    static char text[1 << 16] = "from,to,n\n";
    for (size_t row = 0, used = strlen(text); row < 1000; row++)
        used += (size_t)sprintf(text + used, "%zu,%s%zu,%zu\n", row * 8,
                                row % 2 ? "Une_cle\xcc\x81_assez_longue" : "", row % 99, row * 999);
    survive_each_shortage("values column=n", text);
    survive_each_shortage("keys column=to weight=n", text);
    survive_each_shortage("bipartite total unique", text);
    survive_each_shortage("text", text);
    sprintf(text + strlen(text), "9,total,2.5\n");
    survive_each_shortage("values column=n", text);
    survive_each_shortage("histogram column=from weight=n", text);
    survive_each_shortage("classes", "size,n\n1-4,7\n5+,2\n");
    survive_each_shortage("", "% asym dynamic\n1 2 +1\n1 3 +1\n1 2 -1\n");
    for (size_t row = 0, used = 0; row < 1000; row++) /* ids with a stem, and a few without */
        used +=
            (size_t)sprintf(text + used, "Q%zu %c%zu\n", row * 77, row % 9 ? 'Q' : 'P', row % 99);
    survive_each_shortage("edges", text);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("shortage", a_shortage_gives_a_status_or_the_right_answer);
}
