#include "analysis/growth/population_views.h"

#include "data/dataset.h"

double msf_items_in_model(const msf_modelled_population *population)
{
    if (!population->has_model)
        return 0;
    return (double)msf_table_items(
        msf_table_range(population->dataset->table, population->model.xmin, MSF_NO_END));
}

msfreq_status msf_population_add_model(const msf_modelled_population *population,
                                       msfreq_quantity quantity, msfreq_view *view,
                                       msfreq_error *error)
{
    if (population->is_shifted)
        view->x_label = "in-links + 1, j";
    const double items = msf_items_in_model(population);
    if (items == 0)
        return MSFREQ_OK;
    const double scale = quantity == MSFREQ_PMF    ? items
                         : quantity == MSFREQ_CCDF ? items / (double)population->dataset->items
                                                   : 1;
    const msf_table table = population->dataset->table;
    return msf_view_add_model(view, &population->model, quantity, scale,
                              msf_table_value(table, table.rows - 1), error);
}

static msf_table table_of(const msf_modelled_population *population)
{
    return population->dataset->table;
}

msfreq_status msf_population_counts(const void *source, msfreq_view *view, msfreq_error *error)
{
    MSF_TRY(msf_view_counts(view, table_of(source), nullptr, error));
    return msf_population_add_model(source, MSFREQ_PMF, view, error);
}

msfreq_status msf_population_ccdf(const void *source, msfreq_view *view, msfreq_error *error)
{
    msf_view_ccdf(view, table_of(source));
    return msf_population_add_model(source, MSFREQ_CCDF, view, error);
}

msfreq_status msf_population_attachment(const void *source, msfreq_view *view, msfreq_error *error)
{
    MSF_TRY(msf_view_attachment(view, table_of(source), nullptr, error));
    return msf_population_add_model(source, MSFREQ_ATTACHMENT_RATE, view, error);
}
