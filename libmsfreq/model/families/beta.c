/* g = B(γ + x, ρ), the exact limit of linear attachment, and Yule-Simon, which holds γ at 0. */
#include "model/families/log_polynomial.h"
#include "numeric/special.h"

#include <math.h>

enum {
    GAMMA = 1,
    RHO = 2
};

/* Here log g is within 1e-6 of its exponential limit, and its rounding error is still 1e-9. */
static constexpr double LARGEST_RHO = 1e6;

static void log_values(const double *c, const double *x, const double *z, size_t length,
                       double *results)
{
    const double log_gamma_rho = msf_log_gamma(c[RHO]);
    const double gamma = c[GAMMA], rho = c[RHO];
    msf_log_gamma_steps(x, gamma, length, rho, results);
    for (size_t i = 0; i < length; i++)
        results[i] = log_gamma_rho - (x[i] < INFINITY ? results[i] : rho * z[i]);
    /* With a larger ρ, log Γ(ρ) would cancel all the digits. B is symmetric, so swap the two. */
    for (size_t i = 0; rho > 2 * LARGEST_RHO && i < length; i++)
        if (gamma + x[i] < rho)
            results[i] = msf_log_gamma(gamma + x[i]) - msf_log_gamma_step(rho, gamma + x[i]);
}

/* Where the slope of x^power (γ + x)^-ρ is 0. The peak is always broad. */
static size_t turns(const double *c, double power, double *z)
{
    if (!(power > 0 && c[GAMMA] > 0 && c[RHO] > power))
        return 0;
    z[0] = log(power * c[GAMMA] / (c[RHO] - power));
    return 1;
}

static bool converges(const double *c, double power)
{
    return c[RHO] > power + 1;
}

static const msf_term TERM = {log_values, turns, converges};

static bool admits(const double *c)
{
    return c[GAMMA] > -1 && c[RHO] > 0;
}

/* Section 2.4 of the paper: the linear rule r + s j needs θ, and the mixed model r >= 0 too. */
static void beta_parameters(const double *c, double *values)
{
    const double s = c[RHO] > 2 ? 1 / (c[RHO] - 1) : NAN, r = c[GAMMA] * s;
    values[0] = c[GAMMA];
    values[1] = c[RHO];
    values[2] = r;
    values[3] = s;
    values[4] = r >= 0 ? (1 + r) * s / (r + s) : NAN;
    values[5] = r >= 0 ? (1 - s) / (1 + r) : NAN;
}

static void beta_coefficients(const double *values, double *c)
{
    c[GAMMA] = values[0];
    c[RHO] = values[1];
}

/* The coordinates are unit/ρ and the logarithm of the scale (γ + 1)/ρ, so the exponential limit is
 * the wall at 0. The unit is 1 unless the tail is very steep. */
static double unit_of(const msf_frame *frame)
{
    return fmax(1, frame->exponent / 2);
}

/* Far above degree 1, γ = -1 is an ordinary point, which this offset to the scale keeps near. */
static double scale_offset(const msf_frame *frame)
{
    return (frame->xmin - 1) / (2 * unit_of(frame));
}

static void plan_beta(const msf_frame *frame, msf_box *box, msf_starts *starts)
{
    const double unit = unit_of(frame), offset = scale_offset(frame);
    *box = (msf_box){2,
                     {fmin(unit / LARGEST_RHO, 0.01), log(offset + 1e-9 * (1 + offset))},
                     {unit * (frame->must_decay ? 1 - 1e-9 : LARGEST_RHO), 60}};
    /* Data with two humps can have one optimum with a heavy tail and another with a light one. */
    const double scale = exp(frame->centre) - frame->xmin + 0.4 * (1 + offset);
    *starts = (msf_starts){2, {{0.4, log(offset + scale / 2)}, {0, log(offset + 2 * scale)}}};
}

static void place_beta(const msf_frame *frame, const double *point, double *c)
{
    c[RHO] = unit_of(frame) / point[0];
    c[GAMMA] = (exp(point[1]) - scale_offset(frame)) * c[RHO] - 1;
}

static void locate_beta(const msf_frame *frame, const double *c, double *point)
{
    point[0] = unit_of(frame) / c[RHO];
    point[1] = log((c[GAMMA] + 1) / c[RHO] + scale_offset(frame));
}

/* With a huge ρ, rounding can hide the floor of the valley. */
static bool has_huge_rho(const double *c)
{
    return c[RHO] > 1e3;
}

#define TOO_FLAT                                                                                   \
    {MSFREQ_FIT_ON_BOUNDARY, "on the boundary: the data fall more slowly than any rho allows"}

static const msf_search BETA_SEARCH = {
    plan_beta,
    place_beta,
    locate_beta,
    {{{MSFREQ_FIT_AT_INFINITY, "no finite optimum: it tends to an exponential as rho grows"},
      TOO_FLAT},
     {{MSFREQ_FIT_ON_BOUNDARY, "on the boundary gamma = -1"},
      {MSFREQ_FIT_AT_INFINITY, "no finite optimum: it tends to a level line as gamma grows"}}},
    has_huge_rho,
};

extern const msf_family msf_yule_simon;

const msf_family msf_beta = {
    .name = "beta",
    .term = &TERM,
    .free_places = MSF_BIT(GAMMA) | MSF_BIT(RHO),
    .has_least_squares = true,
    .parameters = {"gamma", "rho", "r", "s", "alpha", "beta"},
    .to_parameters = beta_parameters,
    .from_parameters = beta_coefficients,
    .admits = admits,
    .requirement = "gamma > -1 and rho > 0",
    .search = &BETA_SEARCH,
    .fallback = &msf_yule_simon,
    .on_fallback = {MSFREQ_FIT_UNIDENTIFIED, "the data do not tell its parameters apart"},
    .usage = MSF_ALWAYS,
    .nestings = {{&msf_exponential, true}, {&msf_yule_simon, false}},
};

static void yule_parameters(const double *c, double *values)
{
    values[0] = c[RHO];
}

static void yule_coefficients(const double *values, double *c)
{
    c[RHO] = values[0];
}

static void plan_yule(const msf_frame *frame, msf_box *box, msf_starts *starts)
{
    *box = (msf_box){1, {frame->must_decay ? 1e-9 : -log(LARGEST_RHO)}, {log(1e3 * LARGEST_RHO)}};
    *starts = (msf_starts){1, {{log(frame->exponent)}}};
}

static void place_yule(const msf_frame *, const double *point, double *c)
{
    c[RHO] = exp(point[0]);
}

static void locate_yule(const msf_frame *, const double *c, double *point)
{
    point[0] = log(c[RHO]);
}

static const msf_search YULE_SEARCH = {
    plan_yule,
    place_yule,
    locate_yule,
    {{TOO_FLAT, {MSFREQ_FIT_AT_INFINITY, "rho is too large for double precision to follow"}}},
    nullptr,
};

const msf_family msf_yule_simon = {
    .name = "yule-simon",
    .term = &TERM,
    .free_places = MSF_BIT(RHO),
    .has_least_squares = true,
    .parameters = {"rho"},
    .to_parameters = yule_parameters,
    .from_parameters = yule_coefficients,
    .admits = admits,
    .requirement = "rho > 0",
    .search = &YULE_SEARCH,
};
