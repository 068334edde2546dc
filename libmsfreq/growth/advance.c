/* Advancing a simulator in batches, and looking at what it has grown. */
#include "growth/advance.h"

#include "growth/limits.h"

enum {
    BATCH_MOVES = 4096
};

static void begin_run(msfreq_simulator *simulator, bool needs_items)
{
    msfreq_simulator_restart(simulator, nullptr);
    msf_run *run = &simulator->run;
    run->population.rates.rule = &simulator->process.rule;
    run->population.rates.lowest_degree = simulator->process.lowest_degree;
    run->population.keeps_items =
        needs_items || simulator->keeps_items || msf_has_traits(&simulator->traits);
    msf_random_start(&run->random, simulator->seed, 0);
}

/* Refuses too long a way to `goal`, and makes room at once for the items that it will add. */
static msfreq_status plan(msfreq_simulator *simulator, uint64_t goal, msfreq_error *error)
{
    msf_run *run = &simulator->run;
    const msf_process *process = &simulator->process;
    MSF_TRY(msf_check_limit((double)goal, MSF_MOST_LINKS, "steps", error));
    MSF_TRY(msf_check_limit(msf_process_links(process, 0, goal), MSF_MOST_LINKS, "links", error));
    if (!run->population.keeps_items)
        return MSFREQ_OK;
    const double items =
        (double)run->population.items + msf_process_births(process, goal - run->steps);
    MSF_TRY(msf_check_limit(items, MSF_MOST_KEPT_ITEMS, "items to keep", error));
    if (!msf_has_traits(&simulator->traits))
        return msf_population_reserve(&run->population, (uint64_t)items, 0, error);
    MSF_REQUIRE(process->kind == MSF_BARABASI_ALBERT_PROCESS ||
                    (process->kind == MSF_KERNEL_PROCESS && !process->is_mixed),
                "`fitness` and `ageing` apply only to the kernel and Barabasi-Albert processes");
    return msf_check_limit(items, MSF_MOST_INDIVIDUALS, "items with a fitness or an age", error);
}

/* Everything that can fail comes before a batch, so that no step is left half done. */
static msfreq_status make_room(msfreq_simulator *simulator, uint64_t steps, size_t step_moves,
                               msfreq_error *error)
{
    msf_run *run = &simulator->run;
    msf_population *population = &run->population;
    while (msf_is_crowded(population)) {
        MSF_TRY(msf_population_widen(population, error));
        run->urn.patience = 0;
    }
    if (population->keeps_items)
        MSF_TRY(msf_check_limit((double)population->items, MSF_MOST_KEPT_ITEMS, "items to keep",
                                error));
    const size_t moves = (size_t)steps * step_moves;
    MSF_TRY(msf_population_reserve(population, population->items + steps, moves, error));
    const bool has_room =
        msf_urn_reserve(&run->urn, population->length + moves) &&
        msf_reserve(&run->picks, &run->pick_capacity, step_moves, sizeof *run->picks);
    return has_room ? MSFREQ_OK : MSF_NO_MEMORY(error);
}

static msfreq_status run_batch(msfreq_simulator *simulator, uint64_t steps, size_t step_moves,
                               msf_link_sink sink, msfreq_error *error)
{
    msf_run *run = &simulator->run;
    const size_t moves = (size_t)steps * step_moves;
    if (!msf_reserve(&simulator->link_room, &simulator->link_capacity, 2 * moves,
                     sizeof *simulator->link_room))
        return MSF_NO_MEMORY(error);
    uint64_t *sources = simulator->link_room, *targets = sources + moves;
    size_t length;
    if (msf_has_traits(&simulator->traits)) {
        if (!msf_rates_reserve(&run->population.rates, moves + 1) ||
            !msf_individuals_reserve(&simulator->individuals,
                                     (size_t)(run->population.items + steps)))
            return MSF_NO_MEMORY(error);
        length = msf_individuals_run(&simulator->individuals, &simulator->process,
                                     &simulator->traits, run, steps, sources, targets);
    } else {
        MSF_TRY(make_room(simulator, steps, step_moves, error));
        msf_process_run(&simulator->process, run, steps);
        length = msf_population_settle(&run->population, sources, targets);
    }
    const msf_link_sink sinks[] = {sink, simulator->callback};
    bool is_cancelled = false;
    for (size_t i = 0; i < MSF_LENGTH(sinks) && length; i++)
        is_cancelled |= sinks[i].take && sinks[i].take(sinks[i].context, sources, targets, length);
    return is_cancelled ? MSF_FAIL(error, MSFREQ_ERROR_CANCELLED, "cancelled") : MSFREQ_OK;
}

msfreq_status msf_simulator_advance(msfreq_simulator *simulator, uint64_t steps, uint64_t goal,
                                    msf_link_sink sink, msfreq_error *error)
{
    msf_run *run = &simulator->run;
    if (sink.take)
        MSF_TRY(msf_simulator_require_items(simulator, error));
    if (run->steps == 0)
        begin_run(simulator, sink.take || simulator->callback.take);
    MSF_TRY(plan(simulator, goal, error));
    for (const uint64_t end = run->steps + steps; run->steps < end;) {
        MSF_TRY(msf_progress_report(&simulator->progress, run->steps, goal, error));
        const size_t step_moves =
            msf_process_moves(&simulator->process, MSF_MIN(end, run->steps + BATCH_MOVES));
        const uint64_t batch = MSF_MIN(end - run->steps, MSF_MAX(BATCH_MOVES / step_moves, 1));
        MSF_TRY(run_batch(simulator, batch, step_moves, sink, error));
    }
    return MSFREQ_OK;
}

static msfreq_status advance_by(msfreq_simulator *simulator, uint64_t steps, msf_link_sink sink,
                                msfreq_error *error)
{
    MSF_TRY(msf_check_limit((double)steps, MSF_MOST_LINKS, "steps", error));
    return msf_simulator_advance(simulator, steps, simulator->run.steps + steps, sink, error);
}

msfreq_status msfreq_simulator_advance(msfreq_simulator *simulator, uint64_t steps,
                                       msfreq_error *error)
{
    MSF_REQUIRE_POINTER(simulator);
    return advance_by(simulator, steps, (msf_link_sink){}, error);
}

uint64_t msfreq_simulator_links_ahead(const msfreq_simulator *simulator, uint64_t steps)
{
    const double links =
        simulator ? msf_process_links(&simulator->process, simulator->run.steps, steps) : 0;
    return links < 0x1p64 ? (uint64_t)links : UINT64_MAX;
}

typedef struct link_arrays {
    uint64_t *sources, *targets, capacity, *length;
} link_arrays;

static int32_t copy_links(void *context, const uint64_t *sources, const uint64_t *targets,
                          uint64_t length)
{
    const link_arrays *arrays = context;
    const uint64_t used = *arrays->length, fitting = MSF_MIN(length, arrays->capacity - used);
    msf_copy_out(arrays->sources ? arrays->sources + used : nullptr, sources, fitting,
                 sizeof *sources);
    msf_copy_out(arrays->targets ? arrays->targets + used : nullptr, targets, fitting,
                 sizeof *targets);
    *arrays->length += fitting;
    return fitting < length;
}

msfreq_status msfreq_simulator_advance_links(msfreq_simulator *simulator, uint64_t steps,
                                             uint64_t *sources, uint64_t *targets,
                                             uint64_t capacity, uint64_t *length,
                                             msfreq_error *error)
{
    MSF_REQUIRE_POINTER(length);
    *length = 0;
    MSF_REQUIRE_POINTER(simulator);
    MSF_REQUIRE_CAPACITY(capacity, msfreq_simulator_links_ahead(simulator, steps));
    link_arrays arrays = {sources, targets, capacity, length};
    return advance_by(simulator, steps, (msf_link_sink){copy_links, &arrays}, error);
}

uint64_t msfreq_simulator_steps(const msfreq_simulator *simulator)
{
    return simulator ? simulator->run.steps : 0;
}

uint64_t msfreq_simulator_items(const msfreq_simulator *simulator)
{
    return simulator ? simulator->run.population.items : 0;
}

uint64_t msfreq_simulator_links(const msfreq_simulator *simulator)
{
    return simulator ? simulator->run.links : 0;
}

msfreq_status msfreq_simulator_dataset(const msfreq_simulator *simulator, msfreq_dataset **dataset,
                                       msfreq_error *error)
{
    MSF_REQUIRE_RESULT(dataset);
    MSF_REQUIRE_POINTER(simulator);
    if (msf_has_traits(&simulator->traits))
        return msf_individuals_dataset(&simulator->individuals,
                                       (size_t)simulator->run.population.items, dataset, error);
    return msf_population_dataset(&simulator->run.population, dataset, error);
}

msfreq_status msfreq_simulator_degrees(const msfreq_simulator *simulator, uint64_t *degrees,
                                       uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(simulator);
    const msf_population *population = &simulator->run.population;
    MSF_TRY(msf_simulator_require_items(simulator, error));
    MSF_REQUIRE_CAPACITY(capacity, population->items);
    if (population->items == 0)
        return MSFREQ_OK;
    MSF_REQUIRE_POINTER(degrees);
    for (size_t i = 0; simulator->individuals.at && i < population->items; i++)
        degrees[i] = simulator->individuals.at[i].degree;
    for (size_t i = 0; i < population->length; i++) {
        const msf_group *group = &population->groups[i];
        for (uint64_t place = group->first; place < group->first + group->count; place++)
            degrees[population->line[place] - 1] = group->degree;
    }
    return MSFREQ_OK;
}

msfreq_status msfreq_simulator_fitness(const msfreq_simulator *simulator, double *fitness,
                                       uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(simulator);
    const uint64_t items = simulator->run.population.items;
    MSF_REQUIRE_CAPACITY(capacity, items);
    MSF_REQUIRE_ARRAY(fitness, items);
    for (size_t i = 0; i < items; i++)
        fitness[i] = simulator->individuals.at ? simulator->individuals.at[i].fitness : 1;
    return MSFREQ_OK;
}
