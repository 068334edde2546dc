#include "data/events/recorder.h"

#include "base/memory.h"
#include "data/events/timeline.h"

enum {
    FIRST_PAGE_BYTES = 1 << 16, /* holds any stretch */
    LARGEST_PAGE_BYTES = 1 << 24
};

static const uint64_t MOST_EVENTS = 4000000000; /* so that a degree fits in 32 bits */

typedef struct event_page {
    struct event_page *previous;
    size_t bytes, used; /* of the whole page, and in events */
    msf_event events[];
} event_page;

typedef struct recording_worker {
    event_page *page;
    msf_stretch *stretches;
    size_t length, capacity;
    msf_numbering_room room;
} recording_worker;

struct msf_recorder {
    msf_numbering numbering;
    msf_recorder_plan plan;
    msf_budget budget;
    atomic_uint_fast64_t events;
    recording_worker *workers;
};

msf_recorder *msf_recorder_new(msf_recorder_plan plan)
{
    msf_recorder *recorder = aligned_alloc(_Alignof(msf_recorder), sizeof *recorder);
    recording_worker *workers = msf_allocate_zeroed(plan.workers, sizeof *workers);
    if (!recorder || !workers) {
        free(recorder);
        free(workers);
        return NULL;
    }
    *recorder = (msf_recorder){.plan = plan, .budget.limit = plan.memory_limit, .workers = workers};
    msf_numbering_start(&recorder->numbering, plan.is_bipartite ? plan.ends : 1, plan.small_numbers,
                        &recorder->budget);
    return recorder;
}

void msf_recorder_free(msf_recorder *recorder)
{
    if (!recorder)
        return;
    for (uint32_t i = 0; i < recorder->plan.workers; i++) {
        recording_worker *worker = &recorder->workers[i];
        for (event_page *page; (page = worker->page);) {
            worker->page = page->previous;
            msf_budget_free(&recorder->budget, page, page->bytes);
        }
        free(worker->stretches);
        free(worker->room.text);
    }
    msf_numbering_release(&recorder->numbering);
    free(recorder->workers);
    free(recorder);
}

static msfreq_status make_room(msf_recorder *recorder, recording_worker *self, size_t events,
                               msfreq_error *error)
{
    if (!msf_reserve(&self->stretches, &self->capacity, self->length + 1, sizeof *self->stretches))
        return MSF_NO_MEMORY(error);
    event_page *last = self->page, *page;
    if (last && sizeof *last + (last->used + events) * sizeof(msf_event) <= last->bytes)
        return MSFREQ_OK;
    const size_t bytes = last ? MSF_MIN(2 * last->bytes, LARGEST_PAGE_BYTES) : FIRST_PAGE_BYTES;
    MSF_TRY(msf_budget_allocate(&recorder->budget, bytes, &page, error));
    *page = (event_page){last, bytes, 0};
    self->page = page;
    return MSFREQ_OK;
}

static msf_stretch describe_stretch(const msf_event *events, size_t length)
{
    uint64_t earliest = UINT64_MAX, latest = 0;
    bool ascends = true;
    for (size_t i = 0; i < length; i++) {
        ascends &= events[i].time >= latest;
        earliest = MSF_MIN(earliest, events[i].time);
        latest = MSF_MAX(latest, events[i].time);
    }
    return (msf_stretch){events, length, 0, 0, earliest, latest, ascends};
}

static msfreq_status add_stretch(msf_recorder *recorder, recording_worker *self,
                                 const msf_event_rows *rows, size_t first, size_t length,
                                 msfreq_error *error)
{
    const unsigned ends = recorder->plan.ends;
    uint32_t numbers[2][MSF_NUMBERED_AT_ONCE];
    for (unsigned end = 0; end < ends; end++)
        MSF_TRY(msf_number_keys(&recorder->numbering, &self->room,
                                recorder->plan.is_bipartite ? end : 0, rows->ends[end], first,
                                length, numbers[end], error));
    MSF_TRY(make_room(recorder, self, ends * length, error));
    msf_event *events = self->page->events + self->page->used;
    const uint64_t *times = rows->times;
    const bool *dropped = rows->dropped;
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        if (dropped && dropped[first + i])
            continue;
        const uint64_t time = times ? times[first + i] : i;
        events[count++] = (msf_event){time, numbers[0][i]};
        if (ends == 2)
            events[count++] = (msf_event){time, numbers[1][i]};
    }
    if (atomic_fetch_add(&recorder->events, count) + count > MOST_EVENTS)
        return MSF_FAIL(error, MSFREQ_ERROR_LIMIT, "there are more than 4 billion events");
    msf_stretch *stretch = &self->stretches[self->length];
    *stretch = describe_stretch(events, count);
    stretch->block = rows->block;
    stretch->start = self->length;
    self->length += count > 0;
    self->page->used += count;
    return MSFREQ_OK;
}

msfreq_status msf_recorder_add(msf_recorder *recorder, uint32_t worker, const msf_event_rows *rows,
                               msfreq_error *error)
{
    for (size_t first = 0; first < rows->length; first += MSF_NUMBERED_AT_ONCE)
        MSF_TRY(add_stretch(recorder, &recorder->workers[worker], rows, first,
                            MSF_MIN(rows->length - first, MSF_NUMBERED_AT_ONCE), error));
    return MSFREQ_OK;
}

static msfreq_status fill_events(msf_recorder *recorder, msfreq_events *events, msfreq_error *error)
{
    const recording_worker *workers = recorder->workers;
    msf_timeline timeline = {.has_times = recorder->plan.has_times,
                             .workers = recorder->plan.workers,
                             .budget = &recorder->budget};
    for (uint32_t i = 0; i < timeline.workers; i++) {
        timeline.length += workers[i].length;
        timeline.gap_start = MSF_MAX(timeline.gap_start, workers[i].room.small_end);
    }
    timeline.gap = recorder->numbering.first_serial - timeline.gap_start;
    events->numbers = (size_t)atomic_load(&recorder->numbering.next_serial) - timeline.gap;
    events->has_times = timeline.has_times;
    events->length = (size_t)atomic_load(&recorder->events);
    const size_t bytes = (events->length + 1) * sizeof *events->entries;
    MSF_TRY(msf_budget_charge(&recorder->budget, bytes, error));
    MSF_TRY(msf_budget_allocate(&events->budget, bytes, &events->entries, error));
    timeline.stretches = msf_allocate(timeline.length, sizeof *timeline.stretches);
    if (!timeline.stretches)
        return MSF_NO_MEMORY(error);
    for (size_t i = 0, used = 0; i < timeline.workers; used += workers[i++].length)
        msf_copy_out(timeline.stretches + used, workers[i].stretches, workers[i].length,
                     sizeof *timeline.stretches);
    const msfreq_status status = msf_lay_out_events(&timeline, events, error);
    free(timeline.stretches);
    return status;
}

msfreq_status msf_recorder_finish(msf_recorder *recorder, msfreq_events **events,
                                  msfreq_error *error)
{
    msfreq_events *made = calloc(1, sizeof *made);
    const msfreq_status status = made ? fill_events(recorder, made, error) : MSF_NO_MEMORY(error);
    if (status == MSFREQ_OK)
        *events = made;
    else
        msfreq_events_free(made);
    return status;
}
