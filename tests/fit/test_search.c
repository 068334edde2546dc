/* A long search for xmin skips most candidates. These compare it with fitting them all. */
#include "fixtures.h"

#include "estimate/likelihood.h"
#include "infer/neighbours.h"
#include "infer/plan.h"

static constexpr int ITEMS = 2700;

typedef enum shape {
    LOG_NORMAL,
    PARETO,
    MIXTURE,
    CAPPED,
    TIED,
    UNIFORM
} shape;

static double draw(shape kind, msf_random *random)
{
    const double u = msf_random_uniform(random), v = msf_random_uniform(random);
    const double log_normal = exp(13 + 1.5 * sqrt(-2 * log(u)) * cos(2 * M_PI * v));
    const double pareto = 1e6 * pow(u, -1 / 1.2);
    switch (kind) {
    case PARETO:
        return pareto;
    case MIXTURE:
        return msf_random_below(random, 3) ? 5 * pareto : log_normal;
    case CAPPED:
        return fmin(log_normal, 1e7);
    case TIED:
        return msf_random_below(random, 8) ? log_normal : 1e5 * ceil(log_normal / 1e5);
    case UNIFORM:
        return 1e9 * u;
    default:
        return log_normal;
    }
}

static msfreq_dataset *sample(shape kind, bool real, uint64_t seed)
{
    static double values[ITEMS];
    msf_random random;
    msf_random_start(&random, seed, 0);
    for (size_t i = 0; i < ITEMS; i++)
        values[i] = ceil(draw(kind, &random));
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_dataset_from_values(values, nullptr, ITEMS, real, &dataset, failure));
    return dataset;
}

static const struct {
    shape kind;
    bool real;
    msfreq_family family;
} CASES[] = {{LOG_NORMAL, false, MSFREQ_YULE_SIMON},
             {PARETO, false, MSFREQ_BETA},
             {PARETO, true, MSFREQ_CUT_OFF},
             {MIXTURE, false, MSFREQ_CUBIC_CUT_OFF},
             {MIXTURE, true, MSFREQ_STRETCHED_EXPONENTIAL},
             {CAPPED, false, MSFREQ_EXPONENTIAL},
             {TIED, false, MSFREQ_LOG_NORMAL},
             {TIED, false, MSFREQ_POISSON}};

/* Returns how many candidates could be fitted. */
static size_t compare_with_scan(shape kind, bool real, msfreq_family family, uint64_t seed)
{
    static double distances[ITEMS];
    msfreq_dataset *dataset = sample(kind, real, seed);
    msfreq_fitter *fitter = searching_fitter();
    msfreq_scan *scan;
    ASSERT_OK(msfreq_fitter_scan(fitter, dataset, family, &scan, failure));
    ASSERT_OK(msfreq_scan_distances(scan, nullptr, distances, ITEMS, failure));
    const size_t length = msfreq_scan_length(scan);
    double least = INFINITY;
    for (size_t k = 0; k < length; k++)
        least = fmin(least, not_nan(distances[k]));
    for (uint32_t threads = 1; threads <= 3; threads += 2) {
        ASSERT_OK(msfreq_fitter_set_threads(fitter, threads, failure));
        msfreq_fit *fit = fit_of(fitter, dataset, family);
        ASSERT_NEAR(msfreq_fit_ks(fit), least, 1e-7);
        msfreq_fit_free(fit);
    }
    msfreq_scan_free(scan);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
    return length;
}

START_TEST(the_search_finds_the_least_of_the_scan_on_any_threads)
{
    for (size_t i = 0; i < MSF_LENGTH(CASES); i++)
        ck_assert_uint_gt(compare_with_scan(CASES[i].kind, CASES[i].real, CASES[i].family, i),
                          2100);
}
END_TEST

START_TEST(a_run_of_candidates_beyond_precision_hides_no_winner)
{
    const size_t fitted = compare_with_scan(UNIFORM, false, MSFREQ_CUBIC_CUT_OFF, 1);
    ck_assert(fitted > ITEMS / 2 && fitted < ITEMS - 300);
}
END_TEST

/* On the wall where Beta is an exponential, its likelihood is noisy. */
START_TEST(beta_at_its_limit_has_the_distances_of_the_exponential)
{
    static double distances[2][ITEMS], rhos[ITEMS];
    static const msfreq_family families[] = {MSFREQ_EXPONENTIAL, MSFREQ_BETA};
    msfreq_dataset *dataset = sample(UNIFORM, false, 2);
    msfreq_fitter *fitter = searching_fitter();
    for (size_t i = 0; i < 2; i++) {
        msfreq_scan *scan;
        ASSERT_OK(msfreq_fitter_scan(fitter, dataset, families[i], &scan, failure));
        ASSERT_OK(msfreq_scan_distances(scan, nullptr, distances[i], ITEMS, failure));
        if (i)
            ASSERT_OK(msfreq_scan_parameter(scan, "rho", rhos, ITEMS, failure));
        msfreq_scan_free(scan);
    }
    size_t close = 0;
    for (size_t k = 0; k < 2000; k++) {
        ck_assert_double_gt(rhos[k], 1e5);
        close += fabs(distances[0][k] - distances[1][k]) < 5e-6;
    }
    ck_assert_uint_gt(close, 1800);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
}
END_TEST

/* Returns the distance of the fit from `row`. */
static double anchor_at(const msf_plan *plan, const msf_family *family, msf_table table,
                        const double *tails, size_t row, msf_anchor *anchor)
{
    msf_workspace work = {};
    const msf_problem problem = {.plan = plan,
                                 .family = family,
                                 .range = {table.kind->real, table.degrees[row], MSF_UNBOUNDED},
                                 .table = msf_table_from(table, row),
                                 .work = &work};
    msf_estimate estimate;
    ASSERT_OK(msf_solve(&msf_likelihood_estimator, &problem, &estimate, failure));
    msf_ks ks = {tails, row, table.rows, INFINITY, {0}};
    const double distance = msf_anchor_start(anchor, table, &ks, &work.evidence, &estimate.model);
    msf_workspace_release(&work);
    return distance;
}

/* A floor that is too high seldom changes the winner, and one that is too low only costs time. */
START_TEST(floors_lie_just_under_the_distances)
{
    for (size_t i = 0; i < MSF_LENGTH(CASES); i++) {
        static double floors[ITEMS];
        msfreq_dataset *dataset = sample(CASES[i].kind, CASES[i].real, i);
        msfreq_fitter *fitter = searching_fitter();
        const msf_table table = dataset->table;
        double *tails = msf_ks_tails(table), closest = 0;
        msf_plan plan;
        const msf_family *family;
        ASSERT_OK(msf_plan_for(fitter, dataset, CASES[i].family, &plan, &family, failure));
        memset(floors, 0, sizeof floors);
        for (size_t first = 0; first < 2000; first += 400) {
            /* A long run passes its check more easily, which must not harm its first rows. */
            const size_t last = first + (first ? 50 : 390);
            msf_anchor from, to, between;
            anchor_at(&plan, family, table, tails, first, &from);
            anchor_at(&plan, family, table, tails, last, &to);
            ck_assert_int_eq(msf_raise_floors(table, tails, &from, &to, floors), MSFREQ_OK);
            for (size_t row = first + 1; row < first + 50; row++) {
                const double distance = anchor_at(&plan, family, table, tails, row, &between);
                ck_assert_msg(floors[row] <= distance, "case %zu, row %zu: %g is over %g", i, row,
                              floors[row], distance);
                if (row == first + 49)
                    closest = fmax(closest, floors[row] / distance);
            }
        }
        ck_assert_msg(closest > 0.8, "case %zu: only %g", i, closest);
        free(tails);
        msfreq_fitter_free(fitter);
        msfreq_dataset_free(dataset);
    }
}
END_TEST

START_TEST(a_poor_fit_has_a_spread_of_its_own)
{
    msfreq_dataset *dataset = sample(LOG_NORMAL, true, 1);
    msfreq_fitter *fitter = searching_fitter();
    const msf_table table = dataset->table;
    double *tails = msf_ks_tails(table), sum = 0, squares = 0;
    msf_plan plan;
    const msf_family *family;
    msf_anchor anchor;
    ASSERT_OK(msf_plan_for(fitter, dataset, MSFREQ_EXPONENTIAL, &plan, &family, failure));
    anchor_at(&plan, family, table, tails, 0, &anchor);
    for (size_t row = 0; row < table.rows; row++) {
        const double excess = msf_table_value(table, row) - msf_table_value(table, 0);
        sum += (double)table.counts[row] * excess;
        squares += (double)table.counts[row] * excess * excess;
    }
    /* The variance of an exponential is the square of its mean. */
    ASSERT_NEAR(anchor.tangent.of_data.covariance.at[0][0] /
                    anchor.tangent.of_model.covariance.at[0][0],
                squares * ITEMS / (sum * sum) - 1, 1e-3);
    free(tails);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
}
END_TEST

START_TEST(the_floors_allow_for_a_few_items_that_hold_the_fit)
{
    double values[140] = {12470, 12650, 13270, 14320, 14550, 16230}, floors[140] = {};
    msf_random random;
    msf_random_start(&random, 1, 0);
    for (size_t i = 6; i < 140; i++) /* a narrow hump */
        values[i] = 16700 + 360 * (msf_random_uniform(&random) + msf_random_uniform(&random));
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_dataset_from_values(values, nullptr, 140, 1, &dataset, failure));
    msfreq_fitter *fitter = searching_fitter();
    const msf_table table = dataset->table;
    double *tails = msf_ks_tails(table);
    msf_plan plan;
    const msf_family *family;
    msf_anchor from, to;
    ASSERT_OK(msf_plan_for(fitter, dataset, MSFREQ_LOG_NORMAL, &plan, &family, failure));
    anchor_at(&plan, family, table, tails, 3, &from);
    anchor_at(&plan, family, table, tails, 23, &to);
    ck_assert_int_eq(msf_raise_floors(table, tails, &from, &to, floors), MSFREQ_OK);
    for (size_t row = 4; row < 23; row++)
        ck_assert_double_le(floors[row], anchor_at(&plan, family, table, tails, row, &to));
    free(tails);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("search for xmin", the_search_finds_the_least_of_the_scan_on_any_threads,
                 a_run_of_candidates_beyond_precision_hides_no_winner,
                 beta_at_its_limit_has_the_distances_of_the_exponential,
                 floors_lie_just_under_the_distances, a_poor_fit_has_a_spread_of_its_own,
                 the_floors_allow_for_a_few_items_that_hold_the_fit);
}
