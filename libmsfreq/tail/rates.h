/* How many items a population has at each rate of being seen, as the rarest items of a sample show
 * it.
 *
 * An item of rate λ is seen a Poisson(λ) number of times. The logarithm of the number of items is a
 * smooth function of log λ, fitted by likelihood with a penalty on its curvature. Where the sample
 * is silent, at the lowest rates, it therefore goes on as a power law. */
#ifndef MSF_RATES_H
#define MSF_RATES_H

#include "base/progress.h"
#include "data/table.h"

enum {
    MSF_RATES = 53,
    MSF_PENALTIES = 7
};

typedef double msf_rate_matrix[MSF_RATES][MSF_RATES];

/* The fit under one penalty. */
typedef struct msf_rate_fit {
    double log_items[MSF_RATES];
    msf_rate_matrix factor; /* Cholesky's, of the inverse of their covariance */
    double log_evidence;
    double dispersion; /* how many times the Poisson variance the residuals have, and at least 1 */
} msf_rate_fit;

typedef struct msf_population {
    double singles; /* the items seen once */
    double unit;    /* how many items a fitted one stands for; 0 if no item is rare */
    double best_evidence;
    size_t length;
    msf_rate_fit fits[MSF_PENALTIES];
} msf_population;

/* Fails only if it is cancelled. */
msfreq_status msf_fit_population(msf_table table, const msf_progress *progress,
                                 msf_population *population, msfreq_error *error);

typedef struct msf_forecast {
    double items, lower, upper;
} msf_forecast;

/* The items that are not in the sample, but would be if it grew to `scale` > 1 times its size. The
 * interval reaches `z` standard errors each way. */
msf_forecast msf_new_items(const msf_population *population, double scale, double z);

#endif
