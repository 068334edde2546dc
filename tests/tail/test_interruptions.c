/* Each allocation, thread and progress report is made to fail in turn, and the threads are varied.
 */
#include "samples.h"
#include "shortage.h"

#include <jansson.h>

enum {
    QUESTIONS = 4
};

static atomic_long reports_left = -1;

static int32_t cancel_when_told(void *, uint64_t done, uint64_t total)
{
    return atomic_fetch_sub(&reports_left, 1) == 0 || done > total;
}

static msfreq_status ask(int question, const msfreq_fitter *fitter, msfreq_dataset *const data[2],
                         msfreq_analysis **analysis)
{
    msfreq_view *view = nullptr;
    msfreq_status status =
        question < 2 ? msfreq_fitter_analyse_tail(fitter, data[question], "name", question ? 30 : 0,
                                                  analysis, failure)
        : question == 2 ? msfreq_fitter_analyse_difference(fitter, data[0], "a", data[1], "b",
                                                           analysis, failure)
                        : msfreq_fitter_analyse_vocabulary(
                              fitter, data[0], "name", (double[]){0.5, 2}, 2, analysis, failure);
    if (status == MSFREQ_OK)
        status = msfreq_analysis_view(*analysis, nullptr, &view, failure);
    msfreq_view_free(view);
    return status;
}

/* Runs every question with each value of a `countdown`, or else on several numbers of threads. */
static void vary(atomic_long *countdown, msfreq_status refusal)
{
    msfreq_dataset *data[] = {draw((truth){"", ZIPF, 2, 0}, 300, 1),
                              draw((truth){"", PARETO, 2, 0}, countdown ? 60 : 20000, 2)};
    msfreq_fitter *fitter = quick_fitter(20, 7);
    ASSERT_OK(msfreq_fitter_set_progress(fitter, cancel_when_told, nullptr, failure));
    for (int question = 0; question < QUESTIONS; question++) {
        msfreq_analysis *expected, *found;
        ASSERT_OK(msfreq_fitter_set_threads(fitter, 1, failure));
        ASSERT_OK(ask(question, fitter, data, &expected));
        long refused = 0;
        for (long turn = 0, left = -1; left < 0; turn++) {
            if (countdown)
                atomic_store(countdown, turn);
            else
                ASSERT_OK(msfreq_fitter_set_threads(fitter, turn ? 7 : 2, failure));
            const msfreq_status status = ask(question, fitter, data, &found);
            left = countdown ? atomic_exchange(countdown, -1) : turn - 1;
            if (status == MSFREQ_OK)
                ck_assert_msg(strcmp(msfreq_analysis_json(found), msfreq_analysis_json(expected)) ==
                                  0,
                              "question %d, turn %ld", question, turn);
            else
                ck_assert_int_eq(status, refusal);
            refused += status != MSFREQ_OK;
            msfreq_analysis_free(found);
        }
        ck_assert_int_ge(refused, countdown ? 2 : 0);
        msfreq_analysis_free(expected);
    }
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(data[0]);
    msfreq_dataset_free(data[1]);
}

START_TEST(a_shortage_gives_a_status_or_the_right_answer)
{
    json_set_alloc_funcs(malloc, free); /* so that its requests can fail too */
    vary(&requests_left, MSFREQ_ERROR_MEMORY);
}
END_TEST

START_TEST(cancelling_works_at_any_point)
{
    vary(&reports_left, MSFREQ_ERROR_CANCELLED);
}
END_TEST

/* The search for xmin reports first, and has only a few steps. */
static int32_t cancel_after_some_work(void *context, uint64_t done, uint64_t total)
{
    *(double *)context = (double)done / (double)total;
    return done > 0 && total > 1000;
}

START_TEST(a_million_replicates_can_be_cancelled_after_a_few)
{
    msfreq_dataset *dataset = draw((truth){"", ZIPF, 2, 0}, 300, 1);
    msfreq_fitter *fitter = quick_fitter(1000000, 7);
    msfreq_analysis *analysis;
    double share_done = NAN;
    ASSERT_OK(msfreq_fitter_set_progress(fitter, cancel_after_some_work, &share_done, failure));
    ASSERT_FAILS(msfreq_fitter_analyse_tail(fitter, dataset, nullptr, 0, &analysis, failure),
                 MSFREQ_ERROR_CANCELLED, "cancelled");
    ck_assert(share_done > 0 && share_done < 1e-4);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(dataset);
}
END_TEST

START_TEST(threads_change_nothing)
{
    vary(nullptr, MSFREQ_OK);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("interruptions of tails", a_shortage_gives_a_status_or_the_right_answer,
                 cancelling_works_at_any_point, threads_change_nothing,
                 a_million_replicates_can_be_cancelled_after_a_few);
}
