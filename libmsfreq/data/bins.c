#include "data/bins.h"

#include <math.h>
#include <stdlib.h>

void msfreq_bins_free(msfreq_bins *bins)
{
    free(bins);
}

uint64_t msfreq_bins_length(const msfreq_bins *bins)
{
    return bins ? bins->length : 0;
}

msfreq_status msfreq_bins_edges(const msfreq_bins *bins, double *lower, double *upper,
                                uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(bins);
    MSF_REQUIRE_CAPACITY(capacity, bins->length);
    for (size_t i = 0; lower && i < bins->length; i++)
        lower[i] = bins->at[i].lower;
    for (size_t i = 0; upper && i < bins->length; i++)
        upper[i] = bins->at[i].upper;
    return MSFREQ_OK;
}

msfreq_status msfreq_bins_counts(const msfreq_bins *bins, uint64_t *counts, uint64_t capacity,
                                 msfreq_error *error)
{
    MSF_REQUIRE_POINTER(bins);
    MSF_REQUIRE_CAPACITY(capacity, bins->length);
    for (size_t i = 0; counts && i < bins->length; i++)
        counts[i] = bins->count_unit == 1
                        ? bins->at[i].items
                        : (uint64_t)round((double)bins->at[i].items * bins->count_unit);
    return MSFREQ_OK;
}

msfreq_status msfreq_bins_points(const msfreq_bins *bins, double *degrees, double *densities,
                                 uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(bins);
    MSF_REQUIRE_CAPACITY(capacity, bins->length);
    for (size_t i = 0; degrees && i < bins->length; i++)
        degrees[i] = bins->at[i].x;
    for (size_t i = 0; densities && i < bins->length; i++)
        densities[i] = (double)bins->at[i].items * bins->count_unit / bins->at[i].width;
    return MSFREQ_OK;
}

msfreq_status msfreq_bins_attachment_rates(const msfreq_bins *bins, double *rates,
                                           uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(bins);
    MSF_REQUIRE_CAPACITY(capacity, bins->length);
    for (size_t i = 0; rates && i < bins->length; i++)
        rates[i] = bins->at[i].passed / (double)bins->at[i].items;
    return MSFREQ_OK;
}
