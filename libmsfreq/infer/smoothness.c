#include "infer/smoothness.h"

#include "domain/row_mass.h"
#include "estimate/likelihood.h"
#include "model/families/registry.h"

/* In the order of their freedom. The last is flexible and slow, so it is for when the others fail.
 */
static const msfreq_family SHAPES[] = {MSFREQ_POWER_LAW, MSFREQ_EXPONENTIAL, MSFREQ_LOG_NORMAL,
                                       MSFREQ_CUT_OFF, MSFREQ_CUBIC_CUT_OFF};

/* That of a model which gives each class just its share. */
static double best_log_likelihood(msf_table classes)
{
    const double items = (double)msf_table_items(classes);
    double sum = 0;
    for (size_t row = 0; row < classes.rows; row++)
        sum += (double)classes.counts[row] * log((double)classes.counts[row] / items);
    return sum;
}

msf_smoothness msf_measure_smoothness(const msf_plan *plan, msf_table classes, bool flexible)
{
    const msf_kind *kind = classes.kind;
    msf_workspace work = {};
    msf_problem problem = {.plan = plan,
                           .range = {kind->real, classes.degrees[0],
                                     msf_class_end(kind, classes.degrees[classes.rows - 1])},
                           .table = classes,
                           .work = &work};
    const double one_item = msf_one_item(kind), ceiling = best_log_likelihood(classes) / one_item;
    const double price = log((double)msf_table_items(classes) / one_item);
    msf_smoothness best = {.bic = INFINITY, .floor = price - 2 * ceiling};
    for (size_t i = 0; i < MSF_LENGTH(SHAPES); i++) {
        msf_estimate estimate;
        problem.family = msf_family_of(SHAPES[i]);
        const double freedom = (double)msf_family_freedom(problem.family);
        const double spare = (double)classes.rows - 1 - freedom;
        if (i + 1 == MSF_LENGTH(SHAPES) && !(flexible && best.misfit > 0))
            break;
        if (spare < 1 || price * freedom - 2 * ceiling >= best.bic)
            break;
        const msfreq_status status =
            msf_solve(&msf_likelihood_estimator, &problem, &estimate, nullptr);
        best.lacks_memory |= status == MSFREQ_ERROR_MEMORY;
        if (status != MSFREQ_OK)
            continue;
        const double likelihood = msf_log_likelihood(classes, &estimate.model) / one_item;
        if (price * freedom - 2 * likelihood < best.bic) {
            best.bic = price * freedom - 2 * likelihood;
            best.misfit = fmax(2 * (ceiling - likelihood) - spare - 2 * sqrt(2 * spare), 0);
        }
    }
    msf_workspace_release(&work);
    return best;
}
