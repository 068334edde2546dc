/* One pass over the lives: what the factors of the rates lead us to expect.
 *
 * An item's rate is its fitness times four factors: those of its state, its entry, its span of age
 * and the era. Its exposure E is the integral of their product over its life. */
#ifndef MSF_SWEEP_H
#define MSF_SWEEP_H

#include "attach/measure/fitness_law.h"
#include "attach/measure/lives.h"

enum {
    MSF_ORDINARY,
    MSF_SET_APART, /* initial items, if they have a law of fitness of their own */
    MSF_KINDS
};

typedef struct msf_item_kind {
    bool has_fitness; /* else all are equally fit */
    msf_fitness_law law;
    msf_fitness_sums sums;
} msf_item_kind;

/* A sweep of a sample reads one run of lives in every MSF_THINNING, and counts it that many times.
 */
static constexpr size_t MSF_THINNING = 8;
static constexpr size_t MSF_SAMPLED_RUN = 32;

/* With fewer sampled items for each era, a sample was found to cost more than it saves. */
static constexpr size_t MSF_FEWEST_AN_ERA = 64;

static inline bool msf_is_worth_sampling(const msf_lives *lives)
{
    return lives->length - lives->initial_items >=
           MSF_THINNING * MSF_FEWEST_AN_ERA * lives->calendar.eras;
}

/* The first items are never thinned, since the early eras depend on them alone. */
static inline bool msf_is_thinned(const msf_lives *lives, const msf_life_block *block)
{
    return block->first > lives->initial_items;
}

typedef struct msf_sweep {
    const msf_lives *lives;
    uint32_t workers;

    double *factors; /* laid out as the lives' tables are */
    bool sets_initial_apart, is_of_sample;
    msf_item_kind kinds[MSF_KINDS];
    bool has_age; /* else the factors of the spans are taken to be 1 */

    double *expected;  /* attachments for each factor: minus the derivative by its logarithm */
    double *fitness;   /* if it is not NULL, it gets each life's, times the factor of its entry */
    double *exposures; /* likewise, without that factor, for lives that have fitness */

    double *remaining; /* the integral of the eras' factors from the start of each to the end */
    double *sums;      /* those of each block */
} msf_sweep;

/* Returns false if memory runs out. Release the sweep in either case. */
bool msf_sweep_start(msf_sweep *self, const msf_lives *lives, uint32_t workers);

void msf_sweep_run(msf_sweep *self);

void msf_sweep_release(msf_sweep *self);

#endif
