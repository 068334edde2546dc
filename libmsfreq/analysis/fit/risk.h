/* How likely a very large item is, and how large a rare one is, under each model that the data
 * cannot rule out. Models that agree on the data differ most beyond them, so no one of them is
 * enough. */
#ifndef MSF_RISK_H
#define MSF_RISK_H

#include "analysis/fit/study.h"

typedef struct msf_risk_figure {
    double estimate; /* NaN if it cannot be given */
    msf_interval interval;
} msf_risk_figure;

typedef struct msf_model_risks {
    const msf_outcome *outcome;
    msf_risk_figure
        chances[MSF_MOST_RISKS]; /* that one item is at least each value of `exceeded` */
    msf_risk_figure quantiles[MSF_MOST_RISKS]; /* in the data's own units */
} msf_model_risks;

typedef struct msf_risks {
    size_t length; /* 0 if none was asked for */
    msf_model_risks at[MSF_MOST_FAMILIES];
} msf_risks;

msfreq_status msf_find_risks(const msf_study *study, msf_risks *risks, msfreq_error *error);

/* The chance under a fit that one of all the items is at least `key`. Outside the fitted range, the
 * data stand in for the model. */
double msf_chance_from(const msf_study *study, const msfreq_model *model, double items_in_range,
                       uint64_t key);

/* The share of the population that the table has. A class that starts at 0 cannot be fitted, but
 * its items count in a risk. */
double msf_share_kept(const msf_study *study);

#endif
