/* A model's terms and partial sums, over arrays of degrees. */
#include "base/memory.h"
#include "data/tally.h"
#include "model/families/log_polynomial.h"
#include "model/model.h"
#include "numeric/special.h"
#include "numeric/vector_math.h"
#include "numeric/zeta.h"

#include <math.h>

/* Numbers within this many e-folds of each other can share one scale without underflow. */
static constexpr double SHARED_SCALE = 600;

/* Replaces logarithms by those of their running sums, which start from exp(log_carried). */
static void accumulate_logs(double *logs, size_t length, double log_carried)
{
    const double lowest = MSF_MAX(log_carried, logs[0]);
    double highest = lowest;
    for (size_t i = 1; i < length; i++)
        highest = MSF_MAX(highest, logs[i]);
    if (!(highest - lowest < SHARED_SCALE)) {
        for (size_t i = 0; i < length; i++)
            logs[i] = log_carried = msf_log_add(log_carried, logs[i]);
        return;
    }
    for (size_t i = 0; i < length; i++)
        logs[i] -= highest;
    msf_exp_all(logs, length, logs);
    double sum = exp(log_carried - highest);
    for (size_t i = 0; i < length; i++)
        logs[i] = sum += logs[i];
    msf_log_all(logs, length, logs);
    for (size_t i = 0; i < length; i++)
        logs[i] += highest;
}

/* What the sum gains in reaching degrees[i]: the last degree passed, and those skipped since. */
static double log_gain(const msfreq_model *model, const uint64_t *degrees, size_t length, size_t i,
                       bool above, const double *log_shapes)
{
    if (!above && i == 0)
        return msf_model_log_sum(model, model->xmin, degrees[0] - 1);
    if (above && i == length - 1) /* saturating, so that 2^64 - 1 has a tail too */
        return msf_model_log_sum(model, degrees[i] + (degrees[i] < UINT64_MAX), model->xmax);
    const size_t passed = above ? i + 1 : i - 1;
    const uint64_t low = degrees[MSF_MIN(i, passed)], high = degrees[MSF_MAX(i, passed)];
    if (high - low == 1)
        return log_shapes[passed];
    return msf_model_log_sum(model, low + above, MSF_MIN(high - !above, MSF_UNBOUNDED - 1));
}

void msf_model_accumulate(const msfreq_model *model, const uint64_t *degrees, size_t length,
                          bool above, double *log_shapes, double *log_sums)
{
    msf_model_log_shapes(model, degrees, length, log_shapes);
    double log_carried = -INFINITY;
    for (size_t done = 0; done < length; done += MSF_BATCH) {
        const size_t count = MSF_MIN(length - done, MSF_BATCH);
        double logs[MSF_BATCH];
        for (size_t k = 0, i = above ? length - 1 - done : done; k < count; k++, above ? i-- : i++)
            logs[k] = log_gain(model, degrees, length, i, above, log_shapes);
        accumulate_logs(logs, count, log_carried);
        for (size_t k = 0; k < count; k++)
            log_sums[above ? length - 1 - done - k : done + k] = logs[k];
        log_carried = logs[count - 1];
    }
}

static void evaluate_terms(const msfreq_model *model, msfreq_quantity quantity,
                           const uint64_t *degrees, size_t length, double *values)
{
    const double log_scale = quantity == MSFREQ_EXPECTED_COUNT ? model->c[MSF_B0]
                             : quantity == MSFREQ_FREQUENCY    ? -model->log_moment
                                                               : -model->log_mass;
    for (size_t start = 0; start < length; start += MSF_BATCH) {
        const size_t count = MSF_MIN(length - start, MSF_BATCH);
        uint64_t inside[MSF_BATCH];
        double *logs = values + start;
        for (size_t i = 0; i < count; i++)
            inside[i] = MSF_MIN(MSF_MAX(degrees[start + i], model->xmin), model->xmax);
        msf_model_log_shapes(model, inside, count, logs);
        for (size_t i = 0; i < count; i++)
            logs[i] = inside[i] == degrees[start + i] ? logs[i] + log_scale : -INFINITY;
        if (quantity != MSFREQ_LOG_PMF)
            msf_exp_all(logs, count, logs);
    }
}

static double value_outside(const msfreq_model *model, msfreq_quantity quantity, uint64_t degree)
{
    if (quantity == MSFREQ_CDF)
        return degree > model->xmax;
    if (degree > model->xmax)
        return 0;
    if (quantity == MSFREQ_FREQUENCY_TAIL)
        return exp(model->log_mass - model->log_moment);
    return quantity == MSFREQ_CCDF ? 1 : INFINITY;
}

static void divide_by_mass(const msfreq_model *model, double *logs, size_t length)
{
    for (size_t i = 0; i < length; i++)
        logs[i] -= model->log_mass;
    msf_exp_all(logs, length, logs);
}

/* From the logarithms of the sums above. The CDF comes from whichever tail is the smaller, so that
 * it has all its digits near both 0 and 1. */
static void finish_probabilities(const msfreq_model *model, msfreq_quantity quantity,
                                 msf_table inside, double *terms, double *sums)
{
    size_t direct = inside.rows;
    divide_by_mass(model, sums, inside.rows);
    if (quantity == MSFREQ_CDF) {
        for (; direct > 0 && sums[direct - 1] < 0.5; direct--)
            sums[direct - 1] = 1 - sums[direct - 1];
        msf_model_accumulate(model, inside.degrees, direct, false, terms, sums);
        divide_by_mass(model, sums, direct);
    }
    divide_by_mass(model, terms, direct);
    for (size_t i = 0; i < direct; i++)
        sums[i] = MSF_MIN(sums[i] + terms[i], 1);
}

/* For ascending, distinct degrees. */
static msfreq_status evaluate_sums(const msfreq_model *model, msfreq_quantity quantity,
                                   msf_table sorted, double *values, msfreq_error *error)
{
    const msf_table inside = msf_table_range(sorted, model->xmin, model->xmax);
    double *terms = msf_allocate(inside.rows, sizeof *terms);
    if (!terms)
        return MSF_NO_MEMORY(error);
    for (size_t i = 0; i < sorted.rows; i++)
        if (sorted.degrees[i] < model->xmin || sorted.degrees[i] > model->xmax)
            values[i] = value_outside(model, quantity, sorted.degrees[i]);

    double *sums = values + (inside.degrees - sorted.degrees);
    msf_model_accumulate(model, inside.degrees, inside.rows, true, terms, sums);
    if (quantity == MSFREQ_CDF || quantity == MSFREQ_CCDF) {
        finish_probabilities(model, quantity, inside, terms, sums);
    } else {
        const bool is_rate = quantity == MSFREQ_ATTACHMENT_RATE;
        for (size_t i = 0; i < inside.rows; i++)
            sums[i] -= is_rate && isfinite(terms[i]) ? terms[i] : model->log_moment;
        msf_exp_all(sums, inside.rows, sums);
    }
    free(terms);
    return MSFREQ_OK;
}

static msfreq_status evaluate_unsorted(const msfreq_model *model, msfreq_quantity quantity,
                                       const uint64_t *degrees, size_t length, double *values,
                                       msfreq_error *error)
{
    msf_tally tally = {};
    msf_rows distinct = {};
    msfreq_status status = msf_tally_add_degrees(&tally, degrees, length, error);
    if (status == MSFREQ_OK)
        status = msf_tally_rows(&tally, &distinct, error);
    const msf_table sorted = msf_rows_table(&distinct);
    double *found = msf_allocate_zeroed(sorted.rows, sizeof *found);
    if (status == MSFREQ_OK)
        status =
            found ? evaluate_sums(model, quantity, sorted, found, error) : MSF_NO_MEMORY(error);
    for (size_t i = 0; status == MSFREQ_OK && i < length; i++)
        values[i] = found[msf_table_find(sorted, degrees[i])];
    free(found);
    msf_rows_release(&distinct);
    msf_tally_release(&tally);
    return status;
}

static bool has_zeta_tail(const msfreq_model *model)
{
    return model->family == &msf_power_law && model->xmax == MSF_UNBOUNDED &&
           msf_zeta_smooth_from(-model->c[MSF_B1]) <= MSF_BATCH;
}

/* A power law needs no sorting: its first few degrees come from a table, and the rest from zeta. */
static msfreq_status evaluate_zeta(const msfreq_model *model, msfreq_quantity quantity,
                                   const uint64_t *degrees, size_t length, double *values,
                                   msfreq_error *error)
{
    uint64_t first_degrees[MSF_BATCH];
    double first_values[MSF_BATCH];
    for (size_t j = 0; j < MSF_BATCH; j++)
        first_degrees[j] = j;
    MSF_TRY(evaluate_sums(model, quantity, msf_table_of(MSF_BATCH, first_degrees, first_degrees),
                          first_values, error));
    const msf_zeta zeta = msf_zeta_of(-model->c[MSF_B1]);
    const double own_term = quantity == MSFREQ_CCDF ? 0 : 1;
    for (size_t i = 0; i < length; i++) {
        if (i % MSF_BATCH == 0 && quantity != MSFREQ_ATTACHMENT_RATE) /* while they are in cache */
            evaluate_terms(model, quantity == MSFREQ_FREQUENCY_TAIL ? MSFREQ_FREQUENCY : MSFREQ_PMF,
                           degrees + i, MSF_MIN(length - i, MSF_BATCH), values + i);
        if (degrees[i] < MSF_BATCH) {
            values[i] = first_values[degrees[i]];
        } else if (degrees[i] < model->xmin) {
            values[i] = value_outside(model, quantity, degrees[i]);
        } else {
            const double terms = msf_zeta_scaled(zeta, (double)degrees[i]) - own_term;
            const double tail =
                quantity == MSFREQ_ATTACHMENT_RATE ? terms : MSF_MIN(terms * values[i], 1);
            values[i] = quantity == MSFREQ_CDF ? 1 - tail : tail;
        }
    }
    return MSFREQ_OK;
}

msfreq_status msfreq_model_evaluate(const msfreq_model *model, msfreq_quantity quantity,
                                    const uint64_t *degrees, uint64_t length, double *values,
                                    msfreq_error *error)
{
    MSF_REQUIRE_POINTER(model);
    MSF_REQUIRE_ARRAY(degrees, length);
    MSF_REQUIRE_ARRAY(values, length);
    MSF_REQUIRE((unsigned)quantity <= MSFREQ_ATTACHMENT_RATE, "there is no quantity %d",
                (int)quantity);
    MSF_TRY(msf_model_require_whole(model, "msfreq_model_evaluate_real", error));
    if (quantity >= MSFREQ_FREQUENCY)
        MSF_TRY(msf_model_require_theta(model, error));
    else if (quantity != MSFREQ_EXPECTED_COUNT)
        MSF_TRY(msf_model_require_mass(model, error));

    if (quantity <= MSFREQ_LOG_PMF || quantity == MSFREQ_FREQUENCY || length == 0) {
        evaluate_terms(model, quantity, degrees, length, values);
        return MSFREQ_OK;
    }
    if (has_zeta_tail(model) && (quantity != MSFREQ_CDF || model->xmin < MSF_BATCH))
        return evaluate_zeta(model, quantity, degrees, length, values, error);
    for (size_t i = 1; i < length; i++)
        if (degrees[i] <= degrees[i - 1])
            return evaluate_unsorted(model, quantity, degrees, length, values, error);
    return evaluate_sums(model, quantity, msf_table_of(length, degrees, degrees), values, error);
}
