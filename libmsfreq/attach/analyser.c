#include "attach/analyser.h"

#include "attach/attachment.h"
#include "base/threads.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

msfreq_analyser *msfreq_analyser_new(void)
{
    msfreq_analyser *analyser = malloc(sizeof *analyser);
    if (analyser)
        *analyser = (msfreq_analyser){.jmin = 20, .points = 50, .linear_tolerance = 0.05};
    return analyser;
}

void msfreq_analyser_free(msfreq_analyser *analyser)
{
    free(analyser);
}

msfreq_status msfreq_analyser_set_jmin(msfreq_analyser *analyser, uint64_t jmin,
                                       msfreq_error *error)
{
    MSF_REQUIRE_POINTER(analyser);
    MSF_REQUIRE(jmin >= 2, "jmin must be at least 2, not %" PRIu64, jmin);
    analyser->jmin = jmin;
    return MSFREQ_OK;
}

msfreq_status msfreq_analyser_set_points(msfreq_analyser *analyser, uint64_t points,
                                         msfreq_error *error)
{
    MSF_REQUIRE_POINTER(analyser);
    MSF_REQUIRE(points >= MSF_RULE_COEFFICIENTS && points <= MSF_MOST_RULE_POINTS,
                "the number of points must be from %d to %d, not %" PRIu64, MSF_RULE_COEFFICIENTS,
                MSF_MOST_RULE_POINTS, points);
    analyser->points = points;
    return MSFREQ_OK;
}

msfreq_status msfreq_analyser_set_linear_tolerance(msfreq_analyser *analyser, double tolerance,
                                                   msfreq_error *error)
{
    MSF_REQUIRE_POINTER(analyser);
    MSF_REQUIRE(tolerance >= 0 && isfinite(tolerance),
                "the tolerance must be finite and at least 0, not %g", tolerance);
    analyser->linear_tolerance = tolerance;
    return MSFREQ_OK;
}

msfreq_status msfreq_analyser_set_threads(msfreq_analyser *analyser, uint32_t threads,
                                          msfreq_error *error)
{
    MSF_REQUIRE_POINTER(analyser);
    return msf_threads_set(&analyser->threads, threads, error);
}

msfreq_status msfreq_analyser_set_progress(msfreq_analyser *analyser, msfreq_progress_fn progress,
                                           void *context, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(analyser);
    analyser->progress = (msf_progress){progress, context};
    return MSFREQ_OK;
}

msfreq_status msfreq_analyser_analyse_model(const msfreq_analyser *analyser,
                                            const msfreq_model *model, uint64_t max_degree,
                                            msfreq_attachment **attachment, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(attachment);
    MSF_REQUIRE_POINTER(analyser);
    MSF_REQUIRE_POINTER(model);
    msfreq_attachment rule;
    MSF_TRY(msf_derive_rule(analyser, model, max_degree, &rule, error));
    *attachment = malloc(sizeof rule);
    if (!*attachment)
        return MSF_NO_MEMORY(error);
    **attachment = rule;
    return MSFREQ_OK;
}

msfreq_status msfreq_analyser_analyse(const msfreq_analyser *analyser, const msfreq_fit *fit,
                                      msfreq_attachment **attachment, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(attachment);
    MSF_REQUIRE_POINTER(fit);
    return msfreq_analyser_analyse_model(analyser, msfreq_fit_model(fit),
                                         msfreq_fit_max_degree(fit), attachment, error);
}
