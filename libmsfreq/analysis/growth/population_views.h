/* Views of a grown or measured population, beside the model that should describe it. */
#ifndef MSF_POPULATION_VIEWS_H
#define MSF_POPULATION_VIEWS_H

#include "analysis/data_views.h"
#include "model/model.h"

/* The views below take this as their source, or a struct that starts with it. */
typedef struct msf_modelled_population {
    msfreq_dataset *dataset;
    bool is_shifted; /* its degrees are in-links + 1 */
    bool has_model;
    msfreq_model model;
} msf_modelled_population;

/* The items in the model's range. */
double msf_items_in_model(const msf_modelled_population *population);

msfreq_status msf_population_counts(const void *source, msfreq_view *view, msfreq_error *error);
msfreq_status msf_population_ccdf(const void *source, msfreq_view *view, msfreq_error *error);
msfreq_status msf_population_attachment(const void *source, msfreq_view *view, msfreq_error *error);

/* Adds the model's `quantity`, if there is a model with items in its range. */
msfreq_status msf_population_add_model(const msf_modelled_population *population,
                                       msfreq_quantity quantity, msfreq_view *view,
                                       msfreq_error *error);

#endif
