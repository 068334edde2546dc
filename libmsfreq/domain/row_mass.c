#include "domain/row_mass.h"

#include <math.h>

double msf_row_log_mass(msf_table table, size_t row, const msfreq_model *model)
{
    const uint64_t first = table.degrees[row], last = msf_row_end(table, row, model);
    return first == last && !model->real ? msf_model_log_shape(model, first)
                                         : msf_model_log_sum(model, first, last);
}

size_t msf_row_log_probabilities(msf_table table, size_t start, const msfreq_model *model,
                                 double *logs)
{
    const size_t count = MSF_MIN(table.rows - start, MSF_BATCH),
                 exact = msf_table_exact(table).rows;
    const double log_unit = model->real ? log(msf_range_unit(msf_model_range(model))) : 0;
    msf_model_log_shapes(model, table.degrees + start, count, logs);
    const double log_scale = model->log_mass + log_unit;
    for (size_t i = 0; i < count; i++)
        logs[i] -= log_scale;
    for (size_t row = MSF_MAX(start, exact); row < start + count; row++)
        logs[row - start] = msf_row_log_mass(table, row, model) - model->log_mass;
    return count;
}

double msf_log_likelihood(msf_table table, const msfreq_model *model)
{
    double sum = 0;
    for (size_t start = 0; start < table.rows; start += MSF_BATCH) {
        double logs[MSF_BATCH];
        const size_t count = msf_row_log_probabilities(table, start, model, logs);
        for (size_t i = 0; i < count; i++)
            sum += (double)table.counts[start + i] * logs[i];
    }
    return sum;
}
