/* With t = alpha - 1, a class that starts d above xmin in z, and is w wide, has the probability
 * exp(-t d) (1 - exp(-t w)). */
#include "domain/class_tail.h"

#include "numeric/vector_math.h"

enum {
    MOST_STEPS = 100
};

typedef struct power_table {
    size_t closed_rows;
    struct power_row {
        double count, z, width;
        /* Sums over the items from this row up: of d, and of w unless the class is open. */
        double reach, widths;
    } at[];
} power_table;

static void *prepare(msf_table table, const double *tails)
{
    power_table *made = calloc(1, sizeof *made + (table.rows + 1) * sizeof *made->at);
    if (!made)
        return nullptr;
    made->closed_rows = table.rows;
    for (size_t row = table.rows; row-- > 0;) {
        const uint64_t last = msf_class_end(table.kind, table.degrees[row]);
        const double low = msf_table_value(table, row);
        struct power_row *own = &made->at[row];
        own->count = (double)table.counts[row];
        own->z = log(low / msf_table_value(table, 0));
        own->width = last == MSF_NO_END ? INFINITY : log(msf_key_value(true, last + 1) / low);
        own->reach = own[1].reach + tails[row + 1] * (own[1].z - own->z);
        own->widths = own[1].widths + (last == MSF_NO_END ? 0 : own->count * own->width);
        made->closed_rows -= last == MSF_NO_END;
    }
    return made;
}

/* At the optimum, t times the reach is the sum of u / (exp(u) - 1) over the items, where u = t w.
 * That is convex and falls, so Newton's method rises to the root from below. */
static double newton_step(const power_table *table, size_t first, double t)
{
    double value = -t * table->at[first].reach, slope = value;
    for (size_t start = first; start < table->closed_rows; start += MSF_BATCH) {
        const size_t count = MSF_MIN(table->closed_rows - start, MSF_BATCH);
        const struct power_row *rows = table->at + start;
        double falls[MSF_BATCH];
        for (size_t i = 0; i < count; i++)
            falls[i] = -t * rows[i].width;
        msf_exp_all(falls, count, falls);
        for (size_t i = 0; i < count; i++) {
            const double u = t * rows[i].width;
            const double ratio = u > 1e-4 ? u / (1 - falls[i]) : 1 + u / 2 + u * u / 12;
            value += rows[i].count * ratio * falls[i];
            slope += rows[i].count * ratio * falls[i] * (1 - ratio);
        }
    }
    return -t * value / slope;
}

typedef struct power_law {
    const power_table *table;
    double z, t;
} power_law;

__attribute__((always_inline)) static inline void probe(const void *context, const msf_ks_span *,
                                                        size_t row, double *at, double *past)
{
    const power_law *law = context;
    const struct power_row *own = &law->table->at[row];
    *at = exp(law->t * (law->z - own->z));
    *past = *at * exp(-law->t * own->width);
}

static double fit(const void *prepared, msf_ks *ks, double *b1)
{
    const power_table *table = prepared;
    const struct power_row *first = &table->at[ks->first];
    /* The estimate from the middle of each class is the first step from 0. */
    double t =
        (ks->tails[ks->first] - ks->tails[table->closed_rows]) / (first->reach + first->widths / 2);
    double step = t;
    for (int i = 0; i < MOST_STEPS && step > 1e-5 * t; i++) {
        step = newton_step(table, ks->first, t);
        t += step;
    }
    *b1 = -1 - t;
    return t > 0 && t < 1e9 ? msf_ks_measure(ks, probe, &(power_law){table, first->z, t}) : NAN;
}

const msf_power_tails msf_class_power_tails = {
    .allows_top_code = true, .prepare = prepare, .fit = fit};
