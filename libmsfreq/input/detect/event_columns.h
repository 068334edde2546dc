/* Which columns of a table of events hold the items, and which the times. */
#ifndef MSF_EVENT_COLUMNS_H
#define MSF_EVENT_COLUMNS_H

#include "input/detect/survey.h"

/* Comes first: finds a time column that shows itself, and sets the format and the columns that
 * this leaves no doubt about. */
const char *msf_settle_events(const msf_survey *survey, msf_wanted *wanted, msfreq_format *format);

/* Comes last: if there is still no time column, looks for one among those left over. */
const char *msf_find_time_by_content(const msf_survey *survey, msf_wanted *wanted);

#endif
