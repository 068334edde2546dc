/* What the sample shows about a column of times. */
#ifndef MSF_TIME_COLUMNS_H
#define MSF_TIME_COLUMNS_H

#include "input/detect/survey.h"
#include "input/parse/times.h"

/* Whether the column holds bare dates and the next their times of day, by the sample's last row. */
bool msf_clock_follows(const msf_survey *survey, size_t column);

/* Finds from the sample whether the column holds dates, and in which order. */
void msf_learn_times(const msf_survey *survey, msf_wanted *wanted);

/* How the numbers in a column run, in the sample. */
typedef struct msf_time_profile {
    bool are_unix;     /* all are large enough to be Unix times */
    bool are_small;    /* all could be hours, days of a month or months */
    bool end_in_years; /* all are such as 15042004 */
    bool ascend;       /* none is less than the one before */
    size_t rises;
} msf_time_profile;

msf_time_profile msf_profile_times(const msf_survey *survey, size_t column);

#endif
