/* The trajectories of chosen items, followed through the stream of links. */
#include "data/dataset.h"
#include "growth/advance.h"

#include <string.h>

typedef struct tracer {
    msf_table items;   /* ascending, like a table's degrees */
    uint64_t *degrees; /* of each, at present */
    uint64_t at_birth;
    bool counts_sources;
} tracer;

static uint64_t *find_degree(const tracer *self, uint64_t item)
{
    if (self->items.rows == 0 || item > self->items.degrees[self->items.rows - 1])
        return nullptr;
    const size_t row = msf_table_find(self->items, item);
    return self->items.degrees[row] == item ? &self->degrees[row] : nullptr;
}

static void count_ends(const tracer *self, const uint64_t *items, uint64_t length)
{
    for (uint64_t i = 0; i < length; i++) {
        uint64_t *degree = find_degree(self, items[i]);
        if (degree)
            *degree = MSF_MAX(*degree + 1, self->at_birth);
    }
}

static int32_t follow_links(void *context, const uint64_t *sources, const uint64_t *targets,
                            uint64_t length)
{
    const tracer *self = context;
    count_ends(self, targets, length);
    count_ends(self, sources, self->counts_sources ? length : 0);
    return 0;
}

static void find_present_degrees(const tracer *self, const msfreq_simulator *simulator)
{
    const msf_population *population = &simulator->run.population;
    const msf_individual *individuals = simulator->individuals.at;
    memset(self->degrees, 0, self->items.rows * sizeof *self->degrees);
    for (uint64_t place = 0; place < population->items; place++) {
        uint64_t *degree = find_degree(self, individuals ? place + 1 : population->line[place]);
        if (degree)
            *degree = individuals ? individuals[place].degree
                                  : population->groups[msf_pick_at(population, place).group].degree;
    }
}

msfreq_status msfreq_simulator_trace(msfreq_simulator *simulator, const uint64_t *items,
                                     uint64_t item_count, const uint64_t *times,
                                     uint64_t time_count, uint64_t *degrees, uint64_t capacity,
                                     msfreq_error *error)
{
    MSF_REQUIRE_POINTER(simulator);
    MSF_REQUIRE_POINTER(items);
    MSF_REQUIRE_POINTER(times);
    MSF_REQUIRE_POINTER(degrees);
    MSF_REQUIRE(item_count && time_count, "a trace needs at least one item and one time");
    MSF_REQUIRE(capacity / item_count >= time_count,
                "a trace needs room for the degree of each item at each time");
    for (uint64_t i = 0; i < item_count; i++)
        MSF_REQUIRE(items[i] > (i ? items[i - 1] : 0), "the items must ascend strictly, from 1");
    for (uint64_t t = 0; t < time_count; t++)
        MSF_REQUIRE(times[t] >= (t ? times[t - 1] : simulator->run.steps),
                    "the times must ascend, from the steps taken so far");
    MSF_TRY(msf_simulator_require_items(simulator, error));

    tracer self = {msf_table_of((size_t)item_count, items, items), degrees,
                   simulator->process.lowest_degree,
                   simulator->process.kind == MSF_BARABASI_ALBERT_PROCESS};
    find_present_degrees(&self, simulator);
    for (uint64_t t = 0; t < time_count; t++) {
        if (t)
            self.degrees =
                memcpy(self.degrees + item_count, self.degrees, item_count * sizeof *degrees);
        MSF_TRY(msf_simulator_advance(simulator, times[t] - simulator->run.steps,
                                      times[time_count - 1], (msf_link_sink){follow_links, &self},
                                      error));
    }
    return MSFREQ_OK;
}
