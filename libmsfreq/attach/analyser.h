/* The analyser's settings. */
#ifndef MSF_ANALYSER_H
#define MSF_ANALYSER_H

#include "base/progress.h"

enum {
    MSF_MOST_RULE_POINTS = 1000,
    MSF_MOST_WINDOWS = 50
};

/* The causes of growth besides degree. Each set of them is one explanation. */
enum {
    MSF_BY_FITNESS = 1,
    MSF_BY_AGE = 2,
    MSF_BY_BOTH = MSF_BY_FITNESS | MSF_BY_AGE,
    MSF_EXPLANATIONS = 4,
    MSF_BY_ANY = MSF_EXPLANATIONS /* as a setting: whichever the data support */
};

/* A time as the user wrote it. Which reading applies depends on the events. */
typedef struct msf_time_limit {
    bool is_set;
    double number;  /* NaN if it is a date */
    double seconds; /* since 1970; NaN unless it is a date or could be a year */
} msf_time_limit;

struct msfreq_analyser {
    uint64_t jmin;
    size_t points; /* m */
    double linear_tolerance;
    unsigned causes;
    msf_time_limit since, until;
    size_t windows;
    uint32_t threads;
    msf_progress progress;
};

#endif
