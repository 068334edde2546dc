/* The lives of the items, in the form that a sweep of the likelihood reads from start to end.
 *
 * A life is a list of steps: the item's birth, each change in the level of its degree, and the
 * start of each period. The ends of its spans of age are kept apart from its steps. Items born
 * within about the width of a span share its end, so a life lists only the ends that differ from
 * those of the life before. Those are always the ends of its youngest spans. */
#ifndef MSF_LIVES_H
#define MSF_LIVES_H

#include "attach/measure/calendar.h"

/* A point in time, and what holds for an item from then on. */
typedef struct msf_step {
    uint16_t era;
    uint16_t state;        /* its period times the number of levels, plus its level */
    uint32_t span : 9;     /* of age */
    uint32_t elapsed : 23; /* attachments since the era began */
} msf_step;

typedef struct msf_life {
    uint32_t steps, attachments;
    uint16_t entry; /* its level at birth, plus the number of levels if it had an initial degree */
    uint16_t new_ends;
} msf_life;

/* Lives that one thread sweeps. Where they are cut depends only on the data. */
typedef struct msf_life_block {
    size_t first, length;
    bool is_initial; /* these items were there before the log, so their ages count from its start */
    msf_step *steps, *span_ends;
    size_t prompt_choices; /* see msf_prompt_share() */
    size_t step_bytes, span_end_count, span_end_capacity;
    double *hits; /* its share of those below */
} msf_life_block;

/* Where each table starts in an array of values for all the things that a rate depends on. */
typedef struct msf_factor_tables {
    size_t states; /* a row of levels for each period; then, if there are any, those of initial
                      items */
    size_t entries;
    size_t spans; /* those of items born in the log, and then those of initial items */
    size_t eras;  /* with one more for the end of time */
    size_t length;
} msf_factor_tables;

typedef struct msf_lives {
    msf_calendar calendar;
    size_t levels, length, initial_items;
    bool has_degree_0; /* else its rate is 0 */
    msf_life *at;
    uint32_t *numbers; /* of the item of each life */
    float *span_sums;  /* of the span of each of its attachments */
    msf_life_block *blocks;
    size_t block_count;

    msf_factor_tables tables;
    double *hits;            /* the attachments that met each factor */
    double *era_log_degrees; /* the sum of log degree over those of each era */
    double *span_ages;       /* the sum of the age over those of each span */
    /* The sum over the items of the share that each had of the links in its eras, by the level of
     * its attachments less one: a row for those born in the log, and one for initial items. */
    double *level_shares;
    double *level_logs; /* log degree at each level */
    msf_budget budget;
} msf_lives;

static inline size_t msf_state_rows(const msf_lives *self)
{
    return self->calendar.periods * (self->initial_items ? 2 : 1);
}

/* The place of a state among the factors. Row r is of the period r % periods. */
static inline size_t msf_state_factor(const msf_lives *self, size_t row, size_t level)
{
    return self->tables.states + row * self->levels + level;
}

static inline size_t msf_first_row(const msf_lives *self, const msf_life_block *block)
{
    return block->is_initial ? self->calendar.periods : 0;
}

/* The share of the attachments that were among the first two after their item's birth. */
double msf_prompt_share(const msf_lives *self);

/* The typical age of the attachments in a span. */
double msf_typical_age(const msf_lives *self, size_t span);

/* `self` starts as {}, and is to be released even if this fails. */
msfreq_status msf_lives_build(msf_lives *self, const msf_history *history,
                              const msf_biographies *biographies, msf_window_plan windows,
                              uint32_t workers, msfreq_error *error);

void msf_lives_release(msf_lives *self);

#endif
