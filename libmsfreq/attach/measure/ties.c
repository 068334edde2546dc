#include "attach/measure/ties.h"

#include "base/random.h"

#include <math.h>

/* Below either of these, simulated logs give the same exponent by both readings. */
/* Of log degree, behind that of links that came in turn. */
static constexpr double LEAST_LAG = 0.003;
static constexpr double LEAST_EARLY_SHARE = 0.002; /* of links, that join an item's first */

/* Where no item gains links at the moment of its birth, the moments are the steps of the process
 * itself, and not a rounding of its times. */
bool msf_times_are_coarse(const msf_biographies *biographies, const msf_history *history)
{
    const msfreq_events *events = history->events;
    if (!events->times || events->moments == events->length)
        return false;
    double lag = 0, early = 0;
    for (size_t item = 0; item < biographies->length; item++) {
        msf_encounter met = msf_before_encounters(biographies, history, item);
        while (msf_next_encounter(biographies, history, &met)) {
            const double choices = met.attachments - met.echoes;
            if (choices > 1)
                lag += choices * log1p((choices - 1) / 2 / MSF_MAX(met.degree, 1));
            if (met.degree == 0 && met.attachments == 0 && met.degree_after > 1)
                early += met.degree_after - 1;
        }
    }
    const double choices = biographies->clock[history->end];
    return lag > LEAST_LAG * choices && early > LEAST_EARLY_SHARE * choices;
}

/* Each event takes a random place among those of its moment so far, and moves the one that was
 * there to the end. The biographies' order makes that the same for any order of rows. */
static void deal_events(const msf_biographies *biographies, uint32_t *dealt, msfreq_events *untied)
{
    msf_random random;
    msf_random_start(&random, 0, 0);
    for (const msf_biography *item = biographies->items;
         item < biographies->items + biographies->length; item++)
        for (size_t place = item->start; place < item[1].start; place++) {
            const size_t moment = biographies->moments[place], last = moment + dealt[moment]++;
            const size_t event = moment + (size_t)msf_random_below(&random, last - moment + 1);
            untied->entries[last] = untied->entries[event];
            untied->entries[event] = 2 * item->number + 1;
            if (!untied->is_removal)
                continue;
            untied->is_removal[last] = untied->is_removal[event];
            untied->is_removal[event] = biographies->is_removal[place];
        }
}

/* The last moment is taken to be as long as the one before it. */
static void spread_times(const msfreq_events *events, msfreq_events *untied)
{
    double width = 0;
    for (size_t moment = 0, end; moment < untied->length; moment = end) {
        end = msf_moment_end(events, moment);
        width = end < untied->length ? events->times[end] - events->times[moment] : width;
        for (size_t event = moment; event < end; event++)
            untied->times[event] =
                events->times[moment] + width * ((double)(event - moment) / (double)(end - moment));
    }
}

msfreq_status msf_untie(const msf_biographies *biographies, const msf_history *history,
                        msfreq_events *untied, msfreq_error *error)
{
    const msfreq_events *events = history->events;
    memcpy(untied, events, sizeof *untied);
    untied->moments = untied->length = history->end;
    untied->entries = msf_allocate_zeroed(untied->length + 1, sizeof *untied->entries);
    untied->times = msf_allocate(untied->length, sizeof *untied->times);
    untied->is_removal =
        events->is_removal ? msf_allocate_zeroed(untied->length, sizeof(bool)) : nullptr;
    uint32_t *dealt = msf_allocate_zeroed(untied->length, sizeof *dealt);
    const bool has_room =
        dealt && untied->entries && untied->times && (untied->is_removal || !events->is_removal);
    if (has_room) {
        deal_events(biographies, dealt, untied);
        spread_times(events, untied);
    }
    free(dealt);
    return has_room ? MSFREQ_OK : MSF_NO_MEMORY(error);
}

void msf_untied_release(msfreq_events *untied)
{
    free(untied->entries);
    free(untied->times);
    free(untied->is_removal);
}
