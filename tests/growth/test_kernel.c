/* The kernel of degree alone, against small cases worked by hand and against known processes. */
#include "growing.h"

static msfreq_status measure(msfreq_events *events, msfreq_kernel **kernel)
{
    msfreq_analyser *analyser = msfreq_analyser_new();
    ASSERT_OK(msfreq_analyser_set_causes(analyser, "degree", failure));
    const msfreq_status status = msfreq_analyser_measure(analyser, events, kernel, failure);
    msfreq_analyser_free(analyser);
    msfreq_events_free(events);
    return status;
}

static msfreq_events *events_of(const uint64_t *items, const double *times, uint64_t length)
{
    msfreq_events *events;
    ASSERT_OK(msfreq_events_from_items(items, times, length, &events, failure));
    return events;
}

static msfreq_kernel *kernel_of(const uint64_t *items, const double *times, uint64_t length)
{
    msfreq_kernel *kernel;
    ASSERT_OK(measure(events_of(items, times, length), &kernel));
    return kernel;
}

static link_list grown(double power, uint64_t seed, uint64_t steps)
{
    msfreq_simulator *simulator = msfreq_simulator_new();
    ASSERT_OK(msfreq_simulator_set_power_kernel(simulator, power, 0, 0.1, failure));
    ASSERT_OK(msfreq_simulator_set_seed(simulator, seed, failure));
    const link_list links = grow_links(simulator, steps);
    msfreq_simulator_free(simulator);
    return links;
}

/* Items 7 and 9 arrive with degrees 2 and 1, and then gain three links and one at once: 2^a = 3. */
START_TEST(tied_events_meet_the_degrees_from_before)
{
    msfreq_kernel *kernel =
        kernel_of((uint64_t[]){7, 9, 7, 7, 7, 9, 7}, (double[]){5, 5, -1.5, 5, -1.5, -1.5, 5}, 7);
    ASSERT_NEAR(msfreq_kernel_exponent(kernel), log2(3), 1e-9);
    ASSERT_NEAR(msfreq_kernel_standard_error(kernel), 1 / (log(2) * sqrt(4 * 0.75 * 0.25)), 1e-9);
    ck_assert_uint_eq(msfreq_kernel_attachments(kernel), 4);
    assert_rows(msfreq_kernel_snapshot(kernel), "2:1 5:1");
    msfreq_kernel_free(kernel);
}
END_TEST

/* The slope of the likelihood, with no pooling of degrees or moments. */
static double exact_score(const uint64_t *items, uint64_t length, double exponent)
{
    uint64_t *degrees = calloc(length + 1, sizeof *degrees);
    double total = 0, weighted = 0, score = 0;
    for (uint64_t i = 0; i < length; i++) {
        const double j = (double)degrees[items[i]]++;
        if (j > 0) {
            score += log(j) - weighted / total;
            total -= pow(j, exponent);
            weighted -= pow(j, exponent) * log(j);
        }
        total += pow(j + 1, exponent);
        weighted += pow(j + 1, exponent) * log(j + 1);
    }
    free(degrees);
    return score;
}

START_TEST(the_exponent_is_the_likeliest_and_near_the_truth)
{
    static const double powers[] = {-0.5, 0, 0.5, 0.8, 1, 1.1};
    for (size_t i = 0; i < 6; i++) {
        const link_list links = grown(powers[i], 1, 200000);
        msfreq_kernel *kernel = kernel_of(links.targets, nullptr, links.length);
        const double found = msfreq_kernel_exponent(kernel);
        const double error = msfreq_kernel_standard_error(kernel);
        ASSERT_NEAR(found, powers[i], 3.5 * error);
        ck_assert(exact_score(links.targets, links.length, found - error / 4) > 0);
        ck_assert(exact_score(links.targets, links.length, found + error / 4) < 0);
        msfreq_kernel_free(kernel);
        free(links.sources);
    }
}
END_TEST

START_TEST(errors_and_intervals_are_calibrated)
{
    static constexpr int RUNS = 200;
    static constexpr int ROOM = 100;
    double squares = 0, covered = 0, bins = 0;
    for (uint64_t seed = 0; seed < RUNS; seed++) {
        const link_list links = grown(0.6, seed, 5000);
        msfreq_kernel *kernel = kernel_of(links.targets, nullptr, links.length);
        squares +=
            pow((msfreq_kernel_exponent(kernel) - 0.6) / msfreq_kernel_standard_error(kernel), 2);
        uint64_t hits[ROOM];
        double degrees[ROOM], rates[ROOM], lower[ROOM], upper[ROOM], log_scale = 0;
        ASSERT_OK(msfreq_kernel_bins(kernel, nullptr, nullptr, hits, ROOM, failure));
        ASSERT_OK(msfreq_kernel_rates(kernel, degrees, rates, ROOM, failure));
        ASSERT_OK(msfreq_kernel_intervals(kernel, 0.9, lower, upper, ROOM, failure));
        for (uint64_t b = 0; b < msfreq_kernel_length(kernel); b++)
            log_scale += (double)hits[b] * log(rates[b] / pow(degrees[b], 0.6)) /
                         (double)msfreq_kernel_attachments(kernel);
        for (uint64_t b = 0; b < msfreq_kernel_length(kernel); b++) {
            const double truth = exp(log_scale) * pow(degrees[b], 0.6);
            covered += lower[b] < truth && truth < upper[b];
            bins++;
        }
        msfreq_kernel_free(kernel);
        free(links.sources);
    }
    ASSERT_NEAR(squares / RUNS, 1, 0.3);
    ASSERT_NEAR(covered / bins, 0.9, 0.04);
}
END_TEST

START_TEST(a_kernel_of_any_shape_is_recovered_and_matches_its_snapshot)
{
    static const double truth[] = {1, 6, 2, 4};
    msfreq_simulator *simulator = msfreq_simulator_new();
    ASSERT_OK(msfreq_simulator_set_table_kernel(simulator, truth, 4, 0.25, failure));
    const link_list links = grow_links(simulator, 500000);
    msfreq_kernel *kernel = kernel_of(links.targets, nullptr, links.length);
    double rates[100], implied[100];
    ASSERT_OK(msfreq_kernel_rates(kernel, nullptr, rates, 100, failure));
    ASSERT_OK(msfreq_kernel_snapshot_rates(kernel, implied, 100, failure));
    for (size_t i = 0; i < 7; i++) {
        ASSERT_NEAR(rates[i] / rates[0] / truth[i < 4 ? i : 3], 1, 0.025);
        ASSERT_NEAR(rates[i] / implied[i], 1, 0.04);
    }
    ASSERT_FAILS(msfreq_kernel_rates(kernel, nullptr, rates, 2, failure), MSFREQ_ERROR_ARGUMENT,
                 "room for 2");
    ASSERT_FAILS(msfreq_kernel_intervals(kernel, NAN, nullptr, nullptr, 100, failure),
                 MSFREQ_ERROR_ARGUMENT, "confidence");
    msfreq_kernel_free(kernel);
    free(links.sources);
    msfreq_simulator_free(simulator);
}
END_TEST

START_TEST(the_order_of_rows_and_the_names_of_items_change_nothing)
{
    enum {
        EVENTS = 100000
    };
    static double times[EVENTS];
    const link_list links = grown(0.8, 2, EVENTS);
    for (size_t i = 0; i < EVENTS; i++) /* in threes, and crowded towards the middle */
        times[i] = pow(floor((double)i / 3) - 5000, 3);
    msfreq_kernel *ordered = kernel_of(links.targets, times, EVENTS);
    msf_random random;
    msf_random_start(&random, 1, 0);
    for (size_t i = 0; i < EVENTS; i++) {
        const size_t other = (size_t)msf_random_below(&random, i + 1);
        const uint64_t item = links.targets[i] % 2 ? links.targets[i] << 40 : links.targets[i];
        const double time = times[i];
        links.targets[i] = links.targets[other];
        times[i] = times[other];
        links.targets[other] = item;
        times[other] = time;
    }
    msfreq_events *events = events_of(links.targets, times, EVENTS);
    ck_assert_uint_eq(msfreq_events_moments(events), (EVENTS + 2) / 3);
    msfreq_kernel *shuffled;
    ASSERT_OK(measure(events, &shuffled));
    ck_assert(msfreq_kernel_exponent(shuffled) == msfreq_kernel_exponent(ordered));
    assert_same_dataset(msfreq_kernel_snapshot(shuffled), msfreq_kernel_snapshot(ordered));
    msfreq_kernel_free(ordered);
    msfreq_kernel_free(shuffled);
    free(links.sources);
}
END_TEST

START_TEST(events_that_say_nothing_get_a_status)
{
    msfreq_kernel *kernel;
    msfreq_events *events;
    ASSERT_FAILS(measure(events_of(nullptr, nullptr, 0), &kernel), MSFREQ_ERROR_TOO_FEW,
                 "no attachment");
    ASSERT_FAILS(measure(events_of((uint64_t[]){1, 1, 1, 1}, nullptr, 4), &kernel),
                 MSFREQ_ERROR_TOO_FEW, "choice");
    ASSERT_FAILS(measure(events_of((uint64_t[]){1, 1, 2, 1, 1, 1}, nullptr, 6), &kernel),
                 MSFREQ_ERROR_NO_OPTIMUM, "highest");
    ASSERT_FAILS(msfreq_events_from_items((uint64_t[]){1}, (double[]){NAN}, 1, &events, failure),
                 MSFREQ_ERROR_ARGUMENT, "finite");
    ASSERT_OK(msfreq_events_from_links((uint64_t[]){1, 1}, (uint64_t[]){2, 3}, nullptr, 2, &events,
                                       failure));
    ck_assert(msfreq_events_length(events) == 4 && msfreq_events_moments(events) == 2);
    msfreq_analyser *analyser = msfreq_analyser_new();
    ASSERT_OK(msfreq_analyser_set_progress(analyser, cancel_at_once, nullptr, failure));
    ASSERT_FAILS(msfreq_analyser_measure(analyser, events, &kernel, failure),
                 MSFREQ_ERROR_CANCELLED, "");
    ck_assert_ptr_null(kernel);
    msfreq_analyser_free(analyser);
    msfreq_events_free(events);
}
END_TEST

/* Yule-Simon's rule is j / (rho - 1), and that of an exponential is level. */
START_TEST(a_models_rule_is_set_beside_the_kernel)
{
    const link_list links = grown(0.8, 1, 20000);
    msfreq_kernel *kernel = kernel_of(links.targets, nullptr, links.length);
    double degrees[100], rates[100], exponent;
    ASSERT_OK(msfreq_kernel_rates(kernel, degrees, nullptr, 100, failure));
    for (int is_linear = 0; is_linear <= 1; is_linear++) {
        msfreq_model *model;
        ASSERT_OK(msfreq_model_from_parameters(is_linear ? MSFREQ_YULE_SIMON : MSFREQ_EXPONENTIAL,
                                               (double[]){3}, 1, 2, UINT64_MAX, &model, failure));
        ASSERT_OK(msfreq_kernel_model_rates(kernel, model, rates, 100, &exponent, failure));
        ASSERT_NEAR(exponent, is_linear, 1e-9);
        ck_assert(isnan(rates[0]));
        ASSERT_NEAR(rates[9], is_linear ? round(degrees[9]) / 2 : 1 / expm1(3), 1e-9);
        msfreq_model_free(model);
    }
    msfreq_kernel_free(kernel);
    free(links.sources);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("kernel", tied_events_meet_the_degrees_from_before,
                 the_exponent_is_the_likeliest_and_near_the_truth,
                 errors_and_intervals_are_calibrated,
                 a_kernel_of_any_shape_is_recovered_and_matches_its_snapshot,
                 the_order_of_rows_and_the_names_of_items_change_nothing,
                 a_models_rule_is_set_beside_the_kernel, events_that_say_nothing_get_a_status);
}
