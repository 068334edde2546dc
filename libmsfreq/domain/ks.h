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

enum {
    MSF_KS_HINTS = 4
};

typedef struct msf_ks {
    const double *tails; /* the items at or above each row, then a 0 */
    size_t first, end;   /* the rows in the model's range */
    double limit;        /* any distance above this is as good as another */
    /* Rows to try first. Those of the latest large gaps are left here, for a similar model next. */
    size_t hints[MSF_KS_HINTS];
} msf_ks;

/* These are inlined, so that a constant `probe` is too. */
#define MSF_KS_INLINE __attribute__((always_inline)) static inline

MSF_KS_INLINE double msf_ks_gap(const msf_ks *ks, size_t row, double at, double past)
{
    const double share = 1 / ks->tails[ks->first];
    const double before = fabs(at - ks->tails[row] * share),
                 after = fabs(past - ks->tails[row + 1] * share);
    return MSF_MAX(before, after);
}

/* Puts `row` first, in place of hint number `dropped`. */
static inline void msf_ks_remember(msf_ks *ks, size_t row, size_t dropped)
{
    for (; dropped > 0; dropped--)
        ks->hints[dropped] = ks->hints[dropped - 1];
    ks->hints[0] = row;
}

/* The largest gap, or the first that is over the limit. Gaps up to `ignored` are not looked for. */
MSF_KS_INLINE double msf_ks_descend(msf_ks *ks, double ignored, msf_ks_probe_fn probe,
                                    const void *model)
{
    const double *tails = ks->tails, share = 1 / tails[ks->first];
    msf_ks_span waiting[72]; /* each halving leaves one, of at most 2^64 rows */
    msf_ks_span span = {ks->first, ks->end, 1, 0};
    size_t count = 0, row = MSF_MIN(MSF_MAX(ks->hints[0], ks->first), ks->end - 1);
    double distance = 0;
    msf_ks_remember(ks, row, MSF_KS_HINTS - 1);
    for (;;) {
        double at, past;
        probe(model, &span, row, &at, &past);
        const double gap = msf_ks_gap(ks, row, at, past);
        if (!(gap <= distance)) {
            distance = gap;
            ignored = MSF_MAX(ignored, gap);
            ks->hints[0] = row;
            if (!(gap <= ks->limit))
                return gap;
        }
        waiting[count++] = (msf_ks_span){row + 1, span.end, past, span.low};
        waiting[count++] = (msf_ks_span){span.first, row, span.high, at};
        do {
            if (count == 0)
                return distance;
            span = waiting[--count];
        } while (span.first == span.end || (span.high - tails[span.end] * share <= ignored &&
                                            tails[span.first] * share - span.low <= ignored));
        row = span.first + (span.end - span.first) / 2;
    }
}

/* Most models in a search are over the limit, and a hint shows that at once. Failing that, it is
 * quicker to look for one gap over the limit than for the largest. */
MSF_KS_INLINE double msf_ks_measure(msf_ks *ks, msf_ks_probe_fn probe, const void *model)
{
    const msf_ks_span all = {ks->first, ks->end, 1, 0};
    for (size_t i = 0; i < MSF_KS_HINTS && ks->limit < 1; i++) {
        const size_t row = MSF_MIN(MSF_MAX(ks->hints[i], ks->first), ks->end - 1);
        double at, past;
        probe(model, &all, row, &at, &past);
        const double gap = msf_ks_gap(ks, row, at, past);
        if (!(gap <= ks->limit)) {
            msf_ks_remember(ks, row, i);
            return gap;
        }
    }
    for (double ignored = ks->limit < 1 ? ks->limit : 0;; ignored = 0) {
        const double distance = msf_ks_descend(ks, ignored, probe, model);
        if (!(distance <= ks->limit) || ignored == 0)
            return distance;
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
