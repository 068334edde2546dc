/* All is in terms of the scaled zeta function Z(α, q) of numeric/zeta.h. */
#include "domain/power_tail.h"

#include "base/cpu.h"
#include "numeric/vector_math.h"
#include "numeric/zeta.h"

#define INLINE __attribute__((always_inline)) static inline

enum {
    LONGEST_HEAD = 63, /* by then, terms too steep for the formula have died out */
    MOST_STEPS = 100,
    LANES = 8
};

typedef struct power_table {
    double *x, *z;
    double *mean_log;     /* of log(j / x) over the items from each row up */
    double *alpha, *step; /* from the formula alone, and the last Newton step to it */
    double storage[];
} power_table;

/* Z, and the sums of its terms times log(j/q) and the square of that. The last need only be rough,
 * for it just sets the pace of Newton's method. */
typedef struct log_sums {
    double total, first, second;
} log_sums;

typedef struct power_law {
    const power_table *table;
    msf_zeta power;
    double xmin, log_xmin;
    double per_total; /* 1 / Z(α, xmin) */
    size_t head;      /* how many degrees are added one by one */
    double logs[LONGEST_HEAD + 1], terms[LONGEST_HEAD + 1], tails[LONGEST_HEAD];
} power_law;

/* The second sum is -dZ/dα. Its last terms take the slope of a rising product from a middle factor.
 */
INLINE log_sums smooth_sums(msf_zeta p, double q)
{
    const double a = p.alpha, r = 1 / q, r2 = r * r, m = a + 2;
    const double third = ((3 * a + 6) * a + 2) * (1.0 / 720);
    const double fifth = ((5 * m * m - 15) * m * m + 4) * (1.0 / 30240);
    const double rest = (7 * p.c7 + 9 * r2 * p.c9) / (a + 2.5);
    const double leading = q * p.per_excess * p.per_excess;
    return (log_sums){msf_zeta_scaled(p, q),
                      leading - r * (1.0 / 12 - r2 * (third - r2 * (fifth + r2 * rest))),
                      2 * leading * p.per_excess};
}

/* The continuous estimate, from half a degree below xmin. */
INLINE double first_guess(double xmin, double mean_log)
{
    const double offset = 2 * xmin - 0.5;
    return 1 + offset / (mean_log * offset + 1);
}

/* Towards the α whose mean of log(j/q) is the data's. It works on the logarithm of that mean,
 * which is convex. */
INLINE double newton_step(log_sums sums, double mean_log)
{
    const double target = mean_log * sums.total;
    const double spread = sums.second * sums.total - sums.first * sums.first;
    return 2 * sums.total * sums.first * (sums.first - target) / ((sums.first + target) * spread);
}

INLINE bool is_last_step(double step, double alpha)
{
    return fabs(step) < 1e-5 * MSF_MIN(alpha - 1, 1e3);
}

/* Two steps settle nearly every row. With no branch, the compiler does them in vectors. */
INLINE void solve_lanes(const double *restrict x, const double *restrict mean_log,
                        double *restrict alpha, double *restrict step)
{
    for (size_t i = 0; i < LANES; i++) {
        double a = first_guess(x[i], mean_log[i]);
        a += newton_step(smooth_sums(msf_zeta_of(a), x[i]), mean_log[i]);
        step[i] = newton_step(smooth_sums(msf_zeta_of(a), x[i]), mean_log[i]);
        alpha[i] = a + step[i];
    }
}

INLINE void solve_rows(const power_table *table, size_t rows)
{
    for (size_t row = 0; row < rows; row += LANES)
        solve_lanes(table->x + row, table->mean_log + row, table->alpha + row, table->step + row);
}

MSF_TARGET_AVX2 static void solve_rows_avx2(const power_table *table, size_t rows)
{
    solve_rows(table, rows);
}

static void *prepare(msf_table table, const double *tails)
{
    const size_t room = table.rows + LANES;
    power_table *made = calloc(1, sizeof *made + 5 * room * sizeof(double));
    if (!made)
        return nullptr;
    double *x = made->storage, *z = x + room, *mean_log = z + room, sum = 0;
    *made = (power_table){x, z, mean_log, x + 3 * room, x + 4 * room};
    msf_place_degrees(table.degrees, table.rows, x, z);
    for (size_t row = table.rows - 1; row-- > 0;) {
        sum += tails[row + 1] * (z[row + 1] - z[row]);
        mean_log[row] = sum / tails[row];
    }
    if (msf_cpu_has_avx2())
        solve_rows_avx2(made, table.rows);
    else
        solve_rows(made, table.rows);
    return made;
}

static double head_needed(double alpha, double xmin)
{
    return msf_zeta_smooth_from(alpha) - xmin;
}

static log_sums sums_with_head(power_law *law, double alpha)
{
    const double needed = head_needed(alpha, law->xmin);
    if (law->head == 0 || (needed > (double)law->head && law->head < LONGEST_HEAD)) {
        /* With the first degree after it, the head fills whole vectors. */
        law->head = (size_t)fmin(fmax(needed + 1, 0), LONGEST_HEAD) | 3;
        for (size_t k = 0; k <= law->head; k++)
            law->logs[k] = (double)(int)k / law->xmin;
        msf_log1p_all(law->logs, law->head + 1, law->logs);
    }
    for (size_t k = 0; k <= law->head; k++)
        law->terms[k] = -alpha * law->logs[k];
    msf_exp_all(law->terms, law->head + 1, law->terms);

    law->power = msf_zeta_of(alpha);
    const log_sums rest = smooth_sums(law->power, law->xmin + (double)law->head);
    const double shift = law->logs[law->head], scale = law->terms[law->head];
    log_sums sums = {scale * rest.total, scale * (rest.first + shift * rest.total),
                     scale * (rest.second + shift * (2 * rest.first + shift * rest.total))};
    for (size_t k = law->head; k-- > 0;) {
        law->tails[k] = sums.total += law->terms[k];
        sums.first += law->terms[k] * law->logs[k];
        sums.second += law->terms[k] * law->logs[k] * law->logs[k];
    }
    return sums;
}

static bool solve_with_head(power_law *law, double alpha, double mean_log)
{
    if (!(head_needed(alpha, law->xmin) < law->xmin + 10 && alpha > 1)) /* the formula was lost */
        alpha = first_guess(law->xmin, mean_log);
    for (int i = 0; i < MOST_STEPS && alpha * law->log_xmin < 5e9; i++) {
        const double step = newton_step(sums_with_head(law, alpha), mean_log);
        alpha = MSF_MAX(alpha + step, (alpha + 1) / 2);
        if (is_last_step(step, alpha)) {
            law->per_total = 1 / sums_with_head(law, alpha).total;
            return true;
        }
    }
    return false;
}

INLINE void probe(const void *context, const msf_ks_span *, size_t row, double *at, double *past)
{
    const power_law *law = context;
    const double x = law->table->x[row];
    if (x - law->xmin < (double)(int)law->head) {
        const int k = (int)(x - law->xmin);
        *at = law->tails[k] * law->per_total;
        *past = *at - law->terms[k] * law->per_total;
    } else {
        const double mass =
            exp(law->power.alpha * (law->log_xmin - law->table->z[row])) * law->per_total;
        *at = mass * msf_zeta_scaled(law->power, x);
        *past = *at - mass;
    }
}

/* Whether the alpha that was found from the formula alone can stand. */
INLINE bool is_settled(const power_table *table, size_t row)
{
    const double alpha = table->alpha[row];
    return head_needed(alpha, table->x[row]) <= 0 && is_last_step(table->step[row], alpha) &&
           alpha < 1e8;
}

static double fit(const void *prepared, msf_ks *ks, double *b1)
{
    const power_table *table = prepared;
    const size_t row = ks->first;
    const double alpha = table->alpha[row];
    power_law law; /* its arrays are filled only as far as they are used */
    law.table = table;
    law.xmin = table->x[row];
    law.log_xmin = table->z[row];
    law.head = 0;
    if (!(table->mean_log[row] > 0))
        return NAN;
    if (is_settled(table, row)) {
        law.power = msf_zeta_of(alpha);
        law.per_total = 1 / msf_zeta_scaled(law.power, law.xmin);
    } else if (!solve_with_head(&law, alpha, table->mean_log[row])) {
        return NAN;
    }
    *b1 = -law.power.alpha;
    return msf_ks_measure(ks, probe, &law);
}

/* With a = α - 1, a Z(α, q) lies between q + a / 2 and that plus a α / 12 q. The model's tail at
 * the hinted row is exp(-t) times a ratio of two such sums over their q, and t moves little from
 * one candidate to the next, so exp(d) >= 1 + d bounds it closely. In a short tail, the first row
 * alone often shows a gap. */
static size_t count_beaten(const void *prepared, const msf_ks *ks, size_t most)
{
    const power_table *table = prepared;
    const size_t first = ks->first, hint = MSF_MIN(ks->hints[0], ks->end - 1);
    const double *tails = ks->tails, limit = ks->limit + 1e-9, per_far = 1 / table->x[hint];
    double t = 0, tail = 1;
    size_t row = first + 1;
    for (; row <= first + most && is_settled(table, row); row++) {
        const double x = table->x[row], a = table->alpha[row] - 1, items = tails[row];
        const double least = x + a / 2, bend = a * (a + 1) * (1.0 / 12);
        if ((items - tails[row + 1] - limit * items) * least > a * items)
            continue;
        if (hint <= row)
            break;
        const double own_t = a * (table->z[hint] - table->z[row]);
        if (!(fabs(own_t - t) < 0.03)) {
            t = own_t;
            tail = exp(-t);
        }
        const double rise = own_t - t, far = 1 + a / 2 * per_far, scaled = tail * items * x;
        const bool is_below = scaled * (far + bend * per_far * per_far) <
                              (tails[hint] - limit * items) * least * (1 + rise);
        const bool is_above = scaled * x * (1 - a / 2 * per_far) * (1 - rise) >
                              (tails[hint + 1] + limit * items) * (least * x + bend);
        if (!is_below && !is_above)
            break;
    }
    return row - first - 1;
}

const msf_power_tails msf_whole_power_tails = {false, prepare, fit, count_beaten};
