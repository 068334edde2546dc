#include "attach/measure/calendar.h"

#include "base/memory.h"

#include <math.h>

static constexpr int SAMPLED_AGES = 2048;
static constexpr int ERA_FRACTION = 64; /* of the attachments so far */
static constexpr int ERAS_A_LIFETIME = 16;
/* With those that grow, their number still fits in 16 bits. */
static constexpr int MOST_SHORT_ERAS = 16384;
/* Attachments, unless the user asks for the windows. */
static constexpr int FEWEST_IN_A_WINDOW = 250;
static constexpr int INDEX_BITS = 14;
static constexpr int INFANT_DOUBLINGS = 16;
static constexpr int HALVINGS_TO_FIRST = 2; /* from the end of infancy to the first grown span */
static constexpr int MOST_INFANT_DENSITY = 4;
static constexpr int FEW_SPAN_ENDS = 1 << 19;

/* Spans are evenly wide up to the age below which this share of the attachments falls. */
static constexpr double YOUNG_SHARE = 0.05;
/* A range of ages is too wide for the first span if its halves differ by more in their attachments,
 * or if it has a larger share of them all. */
static constexpr double STEEP_RATIO = 1.15;
static constexpr double FIRST_SPAN_SHARE = 0.005;
/* With a smaller share of the attachments in the first grown span, the bias is at most about 0.01.
 * A long log then does without infant spans, which would make its fit three times as slow. */
static constexpr double BUSY_SHARE = 0.015;
/* Ageing is taken to be slow only among the youngest so many. Among more, the error would show. */
static constexpr double FEW_ATTACHMENTS = 5000;

static int compare_reals(const void *a, const void *b)
{
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

typedef struct typical_ages {
    double young;    /* in the events' time */
    double youngest; /* the same */
    double lifetime; /* the median age at an attachment, on the clock */
} typical_ages;

static typical_ages sample_ages(const msf_calendar *self, const msfreq_events *events,
                                const msf_biographies *biographies)
{
    const msf_biography *item = biographies->items + biographies->initial_items;
    const size_t stride = (biographies->events - item->start) / SAMPLED_AGES + 1;
    double times[SAMPLED_AGES], readings[SAMPLED_AGES];
    size_t count = 0;
    for (size_t place = item->start; place < biographies->events; place += stride) {
        while (item[1].start <= place)
            item++;
        const uint32_t birth = item->birth;
        const uint32_t moment = biographies->moments[place];
        times[count] = msf_event_time(events, moment) - msf_event_time(events, birth);
        readings[count] = biographies->clock[moment + 1] - biographies->clock[birth + 1];
        count += moment != birth;
    }
    if (count == 0)
        return (typical_ages){self->duration, self->duration, self->period_starts[self->periods]};
    qsort(times, count, sizeof *times, compare_reals);
    qsort(readings, count, sizeof *readings, compare_reals);
    const double youngest_share = fmin(YOUNG_SHARE, FEW_ATTACHMENTS / (double)biographies->events);
    return (typical_ages){times[(size_t)(YOUNG_SHARE * (double)count)],
                          times[(size_t)(youngest_share * (double)count)], readings[count / 2]};
}

/* Windows hold equal numbers of attachments, as nearly as whole moments allow. */
static msfreq_status cut_periods(msf_calendar *self, const msf_history *history,
                                 const uint32_t *clock, msf_window_plan plan, msfreq_error *error)
{
    const uint64_t before = clock[history->first], explained = clock[history->end] - before;
    size_t moment = history->first;
    const size_t windows = plan.is_required
                               ? plan.count
                               : MSF_MAX(MSF_MIN(plan.count, explained / FEWEST_IN_A_WINDOW), 1);
    self->periods = 1;
    for (size_t window = 0; window < windows; window++) {
        const uint64_t goal =
            before + MSF_MAX(explained * window / windows, window ? clock[moment] - before + 1 : 0);
        while (moment < history->end && clock[moment] < goal)
            moment = msf_moment_end(history->events, moment);
        if (clock[moment] == clock[history->end] && window && !plan.is_required)
            break;
        if (clock[moment] == clock[history->end])
            return MSF_FAIL(error, MSFREQ_ERROR_TOO_FEW,
                            "too few moments have attachments to fill %zu `windows`", windows);
        self->period_events[self->periods] = moment;
        self->period_starts[self->periods++] = clock[moment];
    }
    self->period_events[self->periods] = history->end;
    self->period_starts[self->periods] = clock[history->end];
    return MSFREQ_OK;
}

static bool start_era(msf_calendar *self, uint32_t reading, uint32_t event)
{
    if (!msf_reserve(&self->era_starts, &self->era_capacity, self->eras + 2, sizeof reading) ||
        !msf_reserve(&self->era_events, &self->era_event_capacity, self->eras + 1, sizeof event))
        return false;
    self->era_events[self->eras] = event;
    self->era_starts[self->eras++] = reading;
    return true;
}

/* Competition changes as the population grows, and also as fast as items come and go. An era is
 * short beside both, unless it is a single moment. */
static bool cut_eras(msf_calendar *self, const msfreq_events *events, const uint32_t *clock,
                     double lifetime)
{
    const uint32_t total = self->period_starts[self->periods];
    const uint32_t longest = (uint32_t)fmin(
        fmax(lifetime / ERAS_A_LIFETIME, (double)total / MOST_SHORT_ERAS), MSF_LONGEST_ERA);
    for (size_t period = 0; period < self->periods; period++) {
        self->period_eras[period] = self->eras;
        const uint32_t end = self->period_starts[period + 1];
        uint64_t next = 0;
        for (size_t moment = self->period_events[period]; clock[moment] < end;
             moment = msf_moment_end(events, moment)) {
            if (clock[moment] < next)
                continue;
            if (!start_era(self, clock[moment], (uint32_t)moment))
                return false;
            next = UINT64_C(1) + clock[moment] + MSF_MIN(clock[moment] / ERA_FRACTION, longest);
        }
    }
    self->period_eras[self->periods] = self->eras;
    self->era_starts[self->eras] = total;
    return true;
}

static bool index_eras(msf_calendar *self)
{
    const uint32_t total = self->era_starts[self->eras];
    while (total >> self->index_shift >> INDEX_BITS)
        self->index_shift++;
    self->era_index = msf_allocate((total >> self->index_shift) + 1, sizeof *self->era_index);
    for (size_t i = 0, era = 0; self->era_index && i <= total >> self->index_shift; i++) {
        while (era < self->eras && self->era_starts[era + 1] <= i << self->index_shift)
            era++;
        self->era_index[i] = (uint16_t)era;
    }
    return self->era_index;
}

double msf_grown_age(const msf_calendar *self, double span)
{
    return self->age_offset * (exp2(span / MSF_SPANS_A_DOUBLING) - 1);
}

/* How many more spans there are for having infant ones. */
static double added_spans(const msf_calendar *self)
{
    return self->infant_spans ? (double)self->infant_spans - MSF_SPANS_OF_INFANCY : 0;
}

double msf_span_age(const msf_calendar *self, double span)
{
    const double infants = (double)self->infant_spans;
    if (span >= infants)
        return msf_grown_age(self, span - added_spans(self));
    return msf_grown_age(self, MSF_SPANS_OF_INFANCY) * fmin(span, 1) *
           exp2((fmax(span, 1) - infants) / self->infant_density);
}

size_t msf_span_at(const msf_calendar *self, double age)
{
    const double infants = (double)self->infant_spans;
    const double infancy = msf_span_age(self, infants);
    const double span =
        age < infancy ? infants + self->infant_density * log2(age / infancy)
                      : MSF_SPANS_A_DOUBLING * log2(age / self->age_offset + 1) + added_spans(self);
    return MSF_MIN((size_t)fmax(span, 0), self->spans - 1);
}

/* Items born within the width of a span share its end. This bounds how many ends there are. */
static double count_span_ends(const msf_calendar *self, double cohorts)
{
    const size_t doublings = (size_t)ceil(log2(self->duration / self->age_offset + 1));
    double count = 0;
    for (size_t i = 0; i < doublings; i++)
        count += fmin(cohorts, ldexp(self->duration / msf_grown_age(self, 1), -(int)i));
    return count * MSF_SPANS_A_DOUBLING;
}

/* The spans start narrow enough for the youngest attachments, as far as memory allows. */
static void cut_spans(msf_calendar *self, const msf_history *history, size_t items, double young)
{
    const double cohorts = (double)MSF_MIN(items, history->events->moments);
    const int most_doublings =
        (MSF_MOST_SPANS - MOST_INFANT_DENSITY * INFANT_DOUBLINGS) / MSF_SPANS_A_DOUBLING - 1;
    self->age_offset = fmax(young, ldexp(self->duration, -most_doublings));
    while (count_span_ends(self, cohorts) > (double)MSF_MAX(history->end / 2, FEW_SPAN_ENDS))
        self->age_offset *= 2;
    self->spans = 2 + (size_t)(MSF_SPANS_A_DOUBLING * log2(self->duration / self->age_offset + 1));
}

/* Counts the attachments in infancy, by how often that can be halved and stay above their age. */
static void count_infants(const msfreq_events *events, const msf_biographies *biographies,
                          double infancy, double *counts)
{
    for (size_t i = biographies->initial_items; i < biographies->length; i++) {
        const msf_biography *item = &biographies->items[i];
        const double born = msf_event_time(events, item->birth);
        for (size_t place = item->start; place < item[1].start; place++) {
            const double age = msf_event_time(events, biographies->moments[place]) - born;
            if (age > infancy)
                break;
            if (age > 0)
                counts[MSF_MIN(ilogb(infancy / age), INFANT_DOUBLINGS - 1)]++;
        }
    }
}

/* How often infancy must be halved for what is left to pass as one span, or 0 if the first grown
 * span will do. */
static size_t find_halvings(const double *counts, double events)
{
    double younger = 0;
    for (size_t halvings = INFANT_DOUBLINGS - 1; halvings > 0; halvings--) {
        younger += counts[halvings];
        const double older = counts[halvings - 1];
        if (younger > STEEP_RATIO * older + 3 * sqrt(younger + older) ||
            (halvings > HALVINGS_TO_FIRST && younger + older > FIRST_SPAN_SHARE * events))
            return halvings;
    }
    return 0;
}

/* A rate that falls within a span would pass for a lower exponent, since the degree rises
 * meanwhile. Each item keeps the end of each infant span, so they are only as fine as memory
 * allows. */
static void cut_infancy(msf_calendar *self, const msfreq_events *events,
                        const msf_biographies *biographies)
{
    double counts[INFANT_DOUBLINGS] = {}, in_first_span = 0;
    count_infants(events, biographies, msf_grown_age(self, MSF_SPANS_OF_INFANCY), counts);
    for (size_t i = HALVINGS_TO_FIRST; i < INFANT_DOUBLINGS; i++)
        in_first_span += counts[i];
    const size_t halvings = find_halvings(counts, (double)biographies->events);
    if (halvings == 0)
        return;
    const bool is_busy = in_first_span > BUSY_SHARE * (double)biographies->events;
    const size_t cohorts = MSF_MIN(biographies->length, events->moments);
    const size_t most_ends = 4 * MSF_MAX(is_busy ? biographies->events : 0, FEW_SPAN_ENDS);
    const size_t affordable = most_ends / (cohorts * halvings);
    const size_t density = MSF_MIN(MSF_MAX(affordable, is_busy), MOST_INFANT_DENSITY);
    if (density == 0)
        return;
    self->infant_density = (double)density;
    self->infant_spans = 1 + density * halvings;
    self->spans =
        MSF_MAX(self->spans, MSF_SPANS_OF_INFANCY + 1) - MSF_SPANS_OF_INFANCY + self->infant_spans;
}

msfreq_status msf_calendar_draw(msf_calendar *self, const msf_history *history,
                                const msf_biographies *biographies, msf_window_plan windows,
                                msfreq_error *error)
{
    const msfreq_events *events = history->events;
    MSF_TRY(cut_periods(self, history, biographies->clock, windows, error));
    self->start_time = msf_event_time(events, 0);
    self->duration = msf_event_time(events, history->end - 1) - self->start_time;
    if (self->duration == 0) /* one moment, with initial degrees */
        self->duration = 1;
    MSF_REQUIRE(self->duration > 1e-200 && self->duration < 1e200,
                "the times span %g, which is too far from 1 to measure ages in; rescale them",
                self->duration);
    const typical_ages ages = sample_ages(self, events, biographies);
    cut_spans(self, history, biographies->length, ages.young);
    cut_infancy(self, events, biographies);
    self->curve_offset = fmax(ages.youngest, msf_span_age(self, 1));
    if (!cut_eras(self, events, biographies->clock, ages.lifetime) || !index_eras(self))
        return MSF_NO_MEMORY(error);
    return MSFREQ_OK;
}

void msf_calendar_release(msf_calendar *self)
{
    free(self->era_starts);
    free(self->era_events);
    free(self->era_index);
}
