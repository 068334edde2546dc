/* Fits to values that were rounded, or heaped at round numbers. */
#include "fixtures.h"
#include "recordings.h"

#include "domain/heaps.h"
#include "infer/fit.h"

enum {
    MOST_ROWS = 3000
};

static msf_rounding rounding_of(const double *values, size_t length)
{
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_dataset_from_values(values, nullptr, length, 1, &dataset, failure));
    const msf_rounding rounding = msf_find_rounding(dataset->table);
    msfreq_dataset_free(dataset);
    return rounding;
}

START_TEST(rounding_is_found_from_ties)
{
    ASSERT_NEAR(rounding_of((double[]){0.75, 0.75, 1.25, 2, 1000.5}, 5).step, 0.25, 1e-12);
    const msf_rounding digits = rounding_of((double[]){1.2, 1.2, 37, 4100, 0.055}, 5);
    ck_assert_double_eq(msf_notch_at(digits, 4100).high, 4150);
    ck_assert_double_eq(msf_notch_at(digits, 100).low, 99.5);
    ck_assert(!msf_is_rounded(rounding_of((double[]){1, 2, 3}, 3)));
    ck_assert(!msf_is_rounded(rounding_of((double[]){M_PI, M_PI, M_E, M_SQRT2}, 4)));
}
END_TEST

static msfreq_dataset *recorded_sample(const msfreq_model *truth, double (*record)(double),
                                       double lowest)
{
    enum {
        ITEMS = 50000
    };
    static double values[ITEMS];
    size_t kept = 0;
    ASSERT_OK(msfreq_model_sample_real(truth, 3, values, ITEMS, failure));
    for (size_t i = 0; i < ITEMS; i++) {
        values[kept] = record(values[i]);
        kept += values[kept] >= lowest;
    }
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_dataset_from_values(values, nullptr, kept, 1, &dataset, failure));
    return dataset;
}

START_TEST(rounded_values_give_the_true_parameters)
{
    const struct {
        msfreq_model *truth;
        double (*record)(double);
        double lowest, start; /* the smallest value kept, and where its true values begin */
    } cases[] = {
        {REAL_MODEL(MSFREQ_EXPONENTIAL, 3.5, 0, M_LN10), to_tenths, 4, 3.95},
        {REAL_MODEL(MSFREQ_EXPONENTIAL, 4, 0, M_LN10), to_tenths, 0, 4},
        {REAL_MODEL(MSFREQ_POWER_LAW, 1, 0, 2.5), to_tenths, 1.5, 1.45},
        {REAL_MODEL(MSFREQ_POWER_LAW, 1, 0, 2.5), to_whole, 0, 1},
        {REAL_MODEL(MSFREQ_POWER_LAW, 1.3, 0, 2.5), to_whole, 0, 1.3},
        {REAL_MODEL(MSFREQ_POWER_LAW, 2, 0, 2), to_midpoint, 0, 2},
        {REAL_MODEL(MSFREQ_POWER_LAW, 0.5, 0, 2), to_one_digit, 1, 0.95},
        {REAL_MODEL(MSFREQ_POWER_LAW, 30, 0, 2.2), to_two_digits, 50, 49.5},
        {REAL_MODEL(MSFREQ_POWER_LAW, 5e5, 0, 1.67), to_energy, 1e6, 1e6 * pow(10, -0.075)},
        {REAL_MODEL(MSFREQ_LOG_NORMAL, 1e-4, 0, 0.5, 1), to_whole, 0, 0.5},
        {REAL_MODEL(MSFREQ_POWER_LAW, 0.1, 0, 2.2), down_to_one_digit, 0, 0.1},
        {REAL_MODEL(MSFREQ_POWER_LAW, 2.3, 0, 2.2), down_to_one_digit, 0, 2.3},
        {REAL_MODEL(MSFREQ_POWER_LAW, 0.5, 0, 2), down_to_two_digits, 0.7, 0.7},
        {REAL_MODEL(MSFREQ_LOG_NORMAL, 1e-4, 0, 0.5, 1), down_to_one_digit, 0.1, 0.1},
        {REAL_MODEL(MSFREQ_POWER_LAW, 0.5, 0, 2.2), up_to_one_digit, 0.95, 0.9},
        {REAL_MODEL(MSFREQ_POWER_LAW, 0.1, 0, 1.7), down_to_ladder, 0.4, 0.5},
        {REAL_MODEL(MSFREQ_POWER_LAW, 1, 0, 1.5), first_place, 0, 1},
        {REAL_MODEL(MSFREQ_POWER_LAW, 1, 0, 2.2), to_mixed_precision, 0, 1},
        {REAL_MODEL(MSFREQ_POWER_LAW, 100, 0, 2), partly_to_fifties, 0, 100},
        {REAL_MODEL(MSFREQ_POWER_LAW, 10, 0, 1.6), partly_to_fifties, 0, 10},
    };
    msfreq_fitter *fitter = msfreq_fitter_new(), *searching = searching_fitter();
    for (size_t k = 0; k < MSF_LENGTH(cases); k++) {
        const msfreq_model *truth = cases[k].truth;
        msfreq_dataset *dataset = recorded_sample(truth, cases[k].record, cases[k].lowest);
        for (int searches = 0; searches < 2; searches++) {
            msfreq_fit *fit =
                fit_of(searches ? searching : fitter, dataset, msfreq_model_family(truth));
            for (size_t i = 0; i < msf_family_freedom(truth->family); i++) {
                const char *name = truth->family->parameters[i];
                ASSERT_NEAR(parameter_of(fit, name), msfreq_model_parameter(truth, name),
                            3.5 * msfreq_fit_standard_error(fit, name));
            }
            if (!searches)
                ASSERT_NEAR(parameter_of(fit, "xmin"), cases[k].start, 0.005 * cases[k].start);
            ck_assert(msfreq_fit_describes(fit));
            msfreq_fit_free(fit);
        }
        msfreq_dataset_free(dataset);
        msfreq_model_free(cases[k].truth);
    }
    msfreq_fitter_free(searching);
    msfreq_fitter_free(fitter);
}
END_TEST

START_TEST(the_quick_fit_to_classes_equals_the_general_one)
{
    double distances[MOST_ROWS], starts[MOST_ROWS], alphas[MOST_ROWS];
    msfreq_model *truth = REAL_MODEL(MSFREQ_LOG_NORMAL, 0.1, 0, 1, 1.5);
    msfreq_dataset *dataset = recorded_sample(truth, to_one_digit, 0), *coded;
    ASSERT_OK(msfreq_dataset_top_code(dataset, &coded, failure));
    for (int is_coded = 0; is_coded < 2; is_coded++) {
        msfreq_fitter *fitter = searching_fitter();
        msfreq_scan *scan;
        ASSERT_OK(msfreq_fitter_scan(fitter, is_coded ? coded : dataset, MSFREQ_POWER_LAW, &scan,
                                     failure));
        ASSERT_OK(msfreq_scan_distances(scan, nullptr, distances, MOST_ROWS, failure));
        ASSERT_OK(msfreq_scan_parameter(scan, "xmin", starts, MOST_ROWS, failure));
        ASSERT_OK(msfreq_scan_parameter(scan, "alpha", alphas, MOST_ROWS, failure));
        msfreq_fit *fit = fit_of(fitter, is_coded ? coded : dataset, MSFREQ_POWER_LAW);
        size_t best = 0;
        for (size_t i = 0; i < msfreq_scan_length(scan); i++)
            best = distances[i] < distances[best] ? i : best;
        ck_assert_double_eq(parameter_of(fit, "xmin"), starts[best]);
        ASSERT_NEAR(parameter_of(fit, "alpha"), alphas[best], 1e-6);
        ASSERT_NEAR(msfreq_fit_ks(fit), distances[best], 1e-7);
        msfreq_fit_free(fit);
        msfreq_scan_free(scan);
        msfreq_fitter_free(fitter);
    }
    msfreq_dataset_free(coded);
    msfreq_dataset_free(dataset);
    msfreq_model_free(truth);
}
END_TEST

START_TEST(a_range_does_not_change_how_values_were_recorded)
{
    double (*const records[])(double) = {to_one_digit,   down_to_one_digit,  up_to_one_digit,
                                         down_to_ladder, to_mixed_precision, partly_to_fifties};
    static const double ranges[][2] = {{200, 900}, {150, 1500}, {230, 5000}, {100, 2000}};
    msfreq_model *truth = REAL_MODEL(MSFREQ_POWER_LAW, 40, 0, 2);
    for (size_t k = 0; k < MSF_LENGTH(records); k++) {
        msfreq_dataset *dataset = recorded_sample(truth, records[k], 0);
        for (size_t i = records[k] == down_to_ladder; i < MSF_LENGTH(ranges); i++) {
            msfreq_fitter *fitter = msfreq_fitter_new();
            ASSERT_OK(msfreq_fitter_set_xmin_real(fitter, ranges[i][0], failure));
            ASSERT_OK(msfreq_fitter_set_xmax_real(fitter, ranges[i][1], failure));
            msfreq_fit *fit = fit_of(fitter, dataset, MSFREQ_POWER_LAW);
            ASSERT_NEAR(parameter_of(fit, "alpha"), 2,
                        3.5 * msfreq_fit_standard_error(fit, "alpha"));
            msfreq_fit_free(fit);
            msfreq_fitter_free(fitter);
        }
        msfreq_dataset_free(dataset);
    }
    msfreq_model_free(truth);
}
END_TEST

START_TEST(the_notches_of_a_grid_meet_in_every_direction)
{
    const msf_rounding grids[] = {{.digits = 1},
                                  {.step = 0.1, .digits = 2},
                                  {.digits = 1, .rungs = 1 << 1},
                                  {.digits = 1, .rungs = 1 << 1 | 1 << 2 | 1 << 5}};
    for (size_t k = 0; k < MSF_LENGTH(grids) * MSF_DIRECTIONS; k++) {
        msf_rounding grid = grids[k / MSF_DIRECTIONS], down = grid;
        grid.direction = (msf_direction)(k % MSF_DIRECTIONS);
        down.direction = MSF_DOWN;
        msf_notch notch = msf_notch_at(grid, 1);
        while (notch.value < 1e6) {
            const msf_notch next = msf_notch_at(grid, msf_notch_at(down, notch.value).high);
            ck_assert(notch.low <= notch.value && notch.value <= notch.high);
            ck_assert_double_gt(next.value, notch.value);
            ck_assert_double_eq(next.low, notch.high);
            notch = next;
        }
    }
    const msf_notch whole =
        msf_notch_at((msf_rounding){.step = 10, .direction = MSF_UP, .whole = true}, 20);
    ck_assert(msf_key_from(false, whole.low) == 11 && msf_key_from(false, whole.high) == 21);
}
END_TEST

static bool has_heaps(const uint64_t *peaks, size_t length)
{
    enum {
        ROWS = 1000
    };
    uint64_t degrees[ROWS], counts[ROWS];
    for (size_t i = 0; i < ROWS; i++) {
        degrees[i] = i + 1;
        counts[i] = 1 + 1000 / (i + 1);
    }
    for (size_t i = 0; i < length; i++)
        counts[peaks[i] - 1] += 500;
    return msf_has_heaps(msf_table_of(ROWS, degrees, counts));
}

START_TEST(only_several_peaks_at_round_numbers_are_heaps)
{
    ck_assert(has_heaps((uint64_t[]){20, 50, 100}, 3));
    ck_assert(!has_heaps((uint64_t[]){20, 500}, 2));
    ck_assert(!has_heaps((uint64_t[]){16, 32, 64, 128, 256}, 5));
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("rounded values", rounding_is_found_from_ties,
                 rounded_values_give_the_true_parameters,
                 the_quick_fit_to_classes_equals_the_general_one,
                 a_range_does_not_change_how_values_were_recorded,
                 the_notches_of_a_grid_meet_in_every_direction,
                 only_several_peaks_at_round_numbers_are_heaps);
}
