/* The public calls that derive a model's attachment rule. */
#include "attach/attachment.h"

#include <stdlib.h>

msfreq_status msfreq_analyser_analyse_model(const msfreq_analyser *analyser,
                                            const msfreq_model *model, uint64_t max_degree,
                                            msfreq_attachment **attachment, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(attachment);
    MSF_REQUIRE_POINTER(analyser);
    MSF_REQUIRE_POINTER(model);
    msfreq_attachment rule;
    MSF_TRY(msf_derive_rule(analyser, model, max_degree, &rule, error));
    *attachment = malloc(sizeof rule);
    if (!*attachment)
        return MSF_NO_MEMORY(error);
    **attachment = rule;
    return MSFREQ_OK;
}

msfreq_status msfreq_analyser_analyse(const msfreq_analyser *analyser, const msfreq_fit *fit,
                                      msfreq_attachment **attachment, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(attachment);
    MSF_REQUIRE_POINTER(fit);
    return msfreq_analyser_analyse_model(analyser, msfreq_fit_model(fit),
                                         msfreq_fit_max_degree(fit), attachment, error);
}
