/* Whether a model describes a table, in its head and its tail alike.
 *
 * Let C be the number of items at or above a value, and M the number that the model expects. The
 * tail factor is the largest C / M where C is at least 20, or M / max(C, 1) where M is. A model
 * describes the data if that is at most 2 and its KS distance is at most 0.05, or 1.36 / sqrt(N) if
 * that is more. */
#ifndef MSF_MISFIT_H
#define MSF_MISFIT_H

#include "domain/ks.h"

/* Fewer items than this say too little about a ratio. */
#define MSF_ENOUGH_ITEMS 20.0

typedef struct msf_misfit {
    double ks, log_tail_factor;
    double miss; /* the worse of the two, as a multiple of what is allowed: up to 1 describes */
} msf_misfit;

static inline double msf_ks_allowed(double items)
{
    return fmax(0.05, 1.36 / sqrt(items));
}

static inline bool msf_describes(msf_misfit misfit)
{
    return misfit.miss <= 1;
}

/* Orders the fits that do not describe. Ties in real values can give them all one KS distance, and
 * then the tail decides. */
static inline double msf_misfit_rank(msf_misfit misfit)
{
    return misfit.miss +
           (misfit.miss > 1 && isfinite(misfit.miss) ? 1e-5 * misfit.log_tail_factor : 0);
}

/* `table` has the rows in the model's range, and `tails` is from msf_ks_tails. Measuring stops as
 * soon as the miss is known to be over `limit`. A model without probabilities has NaN distances and
 * an infinite miss. */
msf_misfit msf_measure_misfit(msf_table table, const double *tails, const msfreq_model *model,
                              double limit);

#endif
