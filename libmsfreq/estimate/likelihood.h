/* Exact discrete maximum likelihood, normalised on the problem's range. */
#ifndef MSF_LIKELIHOOD_H
#define MSF_LIKELIHOOD_H

#include "estimate/estimate.h"
#include "estimate/search.h"

/* Both need the problem's points. */
msfreq_status msf_maximise_likelihood(const msf_problem *problem, msf_estimate *estimate,
                                      msfreq_error *error);

/* For a family with a search: its cost is minus the log-likelihood of one item. */
msf_quest msf_likelihood_quest(const msf_problem *problem);

/* The log-probability of each of up to MSF_BATCH rows from `start`. Returns how many it did. */
size_t msf_row_log_probabilities(msf_table table, size_t start, const msfreq_model *model,
                                 double *logs);

double msf_log_likelihood(msf_table table, const msfreq_model *model);

#endif
