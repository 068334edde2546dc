/* Events from a caller's arrays. */
#include "base/memory.h"
#include "data/events/recorder.h"

#include <math.h>

/* `second` is NULL if a row has one end. */
static msfreq_status record_arrays(msf_recorder *recorder, const uint64_t *first,
                                   const uint64_t *second, const double *times, uint64_t length,
                                   msfreq_error *error)
{
    uint64_t ranks[MSF_NUMBERED_AT_ONCE];
    for (uint64_t start = 0; start < length; start += MSF_LENGTH(ranks)) {
        const msf_event_rows rows = {
            .length = (size_t)MSF_MIN(length - start, MSF_LENGTH(ranks)),
            .ends = {{.integers = first + start}, {.integers = second ? second + start : nullptr}},
            .times = times ? ranks : nullptr};
        for (size_t i = 0; times && i < rows.length; i++) {
            MSF_REQUIRE(isfinite(times[start + i]), "a time must be finite, not %g",
                        times[start + i]);
            ranks[i] = msf_rank_of_real(times[start + i]);
        }
        MSF_TRY(msf_recorder_add(recorder, 0, &rows, error));
    }
    return MSFREQ_OK;
}

static msfreq_status make_events(const uint64_t *first, const uint64_t *second, unsigned ends,
                                 const double *times, uint64_t length, msfreq_events **events,
                                 msfreq_error *error)
{
    msf_recorder *recorder =
        msf_recorder_new((msf_recorder_plan){.workers = 1,
                                             .ends = ends,
                                             .sees_other_end = second && ends == 1 && times,
                                             .has_times = times,
                                             .small_numbers = 4 * length});
    if (!recorder)
        return MSF_NO_MEMORY(error);
    msfreq_status status = record_arrays(recorder, first, second, times, length, error);
    if (status == MSFREQ_OK)
        status = msf_recorder_finish(recorder, events, error);
    msf_recorder_free(recorder);
    return status;
}

msfreq_status msfreq_events_from_items(const uint64_t *items, const double *times, uint64_t length,
                                       msfreq_events **events, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(events);
    MSF_REQUIRE_ARRAY(items, length);
    return make_events(items, nullptr, 1, times, length, events, error);
}

msfreq_status msfreq_events_from_links(const uint64_t *sources, const uint64_t *targets,
                                       const double *times, uint64_t length, msfreq_events **events,
                                       msfreq_error *error)
{
    MSF_REQUIRE_RESULT(events);
    MSF_REQUIRE_ARRAY(sources, length);
    MSF_REQUIRE_ARRAY(targets, length);
    return make_events(sources, targets, 2, times, length, events, error);
}

msfreq_status msfreq_events_from_directed_links(const uint64_t *sources, const uint64_t *targets,
                                                const double *times, uint64_t length,
                                                msfreq_events **events, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(events);
    MSF_REQUIRE_ARRAY(sources, length);
    MSF_REQUIRE_ARRAY(targets, length);
    return make_events(targets, sources, 1, times, length, events, error);
}
