/* The distinct links of a graph, which several threads may add to at once. Its nodes are numbered,
 * so that a link takes 8 bytes whatever its keys. */
#ifndef MSF_LINK_SET_H
#define MSF_LINK_SET_H

#include "data/count/numbering.h"

typedef struct msf_link_set msf_link_set;

/* Unless `is_directed`, a link is the same from either end. NULL if memory runs out. */
msf_link_set *msf_link_set_new(bool is_directed, uint32_t workers, msf_budget *budget);

/* No two calls with the same `worker` run at once, here or for a msf_links_fn. */
msfreq_status msf_link_set_add(msf_link_set *set, uint32_t worker, msf_column from, msf_column to,
                               size_t length, msfreq_error *error);

/* Takes up to MSF_NUMBERED_AT_ONCE links, by the numbers of their nodes. */
typedef msfreq_status (*msf_links_fn)(void *context, uint32_t worker, const uint64_t *from,
                                      const uint64_t *to, size_t length, msfreq_error *error);

/* Gives each distinct link to `take`, on several threads, and forgets it. Nothing may be added
 * afterwards. */
msfreq_status msf_link_set_drain(msf_link_set *set, msf_links_fn take, void *context,
                                 msfreq_error *error);

/* The key of a node of a drained set. A long key lasts as long as the set. */
msf_key msf_link_set_key(const msf_link_set *set, uint64_t number);

void msf_link_set_free(msf_link_set *set);

#endif
