#include "infer/threshold.h"

#include "base/threads.h"
#include "infer/ks.h"
#include "infer/power_tail.h"

#include <stdatomic.h>
#include <string.h>

/* A chunk of neighbouring candidates is one task. Each starts from the last one's estimate, and
 * the first from nothing, so that the result does not depend on the threads. */
enum {
    CHUNK = 64,
    POWER_CHUNK = 512,
    POWER_STRIDE = 32,
    POWER_ROWS_FOR_THREADS = 8192
};

static const uint64_t FEWEST_DEGREES = 10; /* between a candidate and xmax */

typedef struct sweep {
    const msfreq_fitter *fitter;
    msfreq_family family;
    msf_table table;   /* from the first candidate to xmax */
    size_t candidates; /* its leading rows */
    size_t chunk;
    double *tails;
    msf_power_table *power; /* if the closed form applies */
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
        const double distance = msf_power_tail_fit(self->power, &ks, &c[MSF_B1]);
        record(self, row, distance, c, winner);
    }
}

static msfreq_status try_models(sweep *self, size_t first, size_t end, msf_choice *winner,
                                msfreq_error *error)
{
    const bool uses_points = self->fitter->method == MSFREQ_LIKELIHOOD;
    msf_points points = {0};
    if (uses_points)
        MSF_TRY(
            msf_points_condense(msf_table_from(self->table, first), end - first, &points, error));
    msf_ks ks = {0};
    double guess[MSF_COEFFICIENTS];
    msf_problem problem = {.fitter = self->fitter, .family = self->family};
    msfreq_status status = MSFREQ_OK;
    for (size_t row = first; row < end && status == MSFREQ_OK && !is_settled(self); row++) {
        const msf_points tail = uses_points ? msf_points_after(&points, row - first) : points;
        problem.xmin = self->table.degrees[row];
        problem.table = msf_table_from(self->table, row);
        problem.points = uses_points ? &tail : NULL;
        msf_estimate estimate;
        status = msf_solve(&problem, &estimate, NULL);
        if (status == MSFREQ_OK && isfinite(estimate.model.log_mass)) {
            problem.guess = memcpy(guess, estimate.model.series.c, sizeof guess);
            aim_at(self, row, &ks);
            record(self, row, msf_ks_of_model(&ks, self->table.degrees, &estimate.model), guess,
                   winner);
        }
        if (msf_is_degenerate(status))
            status = MSFREQ_OK;
    }
    msf_points_release(&points);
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
 * in full. A coarse pass first gives a bound that dismisses most at a glance. */
static void bound_coarsely(sweep *self)
{
    msf_ks ks = {0};
    for (size_t row = 0; row < self->candidates; row += POWER_STRIDE) {
        double exponent;
        aim_at(self, row, &ks);
        lower_least(self, msf_power_tail_fit(self->power, &ks, &exponent));
    }
}

static msfreq_status try_all(sweep *self, size_t chunks, msf_choice *best, msfreq_error *error)
{
    const bool is_brief = self->power && !self->curve && self->candidates < POWER_ROWS_FOR_THREADS;
    if (self->power && chunks > 1 && !self->curve && !isfinite(self->ceiling))
        bound_coarsely(self);
    MSF_TRY(msf_run_tasks(chunks, is_brief ? 1 : msf_threads_resolve(self->fitter->threads),
                          try_chunk, self, &self->fitter->progress, error));
    *best = (msf_choice){.ks = NAN};
    for (size_t i = 0; i < chunks; i++)
        if (isnan(best->ks) || self->winners[i].ks < best->ks)
            *best = self->winners[i];
    return MSFREQ_OK;
}

/* Any model fits the last few degrees of a range that ends, and so they would always win. */
static uint64_t highest_candidate(const msfreq_fitter *fitter, uint64_t lowest)
{
    if (fitter->searches && fitter->highest_xmin != MSF_UNBOUNDED)
        return fitter->highest_xmin;
    if (fitter->xmax == MSF_UNBOUNDED)
        return MSF_UNBOUNDED;
    const uint64_t kept = MSF_MAX(fitter->xmax - fitter->xmax / 2, FEWEST_DEGREES);
    return fitter->xmax - lowest > kept ? fitter->xmax - kept : lowest;
}

static msfreq_status run_sweep(sweep *self, msf_table table, msf_choice *best, msfreq_error *error)
{
    const msfreq_fitter *fitter = self->fitter;
    self->table = msf_table_range(table, fitter->searches ? fitter->xmin : 1, fitter->xmax);
    const msf_problem widest = {.family = self->family, .table = self->table};
    MSF_TRY(msf_problem_check(&widest, error));
    const uint64_t highest = highest_candidate(fitter, self->table.degrees[0]);
    self->candidates = MSF_MIN(self->table.rows - msfreq_family_free_parameters(self->family),
                               msf_table_range(self->table, 0, highest).rows);
    const bool has_closed_form = self->family == MSFREQ_POWER_LAW &&
                                 fitter->method == MSFREQ_LIKELIHOOD &&
                                 fitter->xmax == MSF_UNBOUNDED;
    self->chunk = has_closed_form ? POWER_CHUNK : CHUNK;
    const size_t chunks = (self->candidates + self->chunk - 1) / self->chunk;
    atomic_init(&self->least, self->ceiling);

    self->tails = msf_ks_tails(self->table);
    self->winners = msf_allocate(chunks, sizeof *self->winners);
    if (has_closed_form && self->tails)
        self->power = msf_power_table_new(self->table, self->tails);
    const bool uses_bins = fitter->method == MSFREQ_LEAST_SQUARES; /* anew for each candidate */
    msf_totals *before = uses_bins ? msf_table_running_totals(self->table) : NULL;
    self->table.before = before;
    msfreq_status status =
        self->tails && self->winners && (self->power || !has_closed_form) && (before || !uses_bins)
            ? try_all(self, chunks, best, error)
            : MSF_NO_MEMORY(error);
    free(before);
    free(self->power);
    free(self->winners);
    free(self->tails);
    return status;
}

static msfreq_status no_candidate(msfreq_family family, msfreq_error *error)
{
    return MSF_FAIL(error, MSFREQ_ERROR_TOO_FEW,
                    "%s cannot be fitted from any degree in the range searched for xmin",
                    msfreq_family_name(family));
}

msfreq_status msf_choose_xmin(const msfreq_fitter *fitter, msfreq_family family, msf_table table,
                              double ceiling, msf_choice *best, msfreq_error *error)
{
    sweep self = {.fitter = fitter, .family = family, .ceiling = ceiling};
    MSF_TRY(run_sweep(&self, table, best, error));
    return isnan(best->ks) ? no_candidate(family, error) : MSFREQ_OK;
}

msfreq_status msf_trace_xmin(const msfreq_fitter *fitter, msfreq_family family, msf_table table,
                             msf_choice *curve, size_t *length, msfreq_error *error)
{
    sweep self = {.fitter = fitter, .family = family, .ceiling = INFINITY, .curve = curve};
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
