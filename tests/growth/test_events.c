/* Reading events: times, the choice of columns, and the order that comes out. */
#include "../input/reading.h"

#include "data/events/events.h"
#include "input/parse/dates.h"
#include "input/settings/reader.h"

#include <time.h>

static msfreq_status read_events(const msfreq_reader *reader, const char *text,
                                 msfreq_events **events)
{
    msfreq_source *source = msfreq_source_new();
    ASSERT_OK(msfreq_source_add_memory(source, "in", text, strlen(text), failure));
    const msfreq_status status =
        msfreq_reader_read_events(reader, source, events, nullptr, failure);
    msfreq_source_free(source);
    return status;
}

/* `expected` lists the items, which are digits, with a space after each moment. */
static void assert_order(const char *settings, const char *text, const char *expected)
{
    msfreq_reader *reader = reader_with(settings);
    for (int careful = 0; careful < 2; careful++) {
        msfreq_events *events;
        reader->without_simd = careful;
        ASSERT_OK(read_events(reader, text, &events));
        char order[64] = "", *next = order;
        for (size_t i = 0; i < events->length; i++)
            next +=
                sprintf(next, "%u%s", events->entries[i] / 2, events->entries[i] % 2 ? " " : "");
        ck_assert_str_eq(order, expected);
        msfreq_events_free(events);
    }
    msfreq_reader_free(reader);
}

static void assert_refused(const char *settings, const char *text, msfreq_status status,
                           const char *words)
{
    msfreq_reader *reader = reader_with(settings);
    msfreq_events *events;
    ASSERT_FAILS(read_events(reader, text, &events), status, words);
    ck_assert_ptr_null(events);
    msfreq_reader_free(reader);
}

static double seconds_of(const char *text)
{
    double seconds;
    const msf_slice slice = {text, strlen(text)};
    return msf_parse_date(slice, MSF_ORDER_UNKNOWN, &seconds) == MSF_DATE ? seconds : NAN;
}

START_TEST(dates_agree_with_the_calendar)
{
    static const char *const spellings[] = {
        "%Y-%m-%dT%H:%M:%SZ", "%Y%m%dT%H%M%S",     "%Y/%m/%d %T UTC",       "%G-W%V-%uT%T",
        "%Y-%jT%T+00:00",     "%d.%m.%Y %H:%M:%S", "%B %d, %Y %I:%M:%S %p", "%d-%b-%Y %T"};
    for (time_t time = -12000000000; time < 12000000000; time += 9876543) {
        char text[64];
        struct tm parts;
        const char *spelling = spellings[(uint64_t)time / 7 % 8];
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
        strftime(text, sizeof text, spelling, gmtime_r(&time, &parts));
        ck_assert_msg(seconds_of(text) == (double)time, "%s", text);
    }
    ck_assert(seconds_of("1970-01-02T05:30+05:30") == 86400);
    ck_assert(seconds_of("1970-01-01 00:00:00,25 -0100") == 3600.25);
    ck_assert(seconds_of("1970-02") == 31 * 86400);
    static const char *const wrong[] = {
        "2023-02-29",  "2024-13-01", "2024-04-31", "2023-366", "2024-01-01T25:00",
        "2024-01-01x", "10:00:00",   "may",        ""};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        ck_assert_msg(isnan(seconds_of(wrong[i])), "%s", wrong[i]);
}
END_TEST

START_TEST(rows_come_out_in_the_order_of_time)
{
    assert_order("", "item,time\n1,10\n2,9.5\n3,-2\n4,1e1\n5,1e18\n", "3 2 14 5 ");
    assert_order("", "item,ts\n1,1700000000000000002\n2,1700000000000000001\n3,7\n", "3 2 1 ");
    assert_order("", "time;item\n1,5;1\n1,25;2\n", "2 1 ");
    assert_order("", "1\t2024-01-01T12:00Z\n2\t2024-01-01T13:00+02:00\n3\t2024-01-01\n", "3 2 1 ");
    assert_order("", "item,date\n1,02/01/2024\n2,01/02/2024\n3,25/01/2024\n", "1 3 2 ");
    assert_order("", "item,date\n1,02/01/2024\n2,01/02/2024\n3,01/25/2024\n", "2 3 1 ");
    assert_order("time=none column=1", "item,time\n1,3\n2,2\n3,2\n", "1 2 3 ");
    assert_order("", "5 1 2024-01-01 10:00:01\n5 2 2024-01-01 9:59:00\n", "2 1 ");
    assert_order("", "src dst time\n5 1 2024-01-02 08:00\n6 2 2024-01-01 11:00\n", "2 1 ");
    assert_order("", "time dst src\n2024-01-01 12:00 1 5\n2024-01-01 11:00 2 6\n", "2 1 ");
    assert_order("", "Date,Time,Item\n2024-01-01,1:00 PM,1\n2024-01-01,\"11:00 AM\",2\n", "2 1 ");
    assert_order("column=1", "item,date,length\n1,2024-01-01,4:00\n2,2024-01-01,3:00\n", "12 ");
    assert_order("time=none", "3\n1\n3\n", "3 1 3 ");
}
END_TEST

START_TEST(the_reader_chooses_the_ends_that_count)
{
    const char *links = "src,dst,weight,timestamp\n1,2,9,30\n3,3,9,20\n4,5,9,10\n";
    assert_order("", links, "5 3 2 ");
    assert_order("out drop-loops", links, "4 1 ");
    assert_order("undirected", links, "45 33 12 ");
    assert_order("total time=none", links, "12 33 45 ");
    assert_order("bipartite total", "1 1 1\n2 1 2\n", "23 43 ");
    assert_order("", "userId,movieId,rating,timestamp\n1,7,4.0,9\n2,8,3.5,8\n", "8 7 ");
    assert_order("", "% asym positive\n1 2 1 9\n3 4 1 8\n", "4 2 ");
    assert_order("", "1 2 5 1300000009\n3 4 5 1300000008\n", "4 2 ");
}
END_TEST

START_TEST(doubt_and_mistakes_get_a_message)
{
    assert_refused("", "1 2\n3 4\n", MSFREQ_ERROR_AMBIGUOUS, "`format=edges`");
    assert_refused("", "time,item,notes\n1,2,x\n", MSFREQ_ERROR_AMBIGUOUS, "`column`");
    assert_refused("", "src,dst,seen\n1,2,Mon 9:15\n", MSFREQ_ERROR_AMBIGUOUS, "`time=none`");
    assert_refused("", "1 2 5\n3 4 4\n", MSFREQ_ERROR_AMBIGUOUS, "`time=none`");
    assert_refused("", "item,date,time\n1,2024-01-01,3\n", MSFREQ_ERROR_AMBIGUOUS, "`time`");
    assert_refused("", "item,date\n1,01/02/2024\n", MSFREQ_ERROR_AMBIGUOUS, "in:2: '01/02/2024'");
    assert_refused("", "item,date\n1,13/02/24\n", MSFREQ_ERROR_AMBIGUOUS, "two digits");
    assert_refused("", "1 2 2024-01-01 10:00:00 PM\n", MSFREQ_ERROR_AMBIGUOUS, "PM or zone");
    assert_refused("", "1,2024-01-01,soon\n2,2024-01-01,9:00\n", MSFREQ_ERROR_PARSE, "time of day");
    assert_refused("", "item,time\n1,5\n2,soon\n", MSFREQ_ERROR_PARSE, "in:3: 'soon'");
    assert_refused("", "item,time\n1,2024-01-01\n1,2024-01-01\n2,5\n", MSFREQ_ERROR_PARSE, "among");
    assert_refused("", "item,time\n1,9223372036854775808\n", MSFREQ_ERROR_PARSE, "largest");
    assert_refused("", "item,time\n1,5\n2,\n", MSFREQ_ERROR_PARSE, "in:3: a value is missing");
    assert_refused("", "% asym positive\n1 2 3 9\n", MSFREQ_ERROR_PARSE, "several links");
    assert_refused("", "src,dst,day,time\n1,2,20040509,1034\n", MSFREQ_ERROR_AMBIGUOUS, "parts");
    assert_refused("", "3\n1\n3\n", MSFREQ_ERROR_AMBIGUOUS, "have no times");
    assert_refused("", "# Directed graph\n1 2\n3 2\n", MSFREQ_ERROR_AMBIGUOUS, "`time=none`");
    assert_refused("weight=3", "1 2 5\n", MSFREQ_ERROR_ARGUMENT, "`weight`");
    assert_refused("text", "a b\n", MSFREQ_ERROR_ARGUMENT, "no events");
    msfreq_reader *reader = reader_with("time=2");
    msfreq_reading *reading;
    ASSERT_FAILS(read_bytes(reader, "1\n", 2, &reading), MSFREQ_ERROR_ARGUMENT, "`time`");
    msfreq_reader_free(reader);
}
END_TEST

static double exponent_of(const char *settings, const char *text, uint32_t threads, size_t block)
{
    msfreq_reader *reader = reader_with(settings);
    reader->threads = threads;
    reader->block_bytes = block;
    msfreq_analyser *analyser = msfreq_analyser_new();
    msfreq_events *events;
    msfreq_kernel *kernel;
    ASSERT_OK(read_events(reader, text, &events));
    ASSERT_OK(msfreq_analyser_measure(analyser, events, &kernel, failure));
    const double exponent = msfreq_kernel_exponent(kernel);
    msfreq_kernel_free(kernel);
    msfreq_events_free(events);
    msfreq_analyser_free(analyser);
    msfreq_reader_free(reader);
    return exponent;
}

START_TEST(threads_and_blocks_change_nothing)
{
    enum {
        ROWS = 70000
    };
    static char text[ROWS * 48] = "item,rising,mixed\n";
    static const char *const prefixes[] = {"", "k", "a_key_that_is_not_short_"};
    for (size_t row = 0, used = strlen(text); row < ROWS; row++) {
        const size_t item = row * 7919 % 997 * (row % 13);
        used += (size_t)sprintf(text + used, "%s%zu,%zu,%zu\n", prefixes[item % 3], item, row / 5,
                                row * 31 % 9001);
    }
    static const char *const settings[] = {"column=1 time=none", "column=1 time=2",
                                           "column=1 time=3"};
    double last = 0;
    for (size_t i = 0; i < 3; i++) {
        const double exponent = exponent_of(settings[i], text, 1, 1 << 20);
        ck_assert(exponent == exponent_of(settings[i], text, 7, 1000) && exponent != last);
        last = exponent;
    }
}
END_TEST

/* Nodes 2 and 3 have degrees 2 and 1 after the removal, and gain three links and one: 2^a = 3. */
START_TEST(a_removal_lowers_a_degree_and_is_no_attachment)
{
    const char *text = "% asym dynamic\n7 2 +1 1\n8 2 +1 1\n9 2 +1 1\n7 3 +1 1\n7 4 +1 1\n"
                       "9 2 -1 2\n7 4 -1 2\n10 2 +1 3\n11 2 +1 3\n12 2 +1 3\n10 3 +1 3\n";
    msfreq_reader *reader = reader_with("");
    msfreq_analyser *analyser = msfreq_analyser_new();
    msfreq_events *events;
    msfreq_kernel *kernel;
    ASSERT_OK(read_events(reader, text, &events));
    ASSERT_OK(msfreq_analyser_measure(analyser, events, &kernel, failure));
    ck_assert_uint_eq(msfreq_kernel_attachments(kernel), 4);
    ck_assert_uint_eq(msfreq_dataset_items(msfreq_kernel_snapshot(kernel)), 2);
    ck_assert_uint_eq(msfreq_dataset_max_degree(msfreq_kernel_snapshot(kernel)), 5);
    ASSERT_NEAR(msfreq_kernel_exponent(kernel), log2(3), 1e-9);
    msfreq_kernel_free(kernel);
    msfreq_events_free(events);

    ASSERT_OK(msfreq_reader_set_keep_times(reader, 0, failure));
    ASSERT_OK(read_events(reader, text, &events));
    ASSERT_FAILS(msfreq_analyser_measure(analyser, events, &kernel, failure), MSFREQ_ERROR_ARGUMENT,
                 "`keep_times=0`");
    msfreq_events_free(events);
    msfreq_analyser_free(analyser);
    msfreq_reader_free(reader);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("events", dates_agree_with_the_calendar, rows_come_out_in_the_order_of_time,
                 the_reader_chooses_the_ends_that_count, doubt_and_mistakes_get_a_message,
                 threads_and_blocks_change_nothing, a_removal_lowers_a_degree_and_is_no_attachment);
}
