/* Finding and naming the columns of a surveyed table. Columns count from 1, and 0 is none. */
#ifndef MSF_COLUMNS_H
#define MSF_COLUMNS_H

#include "input/detect/survey.h"

typedef struct msf_columns {
    size_t first, last;
} msf_columns;

/* The column that `setting` gives by name or number. An empty setting gives none. */
msfreq_status msf_find_column(const msf_survey *survey, msf_role role, const char *setting,
                              size_t *column, msfreq_error *error);

/* The only column whose name has this meaning. */
size_t msf_column_meaning(const msf_survey *survey, msf_meaning meaning);

/* All but empty columns at either side, and a leading index if `needed` columns remain. */
msf_columns msf_data_columns(const msf_survey *survey, size_t needed);

/* Whether the first column numbers the rows from 0 or 1, for more rows than chance would explain.
 */
bool msf_looks_like_index(const msf_survey *survey);

/* Such as "9 (PMUN)". */
void msf_describe_column(const msf_survey *survey, size_t column, char *text, size_t capacity);

/* Such as "2 columns (degree, count)". */
void msf_list_columns(const msf_survey *survey, char *text, size_t capacity);

/* Fills in whichever of two columns is not chosen: by names that leave no doubt, else by place. One
 * that is in doubt stays 0. */
void msf_choose_pair(const msf_survey *survey, size_t *first, msf_meaning first_name,
                     size_t *second, msf_meaning second_name, bool by_place);

/* Fails with a list of the columns, and what the user can do to choose among them. */
msfreq_status msf_ask_for(const msf_survey *survey, const char *remedy, msfreq_error *error);

#endif
