#include "attach/measure/margins.h"

#include "attach/measure/own_ageing.h"
#include "base/memory.h"

#include <math.h>

/* Echoes that come late cannot all be told from choices, and the mistakes pass for fitness or age.
 * In simulated logs they move the exponent by up to this times the root of the marking's doubt. */
static constexpr double MARGIN_OF_DOUBT = 0.5;
/* An item that is new may outweigh all its rivals, and still gains only one link at a time. That
 * hides some fitness, which passes for degree. In simulated logs it raises the exponent by up to
 * this times the share of links that come promptly after a birth. */
static constexpr double MARGIN_OF_FEW_RIVALS = 7;
/* The term for crowding takes out most of that bias, and may go too far by up to this. */
static constexpr double MOST_OVERSHOOT = 0.03;
/* Ageing within the first span lowers it by up to this times that span's share of the links. */
static constexpr double MARGIN_OF_FIRST_SPAN = 1.2;
/* Items that age unlike each other move it by up to this times its standard error, times the root
 * of twice the log-likelihood that they leave unexplained. */
static constexpr double MARGIN_OF_OWN_AGEING = 2;
static constexpr double GAIN_BY_CHANCE = 6; /* of that log-likelihood, at most */

/* The chosen explanation is the one tested, since a bend in the kernel would also fail the test. A
 * cause that it lacks is swept at its neutral value. */
static msfreq_status test_own_ageing(msf_explainer *self, double *gain, msfreq_error *error)
{
    msf_sweep *sweep = &self->likelihood.sweep;
    double *fitness = msf_allocate(self->lives.length, sizeof *fitness);
    self->likelihood.groups = self->best_groups | MSF_FREE_FITNESS | MSF_FREE_AGE;
    sweep->fitness = fitness;
    msfreq_status status = fitness ? msf_ascent_evaluate(&self->best, error) : MSF_NO_MEMORY(error);
    sweep->fitness = nullptr;
    if (status == MSFREQ_OK)
        status = msf_gain_of_own_ageing(sweep, fitness, gain, error);
    free(fitness);
    return status;
}

static msfreq_status allow_for_own_ageing(msf_explainer *self, msf_findings *findings,
                                          msfreq_error *error)
{
    double gain = 0;
    MSF_TRY(test_own_ageing(self, &gain, error));
    findings->has_own_ageing = gain > GAIN_BY_CHANCE;
    if (!findings->has_own_ageing)
        return MSFREQ_OK;
    const double margin = MARGIN_OF_OWN_AGEING *
                          findings->explanations[MSF_BY_BOTH].exponent.standard_error *
                          sqrt(2 * (gain - GAIN_BY_CHANCE));
    /* Fitness and degree stand in for each other only between exponents of 0 and 1. */
    findings->lower = fmin(findings->lower, fmax(findings->lower - margin, 0));
    findings->upper = fmax(findings->upper, fmin(findings->upper + margin, 1));
    return MSFREQ_OK;
}

msfreq_status msf_add_margins(msf_explainer *self, msf_findings *findings, msfreq_error *error)
{
    const msf_lives *lives = &self->lives;
    const msf_explanation *both = &findings->explanations[MSF_BY_BOTH];
    if (findings->causes == MSF_BY_BOTH || both->is_rival) {
        const double margin = MARGIN_OF_FEW_RIVALS * msf_prompt_share(lives);
        findings->lower = fmin(findings->lower, both->exponent.lower - margin);
        findings->upper =
            fmax(findings->upper, both->exponent.upper + fmin(margin / 2, MOST_OVERSHOOT));
    }
    if (findings->causes & MSF_BY_AGE)
        findings->upper += MARGIN_OF_FIRST_SPAN * lives->hits[lives->tables.spans] /
                           lives->calendar.era_starts[lives->calendar.eras];
    findings->echo_margin = findings->causes ? MARGIN_OF_DOUBT * sqrt(self->marking.doubt) : 0;
    findings->lower -= findings->echo_margin;
    findings->upper += findings->echo_margin;
    return self->allowed == MSF_BY_BOTH ? allow_for_own_ageing(self, findings, error) : MSFREQ_OK;
}
