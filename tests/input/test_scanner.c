/* Threads, block boundaries and kernels change nothing, whether the input is sound or not. */
#include "reading.h"

#include "base/memory.h"
#include "base/random.h"
#include "data/dataset.h"
#include "input/settings/reader.h"

#include <inttypes.h>

enum {
    NODES = 300,
    MOST_ROWS = 5000,
    OUTCOME_BYTES = 8192
};

static msf_random chance;

static size_t below(size_t bound)
{
    return (size_t)msf_random_below(&chance, bound);
}

typedef struct sample {
    char *text;
    size_t length;
    uint64_t degrees[NODES]; /* weighted in-degrees */
    bool seen[NODES];
} sample;

typedef struct style {
    const char *delimiter, *line_end;
    size_t ids;    /* which spelling of a node, or each in turn */
    size_t untidy; /* one row in this many has something unusual, if not 0 */
    bool quoted;
} style;

static void write_node(FILE *file, const style *chosen, size_t node)
{
    const char *quote = chosen->quoted ? "\"" : "";
    size_t kind = chosen->ids < 5 ? chosen->ids : node % 8;
    uint64_t wide = (node + 1) * UINT64_C(0x9e3779b97f4a7c15);
    if (kind == 0)
        fprintf(file, "%s%zu%s", quote, node * 331, quote);
    else if (kind == 1)
        fprintf(file, "%" PRIu64, (wide >> node % 32) / NODES * NODES + node);
    else if (kind == 2)
        fprintf(file, "%s0%zu%s", quote, node, quote);
    else if (kind == 3)
        fprintf(file, "%sa_key_that_is_long_%zu%s", quote, node, quote);
    else if (kind == 4 || strcmp(chosen->delimiter, ",") != 0)
        fprintf(file, "%s%" PRIu64 "%zu%s", quote, wide, node % 10, quote);
    else if (kind == 5)
        fprintf(file, "\"a,%s%zu\"", chosen->line_end, node);
    else
        fprintf(file, below(2) || chosen->ids == 5 ? "\"x\"\"%zu\"" : "\"x\\\"%zu\"", node);
}

static sample make_links(void)
{
    static const char *const delimiters[] = {",", ",", "\t", " ", ";", "|", "::", "  ", ", "};
    static const char *const line_ends[] = {"\n", "\n", "\r\n", "\r"};
    style chosen = {delimiters[below(MSF_LENGTH(delimiters))], line_ends[below(4)], below(7),
                    below(2) ? 0 : 700, below(3) == 0};
    sample made = {};
    FILE *file = open_memstream(&made.text, &made.length);
    for (size_t row = 0, rows = 50 + below(MOST_ROWS); row < rows; row++) {
        size_t from = below(NODES), to = below(1 + below(NODES)), weight = below(200);
        size_t oddity = chosen.untidy ? below(chosen.untidy) : SIZE_MAX;
        if (row == 0 || oddity == 0)
            fprintf(file, "from%sto%sw%s", chosen.delimiter, chosen.delimiter, chosen.line_end);
        if (oddity == 1 || oddity == 2)
            fprintf(file, "%s%s", oddity == 1 ? "# a \"remark" : "", chosen.line_end);
        write_node(file, &chosen, from);
        fputs(chosen.delimiter, file);
        write_node(file, &chosen, to);
        fprintf(file, "%s%zu%s%s", chosen.delimiter, weight, oddity == 3 ? ".0 " : "",
                chosen.line_end);
        made.degrees[to] += weight;
        made.seen[from] = made.seen[to] = true;
    }
    fclose(file);
    made.length -= below(2);
    return made;
}

static int32_t add_to_digest(void *digest, const char *key, uint64_t length, uint64_t degree)
{
    uint64_t hash = degree + 1;
    for (uint64_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)key[i]) * UINT64_C(0x100000001b3);
    *(uint64_t *)digest += hash;
    return 0;
}

/* Everything that a caller can learn: the message, or the keys and the account. */
static void describe_outcome(const msfreq_reader *reader, const sample *input, char *outcome)
{
    msfreq_reading *reading;
    if (read_bytes(reader, input->text, input->length, &reading) != MSFREQ_OK) {
        snprintf(outcome, OUTCOME_BYTES, "%s", msfreq_error_message(failure));
        return;
    }
    const msfreq_counter *counter;
    uint64_t digest = 0;
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_reading_dataset(reading, MSFREQ_DEGREE_DEFAULT, &dataset, failure));
    add_to_digest(&digest, (const char *)dataset->table.degrees, 8 * dataset->table.rows,
                  dataset->zeros);
    add_to_digest(&digest, (const char *)dataset->table.counts, 8 * dataset->table.rows,
                  dataset->kind.real);
    msfreq_dataset_free(dataset);
    if (msfreq_reading_counter(reading, MSFREQ_DEGREE_DEFAULT, &counter, nullptr) == MSFREQ_OK)
        ASSERT_OK(msfreq_counter_visit(counter, add_to_digest, &digest, failure));
    outcome += sprintf(outcome, "%" PRIx64 " %" PRIu64, digest, msfreq_reading_rows(reading));
    for (int reason = 0; reason <= MSFREQ_SKIP_LONE_NODE; reason++)
        outcome += sprintf(outcome, " %" PRIu64 "@%s",
                           msfreq_reading_skipped(reading, (msfreq_skip)reason),
                           msfreq_reading_first_skipped(reading, (msfreq_skip)reason));
    msfreq_reading_free(reading);
}

static void assert_one_outcome(const char *settings, const sample *input, uint64_t seed)
{
    static const size_t block_bytes[] = {1, 61, 1000, 9001, 1 << 18};
    static const uint32_t threads[] = {1, 2, 7};
    char expected[OUTCOME_BYTES], outcome[OUTCOME_BYTES];
    msfreq_reader *reader = reader_with(settings);
    reader->without_simd = true;
    describe_outcome(reader, input, expected);
    reader->without_simd = false;
    for (size_t i = 0; i < MSF_LENGTH(block_bytes); i++) {
        reader->block_bytes = block_bytes[i] + below(40);
        reader->portable = below(2);
        reader->threads = threads[below(3)];
        describe_outcome(reader, input, outcome);
        ck_assert_msg(strcmp(outcome, expected) == 0, "seed %" PRIu64 ", block %zu:\n%s\n%s", seed,
                      reader->block_bytes, outcome, expected);
    }
    msfreq_reader_free(reader);
}

START_TEST(sound_links_give_their_true_degrees)
{
    for (uint64_t seed = 0; seed < 150; seed++) {
        msf_random_start(&chance, seed, 0);
        sample input = make_links();
        size_t nodes = 0;
        for (size_t i = 0; i < NODES; i++)
            if (input.seen[i])
                input.degrees[nodes++] = input.degrees[i];
        msfreq_reader *reader = reader_with("weight=w");
        msfreq_reading *reading;
        msfreq_dataset *found, *expected;
        ASSERT_OK(read_bytes(reader, input.text, input.length, &reading));
        ASSERT_OK(msfreq_reading_dataset(reading, MSFREQ_DEGREE_IN, &found, failure));
        ASSERT_OK(msfreq_dataset_from_degrees(input.degrees, nodes, &expected, failure));
        assert_same_dataset(found, expected);
        assert_one_outcome(seed % 3 ? "weight=w" : "undirected unique drop-loops", &input, seed);
        msfreq_dataset_free(found);
        msfreq_dataset_free(expected);
        msfreq_reading_free(reading);
        msfreq_reader_free(reader);
        free(input.text);
    }
}
END_TEST

START_TEST(damaged_links_give_one_outcome)
{
    static const char damage[] = "\"\"\"\\,;: \t\n\r#%0x.-\xef";
    static const char *const settings[] = {"edges weight=3",      "edges",
                                           "keys column=1",       "keys column=3",
                                           "keys delimiter=none", "edges literal"};
    for (uint64_t seed = 0; seed < 600; seed++) {
        msf_random_start(&chance, seed, 1);
        sample input = make_links();
        input.length = MSF_MIN(input.length, seed % 8 ? 20000 : SIZE_MAX);
        for (size_t count = 1 + below(4); count; count--)
            input.text[below(input.length)] = damage[below(sizeof damage)];
        assert_one_outcome(settings[below(MSF_LENGTH(settings))], &input, seed);
        free(input.text);
    }
}
END_TEST

START_TEST(words_do_not_depend_on_where_text_is_cut)
{
    static const char *const pieces[] = {" ",
                                         " ",
                                         "\n",
                                         ", ",
                                         "a",
                                         "B",
                                         "Zz",
                                         "7",
                                         "\xc3\x89",
                                         "\xcc\x81",
                                         "\xe2\x80\x94",
                                         "\xe4\xb8\xad",
                                         "LongerThanFifteenBytes"};
    for (uint64_t seed = 0; seed < 30; seed++) {
        msf_random_start(&chance, seed, 2);
        sample input = {};
        FILE *file = open_memstream(&input.text, &input.length);
        size_t first = seed % 5 ? 0 : 4; /* some have no ASCII between their words */
        for (size_t i = below(20000) + 1; i; i--)
            fputs(pieces[first + below(MSF_LENGTH(pieces) - first)], file);
        fputs(seed % 7 ? "" : "\xe9", file);
        fclose(file);
        assert_one_outcome("text", &input, seed);
        free(input.text);
    }
}
END_TEST

START_TEST(numbers_give_one_outcome)
{
    static const char *const cells[] = {"2.5", "-3",    "1e+30", "1.25e-07",
                                        "NA",  "1,234", "\"7\"", "0.1234567890123456789012",
                                        " 4 "};
    static const char *const labels[] = {"Total", "sum", "name", "#tag", "NULL", "7.0", "\"a\nb\""};
    static const char *const settings[] = {"values column=2", "values column=2 real",
                                           "keys weight=2 unit=0.5", "histogram"};
    for (uint64_t seed = 0; seed < 300; seed++) {
        msf_random_start(&chance, seed, 3);
        sample input = {};
        FILE *file = open_memstream(&input.text, &input.length);
        const size_t rarity = (size_t)20 << below(9);
        fputs(seed % 3 ? "name;n\n" : "name;n\n1;0.5\n", file);
        for (size_t row = below(MOST_ROWS); row; row--) {
            if (below(rarity))
                fprintf(file, "%zu;", below(50));
            else
                fprintf(file, "%s;", labels[below(MSF_LENGTH(labels))]);
            if (seed % 3 == 0 && below(2))
                fprintf(file, below(2) ? "%.*f\n" : "%.*e\n", (int)below(23),
                        (double)below(1U << 30) / (double)(1 + below(1U << below(31))));
            else if (below(rarity))
                fprintf(file, "%zu\n", below(1 + below(200000)));
            else
                fprintf(file, "%s\n", cells[below(MSF_LENGTH(cells))]);
        }
        fclose(file);
        assert_one_outcome(settings[seed % MSF_LENGTH(settings)], &input, seed);
        free(input.text);
    }
}
END_TEST

START_TEST(the_first_bad_line_is_named_at_any_thread_count)
{
    enum {
        LINES = 40000
    };
    static char text[2 * LINES];
    for (size_t i = 0; i < LINES; i++) {
        text[2 * i] = i == 30000 || i > 30500 ? 'x' : '1';
        text[2 * i + 1] = '\n';
    }
    msfreq_reader *reader = reader_with("");
    msfreq_reading *reading;
    reader->block_bytes = 500;
    for (reader->threads = 1; reader->threads < 8; reader->threads++) {
        ASSERT_FAILS(read_bytes(reader, text, sizeof text, &reading), MSFREQ_ERROR_PARSE,
                     "in:30001: 'x'");
        ck_assert_uint_eq(msfreq_error_line(failure), 30001);
        ASSERT_OK(read_bytes(reader, text, 2 * 30000, &reading));
        assert_reading(reading, MSFREQ_DEGREE_DEFAULT, "1:30000");
        msfreq_reading_free(reading);
    }
    msfreq_reader_free(reader);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("scanner", sound_links_give_their_true_degrees, damaged_links_give_one_outcome,
                 words_do_not_depend_on_where_text_is_cut, numbers_give_one_outcome,
                 the_first_bad_line_is_named_at_any_thread_count);
}
