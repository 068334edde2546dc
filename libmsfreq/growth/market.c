#include "growth/market.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/threads.h"
#include "growth/limits.h"
#include "growth/sum_tree.h"
#include "growth/worlds.h"

#include <inttypes.h>
#include <math.h>
#include <stdatomic.h>

enum {
    VISITS_BETWEEN_REPORTS = 1 << 20
};

static constexpr double LARGEST_APPEAL = 1e50;

msfreq_market *msfreq_market_new(void)
{
    msfreq_market *market = malloc(sizeof *market);
    if (market)
        *market =
            (msfreq_market){.items = 48, .worlds = 8, .visitors = 1000, .seed = 1, .feedback = 1};
    return market;
}

msfreq_market *msfreq_market_copy(const msfreq_market *market)
{
    msfreq_market *copy = market ? malloc(sizeof *copy) : nullptr;
    if (!copy)
        return nullptr;
    *copy = *market;
    copy->appeals = nullptr;
    if (msfreq_market_set_items(copy, market->appeals, market->items, nullptr) == MSFREQ_OK)
        return copy;
    free(copy);
    return nullptr;
}

void msfreq_market_free(msfreq_market *market)
{
    if (market)
        free(market->appeals);
    free(market);
}

msfreq_status msfreq_market_set_items(msfreq_market *market, const double *appeals, uint64_t length,
                                      msfreq_error *error)
{
    MSF_REQUIRE_POINTER(market);
    MSF_REQUIRE(length >= 1, "a market needs at least 1 item");
    MSF_TRY(msf_check_limit((double)length, MSF_MOST_MARKET_ITEMS, "items", error));
    for (uint64_t i = 0; appeals && i < length; i++)
        MSF_REQUIRE(appeals[i] >= 1 / LARGEST_APPEAL && appeals[i] <= LARGEST_APPEAL,
                    "the appeal of item %" PRIu64 " must be from %g to %g, not %g", i + 1,
                    1 / LARGEST_APPEAL, LARGEST_APPEAL, appeals[i]);
    double *copy = appeals ? msf_allocate(length, sizeof *copy) : nullptr;
    if (appeals && !copy)
        return MSF_NO_MEMORY(error);
    msf_copy_out(copy, appeals, (size_t)length, sizeof *copy);
    free(market->appeals);
    market->appeals = copy;
    market->items = (size_t)length;
    return MSFREQ_OK;
}

msfreq_status msfreq_market_set_worlds(msfreq_market *market, uint64_t worlds, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(market);
    MSF_REQUIRE(worlds >= 1, "a market needs at least 1 world");
    market->worlds = worlds;
    return MSFREQ_OK;
}

msfreq_status msfreq_market_set_visitors(msfreq_market *market, uint64_t visitors,
                                         msfreq_error *error)
{
    MSF_REQUIRE_POINTER(market);
    MSF_REQUIRE(visitors >= 1, "a market needs at least 1 visitor");
    market->visitors = visitors;
    return MSFREQ_OK;
}

msfreq_status msfreq_market_set_feedback(msfreq_market *market, double feedback,
                                         msfreq_error *error)
{
    MSF_REQUIRE_POINTER(market);
    MSF_REQUIRE(feedback >= 0 && feedback <= MSF_LARGEST_POWER,
                "the feedback must be from 0 to %g, not %g", MSF_LARGEST_POWER, feedback);
    market->feedback = feedback;
    return MSFREQ_OK;
}

msfreq_status msfreq_market_set_seed(msfreq_market *market, uint64_t seed, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(market);
    market->seed = seed;
    return MSFREQ_OK;
}

msfreq_status msfreq_market_set_threads(msfreq_market *market, uint32_t threads,
                                        msfreq_error *error)
{
    MSF_REQUIRE_POINTER(market);
    return msf_threads_set(&market->threads, threads, error);
}

msfreq_status msfreq_market_set_progress(msfreq_market *market, msfreq_progress_fn progress,
                                         void *context, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(market);
    market->progress = (msf_progress){progress, context};
    return MSFREQ_OK;
}

typedef struct market_job {
    const msfreq_market *market;
    msfreq_worlds *worlds;
    atomic_uint_fast64_t finished;
    atomic_bool is_cancelled;
} market_job;

static void visit(const market_job *job, msf_sum_tree weights, uint64_t *choices,
                  msf_random *random)
{
    const double feedback = job->market->feedback;
    const size_t item = msf_sum_tree_draw(weights, random);
    const double seen = (double)++choices[item] + 1;
    if (feedback > 0)
        msf_sum_tree_set(weights, item,
                         job->worlds->appeals[item] * (feedback == 1 ? seen : pow(seen, feedback)));
}

/* One world can take minutes, so the caller may cancel within it. */
static msfreq_status check_in(market_job *job, uint32_t worker, msfreq_error *error)
{
    if (worker == 0 && msf_progress_report(&job->market->progress, atomic_load(&job->finished),
                                           job->market->worlds, nullptr) != MSFREQ_OK)
        atomic_store(&job->is_cancelled, true);
    return atomic_load(&job->is_cancelled) ? MSF_FAIL(error, MSFREQ_ERROR_CANCELLED, "cancelled")
                                           : MSFREQ_OK;
}

static msfreq_status run_world(void *context, uint64_t world, uint32_t worker, msfreq_error *error)
{
    market_job *job = context;
    const size_t items = job->worlds->items;
    double *sums = msf_allocate_zeroed(2 * items, sizeof *sums);
    if (!sums)
        return MSF_NO_MEMORY(error);
    msf_copy_out(sums + items, job->worlds->appeals, items, sizeof *sums);
    const msf_sum_tree weights = {sums, items};
    msf_sum_tree_build(weights);
    msf_random random;
    msf_random_start(&random, job->market->seed, world);
    msfreq_status status = MSFREQ_OK;
    for (uint64_t i = 1; i <= job->market->visitors && status == MSFREQ_OK; i++) {
        visit(job, weights, job->worlds->choices + world * items, &random);
        if (i % VISITS_BETWEEN_REPORTS == 0)
            status = check_in(job, worker, error);
    }
    atomic_fetch_add(&job->finished, 1);
    free(sums);
    return status;
}

msfreq_status msfreq_market_run(const msfreq_market *market, msfreq_worlds **worlds,
                                msfreq_error *error)
{
    MSF_REQUIRE_RESULT(worlds);
    MSF_REQUIRE_POINTER(market);
    const size_t items = market->items;
    MSF_TRY(msf_check_limit((double)market->worlds * (double)items, MSF_MOST_MARKET_CELLS,
                            "items over all worlds", error));
    MSF_TRY(msf_check_limit((double)market->worlds * (double)market->visitors, MSF_MOST_VISITS,
                            "visits over all worlds", error));
    market_job job = {.market = market,
                      .worlds = msf_worlds_new((size_t)market->worlds, items, market->visitors)};
    if (!job.worlds)
        return MSF_NO_MEMORY(error);
    for (size_t i = 0; i < items; i++)
        job.worlds->appeals[i] =
            market->appeals ? market->appeals[i] : 2 - (double)i / (double)MSF_MAX(items - 1, 1);
    msfreq_status status = msf_run_tasks(market->worlds, msf_threads_resolve(market->threads),
                                         run_world, &job, &market->progress, error);
    if (status == MSFREQ_OK)
        status = msf_worlds_summarise(job.worlds, error);
    if (status == MSFREQ_OK)
        *worlds = job.worlds;
    else
        msfreq_worlds_free(job.worlds);
    return status;
}
