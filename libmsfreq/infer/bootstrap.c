#include "infer/bootstrap.h"

#include "base/threads.h"
#include "infer/ks.h"
#include "infer/resample.h"
#include "model/sample.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_REPLICATES = 1000000,
    BOTH_PARTS = MSFREQ_BOOTSTRAP_GOODNESS | MSFREQ_BOOTSTRAP_INTERVALS
};

/* A replicate that repeats the data must count as being as far off, despite rounding. */
static const double SAME_DISTANCE = 1 - 1e-7;

typedef struct worker_state {
    msf_rows rows;
    msf_replicate_count goodness;
    uint64_t as_far;
    char padding[64]; /* keeps each worker's state on cache lines of its own */
} worker_state;

typedef struct simulation {
    msfreq_fitter fitter; /* for one replicate, so with one thread and no callback */
    uint32_t parts;
    msfreq_bootstrap *result;
    uint64_t items;          /* in a replicate */
    msf_resampler all, head; /* the data, and their part below the fit's range */
    msf_cells tail;
    msf_chance in_tail;
    worker_state *workers;
} simulation;

/* The distance is found only if there is a `ceiling` to compare it with. */
static msfreq_status refit(const simulation *self, msf_table table, double ceiling,
                           msf_choice *choice)
{
    const msfreq_model *original = &self->result->fit.model;
    if (self->fitter.searches)
        return msf_choose_xmin(&self->fitter, original->family, table, ceiling, choice, NULL);
    const msf_problem problem = {.fitter = &self->fitter,
                                 .family = original->family,
                                 .xmin = original->xmin,
                                 .table = table,
                                 .guess = original->series.c};
    msf_estimate estimate;
    MSF_TRY(msf_solve(&problem, &estimate, NULL));
    *choice = (msf_choice){.xmin = original->xmin, .ks = 1};
    memcpy(choice->c, estimate.model.series.c, sizeof choice->c);
    if (!isfinite(ceiling))
        return MSFREQ_OK;
    if (!isfinite(estimate.model.log_mass))
        return MSFREQ_ERROR_NO_OPTIMUM;
    return msf_ks_distance(table, &estimate.model, ceiling, &choice->ks, NULL);
}

static msfreq_status test_goodness(const simulation *self, msf_random *random, worker_state *worker)
{
    const uint64_t in_tail = msf_binomial(random, self->items, &self->in_tail);
    worker->rows.length = 0;
    MSF_TRY(msf_resample(&self->head, random, self->items - in_tail, &worker->rows, NULL));
    MSF_TRY(msf_draw_table(&self->tail, random, in_tail, &worker->rows, NULL));
    const double ceiling = self->result->fit.ks * SAME_DISTANCE;
    msf_choice choice;
    const msfreq_status status = refit(self, msf_rows_table(&worker->rows), ceiling, &choice);
    worker->goodness.fitted += status == MSFREQ_OK;
    worker->goodness.degenerate += status != MSFREQ_OK;
    worker->as_far += status == MSFREQ_OK && choice.ks >= ceiling;
    return msf_is_degenerate(status) ? MSFREQ_OK : status;
}

static msfreq_status resample(const simulation *self, msf_random *random, worker_state *worker,
                              msf_choice *choice)
{
    worker->rows.length = 0;
    MSF_TRY(msf_resample(&self->all, random, self->items, &worker->rows, NULL));
    const msfreq_status status = refit(self, msf_rows_table(&worker->rows), INFINITY, choice);
    if (status != MSFREQ_OK)
        choice->xmin = 0;
    return msf_is_degenerate(status) ? MSFREQ_OK : status;
}

static msfreq_status run_replicate(void *context, uint64_t index, uint32_t worker,
                                   msfreq_error *error)
{
    const simulation *self = context;
    msf_random random;
    msfreq_status status = MSFREQ_OK;
    if (self->parts & MSFREQ_BOOTSTRAP_GOODNESS) {
        msf_random_start(&random, self->fitter.seed, 2 * index + 1);
        status = test_goodness(self, &random, &self->workers[worker]);
    }
    if (status == MSFREQ_OK && (self->parts & MSFREQ_BOOTSTRAP_INTERVALS)) {
        msf_random_start(&random, self->fitter.seed, 2 * index + 2);
        status = resample(self, &random, &self->workers[worker], &self->result->resampled[index]);
    }
    return status == MSFREQ_OK ? status : MSF_NO_MEMORY(error); /* nothing else can go wrong */
}

/* Data never pass 64 bits, so neither do their replicates. */
static msfreq_status prepare(simulation *self, msf_table table, msfreq_error *error)
{
    const msfreq_fit *fit = &self->result->fit;
    const uint64_t xmin = fit->model.xmin;
    table =
        msf_table_range(table, self->fitter.searches ? self->fitter.xmin : xmin, fit->model.xmax);
    self->items = msf_table_items(table);
    self->in_tail = msf_chance_of((double)fit->items, (double)(self->items - fit->items));
    if (!isfinite(fit->model.log_mass))
        self->parts &= MSFREQ_BOOTSTRAP_INTERVALS;
    if (self->parts & MSFREQ_BOOTSTRAP_INTERVALS)
        MSF_TRY(msf_resampler_start(&self->all, table, error));
    if (!(self->parts & MSFREQ_BOOTSTRAP_GOODNESS))
        return MSFREQ_OK;
    MSF_TRY(msf_resampler_start(&self->head, msf_table_range(table, 0, xmin - 1), error));
    msfreq_error failure;
    const msfreq_status status =
        msf_cells_for_table(&self->tail, &fit->model, fit->items, true, &failure);
    if (status == MSFREQ_ERROR_NUMERIC) /* nothing can be drawn, as when there is no mass */
        self->parts &= MSFREQ_BOOTSTRAP_INTERVALS;
    else if (status != MSFREQ_OK)
        return MSF_FAIL(error, status, "%s", failure.message);
    return MSFREQ_OK;
}

static void gather(const simulation *self, uint32_t workers, uint64_t replicates)
{
    msfreq_bootstrap *result = self->result;
    for (uint32_t i = 0; i < workers; i++) {
        result->goodness.fitted += self->workers[i].goodness.fitted;
        result->goodness.degenerate += self->workers[i].goodness.degenerate;
        result->as_far += self->workers[i].as_far;
    }
    for (uint64_t i = 0; i < replicates && (self->parts & MSFREQ_BOOTSTRAP_INTERVALS); i++) {
        if (result->resampled[i].xmin)
            result->resampled[result->intervals.fitted++] = result->resampled[i];
        else
            result->intervals.degenerate++;
    }
}

static msfreq_status simulate(const msfreq_fitter *fitter, msf_table table, uint64_t replicates,
                              uint32_t parts, msfreq_bootstrap *result, msfreq_error *error)
{
    const uint32_t workers = msf_threads_resolve(fitter->threads);
    simulation self = {.fitter = *fitter, .parts = parts, .result = result};
    self.fitter.threads = 1;
    self.fitter.progress = (msf_progress){0};
    self.workers = msf_allocate_zeroed(workers, sizeof *self.workers);
    if (!self.workers)
        return MSF_NO_MEMORY(error);
    msfreq_status status = prepare(&self, table, error);
    if (status == MSFREQ_OK)
        status = msf_run_tasks(replicates, workers, run_replicate, &self, &fitter->progress, error);
    if (status == MSFREQ_OK)
        gather(&self, workers, replicates);
    for (uint32_t i = 0; i < workers; i++)
        msf_rows_release(&self.workers[i].rows);
    free(self.workers);
    msf_resampler_release(&self.all);
    msf_resampler_release(&self.head);
    msf_cells_release(&self.tail);
    return status;
}

msfreq_status msfreq_fitter_bootstrap(const msfreq_fitter *fitter, const msfreq_dataset *dataset,
                                      msfreq_family family, uint64_t replicates, uint32_t parts,
                                      msfreq_bootstrap **bootstrap, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(bootstrap);
    MSF_REQUIRE(parts >= 1 && parts <= BOTH_PARTS, "the parts of a bootstrap are 1, 2 or 3");
    MSF_REQUIRE(replicates >= 1, "a bootstrap needs at least 1 replicate");
    if (replicates > MOST_REPLICATES)
        return MSF_FAIL(error, MSFREQ_ERROR_LIMIT, "%" PRIu64 " replicates is past the limit of %d",
                        replicates, MOST_REPLICATES);
    msfreq_fitter settled;
    MSF_TRY(msf_fitter_settle(fitter, &family, 1, &settled, error));
    const size_t kept = parts & MSFREQ_BOOTSTRAP_INTERVALS ? replicates : 0;
    msfreq_bootstrap *result = calloc(1, sizeof *result + kept * sizeof *result->resampled);
    if (!result)
        return MSF_NO_MEMORY(error);
    msfreq_status status = msf_fit(&settled, dataset, family, &result->fit, error);
    if (status == MSFREQ_OK)
        status = simulate(&settled, dataset->table, replicates, parts, result, error);
    if (status == MSFREQ_OK)
        *bootstrap = result;
    else
        free(result);
    return status;
}
