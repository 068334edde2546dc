/* Everything that one run of msfreq simulate produces, apart from a market. */
#ifndef SIMULATION_H
#define SIMULATION_H

#include "growth/simulate_options.h"

typedef struct simulation {
    const simulate_options *options;
    double alpha, beta, p; /* as they were used */
    msfreq_dataset *dataset;
    msfreq_model *limit; /* of the degrees plus `shift`; NULL if theory has none */
    int64_t shift;
    double distance; /* KS, from the limit */

    /* The table, with degree 0 first if any item has it. Expected counts are NaN without theory. */
    size_t rows;
    uint64_t *degrees, *counts;
    double *expected, *mean_field;

    /* With --follow: the degree of each item at each time, time by time. */
    size_t time_count;
    uint64_t *times, *trajectories;
    double *mean_trajectories; /* NaN without theory */

    uint64_t *item_degrees; /* with --degrees */
    uint64_t items;
} simulation;

/* Also writes the links, if they were asked for. */
void simulate(simulation *self, const simulate_options *options);

void release_simulation(simulation *self);

#endif
