#include "estimate/points.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "numeric/vector_math.h"

#include <math.h>

/* A group of rows is replaced by the Chebyshev nodes of its span of z, each weighted by the sum of
 * its interpolating polynomial over the rows. That is exact to degree NODES - 1. */
static constexpr int NODES = 12;
static constexpr int LANES = 4;

static constexpr double WIDEST_GROUP = 0.5;

/* A model fitted to narrow data varies on the data's own scale. */
static constexpr double FEWEST_GROUPS = 4;

typedef struct condenser {
    msf_points *points;
    msf_range range;
    double items; /* as shares of this, weights are the same if all counts are scaled */
} condenser;

static void add_rows(const condenser *self, msf_table rows)
{
    const msf_points added = msf_points_after(self->points, self->points->length);
    msf_range_place(self->range, rows.degrees, rows.rows, added.x, added.z);
    for (size_t i = 0; i < rows.rows; i++)
        added.weights[i] = (double)rows.counts[i] / self->items;
    self->points->length += rows.rows;
}

/* Adds `weights` times each Chebyshev polynomial of `t`. With a fixed number of lanes and no
 * branch, the compiler does this in vectors. */
__attribute__((always_inline)) static inline void
add_polynomials(const double *restrict t, const double *restrict weights, size_t count,
                double sums[restrict NODES][MSF_BATCH])
{
    for (size_t start = 0; start < count; start += LANES) {
        for (size_t i = 0; i < LANES; i++) {
            double current = weights[start + i],
                   previous = current * t[start + i]; /* T_-1 is T_1 */
#pragma GCC unroll 12
            for (size_t k = 0; k < NODES; k++) {
                const double next = 2 * t[start + i] * current - previous;
                sums[k][start + i] += previous = current;
                current = next;
            }
        }
    }
}

MSF_TARGET_AVX2 static void add_polynomials_avx2(const double *restrict t,
                                                 const double *restrict weights, size_t count,
                                                 double sums[restrict NODES][MSF_BATCH])
{
    add_polynomials(t, weights, count, sums);
}

/* The sums over the rows of the Chebyshev polynomials, in t = (z - middle) / half. */
static void sum_polynomials(const condenser *self, msf_table rows, double middle, double half,
                            double *sums)
{
    double lanes[NODES][MSF_BATCH] = {};
    for (size_t start = 0; start < rows.rows; start += MSF_BATCH) {
        size_t count = MSF_MIN(rows.rows - start, MSF_BATCH);
        double x[MSF_BATCH], t[MSF_BATCH], weights[MSF_BATCH];
        msf_range_place(self->range, rows.degrees + start, count, x, t);
        for (size_t i = 0; i < count; i++) {
            t[i] = (t[i] - middle) / half;
            weights[i] = (double)rows.counts[start + i] / self->items;
        }
        for (; count % LANES; count++)
            t[count] = weights[count] = 0;
        if (msf_cpu_has_avx2())
            add_polynomials_avx2(t, weights, count, lanes);
        else
            add_polynomials(t, weights, count, lanes);
    }
    for (size_t k = 0; k < NODES; k++)
        for (size_t i = 0; i < MSF_MIN(rows.rows, MSF_BATCH); i++)
            sums[k] += lanes[k][i];
}

static void add_group(const condenser *self, msf_table rows)
{
    const double first = msf_range_x(self->range, rows.degrees[0]), low = log(first);
    const double half = (log(msf_range_x(self->range, rows.degrees[rows.rows - 1])) - low) / 2;
    double sums[NODES] = {};
    if (half > 0)
        sum_polynomials(self, rows, low + half, half, sums);
    else /* degrees that differ only past double precision */
        sums[0] = (double)msf_table_items(rows) / self->items;
    for (size_t node = 0; node < NODES; node++) {
        const double t = cos(M_PI * ((double)node + 0.5) / NODES);
        double weight = sums[0], current = t, previous = 1;
        for (size_t k = 1; k < NODES; k++) {
            weight += 2 * sums[k] * current;
            const double next = 2 * t * current - previous;
            previous = current;
            current = next;
        }
        msf_points_add(self->points, first * exp(half * (1 + t)), low + half * (1 + t),
                       weight / NODES);
    }
}

msfreq_status msf_points_start(msf_points *points, size_t most, msfreq_error *error)
{
    double *block = msf_allocate(3 * most, sizeof *block);
    if (!block)
        return MSF_NO_MEMORY(error);
    *points = (msf_points){0, block, block + most, block + 2 * most};
    return MSFREQ_OK;
}

/* The last key that is at most 1 + `growth` times this one. */
static uint64_t key_beyond(bool real, uint64_t key, double growth)
{
    if (real)
        return msf_key_up_to(true, msf_key_value(true, key) * (1 + growth));
    return key + MSF_MIN((uint64_t)((double)key * growth), UINT64_MAX - key);
}

msfreq_status msf_points_condense(msf_table table, msf_range range, uint64_t largest, double items,
                                  size_t extra, msf_points *points, msfreq_error *error)
{
    const double span =
        table.rows ? log(msf_range_x(range, largest) / msf_range_x(range, table.degrees[0])) : 0;
    const size_t groups = (size_t)(span / WIDEST_GROUP + FEWEST_GROUPS) + 4;
    MSF_TRY(msf_points_start(points, MSF_MIN(table.rows, 2 * NODES * groups) + extra, error));
    const condenser self = {points, range, items};
    const double growth = expm1(fmin(WIDEST_GROUP, fmax(span / FEWEST_GROUPS, 1e-14)));
    for (size_t row = 0; row < table.rows;) {
        const uint64_t first = table.degrees[row];
        const msf_table group =
            msf_table_range(table, first, key_beyond(range.real, first, growth));
        if (group.rows > 2 * NODES)
            add_group(&self, group);
        else
            add_rows(&self, group);
        row += group.rows;
    }
    return MSFREQ_OK;
}

void msf_points_release(msf_points *points)
{
    free(points->x);
}

void msf_points_describe(const msf_points *points, const double *values, double *mean,
                         double *deviation)
{
    double total = 0, sum = 0, squares = 0;
    for (size_t i = 0; i < points->length; i++) {
        total += points->weights[i];
        sum += points->weights[i] * (values[i] - values[0]);
    }
    const double centre = values[0] + sum / total;
    for (size_t i = 0; i < points->length; i++)
        squares += points->weights[i] * (values[i] - centre) * (values[i] - centre);
    *mean = centre;
    *deviation = sqrt(squares / total);
}

double msf_points_mean_log(const msf_points *points, const msf_term *term, const double *c)
{
    double total = 0, sum = 0;
    for (size_t start = 0; start < points->length; start += MSF_BATCH) {
        const size_t count = MSF_MIN(points->length - start, MSF_BATCH);
        double logs[MSF_BATCH];
        term->log_values(c, points->x + start, points->z + start, count, logs);
        for (size_t i = 0; i < count; i++) {
            total += points->weights[start + i];
            sum += points->weights[start + i] * logs[i];
        }
    }
    return sum / total;
}
