/* The balanced fit, what "describes" means, and spline-cut-off. */
#include "fixtures.h"

#include "estimate/balanced.h"
#include "infer/fit.h"

#include <stdlib.h>

/* The definition, degree by degree. */
static double tail_factor_by_hand(const msfreq_dataset *dataset, const msfreq_model *model)
{
    const double items = (double)dataset->items;
    double worst = 1, seen = items, expected = items;
    for (uint64_t j = msfreq_model_xmin(model); seen >= 20 || expected >= 20; j++) {
        seen = (double)msf_table_items(msf_table_range(dataset->table, j, UINT64_MAX));
        expected = items * not_nan(value_at(model, MSFREQ_CCDF, j));
        worst = fmax(worst, fmax(seen >= 20 ? seen / expected : 1,
                                 expected >= 20 ? expected / fmax(seen, 1) : 1));
    }
    return worst;
}

static msfreq_dataset *pooled(msfreq_dataset *first, msfreq_dataset *second)
{
    msfreq_dataset *both;
    ASSERT_OK(msfreq_dataset_merge(first, second, &both, failure));
    msfreq_dataset_free(first);
    msfreq_dataset_free(second);
    return both;
}

static msfreq_dataset *drawn(msfreq_model *model, uint64_t seed, uint64_t items)
{
    msfreq_dataset *dataset = sample_of(model, seed, items);
    msfreq_model_free(model);
    return dataset;
}

static msfreq_dataset *two_humps(uint64_t seed)
{
    return pooled(drawn(MODEL(MSFREQ_LOG_NORMAL, 1, 0, 1, 0.8), seed, 20000),
                  drawn(MODEL(MSFREQ_LOG_NORMAL, 1, 0, 6, 0.1), seed, 3000));
}

START_TEST(the_tail_factor_is_its_definition)
{
    msfreq_dataset *dataset = two_humps(1);
    const msfreq_family families[] = {MSFREQ_LOG_NORMAL, MSFREQ_CUT_OFF, MSFREQ_EXPONENTIAL,
                                      MSFREQ_SPLINE_CUT_OFF};
    for (size_t i = 0; i < 8; i++) {
        msfreq_fitter *fitter = fitter_of(i % 2 ? MSFREQ_BALANCED : MSFREQ_LIKELIHOOD);
        msfreq_fit *fit = fit_of(fitter, dataset, families[i / 2]);
        const double factor = tail_factor_by_hand(dataset, msfreq_fit_model(fit));
        ASSERT_NEAR(msfreq_fit_tail_factor(fit), factor, 1e-9 * factor);
        ck_assert_int_eq(msfreq_fit_describes(fit), factor <= 2 && msfreq_fit_ks(fit) <= 0.05);
        msfreq_fit_free(fit);
        msfreq_fitter_free(fitter);
    }
    msfreq_dataset_free(dataset);
}
END_TEST

static msf_estimate fit_with_weighting(const msfreq_dataset *dataset, const msf_family *family,
                                       double weighting, msf_covariance *covariance)
{
    msfreq_fitter *fitter = msfreq_fitter_new();
    msf_plan plan;
    msf_workspace work = {};
    msf_problem problem;
    msf_estimate held = {.weighting = weighting}, estimate;
    ASSERT_OK(msf_plan_start(fitter, dataset, &plan, failure));
    ASSERT_OK(msf_pose_problem(&plan, dataset->table, plan.xmin, &work, &problem, failure));
    problem.family = family;
    problem.like = &held;
    ASSERT_OK(msf_solve(plan.estimator, &problem, &estimate, failure));
    ASSERT_OK(plan.estimator->find_covariance(&problem, &estimate, covariance, failure));
    msf_workspace_release(&work);
    msfreq_fitter_free(fitter);
    return estimate;
}

START_TEST(weights_keep_a_true_model_and_the_sandwich_gives_its_errors)
{
    msfreq_model *truths[] = {typical_model(MSFREQ_POWER_LAW, 1, 0),
                              typical_model(MSFREQ_BETA, 1, 0),
                              REAL_MODEL(MSFREQ_LOG_NORMAL, 0.5, 0, 2, 1.2)};
    for (size_t k = 0; k < 3; k++) {
        const char *name = truths[k]->family->parameters[0];
        double sum = 0, squares = 0;
        for (uint64_t seed = 0; seed < 200; seed++) {
            msfreq_dataset *dataset = sample_of(truths[k], seed, k < 2 ? 50000 : 3000);
            msf_covariance covariance;
            const msf_estimate estimate =
                fit_with_weighting(dataset, truths[k]->family, 0.5, &covariance);
            const double score = (msfreq_model_parameter(&estimate.model, name) -
                                  msfreq_model_parameter(truths[k], name)) /
                                 ldexp(sqrt(covariance.at[0][0] / (double)dataset->items),
                                       covariance.unit_exponents[0]);
            sum += score;
            squares += score * score;
            msfreq_dataset_free(dataset);
        }
        ASSERT_NEAR(sum / 200, 0, 0.3);
        ASSERT_NEAR(sqrt(squares / 200), 1, 0.17);
        msfreq_model_free(truths[k]);
    }
}
END_TEST

START_TEST(it_is_likelihood_if_that_describes_and_weighs_the_tail_if_not)
{
    msfreq_dataset *words = example_words();
    msfreq_dataset *bent = pooled(drawn(MODEL(MSFREQ_POWER_LAW, 1, 0, 2.6), 1, 1000000),
                                  drawn(MODEL(MSFREQ_POWER_LAW, 20, 0, 2.5), 2, 4500));
    msfreq_fitter *balanced = msfreq_fitter_new(), *plain = fitter_of(MSFREQ_LIKELIHOOD);
    msfreq_fit *fits[] = {
        fit_of(balanced, words, MSFREQ_LOG_NORMAL), fit_of(plain, words, MSFREQ_LOG_NORMAL),
        fit_of(balanced, bent, MSFREQ_POWER_LAW), fit_of(plain, bent, MSFREQ_POWER_LAW)};
    ck_assert_int_eq(msfreq_fit_method(fits[0]), MSFREQ_BALANCED);
    ck_assert_double_eq(parameter_of(fits[0], "mu"), parameter_of(fits[1], "mu"));
    ck_assert(msfreq_fit_weighting(fits[0]) == 0 && msfreq_fit_weighting(fits[2]) > 0);
    ck_assert(msfreq_fit_describes(fits[2]) && !msfreq_fit_describes(fits[3]));
    ck_assert_double_gt(msfreq_fit_standard_error(fits[2], "alpha"),
                        msfreq_fit_standard_error(fits[3], "alpha"));

    msfreq_bootstrap *bootstrap;
    double lower, upper;
    ASSERT_OK(
        msfreq_fitter_bootstrap(balanced, bent, MSFREQ_POWER_LAW, 99, 3, &bootstrap, failure));
    ASSERT_OK(msfreq_bootstrap_interval(bootstrap, "alpha", 0.9, &lower, &upper, nullptr, failure));
    ck_assert(lower < parameter_of(fits[2], "alpha") && parameter_of(fits[2], "alpha") < upper);
    ck_assert_double_lt(msfreq_bootstrap_p_value(bootstrap), 0.05);
    msfreq_bootstrap_free(bootstrap);
    for (size_t i = 0; i < 4; i++)
        msfreq_fit_free(fits[i]);
    msfreq_fitter_free(balanced);
    msfreq_fitter_free(plain);
    msfreq_dataset_free(bent);
    msfreq_dataset_free(words);
}
END_TEST

static bool prefers(const msfreq_analysis *analysis, const char *name)
{
    return strcmp(msfreq_analysis_text(analysis, "comparison/preferred"), name) == 0;
}

START_TEST(the_verdict_names_the_true_family)
{
    int named = 0;
    for (uint64_t trial = 0; trial < 80; trial++) {
        const msfreq_family family = (msfreq_family)(trial % 4);
        msfreq_dataset *dataset =
            drawn(typical_model(family, 1, 0), trial, trial % 8 < 4 ? 1000 : 100000);
        msfreq_analysis *analysis = analysis_of(nullptr, dataset);
        named += prefers(analysis, msfreq_family_name(family));
        msfreq_analysis_free(analysis);
        msfreq_dataset_free(dataset);
    }
    ck_assert_int_ge(named, 72);
}
END_TEST

START_TEST(a_far_outlier_changes_nothing_and_is_reported)
{
    for (int family = MSFREQ_BETA; family <= MSFREQ_POISSON; family++) {
        msfreq_dataset *clean = drawn(typical_model((msfreq_family)family, 1, 0), 3, 5000);
        msfreq_analysis *before = analysis_of(nullptr, clean);
        msfreq_dataset *spoilt = pooled(clean, dataset_of("1000000000000:1"));
        msfreq_analysis *after = analysis_of(nullptr, spoilt);
        ck_assert(prefers(after, msfreq_analysis_text(before, "comparison/preferred")));
        char path[80];
        snprintf(path, sizeof path, "fits/%d/parameters/%s", family,
                 msfreq_family_parameter_name((msfreq_family)family, 0));
        ASSERT_NEAR(msfreq_analysis_number(after, path), msfreq_analysis_number(before, path),
                    1e-9);
        ck_assert(msfreq_analysis_number(before, "fits/0/outliers") == 0);
        ASSERT_SAYS(after, "leave out 1 far outlier");
        msfreq_analysis_free(before);
        msfreq_analysis_free(after);
        msfreq_dataset_free(spoilt);
    }
}
END_TEST

static msfreq_dataset *awkward_table(uint64_t trial)
{
    char rows[64];
    const unsigned place = 30U << trial % 9;
    switch (trial % 5) {
    case 0:
        return two_humps(trial);
    case 1: /* piled up at a ceiling */
        snprintf(rows, sizeof rows, "%u:4000", place);
        return pooled(drawn(MODEL(MSFREQ_POWER_LAW, 1, place, 1.5), trial, 50000),
                      dataset_of(rows));
    case 2: /* cliques */
        snprintf(rows, sizeof rows, "%u:%u %u:300", place, place, 7 * place);
        return pooled(drawn(MODEL(MSFREQ_POWER_LAW, 1, 0, 2.5), trial, 100000), dataset_of(rows));
    case 3: /* level, up to a cliff */
        return drawn(MODEL(MSFREQ_POWER_LAW, 1, place, 0), trial, 20000);
    default:
        return dataset_of("2:9000 4:20000 6:700 8:5000 9:3 64:900");
    }
}

START_TEST(a_spline_describes_what_no_simple_family_does)
{
    for (uint64_t trial = 0; trial < 25; trial++) {
        msfreq_dataset *dataset = awkward_table(trial);
        msfreq_analysis *analysis = analysis_of(nullptr, dataset);
        ck_assert_msg(prefers(analysis, "spline-cut-off"), "%s", msfreq_analysis_verdict(analysis));
        ck_assert_str_eq(msfreq_analysis_text(analysis, "comparison/finding"), "described");
        ASSERT_SAYS(analysis, "It does not describe the data");
        ASSERT_NEAR(log(msfreq_analysis_number(analysis, "fits/spline-cut-off/theta_over_size")), 0,
                    log(2));
        msfreq_model *saved;
        ASSERT_OK(msfreq_analysis_model(analysis, nullptr, &saved, failure));
        ck_assert_double_le(tail_factor_by_hand(dataset, saved), 2);
        msfreq_model_free(saved);
        msfreq_analysis_free(analysis);
        msfreq_dataset_free(dataset);
    }
}
END_TEST

START_TEST(a_spline_is_a_full_model)
{
    msfreq_dataset *dataset = two_humps(2), *grown;
    msfreq_fitter *fitter = msfreq_fitter_new();
    msfreq_bootstrap *bootstrap;
    ASSERT_OK(
        msfreq_fitter_bootstrap(fitter, dataset, MSFREQ_SPLINE_CUT_OFF, 9, 3, &bootstrap, failure));
    ck_assert_uint_eq(msfreq_bootstrap_replicates(bootstrap, MSFREQ_BOOTSTRAP_INTERVALS), 9);
    const msfreq_model *model = msfreq_fit_model(msfreq_bootstrap_fit(bootstrap));
    double mass = 0, c[200];
    for (uint64_t j = 1; j <= 700; j++)
        mass += value_at(model, MSFREQ_PMF, j);
    ASSERT_NEAR(mass + value_at(model, MSFREQ_CCDF, 701), 1, 1e-10);
    ASSERT_NEAR(value_at(model, MSFREQ_CDF, 700), mass, 1e-10);
    msfreq_dataset *sample = sample_of(model, 1, 100000);
    ck_assert_double_gt(chi_squared_p_value(sample, model), 0.001);

    msfreq_model *copy;
    const uint64_t length = msfreq_model_coefficient_count(model);
    ASSERT_OK(msfreq_model_coefficients(model, c, 200, failure));
    ASSERT_FAILS(
        msfreq_model_from_coefficients(MSFREQ_SPLINE_CUT_OFF, c, length - 1, 1, 0, &copy, failure),
        MSFREQ_ERROR_ARGUMENT, "knots");
    ASSERT_OK(
        msfreq_model_from_coefficients(MSFREQ_SPLINE_CUT_OFF, c, length, 1, 0, &copy, failure));
    ck_assert_double_eq(value_at(copy, MSFREQ_PMF, 400), value_at(model, MSFREQ_PMF, 400));

    msfreq_simulator *simulator = msfreq_simulator_new();
    ASSERT_OK(msfreq_simulator_set_model_kernel(simulator, copy, failure));
    ASSERT_OK(msfreq_simulator_advance(simulator, 2000000, failure));
    ASSERT_OK(msfreq_simulator_dataset(simulator, &grown, failure));
    double distance;
    ASSERT_OK(msf_ks_distance(grown->table, model, INFINITY, &distance, failure));
    ck_assert_double_lt(distance, 0.02);
    msfreq_dataset_free(grown);
    msfreq_simulator_free(simulator);
    msfreq_model_free(copy);
    msfreq_dataset_free(sample);
    msfreq_bootstrap_free(bootstrap);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
}
END_TEST

START_TEST(up_to_three_items_are_outliers)
{
    const struct {
        const char *rows;
        size_t outlier_rows;
    } cases[] = {
        {"1000000000000:3", 1}, {"1000000000000:2 2000000000000:1", 2}, {"1000000000000:4", 0}};
    for (size_t i = 0; i < MSF_LENGTH(cases); i++) {
        msfreq_dataset *dataset = pooled(drawn(typical_model(MSFREQ_LOG_NORMAL, 1, 0), 3, 5000),
                                         dataset_of(cases[i].rows));
        ck_assert_uint_eq(msf_count_outlier_rows(dataset->table), cases[i].outlier_rows);
        msfreq_dataset_free(dataset);
    }
}
END_TEST

START_TEST(a_handicap_must_be_overcome)
{
    const msf_merit plain = {.bic = 100}, close = {.bic = 95, .handicap = 6},
                    clear = {.bic = 93, .handicap = 6};
    ck_assert(!msf_balanced_estimator.is_better(&close, &plain));
    ck_assert(msf_balanced_estimator.is_better(&plain, &close));
    ck_assert(msf_balanced_estimator.is_better(&clear, &plain));
}
END_TEST

START_TEST(the_error_of_a_splines_exponent_is_its_scatter)
{
    msfreq_model *truth = MODEL(MSFREQ_POWER_LAW, 1, 0, 2.2);
    msfreq_fitter *fitter = fitter_of(MSFREQ_LIKELIHOOD);
    double sum = 0, squares = 0, variances = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        msfreq_dataset *dataset = sample_of(truth, seed, 100000);
        msfreq_fit *fit = fit_of(fitter, dataset, MSFREQ_SPLINE_CUT_OFF);
        const double alpha = parameter_of(fit, "alpha");
        sum += alpha;
        squares += alpha * alpha;
        variances += pow(msfreq_fit_standard_error(fit, "alpha"), 2);
        msfreq_fit_free(fit);
        msfreq_dataset_free(dataset);
    }
    ASSERT_NEAR(log((squares - sum * sum / 100) / variances) / 2, 0, log(2));
    msfreq_fitter_free(fitter);
    msfreq_model_free(truth);
}
END_TEST

START_TEST(weighted_fits_are_tested_by_their_plain_likelihoods)
{
    msfreq_dataset *words = example_words();
    msfreq_fitter *balanced = msfreq_fitter_new(), *plain = fitter_of(MSFREQ_LIKELIHOOD);
    const msfreq_family families[] = {MSFREQ_LOG_NORMAL, MSFREQ_POWER_LAW};
    msfreq_fit *fits[] = {fit_of(plain, words, families[0]), fit_of(plain, words, families[1])};
    msfreq_comparison *comparison;
    const msfreq_fit *weighted;
    double advantage;
    ASSERT_OK(msfreq_fitter_compare(balanced, words, families, 2, &comparison, failure));
    ASSERT_OK(msfreq_comparison_fit(comparison, 1, &weighted, failure));
    ck_assert_double_gt(msfreq_fit_weighting(weighted), 0);
    ASSERT_OK(
        msfreq_comparison_test(comparison, 0, 1, nullptr, &advantage, nullptr, nullptr, failure));
    ASSERT_NEAR(advantage, msfreq_fit_log_likelihood(fits[0]) - msfreq_fit_log_likelihood(fits[1]),
                1e-6);
    msfreq_comparison_free(comparison);
    msfreq_fit_free(fits[0]);
    msfreq_fit_free(fits[1]);
    msfreq_fitter_free(balanced);
    msfreq_fitter_free(plain);
    msfreq_dataset_free(words);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("balanced", the_tail_factor_is_its_definition,
                 weights_keep_a_true_model_and_the_sandwich_gives_its_errors,
                 it_is_likelihood_if_that_describes_and_weighs_the_tail_if_not,
                 the_verdict_names_the_true_family, a_far_outlier_changes_nothing_and_is_reported,
                 a_spline_describes_what_no_simple_family_does, a_spline_is_a_full_model,
                 up_to_three_items_are_outliers, a_handicap_must_be_overcome,
                 the_error_of_a_splines_exponent_is_its_scatter,
                 weighted_fits_are_tested_by_their_plain_likelihoods);
}
