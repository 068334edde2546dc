/* Events in the order of time. */
#ifndef MSF_EVENTS_H
#define MSF_EVENTS_H

#include "data/count/budget.h"

#include <string.h>

/* Each entry is twice the number of an item, plus 1 if it is the last of its moment. */
struct msfreq_events {
    uint32_t *entries;
    size_t length;
    size_t numbers; /* every item's number is below this */
    uint64_t moments;
    bool has_times;
    msf_budget budget;
};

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

#endif
