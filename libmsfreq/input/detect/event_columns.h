/* Which columns of a table of events hold the items, and which the times. Failures name no file. */
#ifndef MSF_EVENT_COLUMNS_H
#define MSF_EVENT_COLUMNS_H

#include "input/detect/survey.h"

/* Comes first: finds a time column that shows itself, and sets the format and the columns that
 * this leaves no doubt about. */
msfreq_status msf_settle_events(const msf_survey *survey, const msfreq_reader *reader,
                                msf_wanted *wanted, msfreq_format *format, msfreq_error *error);

/* Comes last: if there is still no time column, looks for one among those left over. */
msfreq_status msf_find_time_by_content(const msf_survey *survey, const msfreq_reader *reader,
                                       msf_wanted *wanted, msfreq_error *error);

/* Adds to the layout's description. */
void msf_describe_time(const msf_survey *survey, msf_layout *layout);

#endif
