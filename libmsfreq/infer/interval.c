/* Reading a bootstrap: its p-value, and its intervals. */
#include "base/memory.h"
#include "infer/bootstrap.h"

#include <math.h>
#include <string.h>

void msfreq_bootstrap_free(msfreq_bootstrap *bootstrap)
{
    free(bootstrap);
}

const msfreq_fit *msfreq_bootstrap_fit(const msfreq_bootstrap *bootstrap)
{
    return bootstrap ? &bootstrap->fit : NULL;
}

static msf_replicate_count count_of(const msfreq_bootstrap *bootstrap, msfreq_bootstrap_part part)
{
    if (bootstrap && part == MSFREQ_BOOTSTRAP_GOODNESS)
        return bootstrap->goodness;
    if (bootstrap && part == MSFREQ_BOOTSTRAP_INTERVALS)
        return bootstrap->intervals;
    return (msf_replicate_count){0};
}

uint64_t msfreq_bootstrap_replicates(const msfreq_bootstrap *bootstrap, msfreq_bootstrap_part part)
{
    return count_of(bootstrap, part).fitted;
}

uint64_t msfreq_bootstrap_degenerate(const msfreq_bootstrap *bootstrap, msfreq_bootstrap_part part)
{
    return count_of(bootstrap, part).degenerate;
}

double msfreq_bootstrap_p_value(const msfreq_bootstrap *bootstrap)
{
    if (!bootstrap || bootstrap->goodness.fitted == 0)
        return NAN;
    return (double)bootstrap->as_far / (double)bootstrap->goodness.fitted;
}

double msfreq_bootstrap_p_value_error(const msfreq_bootstrap *bootstrap)
{
    if (!bootstrap || bootstrap->goodness.fitted == 0)
        return NAN;
    /* One more of each outcome, so that a p-value of 0 is not taken to be certain. */
    const double trials = (double)bootstrap->goodness.fitted;
    const double share = ((double)bootstrap->as_far + 1) / (trials + 2);
    return sqrt(share * (1 - share) / trials);
}

msfreq_status msfreq_bootstrap_values(const msfreq_bootstrap *bootstrap, const char *name,
                                      double *values, uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(bootstrap);
    MSF_REQUIRE_POINTER(name);
    MSF_REQUIRE_ARRAY(values, bootstrap->intervals.fitted);
    MSF_REQUIRE_CAPACITY(capacity, bootstrap->intervals.fitted);
    if (strcmp(name, "xmin") != 0)
        return msf_choice_parameters(bootstrap->fit.model.family, bootstrap->resampled,
                                     bootstrap->intervals.fitted, name, values, error);
    for (size_t i = 0; i < bootstrap->intervals.fitted; i++)
        values[i] = (double)bootstrap->resampled[i].xmin;
    return MSFREQ_OK;
}

static int compare_values(const void *first, const void *second)
{
    const double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

msfreq_status msf_percentile_interval(double *values, size_t length, const char *name, double level,
                                      double *lower, double *upper, uint64_t *used,
                                      msfreq_error *error)
{
    MSF_REQUIRE_POINTER(lower);
    MSF_REQUIRE_POINTER(upper);
    MSF_REQUIRE(level > 0 && level < 1, "the level of an interval must be between 0 and 1, not %g",
                level);
    size_t kept = 0;
    for (size_t i = 0; i < length; i++)
        if (!isnan(values[i]))
            values[kept++] = values[i];
    if (used)
        *used = kept;
    if (kept < 2)
        return MSF_FAIL(error, MSFREQ_ERROR_TOO_FEW,
                        "too few replicates have a value of %s for an interval", name);
    qsort(values, kept, sizeof *values, compare_values);
    /* The k-th of n values has a share k / (n + 1) of the distribution below it, on average. */
    const size_t rank = MSF_MAX((size_t)((1 - level) / 2 * (double)(kept + 1) + 1e-9), 1);
    *lower = values[rank - 1];
    *upper = values[kept - rank];
    return MSFREQ_OK;
}

msfreq_status msfreq_bootstrap_interval(const msfreq_bootstrap *bootstrap, const char *name,
                                        double level, double *lower, double *upper, uint64_t *used,
                                        msfreq_error *error)
{
    MSF_REQUIRE_POINTER(bootstrap);
    const size_t length = bootstrap->intervals.fitted;
    double *values = msf_allocate_zeroed(length, sizeof *values);
    if (!values)
        return MSF_NO_MEMORY(error);
    msfreq_status status = msfreq_bootstrap_values(bootstrap, name, values, length, error);
    if (status == MSFREQ_OK)
        status = msf_percentile_interval(values, length, name, level, lower, upper, used, error);
    free(values);
    return status;
}
