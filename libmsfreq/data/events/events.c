#include "data/events/events.h"

#include "base/memory.h"

#include <math.h>

msfreq_events *msf_events_new(unsigned sides, uint64_t small_numbers, uint64_t memory_limit)
{
    msfreq_events *events = aligned_alloc(alignof(msfreq_events), sizeof *events);
    if (!events)
        return nullptr;
    *events = (msfreq_events){.budget.limit = memory_limit};
    msf_numbering_start(&events->numbering, sides, small_numbers, &events->budget);
    return events;
}

msfreq_status msf_events_make_room(msfreq_events *events, bool keeps_times, msfreq_error *error)
{
    const size_t room = events->length + 1;
    msf_budget *budget = &events->budget;
    if (keeps_times)
        MSF_TRY(msf_budget_allocate(budget, room * sizeof *events->times, &events->times, error));
    if (events->removals)
        MSF_TRY(msf_budget_allocate(budget, room * sizeof(bool), &events->is_removal, error));
    return msf_budget_allocate(budget, room * sizeof *events->entries, &events->entries, error);
}

void msfreq_events_free(msfreq_events *events)
{
    if (!events)
        return;
    const size_t room = events->length + 1;
    msf_budget_free(&events->budget, events->entries, room * sizeof *events->entries);
    msf_budget_free(&events->budget, events->times, room * sizeof *events->times);
    msf_budget_free(&events->budget, events->is_removal, room * sizeof(bool));
    msf_sightings_release(&events->sightings, &events->budget);
    msf_numbering_release(&events->numbering);
    free(events);
}

void msf_events_list_keys(const msfreq_events *events, msf_key *keys)
{
    const msf_numbering *numbering = &events->numbering;
    for (size_t number = 0; number < events->gap_start; number++)
        keys[number] = msf_integer_key(number / numbering->sides);
    msf_list_serial_keys(numbering, keys + events->gap_start);
}

double msf_events_first_seen(const msfreq_events *events, size_t number)
{
    if (number >= events->numbers)
        return INFINITY;
    const uint64_t rank = msf_first_sighting(
        &events->sightings, (uint32_t)number + (number >= events->gap_start ? events->gap : 0));
    return rank == MSF_NEVER_SEEN ? INFINITY : msf_time_of_rank(rank);
}

size_t msf_events_after(const msfreq_events *events, size_t first, size_t end, double time)
{
    size_t stride = 1;
    for (; stride < end - first && msf_event_time(events, first + stride) <= time; stride *= 2)
        first += stride;
    for (size_t last = MSF_MIN(first + stride, end); first < last;) {
        const size_t middle = first + (last - first) / 2;
        if (msf_event_time(events, middle) <= time)
            first = middle + 1;
        else
            last = middle;
    }
    return first ? msf_moment_end(events, first - 1) : 0;
}

uint64_t msfreq_events_length(const msfreq_events *events)
{
    return events ? events->length : 0;
}

uint64_t msfreq_events_moments(const msfreq_events *events)
{
    return events ? events->moments : 0;
}

int32_t msfreq_events_have_times(const msfreq_events *events)
{
    return events && events->has_times;
}
