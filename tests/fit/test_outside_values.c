/* Values that other software computed, so that the statistics are checked without the real data. */
#include "fixtures.h"

/* By mpmath, to 40 digits: b1, b2, b3, be, the first degree, and the logarithms of the sum and of
 * theta. */
static const double SUMS[][7] = {
    {-2.001, 0, 0, 0, 1, 0.49713078339379, 6.9083324008913},
    {-1, -0.01, 0, 0, 1, 2.244911693093, 27.874950035918},
    {4.5, -0.24, 0, 0, 1, 32.796339787411, 45.296339787411},
    {-1.5, 0, 0, -1e-12, 1, 0.96025854576321, 14.387874676972},
    {2.8, -2.185, 0.638, -0.77, 1, 0.62846088714628, 1.6107289468507},
    {-1.313, -0.1307, 0.005565, -2.264e-07, 1, 0.81712828583236, 3.0312888581474},
    {21.49, -3.884, 0.2073, -0.0002833, 1, 42.022861311782, 48.562974129464},
    {-1.5, -0.13, 0.008, -1e-09, 1, 8.2997516902877, 30.760302438552},
};

START_TEST(sums_agree_with_mpmath)
{
    for (size_t i = 0; i < sizeof SUMS / sizeof *SUMS; i++) {
        const double *row = SUMS[i], c[] = {0, row[0], row[1], row[2], row[3]};
        msfreq_model *model;
        ASSERT_OK(msfreq_model_from_coefficients(MSFREQ_CUBIC_CUT_OFF, c, 5, (uint64_t)row[4], 0,
                                                 &model, failure));
        ASSERT_NEAR(msfreq_model_log_total(model), row[5], 1e-10 * fmax(1, row[5]));
        ASSERT_NEAR(msfreq_model_log_theta(model), row[6], 1e-10 * fmax(1, row[6]));
        msfreq_model_free(model);
    }
}
END_TEST

/* With Hurwitz's zeta function from SciPy, and every candidate tried in turn. */
START_TEST(the_power_law_of_the_example_words_agrees_with_scipy)
{
    msfreq_dataset *words = example_words();
    msfreq_fitter *fitter = searching_fitter();
    msfreq_fit *fit = fit_of(fitter, words, MSFREQ_POWER_LAW);
    ck_assert_double_eq(parameter_of(fit, "xmin"), 32);
    ASSERT_NEAR(parameter_of(fit, "alpha"), 1.7820625, 2e-7);
    ASSERT_NEAR(msfreq_fit_ks(fit), 0.01872399, 1e-7);
    ASSERT_NEAR(msfreq_fit_log_likelihood(fit), -10198.66195, 1e-5);
    msfreq_fit_free(fit);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(words);
}
END_TEST

/* By SciPy's Nelder-Mead, with each model summed term by term from 1 to 1000. */
START_TEST(other_families_agree_with_scipy)
{
    const struct {
        msfreq_family family;
        double first, second, log_likelihood;
    } cases[] = {{MSFREQ_LOG_NORMAL, -1.7334824, 3.0882886, -39469.81056},
                 {MSFREQ_CUT_OFF, 1.3513842, 0.0022832626, -39503.09456},
                 {MSFREQ_BETA, 0.3392595, 1.5865423, -39494.55878},
                 {MSFREQ_STRETCHED_EXPONENTIAL, 2.3276807, 0.16740145, -39468.90578}};
    msfreq_dataset *words = example_words();
    msfreq_fitter *fitter = fitter_of(MSFREQ_LIKELIHOOD);
    ASSERT_OK(msfreq_fitter_set_xmax(fitter, 1000, failure));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const msfreq_family family = cases[i].family;
        msfreq_fit *fit = fit_of(fitter, words, family);
        ASSERT_NEAR(parameter_of(fit, msfreq_family_parameter_name(family, 0)) / cases[i].first, 1,
                    1e-5);
        ASSERT_NEAR(parameter_of(fit, msfreq_family_parameter_name(family, 1)) / cases[i].second, 1,
                    1e-5);
        ASSERT_NEAR(msfreq_fit_log_likelihood(fit), cases[i].log_likelihood, 1e-5);
        msfreq_fit_free(fit);
    }
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(words);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("outside values", sums_agree_with_mpmath,
                 the_power_law_of_the_example_words_agrees_with_scipy,
                 other_families_agree_with_scipy);
}
