#include "support.h"

#include "base/memory.h"
#include "base/random.h"
#include "data/count/counter.h"

#include <inttypes.h>

static void assert_counter(const msfreq_counter *counter, const char *rows)
{
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_counter_dataset(counter, &dataset, failure));
    assert_rows(dataset, rows);
    msfreq_dataset_free(dataset);
}

START_TEST(keys_are_bytes_and_integers_are_their_digits)
{
    static const char bytes[] = "007"
                                "7"
                                ""
                                "a\0b"
                                "a\0c"
                                "a key of many bytes"
                                "a key of many bytes"
                                "18446744073709551615"
                                "18446744073709551616";
    static const uint64_t offsets[] = {0, 3, 4, 4, 7, 10, 29, 48, 68, 88};
    static const uint64_t integers[] = {7, UINT64_MAX, 9}, weights[] = {4, 2, 0};
    msfreq_counter *counter = msfreq_counter_new();
    ASSERT_OK(msfreq_counter_add_strings(counter, bytes, offsets, nullptr, 9, failure));
    assert_counter(counter, "1:7 2:1");
    ASSERT_OK(msfreq_counter_add_integers(counter, integers, weights, 3, failure));
    assert_counter(counter, "0:1 1:5 2:1 3:1 5:1");

    msfreq_ranking *ranking;
    static const uint64_t top_degrees[] = {5, 3, 2, 1, 1}, top_starts[] = {0, 1, 21, 40, 40, 43};
    uint64_t degrees[5], starts[6];
    char keys[64];
    ASSERT_OK(msfreq_counter_top(counter, 5, &ranking, failure));
    msfreq_counter_free(counter);
    ASSERT_OK(msfreq_ranking_degrees(ranking, degrees, 5, failure));
    ASSERT_OK(msfreq_ranking_keys(ranking, keys, sizeof keys, starts, 6, failure));
    ck_assert(memcmp(degrees, top_degrees, sizeof degrees) == 0);
    ck_assert(memcmp(starts, top_starts, sizeof starts) == 0);
    ck_assert(memcmp(keys, "718446744073709551615a key of many bytes007", 43) == 0);
    ASSERT_FAILS(msfreq_ranking_keys(ranking, keys, 42, starts, 6, failure), MSFREQ_ERROR_ARGUMENT,
                 "room for 42");
    msfreq_ranking_free(ranking);
}
END_TEST

/* Ids start in the tables, get cells as they prove dense, and spill back as the cells fill. */
START_TEST(counts_are_exact_through_growth_merging_and_export)
{
    static constexpr int IDS = 200000;
    static constexpr int BATCH = 1000;
    static constexpr int BATCHES = 600;
    static const uint64_t spacings[] = {1, 3, UINT64_C(1) << 40};
    static uint64_t truth[IDS];
    msf_random random;
    msf_random_start(&random, 1, 0);
    for (size_t i = 0; i < MSF_LENGTH(spacings); i++) {
        msfreq_counter *halves[2] = {msfreq_counter_new(), msfreq_counter_new()};
        memset(truth, 0, sizeof truth);
        for (size_t batch = 0; batch < BATCHES; batch++) {
            uint64_t keys[BATCH], weights[BATCH];
            for (size_t j = 0; j < BATCH; j++) {
                uint64_t id = (uint64_t)(IDS * pow(msf_random_uniform(&random), 4)) * 7919 % IDS;
                weights[j] = batch % 3 ? 1 : 1 + msf_random_below(&random, 300);
                keys[j] = id * spacings[i];
                truth[id] += weights[j];
            }
            ASSERT_OK(msfreq_counter_add_integers(halves[batch % 2], keys,
                                                  batch % 3 ? nullptr : weights, BATCH, failure));
        }
        ASSERT_OK(msfreq_counter_merge(halves[0], halves[1], failure));

        msfreq_ranking *all;
        ASSERT_OK(msfreq_counter_top(halves[0], UINT64_MAX, &all, failure));
        static uint64_t degrees[IDS], offsets[IDS + 1];
        static char bytes[IDS * MSF_KEY_DIGITS];
        ASSERT_OK(msfreq_ranking_degrees(all, degrees, IDS, failure));
        ASSERT_OK(msfreq_ranking_keys(all, bytes, sizeof bytes, offsets, IDS + 1, failure));
        size_t wrong = 0;
        for (uint64_t j = 0; j < msfreq_ranking_length(all); j++) {
            char digits[MSF_KEY_DIGITS + 1] = "";
            memcpy(digits, bytes + offsets[j], offsets[j + 1] - offsets[j]);
            truth[strtoull(digits, nullptr, 10) / spacings[i]] -= degrees[j];
            wrong += degrees[j] == 0 || (j && degrees[j] > degrees[j - 1]);
        }
        for (size_t id = 0; id < IDS; id++)
            wrong += truth[id] != 0;
        ck_assert_uint_eq(wrong, 0);
        msfreq_ranking_free(all);
        msfreq_counter_free(halves[0]);
        msfreq_counter_free(halves[1]);
    }
}
END_TEST

enum {
    MOST_IDS = 3000,
    ID_BYTES = 32
};

typedef struct id_list {
    char text[MOST_IDS][ID_BYTES];
    uint64_t degrees[MOST_IDS];
    size_t length;
} id_list;

static size_t find_id(const id_list *ids, const char *text, size_t length)
{
    size_t i = 0;
    while (i < ids->length &&
           (strlen(ids->text[i]) != length || memcmp(ids->text[i], text, length) != 0))
        i++;
    return i;
}

/* A key that came twice, or that was spelled wrongly, would not find its degree. */
static int32_t cross_off(void *context, const char *key, uint64_t length, uint64_t degree)
{
    id_list *ids = context;
    const size_t i = find_id(ids, key, length);
    if (i == ids->length || ids->degrees[i] != degree)
        return 1;
    ids->degrees[i] = UINT64_MAX;
    return 0;
}

/* The stem and some digits. An odd one may have none or too many, or a neighbouring byte. */
static size_t write_id(msf_random *random, const char *stem, bool is_odd, char *text)
{
    size_t length = (size_t)snprintf(text, ID_BYTES, "%s", stem);
    const size_t room = MSF_MIN(MSF_SERIAL_DIGITS, MSF_KEY_SHORT - length);
    const size_t digits =
        is_odd ? msf_random_below(random, 11) : 1 + msf_random_below(random, room);
    for (size_t i = 0; i < digits; i++)
        text[length++] =
            "0123456789000999"[i || *stem || is_odd ? msf_random_below(random, 16) : 0];
    if (is_odd && length && msf_random_below(random, 2))
        text[msf_random_below(random, length)] = "/:x\xb5"[msf_random_below(random, 4)];
    return length;
}

START_TEST(ids_with_a_common_stem_keep_their_spelling_and_degree)
{
    static const char *const stems[] = {
        "", "Q", "user_", "8 bytes_", "Zo\xc3\xab 7-", "fourteen_bytes"};
    static constexpr size_t BATCH = MOST_IDS / 4;
    static id_list ids;
    static char bytes[BATCH * ID_BYTES];
    msf_random random;
    msf_random_start(&random, 2, 0);
    for (size_t i = 0; i < MSF_LENGTH(stems); i++) {
        msfreq_counter *halves[2] = {msfreq_counter_new(), msfreq_counter_new()};
        ids = (id_list){};
        for (size_t batch = 0; batch < 4; batch++) {
            uint64_t offsets[BATCH + 1] = {}, weights[BATCH];
            /* The second counter starts with another stem. */
            const char *stem = batch == 1 ? "other" : stems[i];
            for (size_t j = 0; j < BATCH; j++) {
                char *text = bytes + offsets[j];
                size_t length;
                do /* "0" alone is an integer */
                    length = write_id(&random, stem, batch > 1 && j % 2, text);
                while (batch == 0 && length == 1);
                offsets[j + 1] = offsets[j] + length;
                weights[j] = batch == 2 ? 1 : msf_random_below(&random, 300);
                const size_t place = find_id(&ids, text, length);
                ids.length += place == ids.length;
                memcpy(ids.text[place], text, length);
                ids.degrees[place] += weights[j];
            }
            ASSERT_OK(msfreq_counter_add_strings(halves[batch % 2], bytes, offsets,
                                                 batch == 2 ? nullptr : weights, BATCH, failure));
        }
        ck_assert(halves[0]->store.has_stem);
        ck_assert_uint_eq(halves[0]->store.stem.length, strlen(stems[i]));
        ASSERT_OK(msfreq_counter_merge(halves[0], halves[1], failure));
        ASSERT_OK(msfreq_counter_visit(halves[0], cross_off, &ids, failure));
        for (size_t j = 0; j < ids.length; j++)
            ck_assert_msg(ids.degrees[j] == UINT64_MAX, "'%s' is missing", ids.text[j]);
        msfreq_dataset *dataset;
        ASSERT_OK(msfreq_counter_dataset(halves[0], &dataset, failure));
        ck_assert_uint_eq(msfreq_dataset_items(dataset) + msfreq_dataset_zeros(dataset),
                          ids.length);
        msfreq_dataset_free(dataset);
        msfreq_counter_free(halves[0]);
        msfreq_counter_free(halves[1]);
    }
}
END_TEST

static constexpr size_t LONG_KEYS = 300000;

/* Key i is a row of dots with its number somewhere in it. A few are larger than a page. */
static size_t write_long_key(size_t i, char *text)
{
    const size_t length = i % 100000 == 7 ? (3 << 20) + i : 16 + i % 50;
    char digits[MSF_KEY_DIGITS + 1];
    snprintf(digits, sizeof digits, "%06zu", i);
    memset(text, '.', length);
    memcpy(text + i / 50 % (length - 5), digits, 6);
    return length;
}

static int32_t check_long_key(void *seen, const char *key, uint64_t length, uint64_t degree)
{
    static char expected[4 << 20];
    const size_t i = degree / 2;
    ++*(size_t *)seen;
    return degree % 2 || write_long_key(i, expected) != length ||
           memcmp(key, expected, length) != 0;
}

START_TEST(long_keys_are_kept_whole_and_apart)
{
    static constexpr size_t BATCH = 1000;
    static char bytes[4 << 20];
    msfreq_counter *counter = msfreq_counter_new();
    for (size_t first = 0; first < 2 * LONG_KEYS; first += BATCH) {
        uint64_t offsets[BATCH + 1] = {}, weights[BATCH];
        for (size_t j = 0; j < BATCH; j++) {
            weights[j] = (first + j) % LONG_KEYS;
            offsets[j + 1] = offsets[j] + write_long_key(weights[j], bytes + offsets[j]);
        }
        ASSERT_OK(msfreq_counter_add_strings(counter, bytes, offsets, weights, BATCH, failure));
    }
    size_t seen = 0;
    ASSERT_OK(msfreq_counter_visit(counter, check_long_key, &seen, failure));
    ck_assert_uint_eq(seen, LONG_KEYS);
    msfreq_counter_free(counter);
}
END_TEST

static msfreq_status add_range(msfreq_counter *counter, uint64_t count, uint64_t spacing)
{
    uint64_t *keys = calloc(count, sizeof *keys);
    for (uint64_t i = 0; i < count; i++)
        keys[i] = i * spacing;
    msfreq_status status = msfreq_counter_add_integers(counter, keys, nullptr, count, failure);
    free(keys);
    return status;
}

START_TEST(memory_follows_the_distinct_keys)
{
    msfreq_counter *counter = msfreq_counter_new();
    ASSERT_OK(msfreq_counter_set_memory_limit(counter, 1 << 16, failure));
    for (int round = 0; round < 1000; round++)
        ASSERT_OK(add_range(counter, 100, 1000000000));
    assert_counter(counter, "1000:100");
    ASSERT_FAILS(add_range(counter, 100000, 1000003), MSFREQ_ERROR_LIMIT, "memory limit");
    ASSERT_OK(msfreq_counter_set_memory_limit(counter, 8 << 20, failure));
    ASSERT_OK(add_range(counter, 1000000, 1));
    msfreq_counter_free(counter);
}
END_TEST

/* The time to add a key is the length of the run of full buckets that it meets. */
START_TEST(patterned_ids_do_not_crowd_together)
{
    for (unsigned shift = 16; shift <= 46; shift += 10) {
        msfreq_counter *counter = msfreq_counter_new();
        ASSERT_OK(add_range(counter, 200000, UINT64_C(1) << shift));
        size_t longest = 0;
        for (size_t i = 0; i < MSF_SHARDS; i++) {
            const msf_bucket_table *table = &counter->store.keys.each[i].integers;
            ck_assert(table->length > 100000 / MSF_SHARDS && table->length < 400000 / MSF_SHARDS);
            for (size_t next = 0, run = 0; next < table->capacity;) {
                msf_key keys[5];
                uint64_t sums[5];
                const size_t before = next,
                             held = msf_bucket_table_list(table, &next, keys, sums, 5);
                run = held < 5 ? 0 : next == before + 1 ? run + held : held;
                longest = MSF_MAX(longest, run);
            }
        }
        ck_assert_uint_lt(longest, 2000);
        msfreq_counter *other = msfreq_counter_new();
        ck_assert_uint_ne(counter->store.keys.seed, other->store.keys.seed);
        msfreq_counter_free(other);
        msfreq_counter_free(counter);
    }
}
END_TEST

/* An empty slot looks as if it held 0, and the keys just before may be about to fill it. */
START_TEST(the_key_0_is_not_taken_for_a_new_neighbour)
{
    uint64_t keys[64], weights[64];
    for (size_t i = 0; i < MSF_LENGTH(keys); i++) {
        keys[i] = (uint64_t)(MSF_LENGTH(keys) - 1 - i) << 40;
        weights[i] = 1000; /* too much for a cell */
    }
    for (int round = 0; round < 100; round++) {
        msfreq_counter *counter = msfreq_counter_new();
        ASSERT_OK(msfreq_counter_add_integers(counter, keys, weights, MSF_LENGTH(keys), failure));
        assert_counter(counter, "1000:64");
        msfreq_counter_free(counter);
    }
}
END_TEST

START_TEST(keys_with_one_hash_are_told_apart_by_their_text)
{
    static constexpr size_t KEYS = 40;
    static char texts[KEYS][KEYS];
    msf_entry entries[KEYS];
    for (size_t i = 0; i < KEYS; i++) {
        memset(texts[i], '.', KEYS);
        texts[i][i] = 'x';
        entries[i] = (msf_entry){
            .key = msf_long_key(texts[i], KEYS), .hash = UINT32_MAX, .errand.weight = i};
    }
    msf_budget budget = {};
    msf_key_table table = {};
    for (int round = 0; round < 2; round++)
        ASSERT_OK(
            msf_key_table_add(&table, entries, KEYS, &(msf_intake){.budget = &budget}, failure));
    ck_assert_uint_eq(table.length, KEYS);
    msf_key_cursor cursor = {};
    for (size_t i = 0; i < KEYS; i++) {
        msf_key key;
        uint64_t sum;
        ck_assert_uint_eq(msf_key_table_list(&table, &cursor, &key, &sum, 1), 1);
        ck_assert(key.text[i] == 'x' && sum == 2 * i);
    }
    msf_key_table_release(&table, &budget);
    ck_assert_uint_eq(budget.used, 0);
}
END_TEST

START_TEST(sums_go_on_past_32_bits)
{
    static const uint64_t weights[] = {1, 4294967293, 1, 1, 7, UINT64_C(1) << 40};
    static const char *const keys[] = {"123456789012", "word", "a_key_that_is_not_short"};
    msfreq_counter *counter = msfreq_counter_new();
    uint64_t sum = 0;
    for (size_t i = 0; i < MSF_LENGTH(weights); i++) {
        char rows[32];
        for (size_t k = 0; k < MSF_LENGTH(keys); k++)
            ASSERT_OK(msfreq_counter_add_strings(counter, keys[k], (uint64_t[]){0, strlen(keys[k])},
                                                 &weights[i], 1, failure));
        snprintf(rows, sizeof rows, "%llu:3", (unsigned long long)(sum += weights[i]));
        assert_counter(counter, rows);
    }
    msfreq_counter_free(counter);
}
END_TEST

static int32_t stop(void *, const char *, uint64_t, uint64_t)
{
    return 1;
}

START_TEST(misuse_and_overflow_are_refused)
{
    msfreq_counter *counter = msfreq_counter_new();
    msfreq_dataset *dataset;
    ASSERT_FAILS(msfreq_counter_add_integers(counter, nullptr, nullptr, 1, failure),
                 MSFREQ_ERROR_ARGUMENT, "NULL");
    ASSERT_FAILS(
        msfreq_counter_add_strings(counter, "ab", ((uint64_t[]){2, 1}), nullptr, 1, failure),
        MSFREQ_ERROR_ARGUMENT, "less than");
    ASSERT_FAILS(msfreq_counter_add_strings(counter, "ab", ((uint64_t[]){0, UINT32_MAX}), nullptr,
                                            1, failure),
                 MSFREQ_ERROR_LIMIT, "1 GiB");
    ASSERT_FAILS(msfreq_counter_merge(counter, counter, failure), MSFREQ_ERROR_ARGUMENT, "itself");
    assert_counter(counter, "");
    const uint64_t keys[] = {5, 5}, weights[] = {UINT64_MAX, 1};
    ASSERT_OK(msfreq_counter_add_integers(counter, keys, weights, 1, failure));
    assert_counter(counter, "18446744073709551615:1");
    ASSERT_FAILS(msfreq_counter_visit(counter, stop, nullptr, failure), MSFREQ_ERROR_CANCELLED,
                 "cancelled");
    ASSERT_FAILS(msfreq_counter_add_integers(counter, keys, weights, 1, failure),
                 MSFREQ_ERROR_OVERFLOW, "64 bits");
    ASSERT_OK(msfreq_counter_add_integers(counter, keys, nullptr, 1, failure));
    ASSERT_FAILS(msfreq_counter_dataset(counter, &dataset, failure), MSFREQ_ERROR_OVERFLOW,
                 "64 bits");
    msfreq_counter_free(counter);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("counter", keys_are_bytes_and_integers_are_their_digits,
                 counts_are_exact_through_growth_merging_and_export,
                 ids_with_a_common_stem_keep_their_spelling_and_degree,
                 long_keys_are_kept_whole_and_apart, memory_follows_the_distinct_keys,
                 the_key_0_is_not_taken_for_a_new_neighbour,
                 keys_with_one_hash_are_told_apart_by_their_text, sums_go_on_past_32_bits,
                 patterned_ids_do_not_crowd_together, misuse_and_overflow_are_refused);
}
