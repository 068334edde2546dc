/* Figures of a dataset, to which a caller may add models. */
#ifndef DATA_FIGURES_H
#define DATA_FIGURES_H

#include "plot/plot_options.h"

#include <msfreq.h>

enum {
    CURVE_POINTS = 160
};

/* Whole degrees, evenly spaced on a logarithmic axis. */
typedef struct degree_grid {
    size_t length;
    uint64_t degrees[CURVE_POINTS];
} degree_grid;

degree_grid grid_between(uint64_t first, uint64_t last);

/* The counts, the CCDF or the model-free attachment rule. A NULL binner is the default one. */
figure data_figure(const msfreq_dataset *dataset, const msfreq_binner *binner, view shown);

/* Adds `scale` times a model's `quantity`, from its xmin to `last`. */
series *add_model_curve(figure *self, const msfreq_model *model, msfreq_quantity quantity,
                        double scale, uint64_t last);

#endif
