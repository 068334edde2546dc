/* The fitter's setters. */
#include "base/threads.h"
#include "estimate/settings.h"
#include "infer/bootstrap.h"
#include "model/families/registry.h"

#include <inttypes.h>

msfreq_fitter *msfreq_fitter_new(void)
{
    msfreq_fitter *fitter = malloc(sizeof *fitter);
    if (fitter)
        *fitter = (msfreq_fitter){.method = MSFREQ_METHOD_AUTO,
                                  .binner = MSF_DEFAULT_BINNER,
                                  .constrained = true,
                                  .seed = 1,
                                  .level = 0.95};
    return fitter;
}

msfreq_fitter *msfreq_fitter_copy(const msfreq_fitter *fitter)
{
    msfreq_fitter *copy = fitter ? malloc(sizeof *copy) : nullptr;
    if (copy)
        *copy = *fitter;
    return copy;
}

void msfreq_fitter_free(msfreq_fitter *fitter)
{
    free(fitter);
}

msfreq_status msfreq_fitter_set_method(msfreq_fitter *fitter, msfreq_method method,
                                       msfreq_error *error)
{
    MSF_REQUIRE_POINTER(fitter);
    MSF_REQUIRE((unsigned)method <= MSFREQ_BALANCED, "there is no method %d", (int)method);
    fitter->method = method;
    return MSFREQ_OK;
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

static msf_limit degree_limit(uint64_t degree, bool is_upper)
{
    return (msf_limit){.degree = is_upper && degree == MSF_UNBOUNDED ? 0 : degree};
}

static msfreq_status value_limit(const char *name, double value, bool is_upper, msf_limit *limit,
                                 msfreq_error *error)
{
    MSF_REQUIRE(value == 0 || (value >= 1e-300 && (is_upper || isfinite(value))),
                "`%s` must be a positive number, not %g", name, value);
    *limit = (msf_limit){.value = isinf(value) ? 0 : value};
    return MSFREQ_OK;
}

msfreq_status msfreq_fitter_set_xmin(msfreq_fitter *fitter, uint64_t xmin, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(fitter);
    fitter->searches = false;
    fitter->xmin = degree_limit(xmin, false);
    return MSFREQ_OK;
}

msfreq_status msfreq_fitter_set_xmin_real(msfreq_fitter *fitter, double xmin, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(fitter);
    MSF_TRY(value_limit("xmin", xmin, false, &fitter->xmin, error));
    fitter->searches = false;
    return MSFREQ_OK;
}

msfreq_status msfreq_fitter_set_xmin_search(msfreq_fitter *fitter, uint64_t lowest,
                                            uint64_t highest, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(fitter);
    MSF_REQUIRE(!highest || lowest <= highest,
                "the search for xmin from %" PRIu64 " to %" PRIu64 " is empty", lowest, highest);
    fitter->searches = true;
    fitter->xmin = degree_limit(lowest, false);
    fitter->highest_xmin = degree_limit(highest, true);
    return MSFREQ_OK;
}

msfreq_status msfreq_fitter_set_xmin_search_real(msfreq_fitter *fitter, double lowest,
                                                 double highest, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(fitter);
    msf_limit low, high;
    MSF_TRY(value_limit("xmin", lowest, false, &low, error));
    MSF_TRY(value_limit("xmin", highest, true, &high, error));
    MSF_REQUIRE(highest == 0 || lowest <= highest,
                "the search for xmin from %.15g to %.15g is empty", lowest, highest);
    fitter->searches = true;
    fitter->xmin = low;
    fitter->highest_xmin = high;
    return MSFREQ_OK;
}

msfreq_status msfreq_fitter_set_xmax(msfreq_fitter *fitter, uint64_t xmax, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(fitter);
    fitter->xmax = degree_limit(xmax, true);
    return MSFREQ_OK;
}

msfreq_status msfreq_fitter_set_xmax_real(msfreq_fitter *fitter, double xmax, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(fitter);
    return value_limit("xmax", xmax, true, &fitter->xmax, error);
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

msfreq_status msfreq_fitter_set_families(msfreq_fitter *fitter, const msfreq_family *families,
                                         uint64_t length, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(fitter);
    MSF_REQUIRE_ARRAY(families, length);
    const msf_family *found[MSF_MOST_FAMILIES];
    MSF_TRY(msf_families_find(families, length, found, error));
    fitter->family_count = length;
    msf_copy_out(fitter->families, families, length, sizeof *families);
    return MSFREQ_OK;
}

msfreq_status msfreq_fitter_set_replicates(msfreq_fitter *fitter, uint64_t replicates,
                                           uint32_t parts, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(fitter);
    if (replicates)
        MSF_TRY(msf_check_bootstrap(replicates, parts, error));
    fitter->replicates = replicates;
    fitter->parts = replicates ? parts : 0;
    return MSFREQ_OK;
}

msfreq_status msfreq_fitter_set_level(msfreq_fitter *fitter, double level, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(fitter);
    MSF_REQUIRE(level > 0 && level < 1, "`level` must be between 0 and 1, not %g", level);
    fitter->level = level;
    return MSFREQ_OK;
}

/* Each number must be above 0 and below `bound`. */
static msfreq_status set_list(msf_number_list *list, const char *name, const double *numbers,
                              uint64_t length, double bound, msfreq_error *error)
{
    MSF_REQUIRE(numbers || length == 0, "the numbers for `%s` are NULL", name);
    if (length > MSF_MOST_RISKS)
        return MSF_FAIL(error, MSFREQ_ERROR_LIMIT, "`%s` takes at most %d numbers", name,
                        MSF_MOST_RISKS);
    for (size_t i = 0; i < length; i++)
        MSF_REQUIRE(numbers[i] > 0 && numbers[i] < bound,
                    "`%s` must be above 0 and below %g, not %g", name, bound, numbers[i]);
    list->length = length;
    msf_copy_out(list->at, numbers, length, sizeof *numbers);
    return MSFREQ_OK;
}

msfreq_status msfreq_fitter_set_exceed(msfreq_fitter *fitter, const double *values, uint64_t length,
                                       msfreq_error *error)
{
    MSF_REQUIRE_POINTER(fitter);
    return set_list(&fitter->exceeded, "exceed", values, length, 1e300, error);
}

msfreq_status msfreq_fitter_set_quantile(msfreq_fitter *fitter, const double *probabilities,
                                         uint64_t length, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(fitter);
    return set_list(&fitter->quantiles, "quantile", probabilities, length, 1, error);
}
