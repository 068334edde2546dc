/**
 * msfreq_worlds - how a market turned out in each of its worlds
 *
 * The result of `msfreq_market_run`. An item's share is the part of a world's visitors that chose
 * it. Each function that copies takes arrays with room for `capacity` values, and any may be NULL.
 */
#ifndef MSFREQ_WORLDS_H
#define MSFREQ_WORLDS_H

#include "error.h"

typedef struct msfreq_worlds msfreq_worlds;

/** Releases `worlds`. */
MSFREQ_API void msfreq_worlds_free(msfreq_worlds *worlds);

/** Returns the number of worlds. */
MSFREQ_API uint64_t msfreq_worlds_length(const msfreq_worlds *worlds);

/** Returns the number of items. */
MSFREQ_API uint64_t msfreq_worlds_items(const msfreq_worlds *worlds);

/** Copies how often each item was chosen in world number `world`, from 0. */
MSFREQ_API msfreq_status msfreq_worlds_choices(const msfreq_worlds *worlds, uint64_t world,
                                               uint64_t *choices, uint64_t capacity,
                                               msfreq_error *error);

/** Copies each world's Gini coefficient: 0 if all shares are equal, 1 - 1/items if one has all. */
MSFREQ_API msfreq_status msfreq_worlds_ginis(const msfreq_worlds *worlds, double *ginis,
                                             uint64_t capacity, msfreq_error *error);

/** Returns the mean of the Gini coefficients. */
MSFREQ_API double msfreq_worlds_inequality(const msfreq_worlds *worlds);

/**
 * Returns how far an item's share differs between two worlds, as a mean over all items and pairs
 * of worlds. With one world it is NaN.
 */
MSFREQ_API double msfreq_worlds_unpredictability(const msfreq_worlds *worlds);

/** Copies each item's appeal, and its mean share over the worlds. */
MSFREQ_API msfreq_status msfreq_worlds_shares(const msfreq_worlds *worlds, double *appeals,
                                              double *shares, uint64_t capacity,
                                              msfreq_error *error);

/** Copies each item's best and worst rank. A rank is 1 plus the number of items chosen more. */
MSFREQ_API msfreq_status msfreq_worlds_ranks(const msfreq_worlds *worlds, uint64_t *best,
                                             uint64_t *worst, uint64_t capacity,
                                             msfreq_error *error);

#endif
