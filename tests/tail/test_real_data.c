/* Reference values from an independent implementation, and forecasts of real tables from thinned
 * copies. */
#include "samples.h"

#include "numeric/binomial.h"

#include <glob.h>

static msfreq_dataset *real_values(const char *name)
{
    enum {
        MOST_VALUES = 250000
    };
    static double values[MOST_VALUES];
    FILE *file = fopen(test_data_path("data/real/%s.txt", name), "r");
    ck_assert_ptr_nonnull(file);
    size_t length = 0;
    for (char line[100]; length < MOST_VALUES && fgets(line, sizeof line, file);)
        values[length++] = strtod(line, nullptr);
    fclose(file);
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_dataset_from_values(values, nullptr, length, 1, &dataset, failure));
    return dataset;
}

START_TEST(the_estimators_match_the_reference)
{
    static const struct {
        const char *name;
        uint64_t items;
        double xi[3];
    } REFERENCE[] = {{"cities", 100, {0.72357812, 0.67168735, 0.56814961}},
                     {"cities", 1000, {0.81779436, 0.71719322, 0.66934631}},
                     {"cities", 5000, {1.27393023, 0.99130912, 0.83224431}},
                     {"fires", 100, {0.63860502, 0.51836286, 0.44781433}},
                     {"fires", 1000, {1.00766033, 0.81712983, 0.71145520}},
                     {"fires", 5000, {1.46305066, 1.26173477, 1.10838158}}};
    for (size_t i = 0; i < sizeof REFERENCE / sizeof *REFERENCE; i++) {
        msfreq_analysis *tail = tail_of(real_values(REFERENCE[i].name), REFERENCE[i].items, 20);
        for (size_t k = 0; k < 3; k++)
            ASSERT_NEAR(element(tail, "estimates", k, "xi"), REFERENCE[i].xi[k], 1e-7);
        msfreq_analysis_free(tail);
    }
}
END_TEST

START_TEST(the_words_of_moby_dick_match_the_reference)
{
    msfreq_analysis *result = vocabulary_of(real_dataset("csn_words"), (double[]){0.1, 0.5}, 2);
    ASSERT_NEAR(element(result, "curve", 0, "items"), 5004.52, 0.005);
    ASSERT_NEAR(element(result, "curve", 1, "items"), 13210.07, 0.005);
    msfreq_analysis_free(result);
}
END_TEST

/* Keeps each observation with chance `share`. Items that keep more than MOST_KEPT, whose exact
 * degrees a forecast does not use, are given about the degree that they would have. */
static msfreq_dataset *thinned(const msfreq_dataset *dataset, double share, msf_random *random)
{
    enum {
        MOST_KEPT = 20
    };
    const size_t rows = msfreq_dataset_rows(dataset), length = rows + MOST_KEPT + 1;
    uint64_t *degrees = calloc(2 * length, sizeof *degrees), *counts = degrees + length;
    ASSERT_OK(msfreq_dataset_table(dataset, degrees, counts, rows, failure));
    for (size_t row = 0; row < rows; row++) {
        const double degree = (double)degrees[row];
        double chance = pow(1 - share, degree), rest = 1;
        for (uint64_t kept = 0; kept <= MOST_KEPT && kept <= degrees[row]; kept++) {
            const msf_chance here =
                msf_chance_of(chance + 1e-300, kept == degrees[row] ? 0 : fmax(rest - chance, 0));
            const uint64_t count = msf_binomial(random, counts[row], &here);
            degrees[rows + kept] = kept;
            counts[rows + kept] += count;
            counts[row] -= count;
            rest -= chance;
            chance *= (degree - (double)kept) / (double)(kept + 1) * share / (1 - share);
        }
        degrees[row] =
            (uint64_t)fmax(degree * share + sqrt(degree * share * (1 - share)) *
                                                msf_normal_quantile(msf_random_uniform(random)),
                           MOST_KEPT + 1);
    }
    msfreq_dataset *sample;
    ASSERT_OK(msfreq_dataset_from_counts(degrees, counts, length, &sample, failure));
    free(degrees);
    return sample;
}

static int ascending(const void *first, const void *second)
{
    const double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

START_TEST(thinned_tables_foretell_their_distinct_items)
{
    enum {
        MOST_TABLES = 1000
    };
    glob_t files;
    ck_assert_int_eq(glob(test_data_path("data/frequencies/*.tsv"), 0, nullptr, &files), 0);
    ck_assert_uint_le(files.gl_pathc, MOST_TABLES);
    msfreq_fitter *fitter = msfreq_fitter_new();
    msf_random random;
    msf_random_start(&random, 1, 0);
    const double scales[] = {2, 10}, bounds[] = {0.005, 0.05};
    for (size_t k = 0; k < 2; k++) {
        size_t covered = 0, answered = 0;
        double errors[MOST_TABLES];
        for (size_t i = 0; i < files.gl_pathc; i++) {
            char name[100];
            const char *base = strrchr(files.gl_pathv[i], '/') + 1;
            snprintf(name, sizeof name, "%.*s", (int)strlen(base) - 4, base);
            msfreq_dataset *whole = real_dataset(name),
                           *sample = thinned(whole, 1 / scales[k], &random);
            const double items = (double)msfreq_dataset_items(whole);
            msfreq_analysis *result;
            if (msfreq_fitter_analyse_vocabulary(fitter, sample, nullptr, &scales[k], 1, &result,
                                                 failure) == MSFREQ_OK) {
                answered++;
                errors[i] = fabs(element(result, "curve", 0, "items") / items - 1);
                covered += floor(element(result, "curve", 0, "lower")) <= items &&
                           items <= ceil(element(result, "curve", 0, "upper"));
            } else {
                errors[i] = INFINITY;
            }
            msfreq_analysis_free(result);
            msfreq_dataset_free(sample);
            msfreq_dataset_free(whole);
        }
        qsort(errors, files.gl_pathc, sizeof *errors, ascending);
        const double median = errors[files.gl_pathc / 2];
        printf("at %g times: median error %.2f%%; %zu of %zu covered\n", scales[k], 100 * median,
               covered, answered);
        ck_assert_double_lt(median, bounds[k]);
        ck_assert_uint_ge(100 * covered, 85 * answered);
    }
    msfreq_fitter_free(fitter);
    globfree(&files);
}
END_TEST

Suite *test_suite(void)
{
    require_test_data();
    return SUITE("real tails", the_estimators_match_the_reference,
                 the_words_of_moby_dick_match_the_reference,
                 thinned_tables_foretell_their_distinct_items);
}
