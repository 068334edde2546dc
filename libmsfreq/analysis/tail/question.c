#include "analysis/tail/question.h"

#include "numeric/special.h"

msfreq_status msf_require_exact_values(const msfreq_dataset *dataset, const char *job,
                                       msfreq_error *error)
{
    MSF_REQUIRE(!dataset->kind.classes,
                "%s needs each item's own value, but these data are in classes or top-coded; a fit "
                "can use them",
                job);
    MSF_REQUIRE(!dataset->kind.fractional,
                "%s needs true counts, but these have fractions, so the sample size is unknown; a "
                "fit can use them",
                job);
    return MSFREQ_OK;
}

double msf_interval_reach(const msfreq_fitter *fitter)
{
    return -msf_normal_quantile((1 - fitter->level) / 2);
}

json_t *msf_json_items(double items)
{
    return items < 0x1p63 ? msf_json_whole((uint64_t)items) : msf_json_number(items);
}
