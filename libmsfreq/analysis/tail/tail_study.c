#include "analysis/tail/tail_study.h"

#include "analysis/tail/question.h"
#include "tail/curvature.h"

const char *const msf_tail_estimate_names[MSF_TAIL_ESTIMATES] = {"hill", "moments", "kernel",
                                                                 "likelihood"};

static constexpr int USUAL_REPLICATES = 500;

static constexpr int SHORTEST_TAIL = 10;  /* as a ratio of values */
static constexpr int FEWEST_FURTHER = 20; /* the items on which a standard error can be trusted */

/* Hill's estimate has the smallest error, so its bias counts for most. */
static const double MOST_THINNING[MSF_INDEX_ESTIMATORS] = {12, 4, 4};

/* The class does not depend on the level that was asked for the intervals. */
static constexpr double CLASS_REACH = 1.96;
static constexpr double SIGNIFICANT = 0.01;

/* An estimate of ξ with its standard error. */
typedef struct reading {
    double xi, error;
} reading;

/* The interval spans those at the chosen threshold and further out, where the bias is smaller. An
 * estimate that can only be positive has an error in proportion to its size. */
static void set_interval(msf_tail_estimate *estimate, const reading pair[2], bool is_positive,
                         double reach)
{
    estimate->xi = isfinite(pair[0].xi) ? pair[0].xi : NAN;
    estimate->lower = estimate->upper = NAN;
    for (size_t i = 0; i < 2 && isfinite(pair[0].xi + pair[0].error); i++) {
        const double xi = pair[i].xi, margin = reach * pair[i].error;
        estimate->lower = fmin(estimate->lower, is_positive ? xi * exp(-margin / xi) : xi - margin);
        estimate->upper = fmax(estimate->upper, is_positive ? xi * exp(margin / xi) : xi + margin);
    }
}

static reading reading_at(const msf_hill_point *point, size_t estimator)
{
    return (reading){point->value.xi[estimator], point->error[estimator]};
}

static reading reading_of(msf_exponent exponent)
{
    const double xi = 1 / (exponent.alpha - 1);
    return (reading){xi, exponent.error * xi * xi};
}

/* The limits of 0, 1/4 and 1/2 are those of Voitalov et al. (2019). They use the estimates alone;
 * here the intervals must bear a class out. Hill's estimate is always positive, so its interval
 * cannot. */
static void classify(msf_tail_study *self, reading pairs[][2])
{
    double least = INFINITY, surely_above = -INFINITY, surely_below = INFINITY;
    for (size_t k = 0; k < MSF_INDEX_ESTIMATORS; k++) {
        const reading chosen = pairs[k][0];
        if (!isfinite(chosen.xi))
            return;
        least = fmin(least, chosen.xi);
        surely_below = fmin(surely_below, chosen.xi + CLASS_REACH * chosen.error);
        if (k != MSF_HILL)
            surely_above = fmax(surely_above, chosen.xi - CLASS_REACH * chosen.error);
    }
    const msf_table table = self->dataset->table;
    const bool is_narrow =
        msf_table_value(table, table.rows - 1) < SHORTEST_TAIL * msf_table_value(table, 0);
    const bool beats_log_normal = self->log_normal_worse_p < SIGNIFICANT;
    const bool may_be_light = surely_above <= 0 || is_narrow;
    const bool may_be_heavy =
        least > 0.25 || surely_below >= (beats_log_normal || is_narrow ? 0.25 : 0.5);
    if (may_be_light && may_be_heavy)
        return;
    self->log_normal_is_better = self->log_normal_better_p < SIGNIFICANT;
    if (least <= 0.25)
        self->class = least <= 0 || is_narrow ? MSF_TAIL_LIGHT : MSF_TAIL_HARDLY_POWER_LAW;
    else if (self->log_normal_is_better || !beats_log_normal)
        self->class = MSF_TAIL_POWER_LAW_OR_LOG_NORMAL;
    else
        self->class = MSF_TAIL_POWER_LAW;
    self->infinite_variance = self->class == MSF_TAIL_POWER_LAW && least > 0.5;
}

static void read_at_best(msf_tail_study *self, reading pairs[][2])
{
    const msf_hill_point *points[MSF_INDEX_ESTIMATORS];
    msf_choose_hill_points(&self->curve, points);
    for (size_t k = 0; k < MSF_INDEX_ESTIMATORS; k++) {
        const msf_hill_point *best = points[k];
        const msf_hill_point *further = msf_hill_point_near(
            &self->curve, fmax(best->items / msf_thinning(best->items, (double)self->dataset->items,
                                                          MOST_THINNING[k]),
                               FEWEST_FURTHER));
        pairs[k][0] = reading_at(best, k);
        pairs[k][1] = reading_at(further, k);
        self->estimates[k].items = best->items;
        self->estimates[k].threshold = best->threshold;
    }
}

static msfreq_status read_at(msf_tail_study *self, uint64_t items, reading pairs[][2],
                             msfreq_error *error)
{
    msf_indices exact;
    double threshold = NAN;
    MSF_TRY(msf_indices_of_largest(self->dataset->table, items, &exact, &threshold, error));
    const msf_hill_point *near = msf_hill_point_near(&self->curve, (double)items);
    for (size_t k = 0; k < MSF_INDEX_ESTIMATORS; k++) {
        pairs[k][0] = pairs[k][1] =
            (reading){exact.xi[k], near->error[k] * sqrt(near->items / (double)items)};
        self->estimates[k].items = (double)items;
        self->estimates[k].threshold = threshold;
    }
    return MSFREQ_OK;
}

msfreq_status msf_tail_study_new(const msfreq_fitter *fitter, const msfreq_dataset *dataset,
                                 uint64_t items, msf_tail_study **study, msfreq_error *error)
{
    msf_tail_study *self = *study = malloc(sizeof *self);
    if (!self)
        return MSF_NO_MEMORY(error);
    *self = (msf_tail_study){
        msf_dataset_hold(dataset), fitter->replicates ? fitter->replicates : USUAL_REPLICATES,
        msf_interval_reach(fitter), .log_normal_better_p = NAN, .log_normal_worse_p = NAN};
    for (size_t k = 0; k < MSF_TAIL_ESTIMATES; k++)
        self->estimates[k] = (msf_tail_estimate){NAN, NAN, NAN, 0, NAN};
    const bool is_enough =
        dataset->items >= MSF_FEWEST_FOR_TAIL && dataset->table.rows >= MSF_FEWEST_VALUES_FOR_TAIL;
    if (!is_enough && !items)
        return MSFREQ_OK;

    reading pairs[MSF_TAIL_ESTIMATES][2];
    msf_tail_fit fit;
    msfreq_dataset *classes = nullptr;
    MSF_TRY(msf_fit_tail(fitter, dataset, &fit, &classes, error));
    const msfreq_status status = msf_trace_hill_curve(fitter, (classes ? classes : dataset)->table,
                                                      self->replicates, &self->curve, error);
    msfreq_dataset_free(classes);
    MSF_TRY(status);
    if (items)
        MSF_TRY(read_at(self, items, pairs, error));
    else
        read_at_best(self, pairs);
    pairs[MSF_LIKELIHOOD_INDEX][0] = reading_of(fit.chosen);
    pairs[MSF_LIKELIHOOD_INDEX][1] = reading_of(fit.further);
    self->estimates[MSF_LIKELIHOOD_INDEX].items = (double)fit.chosen.items;
    self->estimates[MSF_LIKELIHOOD_INDEX].threshold = fit.chosen.xmin;
    for (size_t k = 0; k < MSF_TAIL_ESTIMATES; k++)
        set_interval(&self->estimates[k], pairs[k], k == MSF_HILL || k == MSF_LIKELIHOOD_INDEX,
                     self->reach);

    const double tail_items =
        fmax(self->estimates[MSF_MOMENTS].items, self->estimates[MSF_KERNEL].items);
    self->log_normal_better_p = fit.log_normal_p_value;
    self->log_normal_worse_p =
        msf_log_normal_worse_p(&self->curve, msf_hill_point_near(&self->curve, tail_items));
    if (is_enough)
        classify(self, pairs);
    return MSFREQ_OK;
}

void msf_tail_study_free(void *study)
{
    msf_tail_study *self = study;
    if (!self)
        return;
    free(self->curve.at);
    msfreq_dataset_free(self->dataset);
    free(self);
}
