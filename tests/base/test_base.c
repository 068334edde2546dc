#include "support.h"

#include "base/random.h"
#include "base/resources.h"
#include "base/threads.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static msfreq_status mark_or_fail(void *context, uint64_t index, uint32_t, msfreq_error *error)
{
    ((int *)context)[index]++;
    if (index >= 700)
        return MSF_FAIL_AT(error, MSFREQ_ERROR_PARSE, "in.txt", index, "task failed");
    return MSFREQ_OK;
}

START_TEST(every_task_runs_once)
{
    int runs[700] = {};
    ASSERT_OK(msf_run_tasks(700, 7, mark_or_fail, runs, nullptr, failure));
    for (int i = 0; i < 700; i++)
        ck_assert_int_eq(runs[i], 1);
}
END_TEST

START_TEST(the_earliest_failure_is_reported)
{
    int runs[1000] = {};
    ASSERT_FAILS(msf_run_tasks(1000, 7, mark_or_fail, runs, nullptr, failure), MSFREQ_ERROR_PARSE,
                 "in.txt:700: task failed");
    ck_assert_str_eq(msfreq_error_file(failure), "in.txt");
    ck_assert_uint_eq(msfreq_error_line(failure), 700);
    ck_assert_int_eq(msfreq_error_status(failure), MSFREQ_ERROR_PARSE);
}
END_TEST

static int32_t cancel_at_ten(void *, uint64_t done, uint64_t)
{
    return done >= 10;
}

START_TEST(a_callback_cancels)
{
    int runs[700] = {};
    msf_progress progress = {cancel_at_ten, nullptr};
    ASSERT_FAILS(msf_run_tasks(700, 1, mark_or_fail, runs, &progress, failure),
                 MSFREQ_ERROR_CANCELLED, "cancelled");
    ck_assert_int_eq(runs[9], 1);
    ck_assert_int_eq(runs[10], 0);
}
END_TEST

START_TEST(streams_repeat_and_differ)
{
    msf_random first, again, other;
    msf_random_start(&first, 1, 2);
    msf_random_start(&again, 1, 2);
    msf_random_start(&other, 1, 3);
    for (int i = 0; i < 100; i++) {
        uint64_t bits = msf_random_bits(&first);
        ck_assert_uint_eq(bits, msf_random_bits(&again));
        ck_assert_uint_ne(bits, msf_random_bits(&other));
    }
}
END_TEST

START_TEST(every_status_has_a_phrase)
{
    for (int status = MSFREQ_OK; status <= MSFREQ_ERROR_NUMERIC; status++)
        ck_assert_str_ne(msfreq_status_message((msfreq_status)status), "unknown status");
    ck_assert_str_eq(msfreq_status_message((msfreq_status)-1), "unknown status");
}
END_TEST

static void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

START_TEST(the_least_quota_of_the_enclosing_groups_binds)
{
    char root[] = "/tmp/msfreq-test-XXXXXX";
    ck_assert(mkdtemp(root) && chdir(root) == 0);
    ck_assert(mkdir("cpu", 0700) == 0 && mkdir("pod", 0700) == 0 && mkdir("pod/job", 0700) == 0);
    ck_assert_uint_eq(msf_processor_quota("groups", root), UINT32_MAX);
    write_file("groups", "0::/pod/job\n");
    write_file("pod/job/cpu.max", "max 100000\n");
    ck_assert_uint_eq(msf_processor_quota("groups", root), UINT32_MAX);
    write_file("pod/cpu.max", "250000 100000\n");
    ck_assert_uint_eq(msf_processor_quota("groups", root), 3);

    /* In version 1, a container sees its own group at the root, whatever the group's name. */
    write_file("groups", "3:cpuset:/\n2:cpu,cpuacct:/docker/abc\n");
    write_file("cpu/cpu.cfs_period_us", "50000\n");
    write_file("cpu/cpu.cfs_quota_us", "-1\n");
    ck_assert_uint_eq(msf_processor_quota("groups", root), UINT32_MAX);
    write_file("cpu/cpu.cfs_quota_us", "100000\n");
    ck_assert_uint_eq(msf_processor_quota("groups", root), 2);

    const char *const made[] = {"groups",
                                "pod/job/cpu.max",
                                "pod/job",
                                "pod/cpu.max",
                                "pod",
                                "cpu/cpu.cfs_period_us",
                                "cpu/cpu.cfs_quota_us",
                                "cpu",
                                root};
    for (size_t i = 0; i < sizeof made / sizeof *made; i++)
        ck_assert_int_eq(remove(made[i]), 0);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("base", every_task_runs_once, the_earliest_failure_is_reported, a_callback_cancels,
                 streams_repeat_and_differ, every_status_has_a_phrase,
                 the_least_quota_of_the_enclosing_groups_binds);
}
