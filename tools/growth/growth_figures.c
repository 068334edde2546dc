#include "growth/growth_figures.h"

#include "messages.h"
#include "plot/data_figures.h"

#include <inttypes.h>
#include <math.h>

/* `items` are those of the dataset that the model describes. */
static figure population_figure(const msfreq_dataset *dataset, const msfreq_model *model,
                                double items, view shown)
{
    figure made = data_figure(dataset, NULL, shown);
    const uint64_t last = msfreq_dataset_max_degree(dataset);
    if (!model || items == 0)
        return made;
    if (shown == VIEW_COUNTS)
        add_model_curve(&made, model, MSFREQ_PMF, items, last);
    else if (shown == VIEW_CCDF)
        add_model_curve(&made, model, MSFREQ_CCDF, items / (double)msfreq_dataset_items(dataset),
                        last);
    else
        add_model_curve(&made, model, MSFREQ_ATTACHMENT_RATE, 1, last);
    return made;
}

/* A logarithmic axis has no place for the times at which an item's degree is still 0. */
static figure trajectory_figure(const simulation *self)
{
    const simulate_options *options = self->options;
    const size_t count = options->followed_count;
    figure made = {.x_label = "step, t", .y_label = "degree"};
    for (size_t i = 0; i < count; i++) {
        series *curve =
            add_series(&made, CURVE, self->time_count, "item %" PRIu64, options->followed[i]);
        curve->ink = (unsigned)i;
        curve->length = 0;
        for (size_t t = 0; t < self->time_count; t++)
            if (self->trajectories[t * count + i] > 0)
                curve->points[curve->length++] = (point){
                    .x = (double)self->times[t], .y = (double)self->trajectories[t * count + i]};
    }
    return made;
}

figure simulation_figure(const simulation *self)
{
    if (self->options->followed)
        return trajectory_figure(self);
    msfreq_dataset *shifted;
    check(msfreq_dataset_shift(self->dataset, self->shift, &shifted, failure));
    figure made =
        population_figure(shifted, self->limit, self->items_in_limit, self->options->plot.shown);
    if (self->shift)
        made.x_label = "in-links + 1, j";
    msfreq_dataset_free(shifted);
    return made;
}

/* The power is drawn through the middle of the attachments: events give only its slope. */
static void add_power(figure *made, const measurement *self)
{
    const double exponent = msfreq_kernel_exponent(self->kernel);
    double log_scale = 0, weight = 0;
    for (size_t i = 0; i < self->length; i++) {
        if (!(self->rates[i] > 0))
            continue;
        log_scale +=
            (double)self->attachments[i] * (log(self->rates[i]) - exponent * log(self->degrees[i]));
        weight += (double)self->attachments[i];
    }
    series *power = add_series(made, GUIDE, 2, "j^{a}, a = %.2f", exponent);
    for (size_t i = 0; i < 2; i++) {
        const double x = self->degrees[i ? self->length - 1 : 0];
        power->points[i] = (point){.x = x, .y = exp(log_scale / weight + exponent * log(x))};
    }
}

figure measurement_figure(const measurement *self, view shown)
{
    const msfreq_dataset *snapshot = msfreq_kernel_snapshot(self->kernel);
    const msfreq_model *model = self->rule ? msfreq_fit_model(self->fit) : NULL;
    if (shown != VIEW_ATTACHMENT)
        return population_figure(snapshot, model, (double)msfreq_fit_items(self->fit), shown);
    figure made = {.x_label = "degree, j", .y_label = "attachment rate"};
    series *measured = add_series(&made, BINNED_POINTS, self->length, "measured A_{j}");
    series *implied = add_series(&made, BROAD_POINTS, self->length, "snapshot δ_{j}");
    implied->length = 0;
    for (size_t i = 0; i < self->length; i++) {
        measured->points[i] =
            (point){self->degrees[i], self->rates[i], self->lower[i], self->upper[i]};
        if (self->snapshot_rates[i] > 0)
            implied->points[implied->length++] =
                (point){.x = self->degrees[i], .y = self->snapshot_rates[i]};
    }
    if (model)
        add_model_curve(&made, model, MSFREQ_ATTACHMENT_RATE, 1,
                        msfreq_dataset_max_degree(snapshot));
    add_power(&made, self);
    return made;
}
