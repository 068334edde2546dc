#include "growth/individuals.h"

#include "data/tally.h"

#include <math.h>

/* Fitness and age never take a rate below this, so a new node always has someone to link to. */
static constexpr double LEAST_WEIGHT = 1e-300;

typedef struct growing {
    msf_individuals *items;
    const msf_traits *traits;
    msf_run *run;
    uint64_t *sources, *targets; /* where the next link goes */
} growing;

bool msf_individuals_reserve(msf_individuals *self, size_t items)
{
    if (!msf_reserve(&self->at, &self->capacity, items, sizeof *self->at))
        return false;
    const msf_sum_tree old = self->bounds;
    if (items <= old.leaves)
        return true;
    /* With a power of two, the leaves that are still empty change no draw. */
    size_t leaves = 2;
    while (leaves < items)
        leaves *= 2;
    double *sums = msf_allocate_zeroed(2 * leaves, sizeof *sums);
    if (!sums)
        return false;
    if (old.sums)
        msf_copy_out(sums + leaves, old.sums + old.leaves, old.leaves, sizeof *sums);
    free(old.sums);
    self->bounds = (msf_sum_tree){sums, leaves};
    msf_sum_tree_build(self->bounds);
    return true;
}

static double weight_of(const msf_individual *item, double ageing)
{
    return item->rate > 0 ? fmax(item->rate * item->fitness * ageing, LEAST_WEIGHT) : 0;
}

static double ageing_of(const growing *self, const msf_individual *item, double *ceiling)
{
    return msf_ageing_at(self->traits, (double)(self->run->steps - item->birth), ceiling);
}

static void renew_bound(const growing *self, size_t index)
{
    double ceiling;
    ageing_of(self, &self->items->at[index], &ceiling);
    msf_sum_tree_set(self->items->bounds, index, weight_of(&self->items->at[index], ceiling));
}

static size_t choose(const growing *self)
{
    const msf_sum_tree bounds = self->items->bounds;
    for (;;) {
        const size_t index = msf_sum_tree_draw(bounds, &self->run->random);
        if (!msf_has_ageing(self->traits))
            return index;
        const msf_individual *item = &self->items->at[index];
        double ceiling;
        const double weight = weight_of(item, ageing_of(self, item, &ceiling));
        if (msf_random_uniform(&self->run->random) * bounds.sums[bounds.leaves + index] < weight)
            return index;
        msf_sum_tree_set(bounds, index, weight_of(item, ceiling));
    }
}

static void raise_degree(const growing *self, size_t index, uint64_t gain)
{
    msf_individual *item = &self->items->at[index];
    for (uint64_t i = 0; i < gain; i++)
        item->rate = msf_next_rate(&self->run->population.rates, ++item->degree, &item->piece);
    renew_bound(self, index);
}

static size_t add_item(const growing *self, uint64_t gain)
{
    msf_population *population = &self->run->population;
    const size_t index = (size_t)population->items++;
    msf_individual *item = &self->items->at[index];
    *item = (msf_individual){.degree = population->rates.lowest_degree,
                             .birth = self->run->steps,
                             .fitness = msf_draw_fitness(self->traits, &self->run->random)};
    item->rate = msf_next_rate(&population->rates, item->degree, &item->piece);
    raise_degree(self, index, gain);
    return index;
}

static void add_link(growing *self, uint64_t source, size_t target_index)
{
    *self->sources++ = source;
    *self->targets++ = target_index + 1;
    self->run->links++;
}

static void kernel_step(growing *self, const msf_process *process)
{
    const bool is_birth = !(self->items->bounds.sums[1] > 0) ||
                          msf_random_uniform(&self->run->random) < process->chance;
    const size_t index = is_birth ? add_item(self, 0) : choose(self);
    if (!is_birth)
        raise_degree(self, index, 1);
    add_link(self, self->run->population.items, index);
}

static void barabasi_albert_step(growing *self, const msf_process *process)
{
    const size_t nodes = (size_t)self->run->population.items;
    const bool is_starting = nodes < process->start_nodes;
    const size_t count = !is_starting                              ? (size_t)process->links
                         : process->start == MSFREQ_START_COMPLETE ? nodes
                                                                   : MSF_MIN(nodes, 1);
    const uint64_t *targets = self->targets;
    for (size_t i = 0; i < count; i++) {
        const size_t index = !is_starting                          ? choose(self)
                             : process->start == MSFREQ_START_PATH ? nodes - 1
                                                                   : i;
        if (!process->may_repeat)
            msf_sum_tree_set(self->items->bounds, index, 0);
        add_link(self, nodes + 1, index);
    }
    for (size_t i = 0; i < count; i++)
        raise_degree(self, (size_t)targets[i] - 1, 1);
    add_item(self, count);
}

size_t msf_individuals_run(msf_individuals *self, const msf_process *process,
                           const msf_traits *traits, msf_run *run, uint64_t steps,
                           uint64_t *sources, uint64_t *targets)
{
    growing state = {self, traits, run, sources, targets};
    for (uint64_t i = 0; i < steps; i++) {
        run->steps++;
        (process->kind == MSF_KERNEL_PROCESS ? kernel_step : barabasi_albert_step)(&state, process);
    }
    return (size_t)(state.targets - targets);
}

msfreq_status msf_individuals_dataset(const msf_individuals *self, size_t items,
                                      msfreq_dataset **dataset, msfreq_error *error)
{
    msf_tally tally = {};
    msfreq_status status = MSFREQ_OK;
    for (size_t i = 0; i < items && status == MSFREQ_OK; i++)
        status = msf_tally_add(&tally, self->at[i].degree, 1, error);
    if (status == MSFREQ_OK)
        status = msf_tally_dataset(&tally, dataset, error);
    msf_tally_release(&tally);
    return status;
}

void msf_individuals_release(msf_individuals *self)
{
    free(self->at);
    free(self->bounds.sums);
    *self = (msf_individuals){};
}
