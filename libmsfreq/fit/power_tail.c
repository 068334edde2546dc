/* All is in terms of Z(α, q), the sum of (j/q)^-α over j >= q: Hurwitz's zeta function, scaled so
 * that it cannot underflow. For q >= 2α + 8, Euler-Maclaurin makes it a rational function. */
#include "fit/power_tail.h"

#include "numeric/vector_math.h"

enum {
    LONGEST_HEAD = 64, /* by then, terms too steep for the formula have died out */
    MOST_STEPS = 100
};

struct msf_power_table {
    const double *x, *z;
    const double *mean_log; /* of log(j / x) over the items from each row up */
    double storage[];
};

typedef struct power_law {
    const msf_power_table *table;
    double alpha, xmin, log_xmin;
    double per_excess;     /* 1 / (α - 1) */
    double corrections[5]; /* of q^-1, q^-3 ... in Z */
    double per_total;      /* 1 / Z(α, xmin) */
    size_t head;           /* how many degrees are added one by one */
    double logs[LONGEST_HEAD + 4], terms[LONGEST_HEAD + 4], sums[LONGEST_HEAD + 1];
} power_law;

msf_power_table *msf_power_table_new(msf_table table, const double *tails)
{
    msf_power_table *made = malloc(sizeof *made + 3 * table.rows * sizeof(double));
    if (!made)
        return NULL;
    double *x = made->storage, *z = x + table.rows, *mean_log = z + table.rows, sum = 0;
    *made = (msf_power_table){x, z, mean_log};
    msf_place_degrees(table.degrees, table.rows, x, z);
    for (size_t row = table.rows - 1; row-- > 0;) {
        sum += tails[row + 1] * (z[row + 1] - z[row]);
        mean_log[row] = sum / tails[row];
    }
    return made;
}

/* Correction k is B_2k / (2k)! times α(α + 1)...(α + 2k - 2). */
static inline void set_exponent(power_law *law, double alpha)
{
    static const double BERNOULLI[] = {1.0 / 12, -1.0 / 720, 1.0 / 30240, -1.0 / 1209600,
                                       1.0 / 47900160};
    double rising = alpha;
    law->alpha = alpha;
    law->per_excess = 1 / (alpha - 1);
#pragma GCC unroll 5
    for (int k = 0; k < 5; k++) {
        law->corrections[k] = BERNOULLI[k] * rising;
        rising *= (alpha + (2 * k + 1)) * (alpha + (2 * k + 2));
    }
}

static inline double smooth_sum(const power_law *law, double q)
{
    const double *c = law->corrections, r = 1 / q, r2 = r * r;
    return q * law->per_excess + 0.5 +
           r * (c[0] + r2 * c[1] + r2 * r2 * (c[2] + r2 * (c[3] + r2 * c[4])));
}

/* -dZ/dα. Its last terms take the derivative of a rising product from its middle factor. */
static inline double smooth_slope(const power_law *law, double q)
{
    const double a = law->alpha, r = 1 / q, r2 = r * r, m = a + 2;
    const double third = (3 * a + 6) * a + 2, fifth = (5 * m * m - 15) * m * m + 4;
    const double rest = (7 * law->corrections[3] + 9 * r2 * law->corrections[4]) / (a + 2.5);
    return q * law->per_excess * law->per_excess -
           r * (1.0 / 12 - r2 * (third * (1.0 / 720) - r2 * (fifth * (1.0 / 30240) + r2 * rest)));
}

/* Z(α, xmin) with the sums of its terms times log(j / xmin) and the square of that. The last need
 * only be rough, for it just sets the pace of Newton's method. */
static inline void sum_moments(power_law *law, double *sums)
{
    const double wanted = 2 * law->alpha + 8 - law->xmin;
    if (wanted > (double)law->head && law->head < LONGEST_HEAD - 1) {
        law->head =
            (size_t)fmin(wanted + 1, LONGEST_HEAD - 1) | 3; /* with the next, whole vectors */
        for (size_t k = 0; k <= law->head; k++)
            law->logs[k] = (double)(int)k / law->xmin;
        msf_log1p_all(law->logs, law->head + 1, law->logs);
    }
    const double q = law->xmin + (double)(int)law->head, excess = law->per_excess;
    sums[0] = smooth_sum(law, q);
    sums[1] = smooth_slope(law, q);
    sums[2] = 2 * q * excess * excess * excess;
    if (law->head == 0)
        return;

    for (size_t k = 0; k <= law->head; k++)
        law->terms[k] = -law->alpha * law->logs[k];
    msf_exp_all(law->terms, law->head + 1, law->terms);
    const double shift = law->logs[law->head], scale = law->terms[law->head];
    sums[2] = scale * (sums[2] + shift * (2 * sums[1] + shift * sums[0]));
    sums[1] = scale * (sums[1] + shift * sums[0]);
    sums[0] *= scale;
    for (size_t k = law->head; k-- > 0;) {
        law->sums[k] = sums[0] += law->terms[k];
        sums[1] += law->terms[k] * law->logs[k];
        sums[2] += law->terms[k] * law->logs[k] * law->logs[k];
    }
}

/* Solves for the α whose mean of log(j / xmin) is the data's. Newton's method runs on the logarithm
 * of that mean, which is convex, from the continuous estimate. */
static inline bool solve(power_law *law, double mean_log)
{
    const double offset = 2 * law->xmin - 0.5;
    double alpha = 1 + offset / (mean_log * offset + 1), sums[3];
    for (int i = 0; i < MOST_STEPS && alpha * law->log_xmin < 5e9; i++) {
        set_exponent(law, alpha);
        sum_moments(law, sums);
        const double target = mean_log * sums[0], spread = sums[2] * sums[0] - sums[1] * sums[1];
        const double step =
            2 * sums[0] * sums[1] * (sums[1] - target) / ((sums[1] + target) * spread);
        const bool is_last = fabs(step) < 1e-5 * MSF_MIN(alpha - 1, 1e3);
        alpha = MSF_MAX(alpha + step, (alpha + 1) / 2);
        if (is_last) {
            set_exponent(law, alpha);
            if (law->head)
                sum_moments(law, sums);
            law->per_total = 1 / (law->head ? sums[0] : smooth_sum(law, law->xmin));
            return true;
        }
    }
    return false;
}

static inline void probe(const void *context, const msf_ks_span *span, size_t row, double *at,
                         double *past)
{
    (void)span;
    const power_law *law = context;
    const double x = law->table->x[row];
    if (x - law->xmin < (double)(int)law->head) {
        const int k = (int)(x - law->xmin);
        *at = law->sums[k] * law->per_total;
        *past = *at - law->terms[k] * law->per_total;
    } else {
        const double mass = exp(law->alpha * (law->log_xmin - law->table->z[row])) * law->per_total;
        *at = mass * smooth_sum(law, x);
        *past = *at - mass;
    }
}

double msf_power_tail_fit(const msf_power_table *table, msf_ks *ks, double *b1)
{
    power_law law; /* its arrays are filled only as far as they are used */
    law.table = table;
    law.xmin = table->x[ks->first];
    law.log_xmin = table->z[ks->first];
    law.head = 0;
    if (!(table->mean_log[ks->first] > 0) || !solve(&law, table->mean_log[ks->first]))
        return NAN;
    *b1 = -law.alpha;
    return msf_ks_measure(ks, probe, &law);
}
