#include "attach/measure/history.h"

#include "base/memory.h"
#include "data/count/counter.h"

#include <math.h>

static constexpr double MOST_DEGREE = UINT32_MAX;
/* Times in this range, from 1973 to 2286, are taken for seconds since 1970. */
static constexpr double EARLIEST_UNIX_TIME = 1e8;
static constexpr double LATEST_UNIX_TIME = 1e10;

/* Puts a limit of the period on the scale of the events' own times. */
static msfreq_status place_limit(const msf_time_limit *limit, const char *name,
                                 const msfreq_events *events, double *time, msfreq_error *error)
{
    MSF_REQUIRE(events->has_times, "`%s` needs events that have times", name);
    const double latest = events->latest;
    const bool counts_seconds =
        events->has_dates || (latest >= EARLIEST_UNIX_TIME && latest < LATEST_UNIX_TIME);
    const bool is_date = counts_seconds && !isnan(limit->seconds);
    MSF_REQUIRE(is_date || !isnan(limit->number),
                "`%s` is a date, but the times are not dates or seconds since 1970; give a number "
                "on their scale, on which the last is %.15g",
                name, latest);
    MSF_REQUIRE(is_date || !events->has_dates || limit->number >= EARLIEST_UNIX_TIME,
                "the times are dates, so write `%s` as one, such as 2024-02-01", name);
    *time = is_date ? limit->seconds : limit->number;
    return MSFREQ_OK;
}

static msfreq_status find_period(msf_history *history, const msfreq_analyser *analyser,
                                 msfreq_error *error)
{
    const msfreq_events *events = history->events;
    double time;
    if (analyser->until.is_set) {
        MSF_TRY(place_limit(&analyser->until, "until", events, &time, error));
        history->end = msf_events_after(events, 0, events->length, time);
    }
    if (analyser->since.is_set) {
        MSF_TRY(place_limit(&analyser->since, "since", events, &time, error));
        history->first = msf_events_after(events, 0, history->end, nextafter(time, -INFINITY));
    }
    if (history->first < history->end)
        return MSFREQ_OK;
    return MSF_FAIL(error, MSFREQ_ERROR_TOO_FEW,
                    "`since` and `until` leave no event; the times run from %.15g to %.15g%s",
                    events->earliest, events->latest,
                    events->has_dates ? " seconds since 1970" : "");
}

msfreq_status msf_history_list_keys(msf_history *history, msfreq_error *error)
{
    if (history->keys)
        return MSFREQ_OK;
    history->keys = msf_allocate(history->numbers, sizeof *history->keys);
    if (!history->keys)
        return MSF_NO_MEMORY(error);
    msf_events_list_keys(history->events, history->keys);
    return MSFREQ_OK;
}

/* Numbers the events' keys afresh, in their own order, and then those of the initial degrees. */
typedef struct key_matcher {
    msf_numbering numbering;
    msf_numbering_room room;
    msf_budget budget;
    msf_history *history;
    uint32_t *own_numbers; /* for each fresh number, 1 more than that in the history, or 0 */
    size_t key_capacity, degree_capacity;
} key_matcher;

static msfreq_status take_initial(void *context, const msf_key *keys, const uint64_t *degrees,
                                  size_t length, msfreq_error *error)
{
    key_matcher *self = context;
    msf_history *history = self->history;
    const size_t known = history->events->numbers + self->numbering.first_serial;
    if (!msf_reserve(&history->keys, &self->key_capacity, history->numbers + length,
                     sizeof *history->keys) ||
        !msf_reserve(&history->initial, &self->degree_capacity, history->numbers + length,
                     sizeof *history->initial))
        return MSF_NO_MEMORY(error);
    uint32_t fresh[MSF_NUMBERED_AT_ONCE];
    for (size_t i = 0; i < length; i++) {
        const size_t place = i % MSF_NUMBERED_AT_ONCE;
        if (place == 0)
            MSF_TRY(msf_number_keys(&self->numbering, &self->room, 0, (msf_column){.keys = keys}, i,
                                    MSF_MIN(length - i, MSF_NUMBERED_AT_ONCE), fresh, error));
        if ((double)degrees[i] + (double)history->events->length > MOST_DEGREE)
            return MSF_FAIL(error, MSFREQ_ERROR_LIMIT,
                            "an initial degree and the events may come to 4 billion at most");
        const uint32_t own = fresh[place] < known ? self->own_numbers[fresh[place]] : 0;
        const size_t number = own ? own - 1 : history->numbers++;
        history->keys[number] = keys[i];
        history->initial[number] = (uint32_t)degrees[i];
    }
    return MSFREQ_OK;
}

static msfreq_status match_keys(key_matcher *self, const msfreq_counter *initial,
                                msfreq_error *error)
{
    msf_history *history = self->history;
    MSF_TRY(msf_history_list_keys(history, error));
    self->key_capacity = self->degree_capacity = history->numbers;
    history->initial = msf_allocate_zeroed(history->numbers, sizeof *history->initial);
    self->own_numbers =
        msf_allocate_zeroed(history->numbers + self->numbering.first_serial, sizeof(uint32_t));
    if (!history->initial || !self->own_numbers)
        return MSF_NO_MEMORY(error);
    uint32_t fresh[MSF_NUMBERED_AT_ONCE];
    for (size_t first = 0; first < history->numbers; first += MSF_NUMBERED_AT_ONCE) {
        const size_t length = MSF_MIN(history->numbers - first, MSF_NUMBERED_AT_ONCE);
        MSF_TRY(msf_number_keys(&self->numbering, &self->room, 0,
                                (msf_column){.keys = history->keys}, first, length, fresh, error));
        for (size_t i = 0; i < length; i++)
            self->own_numbers[fresh[i]] = (uint32_t)(first + i + 1);
    }
    MSF_TRY(msf_counter_walk(initial, take_initial, self, error));
    bool is_shared = history->numbers == history->events->numbers;
    for (size_t event = 0; event < history->end && !is_shared; event++)
        is_shared = history->initial[history->events->entries[event] / 2];
    MSF_REQUIRE(is_shared,
                "no item with an `initial` degree has an event; are its keys those of the log?");
    return MSFREQ_OK;
}

static msfreq_status find_initial(msf_history *history, const msfreq_counter *initial,
                                  msfreq_error *error)
{
    MSF_REQUIRE(history->events->numbering.sides == 1,
                "the two sides of a bipartite graph may use the same keys, so `initial` needs "
                "`degree=in` or `degree=out`");
    key_matcher *self = aligned_alloc(alignof(key_matcher), sizeof *self);
    if (!self)
        return MSF_NO_MEMORY(error);
    memset(self, 0, sizeof *self);
    self->history = history;
    msf_numbering_start(&self->numbering, 1, history->events->gap_start, &self->budget);
    const msfreq_status status = match_keys(self, initial, error);
    msf_numbering_release(&self->numbering);
    msf_numbering_room_release(&self->room);
    free(self->own_numbers);
    free(self);
    return status;
}

msfreq_status msf_history_open(msf_history *history, const msfreq_analyser *analyser,
                               const msfreq_events *events, const msfreq_counter *initial,
                               msfreq_error *error)
{
    *history = (msf_history){.events = events, .end = events->length, .numbers = events->numbers};
    MSF_REQUIRE(events->times || !events->has_times ||
                    !(analyser->causes || analyser->since.is_set || analyser->until.is_set ||
                      analyser->windows > 1),
                "the events were read with `keep_times=0`, which allows only `causes=degree`, over "
                "the whole log");
    if (events->length)
        MSF_TRY(find_period(history, analyser, error));
    return initial ? find_initial(history, initial, error) : MSFREQ_OK;
}

void msf_history_release(msf_history *history)
{
    free(history->initial);
    free(history->keys);
}
