#include "domain/ks.h"

#include "domain/row_mass.h"

double *msf_ks_tails(msf_table table)
{
    double *tails = msf_allocate(table.rows + 1, sizeof *tails);
    if (!tails)
        return nullptr;
    uint64_t items = 0;
    tails[table.rows] = 0;
    for (size_t row = table.rows; row-- > 0;) {
        items += table.counts[row];
        tails[row] = (double)items;
    }
    return tails;
}

typedef struct probed_model {
    const msfreq_model *model;
    msf_table table;
    size_t first;
} probed_model;

/* Subtracts the mass since the span began, a much shorter sum than the whole tail. */
static void probe_model(const void *context, const msf_ks_span *span, size_t row, double *at,
                        double *past)
{
    const probed_model *self = context;
    const msfreq_model *model = self->model;
    const msf_table table = self->table;
    const uint64_t from =
        span->first == self->first ? model->xmin : msf_row_end(table, span->first - 1, model) + 1;
    *at = span->high - msf_probability_between(model, from, table.degrees[row] - 1);
    *past = *at - exp(msf_row_log_mass(table, row, model) - model->log_mass);
}

double msf_ks_of_model(msf_ks *ks, msf_table table, const msfreq_model *model)
{
    const probed_model probed = {model, table, ks->first};
    return msf_ks_measure(ks, probe_model, &probed);
}

msfreq_status msf_ks_distance(msf_table table, const msfreq_model *model, double limit,
                              double *distance, msfreq_error *error)
{
    double *tails = msf_ks_tails(table);
    if (!tails)
        return MSF_NO_MEMORY(error);
    msf_ks ks = {tails, 0, table.rows, limit, {table.rows / 2}};
    *distance = msf_ks_of_model(&ks, table, model);
    free(tails);
    return MSFREQ_OK;
}
