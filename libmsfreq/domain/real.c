/* Real values: sizes, energies and incomes, exact or rounded. */
#include "domain/choice.h"
#include "domain/rounding.h"
#include "model/density.h"
#include "numeric/vector_math.h"

#include <float.h>

/* No dataset has a value this many times its smallest, so no replicate does. */
static constexpr double WIDEST_SPAN = 1e120;

typedef struct power_table {
    msf_table table;
    size_t exact_rows;
    double tail_index[]; /* alpha - 1 from each row up */
} power_table;

/* alpha - 1 is the number of exact values over the sum of log(x / xmin) over all. */
static void *prepare_power_tails(msf_table table, const double *tails)
{
    power_table *made = malloc(sizeof *made + table.rows * sizeof(double));
    if (!made)
        return nullptr;
    *made = (power_table){table, msf_table_exact(table).rows};
    double *index = made->tail_index, sum = 0;
    for (size_t row = 0; row + 1 < table.rows; row++)
        index[row] = msf_finite_real(table.degrees[row + 1]) / msf_finite_real(table.degrees[row]);
    msf_log_all(index, table.rows - 1, index);
    for (size_t row = table.rows - 1; row-- > 0;) {
        sum += tails[row + 1] * index[row];
        index[row] = (tails[row] - tails[made->exact_rows]) / sum;
    }
    return made;
}

typedef struct power_law {
    const power_table *rows;
    double xmin, tail_index;
} power_law;

__attribute__((always_inline)) static inline void probe(const void *context, const msf_ks_span *,
                                                        size_t row, double *at, double *past)
{
    const power_law *law = context;
    *at = exp(law->tail_index * log(law->xmin / msf_finite_real(law->rows->table.degrees[row])));
    *past = row < law->rows->exact_rows ? *at : 0;
}

static double fit_power_tail(const void *prepared, msf_ks *ks, double *b1)
{
    const power_table *rows = prepared;
    const power_law law = {rows, msf_table_value(rows->table, ks->first),
                           rows->tail_index[ks->first]};
    *b1 = -1 - law.tail_index;
    return law.tail_index < 1e9 ? msf_ks_measure(ks, probe, &law) : NAN;
}

/* The model's tail at the hinted row is exp(-t). From one candidate to a near one, t moves little,
 * so u - u²/2 <= log(1 + u) <= u and exp(d) >= 1 + d bound that tail closely. */
static size_t count_beaten(const void *prepared, const msf_ks *ks, size_t most)
{
    const power_table *rows = prepared;
    const uint64_t *keys = rows->table.degrees;
    const size_t first = ks->first, hint = ks->hints[0];
    if (hint <= first || hint >= rows->exact_rows)
        return 0;
    const double *tails = ks->tails, per_xmin = 1 / msf_finite_real(keys[first]);
    const double reach = log(msf_finite_real(keys[hint]) * per_xmin);
    const double t = rows->tail_index[first] * reach, tail = exp(-t), limit = ks->limit + 1e-9;
    const size_t last = MSF_MIN(first + most, hint);
    size_t row = first + 1;
    for (; row <= last; row++) {
        const double u = msf_finite_real(keys[row]) * per_xmin - 1, index = rows->tail_index[row];
        const double least_rise = index * (reach - u) - t,
                     most_rise = least_rise + index * u * u / 2;
        const bool is_above = (tail * (1 - most_rise) - limit) * tails[row] > tails[hint + 1];
        if (!is_above &&
            !(least_rise > -1 &&
              tail * tails[row] < (tails[hint] - limit * tails[row]) * (1 + least_rise)))
            break;
    }
    return row - first - 1;
}

static const msf_power_tails POWER_TAILS = {true, prepare_power_tails, fit_power_tail,
                                            count_beaten};

static msf_range source_range(msf_table table, msf_range range)
{
    const msf_rounding rounding = msf_find_rounding(table);
    return msf_is_rounded(rounding) ? msf_unrounded_range(rounding, table, range) : range;
}

typedef struct real_drawing {
    msf_density density;
    const msf_kind *kind;
    msf_rounding rounding;
    double lowest, highest;
} real_drawing;

static msfreq_status start_drawing(const msfreq_model *source, msf_table table, msf_range range,
                                   uint64_t items, void **drawing, msfreq_error *error)
{
    real_drawing *self = *drawing = calloc(1, sizeof *self);
    if (!self)
        return MSF_NO_MEMORY(error);
    self->kind = table.kind;
    self->rounding = msf_find_rounding(table);
    self->lowest = msf_key_value(true, range.first);
    self->highest =
        fmin(fmin(msf_key_value(true, range.last), self->lowest * WIDEST_SPAN), DBL_MAX);
    MSF_TRY(msf_check_real_draws(items, error));
    return msf_density_start(&self->density, source, error);
}

static void record(const void *drawing, double *values, size_t length)
{
    const real_drawing *self = drawing;
    msf_round_ascending(self->rounding, values, length);
    for (size_t i = 0; i < length && values[i] < self->lowest; i++)
        values[i] = self->lowest;
    for (size_t i = length; i > 0 && values[i - 1] > self->highest; i--)
        values[i - 1] = self->highest;
}

static msfreq_status draw(const void *drawing, msf_random *random, uint64_t items, msf_rows *rows)
{
    const real_drawing *self = drawing;
    const size_t first = rows->length;
    MSF_TRY(msf_draw_sorted(&self->density, random, items, record, self, rows, nullptr));
    msf_apply_top_code(self->kind, rows, first);
    return MSFREQ_OK;
}

static void release_drawing(void *drawing)
{
    if (drawing)
        msf_density_release(&((real_drawing *)drawing)->density);
    free(drawing);
}

const msf_domain msf_real_domain = {
    .power_tails = &POWER_TAILS,
    .highest_candidate = msf_well_below_xmax,
    .source_range = source_range,
    .start_drawing = start_drawing,
    .draw = draw,
    .release_drawing = release_drawing,
};
