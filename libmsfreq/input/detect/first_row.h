/* Where the data of a table start, told from how each row compares with the columns below it. */
#ifndef MSF_FIRST_ROW_H
#define MSF_FIRST_ROW_H

#include "input/detect/survey.h"

/* Sets the survey's `first`. Fails if the row above could as well be data. */
msfreq_status msf_find_first_row(msf_survey *survey, msfreq_error *error);

#endif
