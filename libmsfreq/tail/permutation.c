/* At each of some thresholds, a likelihood ratio compares the two samples' shares of items above
 * it. The statistic adds these up with equal weight for each halving of the rank, from either end,
 * as Zhang's (2006) Z_A does, so the largest few dozen items count as much as the bulk. The
 * thresholds lie between distinct values and depend only on the pooled sample, so the test is exact
 * with ties. */
#include "tail/permutation.h"

#include "infer/replicates.h"
#include "numeric/binomial.h"

#include <math.h>
#include <stdatomic.h>

/* A group of pooled values closes once it holds this share of the items between it and the nearer
 * end. */
static constexpr double GROUP_SHARE = 0.1;

/* A permutation that repeats the data must count as being as far apart, despite rounding. */
static constexpr double SAME_STATISTIC = 1 - 1e-9;

enum {
    MOST_GROUPS = 1024, /* 2^64 items make fewer than 900 */
    FEW_TO_MOVE = 48
};

/* The pooled sample, from the largest value down. */
typedef struct pool {
    size_t length;
    uint64_t items, first_items;
    uint64_t counts[MOST_GROUPS], first_counts[MOST_GROUPS];
    double least[MOST_GROUPS];
    double observed;
    _Atomic uint64_t as_far;
} pool;

static double last_value(msf_table table)
{
    return table.rows ? msf_table_value(table, table.rows - 1) * table.kind->unit : -INFINITY;
}

/* Returns the KS distance between the samples, which needs every value. */
static double fill_pool(pool *self, const msf_table tables[2])
{
    msf_table left[2] = {tables[0], tables[1]};
    const uint64_t sizes[2] = {msf_table_items(tables[0]), msf_table_items(tables[1])};
    uint64_t above[2] = {0, 0}, closed = 0, first_closed = 0;
    double ks = 0;
    self->first_items = sizes[0];
    self->items = sizes[0] + sizes[1];
    while (closed < self->items) {
        const double value = fmax(last_value(left[0]), last_value(left[1]));
        for (size_t k = 0; k < 2; k++)
            while (last_value(left[k]) == value)
                above[k] += left[k].counts[--left[k].rows];
        ks = fmax(ks,
                  fabs((double)above[0] / (double)sizes[0] - (double)above[1] / (double)sizes[1]));
        const uint64_t passed = above[0] + above[1];
        if ((double)(passed - closed) < GROUP_SHARE * (double)MSF_MIN(closed, self->items - passed))
            continue;
        self->counts[self->length] = passed - closed;
        self->first_counts[self->length] = above[0] - first_closed;
        self->least[self->length++] = value;
        closed = passed;
        first_closed = above[0];
    }
    return ks;
}

/* One cell's part of a likelihood ratio, in a form that keeps its digits when the counts are huge.
 */
static double deviance(uint64_t count, double expected)
{
    const double surplus = (double)count - expected;
    if (fabs(surplus) < 1e-4 * expected)
        return surplus * surplus / expected * (1 - surplus / (3 * expected));
    return 2 * (count ? (double)count * log((double)count / expected) - surplus : expected);
}

static double likelihood_ratio(const pool *self, uint64_t above, uint64_t first_above)
{
    const uint64_t below = self->items - above, first_below = self->first_items - first_above;
    const double first = (double)self->first_items / (double)self->items;
    const double second = (double)(self->items - self->first_items) / (double)self->items;
    return deviance(first_above, first * (double)above) +
           deviance(above - first_above, second * (double)above) +
           deviance(first_below, first * (double)below) +
           deviance(below - first_below, second * (double)below);
}

/* If there is a `test`, it is told where the samples differ most surely. */
static double statistic_of(const pool *self, const uint64_t *first_counts,
                           msf_permutation_test *test)
{
    uint64_t above = 0, first_above = 0;
    double sum = 0, largest = -1;
    for (size_t i = 0; i + 1 < self->length; i++) {
        above += self->counts[i];
        first_above += first_counts[i];
        const double ratio = likelihood_ratio(self, above, first_above);
        /* The step in the log odds of the rank, limited so that one large tie cannot drown the
         * rest. */
        const double step = (double)(self->counts[i] + self->counts[i + 1]) / 2 *
                            (1 / (double)above + 1 / (double)(self->items - above));
        sum += MSF_MIN(step, 1) * ratio;
        if (test && ratio > largest) {
            largest = ratio;
            test->value = self->least[i];
            test->shares[0] = (double)first_above / (double)self->first_items;
            test->shares[1] =
                (double)(above - first_above) / (double)(self->items - self->first_items);
        }
    }
    return sum;
}

/* Each round moves every item on the side that has too many with the same chance, and the last few
 * go one by one. No step tells items apart, so every subset of the right size is equally likely. */
void msf_draw_without_replacement(msf_random *random, const uint64_t *counts, size_t length,
                                  uint64_t items, uint64_t wanted, uint64_t *taken)
{
    memset(taken, 0, length * sizeof *taken);
    for (uint64_t held = 0; held != wanted;) {
        const bool adds = held < wanted;
        const uint64_t to_move = adds ? wanted - held : held - wanted,
                       movable = adds ? items - held : held;
        if (to_move > FEW_TO_MOVE) {
            const msf_chance chance = msf_chance_of((double)to_move, (double)(movable - to_move));
            for (size_t i = 0; i < length; i++) {
                const uint64_t moved =
                    msf_binomial(random, adds ? counts[i] - taken[i] : taken[i], &chance);
                taken[i] = adds ? taken[i] + moved : taken[i] - moved;
                held = adds ? held + moved : held - moved;
            }
            continue;
        }
        size_t i = 0;
        for (uint64_t item = msf_random_below(random, movable), here;
             item >= (here = adds ? counts[i] - taken[i] : taken[i]); i++)
            item -= here;
        taken[i] = adds ? taken[i] + 1 : taken[i] - 1;
        held = adds ? held + 1 : held - 1;
    }
}

static msfreq_status permute(void *context, uint64_t, msf_random *random, msf_rows *)
{
    pool *self = context;
    uint64_t first_counts[MOST_GROUPS];
    msf_draw_without_replacement(random, self->counts, self->length, self->items, self->first_items,
                                 first_counts);
    self->as_far += statistic_of(self, first_counts, nullptr) >= self->observed * SAME_STATISTIC;
    return MSFREQ_OK;
}

msfreq_status msf_test_by_permutation(const msfreq_fitter *settings, const msf_table tables[2],
                                      uint64_t replicates, msf_permutation_test *test,
                                      msfreq_error *error)
{
    pool *self = calloc(1, sizeof *self);
    if (!self)
        return MSF_NO_MEMORY(error);
    *test =
        (msf_permutation_test){.ks = fill_pool(self, tables), .value = NAN, .shares = {NAN, NAN}};
    test->statistic = self->observed = statistic_of(self, self->first_counts, test);
    const msfreq_status status = msf_run_replicates(replicates, settings->seed, settings->threads,
                                                    permute, self, &settings->progress, error);
    test->p_value = (double)(self->as_far + 1) / (double)(replicates + 1);
    free(self);
    return status;
}
