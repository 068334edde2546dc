/* The analyser's settings. */
#ifndef MSF_ANALYSER_H
#define MSF_ANALYSER_H

#include "base/progress.h"

enum {
    MSF_MOST_RULE_POINTS = 1000
};

struct msfreq_analyser {
    uint64_t jmin;
    size_t points; /* m */
    double linear_tolerance;
    uint32_t threads;
    msf_progress progress;
};

#endif
