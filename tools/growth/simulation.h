/* Everything that one run of msfreq simulate produces, apart from a market. */
#ifndef SIMULATION_H
#define SIMULATION_H

#include "degree_table.h"
#include "growth/simulate_options.h"

typedef struct simulation {
    const simulate_options *options;
    double alpha, beta, p; /* as they were used */
    msfreq_dataset *dataset;
    msfreq_model *limit; /* of the degrees plus `shift`; NULL if theory has none */
    int64_t shift;
    double distance; /* KS, from the limit */

    degree_table table;
    double *expected, *mean_field; /* counts for its rows; NaN without theory */
    double items_in_limit;         /* those in its range */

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
