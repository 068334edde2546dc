#include "model/family.h"

#include <math.h>
#include <string.h>

int msf_family_find_parameter(const msf_family *family, const char *name)
{
    for (int i = 0; name && family->parameters[i]; i++)
        if (strcmp(family->parameters[i], name) == 0)
            return i;
    return -1;
}

void msf_family_parameters(const msf_family *family, const double *c, double unit, double *values)
{
    double own[MSF_COEFFICIENTS];
    memcpy(own, c, sizeof own);
    if (unit > 0)
        family->rescale(own, log(unit));
    family->to_parameters(own, values);
}

double msf_family_parameter(const msf_family *family, const double *c, double unit,
                            const char *name)
{
    double values[MSF_MAX_PARAMETERS];
    const int index = msf_family_find_parameter(family, name);
    msf_family_parameters(family, c, unit, values);
    return index < 0 ? NAN : values[index] + 0.0; /* adding 0 turns -0 into 0 */
}

const msf_nesting *msf_family_nesting(const msf_family *larger, const msf_family *smaller)
{
    for (const msf_nesting *nesting = larger->nestings; nesting->smaller; nesting++)
        if (nesting->smaller == smaller)
            return nesting;
    return nullptr;
}
