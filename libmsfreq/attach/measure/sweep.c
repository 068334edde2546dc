/* Let R(t) be the integral of the eras' factors from t to the end, and G those of the spans. In
 * span s, what is left of an item's exposure for each unit of its state's factor is
 * G[s] R(t) + later[s], where later[s] is the sum of (G[u + 1] - G[u]) R(end of u) over u >= s.
 * Each step multiplies that by the change in the state's factor, and their sum is the exposure.
 * The expected attachments are found by running the same sums backwards. */
#include "attach/measure/sweep.h"

#include "base/memory.h"
#include "base/threads.h"

enum {
    THREADS_FROM = 1 << 15, /* attachments */
    /* Holds the sums of fitness, and keeps two threads out of one cache line. */
    PADDING = MSF_KINDS * sizeof(msf_fitness_sums) / sizeof(double) + 16
};

static_assert(MSF_THINNING * MSF_SAMPLED_RUN == MSF_ITEMS_AT_ONCE,
              "each batch has one sampled run");

/* Two sums that one vector instruction adds to: of some weights, and of each times a value. */
typedef double weighted_sum __attribute__((vector_size(2 * sizeof(double)), aligned(8), may_alias));

typedef struct block_sums {
    msf_fitness_sums fitness[MSF_KINDS];
    double tables[]; /* as the lives' are, but with a weighted_sum for each era */
} block_sums;

typedef struct block_sweep {
    const double *states, *ages, *intensities, *remaining;
    double *state_sums, *age_sums;
    weighted_sum *era_sums; /* of the weights that start in an era, with the time elapsed */
    /* Of each span's steps since its end was last renewed, with what remains of the eras. */
    weighted_sum span_sums[MSF_MOST_SPANS + 1];
    msf_step ends[MSF_MOST_SPANS];
} block_sweep;

/* A place among the lives of a block. One goes ahead to find exposures, and one follows it. */
typedef struct cursor {
    const msf_step *steps, *ends;
    double later[MSF_MOST_SPANS + 1];
} cursor;

#define INLINE __attribute__((always_inline)) static inline

static size_t sums_length(const msf_lives *lives)
{
    return lives->tables.length + lives->calendar.eras + PADDING;
}

static block_sums *sums_of(const msf_sweep *self, size_t block)
{
    return (block_sums *)(self->sums + block * sums_length(self->lives));
}

INLINE double remaining_at(const block_sweep *self, msf_step step)
{
    return self->remaining[step.era] - self->intensities[step.era] * step.elapsed;
}

INLINE void add_to_era(const block_sweep *self, msf_step step, double weight)
{
    self->era_sums[step.era] += weight * (weighted_sum){1, step.elapsed};
}

/* Settles what the lives so far owe to the ends of the youngest `count` spans. */
static void retire_ends(block_sweep *self, size_t count)
{
    double weight = 0, arriving = 0;
    for (size_t span = 0; span < count; span++) {
        weight += self->span_sums[span][0];
        const double passing = weight * remaining_at(self, self->ends[span]);
        self->age_sums[span] += self->span_sums[span][1] + arriving - passing;
        self->span_sums[span] = (weighted_sum){0, 0};
        arriving = passing;
        add_to_era(self, self->ends[span], weight * (self->ages[span + 1] - self->ages[span]));
    }
    self->span_sums[count] += (weighted_sum){weight, arriving};
}

static void renew_ends(const block_sweep *self, cursor *at, size_t count)
{
    double later = at->later[count];
    for (size_t span = count; span-- > 0;) {
        later += (self->ages[span + 1] - self->ages[span]) * remaining_at(self, at->ends[span]);
        at->later[span] = later;
    }
    at->ends += count;
}

INLINE double exposure_after(const block_sweep *self, const cursor *at, msf_step step, bool has_age)
{
    const double remaining = remaining_at(self, step);
    return has_age ? self->ages[step.span] * remaining + at->later[step.span] : remaining;
}

INLINE double find_exposure(const block_sweep *self, cursor *at, msf_life life, bool has_age)
{
    if (has_age && life.new_ends)
        renew_ends(self, at, life.new_ends);
    double exposure = 0, factor = 0;
    for (size_t i = 0; i < life.steps; i++) {
        const double next = self->states[at->steps[i].state];
        exposure += (next - factor) * exposure_after(self, at, at->steps[i], has_age);
        factor = next;
    }
    at->steps += life.steps;
    return exposure;
}

/* Adds the life's share to each sum, and returns its expected attachments. */
INLINE double share_out(block_sweep *self, cursor *at, msf_life life, double fitness, bool has_age)
{
    if (has_age && life.new_ends) {
        retire_ends(self, life.new_ends);
        memcpy(self->ends, at->ends, life.new_ends * sizeof *self->ends);
        renew_ends(self, at, life.new_ends);
    }
    double exposure = 0, factor = 0, left = 0;
    double unborn = 0, *state_sum = &unborn;
    for (size_t i = 0; i < life.steps; i++) {
        const msf_step step = at->steps[i];
        const double after = exposure_after(self, at, step, has_age),
                     remaining = remaining_at(self, step);
        const double next = self->states[step.state], weight = fitness * (next - factor);
        add_to_era(self, step, has_age ? weight * self->ages[step.span] : weight);
        *state_sum += fitness * (left - after);
        if (has_age)
            self->span_sums[step.span] += weight * (weighted_sum){1, remaining};
        exposure += weight * after;
        factor = next;
        left = after;
        state_sum = &self->state_sums[step.state];
    }
    *state_sum += fitness * left;
    at->steps += life.steps;
    return exposure;
}

/* Moves both cursors past some lives. The ends of their spans still hold for those that follow. */
static void pass_over(block_sweep *self, cursor *ahead, cursor *behind, const msf_life *at,
                      size_t count, bool has_age)
{
    size_t steps = 0;
    for (size_t i = 0; i < count; i++) {
        steps += at[i].steps;
        if (!has_age || !at[i].new_ends)
            continue;
        renew_ends(self, ahead, at[i].new_ends);
        share_out(self, behind, (msf_life){.new_ends = at[i].new_ends}, 0, true);
    }
    ahead->steps += steps;
    behind->steps += steps;
}

INLINE void sweep_lives(const msf_sweep *job, const msf_life_block *block, block_sweep *self,
                        block_sums *sums, bool has_age)
{
    const msf_lives *lives = job->lives;
    const double *entries = job->factors + lives->tables.entries;
    const size_t kind_index =
        job->sets_initial_apart && block->is_initial ? MSF_SET_APART : MSF_ORDINARY;
    const msf_item_kind *kind = &job->kinds[kind_index];
    cursor ahead = {block->steps, block->span_ends, {0}}, behind = ahead;
    double attachments[MSF_ITEMS_AT_ONCE], exposures[MSF_ITEMS_AT_ONCE], fitness[MSF_ITEMS_AT_ONCE];
    const bool is_thinned = job->is_of_sample && msf_is_thinned(lives, block);
    for (size_t first = 0; first < block->length; first += MSF_ITEMS_AT_ONCE) {
        const msf_life *at = lives->at + block->first + first;
        const size_t all = MSF_MIN(block->length - first, MSF_ITEMS_AT_ONCE),
                     count = is_thinned ? MSF_MIN(all, MSF_SAMPLED_RUN) : all;
        double total = 0;
        if (kind->has_fitness) {
            for (size_t i = 0; i < count; i++) {
                attachments[i] = at[i].attachments;
                exposures[i] = find_exposure(self, &ahead, at[i], has_age);
            }
            if (job->exposures)
                msf_copy_out(job->exposures + block->first + first, exposures, count,
                             sizeof *exposures);
            for (size_t i = 0; i < count; i++)
                exposures[i] *= entries[at[i].entry];
            msf_fitness_infer(&kind->law, attachments, exposures, count, fitness,
                              &sums->fitness[kind_index]);
        }
        for (size_t i = 0; i < count; i++) {
            fitness[i] = entries[at[i].entry] * (kind->has_fitness ? fitness[i] : 1);
            const double expected = share_out(self, &behind, at[i], fitness[i], has_age);
            sums->tables[lives->tables.entries + at[i].entry] += expected;
            total += expected;
        }
        pass_over(self, &ahead, &behind, at + count, all - count, has_age);
        sums->fitness[kind_index].expected += total;
        if (job->fitness)
            msf_copy_out(job->fitness + block->first + first, fitness, count, sizeof *fitness);
    }
}

static msfreq_status sweep_block(void *context, uint64_t index, uint32_t, msfreq_error *)
{
    const msf_sweep *job = context;
    const msf_lives *lives = job->lives;
    const msf_life_block *block = &lives->blocks[index];
    block_sums *sums = sums_of(job, (size_t)index);
    memset(sums, 0, sums_length(lives) * sizeof(double));
    const size_t spans = lives->tables.spans + (block->is_initial ? lives->calendar.spans : 0);
    const size_t states = msf_state_factor(lives, msf_first_row(lives, block), 0);
    block_sweep self = {.states = job->factors + states,
                        .ages = job->factors + spans,
                        .intensities = job->factors + lives->tables.eras,
                        .remaining = job->remaining,
                        .state_sums = sums->tables + states,
                        .age_sums = sums->tables + spans,
                        .era_sums = (weighted_sum *)(sums->tables + lives->tables.eras)};
    if (job->has_age) {
        sweep_lives(job, block, &self, sums, true);
        const size_t last = lives->calendar.spans - 1;
        retire_ends(&self, last);
        self.age_sums[last] += self.span_sums[last][1];
    } else {
        sweep_lives(job, block, &self, sums, false);
    }
    for (size_t i = 0; job->is_of_sample && msf_is_thinned(lives, block) && i < sums_length(lives);
         i++)
        job->sums[index * sums_length(lives) + i] *= MSF_THINNING;
    return MSFREQ_OK;
}

static void gather(msf_sweep *self)
{
    const msf_lives *lives = self->lives;
    const msf_factor_tables *tables = &lives->tables;
    for (size_t block = 1; block < lives->block_count; block++)
        for (size_t i = 0; i < sums_length(lives); i++)
            self->sums[i] += self->sums[block * sums_length(lives) + i];
    const block_sums *sums = sums_of(self, 0);
    double weight = 0;
    for (size_t i = 0; i < tables->eras; i++) {
        const bool is_entry = i >= tables->entries && i < tables->spans;
        self->expected[i] = sums->tables[i] * (is_entry ? 1 : self->factors[i]);
    }
    const weighted_sum *eras = (const weighted_sum *)(sums->tables + tables->eras);
    for (size_t era = 0, i = tables->eras; era < lives->calendar.eras; era++, i++) {
        weight += eras[era][0];
        self->expected[i] = self->factors[i] * (weight * lives->hits[i] - eras[era][1]);
    }
    for (size_t kind = 0; kind < MSF_KINDS; kind++)
        self->kinds[kind].sums = sums->fitness[kind];
}

void msf_sweep_run(msf_sweep *self)
{
    const msf_lives *lives = self->lives;
    const size_t eras = lives->tables.eras;
    for (size_t era = lives->calendar.eras; era-- > 0;)
        self->remaining[era] =
            self->remaining[era + 1] + self->factors[eras + era] * lives->hits[eras + era];
    msf_run_tasks(lives->block_count, self->workers, sweep_block, self, nullptr, nullptr);
    gather(self);
}

bool msf_sweep_start(msf_sweep *self, const msf_lives *lives, uint32_t workers)
{
    const size_t length = lives->tables.length;
    const bool is_small = lives->calendar.era_starts[lives->calendar.eras] < THREADS_FROM;
    *self = (msf_sweep){.lives = lives, .workers = is_small ? 1 : workers};
    self->factors = msf_allocate_zeroed(length, sizeof(double));
    self->expected = msf_allocate_zeroed(length, sizeof(double));
    self->remaining = msf_allocate_zeroed(lives->calendar.eras + 1, sizeof(double));
    self->sums = msf_allocate(lives->block_count * sums_length(lives), sizeof(double));
    return self->factors && self->expected && self->remaining && self->sums;
}

void msf_sweep_release(msf_sweep *self)
{
    free(self->factors);
    free(self->expected);
    free(self->remaining);
    free(self->sums);
}
