/* The stochastic processes: what each does in a step, and how much room that takes. */
#ifndef MSF_PROCESS_H
#define MSF_PROCESS_H

#include "growth/urn.h"

typedef enum msf_process_kind {
    MSF_KERNEL_PROCESS, /* the mixed process is one too */
    MSF_COPYING_PROCESS,
    MSF_BARABASI_ALBERT_PROCESS,
    MSF_INDEPENDENT_PROCESS
} msf_process_kind;

typedef struct msf_process {
    msf_process_kind kind;
    bool is_mixed; /* whether this kernel process was chosen as the mixed one */
    msf_rule rule;
    double uniform_share; /* of links that ignore the rule: 1 - α, or the p of copying */
    double chance;        /* of a birth, β; or of each independent link */
    uint64_t lowest_degree;
    uint64_t links; /* that each new page makes */
    bool may_repeat;
    msfreq_start_graph start;
    uint64_t start_nodes;
} msf_process;

/* A process under way. */
typedef struct msf_run {
    msf_population population;
    msf_urn urn;
    msf_random random;
    uint64_t steps, links;
    msf_pick *picks; /* the targets of one page */
    size_t pick_capacity;
    double gap; /* the pairs of pages to pass over before the next independent link */
} msf_run;

/* The links of `steps` steps that follow the first `taken`: their number, or a sure bound. */
double msf_process_links(const msf_process *process, uint64_t taken, uint64_t steps);

/* The same for their births. */
double msf_process_births(const msf_process *process, uint64_t steps);

/* The most moves (see population.h) that any one of the first `steps` steps makes. */
size_t msf_process_moves(const msf_process *process, uint64_t steps);

/* Takes up to `steps` steps, for which there is room. It stops early if `msf_is_crowded`. */
void msf_process_run(const msf_process *process, msf_run *run, uint64_t steps);

#endif
