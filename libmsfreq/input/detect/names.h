/* What the name of a column says about it. */
#ifndef MSF_NAMES_H
#define MSF_NAMES_H

#include "data/count/key.h"

typedef enum msf_meaning {
    MSF_NAME_UNKNOWN,
    MSF_NAME_DEGREE,
    MSF_NAME_COUNT,
    MSF_NAME_SOURCE,
    MSF_NAME_TARGET,
    MSF_NAME_INDEX, /* of the row, as data frames write it */
    MSF_NAME_ITEM,
    MSF_NAME_TIME,
    MSF_NAME_OTHER /* common in headers, and no more than that */
} msf_meaning;

msf_meaning msf_name_meaning(msf_slice name);

/* Whether `cell` is `name`, whatever the letter case, spaces and underscores. */
bool msf_same_name(msf_slice cell, const char *name);

/* The column that a setting gives by its number, or 0 if it is a name or empty. */
size_t msf_column_number(const char *setting);

#endif
