/* Maximum likelihood, with or without weights, by whichever solver a family names. */
#ifndef MSF_MAXIMISE_H
#define MSF_MAXIMISE_H

#include "estimate/problem.h"
#include "estimate/search.h"

/* `guess` may be NULL. */
msfreq_status msf_maximise(const msf_problem *problem, double weighting, const double *guess,
                           msf_estimate *estimate, msfreq_error *error);

typedef struct msf_likelihood {
    const msf_evidence *evidence;
    const msf_family *family;
} msf_likelihood;

/* For a family with a search: its cost is minus the log-likelihood of one item. */
msf_search_task msf_likelihood_task(const msf_likelihood *likelihood);

#endif
