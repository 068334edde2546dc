#include "model/density.h"

#include "model/families/log_polynomial.h"
#include "numeric/vector_math.h"

#include <inttypes.h>
#include <math.h>

enum {
    NODES = 6,
    MOST_CELLS = 100000,
    MOST_NEWTON_STEPS = 8,
    MOST_DRAWS = 100000000
};

/* Gauss-Legendre quadrature on [0, 1]. */
static const double PLACES[NODES] = {0.033765242898423986, 0.16939530676686774,
                                     0.38069040695840155,  0.61930959304159845,
                                     0.83060469323313226,  0.96623475710157601};
static const double WEIGHTS[NODES] = {0.085662246189585173, 0.18038078652406930,
                                      0.23395696728634552,  0.23395696728634552,
                                      0.18038078652406930,  0.085662246189585173};

/* A cell is at most this wide, and the logarithm of the density changes by at most this in it. */
static constexpr double CELL_SIZE = 0.4;

/* Below this, the density underflows; and above that z, x overflows. */
static constexpr double LOWEST_LOG = -745;
static constexpr double HIGHEST_Z = 700;

static double unit_of(const msf_density *density)
{
    return msf_range_unit(msf_model_range(density->model));
}

static void find_log_heights(const msfreq_model *model, const double *z, size_t length,
                             double *logs)
{
    double x[MSF_BATCH];
    msf_exp_all(z, length, x);
    msf_model_log_values(model, x, z, length, logs);
    for (size_t i = 0; i < length; i++)
        logs[i] += z[i] - model->log_mass;
}

/* The probability between each pair of places, which lie in one cell. */
static void integrate(const msfreq_model *model, const double *from, const double *to,
                      size_t length, double *masses)
{
    memset(masses, 0, length * sizeof *masses);
    for (size_t node = 0; node < NODES; node++) {
        double z[MSF_BATCH] = {}, heights[MSF_BATCH];
        for (size_t i = 0; i < length; i++)
            z[i] = from[i] + PLACES[node] * (to[i] - from[i]);
        find_log_heights(model, z, length, heights);
        msf_exp_all(heights, length, heights);
        for (size_t i = 0; i < length; i++)
            masses[i] += WEIGHTS[node] * fabs(to[i] - from[i]) * heights[i];
    }
}

static msf_density_edge edge_at(const msfreq_model *model, double z)
{
    msf_density_edge edge = {.z = z};
    find_log_heights(model, &z, 1, &edge.log_height);
    return edge;
}

static bool append(msf_density *density, msf_density_edge edge)
{
    if (!msf_reserve(&density->edges, &density->capacity, density->length + 1, sizeof edge))
        return false;
    density->edges[density->length++] = edge;
    return true;
}

/* Adds cells up to `end`. The density is monotone from the last edge to there. */
static bool cut_up_to(msf_density *density, msf_density_edge end)
{
    const msf_density_edge start = density->edges[density->length - 1];
    const double middle = (start.z + end.z) / 2;
    const bool is_fine =
        end.z - start.z <= CELL_SIZE && fabs(end.log_height - start.log_height) <= CELL_SIZE;
    if (is_fine || !(fmax(start.log_height, end.log_height) > LOWEST_LOG) ||
        !(middle > start.z && middle < end.z) || density->length > MOST_CELLS)
        return append(density, end);
    return cut_up_to(density, edge_at(density->model, middle)) && cut_up_to(density, end);
}

/* Returns the total probability. `beyond` is that past the last edge. */
static double add_up(msf_density *density, double beyond)
{
    msf_density_edge *edges = density->edges;
    const size_t cells = density->length - 1;
    for (size_t start = 0; start < cells; start += MSF_BATCH) {
        const size_t count = MSF_MIN(cells - start, MSF_BATCH);
        double from[MSF_BATCH], to[MSF_BATCH], masses[MSF_BATCH];
        for (size_t i = 0; i < count; i++) {
            from[i] = edges[start + i].z;
            to[i] = edges[start + i + 1].z;
        }
        integrate(density->model, from, to, count, masses);
        for (size_t i = 0; i < count; i++) {
            edges[start + i].above = masses[i];
            edges[start + i + 1].below = edges[start + i].below + masses[i];
        }
    }
    edges[cells].above = beyond;
    for (size_t i = cells; i-- > 0;)
        edges[i].above += edges[i + 1].above;
    return edges[0].above;
}

msfreq_status msf_density_start(msf_density *density, const msfreq_model *model,
                                msfreq_error *error)
{
    *density = (msf_density){.model = model};
    MSF_TRY(msf_model_require_mass(model, error));
    if (model->family == &msf_power_law && model->xmax == MSF_UNBOUNDED) {
        density->tail_index = -model->c[MSF_B1] - 1;
        return MSFREQ_OK;
    }
    const double unit = unit_of(density);
    const double last_z = log(msf_range_x(msf_model_range(model), model->xmax));
    const double end = fmin(last_z, fmax(HIGHEST_Z - fmax(log(unit), 0), 1e-3));
    bool has_memory = append(density, edge_at(model, 0));
    for (double z = 0; has_memory && z < end;) {
        z = fmin(msf_model_next_turn(model, 1, z), end);
        has_memory = cut_up_to(density, edge_at(model, z));
    }
    if (!has_memory)
        return MSF_NO_MEMORY(error);
    const uint64_t rest = end < last_z ? msf_key_from(true, unit * exp(end)) : model->xmax;
    const double beyond = exp(msf_model_log_sum(model, rest, model->xmax) - model->log_mass);
    if (density->length > 1 && fabs(add_up(density, beyond) - 1) < 1e-5)
        return MSFREQ_OK;
    return MSF_FAIL(error, MSFREQ_ERROR_NUMERIC, "this %s cannot be integrated in double precision",
                    model->family->name);
}

void msf_density_release(msf_density *density)
{
    free(density->edges);
}

/* The last cell whose first edge has a field, at `offset`, that times `sign` is at most `bound`. */
static const msf_density_edge *find_cell(const msf_density *density, size_t offset, double sign,
                                         double bound)
{
    const msf_density_edge *low = density->edges;
    for (size_t count = density->length - 1; count > 1; count -= count / 2)
        low += sign * *(const double *)((const char *)&low[count / 2] + offset) <= bound ? count / 2
                                                                                         : 0;
    return low;
}

void msf_density_tails(const msf_density *density, const double *values, size_t length, bool above,
                       double *results)
{
    double z[MSF_BATCH] = {}, edge_z[MSF_BATCH] = {}, masses[MSF_BATCH];
    const double unit = unit_of(density);
    for (size_t i = 0; i < length; i++)
        z[i] = MSF_MAX(values[i] / unit, 1);
    msf_log_all(z, length, z);
    if (!density->edges) {
        for (size_t i = 0; i < length; i++)
            z[i] *= -density->tail_index;
        msf_exp_all(z, length, results);
        for (size_t i = 0; !above && i < length; i++)
            results[i] = z[i] > -1e-3 ? 0 - expm1(z[i]) : 1 - results[i];
        return;
    }
    for (size_t i = 0; i < length; i++) {
        z[i] = MSF_MIN(z[i], density->edges[density->length - 1].z);
        const msf_density_edge *edge =
            find_cell(density, offsetof(msf_density_edge, z), 1, z[i]) + above;
        edge_z[i] = edge->z;
        results[i] = above ? edge->above : edge->below;
    }
    integrate(density->model, z, edge_z, length, masses);
    for (size_t i = 0; i < length; i++)
        results[i] =
            isinf(values[i]) && values[i] > 0 ? !above : MSF_MIN(results[i] + masses[i], 1);
}

/* Newton's method, from where the answer would be if the density were exponential in its cell. */
static void invert_in_cells(const msf_density *density, const double *below, const double *above,
                            size_t length, double *z)
{
    const msf_density_edge *cells[MSF_BATCH];
    double from[MSF_BATCH], wanted[MSF_BATCH], slopes[MSF_BATCH];
    for (size_t i = 0; i < length; i++) {
        const bool from_below = below[i] < above[i];
        const msf_density_edge *cell = cells[i] =
            from_below ? find_cell(density, offsetof(msf_density_edge, below), 1, below[i])
                       : find_cell(density, offsetof(msf_density_edge, above), -1, -above[i]);
        const double mass = from_below ? cell[1].below - cell->below : cell->above - cell[1].above;
        const double rise = cell[1].log_height - cell->log_height, width = cell[1].z - cell->z;
        wanted[i] = from_below ? below[i] - cell->below : cell->above - above[i];
        const double share = mass > 0 ? MSF_MIN(wanted[i] / mass, 1) : 0;
        slopes[i] = fabs(rise) <= CELL_SIZE ? rise / width : 0;
        from[i] = cell->z;
        z[i] = cell->z + width * share * (1 + slopes[i] * width * (1 - share) / 2);
    }
    double largest = 1;
    for (int step = 0; step < MOST_NEWTON_STEPS && largest > 1e-6; step++) {
        double masses[MSF_BATCH], heights[MSF_BATCH];
        integrate(density->model, from, z, length, masses);
        find_log_heights(density->model, z, length, heights);
        msf_exp_all(heights, length, heights);
        largest = 0;
        for (size_t i = 0; i < length; i++) {
            const double move = heights[i] > 0 ? (wanted[i] - masses[i]) / heights[i] : 0;
            const double next =
                MSF_MIN(MSF_MAX(z[i] + move * (1 - slopes[i] * move / 2), from[i]), cells[i][1].z);
            largest = MSF_MAX(largest, fabs(next - z[i]) / (cells[i][1].z - from[i]));
            z[i] = next;
        }
    }
    const double beyond = density->edges[density->length - 1].above;
    for (size_t i = 0; i < length; i++)
        z[i] = above[i] <= beyond ? INFINITY : below[i] == 0 ? 0 : z[i];
}

void msf_density_invert(const msf_density *density, const double *below, const double *above,
                        size_t length, double *values)
{
    if (!density->edges) {
        msf_log_all(above, length, values);
        for (size_t i = 0; i < length; i++)
            values[i] /= -density->tail_index;
    } else {
        invert_in_cells(density, below, above, length, values);
    }
    msf_exp_all(values, length, values);
    const double unit = unit_of(density), xmax = msf_key_value(true, density->model->xmax);
    for (size_t i = 0; i < length; i++)
        values[i] = MSF_MIN(values[i] * unit, xmax);
}

msfreq_status msf_check_real_draws(uint64_t items, msfreq_error *error)
{
    if (items <= MOST_DRAWS)
        return MSFREQ_OK;
    return MSF_FAIL(error, MSFREQ_ERROR_LIMIT,
                    "drawing %" PRIu64 " real values is past the limit of %d", items, MOST_DRAWS);
}

/* Replaces the logarithms of up to MSF_BATCH upper tails by their values. */
static void invert_log_tails(const msf_density *density, double *values, size_t length)
{
    if (!density->edges) {
        const double slope = -1 / density->tail_index, unit = unit_of(density);
        for (size_t i = 0; i < length; i++)
            values[i] *= slope;
        msf_exp_all(values, length, values);
        for (size_t i = 0; i < length; i++)
            values[i] *= unit;
        return;
    }
    double below[MSF_BATCH], above[MSF_BATCH];
    msf_exp_all(values, length, above);
    for (size_t i = 0; i < length; i++)
        below[i] = 1 - above[i];
    msf_density_invert(density, below, above, length, values);
}

/* The logarithms of sorted uniform numbers are a running sum of exponential spacings (Rényi, 1953).
 */
msfreq_status msf_draw_sorted(const msf_density *density, msf_random *random, size_t items,
                              msf_record_fn record, const void *recorder, msf_rows *rows,
                              msfreq_error *error)
{
    if (!msf_rows_make_room(rows, items + 1))
        return MSF_NO_MEMORY(error);
    uint64_t *keys = rows->degrees, *counts = rows->counts, previous = 0, repeats = 0;
    size_t length = rows->length;
    double log_above = 0;
    for (size_t start = 0; start < items; start += MSF_BATCH) {
        const size_t count = MSF_MIN(items - start, MSF_BATCH);
        double values[MSF_BATCH], left = (double)(items - start);
        for (size_t i = 0; i < count; i++)
            values[i] = msf_random_uniform(random);
        msf_log_all(values, count, values);
        for (size_t i = 0; i < count; i++)
            values[i] = log_above += values[i] / left--;
        invert_log_tails(density, values, count);
        if (record)
            record(recorder, values, count);
        for (size_t i = 0; i < count; i++) {
            /* Values that differ only by the error of arithmetic are one, which keeps the order. */
            const uint64_t key = msf_real_key(values[i]);
            const uint64_t is_new = key > previous + 4, is_old = is_new - 1;
            length += is_new;
            keys[length - 1] = previous = (previous & is_old) | (key & ~is_old);
            counts[length - 1] = repeats = (repeats & is_old) + 1;
        }
    }
    rows->length = length;
    return MSFREQ_OK;
}

msfreq_status msf_sample_real_dataset(const msfreq_model *model, msf_random *random, uint64_t items,
                                      msfreq_dataset **dataset, msfreq_error *error)
{
    MSF_TRY(msf_check_real_draws(items, error));
    msf_density density;
    msf_rows rows = {};
    msfreq_status status = msf_density_start(&density, model, error);
    if (status == MSFREQ_OK)
        status = msf_draw_sorted(&density, random, items, nullptr, nullptr, &rows, error);
    if (status == MSFREQ_OK)
        status = msf_dataset_adopt(&rows, &msf_real_kind, 0, dataset, error);
    msf_rows_release(&rows);
    msf_density_release(&density);
    return status;
}
