/* Each allocation, thread and progress report is made to fail in turn. Under the address sanitizer
 * this also shows that nothing leaks. */
#include "analysis.h"
#include "shortage.h"

#include <jansson.h>
#include <stdlib.h>

static atomic_long reports_left = -1;

static int32_t cancel_when_told(void *, uint64_t done, uint64_t total)
{
    return atomic_fetch_sub(&reports_left, 1) == 0 || done > total;
}

typedef enum job {
    BY_LEAST_SQUARES,
    BY_LIKELIHOOD,
    OF_OTHER_DATA, /* and one after it for each further kind */
    JOBS = OF_OTHER_DATA + TWO_HUMPS + 1
} job;

static msfreq_status run_job(job kind, const msfreq_fitter *fitter, const msfreq_analyser *analyser,
                             double *digest)
{
    return kind < OF_OTHER_DATA
               ? analyse_all(fitter, analyser, digest, failure)
               : analyse_other_data(fitter, (other_data)(kind - OF_OTHER_DATA), digest, failure);
}

/* The same handles serve every attempt, so they must go on working. */
static void survive_each(job kind, atomic_long *countdown, msfreq_status refusal)
{
    msfreq_fitter *fitter =
        kind < OF_OTHER_DATA ? busy_fitter((msfreq_method)kind) : thorough_fitter();
    msfreq_analyser *analyser = msfreq_analyser_new();
    ASSERT_OK(msfreq_fitter_set_progress(fitter, cancel_when_told, nullptr, failure));
    ASSERT_OK(msfreq_analyser_set_progress(analyser, cancel_when_told, nullptr, failure));
    double expected = NAN, digest = NAN;
    ASSERT_OK(run_job(kind, fitter, analyser, &expected));
    long refused = 0;
    for (long turn = 0, left = -1; left < 0; turn++) {
        atomic_store(countdown, turn);
        const msfreq_status status = run_job(kind, fitter, analyser, &digest);
        left = atomic_exchange(countdown, -1);
        if (status == MSFREQ_OK) {
            ck_assert(left >= 0 ||
                      refusal == MSFREQ_ERROR_MEMORY); /* a thread can be done without */
            ck_assert_double_eq(digest, expected);
        } else {
            ck_assert_int_eq(status, refusal);
            ck_assert_int_eq(msfreq_error_status(failure), refusal);
            refused++;
        }
    }
    ck_assert_int_gt(refused, 5);
    msfreq_analyser_free(analyser);
    msfreq_fitter_free(fitter);
}

START_TEST(a_shortage_gives_a_status_or_the_right_answer)
{
    json_set_alloc_funcs(malloc, free); /* so that its requests can fail too */
    for (job kind = 0; kind < JOBS; kind++)
        survive_each(kind, &requests_left, MSFREQ_ERROR_MEMORY);
}
END_TEST

START_TEST(cancelling_works_at_any_point)
{
    for (job kind = 0; kind < JOBS; kind++)
        survive_each(kind, &reports_left, MSFREQ_ERROR_CANCELLED);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("interruptions", a_shortage_gives_a_status_or_the_right_answer,
                 cancelling_works_at_any_point);
}
