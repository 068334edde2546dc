/* Events in the order of time. */
#ifndef MSF_EVENTS_H
#define MSF_EVENTS_H

#include "data/count/numbering.h"
#include "data/events/sightings.h"

#include <string.h>

struct msfreq_events {
    msf_numbering numbering; /* holds the keys of the items */
    uint32_t *entries; /* twice the number of an item, plus 1 for the last event of a moment */
    double *times;     /* NULL if there are none, or they were not kept */
    double earliest, latest; /* if there are times */
    bool *is_removal;        /* whether an event takes 1 from a degree; NULL if none does */
    size_t length, removals;
    size_t numbers; /* every item's number is below this */
    uint64_t moments;
    bool has_times, has_dates;
    msf_sightings
        sightings; /* at the other end of a directed link; without pages if there is none */
    msf_budget budget;

    /* No item got one of the `gap` numbers from `gap_start` on, so those
     * above them have been moved down. */
    uint32_t gap_start, gap;
};

/* No events yet, or NULL if memory has run out. The numbering takes the first two arguments. */
msfreq_events *msf_events_new(unsigned sides, uint64_t small_numbers, uint64_t memory_limit);

/* Allocates the arrays, once `length` and `removals` are known. */
msfreq_status msf_events_make_room(msfreq_events *events, bool keeps_times, msfreq_error *error);

/* Writes the key of every number. Long keys last as long as the events. */
void msf_events_list_keys(const msfreq_events *events, msf_key *keys);

/* When an item was first seen at the other end of a link, or infinity. There are sightings. */
double msf_events_first_seen(const msfreq_events *events, size_t number);

/* The start of the first moment from `first` on that is later than `time`, or else `end`. */
size_t msf_events_after(const msfreq_events *events, size_t first, size_t end, double time);

/* Where there are no times, the events themselves are the clock. */
static inline double msf_event_time(const msfreq_events *events, size_t event)
{
    return events->times ? events->times[event] : (double)event;
}

static inline bool msf_event_removes(const msfreq_events *events, size_t event)
{
    return events->is_removal && events->is_removal[event];
}

/* The first event after the moment that `event` belongs to. */
static inline size_t msf_moment_end(const msfreq_events *events, size_t event)
{
    while (events->entries[event] % 2 == 0)
        event++;
    return event + 1;
}

/* Times are held as 64-bit ranks that sort as they do. Below 2^52 a rank keeps 52 bits of a real
 * number. From there to 2^63, which covers nanoseconds since 1970, it keeps an integer exactly. */
#define MSF_EXACT_TIMES_FROM (UINT64_C(1) << 52)
#define MSF_TOP_BIT (UINT64_C(1) << 63)

static inline uint64_t msf_rank_of_real(double time)
{
    uint64_t bits;
    time += 0; /* -0 is 0 */
    memcpy(&bits, &time, sizeof bits);
    return (bits & MSF_TOP_BIT ? ~bits : bits | MSF_TOP_BIT) >> 1;
}

static inline uint64_t msf_rank_of_integer(uint64_t time)
{
    return time < MSF_EXACT_TIMES_FROM ? msf_rank_of_real((double)(int64_t)time)
                                       : time | MSF_TOP_BIT;
}

static inline double msf_time_of_rank(uint64_t rank)
{
    if (rank & MSF_TOP_BIT)
        return (double)(int64_t)(rank ^ MSF_TOP_BIT);
    const uint64_t bits = rank << 1 & MSF_TOP_BIT ? rank << 1 ^ MSF_TOP_BIT : ~(rank << 1 | 1);
    double time;
    memcpy(&time, &bits, sizeof time);
    return time;
}

#endif
