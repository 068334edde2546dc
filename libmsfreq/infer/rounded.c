#include "infer/rounded.h"

#include "domain/choice.h"
#include "domain/heaps.h"
#include "infer/rounded_classes.h"
#include "infer/threshold.h"

enum {
    FEWEST_TIES = 5,           /* fewer are no evidence of rounding */
    FEWEST_HEAPED_CLASSES = 5, /* with fewer, too little of the shape would be left */
    WHOLE_STEP = 10            /* whole numbers that lie closer than this may well be counts */
};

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
        if (msf_ties_matter(ties / one_item,
                            (double)(items - (from_any_row ? passed : 0)) / one_item) &&
            (table.kind->real || table.degrees[row + 1] - table.degrees[row] >= WHOLE_STEP) &&
            (!rounding ||
             msf_notch_at(*rounding, msf_table_value(table, row + 1)).low <=
                 msf_notch_at(*rounding, msf_table_value(table, row)).high * (1 + 1e-12)))
            return true;
    }
    return false;
}

static msf_plan plan_for_classes(msf_plan plan, msf_table table)
{
    plan.domain = msf_domain_of(table);
    plan.xmin = table.kind->edges[0];
    if (plan.xmax != MSF_UNBOUNDED)
        plan.xmax = msf_class_end(table.kind, table.kind->edges[table.kind->classes - 1]);
    return plan;
}

/* Past 2^40, the edge of a class of whole numbers would be lost in the arithmetic. */
static bool may_be_rounded(const msf_plan *plan, msf_table table)
{
    if (plan->domain != &msf_whole_domain)
        return plan->domain == &msf_real_domain;
    return !plan->trusts_whole_numbers && table.kind->unit == 1 && table.rows &&
           table.degrees[table.rows - 1] < UINT64_C(1) << 40 &&
           (plan->xmax == MSF_UNBOUNDED || plan->xmax < UINT64_C(1) << 40);
}

/* Narrows `rows` to the tail that a search of `searched` chooses, or to none if it finds no fit. */
static msfreq_status narrow_to_tail(const msf_plan *plan, const msf_family *leader,
                                    msf_table searched, msf_table *rows, msfreq_error *error)
{
    msf_choice best;
    msfreq_error failure;
    const msfreq_status status = msf_choose_xmin(plan, leader, searched, INFINITY, &best, &failure);
    if (status != MSFREQ_OK && !msf_is_degenerate(status))
        return msf_pass_on(&failure, error);
    *rows =
        msf_table_from(*rows, status == MSFREQ_OK ? msf_table_find(*rows, best.xmin) : rows->rows);
    return MSFREQ_OK;
}

/* Finds none, unless it would bias a fit to `table`. Digits are best seen in the whole dataset, but
 * the values in a range may also be coarser than the others. */
static msfreq_status find_what_matters(const msf_plan *plan, const msf_family *leader,
                                       const msfreq_dataset *dataset, msf_table table,
                                       msf_rounding *found, msfreq_error *error)
{
    /* Classes around heaps are wide, which blunts a search. So it needs them only if a search of
     * the exact values ends among heaps. */
    msf_table tail = table;
    if (plan->searches && msf_has_heaps(table))
        MSF_TRY(narrow_to_tail(plan, leader, dataset->table, &tail, error));
    const bool is_heaped = msf_has_heaps(tail);
    *found = is_heaped ? msf_grid_of_heaps(dataset->table) : (msf_rounding){};
    if (is_heaped || !is_coarse(table, nullptr, plan->searches, FEWEST_TIES))
        return MSFREQ_OK;
    msf_rounding grid = msf_find_rounding(dataset->table);
    if (grid.digits && may_be_rounded(plan, dataset->table) &&
        is_coarse(table, &grid, plan->searches, FEWEST_TIES)) {
        *found = grid;
        return msf_find_direction(plan, dataset, found, error);
    }
    if (table.rows < dataset->table.rows)
        grid = msf_find_rounding(table);
    if (msf_is_rounded(grid) && is_coarse(table, &grid, plan->searches, FEWEST_TIES))
        *found = grid;
    return MSFREQ_OK;
}

static bool still_matters(msf_rounding rounding, msf_table tail)
{
    return rounding.heaped ? msf_has_heaps(tail) : is_coarse(tail, &rounding, false, 2);
}

msfreq_status msf_allow_for_rounding(msf_plan *plan, const msfreq_dataset *dataset,
                                     const msf_family *leader, msfreq_dataset **fitted,
                                     msf_rounding *rounding, msfreq_error *error)
{
    const msf_table table = msf_table_range(dataset->table, plan->xmin, plan->xmax);
    msf_rounding found = {};
    if (may_be_rounded(plan, table) &&
        msf_plan_admit(plan, leader, table.kind, nullptr) == MSFREQ_OK)
        MSF_TRY(find_what_matters(plan, leader, dataset, table, &found, error));
    if (!msf_is_rounded(found)) {
        *fitted = msf_dataset_hold(dataset);
        return MSFREQ_OK;
    }
    msfreq_dataset *made;
    MSF_TRY(msf_make_rounded_classes(plan, dataset, found, &made, error));
    const msf_plan changed = plan_for_classes(*plan, made->table);
    /* A search may end in a tail where the same step no longer matters. */
    msf_table tail = table;
    const msfreq_status status =
        plan->searches ? narrow_to_tail(&changed, leader, made->table, &tail, error) : MSFREQ_OK;
    if (status == MSFREQ_OK && (!found.heaped || made->table.rows >= FEWEST_HEAPED_CLASSES) &&
        (!plan->searches || still_matters(found, tail))) {
        *plan = changed;
        *fitted = made;
        msf_copy_out(rounding, &found, 1, sizeof found);
        return MSFREQ_OK;
    }
    msfreq_dataset_free(made);
    MSF_TRY(status);
    *fitted = msf_dataset_hold(dataset);
    return MSFREQ_OK;
}
