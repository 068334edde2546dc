#include "attach/measure/exposure.h"

#include "base/memory.h"
#include "data/tally.h"

enum {
    ERA_FRACTION = 256,
    LOOKAHEAD = 24 /* events whose items are on their way from memory at once */
};

/* Time runs on a clock that counts the attachments of the era. A level's exposure follows from the
 * readings at which items crossed its edges, so an event touches only one level. */
typedef struct passage {
    uint64_t items;    /* that are above the level */
    uint64_t readings; /* the sum of the clock as they rose above it in this era */
} passage;

typedef struct replay {
    const uint32_t *entries;
    const bool *is_removal;
    size_t length;
    uint32_t *degrees;
    uint64_t *hits;
    passage out[MSF_LEVELS];
} replay;

static inline uint32_t *degree_at(const replay *self, size_t event)
{
    return &self->degrees[self->entries[event] / 2];
}

static inline uint32_t meet_item(const replay *self, size_t event)
{
    __builtin_prefetch(degree_at(self, MSF_MIN(event + LOOKAHEAD, self->length)), 1);
    const uint32_t degree = *degree_at(self, event);
    self->hits[msf_level_of(degree)]++;
    return degree;
}

static inline void raise_item(replay *self, size_t event, uint32_t degree, uint64_t clock)
{
    const uint64_t leaves = ((degree + 1) & ((1U << msf_ignored_bits(degree)) - 1)) == 0;
    passage *out = &self->out[msf_level_of(degree)];
    out->items += leaves;
    out->readings += clock & -leaves;
    *degree_at(self, event) = degree + 1;
}

static void lower_item(replay *self, size_t event, uint64_t clock)
{
    const uint32_t degree = --*degree_at(self, event);
    if (msf_level_of(degree) == msf_level_of(degree + 1))
        return;
    self->out[msf_level_of(degree)].items--;
    self->out[msf_level_of(degree)].readings -= clock;
}

/* Plays whole moments from `*next` until `end` is reached, and returns their attachments. */
static uint64_t play_era(replay *self, size_t *next, size_t end)
{
    uint64_t clock = 0;
    size_t event = *next;
    while (event < end) {
        const size_t first = event;
        const uint32_t degree = meet_item(self, event);
        clock += degree != 0;
        while (self->entries[event++] % 2 == 0)
            clock += meet_item(self, event) != 0;
        raise_item(self, first, degree, clock);
        for (size_t tied = first + 1; tied < event; tied++)
            raise_item(self, tied, *degree_at(self, tied), clock);
    }
    *next = event;
    return clock;
}

/* The same for a log in which links are also removed. A moment's removals follow its additions. */
static uint64_t play_era_with_removals(replay *self, size_t *next, size_t end)
{
    uint64_t clock = 0;
    for (size_t first = *next; first < end; first = *next) {
        do
            clock += !self->is_removal[*next] && meet_item(self, *next);
        while (self->entries[(*next)++] % 2 == 0);
        for (size_t event = first; event < *next; event++)
            if (!self->is_removal[event])
                raise_item(self, event, *degree_at(self, event), clock);
        for (size_t event = first; event < *next; event++)
            if (self->is_removal[event] && *degree_at(self, event))
                lower_item(self, event, clock);
    }
    return clock;
}

static msfreq_status close_era(replay *self, uint64_t clock, msf_exposure *exposure,
                               msfreq_error *error)
{
    passage *out = self->out;
    while (exposure->levels == 0 || out[exposure->levels - 1].items ||
           out[exposure->levels - 1].readings)
        exposure->levels++;
    const size_t levels = exposure->levels, start = exposure->exposure_count;
    if (!msf_reserve(&exposure->eras, &exposure->era_capacity, exposure->era_count + 1,
                     sizeof *exposure->eras) ||
        !msf_reserve(&exposure->exposures, &exposure->exposure_capacity, start + levels,
                     sizeof *exposure->exposures))
        return MSF_NO_MEMORY(error);
    double *row = exposure->exposures + start;
    row[0] = 0;
    for (size_t level = 1; level < levels; level++)
        row[level] = (double)((out[level - 1].items - out[level].items) * clock +
                              out[level].readings - out[level - 1].readings);
    for (size_t level = 0; level < levels; level++)
        out[level].readings = 0;
    if (clock) {
        exposure->eras[exposure->era_count++] = (msf_era){(double)clock, start, levels};
        exposure->exposure_count += levels;
    }
    return MSFREQ_OK;
}

static msfreq_status take_snapshot(const uint32_t *degrees, size_t length, msf_tally *tally,
                                   msfreq_dataset **snapshot, msfreq_error *error)
{
    uint64_t positive[1024];
    for (size_t i = 0; i < length;) {
        size_t count = 0;
        for (; i < length && count < MSF_LENGTH(positive); i++) {
            positive[count] = degrees[i];
            count += degrees[i] != 0;
        }
        MSF_TRY(msf_tally_add_degrees(tally, positive, count, error));
    }
    return msf_tally_dataset(tally, snapshot, error);
}

static msfreq_status play(replay *self, size_t first, size_t last, const msf_progress *progress,
                          msf_exposure *exposure, msfreq_error *error)
{
    for (size_t next = first; next < last;) {
        MSF_TRY(msf_progress_report(progress, next, self->length, error));
        const size_t end = MSF_MIN(next + 1 + next / ERA_FRACTION, last);
        const uint64_t clock = self->is_removal ? play_era_with_removals(self, &next, end)
                                                : play_era(self, &next, end);
        MSF_TRY(close_era(self, clock, exposure, error));
    }
    return MSFREQ_OK;
}

static void set_initial_degrees(replay *self, const msf_history *history, msf_exposure *exposure)
{
    for (size_t number = 0; number < history->numbers; number++) {
        const uint32_t degree = self->degrees[number] = history->initial[number];
        if (degree == 0)
            continue;
        self->out[msf_level_of(degree) - 1].items++;
        exposure->earlier_attachments += degree - 1;
    }
    for (size_t level = MSF_LEVELS - 1; level-- > 0;)
        self->out[level].items += self->out[level + 1].items;
}

static msfreq_status play_history(replay *self, const msf_history *history,
                                  const msf_progress *progress, msf_exposure *exposure,
                                  msfreq_error *error)
{
    if (history->initial)
        set_initial_degrees(self, history, exposure);
    MSF_TRY(play(self, 0, history->first, progress, exposure, error));
    for (size_t i = 0; i < exposure->era_count; i++)
        exposure->earlier_attachments += (uint64_t)exposure->eras[i].attachments;
    exposure->era_count = exposure->exposure_count = 0;
    memset(exposure->hits, 0, sizeof exposure->hits);
    return play(self, history->first, history->end, progress, exposure, error);
}

msfreq_status msf_replay_events(const msf_history *history, const msf_progress *progress,
                                msf_exposure *exposure, msfreq_error *error)
{
    replay self = {.entries = history->events->entries,
                   .is_removal = history->events->is_removal,
                   .length = history->end,
                   .hits = exposure->hits};
    msf_budget budget = {};
    msf_tally tally = {};
    const size_t bytes = (history->numbers + 1) * sizeof *self.degrees;
    MSF_TRY(msf_budget_allocate(&budget, bytes, &self.degrees, error));
    msfreq_status status = play_history(&self, history, progress, exposure, error);
    if (status == MSFREQ_OK)
        status = take_snapshot(self.degrees, history->numbers, &tally, &exposure->snapshot, error);
    msf_tally_release(&tally);
    msf_budget_free(&budget, self.degrees, bytes);
    return status;
}

void msf_exposure_release(msf_exposure *exposure)
{
    free(exposure->eras);
    free(exposure->exposures);
    msfreq_dataset_free(exposure->snapshot);
}
