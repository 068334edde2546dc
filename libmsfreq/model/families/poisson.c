/* g = λ^x exp(-λ) / x!. Apart from a constant, log g is linear in log λ, the coefficient of x. */
#include "model/family.h"
#include "numeric/special.h"
#include "numeric/vector_math.h"

#include <math.h>

/* Stirling's form, in which the large terms cancel before they are rounded. */
static void log_values(const double *c, const double *x, const double *z, size_t length,
                       double *results)
{
    const double mean = exp(c[MSF_BE]);
    for (size_t i = 0; i < length; i++)
        results[i] = (x[i] - mean) / mean;
    msf_log1p_all(results, length, results);
    for (size_t i = 0; i < length; i++) {
        const double log_ratio = fabs(results[i]) < 1 ? results[i] : z[i] - c[MSF_BE];
        results[i] = isinf(x[i]) ? -INFINITY
                                 : (x[i] - mean) - x[i] * log_ratio - (log(2 * M_PI) + z[i]) / 2 -
                                       msf_stirling_error(x[i]);
    }
}

static size_t turns(const double *c, double power, double *z)
{
    z[0] = log(fmax(exp(c[MSF_BE]) + power - 0.5, 1));
    return 1;
}

static bool converges(const double *, double)
{
    return true;
}

static const msf_term TERM = {log_values, turns, converges};

static bool admits(const double *c)
{
    return fabs(c[MSF_BE]) < 700;
}

static void to_parameters(const double *c, double *values)
{
    values[0] = exp(c[MSF_BE]);
}

static void from_parameters(const double *values, double *c)
{
    c[MSF_BE] = log(values[0]);
}

static void start(const msf_frame *frame, double *c)
{
    c[MSF_BE] = log(frame->mean) - frame->rate;
}

static const msf_climb CLIMB = {.start = start};

const msf_family msf_poisson = {
    .name = "poisson",
    .term = &TERM,
    .free_places = MSF_BIT(MSF_BE),
    .parameters = {"lambda"},
    .to_parameters = to_parameters,
    .from_parameters = from_parameters,
    .admits = admits,
    .requirement = "lambda from 1e-300 to 1e300",
    .climb = &CLIMB,
    .usage = MSF_UNLESS_BINNED,
};
