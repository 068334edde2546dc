/* What the tests of growth share. */
#ifndef GROWING_H
#define GROWING_H

#include "fixtures.h"

#include <stdlib.h>

/* Small enough that a run has many repeats, ties and wide groups. */
enum {
    SAMPLE_PROCESSES = 10
};

static inline msfreq_simulator *sample_process(int number)
{
    static const double rates[] = {1, 50, 0.01, 3, 2};
    msfreq_simulator *simulator = msfreq_simulator_new();
    msfreq_model *model = MODEL(MSFREQ_CUT_OFF, 3, 400, 1.2, 0.001);
    ASSERT_OK(number == 0   ? msfreq_simulator_set_mixed(simulator, 0.6, 0.05, failure)
              : number == 1 ? msfreq_simulator_set_copying(simulator, 0.2, 1, failure)
              : number == 2 ? msfreq_simulator_set_copying(simulator, 0.1, 40, failure)
              : number == 3 ? msfreq_simulator_set_power_kernel(simulator, 0.7, 2, 0.01, failure)
              : number == 4 ? msfreq_simulator_set_table_kernel(simulator, rates, 5, 0.1, failure)
              : number == 5 ? msfreq_simulator_set_model_kernel(simulator, model, failure)
              : number == 6 ? msfreq_simulator_set_barabasi_albert(simulator, 1, 1, 0, failure)
              : number == 7 ? msfreq_simulator_set_barabasi_albert(simulator, 20, 4, 0, failure)
              : number == 8 ? msfreq_simulator_set_barabasi_albert(simulator, 3, 1, 0, failure)
                            : msfreq_simulator_set_independent(simulator, 0.01, failure));
    if (number >= 7 && number <= 8)
        ASSERT_OK(msfreq_simulator_set_start(
            simulator, number == 7 ? MSFREQ_START_STAR : MSFREQ_START_PATH, 30, failure));
    msfreq_model_free(model);
    return simulator;
}

typedef struct link_list {
    uint64_t *sources, *targets, length;
} link_list;

/* Free its `sources`. */
static inline link_list grow_links(msfreq_simulator *simulator, uint64_t steps)
{
    const uint64_t room = msfreq_simulator_links_ahead(simulator, steps);
    link_list links = {.sources = calloc(2 * room + 1, sizeof(uint64_t))};
    links.targets = links.sources + room;
    ASSERT_OK(msfreq_simulator_advance_links(simulator, steps, links.sources, links.targets, room,
                                             &links.length, failure));
    return links;
}

static inline msfreq_dataset *table_of(const msfreq_simulator *simulator)
{
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_simulator_dataset(simulator, &dataset, failure));
    return dataset;
}

static inline void assert_same_table(const msfreq_simulator *first, const msfreq_simulator *second)
{
    msfreq_dataset *one = table_of(first), *other = table_of(second);
    assert_same_dataset(one, other);
    msfreq_dataset_free(one);
    msfreq_dataset_free(other);
}

static inline int32_t cancel_at_once(void *, uint64_t, uint64_t)
{
    return 1;
}

#endif
