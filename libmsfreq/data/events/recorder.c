#include "data/events/recorder.h"

#include "base/memory.h"
#include "data/events/timeline.h"

enum {
    FIRST_PAGE_BYTES = 1 << 16, /* holds any run */
    LARGEST_PAGE_BYTES = 1 << 24
};

static constexpr uint64_t MOST_EVENTS = 4000000000; /* so that a degree fits in 32 bits */

typedef struct event_page {
    struct event_page *previous;
    size_t bytes, used; /* of the whole page, and in events */
    msf_event events[];
} event_page;

typedef struct recording_worker {
    event_page *page;
    msf_event_run *runs;
    size_t length, capacity;
    msf_numbering_room room;
} recording_worker;

struct msf_recorder {
    msf_recorder_plan plan;
    msfreq_events *made; /* its numbering and its budget are in use from the start */
    atomic_uint_fast64_t events, removals;
    recording_worker workers[];
};

msf_recorder *msf_recorder_new(msf_recorder_plan plan)
{
    msf_recorder *recorder = calloc(1, sizeof *recorder + plan.workers * sizeof(recording_worker));
    if (!recorder)
        return nullptr;
    recorder->plan = plan;
    recorder->made =
        msf_events_new(plan.is_bipartite ? plan.ends : 1, plan.small_numbers, plan.memory_limit);
    if (recorder->made && (!plan.sees_other_end ||
                           msf_sightings_start(&recorder->made->sightings, &recorder->made->budget,
                                               nullptr) == MSFREQ_OK))
        return recorder;
    msfreq_events_free(recorder->made);
    free(recorder);
    return nullptr;
}

static void free_pages(msf_recorder *recorder)
{
    for (uint32_t i = 0; i < recorder->plan.workers; i++)
        for (event_page *page; (page = recorder->workers[i].page);) {
            recorder->workers[i].page = page->previous;
            msf_budget_free(&recorder->made->budget, page, page->bytes);
        }
}

void msf_recorder_free(msf_recorder *recorder)
{
    if (!recorder)
        return;
    free_pages(recorder);
    for (uint32_t i = 0; i < recorder->plan.workers; i++) {
        free(recorder->workers[i].runs);
        msf_numbering_room_release(&recorder->workers[i].room);
    }
    msfreq_events_free(recorder->made);
    free(recorder);
}

static msfreq_status make_room(msf_recorder *recorder, recording_worker *self, size_t events,
                               msfreq_error *error)
{
    if (!msf_reserve(&self->runs, &self->capacity, self->length + 1, sizeof *self->runs))
        return MSF_NO_MEMORY(error);
    event_page *last = self->page, *page;
    if (last && sizeof *last + (last->used + events) * sizeof(msf_event) <= last->bytes)
        return MSFREQ_OK;
    const size_t bytes = last ? MSF_MIN(2 * last->bytes, LARGEST_PAGE_BYTES) : FIRST_PAGE_BYTES;
    MSF_TRY(msf_budget_allocate(&recorder->made->budget, bytes, &page, error));
    *page = (event_page){last, bytes, 0};
    self->page = page;
    return MSFREQ_OK;
}

static msf_event_run describe_run(const msf_event *events, size_t length)
{
    uint64_t earliest = UINT64_MAX, latest = 0;
    bool ascends = true;
    for (size_t i = 0; i < length; i++) {
        ascends &= events[i].time >= latest;
        earliest = MSF_MIN(earliest, events[i].time);
        latest = MSF_MAX(latest, events[i].time);
    }
    return (msf_event_run){events, length, 0, 0, earliest, latest, ascends};
}

static void mark_removals(msf_recorder *recorder, const msf_event_rows *rows, size_t first,
                          size_t length, unsigned ends, uint32_t numbers[2][MSF_NUMBERED_AT_ONCE])
{
    uint64_t removals = 0;
    for (size_t i = 0; i < length; i++) {
        if (!rows->removals[first + i] || (rows->dropped && rows->dropped[first + i]))
            continue;
        for (unsigned end = 0; end < ends; end++, removals++)
            // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): a row has one end or two
            numbers[end][i] |= MSF_REMOVAL_BIT;
    }
    atomic_fetch_add(&recorder->removals, removals);
}

static msfreq_status add_run(msf_recorder *recorder, recording_worker *self,
                             const msf_event_rows *rows, size_t first, size_t length,
                             msfreq_error *error)
{
    const unsigned ends = recorder->plan.ends;
    uint32_t numbers[2][MSF_NUMBERED_AT_ONCE] = {};
    for (unsigned end = 0; end < ends + recorder->plan.sees_other_end; end++)
        MSF_TRY(msf_request_numbers(&recorder->made->numbering, &self->room,
                                    recorder->plan.is_bipartite ? end : 0, rows->ends[end], first,
                                    length, numbers[end], error));
    MSF_TRY(msf_await_numbers(&recorder->made->numbering, &self->room, error));
    MSF_TRY(make_room(recorder, self, ends * length, error));
    if (recorder->plan.sees_other_end)
        MSF_TRY(msf_sightings_note(&recorder->made->sightings, numbers[1], rows->times + first,
                                   length, &recorder->made->budget, error));
    if (rows->removals)
        mark_removals(recorder, rows, first, length, ends, numbers);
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
    msf_event_run *run = &self->runs[self->length];
    *run = describe_run(events, count);
    run->block = rows->block;
    run->start = self->length;
    self->length += count > 0;
    self->page->used += count;
    return MSFREQ_OK;
}

msfreq_status msf_recorder_add(msf_recorder *recorder, uint32_t worker, const msf_event_rows *rows,
                               msfreq_error *error)
{
    for (size_t first = 0; first < rows->length; first += MSF_NUMBERED_AT_ONCE)
        MSF_TRY(add_run(recorder, &recorder->workers[worker], rows, first,
                        MSF_MIN(rows->length - first, MSF_NUMBERED_AT_ONCE), error));
    return MSFREQ_OK;
}

static msfreq_status fill_events(msf_recorder *recorder, msfreq_events *events, msfreq_error *error)
{
    const recording_worker *workers = recorder->workers;
    msf_timeline timeline = {.workers = recorder->plan.workers};
    for (uint32_t i = 0; i < timeline.workers; i++) {
        timeline.length += workers[i].length;
        events->gap_start = MSF_MAX(events->gap_start, workers[i].room.small_end);
    }
    events->gap = events->numbering.first_serial - events->gap_start;
    events->numbers = (size_t)atomic_load(&events->numbering.next_serial) - events->gap;
    events->has_times = recorder->plan.has_times;
    events->has_dates = recorder->plan.has_dates;
    events->length = (size_t)atomic_load(&recorder->events);
    events->removals = (size_t)atomic_load(&recorder->removals);
    MSF_TRY(
        msf_events_make_room(events, events->has_times && !recorder->plan.forgets_times, error));
    timeline.runs = msf_allocate(timeline.length, sizeof *timeline.runs);
    if (!timeline.runs)
        return MSF_NO_MEMORY(error);
    for (size_t i = 0, used = 0; i < timeline.workers; used += workers[i++].length)
        msf_copy_out(timeline.runs + used, workers[i].runs, workers[i].length,
                     sizeof *timeline.runs);
    const msfreq_status status = msf_lay_out_events(&timeline, events, error);
    free(timeline.runs);
    return status;
}

msfreq_status msf_recorder_finish(msf_recorder *recorder, msfreq_events **events,
                                  msfreq_error *error)
{
    MSF_TRY(fill_events(recorder, recorder->made, error));
    free_pages(recorder);
    *events = recorder->made;
    recorder->made = nullptr;
    return MSFREQ_OK;
}
