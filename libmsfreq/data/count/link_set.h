/* The distinct links so far, which several threads may add to at once. Its nodes are numbered, so
 * that a link takes 8 bytes whatever its keys. */
#ifndef MSF_LINK_SET_H
#define MSF_LINK_SET_H

#include "data/count/numbering.h"

typedef struct msf_link_set msf_link_set;

/* Unless `is_directed`, a link is the same from either end. NULL if memory runs out. */
msf_link_set *msf_link_set_new(bool is_directed, msf_budget *budget);

/* Adds `length` links, and sets each of `is_new` to 1 or 0. Of several that are equal, one is new.
 */
msfreq_status msf_link_set_add(msf_link_set *set, msf_numbering_room *room, msf_column from,
                               msf_column to, size_t length, uint64_t *is_new, msfreq_error *error);

void msf_link_set_free(msf_link_set *set);

#endif
