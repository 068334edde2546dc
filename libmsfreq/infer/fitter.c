#include "infer/fitter.h"

#include "base/threads.h"
#include "model/family.h"

#include <inttypes.h>
#include <stdlib.h>

msfreq_fitter *msfreq_fitter_new(void)
{
    msfreq_fitter *fitter = malloc(sizeof *fitter);
    if (fitter)
        *fitter = (msfreq_fitter){.method = MSFREQ_METHOD_AUTO,
                                  .binner = MSF_DEFAULT_BINNER,
                                  .constrained = true,
                                  .xmax = MSF_UNBOUNDED,
                                  .seed = 1};
    return fitter;
}

void msfreq_fitter_free(msfreq_fitter *fitter)
{
    free(fitter);
}

msfreq_status msfreq_fitter_set_method(msfreq_fitter *fitter, msfreq_method method,
                                       msfreq_error *error)
{
    MSF_REQUIRE_POINTER(fitter);
    MSF_REQUIRE((unsigned)method <= MSFREQ_METHOD_AUTO, "there is no method %d", (int)method);
    fitter->method = method;
    return MSFREQ_OK;
}

msfreq_method msfreq_fitter_method(const msfreq_fitter *fitter, const msfreq_family *families,
                                   uint64_t length)
{
    if (!fitter)
        return MSFREQ_LEAST_SQUARES;
    if (fitter->method != MSFREQ_METHOD_AUTO)
        return fitter->method;
    bool is_a_test = fitter->searches;
    for (size_t i = 0; families && i < length; i++)
        is_a_test |= families[i] >= MSFREQ_EXPONENTIAL && families[i] <= MSFREQ_POISSON;
    return is_a_test && !fitter->paper ? MSFREQ_LIKELIHOOD : MSFREQ_LEAST_SQUARES;
}

msfreq_status msfreq_fitter_set_binner(msfreq_fitter *fitter, const msfreq_binner *binner,
                                       msfreq_error *error)
{
    MSF_REQUIRE_POINTER(fitter);
    MSF_REQUIRE_POINTER(binner);
    fitter->binner = *binner;
    return MSFREQ_OK;
}

msfreq_status msfreq_fitter_set_constrained(msfreq_fitter *fitter, int32_t constrained,
                                            msfreq_error *error)
{
    MSF_REQUIRE_POINTER(fitter);
    fitter->constrained = constrained != 0;
    return MSFREQ_OK;
}

msfreq_status msfreq_fitter_set_paper(msfreq_fitter *fitter, int32_t paper, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(fitter);
    fitter->paper = paper != 0;
    return MSFREQ_OK;
}

msfreq_status msfreq_fitter_set_xmin(msfreq_fitter *fitter, uint64_t xmin, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(fitter);
    fitter->searches = false;
    fitter->xmin = xmin;
    return MSFREQ_OK;
}

msfreq_status msfreq_fitter_set_xmin_search(msfreq_fitter *fitter, uint64_t lowest,
                                            uint64_t highest, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(fitter);
    highest = highest ? highest : MSF_UNBOUNDED;
    MSF_REQUIRE(lowest <= highest, "the search for xmin from %" PRIu64 " to %" PRIu64 " is empty",
                lowest, highest);
    fitter->searches = true;
    fitter->xmin = lowest;
    fitter->highest_xmin = highest;
    return MSFREQ_OK;
}

msfreq_status msfreq_fitter_set_xmax(msfreq_fitter *fitter, uint64_t xmax, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(fitter);
    fitter->xmax = xmax ? xmax : MSF_UNBOUNDED;
    return MSFREQ_OK;
}

msfreq_status msfreq_fitter_set_seed(msfreq_fitter *fitter, uint64_t seed, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(fitter);
    fitter->seed = seed;
    return MSFREQ_OK;
}

msfreq_status msfreq_fitter_set_threads(msfreq_fitter *fitter, uint32_t threads,
                                        msfreq_error *error)
{
    MSF_REQUIRE_POINTER(fitter);
    return msf_threads_set(&fitter->threads, threads, error);
}

msfreq_status msfreq_fitter_set_progress(msfreq_fitter *fitter, msfreq_progress_fn progress,
                                         void *context, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(fitter);
    fitter->progress = (msf_progress){progress, context};
    return MSFREQ_OK;
}

msfreq_status msf_fitter_bin(const msfreq_fitter *fitter, msf_table table, msfreq_bins **bins,
                             msfreq_error *error)
{
    msfreq_binner binner = fitter->binner;
    if (fitter->paper)
        binner.rule = MSFREQ_BINS_PAPER;
    return msf_bin_table(&binner, table, bins, error);
}

msfreq_status msf_fitter_settle(const msfreq_fitter *fitter, const msfreq_family *families,
                                uint64_t length, msfreq_fitter *settled, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(fitter);
    MSF_REQUIRE(fitter->xmin <= fitter->xmax, "xmin %" PRIu64 " is above xmax %" PRIu64,
                fitter->xmin, fitter->xmax);
    *settled = *fitter;
    settled->method = msfreq_fitter_method(fitter, families, length);
    for (size_t i = 0; i < length; i++) {
        MSF_TRY(msf_family_check(families[i], error));
        MSF_REQUIRE(settled->method == MSFREQ_LIKELIHOOD ||
                        msf_family_of(families[i])->has_least_squares,
                    "%s is fitted by likelihood only", msfreq_family_name(families[i]));
    }
    return MSFREQ_OK;
}
