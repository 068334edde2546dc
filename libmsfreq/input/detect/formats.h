/* What a table means: its format, and which columns that reads. Failures name no file. */
#ifndef MSF_FORMATS_H
#define MSF_FORMATS_H

#include "input/detect/survey.h"

/* Sets the layout's format, which starts as that of any earlier input, its wanted columns and its
 * description. */
msfreq_status msf_choose_columns(const msf_survey *survey, const msfreq_reader *reader,
                                 msf_layout *layout, msfreq_error *error);

#endif
