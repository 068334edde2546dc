/* The items of a growing population, in groups of equal degree.
 *
 * Each of the lowest degrees, the head, has one group, which is little more than a count. Each item
 * above them, in the tail, is a group of its own. The head doubles whenever the tail outnumbers it,
 * so there are no more groups than about the square root of the links.
 *
 * Items stand in a line: the tail first, then the groups of the head from the top down. An item
 * gains a degree by changing places with the first of its group, which then starts one place later.
 * A process deals only in places. Who stands where matters only if the items are kept, and is
 * worked out afterwards from a list of moves, whose visits to memory can then overlap. */
#ifndef MSF_POPULATION_H
#define MSF_POPULATION_H

#include "data/count/budget.h"
#include "growth/rates.h"

/* For the parts of a step, which take half as long again if they are called. */
#define MSF_STEP __attribute__((always_inline)) static inline

typedef struct msf_group {
    uint64_t count, first; /* of its places */
    double rate;           /* of one item */
    double covered;        /* the weight that the urn's tickets for it stand for */
    uint64_t degree;
    size_t piece; /* of the rates */
} msf_group;

typedef struct msf_pick {
    size_t group;
    uint64_t place;
} msf_pick;

/* The items at two places swap. If `source` is not 0, it has linked to the one at `from`. */
typedef struct msf_move {
    uint32_t from, to, source;
} msf_move;

typedef struct msf_population {
    msf_rates rates;
    msf_group *groups;
    size_t head, length, capacity;
    uint64_t items;

    bool keeps_items;
    uint32_t *line;
    size_t line_capacity;
    msf_budget budget;
    msf_move *moves;
    size_t move_count, move_capacity;
} msf_population;

/* Start one as {0} with its rates' rule and lowest degree, and `keeps_items`. */
void msf_population_release(msf_population *population);

static inline bool msf_is_crowded(const msf_population *population)
{
    return population->length >= 2 * population->head;
}

/* Doubles the head, which renumbers the groups. No moves may be waiting. */
msfreq_status msf_population_widen(msf_population *population, msfreq_error *error);

/* Makes room for `items` in all, and for `moves` births and promotions. */
msfreq_status msf_population_reserve(msf_population *population, uint64_t items, size_t moves,
                                     msfreq_error *error);

/* Carries out the waiting moves, and writes the links among them. Returns how many there are. */
size_t msf_population_settle(msf_population *population, uint64_t *sources, uint64_t *targets);

msfreq_status msf_population_dataset(const msf_population *population, msfreq_dataset **dataset,
                                     msfreq_error *error);

MSF_STEP void msf_record_move(msf_population *population, uint64_t from, uint64_t to,
                              uint64_t source)
{
    if (population->keeps_items && (source || from != to))
        population->moves[population->move_count++] =
            (msf_move){(uint32_t)from, (uint32_t)to, (uint32_t)source};
}

static inline msf_pick msf_pick_at(const msf_population *population, uint64_t place)
{
    if (place < population->length - population->head)
        return (msf_pick){population->head + (size_t)place, place};
    size_t group = 0; /* the lowest that starts at or before the place */
    for (size_t step = population->head / 2; step; step /= 2)
        group += population->groups[group + step - 1].first > place ? step : 0;
    return (msf_pick){group, place};
}

/* A new item, of the lowest degree. */
MSF_STEP msf_pick msf_add_item(msf_population *population)
{
    const uint64_t place = population->items++;
    population->groups[0].count++;
    if (population->keeps_items)
        population->line[place] = (uint32_t)population->items;
    return (msf_pick){0, place};
}

/* Adds 1 to an item's degree, and returns where it now is. Only items before it are moved. */
MSF_STEP msf_pick msf_promote(msf_population *population, msf_pick item, uint64_t source)
{
    msf_group *group = &population->groups[item.group];
    const uint64_t place = group->first;
    msf_record_move(population, item.place, place, source);
    if (item.group < population->head) {
        group->count--;
        group->first++;
        if (item.group + 1 < population->head) {
            group[1].count++;
            return (msf_pick){item.group + 1, place};
        }
        item.group = population->length++;
        population->groups[item.group] = (msf_group){1, place, 0, 0, group->degree, group->piece};
        group = &population->groups[item.group];
    }
    group->rate = msf_next_rate(&population->rates, ++group->degree, &group->piece);
    return (msf_pick){item.group, place};
}

#endif
