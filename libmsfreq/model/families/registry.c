#include "model/families/registry.h"

#include <string.h>

/* A family's place in this list is its value in the public enum, so only append to it. */
#define FOR_EACH_FAMILY(F)                                                                         \
    F(beta)                                                                                        \
    F(power_law)                                                                                   \
    F(log_normal)                                                                                  \
    F(cut_off)                                                                                     \
    F(cubic_cut_off)                                                                               \
    F(exponential)                                                                                 \
    F(stretched_exponential)                                                                       \
    F(poisson)                                                                                     \
    F(yule_simon)                                                                                  \
    F(spline_cut_off)

#define DECLARE(name) extern const msf_family msf_##name;
#define LIST(name) &msf_##name,
FOR_EACH_FAMILY(DECLARE)
static const msf_family *const FAMILIES[MSF_MOST_FAMILIES] = {FOR_EACH_FAMILY(LIST)};

const msf_family *msf_family_of(msfreq_family id)
{
    return (unsigned)id < MSF_MOST_FAMILIES ? FAMILIES[id] : nullptr;
}

msfreq_status msf_family_find(msfreq_family id, const msf_family **family, msfreq_error *error)
{
    *family = msf_family_of(id);
    MSF_REQUIRE(*family, "there is no model family %d", (int)id);
    return MSFREQ_OK;
}

msfreq_status msf_families_find(const msfreq_family *ids, size_t length,
                                const msf_family **families, msfreq_error *error)
{
    unsigned seen = 0;
    for (size_t i = 0; i < length; i++) {
        const msf_family *family;
        MSF_TRY(msf_family_find(ids[i], &family, error));
        MSF_REQUIRE(!(seen & MSF_BIT(ids[i])), "%s is listed twice", family->name);
        seen |= MSF_BIT(ids[i]);
        families[i] = family;
    }
    return MSFREQ_OK;
}

msfreq_family msf_family_id(const msf_family *family)
{
    unsigned id = 0;
    while (id < MSF_MOST_FAMILIES && FAMILIES[id] != family)
        id++;
    return (msfreq_family)id;
}

const char *msfreq_family_name(msfreq_family family)
{
    return msf_family_of(family) ? FAMILIES[family]->name : nullptr;
}

msfreq_status msfreq_family_from_name(const char *name, msfreq_family *family, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(name);
    MSF_REQUIRE_POINTER(family);
    char names[MSF_MOST_FAMILIES * 32], *end = names;
    for (size_t i = 0; i < MSF_MOST_FAMILIES && FAMILIES[i]; i++) {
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
                                                               : nullptr;
}

uint64_t msfreq_family_free_parameters(msfreq_family family)
{
    return msf_family_of(family) ? msf_family_freedom(FAMILIES[family]) : 0;
}
