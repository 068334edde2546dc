#include "growth/urn.h"

#include <string.h>

enum {
    TICKETS_PER_GROUP = 16, /* so that rounding each group up wastes 1 draw in 32 */
    INSERTION_SORT_UP_TO = 32,
    REDRAWS = 8
};

/* The tickets cover an offset this many times the present one, so a small rise needs no refill. */
static constexpr double OFFSET_SLACK = 1.02;

bool msf_urn_reserve(msf_urn *urn, size_t groups)
{
    return msf_reserve(&urn->tickets, &urn->capacity, 2 * TICKETS_PER_GROUP * groups,
                       sizeof *urn->tickets);
}

void msf_urn_add_tickets(msf_urn *urn, msf_group *group, size_t index, double weight)
{
    const double short_by = (weight - group->covered) / urn->worth;
    if (!(short_by < (double)(urn->most - urn->length))) {
        urn->patience = 0;
        return;
    }
    const size_t added = (size_t)short_by + 1;
    for (size_t i = 0; i < added; i++)
        urn->tickets[urn->length + i] = (uint32_t)index;
    urn->length += added;
    group->covered += (double)added * urn->worth;
}

bool msf_urn_fill(msf_urn *urn, msf_population *population, double offset)
{
    urn->largest_offset = OFFSET_SLACK * offset;
    urn->length = 0;
    double total = 0;
    size_t occupied = 0;
    for (size_t i = 0; i < population->length; i++) {
        msf_group *group = &population->groups[i];
        group->covered = 0;
        total += (double)group->count * (group->rate + urn->largest_offset);
        occupied += group->count != 0;
    }
    urn->most = 2 * TICKETS_PER_GROUP * occupied;
    urn->patience = total > 0 ? urn->most : 0;
    if (!urn->patience)
        return false;
    urn->worth = total / (double)(TICKETS_PER_GROUP * occupied);
    for (size_t i = 0; i < population->length; i++)
        msf_urn_cover(urn, population, i);
    return true;
}

static int compare_places(const void *a, const void *b)
{
    const uint64_t first = ((const msf_pick *)a)->place, second = ((const msf_pick *)b)->place;
    return (first > second) - (first < second);
}

/* The first `sorted` are in order already. */
static void sort_picks(msf_pick *picks, size_t sorted, size_t count)
{
    if (count - sorted > INSERTION_SORT_UP_TO) {
        qsort(picks, count, sizeof *picks, compare_places);
        return;
    }
    for (; sorted < count; sorted++) {
        const msf_pick pick = picks[sorted];
        size_t i = sorted;
        for (; i && picks[i - 1].place > pick.place; i--)
            picks[i] = picks[i - 1];
        picks[i] = pick;
    }
}

static size_t drop_repeats(msf_pick *picks, size_t count)
{
    size_t kept = 1;
    for (size_t i = 1; i < count; i++)
        if (picks[i].place != picks[kept - 1].place)
            picks[kept++] = picks[i];
    return kept;
}

/* Draws an item other than those `taken` by a scan of all the groups. Drawing again until there is
 * no repeat would take too long when those hold nearly all the weight. */
static msf_pick draw_from_the_rest(msf_population *population, msf_random *random, double offset,
                                   const msf_pick *taken, size_t count)
{
    msf_group *groups = population->groups;
    for (size_t i = 0; i < count; i++)
        groups[taken[i].group].count--;
    double total = 0, sum = 0;
    for (size_t i = 0; i < population->length; i++)
        total += (double)groups[i].count * (groups[i].rate + offset);
    const double point = msf_random_uniform(random) * total;
    size_t index = 0;
    while ((sum += (double)groups[index].count * (groups[index].rate + offset)) < point)
        index++;
    msf_pick pick = {index, groups[index].first + msf_random_below(random, groups[index].count)};
    for (size_t i = 0; i < count; i++) {
        groups[taken[i].group].count++;
        pick.place += taken[i].group == index && taken[i].place <= pick.place;
    }
    return pick;
}

void msf_urn_draw_several(msf_urn *urn, msf_population *population, msf_random *random,
                          double offset, bool may_repeat, msf_pick *picks, size_t count)
{
    size_t drawn = 0;
    for (int round = 0; round < REDRAWS && drawn < count; round++) {
        for (size_t i = drawn; i < count; i++)
            msf_urn_draw(urn, population, random, offset, &picks[i]);
        sort_picks(picks, drawn, count);
        drawn = may_repeat ? count : drop_repeats(picks, count);
    }
    for (; drawn < count; drawn++) {
        picks[drawn] = draw_from_the_rest(population, random, offset, picks, drawn);
        sort_picks(picks, drawn, drawn + 1);
    }
}
