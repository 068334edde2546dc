/* The options of msfreq simulate. */
#ifndef SIMULATE_OPTIONS_H
#define SIMULATE_OPTIONS_H

#include "growth/number_list.h"
#include "plot/plot_options.h"

#include <msfreq.h>

typedef enum process {
    MIXED,
    COPYING,
    KERNEL,
    BARABASI_ALBERT,
    INDEPENDENT,
    SAMPLE,
    MARKET
} process;

typedef struct simulate_options {
    process process;
    uint64_t steps, seed, links;
    double alpha, beta, power, offset;
    double p; /* for independent links, NaN unless it was given */
    msfreq_start_graph start;
    uint64_t start_nodes;
    bool may_repeat;
    double fitness, ageing; /* NaN unless they were given */
    double age_offset;
    msfreq_fitness_law fitness_law;
    msfreq_model *model;     /* from --from, or NULL */
    msfreq_analysis *growth; /* in its place, if that file is from msfreq growth */
    number_list table;       /* of rates or appeals; it may be empty */
    uint64_t items, worlds;
    double feedback;
    uint32_t threads;

    plot_options plot;
    const char *edges_path;
    uint64_t *followed;
    size_t followed_count;
    bool theory, degrees, json;
} simulate_options;

/* Exits on bad usage, such as an option that would have no effect. */
void parse_simulate_options(int argc, char **argv, simulate_options *options);

void release_simulate_options(simulate_options *options);

#endif
