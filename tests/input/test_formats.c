/* Small inputs, each with the table or the refusal that it must give. */
#include "reading.h"

#include <inttypes.h>

/* The outcome is a table, or "!" and words from the message. */
typedef struct example {
    const char *settings, *text, *outcome;
} example;

static void describe_outcome(const example *given, char *text, size_t capacity)
{
    msfreq_reader *reader = reader_with(given->settings);
    msfreq_reading *reading;
    msfreq_dataset *dataset = nullptr;
    uint64_t degrees[16], counts[16];
    *text = '\0';
    if (read_bytes(reader, given->text, strlen(given->text), &reading) != MSFREQ_OK ||
        msfreq_reading_dataset(reading, MSFREQ_DEGREE_DEFAULT, &dataset, failure) != MSFREQ_OK ||
        msfreq_dataset_table(dataset, degrees, counts, 16, failure) != MSFREQ_OK) {
        snprintf(text, capacity, "!%s", msfreq_error_message(failure));
    } else {
        if (msfreq_dataset_zeros(dataset))
            text += sprintf(text, "0:%" PRIu64, msfreq_dataset_zeros(dataset));
        for (uint64_t i = 0; i < msfreq_dataset_rows(dataset); i++)
            text += sprintf(text, "%s%" PRIu64 ":%" PRIu64,
                            i || msfreq_dataset_zeros(dataset) ? " " : "", degrees[i], counts[i]);
    }
    msfreq_dataset_free(dataset);
    msfreq_reading_free(reading);
    msfreq_reader_free(reader);
}

static void check_examples(const example *examples, size_t count)
{
    size_t wrong = 0;
    for (const example *given = examples; given < examples + count; given++) {
        char outcome[1024];
        describe_outcome(given, outcome, sizeof outcome);
        if (*given->outcome == '!' ? *outcome == '!' && strstr(outcome, given->outcome + 1)
                                   : strcmp(outcome, given->outcome) == 0)
            continue;
        printf("[%s] on\n%s\ngave %s\nand not %s\n\n", given->settings, given->text, outcome,
               given->outcome);
        wrong++;
    }
    fflush(stdout);
    ck_assert_uint_eq(wrong, 0);
}

#define CHECK(examples) check_examples(examples, sizeof(examples) / sizeof *(examples))

START_TEST(numbers_are_read_as_people_write_them)
{
    static const example examples[] = {
        {"", "8\n8\n3\n0\n", "0:1 3:1 8:2"},
        {"", "   3.0000000e+00\n3.000000000000000000000000\n+3\n03\n30e-1", "3:5"},
        {"", "18446744073709551615\n", "18446744073709551615:1"},
        {"histogram", "1.0 9937\n", "1:9937"},
        {"",
         "12\n1,234\n1 234\n\"1,234\"\n1'234\n1\xc2\xa0"
         "234\n",
         "12:1 1234:5"},
        {"", "1,234,567\n1,23,456\n5\n", "5:1 123456:1 1234567:1"},
        {"", "1.234.567\n1.000\n5\n", "5:1 1000:1 1234567:1"},
        {"histogram", "1,0;4\n2,0;1 500\n", "1:4 2:1500"},
        {"histogram", "1,0 4,0\n2,0 5,0\n", "1:4 2:5"},
        {"histogram", "1\t1,200\n2\t300\n", "1:1200 2:300"},
        {"", "1.000\n2.000\n", "1:1 2:1"},
        {"", "5\n1.000\n", "!in:2: '1.000' in column 1 may have a decimal mark"},
        {"decimal=,", "5\n1.000\n", "5:1 1000:1"},
        {"values", "1,234\n2,345\n", "!`delimiter=none`"},
        {"values delimiter=none decimal=.", "1,234\n2,345\n", "1234:1 2345:1"},
        {"law", "1\n2.5\n", "!in:2: '2.5' in column 1 is not a whole number"},
        {"keys weight=2", "a,1\nb,2.5\n", "!give a `unit`"},
        {"unit=2", "18446744073709551613\n", "9223372036854775807:1"},
        {"", "-3\n1\n", "!in:1: '-3' in column 1 is negative"},
        {"", "1\nabc\n3\n", "!in:2: 'abc' in column 1 is not a number"},
        {"", "12x\n1\n3\n", "!in:1: '12x'"},
        {"", "inf\n1\n3\n", "!in:1: 'inf'"},
        {"", "1\n#DIV/0!\n3\n", "!in:2: '#DIV/0!'"},
        {"", "18446744073709551616\n", "!does not fit in 64 bits"},
        {"", "1\n1e999999999999\n", "!does not fit in 64 bits"},
        {"", "1\nNA\n#N/A\n2\n", "1:1 2:1"},
        {"unit=0.1", "0.3\n0.25\n0.04\n1e1\n7\n", "0:1 3:2 70:1 100:1"},
        {"histogram unit=1000", "1499.5 2\n1500 3\n", "1:2 2:3"},
        {"unit=1", "5\n1,234\n", "!`decimal=.`"},
        {"unit=1e-300", "5\n", "!does not fit"},
        {"law", "2\n0\n\n5\n", "0:2 2:5"},
        {"law", "2\nNA\n5\n", "!in:2: 'NA' in column 1 is a missing value"},
    };
    CHECK(examples);
}
END_TEST

START_TEST(tables_are_read_as_people_save_them)
{
    static const example examples[] = {
        {"",
         "\xef\xbb\xbf"
         "Degree,COUNT\r\n1,5\r\n2,3",
         "1:5 2:3"},
        {"", "count|degree\r5|1\r3|2\r", "1:5 2:3"},
        {"", "My survey, 2024\nSource: me\n\ndegree;count\n1;5\n;\n2;3\n", "1:5 2:3"},
        {"", "Report,,\n,,\n,degree,count\n0,1,5\n1,2,3\n", "1:5 2:3"},
        {"", "sep=;\ndegree;count;\n1;5;\n2;3;\n", "1:5 2:3"},
        {"", "\"degree\" \"count\"\n\"1\" 1 5\n\"2\" 2 3\n", "1:5 2:3"},
        {"", "# made by hand\n# degree count\n1 5 # most\n2 3\n3 1\n4 1\n", "1:5 2:3 3:1 4:1"},
        {"", "degree, count\n1, 5\ndegree, count\n2, 3\n", "1:5 2:3"},
        {"", ",0\n0,7\n1,7\n", "7:2"},
        {"", "word,count\nthe,7\nof,2\n", "2:1 7:1"},
        {"", "Sizes of towns\n\npeople\n7\n7\n", "7:2"},
        {"", "degree,count\n", ""},
        {"", "", ""},
        {"", "1 5\n2 3\n", "!`format=histogram`"},
        {"values", "1 5\n2 3\n", "!choose one with `column`"},
        {"histogram", "0,1,5\n1,2,3\n", "!`weight`"},
        {"histogram", "1 5\n2 3\n3\n", "!in:3: '3' has 1 column"},
        {"histogram", "1 1 500\n2 3\n3 2\n", "!in:1: '1 1 500' has 3 columns"},
        {"histogram", "1\n2\n", "!needs two columns"},
        {"histogram", "  1\t 5\n 10\t 3\n", "1:5 10:3"},
        {"histogram", "      1      5\n     10      3\n", "1:5 10:3"},
        {"histogram", "      5 1\n      3 2\n", "!uniq -c"},
        {"histogram column=2", "      5 1\n      3 2\n", "1:5 2:3"},
        {"values", "      5 \n      3 a b, c\n      3 #x\n      1 \"\n", "1:1 3:2 5:1"},
        {"values column=1", "5 \n3 a b\n3 #x\n1 y\n", "1:1 3:2 5:1"},
        {"keys weight=1", "      5 \n      3 a b\n      3 a c\n", "3:2 5:1"},
        {"values column=2", "the 5\n# 3\n\" 2\n% 3\n# a remark\n\"x 1\n", "1:1 2:1 3:2 5:1"},
        {"values column=2020", "land,2019,2020\nx,1,2\ny,3,2\n", "2:2"},
        {"values column=pop_size", "Town;Pop Size\nx;4\ny;\n", "4:1"},
        {"values column=size", "a,b\n1,2\n", "!no such column; the input has 2 columns (a, b)"},
        {"values column=a", "a,a\n1,2\n", "!2 columns are named"},
        {"values column=2", "a,1\nb,c,2\nd,3\n", "!in:2: 'b,c,2' has 3 columns"},
        {"values column=followers", "id,followers,friends\n1,100,7,\n2,200,8,\n", "100:1 200:1"},
        {"values column=b", "a\tb\tc\nx\t100\t7\t\ny\t200\t8\t\n", "100:1 200:1"},
        {"values column=size", "id,size\n7,1,9\n7,2,9\n", "1:1 2:1"},
        {"values column=size", "id,size\n1,5,9\n2,6,9\n", "9:2"},
        {"values column=size", "id,size\n7,5,9\n3,6,9\n", "!no such column"},
        {"keys column=a", "| a | n |\n|:--|---|\n| x | 1 |\n| x | 2 |\n", "2:1"},
        {"keys column=1", " user | n\n------+---\n x | 1\n x | 2\n(2 rows)\n", "2:1"},
        {"", "5 # five\n6\n7\n", "5:1 6:1 7:1"},
        {"keys", "\t#\n\n\n201\t2", "1:1"},
        {"values skip=2", "1\n2\n3\n", "3:1"},
        {"values header", "1\n2\n3\n", "2:1 3:1"},
        {"values no-header", "n\n2\n3\n", "!in:1: 'n'"},
    };
    CHECK(examples);
}
END_TEST

START_TEST(keys_are_bytes)
{
    static const example examples[] = {
        {"keys", "007\n7\n034545104X\n7\n", "1:2 2:1"},
        {"keys", "034545104X\n007\n7\n7\n", "1:2 2:1"},
        {"keys column=1", "B0001,5\n007,4\n7,3\n7,3\n", "1:2 2:1"},
        {"keys column=2", "1::1193::5::978300760\n2::1193::3::978302109\n", "2:1"},
        {"keys column=4", "1::1193::5::978300760\n2::1193::3::978302109\n", "1:2"},
        {"keys", "New York\nParis\nRome, Italy\nNew York\nOslo\n", "1:3 2:1"},
        {"keys column=name", "name\nAnn Lee\nAnn Day\n", "1:2"},
        {"keys", "#a\n#b\n#a\n# remark\n", "1:1 2:1"},
        {"keys literal", "# a\n\"b\"\nb\n", "1:3"},
        {"keys", "word\nthe\nword\n", "1:1 2:1"},
        {"keys", "word\nthe\nthe\n", "2:1"},
        {"keys", "caf\xe9\ncaf\xc3\xa9\ncaf\xe9\n", "1:1 2:1"},
        {"keys", "abc\n1\n2\n", "!`header=present` or `header=absent`"},
        {"keys column=1", "\"a \"\"b\"\"\",1\n\"a \\\"b\\\"\",2\na \"b\",3\n", "3:1"},
        {"keys column=1", "\"C:\\x\\\",1\nC:\\x\\,2\n", "2:1"},
        {"keys column=1", "\"a,\nb\",1\n\"a,\nb\",2\nc,3\n", "1:1 2:1"},
        {"keys column=1", "\"a\nb\"\t1\n\"a\nb\"\t2\nc\t3\n", "1:1 2:1"},
        {"keys column=1", "\"\t1\na\t2\n\"\t3\n", "1:1 2:1"},
        {"keys column=1", "a,1\nb,2\nb,2\n\"c,3\nd,4\n", "!in:4: a quote that opens"},
        {"keys column=1", "1.2.3.4 GET /a x\n1.2.3.4 GET /b\n5.6.7.8 PUT /c y z\n", "1:1 2:1"},
        {"keys column=item weight=n", "item,n\na,2\nb,0\na,3\n,4\n", "0:1 5:1"},
        {"keys weight=2 unit=0.5", "a,1.5\na,1\n", "5:1"},
        {"keys weight=2", "a,18446744073709551615\na,1\n", "!does not fit in 64 bits"},
        {"text", "The the THE, don't\xe2\x80\x94stop", "1:3 3:1"},
        {"text",
         "Stra\xc3\x9f"
         "e STRASSE caf\xc3\xa9 CAFE\xcc\x81",
         "2:2"},
        {"text", "\xd0\x9c\xd0\xb8\xd1\x80 \xd0\xbc\xd0\xb8\xd1\x80 co\xc2\xadop coop", "2:2"},
        {"text",
         "\xe4\xb8\xad\xe6\x96\x87\xe4\xb8\xad"
         "a \xe2\x9c\x85\xef\xb8\x8f",
         "1:2 2:1"},
    };
    CHECK(examples);
}
END_TEST

START_TEST(graphs_give_each_kind_of_degree)
{
    static const char links[] = "1 2\n1 3\n2 3\n3 3\n1 2\n2 1\n4 1\n";
    static const example examples[] = {
        {"edges", links, "0:1 2:2 3:1"},
        {"out", links, "1:2 2:1 3:1"},
        {"total", links, "1:1 4:2 5:1"},
        {"undirected in", links, "1:1 4:2 5:1"},
        {"bipartite", links, "2:2 3:1"},
        {"bipartite total", links, "1:2 2:3 3:2"},
        {"drop-loops", links, "0:1 2:3"},
        {"unique", links, "0:1 1:1 2:1 3:1"},
        {"undirected unique drop-loops", links, "1:1 2:2 3:1"},
        {"drop-loops", "1 1\n2 3\n", "0:2 1:1"},
        {"undirected unique", "a_rather_long_name b\nb a_rather_long_name\n", "1:2"},
        {"", "Target,Source\na,b\na,c\n", "0:2 2:1"},
        {"edges", ",x,y\n0,5,6\n1,7,6\n", "0:2 2:1"},
        {"edges", "ann bob\ncy bob\n", "0:2 2:1"},
        {"edges", "1\t2\n3 2\n4\t2\n", "0:3 3:1"},
        {"edges weight=3", "1 2 5\n3 2 4\n", "0:2 9:1"},
        {"edges", "1.0,2\n2.0,1\n", "1:2"},
        {"edges", "0,5,6\n1,5,6\n2,5,6\n3,5,6\n4,5,6\n5,5,6\n6,5,6\n7,5,6\n", "!`from` and `to`"},
        {"", "source,target\n1,2,5\n1,3,5\n2,3,5\n", "0:1 1:1 2:1"},
        {"", "src dst time\n1 2 2020-01-01 04:41\n1 3 2020-01-01 04:42\n", "0:1 1:2"},
        {"", "time src dst\n2020-01-01 04:41 1 2\n2020-01-02 04:42 1 3\n", "0:1 1:2"},
        {"edges", "2020-01-01,5,6\n2020-01-02,5,7\n", "!is a time"},
        {"edges", "1 -> 2\n2 -> 3\n1 -> 3\n", "0:1 1:1 2:1"},
        {"edges", "A pp B\nB pp C\n", "!the same in every row"},
        {"edges", "c graph\np edge 3 2\ne 1 2\ne 2 3\n", "!the same in every row"},
        {"edges", "a b 5\na c 3\n", "0:1 1:2"},
        {"edges", "(1, 2)\n(2, 3)\n", "!in brackets"},
        {"edges", "(a) b\n(a) c\n", "0:1 1:2"},
        {"edges", "id,user_a,user_b\n4,5,6\n9,5,7\n", "!number the rows"},
        {"edges", "date,a,b\n1,5,6\n1,5,7\n", "!is a time"},
        {"edges", "1 2 3 4\n2 3\n3 1 4\n4 1 2\n", "!`from` and `to`"},
        {"edges", "Al Bo\nMary Ann Bo\nCy Bo\nBo Cy\n", "!in:2: 'Mary Ann Bo' has 3 columns"},
        {"from=1 to=2", "1 2\n2 3 4\n1 3\n", "0:1 1:1 2:1"},
        {"edges", "1 2 {}\n2 3 {'weight': 4}\n1 3 {}\n", "0:1 1:1 2:1"},
        {"edges", "1 2 3 4 5 6\n2 1\n3 1\n", "!has 6 columns"},
        {"", "# Undirected graph: x\n# Nodes: 3 Edges: 2\n1\t2\n2\t3\n", "1:2 2:1"},
        {"", "% sym unweighted\n1 2\n2 3 4\n", "1:1 4:1 5:1"},
        {"", "% asym positive\n% 1 2 2\n1 2 4\t99\n", "0:1 4:1"},
        {"", "% asym posweighted\n1 2 4.5\n", "0:1 1:1"},
        {"unique", "% asym positive\n1 2 4\n", "0:1 1:1"},
        {"total", "% bip unweighted\n1 1\n1 2\n", "1:2 2:1"},
        {"", "%%MatrixMarket matrix coordinate real symmetric\n%\n39 39 2\n2 1 .5\n3 1 7\n",
         "0:36 1:2 2:1"},
        {"out", "%%MatrixMarket matrix coordinate pattern general\n2 3 2\n1 1\n1 3\n", "0:1 2:1"},
        {"", "%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 2\n", "!promises 2"},
        {"", "%%MatrixMarket matrix coordinate pattern general\n1 2\n",
         "!in:2: a Matrix Market size"},
        {"", "%%MatrixMarket matrix array real general\n1 1\n5\n", "!coordinate form"},
    };
    CHECK(examples);
}
END_TEST

START_TEST(no_setting_is_ignored)
{
    static const example examples[] = {
        {"values in", "1\n", "!`degree` does not apply"},
        {"values weight=2", "1 2\n", "!`weight` does not apply"},
        {"keys unique", "1\n", "!`unique` does not apply"},
        {"keys unit=2", "1\n", "!`unit` applies only"},
        {"text column=1", "a\n", "!`column` does not apply"},
        {"text delimiter=,", "a\n", "!`delimiter` does not apply"},
        {"law unit=2", "1\n", "!`unit` does not apply"},
        {"edges column=2", "1 2\n", "!`from` and `to`"},
        {"unique weight=3", "1 2 3\n", "!cannot be used with `weight`"},
        {"bipartite drop-loops", "1 2\n", "!no loops"},
        {"histogram column=1 weight=1", "1 2\n", "!both column 1"},
        {"keys real", "1\n", "!`real` does not apply"},
        {"real unit=2", "1\n", "!cannot be used with `real`"},
        {"classes unit=2", "1 2\n", "!`unit` does not apply"},
        {"unique", "% asym dynamic\n1 2 +1\n", "!dynamic network"},
        {"column=2", "1\n2\n", "!no such column"},
        {"column=2", "src,dst\n1,2\n", "!`format=values`"},
    };
    CHECK(examples);
}
END_TEST

START_TEST(every_row_is_accounted_for)
{
    static const char text[] = "Links\n\nfrom,to\n1,2\n# later\n1,2\n3,3\n4,\n\n2,1\n";
    static const uint64_t skipped[] = {2, 1, 1, 1, 1, 1, 1};
    msfreq_reader *reader = reader_with("both unique drop-loops");
    msfreq_reading *reading;
    ASSERT_OK(read_bytes(reader, text, sizeof text - 1, &reading));
    ck_assert_uint_eq(msfreq_reading_rows(reading), 2);
    for (int reason = 0; reason <= MSFREQ_SKIP_REPEAT; reason++)
        ck_assert_uint_eq(msfreq_reading_skipped(reading, (msfreq_skip)reason), skipped[reason]);
    ck_assert_str_eq(msfreq_reading_first_skipped(reading, MSFREQ_SKIP_TITLE), "in:1");
    ck_assert_str_eq(msfreq_reading_first_skipped(reading, MSFREQ_SKIP_MISSING), "in:8");
    ck_assert_ptr_nonnull(strstr(msfreq_reading_description(reading), "column 1 (from) to 2 (to)"));
    msfreq_reading_free(reading);
    msfreq_reader_free(reader);
}
END_TEST

START_TEST(one_pass_gives_both_degrees)
{
    msfreq_reader *reader = reader_with("both");
    msfreq_reading *reading;
    msfreq_dataset *dataset;
    ASSERT_OK(read_bytes(reader, "1 2\n1 3\n", 8, &reading));
    assert_reading(reading, MSFREQ_DEGREE_IN, "0:1 1:2");
    assert_reading(reading, MSFREQ_DEGREE_OUT, "0:2 2:1");
    ASSERT_FAILS(msfreq_reading_dataset(reading, MSFREQ_DEGREE_TOTAL, &dataset, failure),
                 MSFREQ_ERROR_ARGUMENT, "not counted");
    ASSERT_FAILS(msfreq_reading_dataset(reading, MSFREQ_DEGREE_DEFAULT, &dataset, failure),
                 MSFREQ_ERROR_ARGUMENT, "in or out");
    msfreq_reading_free(reading);
    msfreq_reader_free(reader);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("formats", numbers_are_read_as_people_write_them,
                 tables_are_read_as_people_save_them, keys_are_bytes,
                 graphs_give_each_kind_of_degree, no_setting_is_ignored, every_row_is_accounted_for,
                 one_pass_gives_both_degrees);
}
