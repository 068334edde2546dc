#include "infer/scan.h"

#include "infer/rounded.h"

msfreq_status msf_scan(const msf_plan *plan, msf_table table, const msf_family *family,
                       bool is_sketch, msfreq_scan **scan, msfreq_error *error)
{
    msfreq_scan *made = malloc(sizeof *made + table.rows * sizeof *made->at);
    if (!made)
        return MSF_NO_MEMORY(error);
    *made = (msfreq_scan){family, table.kind->real, 0};
    const msfreq_status status =
        msf_trace_xmin(plan, family, table, is_sketch, made->at, &made->length, error);
    if (status == MSFREQ_OK)
        *scan = made;
    else
        free(made);
    return status;
}

msfreq_status msfreq_fitter_scan(const msfreq_fitter *fitter, const msfreq_dataset *dataset,
                                 msfreq_family family, msfreq_scan **scan, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(scan);
    msf_plan plan;
    const msf_family *found;
    MSF_TRY(msf_plan_for(fitter, dataset, family, &plan, &found, error));
    msfreq_dataset *fitted;
    MSF_TRY(msf_allow_for_rounding(&plan, dataset, found, &fitted, nullptr, error));
    const msfreq_status status = msf_scan(&plan, fitted->table, found, false, scan, error);
    msfreq_dataset_free(fitted);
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
    MSF_REQUIRE(!xmins || !scan->real, "these candidates are real; ask for the parameter \"xmin\"");
    for (size_t i = 0; xmins && i < scan->length; i++)
        xmins[i] = scan->at[i].xmin;
    for (size_t i = 0; distances && i < scan->length; i++)
        distances[i] = scan->at[i].ks;
    return MSFREQ_OK;
}

msfreq_status msfreq_scan_parameter(const msfreq_scan *scan, const char *name, double *values,
                                    uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(scan);
    MSF_REQUIRE_POINTER(name);
    MSF_REQUIRE_POINTER(values);
    MSF_REQUIRE_CAPACITY(capacity, scan->length);
    return msf_choice_parameters(scan->family, scan->real, scan->at, scan->length, name, values,
                                 error);
}
