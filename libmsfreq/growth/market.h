/* The settings of a market. */
#ifndef MSF_MARKET_H
#define MSF_MARKET_H

#include "base/progress.h"

struct msfreq_market {
    double *appeals; /* NULL for the default, in which they fall evenly from item to item */
    size_t items;
    uint64_t worlds, visitors, seed;
    double feedback;
    uint32_t threads;
    msf_progress progress;
};

#endif
