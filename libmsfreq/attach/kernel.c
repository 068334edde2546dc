#include "attach/kernel.h"

#include "base/memory.h"
#include "numeric/special.h"

#include <math.h>
#include <stdlib.h>

void msfreq_kernel_free(msfreq_kernel *kernel)
{
    if (kernel)
        msfreq_dataset_free(kernel->snapshot);
    free(kernel);
}

double msfreq_kernel_exponent(const msfreq_kernel *kernel)
{
    return kernel ? kernel->exponent : NAN;
}

double msfreq_kernel_standard_error(const msfreq_kernel *kernel)
{
    return kernel ? kernel->standard_error : NAN;
}

uint64_t msfreq_kernel_attachments(const msfreq_kernel *kernel)
{
    return kernel ? kernel->attachments : 0;
}

const msfreq_dataset *msfreq_kernel_snapshot(const msfreq_kernel *kernel)
{
    return kernel ? kernel->snapshot : NULL;
}

uint64_t msfreq_kernel_length(const msfreq_kernel *kernel)
{
    return kernel ? kernel->length : 0;
}

#define PUT(array, index, value) ((array) ? (void)((array)[index] = (value)) : (void)0)

msfreq_status msfreq_kernel_bins(const msfreq_kernel *kernel, uint64_t *first, uint64_t *last,
                                 uint64_t *attachments, uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(kernel);
    MSF_REQUIRE_CAPACITY(capacity, kernel->length);
    for (size_t i = 0; i < kernel->length; i++) {
        PUT(first, i, kernel->bins[i].first);
        PUT(last, i, kernel->bins[i].last);
        PUT(attachments, i, kernel->bins[i].attachments);
    }
    return MSFREQ_OK;
}

msfreq_status msfreq_kernel_rates(const msfreq_kernel *kernel, double *degrees, double *rates,
                                  uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(kernel);
    MSF_REQUIRE_CAPACITY(capacity, kernel->length);
    for (size_t i = 0; i < kernel->length; i++) {
        PUT(degrees, i, kernel->bins[i].degree);
        PUT(rates, i, kernel->bins[i].rate);
    }
    return MSFREQ_OK;
}

msfreq_status msfreq_kernel_intervals(const msfreq_kernel *kernel, double confidence, double *lower,
                                      double *upper, uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(kernel);
    MSF_REQUIRE(confidence > 0 && confidence < 1, "the confidence must be between 0 and 1, not %g",
                confidence);
    MSF_REQUIRE_CAPACITY(capacity, kernel->length);
    const double deviations = -msf_normal_quantile((1 - confidence) / 2);
    for (size_t i = 0; i < kernel->length; i++) {
        const msf_kernel_bin *bin = &kernel->bins[i];
        const double factor =
            bin->information > 0 ? exp(deviations / sqrt(bin->information)) : INFINITY;
        PUT(lower, i, bin->rate / factor);
        PUT(upper, i, bin->rate * factor);
    }
    return MSFREQ_OK;
}

msfreq_status msfreq_kernel_snapshot_rates(const msfreq_kernel *kernel, double *rates,
                                           uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(kernel);
    MSF_REQUIRE_CAPACITY(capacity, kernel->length);
    for (size_t i = 0; i < kernel->length; i++)
        PUT(rates, i, kernel->bins[i].snapshot_rate);
    return MSFREQ_OK;
}

/* Weighted least squares, in one pass that keeps the sums centred. */
static double log_slope(const msfreq_kernel *kernel, const uint64_t *degrees, const double *rates)
{
    double weight = 0, x_mean = 0, y_mean = 0, xx = 0, xy = 0;
    for (size_t i = 0; i < kernel->length; i++) {
        if (!(rates[i] > 0))
            continue;
        const double attachments = (double)kernel->bins[i].attachments;
        const double dx = log((double)degrees[i]) - x_mean, dy = log(rates[i]) - y_mean;
        const double share = attachments / (weight + attachments);
        xx += weight * share * dx * dx;
        xy += weight * share * dx * dy;
        x_mean += share * dx;
        y_mean += share * dy;
        weight += attachments;
    }
    return xx > 0 ? xy / xx : NAN;
}

msfreq_status msfreq_kernel_model_rates(const msfreq_kernel *kernel, const msfreq_model *model,
                                        double *rates, uint64_t capacity, double *exponent,
                                        msfreq_error *error)
{
    MSF_REQUIRE_POINTER(kernel);
    MSF_REQUIRE_POINTER(model);
    MSF_REQUIRE_CAPACITY(capacity, kernel->length);
    uint64_t degrees[MSF_MOST_KERNEL_BINS] = {0};
    double found[MSF_MOST_KERNEL_BINS];
    for (size_t i = 0; i < kernel->length; i++)
        degrees[i] = (uint64_t)llround(kernel->bins[i].degree);
    MSF_TRY(msfreq_model_evaluate(model, MSFREQ_ATTACHMENT_RATE, degrees, kernel->length, found,
                                  error));
    for (size_t i = 0; i < kernel->length; i++)
        if (degrees[i] < msfreq_model_xmin(model) || degrees[i] > msfreq_model_xmax(model))
            found[i] = NAN;
    msf_copy_out(rates, found, kernel->length, sizeof *found);
    PUT(exponent, 0, log_slope(kernel, degrees, found));
    return MSFREQ_OK;
}
