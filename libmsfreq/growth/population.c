#include "growth/population.h"

#include "base/memory.h"
#include "data/tally.h"

#include <string.h>

enum {
    FIRST_HEAD = 8, /* a power of two, as msf_pick_at needs */
    LOOKAHEAD = 32  /* how many moves ahead an item is prefetched */
};

void msf_population_release(msf_population *population)
{
    free(population->rates.pieces);
    free(population->groups);
    free(population->moves);
    msf_budget_free(&population->budget, population->line,
                    population->line_capacity * sizeof *population->line);
}

/* Copies the head to `wide`, and adds empty groups up to `head`. */
static void extend_head(msf_population *population, msf_group *wide, size_t head)
{
    msf_copy_out(wide, population->groups, population->head, sizeof *wide);
    for (size_t i = population->head; i < head; i++) {
        wide[i] = (msf_group){.degree = population->rates.lowest_degree + i,
                              .piece = i ? wide[i - 1].piece : 0};
        wide[i].rate = msf_next_rate(&population->rates, wide[i].degree, &wide[i].piece);
    }
}

/* Moves the items of the old tail whose degrees the wider head covers into its groups. The others
 * form the new tail, whose length is returned. */
static size_t regroup_tail(const msf_population *population, msf_group *wide, size_t head,
                           const uint32_t *old_line)
{
    const size_t length = population->length - population->head;
    const msf_group *tail = length ? population->groups + population->head : nullptr;
    const uint64_t lowest = population->rates.lowest_degree;
    for (size_t i = 0; i < length; i++)
        if (tail[i].degree - lowest < head)
            wide[tail[i].degree - lowest].count++;
    uint64_t end = length;
    for (size_t i = population->head; i < head; end -= wide[i++].count)
        wide[i].first = end; /* the end of the group, until the loop below fills it backwards */

    size_t staying = 0;
    for (size_t i = 0; i < length; i++) {
        const uint64_t group = tail[i].degree - lowest;
        const uint64_t place = group < head ? --wide[group].first : staying++;
        if (group >= head) {
            wide[head + place] = tail[i];
            wide[head + place].first = place;
        }
        if (population->keeps_items)
            population->line[place] = old_line[i];
    }
    return staying;
}

msfreq_status msf_population_widen(msf_population *population, msfreq_error *error)
{
    const size_t head = MSF_MAX(2 * population->head, FIRST_HEAD);
    const size_t tail = population->length - population->head;
    msf_group *wide = msf_allocate(head + tail, sizeof *wide);
    uint32_t *old_line = msf_allocate_zeroed(tail, sizeof *old_line);
    const bool has_room = wide && old_line && msf_rates_reserve(&population->rates, head);
    if (has_room) {
        msf_copy_out(old_line, population->line, population->keeps_items ? tail : 0,
                     sizeof *old_line);
        extend_head(population, wide, head);
        population->length = head + regroup_tail(population, wide, head, old_line);
        population->head = head;
        population->capacity = head + tail;
    }
    free(has_room ? population->groups : wide);
    free(old_line);
    if (!has_room)
        return MSF_NO_MEMORY(error);
    population->groups = wide;
    return MSFREQ_OK;
}

static msfreq_status reserve_line(msf_population *population, uint64_t items, msfreq_error *error)
{
    if (items <= population->line_capacity)
        return MSFREQ_OK;
    const size_t capacity = MSF_MAX((size_t)items, 2 * population->line_capacity);
    uint32_t *line;
    MSF_TRY(msf_budget_allocate(&population->budget, capacity * sizeof *line, &line, error));
    msf_copy_out(line, population->line, (size_t)population->items, sizeof *line);
    msf_budget_free(&population->budget, population->line,
                    population->line_capacity * sizeof *line);
    population->line = line;
    population->line_capacity = capacity;
    return MSFREQ_OK;
}

msfreq_status msf_population_reserve(msf_population *population, uint64_t items, size_t moves,
                                     msfreq_error *error)
{
    if (!msf_rates_reserve(&population->rates, moves) ||
        !msf_reserve(&population->groups, &population->capacity, population->length + moves,
                     sizeof *population->groups))
        return MSF_NO_MEMORY(error);
    if (!population->keeps_items)
        return MSFREQ_OK;
    if (!msf_reserve(&population->moves, &population->move_capacity, moves,
                     sizeof *population->moves))
        return MSF_NO_MEMORY(error);
    return reserve_line(population, items, error);
}

size_t msf_population_settle(msf_population *population, uint64_t *sources, uint64_t *targets)
{
    const msf_move *moves = population->moves;
    const size_t count = population->move_count;
    uint32_t *line = population->line;
    size_t links = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + LOOKAHEAD < count)
            __builtin_prefetch(&line[moves[i + LOOKAHEAD].from], 1);
        const msf_move move = moves[i];
        const uint32_t item = line[move.from];
        line[move.from] = line[move.to];
        line[move.to] = item;
        sources[links] = move.source;
        targets[links] = item;
        links += move.source != 0;
    }
    population->move_count = 0;
    return links;
}

msfreq_status msf_population_dataset(const msf_population *population, msfreq_dataset **dataset,
                                     msfreq_error *error)
{
    msf_tally tally = {};
    msfreq_status status = MSFREQ_OK;
    for (size_t i = 0; i < population->length && status == MSFREQ_OK; i++)
        status =
            msf_tally_add(&tally, population->groups[i].degree, population->groups[i].count, error);
    if (status == MSFREQ_OK)
        status = msf_tally_dataset(&tally, dataset, error);
    msf_tally_release(&tally);
    return status;
}
