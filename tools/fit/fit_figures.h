/* An analysis as figures. */
#ifndef FIT_FIGURES_H
#define FIT_FIGURES_H

#include "fit/analysis.h"

figure fit_figure(const analysis *self, view shown);

#endif
