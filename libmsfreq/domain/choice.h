/* The domains, and which of them a table belongs to. */
#ifndef MSF_CHOICE_H
#define MSF_CHOICE_H

#include "domain/domain.h"

extern const msf_domain msf_whole_domain, msf_real_domain, msf_whole_class_domain,
    msf_real_class_domain;

/* Top-coded data belong to the domain of their exact values. */
static inline const msf_domain *msf_domain_of(msf_table table)
{
    if (table.rows && msf_table_exact(table).rows == 0)
        return table.kind->real ? &msf_real_class_domain : &msf_whole_class_domain;
    return table.kind->real ? &msf_real_domain : &msf_whole_domain;
}

#endif
