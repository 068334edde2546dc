#include "support.h"

#include <stdlib.h>

START_TEST(sums_agree_with_forty_digit_arithmetic)
{
    FILE *file = fopen(test_data_path("reference/series.tsv"), "r");
    char line[256];
    int rows = 0;
    ck_assert(file && fgets(line, sizeof line, file));
    for (; fgets(line, sizeof line, file); rows++) {
        double fields[8] = {}; /* b0 to be, then the first degree, the power and the sum */
        char *next = line;
        for (size_t k = 1; k < 8; k++)
            fields[k] = strtod(next, &next);
        msfreq_model *model;
        ASSERT_OK(msfreq_model_from_coefficients(MSFREQ_CUBIC_CUT_OFF, fields, 5,
                                                 (uint64_t)fields[5], UINT64_MAX, &model, failure));
        ASSERT_NEAR(fields[6] > 0 ? msfreq_model_log_theta(model) : msfreq_model_log_total(model),
                    fields[7], 1e-10 * fmax(1, fabs(fields[7])));
        msfreq_model_free(model);
    }
    fclose(file);
    ck_assert_int_ge(rows, 42);
}
END_TEST

Suite *test_suite(void)
{
    require_test_data();
    return SUITE("series reference", sums_agree_with_forty_digit_arithmetic);
}
