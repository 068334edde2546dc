/* Which settings go together, and what they imply. */
#ifndef MSF_CHECKS_H
#define MSF_CHECKS_H

#include "input/settings/reader.h"
#include "input/settings/source.h"

/* The setting that chooses the column for a role, such as "weight". */
const char *msf_role_setting(msf_role role);

const char *msf_format_name(msfreq_format format);

/* The format that the settings or the input's name state or imply, if any. */
msfreq_format msf_implied_format(const msfreq_reader *reader, const char *name);

/* Refuses a setting that would have no effect on this format. */
msfreq_status msf_check_settings(const msfreq_reader *reader, msfreq_format format,
                                 msfreq_error *error);

/* Refuses a setting that events cannot follow. */
msfreq_status msf_check_event_settings(const msfreq_reader *reader, const msfreq_source *source,
                                       msfreq_error *error);

/* Whether the format adds up the degrees of keys, and does not list degrees. */
static inline bool msf_has_keys(msfreq_format format)
{
    return format == MSFREQ_FORMAT_KEYS || format == MSFREQ_FORMAT_EDGES ||
           format == MSFREQ_FORMAT_TEXT;
}

#endif
