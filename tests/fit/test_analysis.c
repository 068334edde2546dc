/* The whole analysis: its settings, its findings, its views, its risks and its JSON. */
#include "fixtures.h"

#include "infer/fit.h"
#include "model/families/log_polynomial.h"

START_TEST(a_copy_of_a_family_is_fitted_as_the_original_is)
{
    msfreq_dataset *words = example_words();
    msfreq_fitter *fitter = fitter_of(MSFREQ_LIKELIHOOD);
    msf_family copy = msf_log_normal;
    copy.name = "copy";
    msf_plan plan;
    msfreq_fit fit;
    ASSERT_OK(msf_plan_start(fitter, words, &plan, failure));
    ASSERT_OK(msf_fit(&plan, words->table, &copy, &fit, failure));
    ASSERT_NEAR(msfreq_fit_log_likelihood(&fit), -41097, 0.5);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(words);
}
END_TEST

static int32_t cancel(void *, uint64_t, uint64_t)
{
    return 1;
}

START_TEST(settings_can_be_copied_and_mean_what_they_say)
{
    msfreq_dataset *words = example_words();
    msfreq_fitter *fitter = fitter_of(MSFREQ_LIKELIHOOD);
    ASSERT_OK(msfreq_fitter_set_paper(fitter, 1, failure));
    msfreq_fitter *copy = msfreq_fitter_copy(fitter);
    ASSERT_OK(msfreq_fitter_set_paper(fitter, 0, failure));
    ck_assert_int_eq(msfreq_fitter_method(copy, nullptr, 0), MSFREQ_LEAST_SQUARES);
    ck_assert_int_eq(msfreq_fitter_method(fitter, nullptr, 0), MSFREQ_LIKELIHOOD);

    msfreq_comparison *comparison;
    ASSERT_OK(msfreq_fitter_set_progress(fitter, cancel, nullptr, failure));
    ASSERT_FAILS(msfreq_fitter_compare(fitter, words, (msfreq_family[]){MSFREQ_BETA}, 1,
                                       &comparison, failure),
                 MSFREQ_ERROR_CANCELLED, "cancelled");
    msfreq_model *open = MODEL(MSFREQ_POWER_LAW, 1, 0, 2);
    ck_assert_uint_eq(msfreq_model_xmax(open), UINT64_MAX);
    msfreq_model_free(open);
    msfreq_fitter_free(copy);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(words);
}
END_TEST

static void assert_too_little(const msfreq_fitter *fitter, msfreq_dataset *dataset,
                              const char *cause)
{
    msfreq_analysis *analysis = analysis_of(fitter, dataset);
    ck_assert_str_eq(msfreq_analysis_text(analysis, "comparison/finding"), "too-little-data");
    ASSERT_SAYS(analysis, cause);
    const char *verdict = msfreq_analysis_verdict(analysis);
    ck_assert(!strstr(verdict, "plausible") && !strstr(verdict, "degree^") &&
              !strstr(verdict, "best"));
    msfreq_analysis_free(analysis);
    msfreq_dataset_free(dataset);
}

START_TEST(too_little_data_is_a_finding_of_its_own)
{
    assert_too_little(nullptr, dataset_of("1:6 2:1 4:2 5:1"), "10 items");
    assert_too_little(nullptr, dataset_of("1:600 2:100 400:200"), "only 3 values");
    msfreq_fitter *fitter = searching_fitter();
    ASSERT_OK(msfreq_fitter_set_replicates(fitter, 50, 3, failure));
    ASSERT_OK(msfreq_fitter_set_families(fitter, (msfreq_family[]){MSFREQ_POWER_LAW}, 1, failure));
    msfreq_model *poisson = MODEL(MSFREQ_POISSON, 1, 0, 10);
    for (uint64_t seed = 0; seed < 4; seed++)
        assert_too_little(fitter, sample_of(poisson, seed, 5000), "Too little data");
    uint64_t degrees[2000];
    msfreq_dataset *level;
    for (size_t i = 0; i < 2000; i++)
        degrees[i] = i + 1;
    ASSERT_OK(msfreq_dataset_from_degrees(degrees, 2000, &level, failure));
    assert_too_little(fitter, level, "too few");
    ASSERT_OK(msfreq_fitter_set_xmin(fitter, 16, failure));
    assert_too_little(fitter, sample_of(poisson, 1, 5000), "factor of 10");
    msfreq_model_free(poisson);
    msfreq_fitter_free(fitter);
}
END_TEST

START_TEST(a_model_without_probabilities_is_never_preferred)
{
    msfreq_dataset *dataset = dataset_of("1:100 2:80 4:70 8:60 16:55 17:50 18:50 19:50");
    msfreq_fitter *fitter = fitter_of(MSFREQ_LEAST_SQUARES);
    ASSERT_OK(msfreq_fitter_set_families(fitter, (msfreq_family[]){MSFREQ_POWER_LAW}, 1, failure));
    msfreq_analysis *analysis = analysis_of(fitter, dataset);
    msfreq_model *model;
    ASSERT_SAYS(analysis, "can be normalised");
    ASSERT_FAILS(msfreq_analysis_model(analysis, nullptr, &model, failure), MSFREQ_ERROR_ARGUMENT,
                 "prefers no model");
    msfreq_analysis_free(analysis);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
}
END_TEST

static double interval_covers(const msfreq_analysis *analysis, const char *figure, double truth)
{
    char lower[80], upper[80];
    snprintf(lower, sizeof lower, "%s/lower", figure);
    snprintf(upper, sizeof upper, "%s/upper", figure);
    return msfreq_analysis_number(analysis, lower) <= truth &&
           truth <= msfreq_analysis_number(analysis, upper);
}

START_TEST(risks_cover_the_truth)
{
    msfreq_fitter *fitter = msfreq_fitter_new();
    ASSERT_OK(msfreq_fitter_set_families(fitter, (msfreq_family[]){MSFREQ_POWER_LAW}, 1, failure));
    ASSERT_OK(msfreq_fitter_set_xmin(fitter, 3, failure));
    ASSERT_OK(msfreq_fitter_set_replicates(fitter, 79, MSFREQ_BOOTSTRAP_INTERVALS, failure));
    ASSERT_OK(msfreq_fitter_set_exceed(fitter, (double[]){1e4, 2}, 2, failure));
    ASSERT_OK(msfreq_fitter_set_quantile(fitter, (double[]){0.999999, 0.1}, 2, failure));
    msfreq_model *truth = REAL_MODEL(MSFREQ_POWER_LAW, 1, 0, 2.5);
    double chances = 0, quantiles = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        msfreq_dataset *dataset = sample_of(truth, seed, 1500);
        msfreq_analysis *analysis = analysis_of(fitter, dataset);
        chances += interval_covers(analysis, "exceedances/0/models/power-law/chance", 1e-6);
        quantiles += interval_covers(analysis, "quantiles/0/models/power-law/value", 1e4);
        ASSERT_NEAR(msfreq_analysis_number(analysis, "exceedances/1/models/0/expected/estimate"),
                    1500 * pow(2, -1.5), 80);
        ASSERT_NEAR(msfreq_analysis_number(analysis, "quantiles/1/models/0/value/estimate"),
                    pow(0.9, -1 / 1.5), 0.03);
        msfreq_analysis_free(analysis);
        msfreq_dataset_free(dataset);
    }
    ck_assert(chances >= 52 && quantiles >= 52);
    msfreq_model_free(truth);
    msfreq_fitter_free(fitter);
}
END_TEST

START_TEST(risks_are_given_under_each_model_that_the_data_allow)
{
    msfreq_model *truth = MODEL(MSFREQ_POWER_LAW, 1, 0, 2.5);
    msfreq_dataset *dataset = sample_of(truth, 2, 3000);
    msfreq_fitter *fitter = msfreq_fitter_new();
    ASSERT_OK(msfreq_fitter_set_exceed(fitter, (double[]){5000}, 1, failure));
    msfreq_analysis *analysis = analysis_of(fitter, dataset);
    msfreq_view *view;
    ck_assert_double_ge(
        msfreq_analysis_number(analysis, "exceedances/0/models/power-law/chance/lower"),
        msfreq_analysis_number(analysis, "exceedances/0/models/cut-off/chance/lower"));
    ck_assert_ptr_null(msfreq_analysis_text(analysis, "exceedances/0/models/exponential/model"));
    ASSERT_SAYS(analysis, "at least 5,000 is from");
    ASSERT_OK(msfreq_analysis_view(analysis, nullptr, &view, failure));
    ck_assert_uint_eq(msfreq_view_length(view),
                      2 + msfreq_analysis_length(analysis, "exceedances/0/models"));
    msfreq_view_free(view);
    msfreq_analysis_free(analysis);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
    msfreq_model_free(truth);
}
END_TEST

START_TEST(a_power_law_has_a_level_exponent_and_the_zipf_exponent_of_its_alpha)
{
    msfreq_model *truth = MODEL(MSFREQ_POWER_LAW, 1, 0, 2.25);
    msfreq_dataset *dataset = sample_of(truth, 1, 1000000);
    msfreq_analysis *analysis = analysis_of(nullptr, dataset);
    msfreq_dataset_free(dataset); /* the analysis outlives it */
    msfreq_view *view;
    double x[200], y[200], low[200], high[200], covered = 0, shown = 0;
    uint64_t length;
    const char *name;
    ASSERT_OK(msfreq_analysis_view(analysis, "exponent", &view, failure));
    ASSERT_OK(msfreq_view_series(view, 0, nullptr, nullptr, nullptr, &length, failure));
    ASSERT_OK(msfreq_view_points(view, 0, x, y, low, high, 200, failure));
    for (size_t i = 0; i < length && x[i] < 1000; i++, shown++) {
        ASSERT_NEAR(y[i], 2.25, 0.2);
        covered += low[i] <= 2.25 && 2.25 <= high[i];
    }
    ck_assert(shown > 50 && covered > 0.7 * shown);
    ck_assert_str_eq(msfreq_view_text(view, "y_scale"), "linear");
    msfreq_view_free(view);

    ASSERT_NEAR(msfreq_analysis_number(analysis, "fits/power-law/zipf_exponent"), 0.8, 0.003);
    ASSERT_OK(msfreq_analysis_view(analysis, "rank", &view, failure));
    ASSERT_OK(msfreq_view_series(view, 2, &name, nullptr, nullptr, nullptr, failure));
    ck_assert_ptr_nonnull(strstr(name, "s = 0.80"));
    msfreq_view_free(view);
    ASSERT_FAILS(msfreq_analysis_view(analysis, "pie", &view, failure), MSFREQ_ERROR_ARGUMENT,
                 "counts, ccdf");
    msfreq_analysis_free(analysis);
    msfreq_model_free(truth);
}
END_TEST

START_TEST(damaged_json_is_named)
{
    const char *const cases[][2] = {
        {"{", "not JSON"},
        {"[]", "several datasets"},
        {"{}", "not the output"},
        {"{\"format_version\": 2}", "later version"},
        {"{\"format_version\": 1}", "no fit of beta"},
        {"{\"format_version\": 1, \"fits\": [{\"model\": \"beta\", \"definition\": [0]}]}",
         "wrong length"},
        {"{\"format_version\": 1, \"fits\": [{\"model\": \"beta\", \"definition\": "
         "[0,0,3,0,null]}]}",
         "numbers"},
        {"{\"format_version\": 1, \"fits\": [{\"model\": \"beta\", \"definition\": [0,0,3,0,0]}]}",
         "not a range"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        msfreq_analysis *analysis;
        msfreq_model *model;
        ck_assert(msfreq_analysis_from_json(cases[i][0], strlen(cases[i][0]), &analysis, failure) !=
                      MSFREQ_OK ||
                  msfreq_analysis_model(analysis, "beta", &model, failure) != MSFREQ_OK);
        ck_assert_msg(strstr(msfreq_error_message(failure), cases[i][1]), "%s",
                      msfreq_error_message(failure));
        msfreq_analysis_free(analysis);
    }
}
END_TEST

START_TEST(the_verdict_says_why_it_turns_to_another_models_rule)
{
    for (int has_mean = 0; has_mean < 2; has_mean++) {
        msfreq_model *truth = MODEL(MSFREQ_BETA, 1, 0, 3, has_mean ? 2.6 : 1.8);
        msfreq_dataset *dataset = sample_of(truth, 1, 20000);
        msfreq_analysis *analysis = analysis_of(nullptr, dataset);
        ASSERT_SAYS(analysis, "The best simple model is beta");
        const char *verdict = msfreq_analysis_verdict(analysis);
        ASSERT_SAYS(analysis, "Under the attachment rule of");
        ck_assert_int_eq(strstr(verdict, "attachment rule of beta") != nullptr, has_mean);
        ck_assert_int_eq(strstr(verdict, "beta has an infinite mean") == nullptr, has_mean);
        msfreq_analysis_free(analysis);
        msfreq_dataset_free(dataset);
        msfreq_model_free(truth);
    }
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("analysis", a_copy_of_a_family_is_fitted_as_the_original_is,
                 settings_can_be_copied_and_mean_what_they_say,
                 too_little_data_is_a_finding_of_its_own,
                 a_model_without_probabilities_is_never_preferred, risks_cover_the_truth,
                 risks_are_given_under_each_model_that_the_data_allow,
                 a_power_law_has_a_level_exponent_and_the_zipf_exponent_of_its_alpha,
                 damaged_json_is_named, the_verdict_says_why_it_turns_to_another_models_rule);
}
