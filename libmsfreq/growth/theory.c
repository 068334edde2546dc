/* The distributions that the processes tend to, the way back from such a distribution to a process,
 * and the mean-field theory of copying. docs/growth.md gives the formulas. */
#include "data/dataset.h"
#include "domain/ks.h"
#include "growth/simulator.h"

#include <math.h>

/* The limit when an item of degree j >= xmin gains links at the rate (r + s j) / t. */
static msfreq_status linear_limit(double r, double s, uint64_t xmin, msfreq_model **model,
                                  msfreq_error *error)
{
    MSF_REQUIRE(r + s * (double)xmin > 0 && s < 1 && isfinite(r),
                "with these settings the degrees have no limit that is a model");
    const double beta[] = {s > 0 ? r / s : 0, s > 0 ? 1 + 1 / s : 0}, lambda = log1p(1 / r);
    if (s > 0)
        return msfreq_model_from_parameters(MSFREQ_BETA, beta, 2, xmin, UINT64_MAX, model, error);
    return msfreq_model_from_parameters(MSFREQ_EXPONENTIAL, &lambda, 1, xmin, UINT64_MAX, model,
                                        error);
}

/* The limit of a power rule, if a step adds `births` items, `links` links by the rule and `degrees`
 * to the sum of all degrees. The rates are scaled so that they add up to the links. */
static msfreq_status power_limit(const msf_process *process, double births, double links,
                                 double degrees, uint64_t xmin, msfreq_model **model,
                                 msfreq_error *error)
{
    const msf_rule *rule = &process->rule;
    MSF_REQUIRE(rule->kind == MSF_POWER_RULE && (rule->power == 0 || rule->power == 1),
                "only a uniform or a linear kernel, or that of a model, has a model as its limit");
    MSF_REQUIRE(births > 0, "without births the degrees have no limit");
    const double slope = rule->scale * rule->power;
    const double level =
        rule->scale - slope + rule->offset + process->uniform_share * degrees / births;
    const double scale = links / (slope * degrees + level * births);
    /* Copying starts from degree 0, which its model calls 1. */
    const double shift = process->kind == MSF_COPYING_PROCESS;
    return linear_limit((level - shift * slope) * scale, slope * scale, xmin, model, error);
}

static msfreq_status copy_model(const msfreq_model *original, msfreq_model **model,
                                msfreq_error *error)
{
    *model = malloc(sizeof **model);
    if (!*model)
        return MSF_NO_MEMORY(error);
    **model = *original;
    return MSFREQ_OK;
}

msfreq_status msfreq_theory_limit(const msfreq_simulator *simulator, msfreq_model **model,
                                  int64_t *shift, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(model);
    MSF_REQUIRE_POINTER(simulator);
    MSF_REQUIRE_POINTER(shift);
    const msf_process *process = &simulator->process;
    const double m = (double)process->links;
    MSF_REQUIRE(!msf_has_traits(&simulator->traits),
                "with fitness or ageing the degrees have no limit that is a model");
    *shift = process->kind == MSF_COPYING_PROCESS;
    if (process->kind == MSF_COPYING_PROCESS)
        return power_limit(process, 1, m, m, 1, model, error);
    if (process->kind == MSF_BARABASI_ALBERT_PROCESS)
        return power_limit(process, 1, m, 2 * m, process->links, model, error);
    if (process->rule.kind == MSF_MODEL_RULE)
        return copy_model(&process->rule.model, model, error);
    if (process->kind == MSF_KERNEL_PROCESS)
        return power_limit(process, process->chance, 1 - process->chance, 1, 1, model, error);
    const double mean = process->chance * ((double)simulator->run.steps - 1);
    MSF_REQUIRE(mean > 0, "independent links have a model only with two pages and a positive p");
    return msfreq_model_from_parameters(MSFREQ_POISSON, &mean, 1, 1, UINT64_MAX, model, error);
}

msfreq_status msfreq_theory_distance(const msfreq_model *model, const msfreq_dataset *dataset,
                                     double *distance, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(model);
    MSF_REQUIRE_POINTER(dataset);
    MSF_REQUIRE_POINTER(distance);
    MSF_TRY(msf_model_require_mass(model, error));
    const msf_table table = msf_table_range(dataset->table, model->xmin, model->xmax);
    if (table.rows == 0)
        return MSF_FAIL(error, MSFREQ_ERROR_TOO_FEW, "no item lies in the model's range");
    return msf_ks_distance(table, model, INFINITY, distance, error);
}

/* For copying with m links a page, `rate` is m p and q is 1 - p. The formulas hold at q = 0 too. */
static double mean_field(double rate, double q, msfreq_mean_field quantity, double point)
{
    if (quantity == MSFREQ_FIELD_TRAJECTORY)
        return rate * (q > 0 ? expm1(q * log(point)) / q : log(point));
    const double tail = exp(q > 0 ? -log1p(q * point / rate) / q : -point / rate);
    return quantity == MSFREQ_FIELD_TAIL ? tail : tail / (rate + q * point);
}

msfreq_status msfreq_theory_mean_field(double p, uint64_t links, msfreq_mean_field quantity,
                                       const double *points, uint64_t length, double *values,
                                       msfreq_error *error)
{
    MSF_REQUIRE_ARRAY(points, length);
    MSF_REQUIRE_ARRAY(values, length);
    MSF_REQUIRE(p > 0 && p <= 1, "the mean-field theory needs 0 < p <= 1, not %g", p);
    MSF_REQUIRE(links >= 1, "a page must make at least 1 link");
    MSF_REQUIRE((unsigned)quantity <= MSFREQ_FIELD_DENSITY, "there is no quantity %d",
                (int)quantity);
    const double lowest = quantity == MSFREQ_FIELD_TRAJECTORY;
    for (uint64_t i = 0; i < length; i++) {
        MSF_REQUIRE(points[i] >= lowest && isfinite(points[i]),
                    "each point must be finite and at least %g, not %g", lowest, points[i]);
        values[i] = mean_field((double)links * p, 1 - p, quantity, points[i]);
    }
    return MSFREQ_OK;
}

double msfreq_theory_copying_exponent(double p)
{
    return p >= 0 && p < 1 ? 1 + 1 / (1 - p) : p == 1 ? INFINITY : NAN;
}

/* The rule r + s j whose limit is `model`. A power law is taken as the tail of one with r = 0. */
static msfreq_status linear_rule(const msfreq_model *model, double *r, double *s,
                                 msfreq_error *error)
{
    MSF_REQUIRE_POINTER(model);
    MSF_REQUIRE(!msfreq_model_is_real(model),
                "no process of growth has a model of real values as its limit");
    const msfreq_family family = msfreq_model_family(model);
    if (family == MSFREQ_EXPONENTIAL) {
        const double lambda = msfreq_model_parameter(model, "lambda");
        MSF_REQUIRE(lambda > 0, "no process has a limit that does not fall");
        *r = 1 / expm1(lambda);
        *s = 0;
        return MSFREQ_OK;
    }
    MSF_REQUIRE(family == MSFREQ_BETA || family == MSFREQ_YULE_SIMON || family == MSFREQ_POWER_LAW,
                "a %s is not the limit of linear attachment; use a beta, yule-simon, power-law or "
                "exponential model",
                msfreq_family_name(family));
    const double rho = msfreq_model_parameter(model, family == MSFREQ_POWER_LAW ? "alpha" : "rho");
    if (!(rho > 2))
        return MSF_FAIL(error, MSFREQ_ERROR_DIVERGES,
                        "linear attachment gives only exponents above 2, and this %s has %g",
                        msfreq_family_name(family), rho);
    *s = 1 / (rho - 1);
    *r = family == MSFREQ_BETA ? *s * msfreq_model_parameter(model, "gamma") : 0;
    return MSFREQ_OK;
}

msfreq_status msfreq_theory_copying_parameter(const msfreq_model *model, double *p,
                                              msfreq_error *error)
{
    MSF_REQUIRE_POINTER(p);
    double r, s;
    MSF_TRY(linear_rule(model, &r, &s, error));
    *p = 1 - s;
    return MSFREQ_OK;
}

msfreq_status msfreq_theory_mixed_parameters(const msfreq_model *model, double *alpha, double *beta,
                                             msfreq_error *error)
{
    MSF_REQUIRE_POINTER(alpha);
    MSF_REQUIRE_POINTER(beta);
    double r, s;
    MSF_TRY(linear_rule(model, &r, &s, error));
    MSF_REQUIRE(r >= 0, "no mixed process has a negative gamma; the model's own kernel regrows it");
    *alpha = s > 0 ? MSF_MIN((1 + r) * s / (r + s), 1) : 0;
    *beta = (1 - s) / (1 + r);
    return MSFREQ_OK;
}
