#include "attach/measure/lives.h"

#include "attach/measure/levels.h"
#include "base/memory.h"
#include "base/threads.h"

enum {
    FEWEST_IN_A_BLOCK = 1 << 16, /* events and items */
    MOST_BLOCKS = 32,
    CELLS_SINCE_START = 16,
    PROMPT_WITHIN = 2,  /* attachments after a birth */
    UNBORN = MSF_LEVELS /* as a level */
};

typedef struct build_job {
    msf_lives *lives;
    const msf_history *history;
    const msf_biographies *biographies;
} build_job;

/* What one thread knows as it goes through a block. */
typedef struct life_writer {
    const build_job *job;
    const msf_calendar *calendar;
    msf_life_block *block;
    double ages[MSF_MOST_SPANS];        /* at the end of each span */
    size_t end_moments[MSF_MOST_SPANS]; /* where the latest life's spans end */
    uint32_t ends[MSF_MOST_SPANS];      /* the same on the clock */
    double birth_time, cell_width;      /* of the latest life, and of the first grown span */
    uint64_t birth_cell;                /* the one in units of the other */
    msf_step *next;
    size_t span, period, level; /* of the life in hand, as it goes on */
    size_t era;                 /* of its latest attachment */
    double era_hits;            /* its attachments in that era so far */
    double share_sum;           /* over its attachments, of its share of the others in their era */
} life_writer;

static msf_step step_at(const msf_calendar *calendar, uint32_t reading)
{
    const size_t era = msf_era_at(calendar, reading);
    return (msf_step){.era = (uint16_t)era,
                      .elapsed = (reading - calendar->era_starts[era]) & MSF_LONGEST_ERA};
}

/* For the spans of each doubling of age, a time of birth is rounded to the middle of a cell that
 * is as wide as the first of them. The cells nest, so a new one renews all the younger ends too.
 * They are also narrow beside the time since the start, since the first items differ so much.
 * Infant spans are measured from the exact time. */
static bool renew_span_ends(life_writer *self, size_t birth, bool is_first, msf_life *life)
{
    const msf_calendar *calendar = self->calendar;
    const msf_history *history = self->job->history;
    const double width = self->cell_width;
    const double time = msf_event_time(history->events, birth) - calendar->start_time;
    const uint64_t cell = (uint64_t)(time / width);
    const uint64_t changed = is_first ? UINT64_MAX : cell ^ self->birth_cell;
    const size_t doublings = changed ? (size_t)(64 - __builtin_clzll(changed)) : 0;
    const size_t most_shift = (size_t)(63 - __builtin_clzll(cell / CELLS_SINCE_START | 1));
    const size_t infants = calendar->infant_spans;
    size_t count = time > self->birth_time ? infants : 0;
    if (doublings)
        count = MSF_MIN(doublings > most_shift ? SIZE_MAX
                                               : doublings * MSF_SPANS_A_DOUBLING + infants -
                                                     msf_grown_span(calendar, infants),
                        calendar->spans - 1);
    msf_life_block *block = self->block;
    if (!msf_reserve(&block->span_ends, &block->span_end_capacity, block->span_end_count + count,
                     sizeof *block->span_ends))
        return false;
    for (size_t span = 0; span < count; span++) {
        double born = time;
        if (span >= infants) {
            const size_t shift =
                MSF_MIN(msf_grown_span(calendar, span) / MSF_SPANS_A_DOUBLING, most_shift);
            born = ((double)(cell >> shift) + 0.5) * (double)(1U << shift) * width;
        }
        self->end_moments[span] =
            msf_events_after(history->events, MSF_MAX(self->end_moments[span], birth), history->end,
                             calendar->start_time + (born + self->ages[span]));
        self->ends[span] = self->job->biographies->clock[self->end_moments[span]];
        block->span_ends[block->span_end_count++] = step_at(calendar, self->ends[span]);
    }
    self->birth_time = time;
    self->birth_cell = cell;
    life->new_ends = (uint16_t)count;
    return true;
}

static size_t find_span(life_writer *self, uint32_t reading)
{
    while (self->span + 1 < self->calendar->spans && self->ends[self->span] <= reading)
        self->span++;
    return self->span;
}

static void add_step(life_writer *self, uint32_t reading)
{
    msf_step step = step_at(self->calendar, reading);
    step.state = (uint16_t)(self->period * self->job->lives->levels + self->level);
    step.span = find_span(self, reading) & MSF_MOST_SPANS;
    *self->next++ = step;
}

static void enter_periods(life_writer *self, uint32_t reading)
{
    const msf_calendar *calendar = self->calendar;
    while (self->period + 1 < calendar->periods &&
           calendar->period_starts[self->period + 1] <= reading) {
        self->period++;
        if (self->level != UNBORN)
            add_step(self, calendar->period_starts[self->period]);
    }
}

static void set_degree(life_writer *self, uint32_t degree, uint32_t reading)
{
    enter_periods(self, reading);
    if (msf_level_of(degree) == self->level)
        return;
    self->level = msf_level_of(degree);
    add_step(self, reading);
}

/* It has no branches, since they could not be foreseen. */
static void count_share(life_writer *self, size_t era, double count)
{
    const uint32_t *starts = self->calendar->era_starts;
    const double before = (era == self->era) * self->era_hits;
    const uint32_t others = MSF_MAX(starts[era + 1] - starts[era] - 1, 1);
    self->share_sum += count * (2 * before + count - 1) / others;
    self->era = era;
    self->era_hits = before + count;
}

static void count_hits(life_writer *self, uint32_t reading, double age, double count)
{
    const msf_lives *lives = self->job->lives;
    const msf_factor_tables *tables = &lives->tables;
    enter_periods(self, reading);
    const size_t span = find_span(self, reading);
    double *hits = self->block->hits, *log_degrees = hits + tables->length;
    double *ages = log_degrees + self->calendar->eras;
    hits[msf_state_factor(lives, msf_first_row(lives, self->block) + self->period, self->level)] +=
        count;
    hits[tables->spans + span + (self->block->is_initial ? self->calendar->spans : 0)] += count;
    const size_t era = msf_era_at(self->calendar, reading);
    count_share(self, era, count);
    log_degrees[era] += count * lives->level_logs[self->level];
    ages[span] += self->block->is_initial ? 0 : count * age;
}

static size_t tally_length(const msf_lives *lives)
{
    return lives->tables.length + lives->calendar.eras + lives->calendar.spans + 2 * lives->levels;
}

static void add_share(const life_writer *self, uint32_t attachments)
{
    const msf_lives *lives = self->job->lives;
    const size_t row =
        (size_t)(lives->level_shares - lives->hits) + (self->block->is_initial ? lives->levels : 0);
    if (attachments > 1)
        self->block->hits[row + MSF_MIN(msf_level_of(attachments - 1), lives->levels - 1)] +=
            self->share_sum / (attachments - 1);
}

static void write_life(life_writer *self, size_t index, msf_life *life)
{
    const msf_biographies *biographies = self->job->biographies;
    const msf_history *history = self->job->history;
    const msf_lives *lives = self->job->lives;
    const uint32_t birth = biographies->items[index].birth, *clock = biographies->clock;
    const double birth_time = msf_event_time(history->events, birth);
    const msf_step *first = self->next;
    self->span = self->period = 0;
    self->level = UNBORN;
    self->era_hits = self->share_sum = 0;
    double span_sum = 0;
    msf_encounter met = msf_before_encounters(biographies, history, index);
    if (met.is_born)
        set_degree(self, met.degree_after, self->block->is_initial ? 0 : clock[birth + 1]);
    while (msf_next_encounter(biographies, history, &met)) {
        const uint32_t choices = met.attachments - met.echoes;
        if (choices)
            count_hits(self, clock[met.moment],
                       msf_event_time(history->events, met.moment) - birth_time, choices);
        life->attachments += choices;
        span_sum += (double)choices * (double)self->span;
        if (!self->block->is_initial && clock[met.moment + 1] - clock[birth + 1] <= PROMPT_WITHIN)
            self->block->prompt_choices += choices;
        set_degree(self, met.degree_after, clock[met.moment + 1]);
    }
    enter_periods(self, UINT32_MAX);
    life->steps = (uint32_t)(self->next - first);
    life->entry =
        (uint16_t)(first->state % lives->levels + (self->block->is_initial ? lives->levels : 0));
    self->block->hits[lives->tables.entries + life->entry] += life->attachments;
    add_share(self, life->attachments);
    lives->span_sums[index] = (float)span_sum;
}

static msfreq_status write_block(void *context, uint64_t index, uint32_t, msfreq_error *error)
{
    const build_job *job = context;
    msf_lives *lives = job->lives;
    msf_life_block *block = &lives->blocks[index];
    const msf_biography *items = job->biographies->items + block->first;
    const size_t most_steps =
        items[block->length].start - items->start + block->length * lives->calendar.periods;
    block->step_bytes = most_steps * sizeof *block->steps;
    MSF_TRY(msf_budget_allocate(&lives->budget, block->step_bytes, &block->steps, error));
    block->hits = msf_allocate_zeroed(tally_length(lives), sizeof *block->hits);
    if (!block->hits)
        return MSF_NO_MEMORY(error);
    life_writer self = {job, &lives->calendar, block,
                        .cell_width = msf_grown_age(&lives->calendar, 1), .next = block->steps};
    for (size_t span = 0; span < lives->calendar.spans; span++)
        self.ages[span] = msf_span_age(&lives->calendar, (double)span + 1);
    for (size_t i = 0; i < block->length; i++) {
        msf_life *life = &lives->at[block->first + i];
        if (!renew_span_ends(&self, items[i].birth, i == 0, life))
            return MSF_NO_MEMORY(error);
        write_life(&self, block->first + i, life);
        lives->numbers[block->first + i] = items[i].number;
    }
    return MSFREQ_OK;
}

static void cut_blocks(msf_lives *self, const msf_biographies *biographies)
{
    const msf_biography *items = biographies->items;
    const size_t size =
        MSF_MAX((biographies->events + self->length) / MOST_BLOCKS + 1, FEWEST_IN_A_BLOCK);
    for (size_t first = 0, end; first < self->length; first = end) {
        const bool is_initial = first < self->initial_items;
        const size_t last = is_initial ? self->initial_items : self->length;
        for (end = first + 1; end < last; end++)
            if (items[end].start - items[first].start + end - first >= size)
                break;
        self->blocks[self->block_count++] =
            (msf_life_block){.first = first, .length = end - first, .is_initial = is_initial};
    }
}

static bool make_tables(msf_lives *self, const msf_biographies *biographies)
{
    const msf_calendar *calendar = &self->calendar;
    self->levels = msf_level_of(biographies->largest_degree) + 1;
    self->length = biographies->length;
    self->initial_items = biographies->initial_items;
    self->has_degree_0 = biographies->has_degree_0;
    msf_factor_tables *tables = &self->tables;
    tables->entries = tables->states + msf_state_rows(self) * self->levels;
    tables->spans = tables->entries + 2 * self->levels;
    tables->eras = tables->spans + 2 * calendar->spans;
    tables->length = tables->eras + calendar->eras + 1;
    self->at = msf_allocate_zeroed(self->length, sizeof *self->at);
    self->numbers = msf_allocate(self->length, sizeof *self->numbers);
    self->span_sums = msf_allocate(self->length, sizeof *self->span_sums);
    self->blocks = msf_allocate(MOST_BLOCKS + 2, sizeof *self->blocks);
    self->hits = msf_allocate_zeroed(tally_length(self) + self->levels, sizeof *self->hits);
    if (!self->at || !self->numbers || !self->span_sums || !self->blocks || !self->hits)
        return false;
    self->era_log_degrees = self->hits + tables->length;
    self->span_ages = self->era_log_degrees + calendar->eras;
    self->level_shares = self->span_ages + calendar->spans;
    self->level_logs = self->level_shares + 2 * self->levels;
    msf_level_logs(self->levels, self->level_logs);
    return true;
}

msfreq_status msf_lives_build(msf_lives *self, const msf_history *history,
                              const msf_biographies *biographies, msf_window_plan windows,
                              uint32_t workers, msfreq_error *error)
{
    const msf_calendar *calendar = &self->calendar;
    MSF_TRY(msf_calendar_draw(&self->calendar, history, biographies, windows, error));
    if (!make_tables(self, biographies))
        return MSF_NO_MEMORY(error);
    cut_blocks(self, biographies);
    build_job job = {self, history, biographies};
    MSF_TRY(msf_run_tasks(self->block_count, workers, write_block, &job, nullptr, error));
    for (size_t i = 0; i < self->block_count; i++)
        for (size_t k = 0; k < tally_length(self); k++)
            self->hits[k] += self->blocks[i].hits[k];
    for (size_t era = 0; era < calendar->eras; era++)
        self->hits[self->tables.eras + era] =
            calendar->era_starts[era + 1] - calendar->era_starts[era];
    return MSFREQ_OK;
}

double msf_prompt_share(const msf_lives *self)
{
    double prompt = 0;
    for (size_t i = 0; i < self->block_count; i++)
        prompt += (double)self->blocks[i].prompt_choices;
    return prompt / self->calendar.era_starts[self->calendar.eras];
}

double msf_typical_age(const msf_lives *self, size_t span)
{
    return (self->span_ages[span] + msf_span_age(&self->calendar, (double)span + 0.5)) /
           (self->hits[self->tables.spans + span] + 1);
}

void msf_lives_release(msf_lives *self)
{
    for (size_t i = 0; i < self->block_count; i++) {
        msf_budget_free(&self->budget, self->blocks[i].steps, self->blocks[i].step_bytes);
        free(self->blocks[i].span_ends);
        free(self->blocks[i].hits);
    }
    msf_calendar_release(&self->calendar);
    free(self->at);
    free(self->numbers);
    free(self->span_sums);
    free(self->blocks);
    free(self->hits);
    memset(self, 0, sizeof *self);
}
