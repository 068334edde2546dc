#include "infer/threshold.h"

#include "base/threads.h"
#include "infer/neighbours.h"
#include "model/families/log_polynomial.h"

#include <stdatomic.h>
#include <string.h>

/* A chunk of neighbouring candidates is one task. Each starts from the last one's estimate, and the
 * first from nothing, so that the result does not depend on the threads. */
enum {
    CHUNK = 64,
    POWER_CHUNK = 512,
    MOST_POWER_CHUNKS = 128,
    POWER_ROWS_FOR_THREADS = 8192,
    /* Where the distance falls over thousands of candidates, each would be a new best, to be
     * measured in full. So a long search first tries every so many, which gives a bound that
     * dismisses most. */
    STRIDE = 16,
    /* In a search as long as this, the fits of a few candidates rule out most of the others. */
    LONG_SEARCH = 2048,
    LONG_CHUNK = 2048,
    FEWEST_ROWS_TO_SKIP = 20,
    /* A sketch of more candidates than this has only so many for each doubling of the distance
     * from either end, since measuring them all takes quadratic time. */
    FULL_SKETCH = 4096,
    SKETCH_DENSITY = 64
};

/* The first pass of a long search fits candidates that are up to this share of their items apart.
 * Each later one looks closer at those that are still in the race. */
static constexpr double FIRST_REACH = 0.15;
static constexpr double CLOSER = 5;

/* A run of candidates that cannot be fitted is crossed in leaps of up to a part of its length so
 * far, and up to this share of the items. */
static constexpr size_t FAILURES_A_LEAP = 4;
static constexpr double LONGEST_LEAP = 0.03;

/* Candidates this close together have their largest gaps in much the same places. */
static constexpr double HINTED_REACH = 0.1;

typedef struct chunk {
    msf_choice winner;
    msf_ks ks;
    msf_far_rows far;
    bool has_guess, is_unfinished;
    size_t guess_row;
    double guess[MSF_COEFFICIENTS];
} chunk;

typedef struct sweep {
    const msf_plan *plan;
    const msf_estimator *estimator;
    const msf_family *family;
    msf_table table;   /* from the first candidate to xmax */
    size_t candidates; /* its leading rows */
    size_t chunk_size, stride;
    /* In a long search, the least that each candidate's distance can be, or infinity once it has
     * been tried. Otherwise NULL. */
    double *floors;
    double reach;
    double *tails;
    void *power; /* what the closed form has prepared, if it applies */
    double ceiling;
    _Atomic double least; /* no candidate that is further off can win */
    double least_before_pass;
    msf_choice *curve; /* one for each candidate, or NULL */
    bool is_sketch;
    chunk *chunks;
} sweep;

static bool is_left_out(const sweep *self, size_t row)
{
    if (!self->is_sketch || self->candidates <= FULL_SKETCH)
        return false;
    size_t spacing = 1;
    while (2 * spacing * SKETCH_DENSITY <= MSF_MIN(row, self->candidates - row))
        spacing *= 2;
    return row % spacing != 0;
}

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
    /* Of equals the lowest wins, whichever came first. */
    if (isnan(distance) ||
        (!self->curve && (distance > winner->ks ||
                          (distance == winner->ks && self->table.degrees[row] >= winner->xmin))))
        return;
    msf_choice *choice = self->curve ? &self->curve[row] : winner;
    choice->xmin = self->table.degrees[row];
    choice->ks = distance;
    memcpy(choice->c, c, sizeof choice->c);
    lower_least(self, distance);
}

static bool has_just_fitted(const chunk *own, size_t row)
{
    return own->has_guess && own->guess_row == row;
}

/* Returns how many of the next candidates need no trial. */
static size_t try_power_law(sweep *self, chunk *own, size_t row, size_t end)
{
    const msf_power_tails *tails = self->plan->domain->power_tails;
    double c[MSF_COEFFICIENTS] = {};
    aim_at(self, row, &own->ks);
    const double distance = tails->fit(self->power, &own->ks, &c[MSF_B1]);
    record(self, row, distance, c, &own->winner);
    return tails->count_beaten && self->stride == 1 && distance > own->ks.limit
               ? tails->count_beaten(self->power, &own->ks, end - row - 1)
               : 0;
}

/* Which candidates a long search fits must not depend on how far other threads have come. */
static double to_beat(const sweep *self, const chunk *own)
{
    return fmin(self->least_before_pass, own->winner.ks);
}

/* Returns the last estimate in the unit of this row, or NULL. A new pass may start far below it,
 * and a curve that was fitted to a short tail can be wild enough there to mislead the solver. */
static const double *guess_for(const sweep *self, const chunk *own, size_t row, double *c)
{
    if (!own->has_guess || self->tails[row] > 2 * self->tails[own->guess_row])
        return nullptr;
    memcpy(c, own->guess, sizeof own->guess);
    if (self->table.kind->real)
        self->family->rescale(c, log(msf_table_value(self->table, own->guess_row) /
                                     msf_table_value(self->table, row)));
    return c;
}

/* Fits a candidate of the chunk that ends at `end`. `anchor` may be NULL. */
static msfreq_status try_model(sweep *self, chunk *own, size_t row, size_t end, msf_anchor *anchor)
{
    if (!own->far.points.x && !self->estimator->uses_bins)
        MSF_TRY(msf_far_rows_of(self->table, end, &own->far, nullptr));
    double guess[MSF_COEFFICIENTS];
    msf_workspace work = {.far = &own->far};
    const msf_problem problem = {
        .plan = self->plan,
        .family = self->family,
        .range = {self->table.kind->real, self->table.degrees[row], self->plan->xmax},
        .table = msf_table_from(self->table, row),
        .guess = guess_for(self, own, row, guess),
        .work = &work};
    msf_estimate estimate;
    const msfreq_model *model = &estimate.model;
    const msfreq_status status = msf_solve(self->estimator, &problem, &estimate, nullptr);
    if (status == MSFREQ_OK && isfinite(model->log_mass)) {
        aim_at(self, row, &own->ks);
        if (anchor)
            own->ks.limit = self->reach > HINTED_REACH ? INFINITY : to_beat(self, own);
        own->has_guess = true;
        own->guess_row = row;
        memcpy(own->guess, model->c, sizeof own->guess);
        const double distance =
            anchor ? msf_anchor_start(anchor, self->table, &own->ks, &work.evidence, model)
                   : msf_ks_of_model(&own->ks, self->table, model);
        record(self, row, distance, model->c, &own->winner);
    }
    msf_workspace_release(&work);
    return msf_is_degenerate(status) ? MSFREQ_OK : status;
}

static bool is_in_race(const sweep *self, const chunk *own, size_t row)
{
    const double floor = self->floors[row];
    return floor < INFINITY && floor <= to_beat(self, own);
}

/* The last candidate within reach of `row` that is in the race, or `row` if there is none. */
static size_t furthest_rival(const sweep *self, const chunk *own, size_t row, size_t end)
{
    const double fewest_items = self->tails[row] * (1 - self->reach);
    size_t rival = row;
    for (size_t next = row + 1; next < end && self->tails[next] > fewest_items &&
                                next + FEWEST_ROWS_TO_SKIP < self->table.rows;
         next++)
        if (is_in_race(self, own, next))
            rival = next;
    return rival;
}

/* How many candidates to pass over after `failures` in a row that could not be fitted. */
static size_t leap_after(const sweep *self, size_t row, size_t end, size_t failures)
{
    const double fewest_items = self->tails[row] * (1 - LONGEST_LEAP);
    size_t leap = 0;
    while (leap < failures / FAILURES_A_LEAP && row + leap + 2 < end &&
           self->tails[row + leap + 2] > fewest_items)
        leap++;
    return leap;
}

/* The candidate at `*row` could not be fitted. Those that follow are most often beyond double
 * precision too, so this probes them ever more sparsely, and rules out each run that has a failure
 * at both ends. It leaves `*row` at the last failure. */
static msfreq_status cross_failures(sweep *self, chunk *own, size_t *row, size_t end)
{
    for (size_t first = *row; *row + 1 < end && is_in_race(self, own, *row + 1);) {
        const size_t probe = *row + 1 + leap_after(self, *row, end, *row - first);
        msf_anchor found = {};
        own->has_guess = false; /* a climb from the last fit would only creep up to the limit */
        MSF_TRY(try_model(self, own, probe, end, &found));
        if (has_just_fitted(own, probe)) {
            self->floors[probe] = INFINITY;
            break;
        }
        while (*row < probe)
            self->floors[++*row] = INFINITY;
    }
    return MSFREQ_OK;
}

/* Strides through the candidates that are in the race, and puts floors under those that it passes.
 */
static msfreq_status thin_out(sweep *self, chunk *own, size_t row, size_t end)
{
    msf_anchor from = {}, to;
    own->is_unfinished = false;
    for (; row < end && !is_settled(self); row++) {
        const size_t rival = from.gap > 0 ? furthest_rival(self, own, from.row, end) : row;
        const bool skips = rival > row;
        if (skips) {
            row = rival;
        } else if (!is_in_race(self, own, row)) {
            from.gap = 0;
            continue;
        }
        to.gap = 0;
        self->floors[row] = INFINITY;
        MSF_TRY(try_model(self, own, row, end, &to));
        if (skips && to.gap > 0)
            MSF_TRY(msf_raise_floors(self->table, self->tails, &from, &to, self->floors));
        if (!has_just_fitted(own, row))
            MSF_TRY(cross_failures(self, own, &row, end));
        own->is_unfinished |= skips;
        from = to;
    }
    return MSFREQ_OK;
}

static void release_far_rows(chunk *own)
{
    msf_points_release(&own->far.points);
    own->far = (msf_far_rows){};
}

static msfreq_status try_each(sweep *self, chunk *own, size_t first, size_t end)
{
    const size_t stride = self->stride;
    for (size_t row = (first + stride - 1) / stride * stride; row < end && !is_settled(self);
         row += stride) {
        if (is_left_out(self, row))
            continue;
        if (self->power)
            row += try_power_law(self, own, row, end);
        else
            MSF_TRY(try_model(self, own, row, end, nullptr));
    }
    return MSFREQ_OK;
}

static msfreq_status try_chunk(void *context, uint64_t index, uint32_t, msfreq_error *error)
{
    sweep *self = context;
    chunk own = self->chunks[index]; /* a copy, away from the cache lines of other threads */
    const size_t first = index * self->chunk_size,
                 end = MSF_MIN(first + self->chunk_size, self->candidates);
    const msfreq_status status =
        self->floors ? thin_out(self, &own, first, end) : try_each(self, &own, first, end);
    if (!own.is_unfinished)
        release_far_rows(&own);
    self->chunks[index] = own;
    return status == MSFREQ_OK ? status : MSF_NO_MEMORY(error);
}

/* Moves on to the next pass, if one is needed. */
static bool look_closer(sweep *self, size_t chunks)
{
    self->reach /= CLOSER;
    for (size_t i = 0; i < chunks; i++)
        if (self->chunks[i].is_unfinished)
            return true;
    self->stride /= STRIDE;
    return self->stride >= 1;
}

static msfreq_status try_all(sweep *self, size_t chunks, msf_choice *best, msfreq_error *error)
{
    const bool is_brief = self->power && !self->curve && self->candidates < POWER_ROWS_FOR_THREADS;
    const bool starts_coarsely =
        self->power && chunks > 1 && !self->curve && !isfinite(self->ceiling);
    const uint32_t threads = is_brief ? 1 : msf_threads_resolve(self->plan->threads);
    for (size_t i = 0; i < chunks; i++)
        self->chunks[i].winner.ks = NAN;
    for (self->stride = 1; starts_coarsely && self->stride * STRIDE * STRIDE < self->candidates;)
        self->stride *= STRIDE;
    self->reach = FIRST_REACH;
    msfreq_status status;
    do {
        self->least_before_pass = atomic_load(&self->least);
        status = msf_run_tasks(chunks, threads, try_chunk, self, &self->plan->progress, error);
    } while (status == MSFREQ_OK && look_closer(self, chunks));
    *best = (msf_choice){.ks = NAN};
    for (size_t i = 0; i < chunks; i++) {
        release_far_rows(&self->chunks[i]);
        if (isnan(best->ks) || self->chunks[i].winner.ks < best->ks)
            *best = self->chunks[i].winner;
    }
    return status;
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
    const bool is_long = !is_closed && !self->curve && !self->estimator->uses_bins &&
                         self->candidates >= LONG_SEARCH && self->table.kind->classes <= 1;
    self->chunk_size = is_closed ? MSF_MAX(POWER_CHUNK, self->candidates / MOST_POWER_CHUNKS)
                       : is_long
                           ? MSF_MAX(LONG_CHUNK, (size_t)(24 * sqrt((double)self->candidates)))
                           : MSF_MAX(CHUNK, (size_t)sqrt((double)self->candidates));
    const size_t chunks = (self->candidates + self->chunk_size - 1) / self->chunk_size;
    atomic_init(&self->least, self->ceiling);

    self->tails = msf_ks_tails(self->table);
    self->chunks = msf_allocate_zeroed(chunks, sizeof *self->chunks);
    self->floors = is_long ? msf_allocate_zeroed(self->candidates, sizeof *self->floors) : nullptr;
    if (is_closed && self->tails)
        self->power = self->plan->domain->power_tails->prepare(self->table, self->tails);
    /* With these, no candidate has to count its own tail. */
    msf_totals *before = is_closed ? nullptr : msf_table_running_totals(self->table);
    self->table.before = before;
    msfreq_status status =
        self->tails && self->chunks && (self->floors || !is_long) && (self->power || before)
            ? try_all(self, chunks, best, error)
            : MSF_NO_MEMORY(error);
    free(before);
    free(self->power);
    free(self->floors);
    free(self->chunks);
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
                             bool is_sketch, msf_choice *curve, size_t *length, msfreq_error *error)
{
    sweep self = {.plan = plan,
                  .family = family,
                  .ceiling = INFINITY,
                  .curve = curve,
                  .is_sketch = is_sketch};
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
