/* Which columns of an edge list are the ends of a link. */
#ifndef MSF_EDGE_COLUMNS_H
#define MSF_EDGE_COLUMNS_H

#include "input/detect/survey.h"

/* Fills in the ends that the settings leave open, and KONECT's multiplicities. */
msfreq_status msf_choose_ends(const msf_survey *survey, const msfreq_reader *reader,
                              msf_wanted *wanted, msfreq_error *error);

#endif
