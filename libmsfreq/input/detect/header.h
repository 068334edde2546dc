/* Which row of a table names its columns, and which name goes with which. */
#ifndef MSF_HEADER_H
#define MSF_HEADER_H

#include "input/detect/survey.h"

/* Sets the names of a survey whose columns are profiled, and where its data start. `earlier`
 * is the header of an earlier input, which this one may repeat. */
msfreq_status msf_find_header(msf_survey *survey, const msfreq_reader *reader,
                              const msf_column_names *earlier, msfreq_error *error);

#endif
