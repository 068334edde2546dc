/* What a table means: its format, and which columns that reads. Failures name no file. */
#ifndef MSF_FORMATS_H
#define MSF_FORMATS_H

#include "input/layout.h"

const char *msf_format_name(msfreq_format format);

/* The format that the settings or the input's name state or imply, if any. */
msfreq_format msf_implied_format(const msfreq_reader *reader, const char *name);

/* Refuses a setting that would have no effect on this format. */
msfreq_status msf_check_settings(const msfreq_reader *reader, msfreq_format format,
                                 msfreq_error *error);

/* Sets the layout's format, which starts as that of any earlier input, its wanted columns and its
 * description. */
msfreq_status msf_choose_columns(const msf_survey *survey, const msfreq_reader *reader,
                                 msf_layout *layout, msfreq_error *error);

#endif
