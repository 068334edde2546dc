#include "domain/row_mass.h"

#include "numeric/vector_math.h"

#include <math.h>

/* Within this much change in z and in log g, three nodes are exact to rounding. */
static constexpr double NEARLY_LEVEL = 0.03;

double msf_probability_between(const msfreq_model *model, uint64_t first, uint64_t last)
{
    if (last < first)
        return 0;
    const msf_range range = msf_model_range(model);
    const double low = msf_range_x(range, first);
    const double width = model->real ? msf_range_x(range, last) - low : (double)(last - first) + 1;
    if (width < NEARLY_LEVEL * low && (model->real || width >= 2) && !model->family->pieces) {
        /* Gaussian quadrature, whose nodes and weights for whole numbers tend to those for an
         * interval. */
        const double graininess = model->real ? 0 : 1 / (width * width);
        const double square = (3 - 7 * graininess) / 20, outer = (1 - graininess) / (24 * square);
        const double middle = low + (model->real ? width : width - 1) / 2,
                     reach = width * sqrt(square);
        const double x[4] = {middle - reach, middle, middle + reach, middle};
        double z[4], logs[4];
        msf_log_all(x, 4, z);
        msf_model_log_values(model, x, z, 4, logs);
        if (fabs(logs[0] - logs[1]) + fabs(logs[2] - logs[1]) < NEARLY_LEVEL &&
            fabs(logs[0] + logs[2] - 2 * logs[1]) < NEARLY_LEVEL * NEARLY_LEVEL) {
            for (size_t i = 0; i < 4; i++)
                logs[i] -= model->log_mass;
            msf_exp_all(logs, 4, logs);
            return width * (logs[1] + outer * (logs[0] + logs[2] - 2 * logs[1]));
        }
    }
    return exp(msf_model_log_sum(model, first, last) - model->log_mass);
}

double msf_row_log_mass(msf_table table, size_t row, const msfreq_model *model)
{
    const uint64_t first = table.degrees[row], last = msf_row_end(table, row, model);
    if (first == last && model->real)
        return -INFINITY;
    return first == last ? msf_model_log_shape(model, first)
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
