/* Which row of a table names its columns, and which name goes with which. */
#ifndef MSF_HEADER_H
#define MSF_HEADER_H

#include "input/detect/survey.h"

/* Sets the names and the first row of data, in a survey whose body has been profiled. Fails if a
 * row could as well be either. */
msfreq_status msf_find_header(msf_survey *survey, msfreq_error *error);

#endif
