#include "attach/measure/biography.h"

#include "base/memory.h"

#include <math.h>

enum {
    EVENTS_BETWEEN_REPORTS = 1 << 22
};

/* Sightings are trusted if this share of the items was seen before it gained a link. */
static constexpr double LEAST_SEEN_FIRST = 0.75;
/* And if some item that gained one is among this share of those that were seen last. */
static constexpr double LATEST_SEEN = 0.1;

typedef struct item_record {
    uint32_t degree;
    uint32_t events;    /* how many it has; later, where the next one goes */
    uint32_t born;      /* 1 more than the moment of its birth, or 0 */
    uint64_t signature; /* a hash of its history */
} item_record;

static uint64_t sign(uint64_t value)
{
    return XXH3_64bits(&value, sizeof value);
}

static item_record *record_at(item_record *records, const msf_history *history, size_t event)
{
    const uint32_t *entries = history->events->entries;
    __builtin_prefetch(&records[entries[MSF_MIN(event + MSF_EVENTS_AHEAD, history->end)] / 2], 1);
    return &records[entries[event] / 2];
}

/* A list of users and what they chose is often read as a directed graph. Its sources then share
 * numbers with the items by chance, and say nothing of them. In a real graph that grows, nodes are
 * seen before they gain links, and the latest ones gain some too. */
static bool sightings_are_births(const msf_history *history, const item_record *records)
{
    const msfreq_events *events = history->events;
    const double end = events->times[history->end - 1];
    double gainers = 0, seen_first = 0, latest_gainer = -INFINITY, seen = 0, seen_later = 0;
    for (size_t number = 0; number < history->numbers; number++) {
        if (!records[number].born || records[number].degree)
            continue;
        const double time = msf_events_first_seen(events, number);
        gainers++;
        if (time < events->times[records[number].born - 1]) {
            seen_first++;
            latest_gainer = MSF_MAX(latest_gainer, time);
        }
    }
    if (seen_first == 0 || seen_first < LEAST_SEEN_FIRST * gainers)
        return false;
    for (size_t number = 0; number < history->numbers; number++) {
        const double time = msf_events_first_seen(events, number);
        seen += time < end;
        seen_later += time < end && time > latest_gainer;
    }
    return seen_later <= LATEST_SEEN * seen;
}

/* Dates each item from its first event, or from its first sighting if those can be trusted. */
static bool find_births(const msf_history *history, item_record *records)
{
    const msfreq_events *events = history->events;
    for (size_t event = 0, moment = 0; event < history->end; event++) {
        item_record *record = record_at(records, history, event);
        record->born = record->born ? record->born : (uint32_t)moment + 1;
        moment = events->entries[event] % 2 ? event + 1 : moment;
    }
    if (!events->sightings.pages || !sightings_are_births(history, records))
        return false;
    for (size_t number = 0; number < history->numbers; number++) {
        const size_t end = records[number].born ? records[number].born - 1 : history->end;
        const double time = msf_events_first_seen(events, number);
        if (end && time <= events->times[end - 1])
            records[number].born =
                1 + (uint32_t)msf_events_after(events, 0, end, nextafter(time, -INFINITY));
    }
    return true;
}

static void play_moment(msf_biographies *self, const msf_history *history, item_record *records,
                        size_t moment, size_t end)
{
    const msfreq_events *events = history->events;
    uint32_t clock = self->clock[moment];
    for (size_t event = moment; event < end; event++) {
        const item_record *record = record_at(records, history, event);
        clock += (record->degree || (self->has_degree_0 && record->born <= moment)) &&
                 !msf_event_removes(events, event);
    }
    self->clock[moment + 1] = self->clock[end] = clock;
    for (size_t event = moment; event < end; event++) {
        item_record *record = &records[events->entries[event] / 2];
        const bool removes = msf_event_removes(events, event);
        record->events++;
        record->signature += sign(2 * (uint64_t)moment + removes);
        record->degree += !removes;
        self->largest_degree = MSF_MAX(self->largest_degree, record->degree);
    }
    for (size_t event = moment; events->is_removal && event < end; event++) {
        item_record *record = &records[events->entries[event] / 2];
        record->degree -= events->is_removal[event] && record->degree;
    }
}

static int compare_items(const void *a, const void *b)
{
    const msf_biography *first = a, *second = b;
    if (first->birth != second->birth)
        return first->birth > second->birth ? 1 : -1;
    return (first->start > second->start) - (first->start < second->start);
}

/* Items born together are sorted by their signatures, which `start` holds meanwhile. So every later
 * sum, and with it every digit of the result, is the same for any order of rows. */
static void order_items(msf_biographies *self, const msf_history *history, item_record *records)
{
    msf_biography *items = self->items;
    for (int is_initial = history->initial != nullptr; is_initial >= 0; is_initial--) {
        self->initial_items = self->length;
        for (uint32_t number = 0; number < history->numbers; number++) {
            const item_record *record = &records[number];
            if (record->born && is_initial == (history->initial && history->initial[number]))
                items[self->length++] =
                    (msf_biography){number, record->born - 1, record->signature};
        }
        qsort(items + self->initial_items, self->length - self->initial_items, sizeof *items,
              compare_items);
    }
    uint32_t start = 0;
    for (size_t i = 0; i < self->length; i++) {
        items[i].start = start;
        start += records[items[i].number].events;
        records[items[i].number].events = (uint32_t)items[i].start;
    }
    items[self->length].start = start;
}

static msfreq_status write_all(msf_biographies *self, const msf_history *history,
                               item_record *records, const msf_progress *progress,
                               msfreq_error *error)
{
    const msfreq_events *events = history->events;
    for (uint32_t number = 0; history->initial && number < history->numbers; number++) {
        const uint32_t degree = history->initial[number];
        if (degree == 0)
            continue;
        records[number] = (item_record){degree, 0, 1, sign(~(uint64_t)degree)};
        self->largest_degree = MSF_MAX(self->largest_degree, degree);
    }
    self->has_degree_0 = find_births(history, records);
    for (size_t moment = 0, end, report = 0; moment < history->end; moment = end) {
        if (moment >= report) {
            MSF_TRY(msf_progress_report(progress, 0, 0, error));
            report = moment + EVENTS_BETWEEN_REPORTS;
        }
        end = msf_moment_end(events, moment);
        play_moment(self, history, records, moment, end);
    }
    order_items(self, history, records);
    for (size_t event = 0, moment = 0; event < history->end; event++) {
        const uint32_t place = record_at(records, history, event)->events++;
        self->moments[place] = (uint32_t)moment;
        if (self->is_removal)
            self->is_removal[place] = msf_event_removes(events, event);
        moment = events->entries[event] % 2 ? event + 1 : moment;
    }
    return MSFREQ_OK;
}

msfreq_status msf_biographies_write(msf_biographies *self, const msf_history *history,
                                    const msf_progress *progress, msfreq_error *error)
{
    self->events = history->end;
    const size_t event_bytes = (self->events + 1) * sizeof(uint32_t);
    const size_t record_bytes = (history->numbers + 1) * sizeof(item_record);
    self->items = msf_allocate_zeroed(history->numbers + 1, sizeof *self->items);
    if (!self->items)
        return MSF_NO_MEMORY(error);
    MSF_TRY(msf_budget_allocate(&self->budget, event_bytes, &self->moments, error));
    MSF_TRY(msf_budget_allocate(&self->budget, event_bytes, &self->clock, error));
    self->link_clock = self->clock;
    if (history->events->is_removal)
        MSF_TRY(msf_budget_allocate(&self->budget, self->events + 1, &self->is_removal, error));
    item_record *records;
    MSF_TRY(msf_budget_allocate(&self->budget, record_bytes, &records, error));
    const msfreq_status status = write_all(self, history, records, progress, error);
    msf_budget_free(&self->budget, records, record_bytes);
    return status;
}

msfreq_status msf_biographies_allow_echoes(msf_biographies *self, msfreq_error *error)
{
    if (self->is_echo)
        return MSFREQ_OK;
    const size_t bytes = (self->events + 1) * sizeof *self->clock;
    MSF_TRY(msf_budget_allocate(&self->budget, bytes, &self->link_clock, error));
    memcpy(self->link_clock, self->clock, bytes);
    return msf_budget_allocate(&self->budget, self->events + 1, &self->is_echo, error);
}

void msf_biographies_reset_clock(msf_biographies *self, const msf_history *history)
{
    uint32_t *clock = memset(self->clock, 0, (self->events + 1) * sizeof *clock);
    for (size_t place = 0; place < self->events; place++)
        if (self->is_echo[place])
            clock[self->moments[place] + 1]++;
    uint32_t echoes = 0;
    for (size_t moment = 0, end; moment < self->events; moment = end) {
        end = msf_moment_end(history->events, moment);
        echoes += clock[moment + 1];
        clock[moment + 1] = clock[end] = self->link_clock[end] - echoes;
    }
}

void msf_biographies_release(msf_biographies *self)
{
    const size_t event_bytes = (self->events + 1) * sizeof(uint32_t);
    msf_budget_free(&self->budget, self->moments, event_bytes);
    if (self->link_clock != self->clock)
        msf_budget_free(&self->budget, self->link_clock, event_bytes);
    msf_budget_free(&self->budget, self->clock, event_bytes);
    msf_budget_free(&self->budget, self->is_echo, self->events + 1);
    msf_budget_free(&self->budget, self->is_removal, self->events + 1);
    free(self->items);
    *self = (msf_biographies){};
}
