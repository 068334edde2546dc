#include "estimate/moments.h"

#include "base/memory.h"
#include "numeric/special.h"
#include "numeric/vector_math.h"

#include <math.h>

msf_basis msf_basis_of(const msf_points *points)
{
    msf_basis basis;
    msf_points_describe(points, points->z, &basis.z_centre, &basis.z_scale);
    msf_points_describe(points, points->x, &basis.x_centre, &basis.x_scale);
    return basis;
}

void msf_basis_move(const msf_basis *basis, const double *step, double length, double *c)
{
    const double m = basis->z_centre, s = basis->z_scale;
    const double a1 = length * step[MSF_B1] / s, a2 = length * step[MSF_B2] / (s * s);
    const double a3 = length * step[MSF_B3] / (s * s * s);
    const double ae = length * step[MSF_BE] / basis->x_scale;
    c[MSF_B0] += length * step[MSF_B0] - m * (a1 - m * (a2 - m * a3)) - ae * basis->x_centre;
    c[MSF_B1] += a1 - m * (2 * a2 - 3 * m * a3);
    c[MSF_B2] += a2 - 3 * m * a3;
    c[MSF_B3] += a3;
    c[MSF_BE] += ae;
}

/* Weighted sums of u^k, v u^k and v², where u and v are the scaled z and x. */
typedef struct power_sums {
    const msf_basis *basis;
    bool with_x;
    double u[7], vu[4], vv;
} power_sums;

static void add_points(void *context, const double *x, const double *z, const double *weights,
                       size_t length)
{
    power_sums sums = *(power_sums *)context;
    const msf_basis basis = *sums.basis;
    const double per_z = 1 / basis.z_scale, per_x = 1 / basis.x_scale;
    for (size_t i = 0; i < length; i++) {
        const double u = (z[i] - basis.z_centre) * per_z;
        const double v = sums.with_x ? (x[i] - basis.x_centre) * per_x : 0;
        double term = weights[i];
        sums.vv += term * v * v;
#pragma GCC unroll 7
        for (size_t k = 0; k < 7; k++) {
            sums.u[k] += term;
            if (k < 4)
                sums.vu[k] += term * v;
            term *= u;
        }
    }
    *(power_sums *)context = sums;
}

static void finish(const power_sums *sums, msf_moments *moments)
{
    for (size_t i = 0; i < MSF_COEFFICIENTS; i++)
        moments->mean[i] = (i == MSF_BE ? sums->vu[0] : sums->u[i]) / sums->u[0];
    for (size_t i = 0; i < MSF_COEFFICIENTS; i++) {
        for (size_t k = 0; k <= i; k++) {
            const double product = k == MSF_BE   ? sums->vv
                                   : i == MSF_BE ? sums->vu[k]
                                                 : sums->u[i + k];
            moments->covariance.at[i][k] = moments->covariance.at[k][i] =
                product / sums->u[0] - moments->mean[i] * moments->mean[k];
        }
    }
}

void msf_moments_of_points(const msf_basis *basis, const msf_points *points, msf_moments *moments)
{
    power_sums sums = {.basis = basis, .with_x = true};
    add_points(&sums, points->x, points->z, points->weights, points->length);
    finish(&sums, moments);
}

double msf_moments_of_series(const msf_basis *basis, const msf_series *series, uint64_t first,
                             uint64_t last, bool with_x, msf_moments *moments)
{
    power_sums sums = {.basis = basis, .with_x = with_x};
    const double log_sum = msf_series_visit(series, first, last, with_x, add_points, &sums);
    finish(&sums, moments);
    return log_sum;
}

/* Adds `part`, whose weights truly add up to exp(log_part), to sums whose weights stand for
 * exp(log_whole). Returns the logarithm of their total. */
static double merge(power_sums *whole, double log_whole, const power_sums *part, double log_part)
{
    if (log_part == -INFINITY)
        return log_whole;
    const double log_total = msf_log_add(log_whole, log_part);
    const double kept = log_whole == -INFINITY ? 0 : exp(log_whole - log_total) / whole->u[0];
    const double added = exp(log_part - log_total) / part->u[0];
    for (size_t k = 0; k < MSF_LENGTH(whole->u); k++)
        whole->u[k] = kept * whole->u[k] + added * part->u[k];
    for (size_t k = 0; k < MSF_LENGTH(whole->vu); k++)
        whole->vu[k] = kept * whole->vu[k] + added * part->vu[k];
    whole->vv = kept * whole->vv + added * part->vv;
    return log_total;
}

double msf_moments_of_model(const msf_basis *basis, const msf_evidence *evidence,
                            const msfreq_model *model, bool with_x, msf_moments *moments)
{
    const msf_points *nodes = &evidence->nodes;
    power_sums sums = {.basis = basis, .with_x = with_x};
    double log_total =
        log(evidence->rest_weight) +
        msf_series_visit(&model->series, evidence->rest, model->xmax, with_x, add_points, &sums);
    if (nodes->length && !(sums.u[0] > 0) && log_total < 0) /* too far down to have been visited */
        log_total = -INFINITY;
    for (size_t start = 0; start < nodes->length; start += MSF_BATCH) {
        const size_t count = MSF_MIN(nodes->length - start, MSF_BATCH);
        double terms[MSF_BATCH];
        msf_model_log_values(model, nodes->x + start, nodes->z + start, count, terms);
        const double top = msf_exp_below_largest(terms, count);
        for (size_t i = 0; i < count; i++)
            terms[i] *= nodes->weights[start + i];
        power_sums part = {.basis = basis, .with_x = with_x};
        add_points(&part, nodes->x + start, nodes->z + start, terms, count);
        log_total = merge(&sums, log_total, &part, top + log(part.u[0]));
    }
    finish(&sums, moments);
    return log_total;
}

/* Copies the values in `places` to the front of `part`, and returns how many there are. */
static size_t gather(const double *values, unsigned places, double *part)
{
    size_t size = 0;
    for (size_t place = 0; place < MSF_COEFFICIENTS; place++)
        if (places & MSF_BIT(place))
            part[size++] = values[place];
    return size;
}

msf_matrix msf_matrix_part(const msf_matrix *matrix, unsigned places)
{
    msf_matrix part = {{{0}}};
    for (size_t place = 0, used = 0; place < MSF_COEFFICIENTS; place++)
        if (places & MSF_BIT(place))
            gather(matrix->at[place], places, part.at[used++]);
    return part;
}

bool msf_solve_places(const msf_matrix *matrix, unsigned places, const double *target, double *step)
{
    const msf_matrix part = msf_matrix_part(matrix, places);
    double part_target[MSF_COEFFICIENTS] = {}, solution[MSF_COEFFICIENTS];
    const size_t size = gather(target, places, part_target);
    const bool determined = msf_solve_symmetric(&part, size, part_target, solution);
    for (size_t place = 0, used = 0; place < MSF_COEFFICIENTS; place++)
        step[place] = places & MSF_BIT(place) ? solution[used++] : 0;
    return determined;
}

double msf_dot(const double *first, const double *second)
{
    double sum = 0;
    for (size_t place = 0; place < MSF_COEFFICIENTS; place++)
        sum += first[place] * second[place];
    return sum;
}
