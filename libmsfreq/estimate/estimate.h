/* Estimating one family on one range, by either method. Searches and replicates need no more. */
#ifndef MSF_ESTIMATE_H
#define MSF_ESTIMATE_H

#include "estimate/points.h"
#include "infer/fitter.h"
#include "model/model.h"

typedef struct msf_problem {
    const msfreq_fitter *fitter;
    msfreq_family family;
    uint64_t xmin;            /* xmax is the fitter's */
    msf_table table;          /* the rows in the range */
    const msf_points *points; /* the same for likelihood, or NULL if the caller has none */
    const double *guess;      /* coefficients from a similar problem, or NULL */
} msf_problem;

typedef struct msf_estimate {
    msfreq_model model; /* without its log_moment */
    msf_remark remark;
} msf_estimate;

#define MSF_UNIDENTIFIED                                                                           \
    ((msf_remark){MSFREQ_FIT_UNIDENTIFIED, "the data do not tell its parameters apart"})
#define MSF_NO_CUT_OFF                                                                             \
    ((msf_remark){MSFREQ_FIT_ON_BOUNDARY, "on the boundary be = 0: it has no cut-off"})

msfreq_status msf_solve(const msf_problem *problem, msf_estimate *estimate, msfreq_error *error);

/* Fails unless the rows are enough for the family. */
msfreq_status msf_problem_check(const msf_problem *problem, msfreq_error *error);

/* Whether a failure is the data's, so that other models, ranges or replicates can go on. */
static inline bool msf_is_degenerate(msfreq_status status)
{
    return status == MSFREQ_ERROR_TOO_FEW || status == MSFREQ_ERROR_NO_OPTIMUM ||
           status == MSFREQ_ERROR_NUMERIC;
}

#endif
