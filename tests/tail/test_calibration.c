/* Errors, coverage and levels on samples from known truths, some of which break the assumptions.
 * `make calibrate` takes ten times the samples, and prints the figures that docs/tail.md quotes. */
#include "samples.h"

#include "numeric/binomial.h"

#define REPORT(...) (is_full() ? printf(__VA_ARGS__) : 0)

static const truth ZIPF_25 = {"Zipf(2.5)", ZIPF, 2.5, 0},
                   PARETO_25 = {"Pareto(2.5)", PARETO, 2.5, 0}, YULE = {"Beta(3, 0)", BETA, 3, 0},
                   SHIFTED = {"Beta(2.5, 5)", BETA, 2.5, 5},
                   LOMAX_25 = {"Lomax(2.5)", LOMAX, 2.5, 0},
                   ROUNDED = {"rounded Pareto(2.5)", ROUNDED_PARETO, 2.5, 0.1},
                   LADDER = {"Pareto(2.2) on a ladder", PARETO_ON_LADDER, 2.2, 0},
                   HEAPED = {"heaped Pareto(2.2)", HEAPED_PARETO, 2.2, 0};

static bool is_full(void)
{
    return getenv("MSFREQ_FULL_CALIBRATION") != nullptr;
}

static unsigned samples(unsigned usual)
{
    return is_full() ? 10 * usual : usual;
}

static uint64_t replicates(void)
{
    return is_full() ? 500 : 40;
}

/* A count of successes is not significantly short of a share `least` of the trials. */
static void assert_share(const char *what, unsigned count, unsigned trials, double least)
{
    ck_assert_msg(count >= trials * least - 2.5 * sqrt(trials * least * (1 - least)),
                  "%s: %u of %u", what, count, trials);
}

START_TEST(errors_on_zipf_are_small_and_keep_falling)
{
    const uint64_t sizes[] = {10000, 100000, 1000000, 100000000};
    double before[4] = {INFINITY, INFINITY, INFINITY, INFINITY};
    for (size_t i = 0; i < 4; i++) {
        double squares[4] = {};
        for (unsigned seed = 0; seed < samples(20); seed++) {
            msfreq_analysis *tail = tail_of(draw(ZIPF_25, sizes[i], seed), 0, replicates());
            for (size_t k = 0; k < 4; k++)
                squares[k] += pow(element(tail, "estimates", k, "alpha") - 2.5, 2);
            msfreq_analysis_free(tail);
        }
        REPORT("RMS error, %g items:", (double)sizes[i]);
        for (size_t k = 0; k < 4; k++) {
            const double error = sqrt(squares[k] / samples(20));
            REPORT(" %.4f%s", error, k == 3 ? "\n" : "");
            ck_assert_double_lt(error, sizes[i] == 1000000 ? fmin(0.03, before[k]) : before[k]);
            before[k] = error;
        }
    }
}
END_TEST

START_TEST(intervals_cover)
{
    const struct {
        truth from;
        uint64_t items;
    } cases[] = {{PARETO_25, 200},
                 {PARETO_25, 3000},
                 {ZIPF_25, 1000},
                 {ZIPF_25, 1000000},
                 {YULE, 1000},
                 {YULE, 100000},
                 {SHIFTED, 10000},
                 {SHIFTED, 1000000},
                 {ROUNDED, 3000},
                 {LADDER, 3000},
                 {HEAPED, 3000},
                 {LOMAX_25, 3000},
                 {{"Fréchet(2.5)", FRECHET, 2.5, 0}, 3000}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const double xi = 1 / (cases[i].from.a - 1);
        unsigned covered[4] = {}, heavy = 0, power_laws = 0, trials = samples(30);
        for (unsigned seed = 0; seed < trials; seed++) {
            msfreq_analysis *tail =
                tail_of(draw(cases[i].from, cases[i].items, seed), 0, replicates());
            for (size_t k = 0; k < 4; k++)
                covered[k] += element(tail, "estimates", k, "xi_lower") <= xi &&
                              xi <= element(tail, "estimates", k, "xi_upper");
            power_laws += has_class(tail, "power-law");
            heavy += has_class(tail, "power-law") || has_class(tail, "power-law-or-log-normal");
            msfreq_analysis_free(tail);
        }
        REPORT("%s, %g items: of %u, covered %u %u %u %u; heavy %u; power law %u\n",
               cases[i].from.name, (double)cases[i].items, trials, covered[0], covered[1],
               covered[2], covered[3], heavy, power_laws);
        for (size_t k = 0; k < 4; k++)
            assert_share(cases[i].from.name, covered[k], trials, 0.9);
        assert_share(cases[i].from.name, cases[i].from.shape == PARETO ? power_laws : heavy, trials,
                     0.9);
    }
}
END_TEST

START_TEST(other_tails_are_not_called_power_laws)
{
    const truth others[] = {{"Poisson(0.5)", POISSON, 0.5, 0},
                            {"Poisson(10)", POISSON, 10, 0},
                            {"geometric(2)", GEOMETRIC, 2, 0},
                            {"geometric(20)", GEOMETRIC, 20, 0},
                            {"uniform(10)", UNIFORM, 10, 0},
                            {"uniform(1000)", UNIFORM, 1000, 0},
                            {"real uniform", REAL_UNIFORM, 1, 0},
                            {"exponential", EXPONENTIAL, 1, 0},
                            {"log-normal(1)", LOG_NORMAL, 1, 0},
                            {"log-normal(2)", LOG_NORMAL, 2, 0},
                            {"whole log-normal(2)", WHOLE_LOG_NORMAL, 2, 1}};
    for (const truth *from = others; from < others + sizeof others / sizeof *others; from++) {
        const bool is_light = from->shape != LOG_NORMAL && from->shape != WHOLE_LOG_NORMAL;
        for (uint64_t items = 100; items <= 10000; items *= 10) {
            unsigned power_laws = 0, either = 0, light = 0, trials = samples(8);
            for (unsigned seed = 0; seed < trials; seed++) {
                msfreq_analysis *tail = tail_of(draw(*from, items, seed), 0, replicates());
                power_laws += has_class(tail, "power-law");
                either += has_class(tail, "power-law-or-log-normal");
                light += has_class(tail, "not-power-law") || has_class(tail, "hardly-power-law");
                msfreq_analysis_free(tail);
            }
            REPORT("%s, %g items: of %u, power law %u; or log-normal %u; not or hardly %u\n",
                   from->name, (double)items, trials, power_laws, either, light);
            assert_share(from->name, trials - power_laws, trials, is_light ? 1 : 0.9);
            if (items > 100 && (is_light || from->a == 2))
                assert_share(from->name, is_light ? light : either, trials, 0.9);
        }
    }
}
END_TEST

/* Nearly all of such a tail lies in one row, where it is spread as a power law. */
START_TEST(coarse_rounding_does_not_straighten_a_log_normal)
{
    const truth from = {"log-normal(1.2) on a ladder", LOG_NORMAL_ON_LADDER, 1.2, 0};
    unsigned power_laws = 0, trials = samples(8);
    for (unsigned seed = 0; seed < trials; seed++) {
        msfreq_analysis *tail = tail_of(draw(from, 50000, seed), 0, replicates());
        power_laws += has_class(tail, "power-law");
        msfreq_analysis_free(tail);
    }
    REPORT("%s: of %u, power law %u\n", from.name, trials, power_laws);
    assert_share(from.name, trials - power_laws, trials, 0.95);
}
END_TEST

typedef struct pairing {
    truth first;
    uint64_t first_items;
    truth second;
    uint64_t second_items;
} pairing;

/* How often each of the two tests finds a difference at the 5% level. */
static void count_rejections(pairing pair, unsigned trials, unsigned found[2])
{
    found[0] = found[1] = 0;
    for (unsigned seed = 0; seed < trials; seed++) {
        msfreq_analysis *result = difference_of(
            draw(pair.first, pair.first_items, 2 * seed + 10000),
            draw(pair.second, pair.second_items, 2 * seed + 10001), is_full() ? 199 : 19, seed);
        found[0] += msfreq_analysis_number(result, "distribution/p_value") <= 0.05;
        found[1] += msfreq_analysis_number(result, "exponent/p_value") <= 0.05;
        msfreq_analysis_free(result);
    }
    REPORT("%s of %g against %s of %g: of %u, distributions differ %u; exponents %u\n",
           pair.first.name, (double)pair.first_items, pair.second.name, (double)pair.second_items,
           trials, found[0], found[1]);
}

START_TEST(two_sample_tests_hold_their_level)
{
    const truth poisson = {"Poisson(3)", POISSON, 3, 0};
    const pairing pairs[] = {{ZIPF_25, 300, ZIPF_25, 300},     {ZIPF_25, 100000, ZIPF_25, 1000},
                             {YULE, 10000, YULE, 10000},       {PARETO_25, 200, PARETO_25, 1000},
                             {ROUNDED, 1000, ROUNDED, 1000},   {poisson, 1000, poisson, 1000},
                             {SHIFTED, 10000, ZIPF_25, 10000}, {LOMAX_25, 1000, PARETO_25, 1000},
                             {LADDER, 3000, HEAPED, 3000}};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        unsigned found[2], trials = samples(100);
        count_rejections(pairs[i], trials, found);
        const bool is_same = pairs[i].first.shape == pairs[i].second.shape;
        assert_share("distributions", is_same ? trials - found[0] : found[0], trials, 0.95);
        assert_share("exponents", trials - found[1], trials, 0.95);
    }
}
END_TEST

START_TEST(two_sample_tests_have_power)
{
    unsigned found[2], trials = samples(30);
    count_rejections((pairing){ZIPF_25, 5000, {"Zipf(2.7)", ZIPF, 2.7, 0}, 5000}, trials, found);
    assert_share("distributions", found[0], trials, 0.95);
    assert_share("exponents", found[1], trials, 0.85);
}
END_TEST

/* The rate of the item with a share `above` of the population above it. */
static double rate_of(int population, double above)
{
    return population == 0   ? 0.02 / above
           : population == 1 ? exp(2 * msf_normal_quantile(above) - 1)
           : population == 2 ? -2 * log(above)
                             : 1;
}

START_TEST(forecasts_of_distinct_items_cover)
{
    static const char *const NAMES[] = {"Zipf", "log-normal", "exponential", "equal"};
    static constexpr int CLASSES = 400;
    static constexpr int MOST_SEEN = 40;
    const double scales[] = {2, 10};
    for (int population = 0; population < 4; population++) {
        unsigned covered[2] = {}, trials = samples(15);
        double squares[2] = {};
        for (unsigned seed = 0; seed < trials; seed++) {
            msf_random random;
            msf_random_start(&random, seed, 0);
            uint64_t degrees[MOST_SEEN + 1], counts[MOST_SEEN + 1] = {};
            double found_later[2] = {};
            for (int class = 0; class < CLASSES; class++) {
                const double rate = rate_of(population, (class + 0.5) / CLASSES);
                uint64_t left = 100;
                double chance = exp(-rate), rest = 1;
                for (uint64_t j = 0; j <= MOST_SEEN; j++) {
                    const msf_chance here = msf_chance_of(chance + 1e-300, fmax(rest - chance, 0));
                    const uint64_t count =
                        j == MOST_SEEN ? left : msf_binomial(&random, left, &here);
                    for (size_t k = 0; j == 0 && k < 2; k++) {
                        const double missed = exp(-rate * (scales[k] - 1));
                        const msf_chance later = msf_chance_of(1 - missed, missed);
                        found_later[k] += (double)msf_binomial(&random, count, &later);
                    }
                    degrees[j] = j;
                    counts[j] += count;
                    left -= count;
                    rest -= chance;
                    chance *= rate / (double)(j + 1);
                }
            }
            msfreq_dataset *sample;
            ASSERT_OK(msfreq_dataset_from_counts(degrees, counts, MOST_SEEN + 1, &sample, failure));
            const double seen = (double)msfreq_dataset_items(sample);
            msfreq_analysis *result = vocabulary_of(sample, scales, 2);
            for (size_t k = 0; k < 2; k++) {
                const double items = seen + found_later[k];
                covered[k] += element(result, "curve", k, "lower") <= items &&
                              items <= element(result, "curve", k, "upper");
                squares[k] += pow(element(result, "curve", k, "items") / items - 1, 2);
            }
            msfreq_analysis_free(result);
        }
        REPORT("%s rates: of %u, covered %u and %u; RMS error %.2f%% and %.2f%%\n",
               NAMES[population], trials, covered[0], covered[1], 100 * sqrt(squares[0] / trials),
               100 * sqrt(squares[1] / trials));
        for (size_t k = 0; k < 2; k++) {
            assert_share(NAMES[population], covered[k], trials, 0.9);
            ck_assert_double_lt(sqrt(squares[k] / trials), k ? 0.15 : 0.03);
        }
    }
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("calibration of tails", errors_on_zipf_are_small_and_keep_falling, intervals_cover,
                 other_tails_are_not_called_power_laws,
                 coarse_rounding_does_not_straighten_a_log_normal,
                 two_sample_tests_hold_their_level, two_sample_tests_have_power,
                 forecasts_of_distinct_items_cover);
}
