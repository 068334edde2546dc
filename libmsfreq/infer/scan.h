/* The fit from every candidate for xmin. */
#ifndef MSF_SCAN_H
#define MSF_SCAN_H

#include "infer/threshold.h"

struct msfreq_scan {
    const msf_family *family;
    bool real;
    size_t length;
    msf_choice at[];
};

msfreq_status msf_scan(const msf_plan *plan, msf_table table, const msf_family *family,
                       bool is_sketch, msfreq_scan **scan, msfreq_error *error);

#endif
