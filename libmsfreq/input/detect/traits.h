/* What the sample shows about the columns that have been chosen, for the parser to go by. */
#ifndef MSF_TRAITS_H
#define MSF_TRAITS_H

#include "input/detect/survey.h"

void msf_learn_traits(const msf_survey *survey, msf_layout *layout);

#endif
