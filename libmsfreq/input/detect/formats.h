/* What a table means: its format, and which columns that reads. Failures name no file. */
#ifndef MSF_FORMATS_H
#define MSF_FORMATS_H

#include "input/detect/survey.h"

/* What the inputs that were read before this one tell about it. Start one as {0}. */
typedef struct msf_precedent {
    bool is_one_of_several;
    msfreq_format format;
    const msf_layout *named;            /* the last that had a header, or NULL */
    msf_column_names first_row;         /* of the first that had no header; free its `names` */
    const msf_graph_header *unfinished; /* one that has promised more rows, or NULL */
} msf_precedent;

/* Sets the format, the wanted columns and the description of a layout that has its header. */
msfreq_status msf_choose_columns(const msf_survey *survey, const msfreq_reader *reader,
                                 const msf_precedent *precedent, msf_layout *layout,
                                 msfreq_error *error);

#endif
