/* A test of the assumption that all items age alike.
 *
 * An item that stays attractive for longer than others both has more links and goes on gaining
 * them, which passes for a higher exponent. */
#ifndef MSF_OWN_AGEING_H
#define MSF_OWN_AGEING_H

#include "attach/measure/sweep.h"

/* Finds about how much the log-likelihood would rise if each item born in the log had its own
 * slope in log age, drawn from a normal law. `sweep` has just run with fitness and ageing, which
 * gave `fitness`. Its factors and its results are spoilt. */
msfreq_status msf_gain_of_own_ageing(msf_sweep *sweep, const double *fitness, double *gain,
                                     msfreq_error *error);

#endif
