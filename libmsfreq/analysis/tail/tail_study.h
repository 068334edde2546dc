/* Everything that the analysis of a tail finds out, and the class that it gives. */
#ifndef MSF_TAIL_STUDY_H
#define MSF_TAIL_STUDY_H

#include "data/dataset.h"
#include "tail/double_bootstrap.h"
#include "tail/exponent.h"

enum {
    MSF_LIKELIHOOD_INDEX = MSF_INDEX_ESTIMATORS,
    MSF_TAIL_ESTIMATES,
    MSF_FEWEST_FOR_TAIL = 50,
    MSF_FEWEST_VALUES_FOR_TAIL = 4
};

extern const char *const msf_tail_estimate_names[MSF_TAIL_ESTIMATES];

typedef struct msf_tail_estimate {
    double xi, lower, upper; /* NaN if there is none */
    double items, threshold;
} msf_tail_estimate;

typedef enum msf_tail_class {
    MSF_TAIL_UNKNOWN,
    MSF_TAIL_LIGHT,
    MSF_TAIL_HARDLY_POWER_LAW,
    MSF_TAIL_POWER_LAW_OR_LOG_NORMAL,
    MSF_TAIL_POWER_LAW
} msf_tail_class;

typedef struct msf_tail_study {
    msfreq_dataset *dataset;
    uint64_t replicates;
    double reach;         /* of the intervals, in standard errors */
    msf_hill_curve curve; /* empty if the data are too few */
    msf_tail_estimate estimates[MSF_TAIL_ESTIMATES];
    /* Small values speak for a log-normal, and against one. Either may be NaN. */
    double log_normal_better_p, log_normal_worse_p;
    msf_tail_class class;
    bool log_normal_is_better, infinite_variance;
} msf_tail_study;

/* `items` is as msfreq_fitter_analyse_tail takes it. Free the study even after a failure. */
msfreq_status msf_tail_study_new(const msfreq_fitter *fitter, const msfreq_dataset *dataset,
                                 uint64_t items, msf_tail_study **study, msfreq_error *error);
void msf_tail_study_free(void *study);

#endif
