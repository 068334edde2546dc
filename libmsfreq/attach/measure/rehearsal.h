/* Taking most steps of a long climb on a sample of the items. */
#ifndef MSF_REHEARSAL_H
#define MSF_REHEARSAL_H

#include "attach/measure/ascent.h"
#include "attach/measure/likelihood.h"

/* Brings `fit`, whose function is `likelihood`, near to its top, and teaches it the curvature
 * there. It never lowers the value, and a climb on all the items must follow. It does nothing in a
 * short log. */
msfreq_status msf_rehearse(msf_ascent *fit, msf_likelihood *likelihood, double tolerance,
                           msfreq_error *error);

#endif
