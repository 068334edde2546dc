#include "estimate/residuals.h"

#include "base/memory.h"
#include "numeric/linear.h"

#include <math.h>

size_t msf_bin_residuals(const msfreq_bins *bins, size_t start, const msf_term *term,
                         const double *c, double *residuals)
{
    const size_t count = MSF_MIN(bins->length - start, MSF_BATCH);
    double x[MSF_BATCH], z[MSF_BATCH];
    for (size_t i = 0; i < count; i++) {
        x[i] = bins->at[start + i].x;
        z[i] = bins->at[start + i].z;
    }
    if (count)
        term->log_values(c, x, z, count, residuals);
    for (size_t i = 0; i < count; i++)
        residuals[i] = bins->at[start + i].y - c[MSF_B0] - residuals[i];
    return count;
}

size_t msf_model_residuals(const msfreq_bins *bins, size_t start, const msfreq_model *model,
                           double *residuals)
{
    const size_t count = MSF_MIN(bins->length - start, MSF_BATCH);
    const double unit = model->real ? msf_range_unit(msf_model_range(model)) : 1,
                 log_unit = log(unit);
    double x[MSF_BATCH] = {}, z[MSF_BATCH] = {};
    for (size_t i = 0; i < count; i++) {
        x[i] = bins->at[start + i].x / unit;
        z[i] = bins->at[start + i].z - log_unit;
    }
    msf_model_log_values(model, x, z, count, residuals);
    for (size_t i = 0; i < count; i++)
        residuals[i] = bins->at[start + i].y + log_unit - model->c[MSF_B0] - residuals[i];
    return count;
}

msfreq_status msfreq_model_residuals(const msfreq_model *model, const msfreq_bins *bins,
                                     double *residuals, uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(model);
    MSF_REQUIRE_POINTER(bins);
    MSF_REQUIRE_POINTER(residuals);
    MSF_REQUIRE_CAPACITY(capacity, bins->length);
    for (size_t start = 0; start < bins->length; start += MSF_BATCH)
        msf_model_residuals(bins, start, model, residuals + start);
    return MSFREQ_OK;
}

double msf_residual_variance(const msfreq_bins *bins, const msf_term *term, const double *c,
                             double *mean)
{
    double first = 0, sum = 0, squares = 0, residuals[MSF_BATCH] = {};
    for (size_t start = 0; start < bins->length; start += MSF_BATCH) {
        const size_t count = msf_bin_residuals(bins, start, term, c, residuals);
        if (start == 0)
            first = residuals[0]; /* measured from it, a large common part cannot cancel */
        for (size_t i = 0; i < count; i++) {
            sum += residuals[i] - first;
            squares += (residuals[i] - first) * (residuals[i] - first);
        }
    }
    const double length = (double)bins->length, offset = sum / length;
    *mean = first + offset;
    return squares / length - offset * offset;
}

double msf_mean_square_error(const msfreq_bins *bins, const msf_term *term, const double *c)
{
    double mean, variance = msf_residual_variance(bins, term, c, &mean);
    return MSF_MAX(0, variance) + mean * mean;
}

double msf_nrmse(const msfreq_bins *bins, const msfreq_model *model)
{
    double lowest = INFINITY, highest = -INFINITY;
    for (size_t i = 0; i < bins->length; i++) {
        lowest = fmin(lowest, bins->at[i].y);
        highest = fmax(highest, bins->at[i].y);
    }
    double squares = 0, residuals[MSF_BATCH];
    for (size_t start = 0; start < bins->length; start += MSF_BATCH) {
        const size_t count = msf_model_residuals(bins, start, model, residuals);
        for (size_t i = 0; i < count; i++)
            squares += residuals[i] * residuals[i];
    }
    return sqrt(squares / (double)bins->length) / (highest > lowest ? highest - lowest : 1);
}

bool msf_regress(const msfreq_bins *bins, unsigned places, double *c)
{
    msf_regression regression;
    msf_regression_start(&regression, (size_t)__builtin_popcount(places));
    for (const msf_bin *bin = bins->at; bin < bins->at + bins->length; bin++) {
        const double z = bin->z, features[MSF_COEFFICIENTS] = {1, z, z * z, z * z * z, bin->x};
        double row[MSF_COEFFICIENTS], target = bin->y;
        for (size_t place = 0, used = 0; place < MSF_COEFFICIENTS; place++) {
            if (places & MSF_BIT(place))
                row[used++] = features[place];
            else
                target -= c[place] * features[place];
        }
        msf_regression_add(&regression, row, target);
    }
    double solution[MSF_COEFFICIENTS];
    const bool determined = msf_regression_solve(&regression, solution);
    for (size_t place = 0, used = 0; place < MSF_COEFFICIENTS; place++)
        if (places & MSF_BIT(place))
            c[place] = solution[used++];
    return determined;
}
