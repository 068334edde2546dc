/* Making a model through the public interface, and reading it back. */
#include "base/memory.h"
#include "model/families/registry.h"
#include "model/model.h"

#include <inttypes.h>
#include <math.h>

static msf_range whole_range(uint64_t xmin, uint64_t xmax)
{
    return (msf_range){false, xmin, xmax ? xmax : MSF_UNBOUNDED};
}

msfreq_status msfreq_model_from_coefficients(msfreq_family family, const double *coefficients,
                                             uint64_t length, uint64_t xmin, uint64_t xmax,
                                             msfreq_model **model, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(model);
    MSF_REQUIRE_POINTER(coefficients);
    const msf_family *found;
    MSF_TRY(msf_family_find(family, &found, error));
    return msf_model_new(found, whole_range(xmin, xmax), coefficients, length, model, error);
}

static msfreq_status from_parameters(msfreq_family id, const double *parameters, uint64_t length,
                                     msf_range range, msfreq_model **model, msfreq_error *error)
{
    const msf_family *family;
    MSF_REQUIRE(parameters, "the parameters are NULL");
    MSF_TRY(msf_family_find(id, &family, error));
    MSF_REQUIRE(length == msf_family_freedom(family),
                "the number of free parameters of %s is %zu, not %" PRIu64, family->name,
                msf_family_freedom(family), length);
    double c[MSF_COEFFICIENTS] = {};
    family->from_parameters(parameters, c);
    if (range.real && family->rescale)
        family->rescale(c, -log(msf_range_unit(range)));
    c[MSF_B0] = 0;
    MSF_TRY(msf_model_new(family, range, c, MSF_COEFFICIENTS, model, error));
    if (isfinite((*model)->log_mass))
        (*model)->c[MSF_B0] = -(*model)->log_mass;
    return MSFREQ_OK;
}

msfreq_status msfreq_model_from_parameters(msfreq_family family, const double *parameters,
                                           uint64_t length, uint64_t xmin, uint64_t xmax,
                                           msfreq_model **model, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(model);
    return from_parameters(family, parameters, length, whole_range(xmin, xmax), model, error);
}

msfreq_status msfreq_model_from_parameters_real(msfreq_family family, const double *parameters,
                                                uint64_t length, double xmin, double xmax,
                                                msfreq_model **model, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(model);
    const msf_range range = {true, msf_key_from(true, xmin),
                             xmax == 0 ? MSF_UNBOUNDED : msf_key_up_to(true, xmax)};
    return from_parameters(family, parameters, length, range, model, error);
}

void msfreq_model_free(msfreq_model *model)
{
    free(model);
}

msfreq_family msfreq_model_family(const msfreq_model *model)
{
    return model ? msf_family_id(model->family) : 0;
}

int32_t msfreq_model_is_real(const msfreq_model *model)
{
    return model && model->real;
}

uint64_t msfreq_model_xmin(const msfreq_model *model)
{
    return model && !model->real ? model->xmin : 0;
}

uint64_t msfreq_model_xmax(const msfreq_model *model)
{
    return model && !model->real ? model->xmax : 0;
}

uint64_t msfreq_model_coefficient_count(const msfreq_model *model)
{
    return model ? model->length : 0;
}

msfreq_status msfreq_model_coefficients(const msfreq_model *model, double *coefficients,
                                        uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(model);
    MSF_REQUIRE_POINTER(coefficients);
    MSF_REQUIRE_CAPACITY(capacity, model->length);
    memcpy(coefficients, model->c, model->length * sizeof *model->c);
    return MSFREQ_OK;
}

double msfreq_model_parameter(const msfreq_model *model, const char *name)
{
    if (!model || !name)
        return NAN;
    if (strcmp(name, "xmin") == 0)
        return msf_key_value(model->real, model->xmin);
    if (strcmp(name, "xmax") == 0)
        return msf_key_value(model->real, model->xmax);
    return msf_family_parameter(model->family, model->c, msf_range_unit(msf_model_range(model)),
                                name);
}

int32_t msfreq_model_converges(const msfreq_model *model)
{
    return model && isfinite(model->log_moment);
}

double msfreq_model_log_theta(const msfreq_model *model)
{
    if (!model)
        return NAN;
    return model->c[MSF_B0] + model->log_moment +
           (model->real ? log(msf_range_unit(msf_model_range(model))) : 0);
}

double msfreq_model_log_total(const msfreq_model *model)
{
    return model ? model->c[MSF_B0] + model->log_mass : NAN;
}
