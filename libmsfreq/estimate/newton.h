/* Maximum likelihood for the families in which log g is linear in the coefficients. Their
 * log-likelihood is concave, and its derivatives are moments from the series engine. */
#ifndef MSF_NEWTON_H
#define MSF_NEWTON_H

#include "estimate/estimate.h"

/* Finds the coefficients apart from b0. Returns false if rounding kept it from the optimum. */
bool msf_newton_maximise(const msf_problem *problem, double *c, msf_remark *remark);

#endif
