/* The items of a growing population, in groups of equal degree.
 *
 * Items of one degree gain links at one rate, so a process needs only their number. The lowest
 * degrees are called the head, and each has a group. Higher degrees are rare, so each item there
 * is a group of its own; those groups are the tail. The head doubles whenever the tail is as long,
 * which keeps the groups to about the square root of the links.
 *
 * To tell items apart, they are kept in one array, the line, in which a group is a run of places:
 * the tail first, then the head from its highest degree down. To gain a degree, an item swaps with
 * the first of its group, and that place passes to the group before. A process only lists these
 * swaps, as moves. They are carried out later in a batch, so that their cache misses overlap, and
 * not at all if only the table of degrees is wanted. */
#ifndef MSF_POPULATION_H
#define MSF_POPULATION_H

#include "data/count/budget.h"
#include "growth/rates.h"

/* Forces a part of a step inline. As calls, the parts make a step take half as long again. */
#define MSF_STEP __attribute__((always_inline)) static inline

typedef struct msf_group {
    uint64_t count, first; /* its items, and the place of the first in the line */
    double rate;           /* of one item */
    double covered;        /* the weight that the urn's tickets for it stand for */
    uint64_t degree;
    size_t piece; /* the msf_piece that holds its rate */
} msf_group;

/* An item, by its group and its place in the line. */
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
    msf_group *groups; /* the `head` groups of the head by degree, and then those of the tail */
    size_t head, length, capacity;
    uint64_t items;

    bool keeps_items;
    uint32_t *line; /* the number, from 1, of the item at each place */
    size_t line_capacity;
    msf_budget budget;
    msf_move *moves;
    size_t move_count, move_capacity;
} msf_population;

/* A population starts as {}, apart from `rates.rule`, `rates.lowest_degree` and `keeps_items`. */
void msf_population_release(msf_population *population);

/* Whether the tail is as long as the head, which is then due to be doubled. */
static inline bool msf_is_crowded(const msf_population *population)
{
    return population->length >= 2 * population->head;
}

/* Doubles the head, which renumbers the groups. No moves may be waiting. */
msfreq_status msf_population_widen(msf_population *population, msfreq_error *error);

/* Makes room for `items` in all, and for `moves` more births and gains of a degree. */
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
