#include "analysis/analysis.h"

msfreq_status msfreq_analysis_model(const msfreq_analysis *analysis, const char *name,
                                    msfreq_model **model, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(model);
    MSF_REQUIRE_POINTER(analysis);
    if (!name)
        name = msfreq_analysis_text(analysis, "comparison/preferred");
    MSF_REQUIRE(name, "it prefers no model; name one with `model`");
    msfreq_family family;
    MSF_TRY(msfreq_family_from_name(name, &family, error));
    const json_t *fit = msf_json_find(json_object_get(analysis->document, "fits"), name);
    MSF_REQUIRE(fit, "it has no fit of %s", name);
    MSF_REQUIRE(!json_is_string(json_object_get(fit, "error")), "it records a failure to fit %s",
                name);
    double c[5];
    json_int_t xmin;
    json_t *end;
    json_error_t problem;
    if (json_unpack_ex((json_t *)fit, &problem, 0, "{s:[FFFFF!], s:I, s:o}", "definition", &c[0],
                       &c[1], &c[2], &c[3], &c[4], "xmin", &xmin, "xmax", &end) != 0)
        return MSF_FAIL(error, MSFREQ_ERROR_PARSE, "its model is damaged: %s", problem.text);
    if (xmin < 1 || !(json_is_null(end) || json_integer_value(end) >= xmin))
        return MSF_FAIL(error, MSFREQ_ERROR_PARSE,
                        "its model is damaged: xmin and xmax are not a range");
    const uint64_t xmax = json_is_null(end) ? UINT64_MAX : (uint64_t)json_integer_value(end);
    return msfreq_model_from_coefficients(family, c, 5, (uint64_t)xmin, xmax, model, error);
}
