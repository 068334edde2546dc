#include "attach/attachment.h"

#include "base/memory.h"
#include "numeric/linear.h"
#include "numeric/roots.h"
#include "numeric/slope.h"
#include "numeric/vector_math.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* The model at the degrees j_i of section 3.2. */
typedef struct grid {
    size_t length;
    uint64_t degrees[MSF_MOST_RULE_POINTS];
    double z[MSF_MOST_RULE_POINTS];
    double log_shapes[MSF_MOST_RULE_POINTS], log_tails[MSF_MOST_RULE_POINTS];
} grid;

static double log_rate(const double *d, double z)
{
    return d[0] + z * (d[1] + z * (d[2] + z * d[3]));
}

static void space_degrees(uint64_t first, uint64_t last, size_t points, grid *self)
{
    const double ratio = (double)last / (double)first;
    self->length = 0;
    self->degrees[self->length++] = first;
    for (size_t i = 1; i < points; i++) {
        const double x = round((double)first * pow(ratio, (double)i / (double)(points - 1)));
        const uint64_t degree = i + 1 < points && x < (double)last ? (uint64_t)x : last;
        if (degree > self->degrees[self->length - 1])
            self->degrees[self->length++] = degree;
    }
    msf_place_degrees(self->degrees, self->length, self->z, self->z);
}

/* Equations (27) and (28). Least squares is linear, so fitting c to log p - be j and subtracting
 * the model's own cubic is the same as fitting log δ, which works for every family. */
static void fit_log_rates(const grid *self, double *d)
{
    msf_regression regression;
    msf_regression_start(&regression, MSF_MIN(self->length, MSF_RULE_COEFFICIENTS));
    for (size_t i = 0; i < self->length; i++) {
        const double z = self->z[i], row[MSF_RULE_COEFFICIENTS] = {1, z, z * z, z * z * z};
        msf_regression_add(&regression, row, self->log_tails[i] - self->log_shapes[i]);
    }
    msf_regression_solve(&regression, d);
}

/* Equations (31) and (32): the NRMSE of the values themselves, which ξ misses by the same factor as
 * π. A rule that is constant has no spread to divide by, so its level stands in. */
static double approximation_error(const grid *self, const double *d, bool of_rates)
{
    double logs[MSF_MOST_RULE_POINTS], highest = -INFINITY, lowest = INFINITY, squares = 0;
    for (size_t i = 0; i < self->length; i++) {
        logs[i] = self->log_tails[i] - (of_rates ? self->log_shapes[i] : 0);
        highest = fmax(highest, logs[i]);
        lowest = fmin(lowest, logs[i]);
    }
    for (size_t i = 0; i < self->length; i++) {
        const double miss = log_rate(d, self->z[i]) - (self->log_tails[i] - self->log_shapes[i]);
        const double difference = exp(logs[i] - highest + miss) - exp(logs[i] - highest);
        squares += difference * difference;
    }
    const double spread = -expm1(lowest - highest);
    return sqrt(squares / (double)self->length) / (spread > 1e-6 ? spread : 1);
}

/* Of log δ against z. A share p_j of all links went to degree j, and each point of the grid stands
 * for the degrees up to halfway to its neighbours. */
static double overall_slope(const grid *self)
{
    msf_slope line = {};
    for (size_t i = 0; i < self->length; i++) {
        const uint64_t before = self->degrees[i ? i - 1 : i] - (i == 0);
        const uint64_t after = self->degrees[MSF_MIN(i + 1, self->length - 1)];
        const double span = (double)(after - before) + (i + 1 == self->length);
        msf_slope_add(&line, self->z[i], self->log_tails[i] - self->log_shapes[i],
                      span * exp(self->log_tails[i] - self->log_tails[0]));
    }
    return msf_slope_of(&line);
}

/* z² times the derivative of log ξ / z. */
static double envelope_slope(const void *context, double z, double *slope)
{
    const double *d = context;
    *slope = z * (2 * d[2] + 6 * d[3] * z);
    return z * z * (d[2] + 2 * d[3] * z) - d[0];
}

/* Equation (29): the largest log ξ_j / log j, which is at an end or beside a turning point. */
static double envelope_exponent(const double *d, uint64_t first, uint64_t last)
{
    const double low = log((double)first), high = log((double)last);
    const double knots[] = {low, fmin(fmax(-d[2] / (3 * d[3]), low), high), high};
    double exponent = fmax(log_rate(d, low) / low, log_rate(d, high) / high), turns[2];
    for (size_t i = msf_find_roots(envelope_slope, d, knots, 3, turns); i-- > 0;) {
        for (int side = 0; side < 2; side++) {
            const double z = fmin(fmax(log(floor(exp(turns[i])) + side), low), high);
            exponent = fmax(exponent, log_rate(d, z) / z);
        }
    }
    return exponent;
}

msfreq_status msf_derive_rule(const msfreq_analyser *analyser, const msfreq_model *model,
                              uint64_t max_degree, msfreq_attachment *rule, msfreq_error *error)
{
    MSF_TRY(msf_model_require_theta(model, error));
    const uint64_t last = MSF_MIN(max_degree, model->xmax - 1); /* nothing moves on from xmax */
    if (last <= model->xmin)
        return MSF_FAIL(error, MSFREQ_ERROR_TOO_FEW,
                        "an attachment rule needs degrees above xmin, which is %" PRIu64,
                        model->xmin);
    grid self = {};
    space_degrees(model->xmin, last, analyser->points, &self);
    msf_model_accumulate(model, self.degrees, self.length, true, self.log_shapes, self.log_tails);

    *rule = (msfreq_attachment){.model = *model};
    fit_log_rates(&self, rule->d);
    rule->tail_error = approximation_error(&self, rule->d, false);
    rule->rate_error = approximation_error(&self, rule->d, true);
    rule->slope = overall_slope(&self);
    rule->jmin = MSF_MIN(MSF_MAX(analyser->jmin, model->xmin), last);
    rule->exponent = envelope_exponent(rule->d, rule->jmin, last);
    if (!isfinite(rule->exponent + rule->tail_error + rule->rate_error) ||
        fabs(self.log_shapes[self.length - 1]) > 1e13)
        return MSF_FAIL(error, MSFREQ_ERROR_NUMERIC,
                        "this %s falls too steeply by degree %" PRIu64
                        " to find its rule in double precision",
                        model->family->name, last);
    rule->regime = fabs(rule->exponent - 1) <= analyser->linear_tolerance ? MSFREQ_PSEUDO_LINEAR
                   : rule->exponent < 1                                   ? MSFREQ_SUBLINEAR
                                                                          : MSFREQ_SUPERLINEAR;
    return MSFREQ_OK;
}

void msfreq_attachment_free(msfreq_attachment *attachment)
{
    free(attachment);
}

double msfreq_attachment_exponent(const msfreq_attachment *attachment)
{
    return attachment ? attachment->exponent : NAN;
}

double msfreq_attachment_slope(const msfreq_attachment *attachment)
{
    return attachment ? attachment->slope : NAN;
}

msfreq_regime msfreq_attachment_regime(const msfreq_attachment *attachment)
{
    return attachment ? attachment->regime : 0;
}

uint64_t msfreq_attachment_jmin(const msfreq_attachment *attachment)
{
    return attachment ? attachment->jmin : 0;
}

double msfreq_attachment_tail_error(const msfreq_attachment *attachment)
{
    return attachment ? attachment->tail_error : NAN;
}

double msfreq_attachment_rate_error(const msfreq_attachment *attachment)
{
    return attachment ? attachment->rate_error : NAN;
}

msfreq_status msfreq_attachment_coefficients(const msfreq_attachment *attachment,
                                             double *coefficients, uint64_t capacity,
                                             msfreq_error *error)
{
    MSF_REQUIRE_POINTER(attachment);
    MSF_REQUIRE_POINTER(coefficients);
    MSF_REQUIRE_CAPACITY(capacity, MSF_RULE_COEFFICIENTS);
    memcpy(coefficients, attachment->d, sizeof attachment->d);
    return MSFREQ_OK;
}

static void evaluate_batch(const msfreq_attachment *rule, msfreq_rule_quantity quantity,
                           const uint64_t *degrees, size_t length, double *values)
{
    const double *d = rule->d;
    double z[MSF_BATCH];
    msf_place_degrees(degrees, length, z, z);
    if (quantity == MSFREQ_RULE_SLOPE) {
        for (size_t i = 0; i < length; i++)
            values[i] = d[1] + z[i] * (2 * d[2] + 3 * d[3] * z[i]);
        return;
    }
    if (quantity == MSFREQ_RULE_TAIL)
        msf_model_log_shapes(&rule->model, degrees, length, values);
    for (size_t i = 0; i < length; i++)
        values[i] =
            log_rate(d, z[i]) + (quantity == MSFREQ_RULE_TAIL ? values[i] - rule->model.log_moment
                                 : quantity == MSFREQ_RULE_STRENGTH ? -rule->exponent * z[i]
                                                                    : 0);
    msf_exp_all(values, length, values);
}

msfreq_status msfreq_attachment_evaluate(const msfreq_attachment *attachment,
                                         msfreq_rule_quantity quantity, const uint64_t *degrees,
                                         uint64_t length, double *values, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(attachment);
    MSF_REQUIRE_ARRAY(degrees, length);
    MSF_REQUIRE_ARRAY(values, length);
    MSF_REQUIRE((unsigned)quantity <= MSFREQ_RULE_SLOPE, "there is no quantity %d", (int)quantity);
    for (size_t i = 0; i < length; i++)
        MSF_REQUIRE(degrees[i] > 0, "an attachment rule has no value at degree 0");
    for (size_t start = 0; start < length; start += MSF_BATCH)
        evaluate_batch(attachment, quantity, degrees + start, MSF_MIN(length - start, MSF_BATCH),
                       values + start);
    return MSFREQ_OK;
}
