/* What must hold for any table and any parameters, the extreme ones too. */
#include "fixtures.h"

enum {
    MOST_ROWS = 200
};

typedef struct rows {
    size_t length;
    uint64_t degrees[MOST_ROWS], counts[MOST_ROWS];
} rows;

static rows random_rows(msf_random *random, double largest_degree, double largest_count)
{
    rows made = {.length = (size_t)log_uniform(random, 1, MOST_ROWS)};
    const double span = log_uniform(random, 2, largest_degree),
                 slope = 3 * msf_random_uniform(random) - 0.5;
    const uint64_t offset =
        msf_random_below(random, 3) ? 0 : (uint64_t)log_uniform(random, 1, largest_degree);
    const double scale = log_uniform(random, 1, largest_count);
    for (size_t i = 0; i < made.length; i++) {
        const double place = log_uniform(random, 1, span);
        made.degrees[i] = offset + (uint64_t)place;
        made.counts[i] = 1 + (uint64_t)fmin(scale * pow(place, -slope), largest_count);
    }
    if (msf_random_below(random, 8) == 0) { /* nearly all the items at the largest degree */
        made.degrees[0] = offset + (uint64_t)span + 1;
        made.counts[0] = (uint64_t)largest_count / made.degrees[0] + 1;
    }
    return made;
}

static msfreq_dataset *dataset_from(const rows *table)
{
    msfreq_dataset *dataset;
    const msfreq_status status =
        msfreq_dataset_from_counts(table->degrees, table->counts, table->length, &dataset, failure);
    ck_assert(status == MSFREQ_OK || status == MSFREQ_ERROR_OVERFLOW);
    return dataset;
}

static bool is_stated(msfreq_status status)
{
    return status == MSFREQ_OK ||
           (status >= MSFREQ_ERROR_TOO_FEW && status <= MSFREQ_ERROR_NUMERIC);
}

static void assert_sound_fit(const msfreq_fit *fit, const msfreq_analyser *analyser)
{
    const msfreq_model *model = msfreq_fit_model(fit);
    ck_assert(isfinite(msfreq_fit_nrmse(fit)) && !isnan(msfreq_model_log_theta(model)));
    if (msfreq_fit_method(fit) == MSFREQ_LIKELIHOOD || isfinite(msfreq_model_log_total(model))) {
        ck_assert(msfreq_fit_ks(fit) >= 0 && msfreq_fit_ks(fit) <= 1 + 1e-5);
        ck_assert(isfinite(msfreq_fit_log_likelihood(fit)));
        ck_assert_double_le(msfreq_fit_log_likelihood(fit), 1e-5 * (double)msfreq_fit_items(fit));
    }
    if (msfreq_model_family(model) == MSFREQ_CUBIC_CUT_OFF &&
        msfreq_fit_method(fit) == MSFREQ_LEAST_SQUARES)
        ASSERT_NEAR(msfreq_model_log_theta(model), log((double)msfreq_fit_size(fit)), log(2));
    msfreq_attachment *rule;
    ck_assert(is_stated(msfreq_analyser_analyse(analyser, fit, &rule, failure)));
    ck_assert(!rule || isfinite(msfreq_attachment_exponent(rule)));
    msfreq_attachment_free(rule);
}

START_TEST(extreme_tables_give_finite_numbers_or_a_status)
{
    msfreq_analyser *analyser = msfreq_analyser_new();
    msf_random random;
    msf_random_start(&random, 1, 0);
    int fitted = 0;
    for (int trial = 0; trial < 600; trial++) {
        const rows table =
            random_rows(&random, trial % 3 ? 1e4 : 0x1p63, trial % 3 == 1 ? 0x1p63 : 100);
        msfreq_dataset *dataset = dataset_from(&table);
        msfreq_fitter *fitter = fitter_of((msfreq_method)(trial % 2));
        if (trial % 7 == 0 && dataset)
            ASSERT_OK(msfreq_fitter_set_xmax(fitter, msfreq_dataset_max_degree(dataset), failure));
        if (trial % 25 < 2)
            ASSERT_OK(msfreq_fitter_set_xmin_search(fitter, 1, UINT64_MAX, failure));
        for (int family = 0; dataset && family < (trial % 2 ? FAMILIES : MSFREQ_EXPONENTIAL);
             family++) {
            msfreq_fit *fit;
            ck_assert(is_stated(
                msfreq_fitter_fit(fitter, dataset, (msfreq_family)family, &fit, failure)));
            if (fit)
                assert_sound_fit(fit, analyser);
            fitted += fit != nullptr;
            msfreq_fit_free(fit);
        }
        msfreq_fitter_free(fitter);
        msfreq_dataset_free(dataset);
    }
    ck_assert_int_gt(fitted, 1500);
    msfreq_analyser_free(analyser);
}
END_TEST

/* The same rows as whole numbers, real values in some unit, classes, fractional counts or
 * top-coded. */
static msfreq_dataset *dataset_of_kind(const msfreq_dataset *whole, int kind, double unit)
{
    double values[MOST_ROWS], counts[MOST_ROWS];
    const size_t length = msfreq_dataset_rows(whole);
    ASSERT_OK(msfreq_dataset_values(whole, values, nullptr, counts, MOST_ROWS, failure));
    const bool real = kind % 2;
    for (size_t i = 0; i < length; i++) {
        values[i] *= real ? unit : 1;
        counts[i] /= kind / 2 == 3 ? 7.1 : 1;
    }
    msfreq_dataset *made = nullptr, *coded;
    if (kind / 2 == 1)
        msfreq_dataset_from_classes(values, nullptr, counts, length, real, &made, failure);
    else
        msfreq_dataset_from_values(values, counts, length, real, &made, failure);
    if (!made || kind / 2 != 2)
        return made;
    ASSERT_OK(msfreq_dataset_top_code(made, &coded, failure));
    msfreq_dataset_free(made);
    return coded;
}

static int assert_sound_analysis(const msfreq_analysis *analysis, int trial)
{
    const char *preferred = msfreq_analysis_text(analysis, "comparison/preferred"), *name;
    ck_assert_msg(!strstr(msfreq_analysis_verdict(analysis), "nan"), "trial %d", trial);
    if (!preferred)
        return 0;
    char path[64];
    snprintf(path, sizeof path, "fits/%s/ks", preferred);
    ck_assert_msg(fabs(msfreq_analysis_number(analysis, path) - 0.5) <= 0.5001, "trial %d", trial);
    msfreq_model *model;
    ASSERT_OK(msfreq_analysis_model(analysis, nullptr, &model, failure));
    msfreq_model_free(model);
    for (uint64_t i = 0; trial % 5 == 0 && (name = msfreq_analysis_view_name(analysis, i)); i++) {
        msfreq_view *view;
        ck_assert_msg(is_stated(msfreq_analysis_view(analysis, name, &view, failure)),
                      "trial %d, %s: %s", trial, name, msfreq_error_message(failure));
        msfreq_view_free(view);
    }
    snprintf(path, sizeof path, "fits/%s/describes", preferred);
    return msfreq_analysis_number(analysis, path) == 1;
}

START_TEST(the_default_analysis_survives_extreme_data_of_every_kind)
{
    msf_random random;
    msf_random_start(&random, 4, 0);
    int described = 0;
    for (int trial = 0; trial < 160; trial++) {
        rows table = random_rows(&random, trial % 3 ? 1e4 : 0x1p62, trial % 3 == 1 ? 1e15 : 100);
        table.length = trial % 8 / 2 == 1 && table.length > 12 ? 12 : table.length;
        msfreq_dataset *whole = dataset_from(&table);
        msfreq_dataset *dataset =
            whole ? dataset_of_kind(whole, trial % 8, log_uniform(&random, 1e-100, 1e100))
                  : nullptr;
        if (dataset) {
            msfreq_analysis *analysis = analysis_of(nullptr, dataset);
            described += assert_sound_analysis(analysis, trial);
            msfreq_analysis_free(analysis);
        }
        msfreq_dataset_free(dataset);
        msfreq_dataset_free(whole);
    }
    ck_assert_int_gt(described, 50);
}
END_TEST

/* The log-likelihood of one item under each family, or NaN. */
static void find_likelihoods(const rows *table, double *likelihoods, double *distances)
{
    msfreq_dataset *dataset = dataset_from(table);
    msfreq_fitter *fitter = fitter_of(MSFREQ_LIKELIHOOD);
    for (int family = 0; family < FAMILIES; family++) {
        msfreq_fit *fit;
        ck_assert(
            is_stated(msfreq_fitter_fit(fitter, dataset, (msfreq_family)family, &fit, failure)));
        likelihoods[family] =
            msfreq_fit_log_likelihood(fit) / (double)msfreq_dataset_items(dataset);
        distances[family] = msfreq_fit_ks(fit);
        msfreq_fit_free(fit);
    }
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
}

START_TEST(a_larger_family_is_never_less_likely_and_scale_changes_nothing)
{
    const msfreq_family nested[][2] = {{MSFREQ_POWER_LAW, MSFREQ_LOG_NORMAL},
                                       {MSFREQ_POWER_LAW, MSFREQ_CUT_OFF},
                                       {MSFREQ_LOG_NORMAL, MSFREQ_CUBIC_CUT_OFF},
                                       {MSFREQ_CUT_OFF, MSFREQ_CUBIC_CUT_OFF},
                                       {MSFREQ_EXPONENTIAL, MSFREQ_CUT_OFF},
                                       {MSFREQ_YULE_SIMON, MSFREQ_BETA},
                                       {MSFREQ_POWER_LAW, MSFREQ_STRETCHED_EXPONENTIAL},
                                       {MSFREQ_EXPONENTIAL, MSFREQ_STRETCHED_EXPONENTIAL}};
    msf_random random;
    msf_random_start(&random, 2, 0);
    int compared[8] = {},
        rescaled = 0; /* a table may be too small for a family, but most are not */
    for (int trial = 0; trial < 200; trial++) {
        rows table = random_rows(&random, 1e5, 1e6);
        double once[FAMILIES], scaled[FAMILIES], distances[FAMILIES], scaled_distances[FAMILIES];
        find_likelihoods(&table, once, distances);
        for (size_t i = 0; i < 8; i++) {
            const double gain = once[nested[i][1]] - once[nested[i][0]];
            ck_assert_msg(isnan(gain) || gain >= -1e-8, "trial %d, pair %zu: %g", trial, i, gain);
            compared[i] += !isnan(gain);
        }
        for (size_t i = 0; i < table.length; i++)
            table.counts[i] *= 1000;
        find_likelihoods(&table, scaled, scaled_distances);
        for (int family = 0; family < FAMILIES; family++) {
            if (isnan(once[family]))
                continue;
            ck_assert_msg(fabs(once[family] - scaled[family]) <= 1e-6 * fabs(once[family]) + 1e-8 &&
                              fabs(distances[family] - scaled_distances[family]) <= 1e-3,
                          "trial %d, family %d", trial, family);
            rescaled++;
        }
    }
    for (size_t i = 0; i < 8; i++)
        ck_assert_int_gt(compared[i], 80);
    ck_assert_int_gt(rescaled, 1000);
}
END_TEST

START_TEST(any_model_is_normalised_both_ways)
{
    msf_random random;
    msf_random_start(&random, 3, 0);
    int made = 0;
    for (int trial = 0; trial < 3000; trial++) {
        const msfreq_family family = (msfreq_family)(trial % FAMILIES);
        double values[4];
        for (size_t k = 0; k < 4; k++)
            values[k] = log_uniform(&random, 1e-9, 1e3) * (msf_random_below(&random, 4) ? 1 : -1);
        const uint64_t xmin = (uint64_t)log_uniform(&random, 1, trial % 5 ? 100 : 0x1p63);
        const uint64_t length = (uint64_t)log_uniform(&random, 1, 400);
        msfreq_model *model;
        if (msfreq_model_from_parameters(family, values, msfreq_family_free_parameters(family),
                                         xmin, trial % 2 ? xmin + length : UINT64_MAX, &model,
                                         failure) != MSFREQ_OK)
            continue;
        if (isfinite(msfreq_model_log_total(model))) {
            double mass = value_at(model, MSFREQ_CCDF, xmin + length + 1), degrees = 0;
            for (uint64_t j = xmin; j <= xmin + length; j++) {
                mass += value_at(model, MSFREQ_PMF, j);
                degrees += trial % 2 ? (double)j * value_at(model, MSFREQ_FREQUENCY, j) : 0;
            }
            ck_assert_msg(fabs(mass - 1) < 1e-5 && (trial % 2 == 0 || fabs(degrees - 1) < 1e-5),
                          "trial %d: %.9g and %.9g", trial, mass, degrees);
            made++;
        }
        msfreq_model_free(model);
    }
    ck_assert_int_gt(made, 1500);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("properties", extreme_tables_give_finite_numbers_or_a_status,
                 the_default_analysis_survives_extreme_data_of_every_kind,
                 a_larger_family_is_never_less_likely_and_scale_changes_nothing,
                 any_model_is_normalised_both_ways);
}
