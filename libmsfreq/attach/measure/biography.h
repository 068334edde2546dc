/* A log of events, sorted by item: the first step from a history to the lives of its items.
 *
 * The clock here counts choices: the attachments that are not marked as echoes of a burst. A moment
 * is named by the index of its first event. */
#ifndef MSF_BIOGRAPHY_H
#define MSF_BIOGRAPHY_H

#include "attach/measure/history.h"
#include "base/memory.h"

enum {
    MSF_EVENTS_AHEAD = 24 /* whose data are on their way from memory at once */
};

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
    bool *is_removal;     /* beside `moments`, or NULL */
    bool *is_echo;        /* the same */
    uint32_t *clock;      /* [moment] is its reading before a moment, and [moment + 1] after it */
    uint32_t *link_clock; /* counts echoes too; it is `clock` itself until they are allowed */
    bool has_degree_0; /* whether items are born when first seen, and can gain links at degree 0 */
    uint32_t largest_degree;
    size_t events;
    msf_budget budget;
} msf_biographies;

/* `self` starts as {}, and is to be released even if this fails. */
msfreq_status msf_biographies_write(msf_biographies *self, const msf_history *history,
                                    const msf_progress *progress, msfreq_error *error);

/* Makes room for `is_echo`, unless there is some already. */
msfreq_status msf_biographies_allow_echoes(msf_biographies *self, msfreq_error *error);

/* To be called once `is_echo` has changed. */
void msf_biographies_reset_clock(msf_biographies *self, const msf_history *history);

void msf_biographies_release(msf_biographies *self);

/* What happens to one item at one moment. */
typedef struct msf_encounter {
    size_t first, end, last_end; /* of its events among `moments`, and the end of all the item's */
    uint32_t moment;
    uint32_t degree, degree_after;
    uint32_t attachments, echoes; /* the echoes are among the attachments */
    bool is_born;                 /* by the time of the next encounter */
} msf_encounter;

/* Where the item at `index` stands before any of its events. */
static inline msf_encounter msf_before_encounters(const msf_biographies *self,
                                                  const msf_history *history, size_t index)
{
    const msf_biography *item = &self->items[index];
    const bool is_initial = index < self->initial_items;
    return (msf_encounter){.end = item->start,
                           .last_end = item[1].start,
                           .degree_after = is_initial ? history->initial[item->number] : 0,
                           .is_born = is_initial || item->start == item[1].start ||
                                      self->moments[item->start] != item->birth};
}

/* Returns false if the item has no more. */
static inline bool msf_next_encounter(const msf_biographies *self, const msf_history *history,
                                      msf_encounter *met)
{
    if (met->end == met->last_end)
        return false;
    const uint32_t ahead = self->moments[MSF_MIN(met->end + MSF_EVENTS_AHEAD, self->events)];
    __builtin_prefetch(&self->clock[ahead]);
    if (history->events->times)
        __builtin_prefetch(&history->events->times[ahead]);
    met->first = met->end;
    met->moment = self->moments[met->first];
    met->degree = met->degree_after;
    met->echoes = 0;
    uint32_t removed = 0;
    for (; met->end < met->last_end && self->moments[met->end] == met->moment; met->end++) {
        removed += self->is_removal && self->is_removal[met->end];
        met->echoes += self->is_echo && self->is_echo[met->end];
    }
    const uint32_t added = (uint32_t)(met->end - met->first) - removed;
    met->attachments = met->degree || (met->is_born && self->has_degree_0) ? added : 0;
    met->degree_after += added - MSF_MIN(removed, met->degree + added);
    met->is_born = true;
    return true;
}

#endif
