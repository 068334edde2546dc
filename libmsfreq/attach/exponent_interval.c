/* The bootstrap interval of the attachment exponent ν. */
#include "attach/attachment.h"
#include "base/memory.h"
#include "base/threads.h"
#include "infer/bootstrap.h"
#include "infer/replicates.h"

#include <math.h>

typedef struct analysis {
    const msfreq_analyser *analyser;
    const msfreq_bootstrap *bootstrap;
    double *exponents;
} analysis;

static msfreq_status analyse_replicate(void *context, uint64_t index, uint32_t, msfreq_error *)
{
    const analysis *self = context;
    const msfreq_fit *fit = &self->bootstrap->fit;
    msfreq_model model;
    msfreq_attachment rule;
    msf_bootstrap_model(self->bootstrap, index, &model);
    msf_model_find_moment(&model);
    const msfreq_status status =
        msf_derive_rule(self->analyser, &model, fit->largest, &rule, nullptr);
    self->exponents[index] = status == MSFREQ_OK ? rule.exponent : NAN;
    return MSFREQ_OK;
}

msfreq_status msfreq_analyser_exponent_interval(const msfreq_analyser *analyser,
                                                const msfreq_bootstrap *bootstrap, double level,
                                                double *lower, double *upper, uint64_t *used,
                                                msfreq_error *error)
{
    MSF_REQUIRE_POINTER(analyser);
    MSF_REQUIRE_POINTER(bootstrap);
    const size_t length = bootstrap->intervals.fitted;
    analysis self = {analyser, bootstrap, msf_allocate_zeroed(length, sizeof(double))};
    if (!self.exponents)
        return MSF_NO_MEMORY(error);
    msfreq_status status = msf_run_tasks(length, msf_threads_resolve(analyser->threads),
                                         analyse_replicate, &self, &analyser->progress, error);
    if (status == MSFREQ_OK)
        status =
            msf_percentile_interval(self.exponents, length, "nu", level, lower, upper, used, error);
    free(self.exponents);
    return status;
}
