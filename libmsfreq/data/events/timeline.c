#include "data/events/timeline.h"

#include "base/memory.h"
#include "base/threads.h"

enum {
    MOST_RADIX_BITS = 11,
    MOST_BUCKETS = 1 << MOST_RADIX_BITS,
    INSERTION_SORT_UP_TO = 24,
    THREADS_FROM = 1 << 16 /* events */
};

/* Buckets that share a span of time evenly. */
typedef struct buckets {
    uint64_t earliest;
    unsigned shift;
    size_t length;
    uint32_t ends[MOST_BUCKETS + 1];
} buckets;

typedef struct layout_job {
    const msf_timeline *timeline;
    msfreq_events *made;
    atomic_uint_fast64_t moments;
    uint64_t earliest, latest;
    msf_event *scattered;
    buckets top;
} layout_job;

static void plan_buckets(buckets *self, uint64_t earliest, uint64_t latest, size_t events)
{
    const int span_bits = 64 - __builtin_clzll((latest - earliest) | 1);
    const int bits = MSF_MIN(64 - __builtin_clzll(events), MOST_RADIX_BITS);
    self->earliest = earliest;
    self->shift = (unsigned)MSF_MAX(span_bits - bits, 0);
    self->length = (size_t)((latest - earliest) >> self->shift) + 1;
    memset(self->ends, 0, (self->length + 1) * sizeof *self->ends);
}

static void count_events(buckets *self, const msf_event *events, size_t length)
{
    const uint64_t earliest = self->earliest, shift = self->shift;
    for (size_t i = 0; i < length; i++)
        self->ends[((events[i].time - earliest) >> shift) + 1]++;
}

/* Each of `ends` becomes the start of its bucket, and reaches the end as that is filled. */
static void open_buckets(buckets *self)
{
    for (size_t i = 1; i < self->length; i++)
        self->ends[i] += self->ends[i - 1];
}

static void scatter_events(buckets *self, const msf_event *events, size_t length, msf_event *into)
{
    const uint64_t earliest = self->earliest, shift = self->shift;
    for (size_t i = 0; i < length; i++)
        into[self->ends[(events[i].time - earliest) >> shift]++] = events[i];
}

/* A radix sort from the top, which leaves short runs for the insertion sort that follows it. */
static void sort_roughly(msf_event *events, msf_event *spare, size_t length)
{
    uint64_t earliest = UINT64_MAX, latest = 0;
    for (size_t i = 0; i < length; i++) {
        earliest = MSF_MIN(earliest, events[i].time);
        latest = MSF_MAX(latest, events[i].time);
    }
    if (earliest >= latest)
        return;
    buckets parts;
    plan_buckets(&parts, earliest, latest, length);
    count_events(&parts, events, length);
    open_buckets(&parts);
    scatter_events(&parts, events, length, spare);
    memcpy(events, spare, length * sizeof *events);
    for (size_t i = 0, start = 0; i < parts.length; start = parts.ends[i++])
        if (parts.ends[i] - start > INSERTION_SORT_UP_TO)
            sort_roughly(events + start, spare, parts.ends[i] - start);
}

static void sort_by_insertion(msf_event *events, size_t length)
{
    for (size_t sorted = 1; sorted < length; sorted++) {
        const msf_event event = events[sorted];
        size_t i = sorted;
        for (; i && events[i - 1].time > event.time; i--)
            events[i] = events[i - 1];
        events[i] = event;
    }
}

static void write_entries(layout_job *job, const msf_event *events, size_t length, size_t start,
                          bool ends_moment)
{
    const uint32_t gap_start = job->made->gap_start, gap = job->made->gap;
    uint32_t *entries = job->made->entries + start;
    uint64_t moments = 0;
    for (size_t i = 0; i < length; i++) {
        const bool is_last = i + 1 < length ? events[i].time != events[i + 1].time : ends_moment;
        const uint32_t number = events[i].number & ~MSF_REMOVAL_BIT;
        entries[i] = 2 * (number - (number >= gap_start ? gap : 0)) + is_last;
        moments += is_last;
    }
    double *times = job->made->times;
    for (size_t i = 0; times && i < length; i++)
        times[start + i] = msf_time_of_rank(events[i].time);
    bool *is_removal = job->made->is_removal;
    for (size_t i = 0; is_removal && i < length; i++)
        is_removal[start + i] = events[i].number & MSF_REMOVAL_BIT;
    atomic_fetch_add(&job->moments, moments);
}

static msfreq_status copy_run(void *context, uint64_t index, uint32_t, msfreq_error *)
{
    layout_job *job = context;
    const msf_timeline *timeline = job->timeline;
    const msf_event_run *run = &timeline->runs[index];
    write_entries(job, run->events, run->length, run->start,
                  !job->made->has_times || index + 1 == timeline->length ||
                      run->latest != run[1].earliest);
    return MSFREQ_OK;
}

static msfreq_status sort_bucket(void *context, uint64_t index, uint32_t, msfreq_error *error)
{
    layout_job *job = context;
    const size_t start = index ? job->top.ends[index - 1] : 0;
    const size_t length = job->top.ends[index] - start;
    msf_event *events = job->scattered + start, *spare = msf_allocate(length, sizeof *spare);
    if (!spare)
        return MSF_NO_MEMORY(error);
    sort_roughly(events, spare, length);
    sort_by_insertion(events, length);
    write_entries(job, events, length, start, true);
    free(spare);
    return MSFREQ_OK;
}

static msfreq_status sort_events(layout_job *job, size_t length, uint32_t workers,
                                 msfreq_error *error)
{
    const msf_timeline *timeline = job->timeline;
    const msf_event_run *first = timeline->runs, *end = first + timeline->length;
    MSF_TRY(msf_budget_allocate(&job->made->budget, length * sizeof(msf_event), &job->scattered,
                                error));
    plan_buckets(&job->top, job->earliest, job->latest, length);
    for (const msf_event_run *run = first; run < end; run++)
        count_events(&job->top, run->events, run->length);
    open_buckets(&job->top);
    for (const msf_event_run *run = first; run < end; run++)
        scatter_events(&job->top, run->events, run->length, job->scattered);
    const msfreq_status status =
        msf_run_tasks(job->top.length, workers, sort_bucket, job, nullptr, error);
    msf_budget_free(&job->made->budget, job->scattered, length * sizeof(msf_event));
    return status;
}

static int compare_runs(const void *a, const void *b)
{
    const msf_event_run *first = a, *second = b;
    if (first->block != second->block)
        return first->block > second->block ? 1 : -1;
    return (first->start > second->start) - (first->start < second->start);
}

msfreq_status msf_lay_out_events(msf_timeline *timeline, msfreq_events *events, msfreq_error *error)
{
    msf_event_run *runs = timeline->runs;
    qsort(runs, timeline->length, sizeof *runs, compare_runs);
    layout_job job = {.timeline = timeline, .made = events, .earliest = UINT64_MAX};
    bool ascends = true;
    for (size_t i = 0, start = 0; i < timeline->length; start += runs[i++].length) {
        runs[i].start = start;
        job.earliest = MSF_MIN(job.earliest, runs[i].earliest);
        job.latest = MSF_MAX(job.latest, runs[i].latest);
        ascends &= runs[i].ascends && (!i || runs[i - 1].latest <= runs[i].earliest);
    }
    events->earliest = msf_time_of_rank(job.earliest);
    events->latest = msf_time_of_rank(job.latest);
    const uint32_t workers = events->length < THREADS_FROM ? 1 : timeline->workers;
    MSF_TRY(ascends || !events->has_times
                ? msf_run_tasks(timeline->length, workers, copy_run, &job, nullptr, error)
                : sort_events(&job, events->length, workers, error));
    events->moments = atomic_load(&job.moments);
    return MSFREQ_OK;
}
