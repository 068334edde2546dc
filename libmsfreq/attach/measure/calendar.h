/* How time and age are cut up when fitness and ageing are fitted.
 *
 * The clock counts attachments. It is cut into periods, each of which may have its own exponent,
 * and those into eras, each with its own level of competition. Age is measured in the events' own
 * time and cut into spans, over each of which age + `age_offset` grows by the same ratio. If
 * ageing is steep from birth, infant spans take the place of the first few, and over each of those
 * the age itself grows by the same ratio. */
#ifndef MSF_CALENDAR_H
#define MSF_CALENDAR_H

#include "attach/measure/biography.h"

static constexpr int MSF_MOST_PERIODS = MSF_MOST_WINDOWS + 1;
static constexpr int MSF_SPANS_A_DOUBLING = 16;
static constexpr int MSF_SPANS_OF_INFANCY = 4; /* that infant spans take the place of */
static constexpr int MSF_MOST_SPANS = 511;
static constexpr int MSF_LONGEST_ERA = (1 << 23) - 1;

typedef struct msf_calendar {
    /* Period 0 comes before the events to explain, and may be empty. The others are the windows. */
    size_t periods;
    size_t period_events[MSF_MOST_PERIODS + 1];   /* where each starts, and the last ends */
    uint32_t period_starts[MSF_MOST_PERIODS + 1]; /* the same on the clock */
    size_t period_eras[MSF_MOST_PERIODS + 1];     /* and among the eras */

    size_t eras, era_capacity, era_event_capacity;
    uint32_t *era_starts; /* the last ends at era_starts[eras] */
    uint32_t *era_events; /* the first event of each */
    uint16_t *era_index;  /* the era of each reading whose low `index_shift` bits are 0 */
    unsigned index_shift;

    size_t spans, infant_spans; /* the first counts the second too */
    double infant_density;      /* in spans to a doubling of age */
    double start_time, duration, age_offset;
    double curve_offset; /* ageing is a smooth curve in the logarithm of age plus this */
} msf_calendar;

typedef struct msf_window_plan {
    size_t count;
    bool is_required; /* else there are fewer if the attachments cannot fill so many */
} msf_window_plan;

/* A window's share of the attachments to explain. */
static inline double msf_window_share(const msf_calendar *self, size_t period)
{
    const uint32_t *starts = self->period_starts;
    return (double)(starts[period + 1] - starts[period]) / (starts[self->periods] - starts[1]);
}

/* `self` starts as {}, and is to be released even if this fails. */
msfreq_status msf_calendar_draw(msf_calendar *self, const msf_history *history,
                                const msf_biographies *biographies, msf_window_plan windows,
                                msfreq_error *error);

void msf_calendar_release(msf_calendar *self);

/* The era of the attachment that follows a reading of the clock; `eras` after the last. */
static inline size_t msf_era_at(const msf_calendar *self, uint32_t reading)
{
    size_t era = self->era_index[reading >> self->index_shift];
    while (era < self->eras && self->era_starts[era + 1] <= reading)
        era++;
    return era;
}

/* The number that a span past infancy would have if there were no infant spans. */
static inline size_t msf_grown_span(const msf_calendar *self, size_t span)
{
    return self->infant_spans ? span - self->infant_spans + MSF_SPANS_OF_INFANCY : span;
}

/* The age at which such a span starts. */
double msf_grown_age(const msf_calendar *self, double span);

/* The age at which a span starts, or at a point part of the way through it. */
double msf_span_age(const msf_calendar *self, double span);

size_t msf_span_at(const msf_calendar *self, double age);

#endif
