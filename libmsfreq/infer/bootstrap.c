#include "infer/bootstrap.h"

#include "infer/replicates.h"
#include "infer/resample.h"
#include "infer/rounded.h"

#include <inttypes.h>
#include <stdatomic.h>

/* A replicate that repeats the data must count as being as far off, despite rounding. */
static constexpr double SAME_DISTANCE = 1 - 1e-7;

typedef struct simulation {
    msf_plan plan; /* for one replicate, so with one thread and no callback */
    uint32_t parts;
    msfreq_bootstrap *result;
    const msf_kind *kind;
    uint64_t items;          /* in a replicate */
    msf_resampler all, head; /* the data, and their part below the fit's range */
    msf_chance in_tail;
    msfreq_model source;
    void *drawing;
    _Atomic uint64_t fitted, as_far;
} simulation;

static size_t further_length(const msfreq_bootstrap *bootstrap)
{
    return 1 + bootstrap->fit.estimate.model.length - MSF_COEFFICIENTS;
}

/* Fits a range as the data were fitted. The weighting and any knots stay those of the data's fit.
 */
static msfreq_status solve_like(const simulation *self, msf_table table, msf_range range,
                                msf_estimate *estimate)
{
    const msf_estimate *original = &self->result->fit.estimate;
    msf_workspace work = {};
    const msf_problem problem = {.plan = &self->plan,
                                 .family = original->model.family,
                                 .range = range,
                                 .table = table,
                                 .guess = original->model.c,
                                 .like = original,
                                 .work = &work};
    const msfreq_status status = msf_solve(self->plan.estimator, &problem, estimate, nullptr);
    msf_workspace_release(&work);
    return status;
}

/* The distance is found only if there is a `ceiling` to compare it with. `further` may be NULL. */
static msfreq_status refit(const simulation *self, const msf_rows *rows, double ceiling,
                           msf_choice *choice, double *further)
{
    const msf_estimate *original = &self->result->fit.estimate;
    msf_range range = msf_model_range(&original->model);
    msf_table table = msf_rows_table(rows);
    table.kind = self->kind;
    if (self->plan.searches) {
        const bool is_final = original->weighting == 0;
        MSF_TRY(msf_choose_xmin(&self->plan, original->model.family, table,
                                is_final ? ceiling : INFINITY, choice, nullptr));
        range.first = choice->xmin;
        table = msf_table_range(table, range.first, range.last);
        if (is_final)
            return MSFREQ_OK;
    }
    msf_estimate estimate;
    MSF_TRY(solve_like(self, table, range, &estimate));
    *choice = (msf_choice){.xmin = range.first, .ks = 1};
    memcpy(choice->c, estimate.model.c, sizeof choice->c);
    msf_copy_out(further, estimate.model.c + MSF_COEFFICIENTS,
                 estimate.model.length - MSF_COEFFICIENTS, sizeof *further);
    if (!isfinite(ceiling))
        return MSFREQ_OK;
    if (!isfinite(estimate.model.log_mass))
        return MSFREQ_ERROR_NO_OPTIMUM;
    return msf_ks_distance(table, &estimate.model, ceiling, &choice->ks, nullptr);
}

static msfreq_status test_goodness(simulation *self, msf_random *random, msf_rows *rows)
{
    const uint64_t in_tail = msf_binomial(random, self->items, &self->in_tail);
    MSF_TRY(msf_resample(&self->head, random, self->items - in_tail, rows, nullptr));
    MSF_TRY(self->plan.domain->draw(self->drawing, random, in_tail, rows));
    const double ceiling = self->result->fit.merit.misfit.ks * SAME_DISTANCE;
    msf_choice choice;
    MSF_TRY(refit(self, rows, ceiling, &choice, nullptr));
    self->fitted++;
    self->as_far += choice.ks >= ceiling;
    return MSFREQ_OK;
}

/* A replicate that cannot be fitted keeps an xmin of 0. */
static msfreq_status resample(const simulation *self, uint64_t index, msf_random *random,
                              msf_rows *rows)
{
    msfreq_bootstrap *result = self->result;
    double *further = result->further + index * further_length(result);
    msf_choice choice;
    MSF_TRY(msf_resample(&self->all, random, self->items, rows, nullptr));
    MSF_TRY(refit(self, rows, INFINITY, &choice, further + 1));
    result->resampled[index] = choice;
    *further =
        (double)msf_table_items(msf_table_range(msf_rows_table(rows), choice.xmin, MSF_NO_END)) /
        (double)result->fit.items;
    return MSFREQ_OK;
}

static msfreq_status run_replicate(void *context, uint64_t index, msf_random *random,
                                   msf_rows *rows)
{
    simulation *self = context;
    if ((self->parts & MSFREQ_BOOTSTRAP_GOODNESS) &&
        test_goodness(self, random, rows) == MSFREQ_ERROR_MEMORY)
        return MSFREQ_ERROR_MEMORY;
    rows->length = 0;
    msf_random_start(random, random->seed, random->stream + 1);
    return self->parts & MSFREQ_BOOTSTRAP_INTERVALS ? resample(self, index, random, rows)
                                                    : MSFREQ_OK;
}

/* Rounded values came from a wider range than the one recorded, so the model that draws them is
 * fitted to that. */
static msfreq_status start_drawing(simulation *self, msf_table fitted, msfreq_error *error)
{
    const msfreq_fit *fit = &self->result->fit;
    const msf_range range = msf_model_range(&fit->estimate.model);
    const msf_range wider = self->plan.domain->source_range(fitted, range);
    self->source = fit->estimate.model;
    if ((wider.first != range.first || wider.last != range.last) && !self->source.family->pieces) {
        msf_estimate estimate;
        const msfreq_status status = solve_like(self, fitted, wider, &estimate);
        if (status == MSFREQ_ERROR_MEMORY)
            return MSF_NO_MEMORY(error);
        if (status == MSFREQ_OK)
            self->source = estimate.model;
    }
    msfreq_error failure;
    const msfreq_status status = self->plan.domain->start_drawing(
        &self->source, fitted, range, fit->items, &self->drawing, &failure);
    if (status == MSFREQ_ERROR_NUMERIC) /* nothing can be drawn, as when there is no mass */
        self->parts &= MSFREQ_BOOTSTRAP_INTERVALS;
    else if (status != MSFREQ_OK)
        return msf_pass_on(&failure, error);
    return MSFREQ_OK;
}

static msfreq_status prepare(simulation *self, msf_table table, msfreq_error *error)
{
    const msfreq_fit *fit = &self->result->fit;
    const uint64_t xmin = fit->estimate.model.xmin;
    table = msf_table_range(table, self->plan.searches ? self->plan.xmin : xmin, fit->largest);
    self->items = msf_table_items(table);
    self->in_tail = msf_chance_of((double)fit->items, (double)(self->items - fit->items));
    if (!isfinite(fit->estimate.model.log_mass))
        self->parts &= MSFREQ_BOOTSTRAP_INTERVALS;
    if (self->parts & MSFREQ_BOOTSTRAP_INTERVALS)
        MSF_TRY(msf_resampler_start(&self->all, table, error));
    if (!(self->parts & MSFREQ_BOOTSTRAP_GOODNESS))
        return MSFREQ_OK;
    MSF_TRY(msf_resampler_start(&self->head, msf_table_range(table, 0, xmin - 1), error));
    return start_drawing(self, msf_table_range(table, xmin, MSF_NO_END), error);
}

static void gather(simulation *self, uint64_t replicates)
{
    msfreq_bootstrap *result = self->result;
    const size_t length = further_length(result);
    if (self->parts & MSFREQ_BOOTSTRAP_GOODNESS)
        result->goodness = (msf_replicate_count){self->fitted, replicates - self->fitted};
    result->as_far = self->as_far;
    for (uint64_t i = 0; i < replicates && (self->parts & MSFREQ_BOOTSTRAP_INTERVALS); i++) {
        if (!result->resampled[i].xmin) {
            result->intervals.degenerate++;
            continue;
        }
        memmove(result->further + result->intervals.fitted * length, result->further + i * length,
                length * sizeof *result->further);
        result->resampled[result->intervals.fitted++] = result->resampled[i];
    }
}

static msfreq_status simulate(const msf_plan *plan, msf_table table, uint64_t replicates,
                              uint32_t parts, msfreq_bootstrap *result, msfreq_error *error)
{
    simulation self = {.plan = *plan, .parts = parts, .result = result, .kind = table.kind};
    self.plan.threads = 1;
    self.plan.progress = (msf_progress){};
    msfreq_status status = prepare(&self, table, error);
    if (status == MSFREQ_OK)
        status = msf_run_replicates(replicates, plan->seed, plan->threads, run_replicate, &self,
                                    &plan->progress, error);
    if (status == MSFREQ_OK)
        gather(&self, replicates);
    msf_resampler_release(&self.all);
    msf_resampler_release(&self.head);
    plan->domain->release_drawing(self.drawing);
    return status;
}

msfreq_status msf_check_bootstrap(uint64_t replicates, uint32_t parts, msfreq_error *error)
{
    MSF_REQUIRE(parts >= 1 && parts <= (MSFREQ_BOOTSTRAP_GOODNESS | MSFREQ_BOOTSTRAP_INTERVALS),
                "the parts of a bootstrap are 1, 2 or 3");
    MSF_REQUIRE(replicates >= 1, "a bootstrap needs at least 1 replicate");
    if (replicates > MSF_MOST_REPLICATES)
        return MSF_FAIL(error, MSFREQ_ERROR_LIMIT, "%" PRIu64 " replicates is past the limit of %d",
                        replicates, MSF_MOST_REPLICATES);
    return MSFREQ_OK;
}

msfreq_status msf_bootstrap(const msf_plan *plan, msf_table table, const msfreq_fit *fit,
                            uint64_t replicates, uint32_t parts, msfreq_bootstrap **bootstrap,
                            msfreq_error *error)
{
    MSF_REQUIRE(
        !table.kind->fractional,
        "the counts have fractions, so the sample size is unknown, and there can be no bootstrap");
    const size_t kept = parts & MSFREQ_BOOTSTRAP_INTERVALS ? replicates : 0;
    msfreq_bootstrap *result = calloc(1, sizeof *result + kept * sizeof *result->resampled);
    if (!result)
        return MSF_NO_MEMORY(error);
    result->fit = *fit;
    result->further = msf_allocate(kept, further_length(result) * sizeof *result->further);
    const msfreq_status status = result->further
                                     ? simulate(plan, table, replicates, parts, result, error)
                                     : MSF_NO_MEMORY(error);
    if (status == MSFREQ_OK)
        *bootstrap = result;
    else
        msfreq_bootstrap_free(result);
    return status;
}

msfreq_status msfreq_fitter_bootstrap(const msfreq_fitter *fitter, const msfreq_dataset *dataset,
                                      msfreq_family family, uint64_t replicates, uint32_t parts,
                                      msfreq_bootstrap **bootstrap, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(bootstrap);
    MSF_TRY(msf_check_bootstrap(replicates, parts, error));
    msf_plan plan;
    const msf_family *found;
    msfreq_fit fit;
    MSF_TRY(msf_plan_for(fitter, dataset, family, &plan, &found, error));
    msfreq_dataset *fitted;
    MSF_TRY(msf_allow_for_rounding(&plan, dataset, found, &fitted, nullptr, error));
    msfreq_status status = msf_fit(&plan, fitted->table, found, &fit, error);
    if (status == MSFREQ_OK)
        status = msf_bootstrap(&plan, fitted->table, &fit, replicates, parts, bootstrap, error);
    msfreq_dataset_free(fitted);
    return status;
}

double msf_bootstrap_model(const msfreq_bootstrap *bootstrap, size_t index, msfreq_model *model)
{
    const msfreq_model *original = &bootstrap->fit.estimate.model;
    const msf_choice *choice = &bootstrap->resampled[index];
    const double *further = bootstrap->further + index * further_length(bootstrap);
    double c[MSF_MOST_COEFFICIENTS];
    memcpy(c, choice->c, sizeof choice->c);
    memcpy(c + MSF_COEFFICIENTS, further + 1, (original->length - MSF_COEFFICIENTS) * sizeof *c);
    msf_model_start(model, original->family,
                    (msf_range){original->real, choice->xmin, original->xmax}, c, original->length);
    return *further;
}
