/* Maximum likelihood for the families in which log g is linear in the coefficients. Unless there
 * are classes their log-likelihood is concave, and its derivatives are moments from the series
 * engine. */
#ifndef MSF_NEWTON_H
#define MSF_NEWTON_H

#include "estimate/moments.h"

/* Finds the coefficients apart from b0. `guess` may be NULL. Returns false if rounding kept it from
 * the optimum. */
bool msf_newton_maximise(const msf_evidence *evidence, const msf_family *family,
                         const double *guess, double *c, msf_caveat *caveat);

/* Minus the second derivatives of one item's log-likelihood, in the scaled basis. */
msf_matrix msf_newton_information(const msf_evidence *evidence, const msf_family *family,
                                  const double *c);

#endif
