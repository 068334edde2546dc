/* The whole job of fitting, in one call. */
#include "analysis/fit/fit_json.h"
#include "analysis/fit/fit_verdict.h"
#include "analysis/fit/fit_views.h"

msfreq_status msfreq_fitter_analyse(const msfreq_fitter *fitter, const msfreq_analyser *analyser,
                                    const msfreq_dataset *dataset, const char *name,
                                    msfreq_analysis **analysis, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(analysis);
    msf_study *study;
    msf_risks risks;
    msfreq_status status = msf_study_new(fitter, analyser, dataset, &study, error);
    if (status == MSFREQ_OK)
        status = msf_find_risks(study, &risks, error);
    if (status != MSFREQ_OK) {
        msf_study_free(study);
        return status;
    }
    msf_views views;
    MSF_TRY(msf_fit_views(study, &risks, &views, error));
    msf_text verdict = {};
    msf_write_fit_verdict(study, &risks, &verdict);
    return msf_analysis_new(msf_fit_json(study, &risks, name, &verdict), &verdict, views, analysis,
                            error);
}
