#include "attach/analyser.h"

#include "base/threads.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    FEWEST_RULE_POINTS = 4 /* for a cubic */
};

msfreq_analyser *msfreq_analyser_new(void)
{
    return msfreq_analyser_copy(&(msfreq_analyser){
        .jmin = 20, .points = 50, .linear_tolerance = 0.05, .causes = MSF_BY_ANY, .windows = 1});
}

msfreq_analyser *msfreq_analyser_copy(const msfreq_analyser *analyser)
{
    msfreq_analyser *copy = analyser ? malloc(sizeof *copy) : nullptr;
    if (copy)
        *copy = *analyser;
    return copy;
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
    MSF_REQUIRE(points >= FEWEST_RULE_POINTS && points <= MSF_MOST_RULE_POINTS,
                "the number of points must be from %d to %d, not %" PRIu64, FEWEST_RULE_POINTS,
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
