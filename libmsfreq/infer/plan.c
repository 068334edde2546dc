#include "infer/plan.h"

#include "domain/choice.h"
#include "estimate/balanced.h"
#include "estimate/least_squares.h"
#include "estimate/likelihood.h"
#include "model/families/registry.h"

/* A limit that was typed in decimals still means the value in the data that it rounds to. */
static constexpr double SAME_VALUE = 1e-12;

static const msf_estimator *estimator_of(const msfreq_fitter *fitter)
{
    static const msf_estimator *const ESTIMATORS[] = {
        &msf_least_squares_estimator, &msf_likelihood_estimator, &msf_balanced_estimator, nullptr};
    if (fitter->paper)
        return &msf_least_squares_estimator;
    for (const msf_estimator *const *each = ESTIMATORS; *each; each++)
        if ((*each)->method == fitter->method)
            return *each;
    return fitter->searches      ? &msf_likelihood_estimator
           : fitter->constrained ? &msf_balanced_estimator
                                 : &msf_least_squares_estimator;
}

msfreq_method msfreq_fitter_method(const msfreq_fitter *fitter, const msfreq_family *, uint64_t)
{
    return fitter ? estimator_of(fitter)->method : 0;
}

/* The key of a lower or an upper limit, or `open` if it is not set. */
static uint64_t key_of(msf_limit limit, msf_table table, bool is_upper, uint64_t open)
{
    const msf_kind *kind = table.kind;
    if (limit.value == 0 && (limit.degree == 0 || !kind->real))
        return limit.degree ? limit.degree : open;
    const double value = limit.value != 0 ? limit.value / kind->unit : (double)limit.degree;
    const uint64_t low = msf_key_from(kind->real, value * (1 - SAME_VALUE));
    const uint64_t high = msf_key_up_to(kind->real, value * (1 + SAME_VALUE));
    if (!kind->real && kind->unit != 1)
        return is_upper ? high : low;
    const msf_table edges = msf_table_of(kind->classes + !!kind->classes, kind->edges, kind->edges);
    const msf_table same = msf_table_range(
        kind->classes && value >= msf_table_value(table, 0) && high >= kind->edges[0] ? edges
                                                                                      : table,
        low, high);
    if (kind->real && same.rows)
        return same.degrees[is_upper ? same.rows - 1 : 0];
    return is_upper ? msf_key_up_to(kind->real, value) : msf_key_from(kind->real, value);
}

/* Nothing is known of how the items lie within a class, so a range cannot cut one. */
static msfreq_status check_edge(const msf_kind *kind, const char *name, uint64_t edge,
                                uint64_t shown, msfreq_error *error)
{
    if (!kind->classes || edge == MSF_NO_END)
        return MSFREQ_OK;
    const size_t next = msf_table_find(msf_table_of(kind->classes + 1, kind->edges, nullptr), edge);
    if (next == 0 || next > kind->classes || kind->edges[next] == edge)
        return MSFREQ_OK;
    return MSF_FAIL(
        error, MSFREQ_ERROR_ARGUMENT, "`%s=%.15g` lies inside the class from %.15g; choose an edge",
        name, msf_key_value(kind->real, shown), msf_key_value(kind->real, kind->edges[next - 1]));
}

msf_plan msf_plain_plan(const msf_estimator *estimator, msf_table table, bool searches)
{
    return (msf_plan){.estimator = estimator,
                      .domain = msf_domain_of(table),
                      .binner = MSF_DEFAULT_BINNER,
                      .constrained = true,
                      .searches = searches,
                      .xmin = table.rows && !searches ? table.degrees[0] : 1,
                      .highest_xmin = MSF_UNBOUNDED,
                      .xmax = MSF_UNBOUNDED,
                      .seed = 1};
}

/* An open class hides the shape of the items in it, so that any model fits the last few values
 * before it, as before an xmax. */
static uint64_t usual_highest_xmin(const msf_plan *plan, msf_table table)
{
    const msf_kind *kind = table.kind;
    table = msf_table_range(table, plan->xmin, MSF_NO_END);
    if (!kind->classes || kind->edges[kind->classes] != MSF_NO_END || table.rows == 0 ||
        plan->xmax != MSF_UNBOUNDED)
        return MSF_UNBOUNDED;
    return plan->domain->highest_candidate(
        (msf_range){kind->real, table.degrees[0], kind->edges[kind->classes - 1]});
}

static msfreq_status set_range(const msfreq_fitter *fitter, msf_table table, msf_plan *plan,
                               msfreq_error *error)
{
    const msf_kind *kind = table.kind;
    const uint64_t xmin = key_of(fitter->xmin, table, false, 0);
    plan->xmin = xmin ? xmin : fitter->paper ? 1 : plan->xmin;
    const uint64_t xmax = plan->xmax = key_of(fitter->xmax, table, true, MSF_UNBOUNDED);
    if (fitter->searches)
        plan->highest_xmin =
            key_of(fitter->highest_xmin, table, true, usual_highest_xmin(plan, table));
    MSF_REQUIRE(xmin <= xmax, "xmin %.15g is above xmax %.15g",
                msf_key_value(kind->real, xmin) * kind->unit,
                msf_key_value(kind->real, xmax) * kind->unit);
    if (kind->classes && kind->real && xmax >= kind->edges[0] && xmax != MSF_UNBOUNDED)
        plan->xmax--; /* a real class ends just short of its upper edge */
    if (xmin && !fitter->searches) {
        MSF_REQUIRE(!kind->real || !table.rows ||
                        msf_table_value(table, table.rows - 1) / 1e120 < msf_key_value(true, xmin),
                    "`xmin=%g` is too far below the data", msf_key_value(true, xmin));
        MSF_REQUIRE(!table.rows || msf_table_exact(table).rows || xmin >= kind->edges[0],
                    "`xmin=%.15g` is below the first class, which starts at %.15g",
                    msf_key_value(kind->real, xmin), msf_key_value(kind->real, kind->edges[0]));
        MSF_TRY(check_edge(kind, "xmin", xmin, xmin, error));
    }
    return check_edge(kind, "xmax", plan->xmax + (plan->xmax != MSF_UNBOUNDED), xmax, error);
}

msfreq_status msf_plan_start(const msfreq_fitter *fitter, const msfreq_dataset *dataset,
                             msf_plan *plan, msfreq_error *error)
{
    MSF_REQUIRE(fitter, "the fitter is NULL");
    MSF_REQUIRE(dataset, "the dataset is NULL");
    *plan = msf_plain_plan(estimator_of(fitter), dataset->table, fitter->searches);
    /* A classic method that is asked for by name gives what other tools do. */
    plan->trusts_whole_numbers = plan->estimator->uses_bins || fitter->method == MSFREQ_LIKELIHOOD;
    plan->binner = fitter->binner;
    if (fitter->paper)
        plan->binner.rule = MSFREQ_BINS_PAPER;
    plan->constrained = fitter->constrained && !fitter->paper;
    plan->seed = fitter->seed;
    plan->threads = fitter->threads;
    plan->progress = fitter->progress;
    return set_range(fitter, dataset->table, plan, error);
}

msfreq_status msf_plan_admit(const msf_plan *plan, const msf_family *family, const msf_kind *kind,
                             msfreq_error *error)
{
    MSF_REQUIRE(!kind->real || family->rescale,
                "%s has no density, so it is only for whole numbers", family->name);
    return plan->estimator->admit ? plan->estimator->admit(family, kind, error) : MSFREQ_OK;
}

msfreq_status msf_plan_for(const msfreq_fitter *fitter, const msfreq_dataset *dataset,
                           msfreq_family id, msf_plan *plan, const msf_family **family,
                           msfreq_error *error)
{
    MSF_TRY(msf_family_find(id, family, error));
    MSF_TRY(msf_plan_start(fitter, dataset, plan, error));
    return msf_plan_admit(plan, *family, &dataset->kind, error);
}
