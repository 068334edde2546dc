/* The sizes past which a request is taken for a mistake. */
#ifndef MSF_LIMITS_H
#define MSF_LIMITS_H

#include "base/error.h"

#define MSF_MOST_LINKS 1e12
#define MSF_MOST_KEPT_ITEMS 4e9  /* their numbers fit in 32 bits */
#define MSF_MOST_INDIVIDUALS 1e9 /* each takes up to 112 bytes */
#define MSF_MOST_PAGE_LINKS 1e4
#define MSF_MOST_START_NODES 1e6
#define MSF_MOST_MARKET_ITEMS 1e7
#define MSF_MOST_MARKET_CELLS 1e8
#define MSF_MOST_VISITS 1e11
#define MSF_LARGEST_POWER 16.0 /* MSF_MOST_LINKS to this power is far from overflow */

static inline msfreq_status msf_check_limit(double wanted, double limit, const char *what,
                                            msfreq_error *error)
{
    if (wanted <= limit)
        return MSFREQ_OK;
    return MSF_FAIL(error, MSFREQ_ERROR_LIMIT, "%.15g %s is past the limit of %g", wanted, what,
                    limit);
}

#endif
