/* Finding and naming the columns of a surveyed table. Columns count from 1, and 0 is none. A
 * function that chooses columns returns NULL, or else what the user can do to settle the choice. */
#ifndef MSF_COLUMNS_H
#define MSF_COLUMNS_H

#include "input/detect/survey.h"

typedef struct msf_columns {
    size_t first, last;
} msf_columns;

/* The column that the setting of a role gives by name or number. An empty setting gives none. */
msfreq_status msf_find_column(const msf_survey *survey, msf_role role, size_t *column,
                              msfreq_error *error);

/* All but empty columns at either side, and a leading index if `needed` columns remain. */
msf_columns msf_data_columns(const msf_survey *survey, size_t needed);

/* Adds `words` to a description, and then a column that is not 0, such as "9 (PMUN)". */
void msf_mention(const msf_survey *survey, char *description, const char *words, size_t column);

/* Fills in whichever of two columns is not chosen: by names that leave no doubt, else by place. One
 * that is in doubt stays 0. */
void msf_choose_pair(const msf_survey *survey, size_t *first, msf_meaning first_name,
                     size_t *second, msf_meaning second_name, bool by_place);

/* Fails with a list of the columns and the remedy, unless that is NULL. */
msfreq_status msf_ask_for(const msf_survey *survey, const char *remedy, msfreq_error *error);

#endif
