#include "infer/threshold.h"

#include "base/threads.h"
#include "model/families/log_polynomial.h"

#include <stdatomic.h>
#include <string.h>

/* A chunk of neighbouring candidates is one task. Each starts from the last one's estimate, and
 * the first from nothing, so that the result does not depend on the threads. */
enum {
    CHUNK = 64,
    POWER_CHUNK = 512,
    MOST_POWER_CHUNKS = 128,
    POWER_STRIDE = 32,
    POWER_ROWS_FOR_THREADS = 8192
};

typedef struct sweep {
    const msf_plan *plan;
    const msf_estimator *estimator;
    const msf_family *family;
    msf_table table;   /* from the first candidate to xmax */
    size_t candidates; /* its leading rows */
    size_t chunk;
    double *tails;
    void *power; /* what the closed form has prepared, if it applies */
    double ceiling;
    _Atomic double least; /* no candidate that is further off can win */
    msf_choice *curve;    /* one for each candidate, or NULL */
    msf_choice *winners;  /* one for each chunk */
} sweep;

static bool is_settled(const sweep *self)
{
    return isfinite(self->ceiling) && atomic_load(&self->least) < self->ceiling;
}

static void aim_at(const sweep *self, size_t row, msf_ks *ks)
{
    ks->tails = self->tails;
    ks->first = row;
    ks->end = self->table.rows;
    ks->limit = self->curve ? INFINITY : atomic_load(&self->least);
}

static void lower_least(sweep *self, double distance)
{
    double least = atomic_load(&self->least);
    while (distance < least && !atomic_compare_exchange_weak(&self->least, &least, distance))
        continue;
}

static void record(sweep *self, size_t row, double distance, const double *c, msf_choice *winner)
{
    if (isnan(distance) || (!self->curve && distance >= winner->ks))
        return;
    msf_choice *choice = self->curve ? &self->curve[row] : winner;
    choice->xmin = self->table.degrees[row];
    choice->ks = distance;
    memcpy(choice->c, c, sizeof choice->c);
    lower_least(self, distance);
}

static void try_power_laws(sweep *self, size_t first, size_t end, msf_choice *winner)
{
    msf_ks ks = {0};
    for (size_t row = first; row < end && !is_settled(self); row++) {
        double c[MSF_COEFFICIENTS] = {0};
        aim_at(self, row, &ks);
        const double distance = self->plan->domain->power_tails->fit(self->power, &ks, &c[MSF_B1]);
        record(self, row, distance, c, winner);
    }
}

static msfreq_status try_models(sweep *self, size_t first, size_t end, msf_choice *winner,
                                msfreq_error *error)
{
    msf_workspace work = {.kept_rows = end - first};
    msf_problem problem = {
        .plan = self->plan,
        .family = self->family,
        .range = {self->table.kind->real, self->table.degrees[first], self->plan->xmax},
        .table = msf_table_from(self->table, first),
        .work = &work};
    msf_ks ks = {0};
    double guess[MSF_COEFFICIENTS];
    msfreq_status status = MSFREQ_OK;
    for (size_t row = first; row < end && status == MSFREQ_OK && !is_settled(self); row++) {
        if (row > first)
            msf_problem_drop_row(&problem);
        msf_estimate estimate;
        status = msf_solve(self->estimator, &problem, &estimate, NULL);
        if (status == MSFREQ_OK && isfinite(estimate.model.log_mass)) {
            problem.guess = memcpy(guess, estimate.model.c, sizeof guess);
            aim_at(self, row, &ks);
            record(self, row, msf_ks_of_model(&ks, self->table, &estimate.model), guess, winner);
        }
        if (msf_is_degenerate(status))
            status = MSFREQ_OK;
    }
    msf_workspace_release(&work);
    return status == MSFREQ_OK ? status : MSF_NO_MEMORY(error);
}

static msfreq_status try_chunk(void *context, uint64_t index, uint32_t worker, msfreq_error *error)
{
    (void)worker;
    sweep *self = context;
    const size_t first = index * self->chunk, end = MSF_MIN(first + self->chunk, self->candidates);
    self->winners[index] = (msf_choice){.ks = NAN};
    if (!self->power)
        return try_models(self, first, end, &self->winners[index], error);
    try_power_laws(self, first, end, &self->winners[index]);
    return MSFREQ_OK;
}

/* Where the distance falls over thousands of candidates, each would be a new best, to be measured
 * in full. Coarse passes first give a bound that dismisses most at a glance. */
static void bound_coarsely(sweep *self)
{
    msf_ks ks = {0};
    size_t stride = POWER_STRIDE;
    while (stride * POWER_STRIDE < self->candidates)
        stride *= POWER_STRIDE;
    for (; stride >= POWER_STRIDE; stride /= POWER_STRIDE) {
        for (size_t row = 0; row < self->candidates; row += stride) {
            double exponent;
            aim_at(self, row, &ks);
            lower_least(self, self->plan->domain->power_tails->fit(self->power, &ks, &exponent));
        }
    }
}

static msfreq_status try_all(sweep *self, size_t chunks, msf_choice *best, msfreq_error *error)
{
    const bool is_brief = self->power && !self->curve && self->candidates < POWER_ROWS_FOR_THREADS;
    if (self->power && chunks > 1 && !self->curve && !isfinite(self->ceiling))
        bound_coarsely(self);
    MSF_TRY(msf_run_tasks(chunks, is_brief ? 1 : msf_threads_resolve(self->plan->threads),
                          try_chunk, self, &self->plan->progress, error));
    *best = (msf_choice){.ks = NAN};
    for (size_t i = 0; i < chunks; i++)
        if (isnan(best->ks) || self->winners[i].ks < best->ks)
            *best = self->winners[i];
    return MSFREQ_OK;
}

static bool has_closed_form(const sweep *self)
{
    const msf_power_tails *tails = self->plan->domain->power_tails;
    return tails && self->family == &msf_power_law && !self->estimator->uses_bins &&
           self->plan->xmax == MSF_UNBOUNDED &&
           (tails->allows_top_code || !self->table.kind->classes);
}

static msfreq_status find_candidates(sweep *self, msf_table table, msfreq_error *error)
{
    const msf_plan *plan = self->plan;
    MSF_REQUIRE(!self->family->pieces,
                "%s can follow any head, so it cannot choose xmin; add another model",
                self->family->name);
    self->estimator = msf_unweighted(plan->estimator);
    self->table = table = msf_table_range(table, plan->searches ? plan->xmin : 1, plan->xmax);
    MSF_TRY(msf_problem_check(&(msf_problem){.family = self->family, .table = table}, error));
    const uint64_t highest = plan->highest_xmin != MSF_UNBOUNDED
                                 ? plan->highest_xmin
                                 : plan->domain->highest_candidate(
                                       (msf_range){table.kind->real, table.degrees[0], plan->xmax});
    const size_t unusable = msf_family_freedom(self->family) + plan->domain->spare_rows;
    self->candidates =
        MSF_MIN(MSF_MAX(table.rows - unusable, 1), msf_table_range(table, 0, highest).rows);
    return MSFREQ_OK;
}

static msfreq_status run_sweep(sweep *self, msf_table table, msf_choice *best, msfreq_error *error)
{
    MSF_TRY(find_candidates(self, table, error));
    const bool is_closed = has_closed_form(self);
    self->chunk = is_closed ? MSF_MAX(POWER_CHUNK, self->candidates / MOST_POWER_CHUNKS) : CHUNK;
    const size_t chunks = (self->candidates + self->chunk - 1) / self->chunk;
    atomic_init(&self->least, self->ceiling);

    self->tails = msf_ks_tails(self->table);
    self->winners = msf_allocate(chunks, sizeof *self->winners);
    if (is_closed && self->tails)
        self->power = self->plan->domain->power_tails->prepare(self->table, self->tails);
    /* With these, no candidate has to count its own tail. */
    msf_totals *before = is_closed ? NULL : msf_table_running_totals(self->table);
    self->table.before = before;
    msfreq_status status = self->tails && self->winners && (self->power || before)
                               ? try_all(self, chunks, best, error)
                               : MSF_NO_MEMORY(error);
    free(before);
    free(self->power);
    free(self->winners);
    free(self->tails);
    return status;
}

static msfreq_status no_candidate(const msf_family *family, msfreq_error *error)
{
    return MSF_FAIL(error, MSFREQ_ERROR_TOO_FEW,
                    "%s cannot be fitted from any degree in the range searched for xmin",
                    family->name);
}

msfreq_status msf_choose_xmin(const msf_plan *plan, const msf_family *family, msf_table table,
                              double ceiling, msf_choice *best, msfreq_error *error)
{
    sweep self = {.plan = plan, .family = family, .ceiling = ceiling};
    MSF_TRY(run_sweep(&self, table, best, error));
    return isnan(best->ks) ? no_candidate(family, error) : MSFREQ_OK;
}

msfreq_status msf_trace_xmin(const msf_plan *plan, const msf_family *family, msf_table table,
                             msf_choice *curve, size_t *length, msfreq_error *error)
{
    sweep self = {.plan = plan, .family = family, .ceiling = INFINITY, .curve = curve};
    msf_choice unused;
    for (size_t row = 0; row < table.rows; row++)
        curve[row].ks = NAN;
    MSF_TRY(run_sweep(&self, table, &unused, error));
    *length = 0;
    for (size_t row = 0; row < self.candidates; row++)
        if (!isnan(curve[row].ks))
            curve[(*length)++] = curve[row];
    return *length ? MSFREQ_OK : no_candidate(family, error);
}

msfreq_status msf_choice_parameters(const msf_family *family, bool real, const msf_choice *choices,
                                    size_t length, const char *name, double *values,
                                    msfreq_error *error)
{
    const bool is_xmin = strcmp(name, "xmin") == 0;
    MSF_REQUIRE(is_xmin || msf_family_find_parameter(family, name) >= 0,
                "%s has no parameter '%.80s'", family->name, name);
    for (size_t i = 0; i < length; i++) {
        const double xmin = msf_key_value(real, choices[i].xmin);
        values[i] =
            is_xmin ? xmin : msf_family_parameter(family, choices[i].c, real ? xmin : 0, name);
    }
    return MSFREQ_OK;
}
