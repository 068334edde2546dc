/* What the C tests share. support.c holds main(). */
#ifndef SUPPORT_H
#define SUPPORT_H

#include <check.h>
#include <math.h>
#include <msfreq.h>
#include <stdio.h>
#include <string.h>

/* Each test program defines this. */
Suite *test_suite(void);

/* Makes a suite from tests: SUITE("dataset", merges, shifts). */
#define SUITE(name, ...) make_suite(name, (const TTest *[]){__VA_ARGS__, nullptr})
Suite *make_suite(const char *name, const TTest *const *tests);

/* The error object that tests pass to every call. */
extern msfreq_error *failure;

#define ASSERT_OK(call)                                                                            \
    do {                                                                                           \
        msfreq_status status_ = (call);                                                            \
        ck_assert_msg(status_ == MSFREQ_OK, "%s: %s", #call, msfreq_error_message(failure));       \
    } while (0)

/* The call fails with `status`, and its message holds `words`. */
#define ASSERT_FAILS(call, status, words)                                                          \
    do {                                                                                           \
        msfreq_status status_ = (call);                                                            \
        ck_assert_msg(status_ == (status) && strstr(msfreq_error_message(failure), words),         \
                      "%s: status %d, \"%s\"", #call, (int)status_,                                \
                      msfreq_error_message(failure));                                              \
    } while (0)

#define ASSERT_NEAR(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        double actual_ = (actual), expected_ = (expected);                                         \
        ck_assert_msg(fabs(actual_ - expected_) <= (tolerance), "%s is %.15g, not %.15g", #actual, \
                      actual_, expected_);                                                         \
    } while (0)

/* For a value that goes into fmax or fmin, which would pass over a NaN. */
static inline double not_nan(double value)
{
    if (isnan(value))
        ck_abort_msg("a value is NaN");
    return value;
}

/* A dataset written as "degree:count degree:count ...". */
msfreq_dataset *dataset_of(const char *rows);

/* The dataset holds exactly these rows, with "0:count" for its zeros. */
void assert_rows(const msfreq_dataset *dataset, const char *rows);
void assert_same_dataset(const msfreq_dataset *first, const msfreq_dataset *second);

/* For a program that needs the real data: call it first in test_suite(). Without
 * MSFREQ_TEST_DATA the program reports itself as skipped. */
void require_test_data(void);

/* A path under MSFREQ_TEST_DATA, valid until the next call. */
const char *test_data_path(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* data/frequencies/NAME.tsv, read without the library's reader. */
msfreq_dataset *real_dataset(const char *name);

#endif
