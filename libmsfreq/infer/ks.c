#include "infer/ks.h"

double *msf_ks_tails(msf_table table)
{
    double *tails = msf_allocate(table.rows + 1, sizeof *tails);
    if (!tails)
        return NULL;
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
    const uint64_t *degrees;
    size_t first;
} probed_model;

/* Subtracts the mass since the span began, a much shorter sum than the whole tail. */
static void probe_model(const void *context, const msf_ks_span *span, size_t row, double *at,
                        double *past)
{
    const probed_model *self = context;
    const msfreq_model *model = self->model;
    const uint64_t degree = self->degrees[row];
    const uint64_t from =
        span->first == self->first ? model->xmin : self->degrees[span->first - 1] + 1;
    *at = span->high - exp(msf_series_log_sum(&model->series, from, degree - 1) - model->log_mass);
    *past = *at - exp(msf_series_log_term(&model->series, (double)degree) - model->log_mass);
}

double msf_ks_of_model(msf_ks *ks, const uint64_t *degrees, const msfreq_model *model)
{
    const probed_model probed = {model, degrees, ks->first};
    return msf_ks_measure(ks, probe_model, &probed);
}

msfreq_status msf_ks_distance(msf_table table, const msfreq_model *model, double limit,
                              double *distance, msfreq_error *error)
{
    double *tails = msf_ks_tails(table);
    if (!tails)
        return MSF_NO_MEMORY(error);
    msf_ks ks = {tails, 0, table.rows, limit, table.rows / 2};
    *distance = msf_ks_of_model(&ks, table.degrees, model);
    free(tails);
    return MSFREQ_OK;
}
