/* The views of measured growth, and what an analysis keeps to compute them from. */
#ifndef MSF_GROWTH_VIEWS_H
#define MSF_GROWTH_VIEWS_H

#include "analysis/analysis.h"
#include "analysis/growth/population_views.h"
#include "attach/measure/kernel.h"

enum {
    MSF_FITNESS_POINTS = 200,
    MSF_MOST_GROWTH_VIEWS = 6
};

typedef struct msf_measured_growth {
    msf_modelled_population snapshot; /* it has a model only if that has a rule */
    msfreq_kernel kernel;             /* a copy, without its items */
    double lower[MSF_MOST_KERNEL_BINS], upper[MSF_MOST_KERNEL_BINS];
    size_t fitness_length;
    msf_point fitness[MSF_FITNESS_POINTS]; /* the share of items at or above each */
    msf_view_maker makers[MSF_MOST_GROWTH_VIEWS];
} msf_measured_growth;

/* Returns NULL if memory has run out. The snapshot has no model yet. */
msf_measured_growth *msf_measured_growth_new(const msfreq_kernel *kernel);

/* The views that its findings allow. They own `self`. */
msf_views msf_growth_views(msf_measured_growth *self);

#endif
