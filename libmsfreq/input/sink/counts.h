/* The consumer that adds up the degrees of keys, words or the ends of links. */
#ifndef MSF_COUNTS_H
#define MSF_COUNTS_H

#include "data/count/counter.h"
#include "data/count/link_set.h"
#include "input/parse/batch.h"

enum {
    MSF_SIDES = 2 /* with two counters, the first has in-degrees and the second out-degrees */
};

typedef struct msf_counts {
    msfreq_format format;
    msfreq_graph graph;
    msfreq_degree degree;
    bool drop_loops;
    bool has_removals; /* set this before the first batch, if some weights are MSF_REMOVAL */
    msf_budget budget;

    uint32_t worker_count;
    struct msf_count_worker **workers;

    msfreq_counter *counters[MSF_SIDES]; /* NULL where one is not needed */
    msf_link_set *set;                   /* if each link is to count once */
    uint64_t links, loops, repeats;      /* `links` has the repeats, but not the loops left out */
} msf_counts;

/* `counts` starts as {}, must not move, and is to be released even if this fails. */
msfreq_status msf_counts_start(msf_counts *counts, const msfreq_reader *reader,
                               msfreq_format format, msfreq_graph graph, uint32_t workers,
                               msfreq_error *error);

msf_consumer msf_counts_consumer(msf_counts *counts);

/* Gathers what the workers hold, after the last batch. */
msfreq_status msf_counts_finish(msf_counts *counts, msfreq_error *error);

void msf_counts_release(msf_counts *counts);

#endif
