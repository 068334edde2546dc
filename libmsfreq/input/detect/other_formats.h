/* Files in formats that are not tables. They are named and refused, with a way to convert them. */
#ifndef MSF_OTHER_FORMATS_H
#define MSF_OTHER_FORMATS_H

#include "input/detect/survey.h"

/* For those that show in the first lines of `text`. */
msfreq_status msf_refuse_markup(msf_slice text, msfreq_error *error);

/* For those that are made of numbers, as a table is: METIS and an adjacency matrix. */
msfreq_status msf_refuse_adjacency(msf_survey *survey, msfreq_error *error);

#endif
