/* Fits that an earlier release saved open for ever, and give the probabilities that they gave then.
 */
#include "fixtures.h"

#include <stdlib.h>

static FILE *open_beside(const char *name)
{
    FILE *file = fopen(source_path("tests/release/%s", name), "r");
    ck_assert_ptr_nonnull(file);
    return file;
}

START_TEST(fits_of_0_1_0_open_whole)
{
    static char json[1 << 16];
    FILE *file = open_beside("fits-0.1.0.json");
    const size_t length = fread(json, 1, sizeof json, file);
    fclose(file);
    msfreq_analysis *saved;
    ASSERT_OK(msfreq_analysis_from_json(json, length, &saved, failure));
    ck_assert_ptr_nonnull(strstr(msfreq_analysis_verdict(saved), "log-normal is preferred"));
    ck_assert_uint_eq(msfreq_analysis_length(saved, "comparison/tests"), 36);

    char line[200];
    int rows = 0;
    file = open_beside("fits-0.1.0.tsv");
    ck_assert_ptr_nonnull(fgets(line, sizeof line, file));
    for (; fgets(line, sizeof line, file); rows++) {
        char *next = strchr(line, '\t');
        *next++ = '\0';
        const uint64_t degree = strtoull(next, &next, 10);
        const double mass = strtod(next, &next), tail = strtod(next, &next);
        msfreq_model *model;
        ASSERT_OK(msfreq_analysis_model(saved, line, &model, failure));
        ASSERT_NEAR(value_at(model, MSFREQ_PMF, degree) / mass, 1, 1e-11);
        ASSERT_NEAR(value_at(model, MSFREQ_CCDF, degree) / tail, 1, 1e-11);
        msfreq_model_free(model);
    }
    fclose(file);
    ck_assert_int_eq(rows, 27);
    msfreq_analysis_free(saved);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("saved fits", fits_of_0_1_0_open_whole);
}
