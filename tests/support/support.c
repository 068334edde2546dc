#include "support.h"

#include <stdarg.h>
#include <stdlib.h>

enum {
    AUTOMAKE_SKIP = 77,
    HANG_SECONDS = 600
};

msfreq_error *failure;

Suite *make_suite(const char *name, const TTest *const *tests)
{
    Suite *suite = suite_create(name);
    TCase *cases = tcase_create(name);
    tcase_set_timeout(cases, HANG_SECONDS);
    for (; *tests; tests++)
        tcase_add_test(cases, *tests);
    suite_add_tcase(suite, cases);
    return suite;
}

msfreq_dataset *dataset_of(const char *rows)
{
    size_t most = strlen(rows) / 4 + 2, length = 0;
    uint64_t *degrees = calloc(2 * most, sizeof *degrees), *counts = degrees + most;
    for (char *end;; length++) {
        degrees[length] = strtoull(rows, &end, 10);
        if (end == rows)
            break;
        counts[length] = strtoull(end + 1, &end, 10);
        rows = end;
    }
    msfreq_dataset *dataset;
    msfreq_status status = msfreq_dataset_from_counts(degrees, counts, length, &dataset, failure);
    free(degrees);
    ASSERT_OK(status);
    return dataset;
}

void assert_same_dataset(const msfreq_dataset *first, const msfreq_dataset *second)
{
    uint64_t rows = msfreq_dataset_rows(first);
    ck_assert_uint_eq(rows, msfreq_dataset_rows(second));
    ck_assert_uint_eq(msfreq_dataset_zeros(first), msfreq_dataset_zeros(second));
    uint64_t *cells = calloc(4 * rows + 1, sizeof *cells), *others = cells + 2 * rows;
    msfreq_dataset_table(first, cells, cells + rows, rows, nullptr);
    msfreq_dataset_table(second, others, others + rows, rows, nullptr);
    int difference = memcmp(cells, others, 2 * rows * sizeof *cells);
    free(cells);
    ck_assert_msg(difference == 0, "the tables differ");
}

void assert_rows(const msfreq_dataset *dataset, const char *rows)
{
    msfreq_dataset *expected = dataset_of(rows);
    assert_same_dataset(dataset, expected);
    msfreq_dataset_free(expected);
}

void require_test_data(void)
{
    const char *folder = getenv("MSFREQ_TEST_DATA");
    if (!folder || !*folder) {
        puts("skipped: MSFREQ_TEST_DATA is not set");
        exit(AUTOMAKE_SKIP);
    }
}

const char *test_data_path(const char *format, ...)
{
    static char path[4096];
    size_t used = (size_t)snprintf(path, sizeof path, "%s/", getenv("MSFREQ_TEST_DATA"));
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path + used, sizeof path - used, format, arguments);
    va_end(arguments);
    return path;
}

msfreq_dataset *real_dataset(const char *name)
{
    FILE *file = fopen(test_data_path("data/frequencies/%s.tsv", name), "r");
    ck_assert_msg(file != nullptr, "no dataset %s", name);
    char *text = nullptr;
    size_t capacity = 0;
    ck_assert(getdelim(&text, &capacity, '\0', file) > 0);
    fclose(file);
    msfreq_dataset *dataset = dataset_of(text);
    free(text);
    return dataset;
}

int main(void)
{
    SRunner *runner = srunner_create(test_suite());
    failure = msfreq_error_new();
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    msfreq_error_free(failure);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
