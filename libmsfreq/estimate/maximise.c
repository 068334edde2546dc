#include "estimate/maximise.h"

#include "estimate/newton.h"

static double negative_log_likelihood(const void *context, const double *c)
{
    const msf_likelihood *self = context;
    msfreq_model model;
    msf_model_set(&model, self->family, self->evidence->range, c, MSF_COEFFICIENTS);
    const double value = msf_evidence_log_likelihood(self->evidence, &model, &model.log_mass);
    return isfinite(model.log_mass) && msf_model_check_precision(&model, nullptr) == MSFREQ_OK
               ? -value
               : INFINITY;
}

msf_search_task msf_likelihood_task(const msf_likelihood *likelihood)
{
    return (msf_search_task){likelihood->family->search, msf_evidence_frame(likelihood->evidence),
                             negative_log_likelihood, likelihood};
}

static msfreq_status search(const msf_likelihood *self, const double *guess, double *c,
                            msf_caveat *caveat, msfreq_error *error)
{
    const msf_family *family = self->family;
    const msf_search_task task = msf_likelihood_task(self);
    MSF_TRY(msf_search_minimum(&task, guess, c, caveat, error));
    if (!family->fallback || !family->search->is_doubtful || !family->search->is_doubtful(c))
        return MSFREQ_OK;
    double other[MSF_COEFFICIENTS];
    MSF_TRY(search(&(msf_likelihood){self->evidence, family->fallback}, nullptr, other,
                   &(msf_caveat){}, error));
    if (negative_log_likelihood(self, other) < negative_log_likelihood(self, c)) {
        memcpy(c, other, sizeof other);
        *caveat = family->on_fallback;
    }
    return MSFREQ_OK;
}

msfreq_status msf_maximise(const msf_problem *problem, double weighting, const double *guess,
                           msf_estimate *estimate, msfreq_error *error)
{
    msf_likelihood self = {.family = problem->family};
    MSF_TRY(msf_problem_evidence(problem, weighting, &self.evidence, error));
    double c[MSF_COEFFICIENTS];
    estimate->caveat = MSF_NO_CAVEAT;
    estimate->weighting = weighting;
    if (self.family->search)
        MSF_TRY(search(&self, guess, c, &estimate->caveat, error));
    else if (!msf_newton_maximise(self.evidence, self.family, guess, c, &estimate->caveat))
        return MSF_FAIL(error, MSFREQ_ERROR_NUMERIC,
                        "the best %s is beyond double precision: the degrees are too close "
                        "together for their size",
                        self.family->name);
    return msf_problem_model(problem, c, MSF_COEFFICIENTS, &estimate->model, error);
}
