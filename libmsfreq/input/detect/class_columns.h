/* Which columns of a table of classes hold their edges and their counts. */
#ifndef MSF_CLASS_COLUMNS_H
#define MSF_CLASS_COLUMNS_H

#include "input/detect/survey.h"

/* Whether every cell of a column of text is the label of a class, such as 5-9. */
bool msf_holds_classes(const msf_survey *survey, size_t column);

/* Fills in the columns that the settings leave open. */
const char *msf_choose_classes(const msf_survey *survey, msf_wanted *wanted);

#endif
