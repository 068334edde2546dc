/* What is found when growth is explained by degree, fitness and age. */
#ifndef MSF_EXPLANATION_H
#define MSF_EXPLANATION_H

#include "attach/analyser.h"

#define MSF_GROWTH_CONFIDENCE 0.95
#define MSF_DEVIATIONS_AT_95 1.959963984540054
#define MSF_LARGEST_EXPONENT 16.0

typedef struct msf_exponent_estimate {
    double value, standard_error;
    double lower, upper; /* at 95% */
} msf_exponent_estimate;

typedef struct msf_explanation {
    bool is_fitted;
    bool is_bent;  /* its kernel is better left free than taken as a power */
    bool is_mixed; /* its fitness is better taken as a mixture of gammas than as one */
    bool is_rival; /* the data do not rule it out */
    msf_exponent_estimate exponent;
    double log_likelihood, bic; /* relative to those of a power of the degree alone */
    double fitness_spread;      /* the standard deviation of fitness over its mean, or 0 */
    double ageing_exponent;     /* b, if the rate falls about as age^-b; or 0 */
} msf_explanation;

typedef struct msf_time_window {
    double start, end; /* the times of its first and last events */
    uint64_t attachments;
    msf_exponent_estimate exponent;
} msf_time_window;

typedef struct msf_ageing_point {
    double age, rate; /* the rate is 1 at the first */
    double observed;  /* the rate times the attachments near that age over those expected */
    double attachments;
} msf_ageing_point;

enum {
    MSF_MOST_AGEING_POINTS = 64
};

typedef struct msf_findings {
    unsigned causes; /* those chosen */
    msf_explanation explanations[MSF_EXPLANATIONS];
    double lower, upper; /* of the exponent, under any explanation that is not ruled out */

    uint64_t echoes;    /* attachments that followed another in a burst, and so are no choices */
    double echo_margin; /* by which each end of the interval allows for doubt about those */

    bool has_own_ageing; /* the items do not all age alike, and the interval allows for that */

    bool has_coarse_times;
    double
        untied_exponent; /* if so, that of tied events in a random order; the interval covers it */

    bool is_average;     /* the exponents are averages over the windows, because those differ */
    size_t window_count; /* 0 if none were asked for, and the exponent is steady */
    msf_time_window windows[MSF_MOST_WINDOWS];
    double change_statistic, change_p_value;

    size_t ageing_length;
    msf_ageing_point ageing[MSF_MOST_AGEING_POINTS];
} msf_findings;

#endif
