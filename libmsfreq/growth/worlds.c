#include "growth/worlds.h"

#include "base/memory.h"
#include "data/dataset.h"

#include <math.h>

msfreq_worlds *msf_worlds_new(size_t length, size_t items, uint64_t visitors)
{
    msfreq_worlds *worlds = malloc(sizeof *worlds);
    if (!worlds)
        return nullptr;
    *worlds =
        (msfreq_worlds){.length = length,
                        .items = items,
                        .visitors = visitors,
                        .choices = msf_allocate_zeroed((length + 2) * items, sizeof(uint64_t)),
                        .ginis = msf_allocate_zeroed(length + 2 * items, sizeof(double))};
    if (!worlds->choices || !worlds->ginis) {
        msfreq_worlds_free(worlds);
        return nullptr;
    }
    worlds->best_ranks = worlds->choices + length * items;
    worlds->worst_ranks = worlds->best_ranks + items;
    worlds->appeals = worlds->ginis + length;
    worlds->shares = worlds->appeals + items;
    return worlds;
}

void msfreq_worlds_free(msfreq_worlds *worlds)
{
    if (!worlds)
        return;
    free(worlds->choices);
    free(worlds->ginis);
    free(worlds);
}

static int compare_choices(const void *a, const void *b)
{
    const uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/* Sorts the values, and returns the sum of the differences within all pairs of them. */
static double sort_and_spread(uint64_t *values, size_t length)
{
    qsort(values, length, sizeof *values, compare_choices);
    double spread = 0;
    for (size_t i = 1; i < length; i++)
        spread += (double)(values[i] - values[i - 1]) * (double)i * (double)(length - i);
    return spread;
}

static void summarise_world(msfreq_worlds *worlds, size_t world, uint64_t *sorted)
{
    const size_t items = worlds->items;
    const uint64_t *choices = worlds->choices + world * items;
    msf_copy_out(sorted, choices, items, sizeof *sorted);
    worlds->ginis[world] =
        sort_and_spread(sorted, items) / ((double)items * (double)worlds->visitors);
    worlds->inequality += worlds->ginis[world] / (double)worlds->length;
    for (size_t i = 0; i < items; i++) {
        const uint64_t rank =
            1 + items - msf_table_find(msf_table_of(items, sorted, sorted), choices[i] + 1);
        worlds->best_ranks[i] = world ? MSF_MIN(worlds->best_ranks[i], rank) : rank;
        worlds->worst_ranks[i] = MSF_MAX(worlds->worst_ranks[i], rank);
    }
}

/* Returns the sum, over all pairs of worlds, of the difference in the item's share. */
static double summarise_item(msfreq_worlds *worlds, size_t item, uint64_t *sorted)
{
    uint64_t total = 0;
    for (size_t world = 0; world < worlds->length; world++)
        total += sorted[world] = worlds->choices[world * worlds->items + item];
    worlds->shares[item] = (double)total / (double)(worlds->visitors * worlds->length);
    return sort_and_spread(sorted, worlds->length) / (double)worlds->visitors;
}

msfreq_status msf_worlds_summarise(msfreq_worlds *worlds, msfreq_error *error)
{
    uint64_t *sorted = msf_allocate(MSF_MAX(worlds->length, worlds->items), sizeof *sorted);
    if (!sorted)
        return MSF_NO_MEMORY(error);
    for (size_t world = 0; world < worlds->length; world++)
        summarise_world(worlds, world, sorted);
    double spread = 0;
    for (size_t item = 0; item < worlds->items; item++)
        spread += summarise_item(worlds, item, sorted);
    const double pairs = (double)worlds->length * (double)(worlds->length - 1) / 2;
    worlds->unpredictability = pairs > 0 ? spread / pairs / (double)worlds->items : NAN;
    free(sorted);
    return MSFREQ_OK;
}

uint64_t msfreq_worlds_length(const msfreq_worlds *worlds)
{
    return worlds ? worlds->length : 0;
}

uint64_t msfreq_worlds_items(const msfreq_worlds *worlds)
{
    return worlds ? worlds->items : 0;
}

double msfreq_worlds_inequality(const msfreq_worlds *worlds)
{
    return worlds ? worlds->inequality : NAN;
}

double msfreq_worlds_unpredictability(const msfreq_worlds *worlds)
{
    return worlds ? worlds->unpredictability : NAN;
}

msfreq_status msfreq_worlds_choices(const msfreq_worlds *worlds, uint64_t world, uint64_t *choices,
                                    uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(worlds);
    MSF_REQUIRE(world < worlds->length, "the worlds are numbered from 0 to %zu",
                worlds->length - 1);
    MSF_REQUIRE_CAPACITY(capacity, worlds->items);
    msf_copy_out(choices, worlds->choices + world * worlds->items, worlds->items, sizeof *choices);
    return MSFREQ_OK;
}

msfreq_status msfreq_worlds_ginis(const msfreq_worlds *worlds, double *ginis, uint64_t capacity,
                                  msfreq_error *error)
{
    MSF_REQUIRE_POINTER(worlds);
    MSF_REQUIRE_CAPACITY(capacity, worlds->length);
    msf_copy_out(ginis, worlds->ginis, worlds->length, sizeof *ginis);
    return MSFREQ_OK;
}

msfreq_status msfreq_worlds_shares(const msfreq_worlds *worlds, double *appeals, double *shares,
                                   uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(worlds);
    MSF_REQUIRE_CAPACITY(capacity, worlds->items);
    msf_copy_out(appeals, worlds->appeals, worlds->items, sizeof *appeals);
    msf_copy_out(shares, worlds->shares, worlds->items, sizeof *shares);
    return MSFREQ_OK;
}

msfreq_status msfreq_worlds_ranks(const msfreq_worlds *worlds, uint64_t *best, uint64_t *worst,
                                  uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(worlds);
    MSF_REQUIRE_CAPACITY(capacity, worlds->items);
    msf_copy_out(best, worlds->best_ranks, worlds->items, sizeof *best);
    msf_copy_out(worst, worlds->worst_ranks, worlds->items, sizeof *worst);
    return MSFREQ_OK;
}
