/* The functions of a model that take and give doubles. They serve whole models too. */
#include "model/density.h"
#include "numeric/vector_math.h"

#include <math.h>

static void evaluate_density(const msfreq_model *model, msfreq_quantity quantity,
                             const double *values, size_t length, double *results)
{
    const double xmin = msf_key_value(true, model->xmin), xmax = msf_key_value(true, model->xmax);
    const double log_scale =
        (quantity == MSFREQ_EXPECTED_COUNT ? model->c[MSF_B0] : -model->log_mass) - log(xmin);
    for (size_t start = 0; start < length; start += MSF_BATCH) {
        const size_t count = MSF_MIN(length - start, MSF_BATCH);
        const double *given = values + start;
        double x[MSF_BATCH], z[MSF_BATCH], logs[MSF_BATCH];
        for (size_t i = 0; i < count; i++)
            x[i] = MSF_MAX(given[i] / xmin, 1);
        msf_log_all(x, count, z);
        msf_model_log_values(model, x, z, count, logs);
        for (size_t i = 0; i < count; i++)
            results[start + i] = given[i] >= xmin && given[i] <= xmax && x[i] < INFINITY
                                     ? logs[i] + log_scale
                                     : -INFINITY;
        if (quantity != MSFREQ_LOG_PMF)
            msf_exp_all(results + start, count, results + start);
    }
}

static msfreq_status evaluate_tails(const msfreq_model *model, bool above, const double *values,
                                    size_t length, double *results, msfreq_error *error)
{
    msf_density density;
    const msfreq_status status = msf_density_start(&density, model, error);
    for (size_t start = 0; status == MSFREQ_OK && start < length; start += MSF_BATCH)
        msf_density_tails(&density, values + start, MSF_MIN(length - start, MSF_BATCH), above,
                          results + start);
    msf_density_release(&density);
    return status;
}

/* Between two whole numbers, the tails are those of a neighbour and the rest is 0. */
static msfreq_status evaluate_whole(const msfreq_model *model, msfreq_quantity quantity,
                                    const double *values, size_t length, double *results,
                                    msfreq_error *error)
{
    uint64_t *degrees = msf_allocate_zeroed(length, sizeof *degrees);
    if (!degrees)
        return MSF_NO_MEMORY(error);
    for (size_t i = 0; i < length; i++) {
        const uint64_t next = msf_key_from(false, values[i]);
        const bool is_between = next > 0 && (double)next > values[i];
        degrees[i] = !is_between || quantity == MSFREQ_CCDF ? next
                     : quantity == MSFREQ_CDF               ? next - 1
                                                            : 0;
    }
    const msfreq_status status =
        msfreq_model_evaluate(model, quantity, degrees, length, results, error);
    for (size_t i = 0; status == MSFREQ_OK && i < length; i++)
        if (values[i] == INFINITY)
            results[i] = quantity == MSFREQ_LOG_PMF ? -HUGE_VAL : (double)(quantity == MSFREQ_CDF);
    free(degrees);
    return status;
}

msfreq_status msfreq_model_evaluate_real(const msfreq_model *model, msfreq_quantity quantity,
                                         const double *values, uint64_t length, double *results,
                                         msfreq_error *error)
{
    MSF_REQUIRE_POINTER(model);
    MSF_REQUIRE_ARRAY(values, length);
    MSF_REQUIRE_ARRAY(results, length);
    MSF_REQUIRE((unsigned)quantity <= MSFREQ_ATTACHMENT_RATE, "there is no quantity %d",
                (int)quantity);
    for (size_t i = 0; i < length; i++)
        MSF_REQUIRE(!isnan(values[i]), "value number %zu is NaN", i + 1);
    if (!model->real)
        return evaluate_whole(model, quantity, values, length, results, error);
    if (quantity >= MSFREQ_FREQUENCY)
        return msf_model_require_theta(model, error);
    if (quantity == MSFREQ_CDF || quantity == MSFREQ_CCDF)
        return evaluate_tails(model, quantity == MSFREQ_CCDF, values, length, results, error);
    if (quantity != MSFREQ_EXPECTED_COUNT)
        MSF_TRY(msf_model_require_mass(model, error));
    evaluate_density(model, quantity, values, length, results);
    return MSFREQ_OK;
}

/* Writes the quantiles of `probabilities` or, if that is NULL, of uniform draws. */
static msfreq_status invert_all(const msfreq_model *model, const double *probabilities,
                                uint64_t seed, size_t length, double *values, msfreq_error *error)
{
    msf_random random;
    msf_random_start(&random, seed, 0);
    msf_density density;
    const msfreq_status status = msf_density_start(&density, model, error);
    for (size_t start = 0; status == MSFREQ_OK && start < length; start += MSF_BATCH) {
        const size_t count = MSF_MIN(length - start, MSF_BATCH);
        double below[MSF_BATCH], above[MSF_BATCH];
        for (size_t i = 0; i < count; i++) {
            below[i] = probabilities ? probabilities[start + i] : msf_random_uniform(&random);
            above[i] = 1 - below[i];
        }
        msf_density_invert(&density, below, above, count, values + start);
    }
    msf_density_release(&density);
    return status;
}

/* The same through the functions for whole numbers. */
static msfreq_status invert_whole(const msfreq_model *model, const double *probabilities,
                                  uint64_t seed, size_t length, double *values, msfreq_error *error)
{
    uint64_t *degrees = msf_allocate_zeroed(length, sizeof *degrees);
    if (!degrees)
        return MSF_NO_MEMORY(error);
    const msfreq_status status =
        probabilities ? msfreq_model_quantiles(model, probabilities, length, degrees, error)
                      : msfreq_model_sample(model, seed, degrees, length, error);
    for (size_t i = 0; status == MSFREQ_OK && i < length; i++)
        values[i] = (double)degrees[i];
    free(degrees);
    return status;
}

msfreq_status msfreq_model_quantiles_real(const msfreq_model *model, const double *probabilities,
                                          uint64_t length, double *values, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(model);
    MSF_REQUIRE_ARRAY(probabilities, length);
    MSF_REQUIRE_ARRAY(values, length);
    for (size_t i = 0; i < length; i++)
        MSF_REQUIRE(probabilities[i] >= 0 && probabilities[i] <= 1,
                    "a probability must be from 0 to 1, not %g", probabilities[i]);
    return (model->real ? invert_all : invert_whole)(model, probabilities, 0, length, values,
                                                     error);
}

msfreq_status msfreq_model_sample_real(const msfreq_model *model, uint64_t seed, double *values,
                                       uint64_t length, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(model);
    MSF_REQUIRE_ARRAY(values, length);
    return (model->real ? invert_all : invert_whole)(model, nullptr, seed, length, values, error);
}
