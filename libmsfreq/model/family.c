#include "model/family.h"

#include <math.h>
#include <string.h>

static const msf_family *const FAMILIES[MSF_FAMILY_COUNT] = {
    [MSFREQ_BETA] = &msf_beta,
    [MSFREQ_POWER_LAW] = &msf_power_law,
    [MSFREQ_LOG_NORMAL] = &msf_log_normal,
    [MSFREQ_CUT_OFF] = &msf_cut_off,
    [MSFREQ_CUBIC_CUT_OFF] = &msf_cubic_cut_off,
    [MSFREQ_EXPONENTIAL] = &msf_exponential,
    [MSFREQ_STRETCHED_EXPONENTIAL] = &msf_stretched_exponential,
    [MSFREQ_POISSON] = &msf_poisson,
    [MSFREQ_YULE_SIMON] = &msf_yule_simon,
};

const msf_family *msf_family_of(msfreq_family family)
{
    return (unsigned)family < MSF_FAMILY_COUNT ? FAMILIES[family] : NULL;
}

msfreq_status msf_family_check(msfreq_family family, msfreq_error *error)
{
    MSF_REQUIRE(msf_family_of(family), "there is no model family %d", (int)family);
    return MSFREQ_OK;
}

int msf_family_find_parameter(const msf_family *family, const char *name)
{
    for (int i = 0; name && family->parameters[i]; i++)
        if (strcmp(family->parameters[i], name) == 0)
            return i;
    return -1;
}

double msf_family_parameter(const msf_family *family, const double *c, const char *name)
{
    double values[MSF_MAX_PARAMETERS];
    int index = msf_family_find_parameter(family, name);
    family->to_parameters(c, values);
    return index < 0 ? NAN : values[index] + 0.0; /* adding 0 turns -0 into 0 */
}

const char *msfreq_family_name(msfreq_family family)
{
    return msf_family_of(family) ? FAMILIES[family]->name : NULL;
}

msfreq_status msfreq_family_from_name(const char *name, msfreq_family *family, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(name);
    MSF_REQUIRE_POINTER(family);
    char names[MSF_FAMILY_COUNT * 32], *end = names;
    for (size_t i = 0; i < MSF_FAMILY_COUNT; i++) {
        if (strcmp(FAMILIES[i]->name, name) == 0) {
            *family = (msfreq_family)i;
            return MSFREQ_OK;
        }
        end = stpcpy(stpcpy(end, i ? ", " : ""), FAMILIES[i]->name);
    }
    return MSF_FAIL(error, MSFREQ_ERROR_ARGUMENT, "there is no model '%.80s'; the models are %s",
                    name, names);
}

const char *msfreq_family_parameter_name(msfreq_family family, uint64_t index)
{
    return msf_family_of(family) && index < MSF_MAX_PARAMETERS ? FAMILIES[family]->parameters[index]
                                                               : NULL;
}

uint64_t msfreq_family_free_parameters(msfreq_family family)
{
    return msf_family_of(family) ? msf_family_freedom(FAMILIES[family]) : 0;
}
