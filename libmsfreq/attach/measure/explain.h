/* Fitting the explanations of growth, and choosing among them. */
#ifndef MSF_EXPLAIN_H
#define MSF_EXPLAIN_H

#include "attach/measure/ascent.h"
#include "attach/measure/bursts.h"
#include "attach/measure/explanation.h"
#include "attach/measure/likelihood.h"

typedef struct msf_explainer {
    const msf_history *history;
    const msfreq_analyser *analyser;
    unsigned allowed; /* causes */
    bool may_choose;  /* among them */
    bool is_changing; /* whether every explanation has an exponent for each window */

    msf_biographies biographies;
    msf_marking marking; /* of their echoes */
    msf_lives lives;
    msf_likelihood likelihood;
    msf_ascent fits[MSF_EXPLANATIONS];
    unsigned groups[MSF_EXPLANATIONS]; /* that each has freed */
    msf_ascent scratch;
    msf_ascent best; /* the chosen explanation, with its bends if it has any */
    unsigned best_groups;
    msf_ascent windowed; /* the same with an exponent for each window */
} msf_explainer;

/* `findings` comes with the exponent of degree alone. `self` starts as {}, and is to be released
 * even if this fails. */
msfreq_status msf_explain(msf_explainer *self, const msf_history *history,
                          const msfreq_analyser *analyser, msf_findings *findings,
                          msfreq_error *error);

/* Sweeps the lives under the chosen explanation, which leaves its factors in the likelihood. */
msfreq_status msf_explainer_revisit(msf_explainer *self, msfreq_error *error);

/* The same under the explanation by `causes`. `fitness` gets that of each life, unless it is NULL.
 */
msfreq_status msf_explainer_sweep(msf_explainer *self, unsigned causes, double *fitness,
                                  msfreq_error *error);

void msf_explainer_release(msf_explainer *self);

#endif
