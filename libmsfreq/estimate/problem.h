/* Estimating one family on one range, by any method. Searches and replicates need no more. */
#ifndef MSF_PROBLEM_H
#define MSF_PROBLEM_H

#include "domain/misfit.h"
#include "estimate/grid.h"
#include "estimate/settings.h"

typedef struct msf_estimate {
    msfreq_model model; /* without its log_moment */
    msf_caveat caveat;
    double weighting; /* the power a of the weights; 0 for none */
} msf_estimate;

/* What solvers derive from the rows, each part on first use. Several families may share one. Start
 * it as {}. */
typedef struct msf_workspace {
    const msf_far_rows *far; /* NULL, or the last rows as a search has condensed them */
    uint64_t items;          /* 0 until they are counted */
    msf_evidence evidence;
    msf_grid *grid;
    double *tails;
} msf_workspace;

typedef struct msf_problem {
    const msf_plan *plan;
    const msf_family *family;
    msf_range range;
    msf_table table;          /* the rows to fit */
    size_t outlier_rows;      /* those after them in the range, which the fit leaves out */
    const double *guess;      /* coefficients from a similar problem, or NULL */
    const msf_estimate *like; /* NULL, or an estimate whose weighting and knots are to be kept */
    msf_workspace *work;
} msf_problem;

#define MSF_NO_CAVEAT ((msf_caveat){0, ""})
#define MSF_UNIDENTIFIED                                                                           \
    ((msf_caveat){MSFREQ_FIT_UNIDENTIFIED, "the data do not tell its parameters apart"})

/* Fails unless the rows are enough for the family. */
msfreq_status msf_problem_check(const msf_problem *problem, msfreq_error *error);

uint64_t msf_problem_items(const msf_problem *problem);

/* These last as long as the workspace, but weighted evidence only until it is next asked for. */
msfreq_status msf_problem_grid(const msf_problem *problem, msf_grid **grid, msfreq_error *error);
msfreq_status msf_problem_evidence(const msf_problem *problem, double weighting,
                                   const msf_evidence **evidence, msfreq_error *error);

/* Measures a model against all the rows in the range, outliers included. */
msfreq_status msf_problem_misfit(const msf_problem *problem, const msfreq_model *model,
                                 double limit, msf_misfit *misfit, msfreq_error *error);

/* Makes the model of coefficients `c`, scaled to the number of items. */
msfreq_status msf_problem_model(const msf_problem *problem, const double *c, size_t length,
                                msfreq_model *model, msfreq_error *error);

void msf_workspace_release(msf_workspace *work);

/* Whether a failure is the data's, so that other models, ranges or replicates can go on. */
static inline bool msf_is_degenerate(msfreq_status status)
{
    return status == MSFREQ_ERROR_TOO_FEW || status == MSFREQ_ERROR_NO_OPTIMUM ||
           status == MSFREQ_ERROR_NUMERIC;
}

#endif
