/* The fitter's settings. */
#ifndef MSF_SETTINGS_H
#define MSF_SETTINGS_H

#include "base/progress.h"
#include "data/bins.h"
#include "domain/domain.h"

enum {
    MSF_MOST_RISKS = 16
};

/* A limit of the range: a whole degree or, if `value` is not 0, a value in the data's own units. */
typedef struct msf_limit {
    uint64_t degree;
    double value;
} msf_limit;

typedef struct msf_number_list {
    size_t length;
    double at[MSF_MOST_RISKS];
} msf_number_list;

struct msfreq_fitter {
    msfreq_method method;
    msfreq_binner binner;
    bool constrained, paper;
    bool searches;                      /* for xmin, from `xmin` to `highest_xmin` */
    msf_limit xmin, highest_xmin, xmax; /* 0 leaves each open */
    uint64_t seed;
    uint32_t threads;
    msf_progress progress;

    /* For a whole analysis. */
    size_t family_count; /* 0 for the usual ones */
    msfreq_family families[MSF_MOST_FAMILIES];
    uint64_t replicates;
    uint32_t parts;
    double level;
    msf_number_list exceeded, quantiles;
};

/* The settings as they apply to one dataset, with every choice made and the limits as its keys. */
typedef struct msf_plan {
    const struct msf_estimator *estimator;
    const msf_domain *domain;
    msfreq_binner binner;
    bool constrained, searches;
    bool trusts_whole_numbers;         /* it never takes them for rounded values */
    uint64_t xmin, highest_xmin, xmax; /* the last two may be MSF_UNBOUNDED */
    uint64_t seed;
    uint32_t threads;
    msf_progress progress;
} msf_plan;

#endif
