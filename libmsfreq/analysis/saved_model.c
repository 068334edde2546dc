/* Restoring a model from the JSON of a fit. */
#include "analysis/analysis.h"
#include "model/families/registry.h"
#include "model/model.h"

static msfreq_status damaged(const char *how, msfreq_error *error)
{
    return MSF_FAIL(error, MSFREQ_ERROR_PARSE, "its model is damaged: %s", how);
}

/* 0 for anything that is not a positive number of the right kind. */
static uint64_t key_of(const json_t *value, bool real, double unit)
{
    if (!real && unit != 1)
        return msf_key_from(false, round(json_number_value(value) / unit));
    if (!real && json_is_integer(value))
        return json_integer_value(value) > 0 ? (uint64_t)json_integer_value(value) : 0;
    return real || json_number_value(value) >= 0x1p63 ? msf_key_from(real, json_number_value(value))
                                                      : 0;
}

static msfreq_status restore(const json_t *fit, const msf_family *family, bool real, double unit,
                             msfreq_model **model, msfreq_error *error)
{
    const json_t *definition = json_object_get(fit, "definition"),
                 *end = json_object_get(fit, "xmax");
    const size_t length = json_array_size(definition);
    double c[MSF_MOST_COEFFICIENTS];
    if (length < MSF_COEFFICIENTS ||
        length > (family->pieces ? MSF_MOST_COEFFICIENTS : MSF_COEFFICIENTS))
        return damaged("its definition is missing, or of the wrong length", error);
    for (size_t i = 0; i < length; i++) {
        if (!json_is_number(json_array_get(definition, i)))
            return damaged("its definition holds something other than numbers", error);
        c[i] = json_number_value(json_array_get(definition, i));
    }
    const msf_range range = {real, key_of(json_object_get(fit, "xmin"), real, unit),
                             json_is_null(end) ? MSF_UNBOUNDED : key_of(end, real, unit)};
    if (range.first == 0 || range.last < range.first)
        return damaged("xmin and xmax are not a range", error);
    return msf_model_new(family, range, c, length, model, error);
}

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
    const bool real = msfreq_analysis_number(analysis, "dataset/real") == 1;
    /* The first release recorded no unit, and gave the range in degrees. */
    const double unit = msfreq_analysis_number(analysis, "dataset/unit");
    return restore(fit, msf_family_of(family), real, unit > 0 ? unit : 1, model, error);
}
