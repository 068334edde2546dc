/* Which columns of an edge list are the ends of a link. */
#ifndef MSF_EDGE_COLUMNS_H
#define MSF_EDGE_COLUMNS_H

#include "input/detect/survey.h"

static inline bool msf_declares_links(const msf_survey *survey)
{
    return survey->graph_header.collection ||
           (survey->named[MSF_NAME_SOURCE] && survey->named[MSF_NAME_TARGET]);
}

/* Fills in the ends that the settings leave open. */
const char *msf_choose_ends(const msf_survey *survey, msf_wanted *wanted);

#endif
