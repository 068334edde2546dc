/* Fits to real values. */
#include "fixtures.h"

#include "infer/fit.h"

enum {
    MOST_ROWS = 3000
};

static msfreq_dataset *scaled(const msfreq_dataset *dataset, double factor)
{
    double values[MOST_ROWS], counts[MOST_ROWS];
    ASSERT_OK(msfreq_dataset_values(dataset, values, nullptr, counts, MOST_ROWS, failure));
    for (size_t i = 0; i < dataset->table.rows; i++)
        values[i] *= factor;
    msfreq_dataset *made;
    ASSERT_OK(msfreq_dataset_from_values(values, counts, dataset->table.rows, 1, &made, failure));
    return made;
}

/* Ties that lie on no grid, and so are taken at their word. */
static msfreq_dataset *tied_sample(const msfreq_model *truth, uint64_t seed, size_t items,
                                   double step)
{
    double values[MOST_ROWS];
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_model_sample_real(truth, seed, values, items, failure));
    for (size_t i = 0; step > 0 && i < items; i++)
        values[i] = pow(ceil(values[i] / step) * step, 1.1);
    ASSERT_OK(msfreq_dataset_from_values(values, nullptr, items, 1, &dataset, failure));
    return dataset;
}

/* The KS distance of the power law from row `first`, from its definition. */
static double distance_by_hand(msf_table table, size_t first, double *alpha)
{
    const double xmin = msf_table_value(table, first),
                 items = (double)msf_table_items(msf_table_from(table, first));
    double sum = 0, below = 0, distance = 0;
    for (size_t row = first; row < table.rows; row++)
        sum += (double)table.counts[row] * log(msf_table_value(table, row) / xmin);
    *alpha = 1 + items / sum;
    for (size_t row = first; row < table.rows; row++) {
        const double model = 1 - pow(msf_table_value(table, row) / xmin, 1 - *alpha);
        distance = fmax(distance, not_nan(fabs(model - below / items)));
        below += (double)table.counts[row];
        distance = fmax(distance, not_nan(fabs(model - below / items)));
    }
    return distance;
}

START_TEST(the_search_equals_brute_force_with_and_without_ties)
{
    msfreq_model *truth = REAL_MODEL(MSFREQ_LOG_NORMAL, 0.1, 0, 1, 1.5);
    msfreq_fitter *fitter = searching_fitter();
    ASSERT_OK(msfreq_fitter_set_xmin_search(fitter, 0, 0, failure));
    for (uint64_t seed = 0; seed < 24; seed++) {
        msfreq_dataset *dataset =
            tied_sample(truth, seed, 100 + 60 * seed, 0.05 * (double)(seed % 3));
        double least = INFINITY, xmin = 0, best_alpha = 0, alpha;
        for (size_t row = 0; row + 1 < dataset->table.rows; row++) {
            const double distance = distance_by_hand(dataset->table, row, &alpha);
            if (distance < least) {
                least = distance;
                best_alpha = alpha;
                xmin = msf_table_value(dataset->table, row);
            }
        }
        msfreq_fit *fit = fit_of(fitter, dataset, MSFREQ_POWER_LAW);
        ck_assert_double_eq(parameter_of(fit, "xmin"), xmin);
        ASSERT_NEAR(msfreq_fit_ks(fit), least, 1e-8);
        ASSERT_NEAR(parameter_of(fit, "alpha"), best_alpha, 1e-7);
        ASSERT_NEAR(msfreq_fit_standard_error(fit, "alpha"),
                    (best_alpha - 1) / sqrt((double)msfreq_fit_items(fit)), 1e-6);
        msfreq_fit_free(fit);
        msfreq_dataset_free(dataset);
    }
    msfreq_fitter_free(fitter);
    msfreq_model_free(truth);
}
END_TEST

START_TEST(any_family_finds_the_xmin_of_its_own_best_fit)
{
    msfreq_model *truth = REAL_MODEL(MSFREQ_CUT_OFF, 0.01, 0, 1.2, 0.01);
    msfreq_dataset *dataset = rounded_sample(truth, 1, 150, 0, 0);
    msfreq_fitter *fitter = fitter_of(MSFREQ_LIKELIHOOD);
    ASSERT_OK(msfreq_fitter_set_xmax_real(fitter, 300, failure));
    const msfreq_family families[] = {MSFREQ_POWER_LAW, MSFREQ_LOG_NORMAL,
                                      MSFREQ_STRETCHED_EXPONENTIAL};
    for (size_t k = 0; k < 3; k++) {
        double least = INFINITY;
        for (size_t row = 0; msf_table_value(dataset->table, row) <= 1; row++) {
            ASSERT_OK(
                msfreq_fitter_set_xmin_real(fitter, msf_table_value(dataset->table, row), failure));
            msfreq_fit *fit = fit_of(fitter, dataset, families[k]);
            least = fmin(least, not_nan(msfreq_fit_ks(fit)));
            msfreq_fit_free(fit);
        }
        ASSERT_OK(msfreq_fitter_set_xmin_search_real(fitter, 0, 1, failure));
        msfreq_fit *fit = fit_of(fitter, dataset, families[k]);
        ASSERT_NEAR(msfreq_fit_ks(fit), least, 1e-6);
        msfreq_fit_free(fit);
    }
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
    msfreq_model_free(truth);
}
END_TEST

START_TEST(a_long_search_finds_the_minimum_of_the_whole_scan)
{
    static double distances[MOST_ROWS];
    msfreq_model *truths[] = {REAL_MODEL(MSFREQ_LOG_NORMAL, 0.01, 0, 1, 1.5),
                              MODEL(MSFREQ_BETA, 1, 0, 1e5, 2.5)};
    const msfreq_family families[] = {MSFREQ_LOG_NORMAL, MSFREQ_CUT_OFF,
                                      MSFREQ_STRETCHED_EXPONENTIAL, MSFREQ_CUBIC_CUT_OFF};
    msfreq_fitter *fitter = searching_fitter();
    ASSERT_OK(msfreq_fitter_set_xmin_search(fitter, 0, 0, failure));
    for (size_t trial = 0; trial < 4; trial++) {
        msfreq_dataset *dataset = sample_of(truths[trial % 2], trial, 2300);
        msfreq_scan *scan;
        ASSERT_OK(msfreq_fitter_scan(fitter, dataset, families[trial], &scan, failure));
        ASSERT_OK(msfreq_scan_distances(scan, nullptr, distances, MOST_ROWS, failure));
        ck_assert_uint_gt(msfreq_scan_length(scan), 2100);
        double least = INFINITY;
        for (size_t i = 0; i < msfreq_scan_length(scan); i++)
            least = fmin(least, not_nan(distances[i]));
        msfreq_fit *fit = fit_of(fitter, dataset, families[trial]);
        ASSERT_NEAR(msfreq_fit_ks(fit), least, 1e-7);
        msfreq_fit_free(fit);
        msfreq_scan_free(scan);
        msfreq_dataset_free(dataset);
    }
    msfreq_fitter_free(fitter);
    msfreq_model_free(truths[0]);
    msfreq_model_free(truths[1]);
}
END_TEST

static void assert_same_but_for_unit(const msfreq_analysis *first, const msfreq_analysis *second,
                                     double factor)
{
    const struct {
        const char *path;
        double times, plus;
    } values[] = {{"fits/power-law/xmin", factor, 0},
                  {"fits/power-law/parameters/alpha", 1, 0},
                  {"fits/power-law/p_value", 1, 0},
                  {"fits/log-normal/parameters/mu", 1, log(factor)},
                  {"fits/log-normal/standard_errors/mu", 1, 0},
                  {"fits/cut-off/parameters/lambda", 1 / factor, 0},
                  {"fits/cubic-cut-off/ks", 1, 0},
                  {"fits/exponential/tail_factor", 1, 0},
                  {"fits/stretched-exponential/parameters/beta", 1, 0},
                  {"comparison/tests/0/vuong", 1, 0}};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        const double expected =
            msfreq_analysis_number(first, values[i].path) * values[i].times + values[i].plus;
        ck_assert_msg(fabs(msfreq_analysis_number(second, values[i].path) - expected) <=
                          1e-4 * fabs(expected),
                      "%s", values[i].path);
    }
    ck_assert_str_eq(msfreq_analysis_text(first, "comparison/preferred"),
                     msfreq_analysis_text(second, "comparison/preferred"));
}

START_TEST(the_unit_changes_nothing_else)
{
    msfreq_model *truth = REAL_MODEL(MSFREQ_LOG_NORMAL, 0.1, 0, 1, 1.5);
    msfreq_dataset *dataset = rounded_sample(truth, 7, 2000, 0.01, 0.1);
    msfreq_fitter *fitter = msfreq_fitter_new();
    ASSERT_OK(msfreq_fitter_set_replicates(fitter, 10, MSFREQ_BOOTSTRAP_GOODNESS, failure));
    for (int searches = 0; searches < 2; searches++) {
        if (searches)
            ASSERT_OK(msfreq_fitter_set_xmin_search(fitter, 0, 0, failure));
        msfreq_analysis *plain = analysis_of(fitter, dataset);
        ck_assert(isnan(msfreq_analysis_number(plain, "fits/log-normal/attachment/nu")));
        for (int power = -9; power <= 9; power += 18) {
            msfreq_dataset *other = scaled(dataset, pow(10, power));
            msfreq_analysis *analysis = analysis_of(fitter, other);
            assert_same_but_for_unit(plain, analysis, pow(10, power));
            msfreq_analysis_free(analysis);
            msfreq_dataset_free(other);
        }
        msfreq_analysis_free(plain);
    }
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
    msfreq_model_free(truth);
}
END_TEST

START_TEST(a_standard_error_holds_where_its_square_would_not)
{
    msfreq_model *truth = REAL_MODEL(MSFREQ_EXPONENTIAL, 1e-3, 0, 1);
    msfreq_dataset *dataset = sample_of(truth, 3, 400);
    for (int power = -200; power <= 200; power += 200) {
        msfreq_dataset *other = scaled(dataset, pow(10, power));
        msfreq_analysis *analysis = analysis_of(nullptr, other);
        ck_assert_double_eq_tol(
            msfreq_analysis_number(analysis, "fits/exponential/standard_errors/lambda") /
                msfreq_analysis_number(analysis, "fits/exponential/parameters/lambda"),
            1 / sqrt(400), 1e-5);
        msfreq_analysis_free(analysis);
        msfreq_dataset_free(other);
    }
    msfreq_dataset_free(dataset);
    msfreq_model_free(truth);
}
END_TEST

START_TEST(each_family_is_recovered_saved_and_scored_in_the_data_s_units)
{
    msfreq_model *truths[] = {
        REAL_MODEL(MSFREQ_POWER_LAW, 300, 0, 2.2), REAL_MODEL(MSFREQ_LOG_NORMAL, 1e-4, 0, -5, 1),
        REAL_MODEL(MSFREQ_CUT_OFF, 20, 0, 0.7, 1e-4), REAL_MODEL(MSFREQ_EXPONENTIAL, 1e-3, 0, 4),
        REAL_MODEL(MSFREQ_STRETCHED_EXPONENTIAL, 5, 0, 0.02, 0.5)};
    for (size_t k = 0; k < 5; k++) {
        msfreq_dataset *dataset = sample_of(truths[k], k, MOST_ROWS);
        msfreq_analysis *analysis = analysis_of(nullptr, dataset), *saved;
        const char *json = msfreq_analysis_json(analysis), *family = truths[k]->family->name;
        msfreq_model *model;
        ASSERT_OK(msfreq_analysis_from_json(json, strlen(json), &saved, failure));
        ASSERT_OK(msfreq_analysis_model(saved, family, &model, failure));
        char path[80];
        for (size_t i = 0; i < msf_family_freedom(model->family); i++) {
            const char *name = model->family->parameters[i];
            snprintf(path, sizeof path, "fits/%s/standard_errors/%s", family, name);
            ASSERT_NEAR(msfreq_model_parameter(model, name),
                        msfreq_model_parameter(truths[k], name),
                        3.5 * msfreq_analysis_number(saved, path));
        }
        double sum = 0;
        for (size_t row = 0; row < MOST_ROWS; row++)
            sum += real_value_at(model, MSFREQ_LOG_PMF, msf_table_value(dataset->table, row));
        snprintf(path, sizeof path, "fits/%s/log_likelihood", family);
        ASSERT_NEAR(msfreq_analysis_number(saved, path), sum, 1e-7);
        msfreq_model_free(model);
        msfreq_analysis_free(saved);
        msfreq_analysis_free(analysis);
        msfreq_dataset_free(dataset);
        msfreq_model_free(truths[k]);
    }
}
END_TEST

START_TEST(values_of_0_or_less_are_left_out_and_whole_methods_refuse)
{
    msfreq_dataset *dataset, *shifted;
    msfreq_fit *fit;
    ASSERT_OK(msfreq_dataset_from_values((double[]){-0.4, 0, 1.5, 2, 9, 9}, nullptr, 6, 0, &dataset,
                                         failure));
    ck_assert(msfreq_dataset_zeros(dataset) == 2 && msfreq_dataset_items(dataset) == 4);
    ck_assert_uint_eq(msfreq_dataset_traits(dataset), MSFREQ_DATASET_REAL);
    msfreq_fitter *fitter = fitter_of(MSFREQ_LEAST_SQUARES);
    ASSERT_FAILS(msfreq_fitter_fit(fitter, dataset, MSFREQ_POWER_LAW, &fit, failure),
                 MSFREQ_ERROR_ARGUMENT, "only for whole");
    ASSERT_FAILS(msfreq_fitter_fit(fitter, dataset, MSFREQ_BETA, &fit, failure),
                 MSFREQ_ERROR_ARGUMENT, "no density");
    ASSERT_FAILS(msfreq_dataset_shift(dataset, 1, &shifted, failure), MSFREQ_ERROR_ARGUMENT,
                 "real values");
    ASSERT_FAILS(
        msfreq_dataset_from_values((double[]){1e-90, 1e90}, nullptr, 2, 0, &shifted, failure),
        MSFREQ_ERROR_LIMIT, "factor");
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("real values", the_search_equals_brute_force_with_and_without_ties,
                 any_family_finds_the_xmin_of_its_own_best_fit,
                 a_long_search_finds_the_minimum_of_the_whole_scan, the_unit_changes_nothing_else,
                 a_standard_error_holds_where_its_square_would_not,
                 each_family_is_recovered_saved_and_scored_in_the_data_s_units,
                 values_of_0_or_less_are_left_out_and_whole_methods_refuse);
}
