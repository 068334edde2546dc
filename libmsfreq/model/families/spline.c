#include "model/families/spline.h"

#include "base/memory.h"
#include "model/families/log_polynomial.h"

#include <math.h>
#include <string.h>

static size_t knot_count(size_t length)
{
    return length > MSF_COEFFICIENTS ? (length - MSF_COEFFICIENTS - 2) / 2 : 0;
}

/* The interval that holds z. The one past the last knot has that knot's number. */
static size_t interval_at(const double *knots, size_t count, double z)
{
    size_t low = 0, high = count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(knots[middle] <= z ? &low : &high) = middle;
    }
    return low;
}

/* The first and last knots count as repeated, so the spline is free at both ends. */
static double knot_near(const double *knots, size_t count, size_t interval, int offset)
{
    const ptrdiff_t index = (ptrdiff_t)interval + offset;
    return knots[index < 0 ? 0 : MSF_MIN((size_t)index, count - 1)];
}

/* The recurrence of Cox and de Boor, in which each of the last `order` steps takes a derivative. */
static void basis_in(const double *knots, size_t count, size_t interval, double z, int order,
                     double *values)
{
    values[0] = 1;
    for (int degree = 1; degree <= 3; degree++) {
        const bool differentiates = degree > 3 - order;
        double carried = 0;
        for (int i = 0; i < degree; i++) {
            const double low = knot_near(knots, count, interval, i + 1 - degree);
            const double high = knot_near(knots, count, interval, i + 1);
            const double share = values[i] / (high - low);
            values[i] = carried + share * (differentiates ? -degree : high - z);
            carried = share * (differentiates ? degree : z - low);
        }
        values[degree] = carried;
    }
}

msf_spline_basis msf_spline_basis_at(const msf_spline *spline, double z, bool slopes)
{
    const size_t last = spline->count - 1;
    const double past = z - spline->knots[last];
    msf_spline_basis basis = {.first =
                                  MSF_MIN(interval_at(spline->knots, spline->count, z), last - 1)};
    if (past <= 0) {
        basis_in(spline->knots, spline->count, basis.first, z, slopes, basis.values);
    } else {
        const double rise =
            3 * (slopes ? 1 : past) / (spline->knots[last] - spline->knots[last - 1]);
        basis.values[2] = -rise;
        basis.values[3] = rise + !slopes;
    }
    return basis;
}

msf_spline msf_spline_line(double first, double last, double slope)
{
    const double third = slope * (last - first) / 3;
    return (msf_spline){2, {first, last}, {0, third, 2 * third, 3 * third}};
}

/* Boehm's rule: three weights become blends of their old neighbours. */
void msf_spline_add_knot(msf_spline *spline, double z)
{
    double *knots = spline->knots, *weights = spline->weights;
    const size_t count = spline->count++, interval = interval_at(knots, count, z);
    memmove(weights + interval + 4, weights + interval + 3,
            (count - 1 - interval) * sizeof *weights);
    for (int i = 3; i >= 1; i--) {
        const double low = knot_near(knots, count, interval, i - 3);
        const double share = (z - low) / (knot_near(knots, count, interval, i) - low);
        double *weight = weights + interval + i;
        // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): the caller leaves room for the knot
        *weight = share * weight[0] + (1 - share) * weight[-1];
    }
    memmove(knots + interval + 2, knots + interval + 1, (count - 1 - interval) * sizeof *knots);
    knots[interval + 1] = z;
}

size_t msf_spline_to_coefficients(const msf_spline *spline, double be, double *c)
{
    const size_t count = spline->count;
    const msf_spline_basis end = msf_spline_basis_at(spline, INFINITY, true);
    memset(c, 0, MSF_COEFFICIENTS * sizeof *c);
    c[MSF_B1] = msf_spline_sum(spline->weights, &end);
    c[MSF_BE] = be;
    memcpy(c + MSF_COEFFICIENTS, spline->knots, count * sizeof *c);
    memcpy(c + MSF_COEFFICIENTS + count, spline->weights, (count + 2) * sizeof *c);
    return MSF_COEFFICIENTS + 2 * count + 2;
}

msf_spline msf_spline_of_coefficients(const double *c, size_t length)
{
    msf_spline spline = {.count = knot_count(length)};
    memcpy(spline.knots, c + MSF_COEFFICIENTS, spline.count * sizeof *c);
    memcpy(spline.weights, c + MSF_COEFFICIENTS + spline.count, (spline.count + 2) * sizeof *c);
    return spline;
}

static bool is_valid(const double *c, size_t length)
{
    const size_t count = length >= MSF_COEFFICIENTS + 6 ? knot_count(length) : 0;
    if (length != MSF_COEFFICIENTS + (count ? 2 * count + 2 : 0) || count > MSF_MOST_KNOTS)
        return false;
    const double *knots = c + MSF_COEFFICIENTS;
    for (size_t i = 0; i < count; i++)
        if (!(knots[i] >= (i ? knots[i - 1] + 1e-13 : 0) && knots[i] < 700))
            return false;
    return true;
}

static size_t freedom(size_t length)
{
    return knot_count(length) + 1;
}

static size_t find_piece(const double *c, size_t length, double z)
{
    return interval_at(c + MSF_COEFFICIENTS, knot_count(length), z);
}

/* A piece is a cubic in the distance from its first knot, which it keeps in the place of b0. */
static msf_curve_piece get_piece(const double *c, size_t length, size_t index)
{
    const size_t count = knot_count(length);
    const double *knots = c + MSF_COEFFICIENTS, *weights = knots + count;
    msf_curve_piece piece = {.c = {count ? knots[index] : 0, c[MSF_B1], 0, 0, c[MSF_BE]},
                             .offset = count ? weights[count + 1] : 0,
                             .end = INFINITY};
    if (index + 1 >= count)
        return piece;
    static const double FACTORIALS[] = {1, 1, 2, 6};
    for (int order = 0; order <= 3; order++) {
        msf_spline_basis basis = {.first = index};
        basis_in(knots, count, index, knots[index], order, basis.values);
        *(order ? &piece.c[order] : &piece.offset) =
            msf_spline_sum(weights, &basis) / FACTORIALS[order];
    }
    piece.end = knots[index + 1];
    return piece;
}

static void log_values(const double *c, const double *x, const double *z, size_t length,
                       double *results)
{
    for (size_t i = 0; i < length; i++) {
        const double u = z[i] - c[MSF_B0];
        results[i] = u * (c[MSF_B1] + u * (c[MSF_B2] + u * c[MSF_B3])) +
                     (c[MSF_BE] != 0 ? c[MSF_BE] * x[i] : 0);
    }
}

static size_t turns(const double *c, double power, double *z)
{
    const double from_knot[] = {0, c[MSF_B1], c[MSF_B2], c[MSF_B3], c[MSF_BE] * exp(c[MSF_B0])};
    const size_t count = msf_log_polynomial.turns(from_knot, power, z);
    for (size_t i = 0; i < count; i++)
        z[i] += c[MSF_B0];
    return count;
}

static bool converges(const double *c, double power)
{
    return msf_log_polynomial.converges(c, power);
}

static const msf_term TERM = {log_values, turns, converges};
static const msf_pieces PIECES = {is_valid, freedom, find_piece, get_piece};

const msf_family msf_spline_cut_off = {
    .name = "spline-cut-off",
    .term = &TERM,
    .free_places = MSF_BIT(MSF_B1) | MSF_BIT(MSF_BE),
    .parameters = {"alpha", "lambda"},
    .to_parameters = msf_cut_off_parameters,
    .from_parameters = msf_cut_off_coefficients,
    .admits = msf_cut_off_falls,
    .requirement = "lambda = -be >= 0, and 5 coefficients or 7 + 2 K for 2 to 64 rising knots",
    .rescale = msf_log_polynomial_rescale,
    .pieces = &PIECES,
    .usage = MSF_AS_LAST_RESORT,
};
