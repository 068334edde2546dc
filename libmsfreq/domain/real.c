/* Real values: sizes, energies and incomes, exact or rounded. */
#include "domain/choice.h"
#include "domain/rounding.h"
#include "model/density.h"
#include "numeric/vector_math.h"

#include <float.h>

/* No dataset has a value this many times its smallest, so no replicate does. */
static const double WIDEST_SPAN = 1e120;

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
        return NULL;
    *made = (power_table){table, msf_table_exact(table).rows};
    double *index = made->tail_index, sum = 0;
    for (size_t row = 0; row + 1 < table.rows; row++)
        index[row] = msf_table_value(table, row + 1) / msf_table_value(table, row);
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

__attribute__((always_inline)) static inline void
probe(const void *context, const msf_ks_span *span, size_t row, double *at, double *past)
{
    (void)span;
    const power_law *law = context;
    *at =
        exp(law->tail_index * log(law->xmin / msf_key_value(true, law->rows->table.degrees[row])));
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

static const msf_power_tails POWER_TAILS = {true, prepare_power_tails, fit_power_tail};

/* A value is recorded as the nearest step, so the range reaches half a step past its outermost
 * ones. */
static msf_range source_range(msf_table table, msf_range range)
{
    const msf_rounding rounding = msf_find_rounding(table);
    const double xmin = msf_key_value(true, range.first), xmax = msf_key_value(true, range.last);
    double step = msf_rounding_step(rounding, xmin);
    if (step == 0)
        return range;
    const double lowest = ceil(xmin / step - 1e-6) * step;
    range.first = msf_real_key(lowest - msf_rounding_step(rounding, lowest * (1 - 1e-9)) / 2);
    if (isfinite(xmax)) {
        step = msf_rounding_step(rounding, xmax);
        range.last = msf_real_key((floor(xmax / step + 1e-6) + 0.5) * step);
    }
    return range;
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

static msfreq_status draw(const void *drawing, msf_random *random, uint64_t items, msf_rows *rows)
{
    const real_drawing *self = drawing;
    const size_t first = rows->length;
    MSF_TRY(msf_draw_sorted(&self->density, random, items, rows, NULL));
    double step = 0, next_decade = 0;
    for (size_t row = first; row < rows->length; row++) {
        double value = MSF_MIN(msf_key_value(true, rows->degrees[row]), self->highest);
        if (value >= next_decade) { /* the step changes only at a power of ten */
            step = msf_rounding_step(self->rounding, value);
            next_decade = pow(10, floor(log10(value)) + 1);
        }
        if (value < step * 0x1p51)
            value = (double)(int64_t)(value / step + 0.5) * step;
        const uint64_t key = msf_real_key(MSF_MIN(MSF_MAX(value, self->lowest), self->highest));
        /* Two steps that meet at a power of ten may give it different last digits. */
        rows->degrees[row] =
            row > first && key <= rows->degrees[row - 1] + 4 ? rows->degrees[row - 1] : key;
    }
    msf_join_equal_rows(rows, first);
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
