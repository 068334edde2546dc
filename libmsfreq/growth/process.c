#include "growth/process.h"

#include <math.h>

/* An upper bound on a binomial count, to size buffers by. It fails with a chance below 1e-30. */
static double sure_bound(double trials, double chance)
{
    const double mean = trials * chance;
    return MSF_MIN(trials, ceil(mean + 12 * sqrt(mean) + 48));
}

static double links_of_pages(const msf_process *process, double pages)
{
    const double start =
        MSF_MIN(pages, process->kind == MSF_COPYING_PROCESS ? 1 : (double)process->start_nodes);
    const double each = process->start == MSFREQ_START_COMPLETE ? start / 2 : 1;
    return MSF_MAX(start - 1, 0) * each + (pages - start) * (double)process->links;
}

double msf_process_links(const msf_process *process, uint64_t taken, uint64_t steps)
{
    const double before = (double)taken, more = (double)steps;
    if (process->kind == MSF_KERNEL_PROCESS)
        return more;
    if (process->kind == MSF_INDEPENDENT_PROCESS)
        return sure_bound(more * (2 * before + more - 1), process->chance);
    return links_of_pages(process, before + more) - links_of_pages(process, before);
}

double msf_process_births(const msf_process *process, uint64_t steps)
{
    return process->kind == MSF_KERNEL_PROCESS ? sure_bound((double)steps, process->chance)
                                               : (double)steps;
}

size_t msf_process_moves(const msf_process *process, uint64_t steps)
{
    if (process->kind == MSF_KERNEL_PROCESS)
        return 1;
    if (process->kind == MSF_INDEPENDENT_PROCESS)
        return 2 * (size_t)sure_bound((double)steps, process->chance);
    const uint64_t at_start = process->start == MSFREQ_START_COMPLETE ? process->start_nodes : 1;
    return 2 * (size_t)MSF_MAX(process->links, MSF_MIN(at_start, steps));
}

/* A uniform choice with the chance `share`, and else one by degree j, is the same as a choice by
 * the rate (1 - share) j + share * (mean degree). This is the second term. */
static inline double uniform_offset(const msf_process *process, const msf_run *run)
{
    return process->uniform_share * (double)(int64_t)run->links /
           (double)(int64_t)run->population.items;
}

MSF_STEP void kernel_step(const msf_process *process, msf_run *run)
{
    msf_population *population = &run->population;
    msf_pick item;
    if (population->items && msf_random_uniform(&run->random) >= process->chance &&
        msf_urn_draw(&run->urn, population, &run->random, uniform_offset(process, run), &item)) {
        item = msf_promote(population, item, population->items);
    } else {
        item = msf_add_item(population);
        msf_record_move(population, item.place, item.place, population->items);
    }
    msf_urn_cover(&run->urn, population, item.group);
    run->links++;
}

/* Links the next page to `targets`. They ascend by place: promoting an item disturbs only earlier
 * places, so the later picks stay valid. A repeated target is followed to its new place. */
MSF_STEP void link_page(msf_run *run, const msf_pick *targets, size_t count)
{
    msf_population *population = &run->population;
    msf_pick item = {};
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || targets[i].place != targets[i - 1].place)
            item = targets[i];
        item = msf_promote(population, item, population->items + 1);
        msf_urn_cover(&run->urn, population, item.group);
    }
    run->links += count;
}

MSF_STEP void add_page(msf_run *run, size_t degree)
{
    msf_pick page = msf_add_item(&run->population);
    for (size_t i = 0; i < degree; i++)
        page = msf_promote(&run->population, page, 0);
    msf_urn_cover(&run->urn, &run->population, page.group);
}

MSF_STEP void link_by_rule(const msf_process *process, msf_run *run, double offset)
{
    msf_pick target;
    if (process->links > 1) {
        msf_urn_draw_several(&run->urn, &run->population, &run->random, offset, process->may_repeat,
                             run->picks, (size_t)process->links);
        link_page(run, run->picks, (size_t)process->links);
    } else if (msf_urn_draw(&run->urn, &run->population, &run->random, offset, &target)) {
        link_page(run, &target, 1);
    }
}

MSF_STEP void copying_step(const msf_process *process, msf_run *run)
{
    /* The second page has no link to copy, and only one page to choose. */
    if (run->population.items)
        link_by_rule(process, run, run->links ? uniform_offset(process, run) : 1);
    add_page(run, 0);
}

/* Adds a node of the graph that Barabasi-Albert growth starts from. The line is in descending order
 * of degree, so a star's hub is at its first place, and a path's newest node at its last. */
static void start_step(const msf_process *process, msf_run *run)
{
    const uint64_t nodes = run->population.items;
    const size_t count =
        (size_t)(process->start == MSFREQ_START_COMPLETE ? nodes : MSF_MIN(nodes, 1));
    for (size_t i = 0; i < count; i++)
        run->picks[i] =
            msf_pick_at(&run->population, process->start == MSFREQ_START_PATH ? nodes - 1 : i);
    link_page(run, run->picks, count);
    add_page(run, count);
}

MSF_STEP void barabasi_albert_step(const msf_process *process, msf_run *run)
{
    if (run->population.items < process->start_nodes) {
        start_step(process, run);
        return;
    }
    link_by_rule(process, run, 0);
    add_page(run, (size_t)process->links);
}

/* Chooses each of `pages` pages independently, with one chance. The gaps between the chosen ones
 * are geometric, so drawing those takes time in proportion to the links, and not to the pages. */
static size_t choose_independently(msf_run *run, double pages, double gap_scale, size_t most)
{
    size_t count = 0;
    for (; run->gap < pages && count < most; count++) {
        run->picks[count].place = (uint64_t)(int64_t)run->gap;
        run->gap =
            (double)(int64_t)run->gap + 1 + log(msf_random_uniform(&run->random)) * gap_scale;
    }
    run->gap = MSF_MAX(run->gap - pages, 0);
    return count;
}

static void independent_step(msf_run *run, double gap_scale, size_t most)
{
    msf_population *population = &run->population;
    const double earlier = (double)population->items;
    if (population->items == 0)
        run->gap = log(msf_random_uniform(&run->random)) * gap_scale;
    const size_t out = choose_independently(run, earlier, gap_scale, most);
    for (size_t i = 0; i < out; i++)
        msf_promote(population, msf_pick_at(population, run->picks[i].place),
                    population->items + 1);
    msf_pick page = msf_add_item(population);
    const size_t in = choose_independently(run, earlier, gap_scale, most);
    for (size_t i = 0; i < in; i++)
        page = msf_promote(population, page, run->picks[i].place + 1);
    run->links += out + in;
}

static inline bool takes_step(msf_run *run, uint64_t end)
{
    const bool goes_on = run->steps < end && !msf_is_crowded(&run->population);
    run->steps += goes_on;
    return goes_on;
}

void msf_process_run(const msf_process *process, msf_run *run, uint64_t steps)
{
    const uint64_t end = run->steps + steps;
    if (process->kind == MSF_KERNEL_PROCESS) {
        while (takes_step(run, end))
            kernel_step(process, run);
    } else if (process->kind == MSF_COPYING_PROCESS) {
        while (takes_step(run, end))
            copying_step(process, run);
    } else if (process->kind == MSF_BARABASI_ALBERT_PROCESS) {
        while (takes_step(run, end))
            barabasi_albert_step(process, run);
    } else {
        const double gap_scale = process->chance > 0 ? 1 / log1p(-process->chance) : -INFINITY;
        const size_t most = msf_process_moves(process, end) / 2;
        while (takes_step(run, end))
            independent_step(run, gap_scale, most);
    }
}
