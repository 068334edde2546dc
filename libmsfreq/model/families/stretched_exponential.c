/* g = x^(β - 1) exp(-a (x^β - 1) / β), with a = λβ. Written so, it passes smoothly into the power
 * law x^-(1 + a) at β = 0, where the best fit to heavy-tailed data often lies. */
#include "model/families/log_polynomial.h"
#include "numeric/vector_math.h"

#include <math.h>

enum {
    LOG_RATE = 1, /* log a */
    SHAPE = 2     /* β */
};

static void log_values(const double *c, const double *, const double *z, size_t length,
                       double *results)
{
    const double shape = c[SHAPE], rate = exp(c[LOG_RATE]);
    if (shape < 1e-2) { /* x^β - 1 would cancel */
        for (size_t i = 0; i < length; i++)
            results[i] = rate * (shape == 0 ? z[i] : expm1(shape * z[i]) / shape);
    } else {
        for (size_t i = 0; i < length; i++)
            results[i] = c[LOG_RATE] + shape * z[i];
        msf_exp_all(results, length, results);
        for (size_t i = 0; i < length; i++)
            results[i] = (results[i] - rate) / shape;
    }
    for (size_t i = 0; i < length; i++)
        results[i] = (shape - 1) * z[i] - results[i];
}

static size_t turns(const double *c, double power, double *z)
{
    const double rise = c[SHAPE] - 1 + power;
    if (!(rise > 0 && c[SHAPE] > 0))
        return 0;
    z[0] = (log(rise) - c[LOG_RATE]) / c[SHAPE];
    return 1;
}

static bool converges(const double *c, double power)
{
    return c[SHAPE] > 0 || exp(c[LOG_RATE]) > power;
}

static const msf_term TERM = {log_values, turns, converges};

static bool admits(const double *c)
{
    return c[SHAPE] >= 0;
}

static void to_parameters(const double *c, double *values)
{
    const double lambda = exp(c[LOG_RATE]) / c[SHAPE];
    values[0] = isnormal(lambda) ? lambda : NAN; /* it underflows for a narrow hump far from 0 */
    values[1] = c[SHAPE];
}

static void from_parameters(const double *values, double *c)
{
    c[LOG_RATE] = log(values[0]) + log(values[1]);
    c[SHAPE] = values[1];
}

static void rescale(double *c, double log_factor)
{
    c[LOG_RATE] -= c[SHAPE] * log_factor;
}

/* The coordinates are β, and the logarithm of the slope a x^β at the centre of the data, both in
 * units of the spread of z. */
static void plan(const msf_frame *, msf_box *box, msf_starts *starts)
{
    *box = (msf_box){2, {0, -60}, {100, 40}};
    *starts = (msf_starts){1, {{0.3, -0.3}}};
}

static void place(const msf_frame *frame, const double *point, double *c)
{
    c[SHAPE] = point[0] / frame->spread;
    c[LOG_RATE] = point[1] - log(frame->spread) - c[SHAPE] * frame->centre;
}

static void locate(const msf_frame *frame, const double *c, double *point)
{
    point[0] = c[SHAPE] * frame->spread;
    point[1] = c[LOG_RATE] + log(frame->spread) + c[SHAPE] * frame->centre;
}

static const msf_search SEARCH = {
    plan,
    place,
    locate,
    {{{MSFREQ_FIT_ON_BOUNDARY, "on the boundary beta = 0, where it is a power law"},
      {MSFREQ_FIT_AT_INFINITY, "no finite optimum: beta grows without limit"}},
     {{MSFREQ_FIT_ON_BOUNDARY, "on the boundary lambda = 0, where it is a power law"},
      {MSFREQ_FIT_AT_INFINITY, "no finite optimum: lambda grows without limit"}}},
    nullptr,
};

const msf_family msf_stretched_exponential = {
    .name = "stretched-exponential",
    .term = &TERM,
    .free_places = MSF_BIT(LOG_RATE) | MSF_BIT(SHAPE),
    .parameters = {"lambda", "beta"},
    .to_parameters = to_parameters,
    .from_parameters = from_parameters,
    .admits = admits,
    .requirement = "lambda > 0 and beta > 0",
    .rescale = rescale,
    .search = &SEARCH,
    .handicap = 6,
    .usage = MSF_UNLESS_BINNED,
    .nestings = {{&msf_power_law, true}, {&msf_exponential, false}},
};
