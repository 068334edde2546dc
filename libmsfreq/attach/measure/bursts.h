/* Links that come in bursts, such as those of one paper or of one conversation.
 *
 * A burst is one choice of an item. Its other links are echoes: they raise the degree, but say
 * nothing of the rate. If they were taken for choices, each burst would pass for a very fit item
 * whose rate then fell as its degree rose. */
#ifndef MSF_BURSTS_H
#define MSF_BURSTS_H

#include "attach/measure/sweep.h"

typedef struct msf_marking {
    bool has_changed; /* so much that the lives should be built and fitted again */
    double doubt;     /* about half the share of the choices that may be later echoes instead */
} msf_marking;

/* Marks as echoes the links that follow others more closely than a fit explains. `fit` has swept
 * lives that were built from `biographies`, and `fitness` has that of each. */
msfreq_status msf_find_echoes(msf_biographies *biographies, const msf_history *history,
                              const msf_sweep *fit, const double *fitness, msf_marking *marking,
                              msfreq_error *error);

#endif
