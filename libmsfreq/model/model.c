#include "model/model.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A logarithm of this size is rounded to 1e-6. */
static const double LARGEST_LOG_MASS = 5e9;

void msf_model_start(msfreq_model *model, msfreq_family family, const double *c, uint64_t xmin,
                     uint64_t xmax)
{
    *model = (msfreq_model){.family = family, .xmin = xmin, .xmax = xmax, .log_moment = NAN};
    msf_series_prepare(&model->series, msf_family_of(family)->term, c, 0);
    model->log_mass = msf_series_log_sum(&model->series, xmin, xmax);
}

void msf_model_find_moment(msfreq_model *model)
{
    msf_series weighted;
    msf_series_prepare(&weighted, model->series.term, model->series.c, 1);
    model->log_moment = msf_series_log_sum(&weighted, model->xmin, model->xmax);
}

msfreq_status msf_model_check_precision(const msfreq_model *model, msfreq_error *error)
{
    if ((model->log_mass == INFINITY || fabs(model->log_mass) < LARGEST_LOG_MASS) &&
        model->log_moment != -INFINITY)
        return MSFREQ_OK;
    return MSF_FAIL(error, MSFREQ_ERROR_NUMERIC,
                    "this %s is too steep or too narrow to normalise in double precision",
                    msfreq_family_name(model->family));
}

msfreq_status msf_model_require_mass(const msfreq_model *model, msfreq_error *error)
{
    if (isfinite(model->log_mass))
        return MSFREQ_OK;
    return MSF_FAIL(error, MSFREQ_ERROR_DIVERGES,
                    "this %s has no probabilities, because its sum diverges; give it an xmax",
                    msfreq_family_name(model->family));
}

msfreq_status msf_model_require_theta(const msfreq_model *model, msfreq_error *error)
{
    if (msfreq_model_converges(model))
        return MSFREQ_OK;
    return MSF_FAIL(error, MSFREQ_ERROR_DIVERGES,
                    "this %s has no frequencies or attachment rule, because theta, the sum of its "
                    "degrees, diverges",
                    msfreq_family_name(model->family));
}

static msfreq_status make_model(msfreq_family id, const double *c, uint64_t xmin, uint64_t xmax,
                                msfreq_model **model, msfreq_error *error)
{
    const msf_family *family = msf_family_of(id);
    MSF_REQUIRE(xmin >= 1 && xmin <= xmax,
                "a model's range must have 1 <= xmin <= xmax, not %" PRIu64 " and %" PRIu64, xmin,
                xmax);
    for (unsigned place = 0; place < MSF_COEFFICIENTS; place++) {
        MSF_REQUIRE(fabs(c[place]) < 1e100 && family->admits(c), "%s needs %s", family->name,
                    family->domain);
        MSF_REQUIRE(place == MSF_B0 || c[place] == 0 || (family->free_places & MSF_BIT(place)),
                    "coefficient %u of %s must be 0, not %g", place, family->name, c[place]);
    }
    msfreq_model made;
    msf_model_start(&made, id, c, xmin, xmax);
    msf_model_find_moment(&made);
    MSF_TRY(msf_model_check_precision(&made, error));
    *model = malloc(sizeof made);
    if (!*model)
        return MSF_NO_MEMORY(error);
    **model = made;
    return MSFREQ_OK;
}

msfreq_status msfreq_model_from_coefficients(msfreq_family family, const double *coefficients,
                                             uint64_t length, uint64_t xmin, uint64_t xmax,
                                             msfreq_model **model, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(model);
    MSF_REQUIRE_POINTER(coefficients);
    MSF_TRY(msf_family_check(family, error));
    MSF_REQUIRE(length == MSF_COEFFICIENTS, "a model has %d coefficients, not %" PRIu64,
                MSF_COEFFICIENTS, length);
    return make_model(family, coefficients, xmin, xmax, model, error);
}

msfreq_status msfreq_model_from_parameters(msfreq_family family, const double *parameters,
                                           uint64_t length, uint64_t xmin, uint64_t xmax,
                                           msfreq_model **model, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(model);
    MSF_REQUIRE_POINTER(parameters);
    MSF_TRY(msf_family_check(family, error));
    MSF_REQUIRE(length == msfreq_family_free_parameters(family),
                "the number of free parameters of %s is %" PRIu64 ", not %" PRIu64,
                msfreq_family_name(family), msfreq_family_free_parameters(family), length);
    double c[MSF_COEFFICIENTS] = {0};
    msf_family_of(family)->from_parameters(parameters, c);
    MSF_TRY(make_model(family, c, xmin, xmax, model, error));
    if (isfinite((*model)->log_mass))
        (*model)->series.c[MSF_B0] = -(*model)->log_mass;
    return MSFREQ_OK;
}

void msfreq_model_free(msfreq_model *model)
{
    free(model);
}

msfreq_family msfreq_model_family(const msfreq_model *model)
{
    return model ? model->family : 0;
}

uint64_t msfreq_model_xmin(const msfreq_model *model)
{
    return model ? model->xmin : 0;
}

uint64_t msfreq_model_xmax(const msfreq_model *model)
{
    return model ? model->xmax : 0;
}

msfreq_status msfreq_model_coefficients(const msfreq_model *model, double *coefficients,
                                        uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(model);
    MSF_REQUIRE_POINTER(coefficients);
    MSF_REQUIRE_CAPACITY(capacity, MSF_COEFFICIENTS);
    memcpy(coefficients, model->series.c, sizeof model->series.c);
    return MSFREQ_OK;
}

double msfreq_model_parameter(const msfreq_model *model, const char *name)
{
    return model ? msf_family_parameter(msf_family_of(model->family), model->series.c, name) : NAN;
}

int32_t msfreq_model_converges(const msfreq_model *model)
{
    return model && isfinite(model->log_moment);
}

double msfreq_model_log_theta(const msfreq_model *model)
{
    return model ? model->series.c[MSF_B0] + model->log_moment : NAN;
}

double msfreq_model_log_total(const msfreq_model *model)
{
    return model ? model->series.c[MSF_B0] + model->log_mass : NAN;
}
