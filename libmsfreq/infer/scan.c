#include "infer/threshold.h"

#include <stdlib.h>

struct msfreq_scan {
    msfreq_family family;
    size_t length;
    msf_choice at[];
};

msfreq_status msfreq_fitter_scan(const msfreq_fitter *fitter, const msfreq_dataset *dataset,
                                 msfreq_family family, msfreq_scan **scan, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(scan);
    MSF_REQUIRE_POINTER(dataset);
    msfreq_fitter settled;
    MSF_TRY(msf_fitter_settle(fitter, &family, 1, &settled, error));
    msfreq_scan *made = malloc(sizeof *made + dataset->table.rows * sizeof *made->at);
    if (!made)
        return MSF_NO_MEMORY(error);
    made->family = family;
    msfreq_status status =
        msf_trace_xmin(&settled, family, dataset->table, made->at, &made->length, error);
    if (status == MSFREQ_OK)
        *scan = made;
    else
        free(made);
    return status;
}

void msfreq_scan_free(msfreq_scan *scan)
{
    free(scan);
}

uint64_t msfreq_scan_length(const msfreq_scan *scan)
{
    return scan ? scan->length : 0;
}

msfreq_status msfreq_scan_distances(const msfreq_scan *scan, uint64_t *xmins, double *distances,
                                    uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(scan);
    MSF_REQUIRE_CAPACITY(capacity, scan->length);
    for (size_t i = 0; xmins && i < scan->length; i++)
        xmins[i] = scan->at[i].xmin;
    for (size_t i = 0; distances && i < scan->length; i++)
        distances[i] = scan->at[i].ks;
    return MSFREQ_OK;
}

msfreq_status msf_choice_parameters(msfreq_family id, const msf_choice *choices, size_t length,
                                    const char *name, double *values, msfreq_error *error)
{
    const msf_family *family = msf_family_of(id);
    MSF_REQUIRE(msf_family_find_parameter(family, name) >= 0, "%s has no parameter '%.80s'",
                family->name, name);
    for (size_t i = 0; i < length; i++)
        values[i] = msf_family_parameter(family, choices[i].c, name);
    return MSFREQ_OK;
}

msfreq_status msfreq_scan_parameter(const msfreq_scan *scan, const char *name, double *values,
                                    uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(scan);
    MSF_REQUIRE_POINTER(name);
    MSF_REQUIRE_POINTER(values);
    MSF_REQUIRE_CAPACITY(capacity, scan->length);
    return msf_choice_parameters(scan->family, scan->at, scan->length, name, values, error);
}
