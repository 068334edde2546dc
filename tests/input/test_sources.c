/* Where bytes come from, and what happens when that goes wrong. */
#include "reading.h"

#include "base/memory.h"
#include "data/dataset.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <zlib.h>

typedef struct bytes {
    unsigned char *data;
    size_t length;
} bytes;

static bytes repeated(const char *text, size_t times)
{
    bytes made = {malloc(strlen(text) * times + 1), 0};
    for (; times; times--)
        made.length = (size_t)(stpcpy((char *)made.data + made.length, text) - (char *)made.data);
    return made;
}

/* Frees `plain`. */
static bytes gzipped(bytes plain)
{
    z_stream gzip = {.next_in = plain.data, .avail_in = (uInt)plain.length};
    ck_assert_int_eq(deflateInit2(&gzip, 9, Z_DEFLATED, 16 + MAX_WBITS, 8, 0), Z_OK);
    gzip.avail_out = (uInt)deflateBound(&gzip, plain.length);
    bytes made = {.data = gzip.next_out = malloc(gzip.avail_out)};
    ck_assert_int_eq(deflate(&gzip, Z_FINISH), Z_STREAM_END);
    made.length = gzip.total_out;
    deflateEnd(&gzip);
    free(plain.data);
    return made;
}

/* Gives `content` a few bytes at a time, `rounds` times over, and then ends or fails. */
typedef struct trickle {
    bytes content;
    size_t step, rounds, position;
    bool fails;
    pthread_t thread;
} trickle;

static int64_t give(void *context, void *buffer, uint64_t capacity)
{
    trickle *from = context;
    if (!pthread_equal(from->thread, pthread_self()))
        return -1;
    if (from->position == from->content.length) {
        if (--from->rounds == 0)
            return from->fails ? -1 : 0;
        from->position = 0;
    }
    size_t length = MSF_MIN(MSF_MIN(capacity, from->step), from->content.length - from->position);
    memcpy(buffer, from->content.data + from->position, length);
    from->position += length;
    return (int64_t)length;
}

/* Frees the content, and checks the table if `rows` is given. */
static msfreq_status read_trickle(const char *settings, trickle from, const char *rows)
{
    msfreq_reader *reader = reader_with(settings);
    msfreq_source *source = msfreq_source_new();
    msfreq_reading *reading;
    from.thread = pthread_self();
    ASSERT_OK(msfreq_source_add_callback(source, "call", give, &from, failure));
    msfreq_status status = msfreq_reader_read(reader, source, &reading, failure);
    if (status == MSFREQ_OK && rows)
        assert_reading(reading, MSFREQ_DEGREE_DEFAULT, rows);
    msfreq_reading_free(reading);
    msfreq_source_free(source);
    msfreq_reader_free(reader);
    free(from.content.data);
    return status;
}

START_TEST(inputs_of_every_kind_make_one_dataset)
{
    char path[] = "/tmp/msfreq-test-XXXXXX";
    int file = mkstemp(path), ends[2];
    ck_assert(write(file, "src,dst\na,b", 11) == 11 && close(file) == 0 && pipe(ends) == 0);
    ck_assert(write(ends[1], "c\tb\n", 4) == 4 && close(ends[1]) == 0);
    msfreq_reader *reader = reader_with("");
    msfreq_source *source = msfreq_source_new();
    ASSERT_OK(msfreq_source_add_memory(source, "empty", nullptr, 0, failure));
    ASSERT_OK(msfreq_source_add_file(source, path, failure));
    ASSERT_OK(msfreq_source_add_descriptor(source, "pipe", ends[0], failure));
    ASSERT_OK(msfreq_source_add_memory(source, "memory", "to;from\nb;a\n", 12, failure));
    msfreq_reading *reading;
    ASSERT_OK(msfreq_reader_read(reader, source, &reading, failure));
    assert_reading(reading, MSFREQ_DEGREE_IN, "0:2 3:1");
    msfreq_reading_free(reading);

    ASSERT_OK(msfreq_source_add_memory(source, "values", "1\n", 2, failure));
    ASSERT_FAILS(msfreq_reader_read(reader, source, &reading, failure), MSFREQ_ERROR_AMBIGUOUS,
                 "values: this input holds values");
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_reader_read_file(reader, path, &dataset, failure));
    assert_rows(dataset, "0:1 1:1");
    msfreq_dataset_free(dataset);
    ck_assert(truncate(path, 10) == 0);
    ASSERT_FAILS(msfreq_reader_read_file(reader, path, &dataset, failure), MSFREQ_ERROR_PARSE,
                 ":2: a value is missing");
    ck_assert(close(ends[0]) == 0 && unlink(path) == 0);
    ASSERT_FAILS(msfreq_reader_read_file(reader, path, &dataset, failure), MSFREQ_ERROR_IO,
                 "cannot be opened");
    ASSERT_FAILS(msfreq_reader_read_file(reader, "/", &dataset, failure), MSFREQ_ERROR_IO,
                 "cannot be read");
    msfreq_source_free(source);
    msfreq_reader_free(reader);
}
END_TEST

START_TEST(a_callback_runs_on_the_calling_thread)
{
    ASSERT_OK(read_trickle("", (trickle){repeated("1\n22\n", 1000), .step = 777, .rounds = 900},
                           "1:900000 22:900000"));
    ASSERT_FAILS(read_trickle("",
                              (trickle){repeated("1\n", 9), .step = 1, .rounds = 1, .fails = true},
                              nullptr),
                 MSFREQ_ERROR_IO, "call: the read callback failed");
}
END_TEST

START_TEST(gzip_is_read_whole_or_not_at_all)
{
    ASSERT_OK(read_trickle("", (trickle){gzipped(repeated("1\n22\n", 9)), .step = 1, .rounds = 3},
                           "1:27 22:27"));
    msfreq_reader *reader = reader_with("");
    msfreq_reading *reading;
    bytes packed = gzipped(repeated("1\n22\n333\n", 20000));
    for (size_t length = 2; length < packed.length; length += 5)
        ASSERT_FAILS(read_bytes(reader, packed.data, length, &reading), MSFREQ_ERROR_IO,
                     "cut short");
    /* The first ten bytes are a header that no checksum covers. A flip may also spell the same
     * text. */
    for (size_t i = 10; i < packed.length; i += 3) {
        packed.data[i] ^= 1;
        if (read_bytes(reader, packed.data, packed.length, &reading) == MSFREQ_OK)
            assert_reading(reading, MSFREQ_DEGREE_DEFAULT, "1:20000 22:20000 333:20000");
        else
            ck_assert_int_eq(msfreq_error_status(failure), MSFREQ_ERROR_IO);
        msfreq_reading_free(reading);
        packed.data[i] ^= 1;
    }
    free(packed.data);
    msfreq_reader_free(reader);
}
END_TEST

START_TEST(wide_text_is_converted_and_other_bytes_are_refused)
{
    static const char little[] = "\xff\xfe"
                                 "1\0\n\0"
                                 "2\0",
                      big[] = "\xfe\xff\0"
                              "1\0\n\0"
                              "2";
    msfreq_reader *reader = reader_with("");
    msfreq_reading *reading;
    for (int i = 0; i < 2; i++) {
        ASSERT_OK(read_bytes(reader, i ? big : little, 8, &reading));
        assert_reading(reading, MSFREQ_DEGREE_DEFAULT, "1:1 2:1");
        msfreq_reading_free(reading);
    }
    ASSERT_FAILS(read_bytes(reader, little, 7, &reading), MSFREQ_ERROR_IO, "UTF-16");
    ASSERT_FAILS(read_bytes(reader, little + 2, 6, &reading), MSFREQ_ERROR_IO, "binary");
    ASSERT_FAILS(read_bytes(reader, "BZh51AY&SY", 10, &reading), MSFREQ_ERROR_IO, "bzip2 -dc");
    ASSERT_FAILS(read_bytes(reader, "\x28\xb5\x2f\xfd", 4, &reading), MSFREQ_ERROR_IO, "zstd -dc");
    msfreq_reader_free(reader);
}
END_TEST

START_TEST(endless_input_is_refused)
{
    const trickle endless = {.step = SIZE_MAX, .rounds = SIZE_MAX};
    static const char *const settings[] = {"", "text", "skip=1"};
    for (size_t i = 0; i < MSF_LENGTH(settings); i++) {
        trickle line = endless;
        line.content = repeated("a", 1 << 16);
        ASSERT_FAILS(read_trickle(settings[i], line, nullptr), MSFREQ_ERROR_LIMIT, "64 MiB");
    }
    trickle comments = endless;
    comments.content = repeated("# on and on\n", 1000);
    ASSERT_FAILS(read_trickle("", comments, nullptr), MSFREQ_ERROR_LIMIT, "`skip`");
    trickle bomb = endless;
    bomb.content = gzipped(repeated("        ", 1 << 19));
    ASSERT_FAILS(read_trickle("text", bomb, nullptr), MSFREQ_ERROR_LIMIT, "gzip -dc");
}
END_TEST

typedef struct watcher {
    uint64_t calls_left, done, total;
    pthread_t thread;
} watcher;

static int32_t watch(void *context, uint64_t done, uint64_t total)
{
    watcher *seen = context;
    ck_assert(done >= seen->done && done <= total && pthread_equal(seen->thread, pthread_self()));
    seen->done = done;
    seen->total = total;
    return seen->calls_left-- == 0;
}

START_TEST(a_read_reports_progress_and_can_be_cancelled)
{
    bytes text = repeated("1 2\n", 1 << 20);
    msfreq_reader *reader = reader_with("edges");
    msfreq_reading *reading;
    watcher seen;
    ASSERT_OK(msfreq_reader_set_progress(reader, watch, &seen, failure));
    for (uint64_t calls = 0; calls < 5; calls++) {
        seen = (watcher){.calls_left = calls, .thread = pthread_self()};
        ASSERT_FAILS(read_bytes(reader, text.data, text.length, &reading), MSFREQ_ERROR_CANCELLED,
                     "cancelled");
        ck_assert_ptr_null(reading);
    }
    seen = (watcher){.calls_left = UINT64_MAX, .thread = pthread_self()};
    ASSERT_OK(read_bytes(reader, text.data, text.length, &reading));
    ck_assert(seen.done == text.length && seen.total == text.length);
    msfreq_reading_free(reading);

    /* No thread or lock is left behind to trouble a child process. */
    ASSERT_OK(msfreq_reader_set_progress(reader, nullptr, nullptr, failure));
    int status;
    if (fork() == 0)
        _exit((int)read_bytes(reader, text.data, text.length, &reading));
    ck_assert(wait(&status) > 0 && status == 0);
    msfreq_reader_free(reader);
    free(text.data);
}
END_TEST

START_TEST(bad_settings_are_refused)
{
    msfreq_reader *reader = reader_with("");
    const msfreq_status refusals[] = {
        msfreq_reader_set_format(reader, (msfreq_format)8, nullptr),
        msfreq_reader_set_degree(reader, (msfreq_degree)5, nullptr),
        msfreq_reader_set_graph(reader, (msfreq_graph)4, nullptr),
        msfreq_reader_set_header(reader, (msfreq_header)3, nullptr),
        msfreq_reader_set_column(reader, "0", nullptr),
        msfreq_reader_set_weight(reader, nullptr, nullptr),
        msfreq_reader_set_unit(reader, NAN, nullptr),
        msfreq_reader_set_delimiter(reader, "ab", nullptr),
        msfreq_reader_set_decimal(reader, ";", nullptr),
        msfreq_reader_set_skip(nullptr, 1, nullptr),
        msfreq_source_add_file(nullptr, "a", nullptr),
    };
    for (size_t i = 0; i < MSF_LENGTH(refusals); i++)
        ck_assert_int_eq(refusals[i], MSFREQ_ERROR_ARGUMENT);
    ASSERT_FAILS(msfreq_reader_set_threads(reader, 100000, failure), MSFREQ_ERROR_LIMIT, "threads");
    msfreq_reading *reading;
    ASSERT_OK(read_bytes(reader, "3\n", 2, &reading));
    assert_reading(reading, MSFREQ_DEGREE_DEFAULT, "3:1");
    msfreq_reading_free(reading);
    msfreq_reader_free(reader);
}
END_TEST

START_TEST(a_copy_has_the_settings_and_goes_its_own_way)
{
    msfreq_reader *reader = reader_with("values column=b"), *copy = msfreq_reader_copy(reader);
    ASSERT_OK(msfreq_reader_set_column(reader, "a", failure));
    msfreq_reader_free(reader);
    msfreq_reading *reading;
    ASSERT_OK(read_bytes(copy, "a,b\n1,2\n", 8, &reading));
    assert_reading(reading, MSFREQ_DEGREE_DEFAULT, "2:1");
    ck_assert_str_eq(msfreq_reading_column(reading), "b");
    ck_assert_ptr_null(msfreq_reader_copy(nullptr));
    msfreq_reading_free(reading);
    msfreq_reader_free(copy);
}
END_TEST

static int32_t append_numbers(void *text, const double *numbers, uint64_t length)
{
    for (uint64_t i = 0; i < length; i++)
        sprintf((char *)text + strlen(text), "%g ", numbers[i]);
    return numbers[0] == 99;
}

static msfreq_status list_numbers(const char *settings, const char *text, const char *expected)
{
    char found[100] = "";
    msfreq_reader *reader = reader_with(settings);
    msfreq_source *source = msfreq_source_new();
    ASSERT_OK(msfreq_source_add_memory(source, "in", text, strlen(text), failure));
    const msfreq_status status =
        msfreq_reader_read_numbers(reader, source, append_numbers, found, failure);
    if (status == MSFREQ_OK)
        ck_assert_str_eq(found, expected);
    msfreq_source_free(source);
    msfreq_reader_free(reader);
    return status;
}

START_TEST(a_list_keeps_its_order_and_every_number)
{
    ASSERT_OK(list_numbers("", "# rates\n3\n0\n1.125 # low\n-2\n", "3 0 1.125 -2 "));
    ASSERT_OK(list_numbers("", "degree,rate\n1,5\n2,4\n", "5 4 "));
    ASSERT_OK(list_numbers("", "1;0,5\n2;0,25\n", "0.5 0.25 "));
    ASSERT_FAILS(list_numbers("", "1,5\n2,4\n", nullptr), MSFREQ_ERROR_AMBIGUOUS, "commas");
    ASSERT_FAILS(list_numbers("", "1 5\n3 4\n", nullptr), MSFREQ_ERROR_PARSE, "has 3 for 2");
    ASSERT_FAILS(list_numbers("", "1 5 2\n2 4 2\n", nullptr), MSFREQ_ERROR_AMBIGUOUS, "each row");
    ASSERT_FAILS(list_numbers("", "1\nNA\n2\n", nullptr), MSFREQ_ERROR_PARSE, "in:2: ");
    ASSERT_FAILS(list_numbers("", "99\n", nullptr), MSFREQ_ERROR_CANCELLED, "cancelled");
    ASSERT_FAILS(list_numbers("column=1", "1\n", nullptr), MSFREQ_ERROR_ARGUMENT, "applies");
}
END_TEST

static void ignore(int)
{
}

/* Interrupts the reader for a while, and then gives it a row. */
static void *pester(void *reader)
{
    for (int i = 0; i < 20; i++) {
        pthread_kill(*(pthread_t *)reader, SIGUSR1);
        nanosleep(&(struct timespec){.tv_nsec = 5000000}, nullptr);
    }
    const int descriptor = open("pipe", O_WRONLY);
    ck_assert(write(descriptor, "7\n", 2) == 2 && close(descriptor) == 0);
    return nullptr;
}

START_TEST(an_interrupted_open_is_retried)
{
    char folder[] = "/tmp/msfreq-test-XXXXXX";
    ck_assert(mkdtemp(folder) && chdir(folder) == 0 && mkfifo("pipe", 0600) == 0);
    ck_assert(sigaction(SIGUSR1, &(struct sigaction){.sa_handler = ignore}, nullptr) == 0);
    pthread_t self = pthread_self(), other;
    ck_assert(pthread_create(&other, nullptr, pester, &self) == 0);
    msfreq_reader *reader = reader_with("");
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_reader_read_file(reader, "pipe", &dataset, failure));
    assert_rows(dataset, "7:1");
    msfreq_dataset_free(dataset);
    msfreq_reader_free(reader);
    ck_assert(pthread_join(other, nullptr) == 0 && unlink("pipe") == 0 && rmdir(folder) == 0);
}
END_TEST

START_TEST(a_dataset_remembers_its_unit)
{
    static const char *const settings[] = {"values column=2 unit=0.5",
                                           "keys column=1 weight=2 unit=0.5",
                                           "bipartite total weight=2 from=1 to=3 unit=0.5"};
    for (size_t i = 0; i < MSF_LENGTH(settings); i++) {
        msfreq_reader *reader = reader_with(settings[i]);
        msfreq_reading *reading;
        msfreq_dataset *dataset;
        ASSERT_OK(read_bytes(reader, "1,3.5,2\n", 8, &reading));
        ASSERT_OK(msfreq_reading_dataset(reading, MSFREQ_DEGREE_DEFAULT, &dataset, failure));
        msfreq_reading_free(reading);
        ck_assert(dataset->table.kind->unit == 0.5 && msfreq_dataset_max_degree(dataset) == 7);
        msfreq_dataset_free(dataset);
        msfreq_reader_free(reader);
    }
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("sources", inputs_of_every_kind_make_one_dataset,
                 a_callback_runs_on_the_calling_thread, gzip_is_read_whole_or_not_at_all,
                 wide_text_is_converted_and_other_bytes_are_refused, endless_input_is_refused,
                 a_read_reports_progress_and_can_be_cancelled, bad_settings_are_refused,
                 a_copy_has_the_settings_and_goes_its_own_way,
                 a_list_keeps_its_order_and_every_number, an_interrupted_open_is_retried,
                 a_dataset_remembers_its_unit);
}
