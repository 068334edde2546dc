/* The plots of msfreq simulate and msfreq growth. */
#ifndef GROWTH_FIGURES_H
#define GROWTH_FIGURES_H

#include "growth/measurement.h"
#include "growth/simulation.h"

/* The population beside its limit or, with --follow, the items' degrees over time. */
figure simulation_figure(const simulation *self);

/* The measured kernel beside the snapshot's rule, or else the snapshot beside its fit. */
figure measurement_figure(const measurement *self, view shown);

#endif
