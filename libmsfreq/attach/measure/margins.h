/* Widening the interval of the exponent for the biases that the likelihood knows nothing of. */
#ifndef MSF_MARGINS_H
#define MSF_MARGINS_H

#include "attach/measure/explain.h"

/* `self` has just made `findings`. */
msfreq_status msf_add_margins(msf_explainer *self, msf_findings *findings, msfreq_error *error);

#endif
