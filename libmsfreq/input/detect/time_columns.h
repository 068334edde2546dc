/* What the sample shows about a column of times. */
#ifndef MSF_TIME_COLUMNS_H
#define MSF_TIME_COLUMNS_H

#include "input/detect/survey.h"
#include "input/parse/times.h"

/* Whether the column holds bare dates and the next their times of day, by the sample's last row. */
bool msf_clock_follows(const msf_survey *survey, size_t column);

/* Finds from the sample whether the column holds dates, and in which order. */
void msf_learn_times(const msf_survey *survey, msf_wanted *wanted);

#endif
