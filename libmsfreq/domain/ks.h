/* The Kolmogorov-Smirnov distance between a table and a model, on both sides of every step.
 *
 * Both CCDFs fall, so their values at two rows bound the gap at every row between. Splitting only
 * the spans whose bound matters gives the exact distance from a few of the model's values. */
#ifndef MSF_KS_H
#define MSF_KS_H

#include "base/memory.h"
#include "data/table.h"
#include "model/model.h"

#include <math.h>

/* The rows from `first` to before `end`, with the model's P(X > the row before them) and
 * P(X >= the row after). */
typedef struct msf_ks_span {
    size_t first, end;
    double high, low;
} msf_ks_span;

/* Writes the model's P(X >= j) and P(X > j) for the degree j of `row`, which is in `span`. */
typedef void (*msf_ks_probe_fn)(const void *model, const msf_ks_span *span, size_t row, double *at,
                                double *past);

typedef struct msf_ks {
    const double *tails; /* the items at or above each row, then a 0 */
    size_t first, end;   /* the rows in the model's range */
    double limit;        /* any distance above this is as good as another */
    size_t hint;         /* the row to try first; left at that of the largest gap */
} msf_ks;

/* Inlined, so that a constant `probe` is too. */
__attribute__((always_inline)) static inline double
msf_ks_measure(msf_ks *ks, msf_ks_probe_fn probe, const void *model)
{
    const double *tails = ks->tails, share = 1 / tails[ks->first];
    msf_ks_span waiting[72]; /* each halving leaves one, of at most 2^64 rows */
    msf_ks_span span = {ks->first, ks->end, 1, 0};
    size_t count = 0, row = MSF_MIN(MSF_MAX(ks->hint, ks->first), ks->end - 1);
    double distance = 0;
    for (;;) {
        double at, past;
        probe(model, &span, row, &at, &past);
        const double before = fabs(at - tails[row] * share);
        const double after = fabs(past - tails[row + 1] * share), gap = MSF_MAX(before, after);
        if (!(gap <= distance)) {
            distance = gap;
            ks->hint = row;
            if (!(gap <= ks->limit))
                return gap;
        }
        waiting[count++] = (msf_ks_span){row + 1, span.end, past, span.low};
        waiting[count++] = (msf_ks_span){span.first, row, span.high, at};
        do {
            if (count == 0)
                return distance;
            span = waiting[--count];
        } while (span.first == span.end || (span.high - tails[span.end] * share <= distance &&
                                            tails[span.first] * share - span.low <= distance));
        row = span.first + (span.end - span.first) / 2;
    }
}

/* Returns the `tails` of a table, or NULL if memory runs out. Free it. */
double *msf_ks_tails(msf_table table);

/* For a model with a probability mass, where `table` has the rows that `ks` counts. */
double msf_ks_of_model(msf_ks *ks, msf_table table, const msfreq_model *model);

/* The whole job, for the rows in the model's range. */
msfreq_status msf_ks_distance(msf_table table, const msfreq_model *model, double limit,
                              double *distance, msfreq_error *error);

#endif
