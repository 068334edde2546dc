/* A log of events, sorted by item: the first step from a history to the lives of its items.
 *
 * The clock here counts attachments. A moment is named by the index of its first event. */
#ifndef MSF_BIOGRAPHY_H
#define MSF_BIOGRAPHY_H

#include "attach/measure/history.h"

typedef struct msf_biography {
    uint32_t number; /* of the item */
    uint32_t birth;  /* a moment */
    uint64_t start;  /* of its events, among `moments`; they end where the next item's start */
} msf_biography;

typedef struct msf_biographies {
    /* Those with an initial degree, and then the others in order of birth. One more marks the end.
     * The order depends on what happened to the items, and not on their numbers. */
    msf_biography *items;
    size_t length, initial_items;
    uint32_t *moments;
    bool *is_removal;  /* beside `moments`, or NULL */
    uint32_t *clock;   /* [moment] is its reading before a moment, and [moment + 1] after it */
    bool has_degree_0; /* whether items are born when first seen, and can gain links at degree 0 */
    uint32_t largest_degree;
    size_t events;
    msf_budget budget;
} msf_biographies;

/* `self` starts as {0}, and is to be released even if this fails. */
msfreq_status msf_biographies_write(msf_biographies *self, const msf_history *history,
                                    const msf_progress *progress, msfreq_error *error);

void msf_biographies_release(msf_biographies *self);

#endif
