/* What the likelihood loses where a few items at a time share most of the links.
 *
 * The eras' factors are fitted freely, so they take up part of the fitness of whichever items are
 * active. Fitness then seems to vary less than it does, and the rest passes for degree. The true
 * likelihood integrates over those factors. By Laplace's method that adds -log(det(1 - K)) / 2,
 * where K is the share of the eras' information that unknown fitness removes. */
#ifndef MSF_CROWDING_H
#define MSF_CROWDING_H

#include "attach/measure/fitness_law.h"
#include "attach/measure/lives.h"

/* Returns that term for the items born in the log or for the initial ones, and adds its slope by
 * each parameter of their law of fitness, all times `weight`. */
double msf_crowding_term(const msf_lives *lives, bool of_initial, const double *parameters,
                         bool is_mixed, double weight, double *slopes);

/* The term above is right if links come at a pace of their own, and items only compete for them.
 * If each item draws its own links, a fit one also hurries the clock. In simulated logs it then
 * takes this many times the term. */
static constexpr double MSF_MOST_CROWDING_WEIGHT = 3;

/* From 1 to that, by how closely the pace of the links follows the sum of the items' rates.
 * `factors` are those of a fit with ageing. */
double msf_crowding_weight(const msf_lives *lives, const msfreq_events *events,
                           const double *factors);

#endif
