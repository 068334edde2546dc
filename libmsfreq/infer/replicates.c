#include "infer/replicates.h"

#include "base/threads.h"

#include <math.h>

typedef struct worker_rows {
    msf_rows rows;
    char padding[64]; /* keeps each worker's rows on cache lines of their own */
} worker_rows;

typedef struct engine {
    uint64_t seed;
    msf_replicate_fn replicate;
    void *context;
    worker_rows *workers;
} engine;

static msfreq_status run_one(void *context, uint64_t index, uint32_t worker, msfreq_error *error)
{
    const engine *self = context;
    msf_rows *rows = &self->workers[worker].rows;
    msf_random random;
    msf_random_start(&random, self->seed, 2 * index + 1);
    rows->length = 0;
    const msfreq_status status = self->replicate(self->context, index, &random, rows);
    return status == MSFREQ_ERROR_MEMORY ? MSF_NO_MEMORY(error) : MSFREQ_OK;
}

msfreq_status msf_run_replicates(uint64_t count, uint64_t seed, uint32_t threads,
                                 msf_replicate_fn replicate, void *context,
                                 const msf_progress *progress, msfreq_error *error)
{
    const uint32_t workers = msf_threads_resolve(threads);
    engine self = {seed, replicate, context, msf_allocate_zeroed(workers, sizeof *self.workers)};
    if (!self.workers)
        return MSF_NO_MEMORY(error);
    const msfreq_status status = msf_run_tasks(count, workers, run_one, &self, progress, error);
    for (uint32_t i = 0; i < workers; i++)
        msf_rows_release(&self.workers[i].rows);
    free(self.workers);
    return status;
}

static int compare_values(const void *first, const void *second)
{
    const double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

msfreq_status msf_percentile_interval(double *values, size_t length, const char *name, double level,
                                      double *lower, double *upper, uint64_t *used,
                                      msfreq_error *error)
{
    MSF_REQUIRE_POINTER(lower);
    MSF_REQUIRE_POINTER(upper);
    MSF_REQUIRE(level > 0 && level < 1, "the level of an interval must be between 0 and 1, not %g",
                level);
    size_t kept = 0;
    for (size_t i = 0; i < length; i++)
        if (!isnan(values[i]))
            values[kept++] = values[i];
    if (used)
        *used = kept;
    if (kept < 2)
        return MSF_FAIL(error, MSFREQ_ERROR_TOO_FEW,
                        "too few replicates have a value of %s for an interval", name);
    qsort(values, kept, sizeof *values, compare_values);
    /* The k-th of n values has a share k / (n + 1) of the distribution below it, on average. */
    const size_t rank = MSF_MAX((size_t)((1 - level) / 2 * (double)(kept + 1) + 1e-9), 1);
    *lower = values[rank - 1];
    *upper = values[kept - rank];
    return MSFREQ_OK;
}
