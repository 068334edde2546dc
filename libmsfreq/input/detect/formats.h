/* What a table means: its format, and which columns that reads. */
#ifndef MSF_FORMATS_H
#define MSF_FORMATS_H

#include "input/detect/survey.h"

/* Sets the format, the wanted columns and the description of a layout that has its header. */
msfreq_status msf_choose_columns(const msf_survey *survey, msf_layout *layout, msfreq_error *error);

#endif
