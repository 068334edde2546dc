/* Reading a bootstrap: its p-value, and its intervals. */
#include "base/memory.h"
#include "infer/bootstrap.h"
#include "infer/replicates.h"

#include <math.h>
#include <string.h>

void msfreq_bootstrap_free(msfreq_bootstrap *bootstrap)
{
    if (bootstrap)
        free(bootstrap->further);
    free(bootstrap);
}

const msfreq_fit *msfreq_bootstrap_fit(const msfreq_bootstrap *bootstrap)
{
    return bootstrap ? &bootstrap->fit : nullptr;
}

static msf_replicate_count count_of(const msfreq_bootstrap *bootstrap, msfreq_bootstrap_part part)
{
    if (bootstrap && part == MSFREQ_BOOTSTRAP_GOODNESS)
        return bootstrap->goodness;
    if (bootstrap && part == MSFREQ_BOOTSTRAP_INTERVALS)
        return bootstrap->intervals;
    return (msf_replicate_count){};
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
    const msfreq_model *model = &bootstrap->fit.estimate.model;
    return msf_choice_parameters(model->family, model->real, bootstrap->resampled,
                                 bootstrap->intervals.fitted, name, values, error);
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
