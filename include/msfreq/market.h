/**
 * msfreq_market - replaying history in parallel worlds
 *
 * Every world starts with the same items, none of them yet chosen. Each visitor chooses one item,
 * in proportion to appeal * (1 + times chosen in that world)^feedback. With feedback, early luck
 * lasts: the outcome is more unequal, and differs more from world to world.
 */
#ifndef MSFREQ_MARKET_H
#define MSFREQ_MARKET_H

#include "analysis.h"
#include "worlds.h"

typedef struct msfreq_market msfreq_market;

/**
 * Returns a market of 48 items whose appeal falls evenly from 2 to 1, with 8 worlds of 1000
 * visitors, feedback 1 and seed 1.
 */
MSFREQ_API msfreq_market *msfreq_market_new(void);

/** Returns a copy of all the settings, or NULL if memory has run out. Since 0.2.0. */
MSFREQ_API msfreq_market *msfreq_market_copy(const msfreq_market *market);

/** Releases `market`. */
MSFREQ_API void msfreq_market_free(msfreq_market *market);

/**
 * Sets the items: from 1 to 10 million of them, each with an appeal from 1e-50 to 1e50. The
 * appeals are copied. If they are NULL, appeal falls evenly from 2 to 1.
 */
MSFREQ_API msfreq_status msfreq_market_set_items(msfreq_market *market, const double *appeals,
                                                 uint64_t length, msfreq_error *error);

/** Sets the number of worlds, at least 1. */
MSFREQ_API msfreq_status msfreq_market_set_worlds(msfreq_market *market, uint64_t worlds,
                                                  msfreq_error *error);

/** Sets the number of visitors to each world, at least 1. */
MSFREQ_API msfreq_status msfreq_market_set_visitors(msfreq_market *market, uint64_t visitors,
                                                    msfreq_error *error);

/** Sets the strength of feedback, up to 16. 0 turns it off, and 1 is linear. */
MSFREQ_API msfreq_status msfreq_market_set_feedback(msfreq_market *market, double feedback,
                                                    msfreq_error *error);

/** Sets the seed. A world's history does not depend on how many others there are. */
MSFREQ_API msfreq_status msfreq_market_set_seed(msfreq_market *market, uint64_t seed,
                                                msfreq_error *error);

/** Sets how many worlds may run at once, up to 1024; by default 0, one a processor. */
MSFREQ_API msfreq_status msfreq_market_set_threads(msfreq_market *market, uint32_t threads,
                                                   msfreq_error *error);

/** Sets a callback that follows a run in worlds, and can cancel it. NULL removes it. */
MSFREQ_API msfreq_status msfreq_market_set_progress(msfreq_market *market,
                                                    msfreq_progress_fn progress, void *context,
                                                    msfreq_error *error);

/**
 * Runs every world. The caller frees the result. A visit costs the logarithm of the number of
 * items. More than 10^11 visits, or 10^8 items, over all worlds is `MSFREQ_ERROR_LIMIT`.
 */
MSFREQ_API msfreq_status msfreq_market_run(const msfreq_market *market, msfreq_worlds **worlds,
                                           msfreq_error *error);

/**
 * Runs every world with its feedback and again without, and makes what `msfreq simulate market`
 * shows, which the caller frees. It has no views. The choices of each item in each world are listed
 * only if `with_choices` is non-zero. Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_market_analyse(const msfreq_market *market, int32_t with_choices,
                                               msfreq_analysis **analysis, msfreq_error *error);

#endif
