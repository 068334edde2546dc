/* A population whose items differ in fitness or age, and so cannot be grouped by degree.
 *
 * Ageing changes every rate at every step, which would be too slow to record. So a tree holds an
 * upper bound on each item's present and future rate, and a draw by those bounds is accepted with
 * the chance rate / bound. A rejection lowers that item's bound to what its age now allows. */
#ifndef MSF_INDIVIDUALS_H
#define MSF_INDIVIDUALS_H

#include "growth/process.h"
#include "growth/sum_tree.h"
#include "growth/traits.h"

typedef struct msf_individual {
    uint64_t degree, birth;
    double fitness, rate; /* the rate is that of its degree alone */
    size_t piece;         /* the msf_piece that holds that rate */
} msf_individual;

/* Start one as {}. The run keeps the counts, the rates and the random stream. */
typedef struct msf_individuals {
    msf_individual *at;
    size_t capacity;
    msf_sum_tree bounds;
} msf_individuals;

/* Returns false if there is no memory for `items` in all. */
bool msf_individuals_reserve(msf_individuals *self, size_t items);

/* Takes `steps` steps of a kernel or Barabasi-Albert process, for which there is room. It writes
 * their links, and returns how many there are. */
size_t msf_individuals_run(msf_individuals *self, const msf_process *process,
                           const msf_traits *traits, msf_run *run, uint64_t steps,
                           uint64_t *sources, uint64_t *targets);

msfreq_status msf_individuals_dataset(const msf_individuals *self, size_t items,
                                      msfreq_dataset **dataset, msfreq_error *error);

void msf_individuals_release(msf_individuals *self);

#endif
