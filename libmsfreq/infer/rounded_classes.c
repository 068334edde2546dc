#include "infer/rounded_classes.h"

#include "domain/heaps.h"
#include "infer/smoothness.h"

enum {
    /* Neighbouring values share a class until it has one in this many of the items on its nearer
     * side. That loses under 0.1% of the information, and leaves a few hundred classes at most. */
    CLASS_SHARE = 12,
    HEAD_ROWS = 12, /* from which the start of the first class is judged */
    EDGE_STEPS = 12
};

static constexpr int SPARSE_ITEMS = 100; /* at the end of the tail; they do not judge a direction */
static constexpr int DIRECTION_PRICE = 4; /* in BIC, for any but the usual direction */

typedef struct classes {
    const msf_plan *plan;
    const msfreq_dataset *dataset;
    msf_table table; /* the dataset's rows that go into them */
    msf_kind kind;
    uint64_t *edges;
    msf_rows rows;
    double start_price; /* in BIC, if the start of the first class had to be estimated */
    bool lacks_memory;  /* a trial fit failed for want of it */
} classes;

static msf_table table_of(const classes *self)
{
    msf_table table = msf_rows_table(&self->rows);
    table.kind = &self->kind;
    return table;
}

/* Ends a class at `edge`, unless the last one ends there already but for the error of arithmetic.
 */
static void end_class(classes *self, double edge)
{
    const bool real = self->kind.real;
    if (edge > msf_key_value(real, self->edges[self->kind.classes]) * (1 + 1e-12))
        self->edges[++self->kind.classes] = msf_key_from(real, edge);
}

/* A value on the edge between two classes, as 150 is, was rounded from both. Of a whole number that
 * is true only for its heap. `row` may be just past the table. */
static uint64_t share_below(const classes *self, msf_rounding rounding, size_t row, double edge)
{
    const msf_table all = msf_table_exact(self->dataset->table);
    row += (size_t)(self->table.degrees - all.degrees);
    if (!rounding.heaped || row == 0 || row >= all.rows ||
        msf_table_value(all, row) > edge * (1 + 1e-6))
        return 0;
    return (all.kind->real || rounding.step > 1 ? all.counts[row] : msf_heap_height(all, row)) / 2;
}

static void fill_classes(classes *self, msf_rounding rounding, msf_range range)
{
    const msf_table table = self->table;
    const size_t exact_rows = msf_table_exact(table).rows;
    const uint64_t items = msf_table_items(table);
    const double end = msf_key_value(range.real, range.last + (range.last != MSF_UNBOUNDED));
    self->kind.classes = self->rows.length = 0;
    self->edges[0] = range.first;
    uint64_t lent = share_below(self, rounding, 0,
                                msf_notch_at(rounding, msf_table_value(table, 0)).low),
             below = lent;
    for (size_t row = 0; row < table.rows;) {
        end_class(self, msf_notch_at(rounding, msf_table_value(table, row)).low);
        const uint64_t wanted = MSF_MIN(below, items - below) / CLASS_SHARE;
        uint64_t count = table.counts[row++] - lent;
        while (row < exact_rows && count < wanted)
            count += table.counts[row++];
        const double high = msf_notch_at(rounding, msf_table_value(table, row - 1)).high;
        for (size_t left = msf_rows_ending_by(rounding, msf_table_from(table, row), high); left--;)
            count += table.counts[row++];
        lent = share_below(self, rounding, row, high);
        msf_rows_append(&self->rows, self->edges[self->kind.classes], count + lent);
        end_class(self, row > exact_rows ? INFINITY : fmin(high, end));
        below += count + lent;
    }
    if (range.last != MSF_UNBOUNDED)
        end_class(self, end);
}

static void move_start(classes *self, double start)
{
    self->edges[0] = self->rows.degrees[0] =
        MSF_MIN(msf_key_from(self->kind.real, start), self->edges[1] - 1);
}

static msf_smoothness smoothness_of(classes *self, size_t rows, bool flexible)
{
    msf_table head = table_of(self);
    head.rows = MSF_MIN(head.rows, rows);
    const msf_smoothness found = msf_measure_smoothness(self->plan, head, flexible);
    self->lacks_memory |= found.lacks_memory;
    return found;
}

static double cost_of_start(classes *self, double start)
{
    move_start(self, start);
    return smoothness_of(self, HEAD_ROWS, false).bic;
}

/* By golden sections. */
static double best_start_within(classes *self, msf_notch first)
{
    static constexpr double GOLDEN = 0.6180339887498949;
    double near = first.low, far = first.high, best = far + GOLDEN * (near - far);
    double least = cost_of_start(self, best);
    for (int step = 0; step < EDGE_STEPS; step++) {
        const double other = near + GOLDEN * (far - near), cost = cost_of_start(self, other);
        if (cost < least) {
            near = best;
            best = other;
            least = cost;
        } else {
            far = near;
            near = other;
        }
    }
    return best;
}

/* With nothing just below the smallest value, the data were cut off: after rounding, which leaves
 * the first class whole, or before, which usually leaves half of it. Its count tells which. */
static void choose_start(classes *self, msf_rounding rounding, double value)
{
    const msf_notch first = msf_notch_at(rounding, value);
    /* At a power of ten, the digits may make a finer step below it than the data can show. */
    msf_rounding by_digits = rounding;
    by_digits.step = rounding.digits ? 0 : rounding.step;
    const double usual[] = {first.low, first.value,
                            rounding.heaped ? value : msf_notch_at(by_digits, value).low};
    double best = first.low;
    msf_smoothness least = {.bic = INFINITY};
    for (size_t i = 0; i < MSF_LENGTH(usual); i++) {
        if (i > 0 && (usual[i] == first.low || usual[i] >= first.high))
            continue;
        move_start(self, usual[i]);
        const msf_smoothness found = smoothness_of(self, HEAD_ROWS, false);
        if (found.bic < least.bic) {
            best = usual[i];
            least = found;
        }
    }
    const double price = log((double)msf_table_items(table_of(self)) / msf_one_item(&self->kind));
    const double to_beat = least.bic - 2 * price;
    if (isfinite(to_beat) && least.floor < to_beat) {
        const double free_start = best_start_within(self, first);
        bool is_unusual = true;
        for (size_t i = 0; i < MSF_LENGTH(usual); i++)
            is_unusual &= fabs(free_start - usual[i]) > 0.03 * (first.high - first.low);
        if (is_unusual && cost_of_start(self, free_start) < to_beat) {
            best = free_start;
            self->start_price = price;
        }
    }
    move_start(self, best);
}

static bool has_value_just_below(const msfreq_dataset *dataset, msf_table table,
                                 msf_rounding rounding)
{
    const size_t row = (size_t)(table.degrees - dataset->table.degrees);
    const double previous = row              ? msf_table_value(dataset->table, row - 1)
                            : dataset->zeros ? 0
                                             : -INFINITY;
    rounding.direction = MSF_TO_NEAREST;
    const msf_notch first = msf_notch_at(rounding, msf_table_value(table, 0));
    return previous > first.low - (first.high - first.low);
}

/* A heap was taken from both sides, so a range takes the whole notch of each heap that it holds,
 * and none of any other. Where the data themselves end, nothing more can be taken. */
static msf_range heaped_range(msf_table all, msf_rounding rounding, msf_range range)
{
    const double xmin = msf_key_value(range.real, range.first),
                 xmax = msf_key_value(range.real, range.last);
    const msf_notch first = msf_notch_at(rounding, xmin);
    const bool has_first = first.value >= xmin || all.degrees[0] >= range.first;
    range.first = msf_key_from(range.real, has_first ? first.low : first.high);
    if (isfinite(xmax)) {
        const msf_notch last = msf_notch_at(rounding, xmax);
        if (last.value > xmax || all.degrees[all.rows - 1] > range.last)
            range.last = msf_key_from(range.real, last.value > xmax ? last.low : last.high) - 1;
    }
    return range;
}

static void lay_out(classes *self, msf_rounding rounding, msf_range range)
{
    fill_classes(self, rounding, range);
    const double one_item = msf_one_item(&self->kind);
    self->start_price = 0;
    if (self->rows.degrees[0] == range.first &&
        msf_ties_matter(2 * (double)self->rows.counts[0] / one_item,
                        (double)msf_table_items(self->table) / one_item) &&
        !has_value_just_below(self->dataset, self->table, rounding))
        choose_start(self, rounding, msf_table_value(self->table, 0));
}

static classes start_classes(const msf_plan *plan, const msfreq_dataset *dataset, msf_table table)
{
    classes self = {plan, dataset, table, *table.kind,
                    .edges = msf_allocate(table.rows + 1, 2 * sizeof *self.edges)};
    self.kind.edges = self.edges;
    self.kind.rounded = true;
    self.lacks_memory = !self.edges || !msf_rows_make_room(&self.rows, table.rows + 1);
    return self;
}

static void release_classes(classes *self)
{
    msf_rows_release(&self->rows);
    free(self->edges);
}

/* The rows before the sparse end of the tail, where gaps and outliers would pass for misfit. */
static size_t dense_rows(msf_table table)
{
    const double sparse =
        fmin(SPARSE_ITEMS * msf_one_item(table.kind), (double)msf_table_items(table) / 50);
    size_t rows = table.rows;
    for (double left_out = 0; (left_out += (double)table.counts[rows - 1]) < sparse;)
        rows--;
    return rows;
}

/* On an even grid a direction only shifts the values, so their counts cannot show it. */
static bool shows_direction(msf_table table, msf_rounding rounding)
{
    const double last = msf_table_value(table, dense_rows(table) - 1);
    return rounding.digits && msf_rounding_step(rounding, last) >
                                  1.5 * msf_rounding_step(rounding, msf_table_value(table, 0));
}

/* The wrong direction puts a step in the density wherever the grid gets coarser. But a direction
 * can also make up for a shape that fits poorly, so it must gain more than the misfit that it
 * leaves. */
msfreq_status msf_find_direction(const msf_plan *plan, const msfreq_dataset *dataset,
                                 msf_rounding *rounding, msfreq_error *error)
{
    const msf_table table = dataset->table;
    if (!shows_direction(table, *rounding))
        return MSFREQ_OK;
    classes self = start_classes(plan, dataset, table);
    const msf_range recorded = {table.kind->real, table.degrees[0], MSF_UNBOUNDED};
    msf_rounding trial = *rounding;
    double least = INFINITY;
    for (unsigned turn = 0; turn < MSF_DIRECTIONS && !self.lacks_memory; turn++) {
        lay_out(&self, trial, msf_unrounded_range(trial, table, recorded));
        const msf_smoothness found = smoothness_of(&self, dense_rows(table_of(&self)), true);
        const double cost =
            found.bic + self.start_price + (turn ? DIRECTION_PRICE + found.misfit : 0);
        if (cost < least) {
            *rounding = trial;
            least = cost;
        }
        trial.direction = (msf_direction)((trial.direction + 1) % MSF_DIRECTIONS);
    }
    release_classes(&self);
    return self.lacks_memory ? MSF_NO_MEMORY(error) : MSFREQ_OK;
}

msfreq_status msf_make_rounded_classes(const msf_plan *plan, const msfreq_dataset *dataset,
                                       msf_rounding rounding, msfreq_dataset **made,
                                       msfreq_error *error)
{
    msf_table table = msf_table_range(dataset->table, plan->xmin, plan->xmax);
    msf_range range = {table.kind->real, plan->searches ? table.degrees[0] : plan->xmin,
                       plan->xmax};
    if (rounding.heaped) {
        range = heaped_range(dataset->table, rounding, range);
        table = msf_table_range(dataset->table, range.first, range.last);
    } else {
        range = msf_unrounded_range(rounding, table, range);
    }
    classes self = start_classes(plan, dataset, table);
    if (!self.lacks_memory)
        lay_out(&self, rounding, range);
    const msfreq_status status =
        self.lacks_memory ? MSF_NO_MEMORY(error) : msf_dataset_new(table_of(&self), 0, made, error);
    release_classes(&self);
    return status;
}
