#include "analysis/growth/growth_views.h"

#include "base/memory.h"

static void tabulate_fitness(msf_measured_growth *self, const msfreq_kernel *kernel)
{
    double least = INFINITY, most = 0, counts[MSF_FITNESS_POINTS] = {};
    for (size_t i = 0; i < kernel->item_count; i++) {
        least = MSF_MIN(least, kernel->items[i].fitness);
        most = MSF_MAX(most, kernel->items[i].fitness);
    }
    const double step = fmax(log(most / least), 1e-9) / (MSF_FITNESS_POINTS - 1);
    for (size_t i = 0; i < kernel->item_count; i++)
        counts[(size_t)fmin(log(kernel->items[i].fitness / least) / step,
                            MSF_FITNESS_POINTS - 1)]++;
    double above = (double)kernel->item_count;
    for (size_t i = 0; i < MSF_FITNESS_POINTS; above -= counts[i++])
        if (counts[i] > 0)
            self->fitness[self->fitness_length++] = (msf_point){
                .x = least * exp(step * (double)i), .y = above / (double)kernel->item_count};
}

msf_measured_growth *msf_measured_growth_new(const msfreq_kernel *kernel)
{
    msf_measured_growth *self = calloc(1, sizeof *self);
    if (!self)
        return nullptr;
    self->snapshot.dataset = msf_dataset_hold(kernel->snapshot);
    self->kernel = *kernel;
    self->kernel.items = nullptr;
    self->kernel.long_keys = nullptr;
    msfreq_kernel_intervals(kernel, MSF_GROWTH_CONFIDENCE, self->lower, self->upper, kernel->length,
                            nullptr);
    tabulate_fitness(self, kernel);
    return self;
}

static void release(void *source)
{
    msfreq_dataset_free(((msf_measured_growth *)source)->snapshot.dataset);
    free(source);
}

/* The power is drawn through the middle of the attachments: events give only its slope. */
static void add_power(const msfreq_kernel *kernel, msfreq_view *view)
{
    const double exponent = msfreq_kernel_exponent(kernel);
    double log_scale = 0;
    for (const msf_kernel_bin *bin = kernel->bins; bin < kernel->bins + kernel->length; bin++)
        log_scale += (double)bin->attachments / (double)kernel->attachments *
                     (log(bin->rate) - exponent * log(bin->degree));
    msf_view_series *power =
        msf_view_add(view, MSFREQ_SERIES_GUIDE, 2, "j^{a}, a = %.2f", exponent);
    for (size_t i = 0; power && i < 2; i++) {
        const double x = kernel->bins[i ? kernel->length - 1 : 0].degree;
        power->points[i] = (msf_point){.x = x, .y = exp(log_scale + exponent * log(x))};
    }
}

static msfreq_status fill_attachment(const void *source, msfreq_view *view, msfreq_error *error)
{
    const msf_measured_growth *self = source;
    const msf_kernel_bin *bins = self->kernel.bins;
    const size_t length = self->kernel.length;
    view->x_label = "degree, j";
    view->y_label = "attachment rate";
    msf_view_series *series = msf_view_add(view, MSFREQ_SERIES_ESTIMATE, length, "measured A_{j}");
    for (size_t i = 0; series && i < length; i++)
        series->points[i] =
            (msf_point){bins[i].degree, bins[i].rate, self->lower[i], self->upper[i]};
    series = msf_view_add(view, MSFREQ_SERIES_STEPS, length, "snapshot δ_{j}");
    if (!series)
        return MSF_NO_MEMORY(error);
    series->length = 0;
    for (size_t i = 0; i < length; i++)
        if (bins[i].snapshot_rate > 0)
            series->points[series->length++] =
                (msf_point){.x = bins[i].degree, .y = bins[i].snapshot_rate};
    MSF_TRY(msf_population_add_model(&self->snapshot, MSFREQ_ATTACHMENT_RATE, view, error));
    add_power(&self->kernel, view);
    return MSFREQ_OK;
}

static msfreq_status fill_fitness(const void *source, msfreq_view *view, msfreq_error *)
{
    const msf_measured_growth *self = source;
    view->x_label = "expected fitness, η";
    view->y_label = "share of items with fitness ≥ η";
    msf_view_series *series =
        msf_view_add(view, MSFREQ_SERIES_STEPS, self->fitness_length, "items");
    if (series)
        msf_copy_out(series->points, self->fitness, self->fitness_length, sizeof *self->fitness);
    return MSFREQ_OK;
}

static msfreq_status fill_ageing(const void *source, msfreq_view *view, msfreq_error *)
{
    const msfreq_kernel *kernel = &((const msf_measured_growth *)source)->kernel;
    const msf_ageing_point *points = kernel->findings.ageing;
    const size_t length = kernel->findings.ageing_length;
    view->x_label = kernel->has_dates   ? "age in seconds"
                    : kernel->has_times ? "age"
                                        : "age in events";
    view->y_label = "rate, relative to the youngest";
    msf_view_series *series = msf_view_add(view, MSFREQ_SERIES_ESTIMATE, length, "measured");
    for (size_t i = 0; series && i < length; i++) {
        const double y = points[i].observed;
        const double factor = exp(MSF_DEVIATIONS_AT_95 / sqrt(points[i].attachments));
        series->points[i] = (msf_point){points[i].age, y, y / factor, y * factor};
    }
    series = msf_view_add(view, MSFREQ_SERIES_CURVE, length, "fitted curve");
    for (size_t i = 0; series && i < length; i++)
        series->points[i] = (msf_point){.x = points[i].age, .y = points[i].rate};
    return MSFREQ_OK;
}

static msfreq_status fill_windows(const void *source, msfreq_view *view, msfreq_error *)
{
    const msfreq_kernel *kernel = &((const msf_measured_growth *)source)->kernel;
    const size_t count = kernel->findings.window_count;
    view->x_label = kernel->has_dates ? "year" : kernel->has_times ? "time" : "event";
    view->y_label = "exponent, a";
    view->linear_x = view->linear_y = true;
    const double unit = kernel->has_dates ? 365.2425 * 86400 : 1,
                 start = kernel->has_dates ? 1970 : 0;
    msf_view_series *series = msf_view_add(view, MSFREQ_SERIES_ESTIMATE, count, "each window");
    for (size_t i = 0; series && i < count; i++) {
        const msf_time_window *window = &kernel->findings.windows[i];
        series->points[i] =
            (msf_point){start + (window->start + window->end) / 2 / unit, window->exponent.value,
                        window->exponent.lower, window->exponent.upper};
    }
    series = msf_view_add(view, MSFREQ_SERIES_GUIDE, 2, "whole period");
    for (size_t i = 0; series && i < 2; i++)
        series->points[i] =
            (msf_point){.x = start + (i ? kernel->last_time : kernel->first_time) / unit,
                        .y = msfreq_kernel_exponent(kernel)};
    return MSFREQ_OK;
}

msf_views msf_growth_views(msf_measured_growth *self)
{
    const msf_findings *findings = &self->kernel.findings;
    const struct {
        bool is_offered;
        msf_view_maker maker;
    } all[MSF_MOST_GROWTH_VIEWS] = {
        {true,
         {"attachment", "The measured kernel, beside the rule that the final snapshot implies.",
          fill_attachment}},
        {true, {"counts", MSF_COUNTS_CAPTION, msf_population_counts}},
        {true, {"ccdf", MSF_CCDF_CAPTION, msf_population_ccdf}},
        {self->fitness_length,
         {"fitness", "How the items' expected fitness is distributed.", fill_fitness}},
        {findings->ageing_length,
         {"ageing", "How an item's rate changes with its age.", fill_ageing}},
        {findings->window_count, {"windows", "The exponent over time.", fill_windows}}};
    msf_views views = {self->makers, 0, self, release};
    for (size_t i = 0; i < MSF_LENGTH(all); i++)
        if (all[i].is_offered)
            self->makers[views.count++] = all[i].maker;
    return views;
}
