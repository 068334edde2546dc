#include "infer/rounded.h"

#include "domain/choice.h"
#include "domain/row_mass.h"
#include "estimate/likelihood.h"
#include "infer/threshold.h"
#include "model/families/registry.h"

enum {
    FEWEST_TIES = 5, /* fewer are no evidence of rounding */
    /* Neighbouring values share a class until it has one in this many of the items on its nearer
     * side. That loses under 0.1% of the information, and leaves a few hundred classes at most. */
    CLASS_SHARE = 12,
    WHOLE_STEP = 10, /* whole numbers that lie closer than this may well be counts */
    HEAD_ROWS = 12,  /* from which the start of the first class is judged */
    EDGE_STEPS = 12
};

/* The bias of a fit that starts at a row of ties, in standard errors, is about their number over
 * twice the root of the number of items. */
static bool ties_matter(double ties, double items)
{
    return 4 * ties * ties >= items;
}

/* A heap of ties is no sign of rounding unless the next value has many too. Without a `rounding`,
 * any next row will do. */
static bool is_coarse(msf_table table, const msf_rounding *rounding, bool from_any_row,
                      double fewest)
{
    const double one_item = msf_one_item(table.kind);
    const size_t exact_rows = msf_table_exact(table).rows;
    const uint64_t items = msf_table_items(table), enough = (uint64_t)(fewest * one_item);
    uint64_t passed = 0;
    for (size_t row = 0; row + 1 < exact_rows; passed += table.counts[row++]) {
        if (table.counts[row] < enough)
            continue;
        const double ties = fmin((double)table.counts[row], 4 * (double)table.counts[row + 1]);
        if (ties_matter(ties / one_item,
                        (double)(items - (from_any_row ? passed : 0)) / one_item) &&
            (table.kind->real || table.degrees[row + 1] - table.degrees[row] >= WHOLE_STEP) &&
            (!rounding ||
             msf_notch_at(*rounding, msf_table_value(table, row + 1)).low <=
                 msf_notch_at(*rounding, msf_table_value(table, row)).high * (1 + 1e-12)))
            return true;
    }
    return false;
}

typedef struct classes {
    msf_kind kind;
    uint64_t *edges;
    msf_rows rows;
    bool lacks_memory; /* a trial fit failed for want of it */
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

static void fill_classes(classes *self, msf_table table, msf_rounding rounding, msf_range range)
{
    const size_t exact_rows = msf_table_exact(table).rows;
    const uint64_t items = msf_table_items(table);
    self->edges[0] = range.first;
    uint64_t below = 0;
    for (size_t row = 0; row < table.rows;) {
        end_class(self, msf_notch_at(rounding, msf_table_value(table, row)).low);
        const uint64_t wanted = MSF_MIN(below, items - below) / CLASS_SHARE;
        uint64_t count = table.counts[row++];
        while (row < exact_rows && count < wanted)
            count += table.counts[row++];
        const double high = row > exact_rows
                                ? INFINITY
                                : msf_notch_at(rounding, msf_table_value(table, row - 1)).high;
        while (row < table.rows && msf_table_value(table, row) < high)
            count += table.counts[row++];
        msf_rows_append(&self->rows, self->edges[self->kind.classes], count);
        end_class(self, high);
        below += count;
    }
    if (range.last != MSF_UNBOUNDED)
        end_class(self, msf_key_value(range.real, range.last + 1));
}

static void move_start(classes *self, double start)
{
    self->edges[0] = self->rows.degrees[0] =
        MSF_MIN(msf_key_from(self->kind.real, start), self->edges[1] - 1);
}

/* The least BIC of a few smooth shapes on the first classes, if those begin at `start`. */
static double cost_of_start(classes *self, const msf_plan *plan, double start)
{
    static const msfreq_family SHAPES[] = {MSFREQ_POWER_LAW, MSFREQ_EXPONENTIAL, MSFREQ_LOG_NORMAL,
                                           MSFREQ_CUT_OFF};
    move_start(self, start);
    msf_table head = table_of(self);
    head.rows = MSF_MIN(head.rows, HEAD_ROWS);
    msf_workspace work = {};
    msf_problem problem = {.plan = plan,
                           .range = {head.kind->real, head.degrees[0],
                                     msf_class_end(head.kind, head.degrees[head.rows - 1])},
                           .table = head,
                           .work = &work};
    const double one_item = msf_one_item(head.kind);
    const double price = log((double)msf_table_items(head) / one_item);
    double least = INFINITY;
    for (size_t i = 0; i < MSF_LENGTH(SHAPES); i++) {
        msf_estimate estimate;
        problem.family = msf_family_of(SHAPES[i]);
        const size_t freedom = msf_family_freedom(problem.family);
        if (freedom + 1 >= head.rows)
            continue;
        const msfreq_status status =
            msf_solve(&msf_likelihood_estimator, &problem, &estimate, nullptr);
        self->lacks_memory |= status == MSFREQ_ERROR_MEMORY;
        if (status == MSFREQ_OK)
            least = fmin(least, price * (double)freedom -
                                    2 * msf_log_likelihood(head, &estimate.model) / one_item);
    }
    msf_workspace_release(&work);
    return least;
}

/* By golden sections. */
static double best_start_within(classes *self, const msf_plan *plan, msf_notch first)
{
    static constexpr double GOLDEN = 0.6180339887498949;
    double near = first.low, far = first.high, best = far + GOLDEN * (near - far);
    double least = cost_of_start(self, plan, best);
    for (int step = 0; step < EDGE_STEPS; step++) {
        const double other = near + GOLDEN * (far - near), cost = cost_of_start(self, plan, other);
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
static void choose_start(classes *self, const msf_plan *plan, msf_rounding rounding, double value)
{
    const msf_notch first = msf_notch_at(rounding, value);
    /* At a power of ten, the digits may make a finer step below it than the data can show. */
    const msf_rounding by_digits = {.digits = rounding.digits};
    const double usual[] = {first.low, first.value,
                            rounding.digits ? msf_notch_at(by_digits, value).low : first.low};
    const double free_start = best_start_within(self, plan, first);
    const double price = log((double)msf_table_items(table_of(self)) / msf_one_item(&self->kind));
    double best = first.low, least = INFINITY;
    bool is_unusual = true;
    for (size_t i = 0; i < MSF_LENGTH(usual); i++) {
        const double cost = cost_of_start(self, plan, usual[i]);
        if (cost < least) {
            best = usual[i];
            least = cost;
        }
        is_unusual &= fabs(free_start - usual[i]) > 0.03 * (first.high - first.low);
    }
    move_start(self, is_unusual && cost_of_start(self, plan, free_start) + 2 * price < least
                         ? free_start
                         : best);
}

static bool has_value_just_below(const msfreq_dataset *dataset, msf_table table, msf_notch first)
{
    const size_t row = (size_t)(table.degrees - dataset->table.degrees);
    const double previous = row              ? msf_table_value(dataset->table, row - 1)
                            : dataset->zeros ? 0
                                             : -INFINITY;
    return previous > first.low - (first.high - first.low);
}

/* `table` has the dataset's rows in the plan's range. */
static msfreq_status make_classes(const msf_plan *plan, const msfreq_dataset *dataset,
                                  msf_table table, msf_rounding rounding, msfreq_dataset **made,
                                  msfreq_error *error)
{
    const msf_range range = msf_unrounded_range(
        rounding, table,
        (msf_range){table.kind->real, plan->searches ? table.degrees[0] : plan->xmin, plan->xmax});
    classes self = {.kind = *table.kind,
                    .edges = msf_allocate(table.rows + 1, 2 * sizeof *self.edges)};
    self.kind.classes = 0;
    self.kind.edges = self.edges;
    self.kind.rounded = true;
    msfreq_status status = MSFREQ_OK;
    if (self.edges && msf_rows_make_room(&self.rows, table.rows + 1)) {
        fill_classes(&self, table, rounding, range);
        const double smallest = msf_table_value(table, 0);
        const double one_item = msf_one_item(table.kind);
        if (self.rows.degrees[0] == range.first &&
            ties_matter(2 * (double)table.counts[0] / one_item,
                        (double)msf_table_items(table) / one_item) &&
            !has_value_just_below(dataset, table, msf_notch_at(rounding, smallest)))
            choose_start(&self, plan, rounding, smallest);
        status = self.lacks_memory ? MSF_NO_MEMORY(error)
                                   : msf_dataset_new(table_of(&self), 0, made, error);
    } else {
        status = MSF_NO_MEMORY(error);
    }
    msf_rows_release(&self.rows);
    free(self.edges);
    return status;
}

static msf_plan plan_for_classes(msf_plan plan, msf_table table)
{
    plan.domain = msf_domain_of(table);
    plan.xmin = table.kind->edges[0];
    if (plan.xmax != MSF_UNBOUNDED)
        plan.xmax = msf_class_end(table.kind, table.kind->edges[table.kind->classes - 1]);
    return plan;
}

/* Likelihood and least squares take whole numbers as they stand, as other tools do. So does every
 * method past 2^40, where the edge of a class would be lost in the arithmetic. */
static bool may_be_rounded(const msf_plan *plan, msf_table table)
{
    if (plan->domain != &msf_whole_domain)
        return plan->domain == &msf_real_domain;
    return plan->estimator->is_robust && table.kind->unit == 1 && table.rows &&
           table.degrees[table.rows - 1] < UINT64_C(1) << 40 &&
           (plan->xmax == MSF_UNBOUNDED || plan->xmax < UINT64_C(1) << 40);
}

msfreq_status msf_allow_for_rounding(msf_plan *plan, const msfreq_dataset *dataset,
                                     const msf_family *leader, msfreq_dataset **fitted,
                                     msf_rounding *rounding, msfreq_error *error)
{
    const msf_table table = msf_table_range(dataset->table, plan->xmin, plan->xmax);
    const bool may_be_coarse = may_be_rounded(plan, table) &&
                               msf_plan_admit(plan, leader, table.kind, nullptr) == MSFREQ_OK &&
                               is_coarse(table, nullptr, plan->searches, FEWEST_TIES);
    const msf_rounding found = may_be_coarse ? msf_find_rounding(table) : (msf_rounding){};
    if (!msf_is_rounded(found) || !is_coarse(table, &found, plan->searches, FEWEST_TIES)) {
        *fitted = msf_dataset_hold(dataset);
        return MSFREQ_OK;
    }
    msfreq_dataset *made;
    MSF_TRY(make_classes(plan, dataset, table, found, &made, error));
    const msf_plan changed = plan_for_classes(*plan, made->table);
    /* A search may end in a tail where the same step no longer matters. */
    msf_choice best;
    msfreq_error failure;
    const msfreq_status status =
        plan->searches ? msf_choose_xmin(&changed, leader, made->table, INFINITY, &best, &failure)
                       : MSFREQ_OK;
    if (status == MSFREQ_OK &&
        (!plan->searches ||
         is_coarse(msf_table_range(table, best.xmin, MSF_NO_END), &found, false, 2))) {
        *plan = changed;
        *fitted = made;
        msf_copy_out(rounding, &found, 1, sizeof found);
        return MSFREQ_OK;
    }
    msfreq_dataset_free(made);
    if (status != MSFREQ_OK && !msf_is_degenerate(status))
        return msf_pass_on(&failure, error);
    *fitted = msf_dataset_hold(dataset);
    return MSFREQ_OK;
}
