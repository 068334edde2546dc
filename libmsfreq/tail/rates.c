#include "tail/rates.h"

#include "base/memory.h"

#include <math.h>

/* Items seen more often than this say next to nothing of the unseen. */
static constexpr int DEGREES = 12;
static constexpr int MOST_STEPS = 60;

/* The grid of log λ runs from -7 to 3.4. */
static constexpr double LOWEST_LOG_RATE = -7;
static constexpr double SPACING = 0.2;

/* Each penalty is a tenth of the one before. */
static constexpr double FIRST_PENALTY = 10;

/* A larger table is scaled down to this many rare items, as no grid of rates is finer than that. */
static constexpr double MOST_ITEMS = 1e7;

/* A fit whose log evidence is within this of the best widens the interval. */
static constexpr double PLAUSIBLE = 4;

typedef struct problem {
    double counts[DEGREES];
    double chances[DEGREES][MSF_RATES]; /* of each degree, from 1, at each rate */
    double penalty;                     /* on each squared second difference */
} problem;

static double rate_at(size_t node)
{
    return exp(LOWEST_LOG_RATE + SPACING * (double)node);
}

/* Four sums that do not wait for one another, which the compiler can keep in vector registers. */
static inline double dot(const double *first, const double *second, size_t length)
{
    double sums[4] = {};
    size_t i = 0;
    for (; i + 4 <= length; i += 4)
        for (size_t lane = 0; lane < 4; lane++)
            sums[lane] += first[i + lane] * second[i + lane];
    for (; i < length; i++)
        sums[0] += first[i] * second[i];
    return sums[0] + sums[1] + sums[2] + sums[3];
}

/* Replaces the lower triangle by its Cholesky factor, and returns the log determinant of that.
 * LAPACK's routine would take OpenBLAS's large buffer. */
static double factorise(msf_rate_matrix matrix)
{
    double log_determinant = 0;
    for (size_t k = 0; k < MSF_RATES; k++) {
        matrix[k][k] = sqrt(fmax(matrix[k][k] - dot(matrix[k], matrix[k], k), 1e-8));
        log_determinant += log(matrix[k][k]);
        for (size_t row = k + 1; row < MSF_RATES; row++)
            matrix[row][k] = (matrix[row][k] - dot(matrix[row], matrix[k], k)) / matrix[k][k];
    }
    return log_determinant;
}

/* Divides a vector by the factor, and returns its squared length after that. */
static double whiten(const msf_rate_fit *fit, double *vector)
{
    for (size_t k = 0; k < MSF_RATES; k++)
        vector[k] = (vector[k] - dot(fit->factor[k], vector, k)) / fit->factor[k][k];
    return dot(vector, vector, MSF_RATES);
}

static void divide_by_transpose(const msf_rate_fit *fit, double *vector)
{
    for (size_t k = MSF_RATES; k-- > 0;) {
        vector[k] /= fit->factor[k][k];
        for (size_t i = 0; i < k; i++)
            vector[i] -= fit->factor[k][i] * vector[k];
    }
}

typedef struct state {
    double items[MSF_RATES], expected[DEGREES];
    double deviance, merit; /* the second is the penalised log-likelihood */
} state;

static double curvature(const double *values, size_t first)
{
    return values[first] - 2 * values[first + 1] + values[first + 2];
}

static state state_at(const problem *self, const double *log_items)
{
    state found = {};
    for (size_t node = 0; node < MSF_RATES; node++)
        found.items[node] = exp(log_items[node]);
    for (size_t j = 0; j < DEGREES; j++) {
        const double count = self->counts[j];
        const double expected = found.expected[j] =
            dot(self->chances[j], found.items, MSF_RATES) + 1e-200;
        found.deviance += 2 * ((count > 0 ? count * log(count / expected) : 0) - count + expected);
    }
    found.merit = -found.deviance / 2;
    for (size_t node = 0; node + 2 < MSF_RATES; node++)
        found.merit -= self->penalty / 2 * curvature(log_items, node) * curvature(log_items, node);
    return found;
}

/* Writes the merit's gradient, and its expected information as the lower triangle of `fit->factor`.
 */
static void linearise(const problem *self, const state *now, msf_rate_fit *fit, double *gradient)
{
    static const double DIFFERENCE[3] = {1, -2, 1};
    memset(fit->factor, 0, sizeof fit->factor);
    memset(gradient, 0, MSF_RATES * sizeof *gradient);
    for (size_t j = 0; j < DEGREES; j++) {
        double shares[MSF_RATES];
        for (size_t row = 0; row < MSF_RATES; row++) {
            const double part = self->chances[j][row] * now->items[row];
            shares[row] = part / now->expected[j];
            gradient[row] += shares[row] * (self->counts[j] - now->expected[j]);
            for (size_t column = 0; column <= row; column++)
                fit->factor[row][column] += part * shares[column];
        }
    }
    for (size_t node = 0; node + 2 < MSF_RATES; node++) {
        for (size_t row = 0; row < 3; row++) {
            gradient[node + row] -=
                self->penalty * DIFFERENCE[row] * curvature(fit->log_items, node);
            for (size_t column = 0; column <= row; column++)
                fit->factor[node + row][node + column] +=
                    self->penalty * DIFFERENCE[row] * DIFFERENCE[column];
        }
    }
}

/* Takes as much of a step as raises the merit, and returns false if none does. */
static bool advance(const problem *self, const double *step, double *log_items, state *now)
{
    for (int halvings = 0; halvings < 30; halvings++) {
        double trial[MSF_RATES];
        for (size_t node = 0; node < MSF_RATES; node++)
            trial[node] = log_items[node] + ldexp(step[node], -halvings);
        const state next = state_at(self, trial);
        if (next.merit > now->merit) {
            *now = next;
            memcpy(log_items, trial, sizeof trial);
            return true;
        }
    }
    return false;
}

/* Fisher's scoring, from the values in `fit`. The evidence is Laplace's approximation. */
static void solve(const problem *self, msf_rate_fit *fit)
{
    state now = state_at(self, fit->log_items);
    for (int steps = 0;; steps++) {
        double step[MSF_RATES];
        linearise(self, &now, fit, step);
        fit->log_evidence =
            now.merit + (MSF_RATES - 2) * log(self->penalty) / 2 - factorise(fit->factor);
        fit->dispersion = fmax(now.deviance / DEGREES, 1);
        if (whiten(fit, step) < 1e-3 || steps == MOST_STEPS)
            return;
        divide_by_transpose(fit, step);
        const double before = now.merit;
        if (!advance(self, step, fit->log_items, &now) || now.merit - before < 1e-4)
            return;
    }
}

msfreq_status msf_fit_population(msf_table table, const msf_progress *progress,
                                 msf_population *population, msfreq_error *error)
{
    const msf_table rare = msf_table_range(table, 1, DEGREES);
    const double items = (double)msf_table_items(rare);
    population->singles = (double)msf_table_items(msf_table_range(table, 1, 1));
    population->unit = rare.rows ? fmax(items / MOST_ITEMS, 1) : 0;
    if (rare.rows == 0)
        return MSFREQ_OK;
    problem self = {.penalty = FIRST_PENALTY / pow(SPACING, 3)};
    for (size_t row = 0; row < rare.rows; row++)
        self.counts[rare.degrees[row] - 1] = (double)rare.counts[row] / population->unit;
    for (size_t node = 0; node < MSF_RATES; node++) {
        const double rate = rate_at(node);
        for (size_t j = 0; j < DEGREES; j++)
            self.chances[j][node] =
                (j ? self.chances[j - 1][node] : exp(-rate)) * rate / (double)(j + 1);
        /* The start is Zipf's law with a Heaps' exponent of one half. */
        population->fits[0].log_items[node] =
            log(items / population->unit * SPACING / (3 * sqrt(rate)));
    }
    /* Once the evidence has fallen well below its peak, a weaker penalty only fits more noise. */
    population->best_evidence = -INFINITY;
    for (size_t k = 0; k < MSF_PENALTIES; k++) {
        MSF_TRY(msf_progress_report(progress, k, MSF_PENALTIES, error));
        if (k)
            population->fits[k] = population->fits[k - 1];
        solve(&self, &population->fits[k]);
        self.penalty /= 10;
        population->best_evidence =
            fmax(population->best_evidence, population->fits[k].log_evidence);
        if (population->fits[k].log_evidence < population->best_evidence - PLAUSIBLE)
            break;
        population->length = k + 1;
    }
    return MSFREQ_OK;
}

/* The expected number under one fit, with an interval that is even in logarithms. */
static msf_forecast forecast_of(const msf_rate_fit *fit, double scale, double z)
{
    double parts[MSF_RATES], items = 1e-200;
    for (size_t node = 0; node < MSF_RATES; node++) {
        const double rate = rate_at(node);
        items += parts[node] = exp(fit->log_items[node] - rate) * -expm1(-rate * (scale - 1));
    }
    const double factor = exp(z * sqrt(fit->dispersion * whiten(fit, parts)) / items);
    return (msf_forecast){items, items / factor, items * factor};
}

/* The average of the fits, weighted by their evidence, and an interval that spans the plausible
 * ones. */
static msf_forecast average(const msf_population *population, double scale, double z)
{
    const double best = population->best_evidence;
    double weights = 0;
    msf_forecast all = {0, INFINITY, 0};
    for (const msf_rate_fit *fit = population->fits; fit < population->fits + population->length;
         fit++) {
        if (!(fit->log_evidence > best - PLAUSIBLE))
            continue;
        const msf_forecast one = forecast_of(fit, scale, z);
        const double weight = exp(fit->log_evidence - best);
        all = (msf_forecast){all.items + weight * one.items, fmin(all.lower, one.lower),
                             fmax(all.upper, one.upper)};
        weights += weight;
    }
    const double unit = population->unit;
    return (msf_forecast){unit * all.items / weights, unit * all.lower, unit * all.upper};
}

msf_forecast msf_new_items(const msf_population *population, double scale, double z)
{
    const msf_forecast mean =
        population->unit > 0 ? average(population, scale, z) : (msf_forecast){};
    /* New items never come faster than they do now, which the items seen once measure. */
    const double singles = population->singles,
                 most = (scale - 1) * (singles + z * sqrt(singles) + z * z);
    const double items = fmin(mean.items, most);
    /* The number that turn up also varies around its mean, as a Poisson count does. */
    const double noise = z * sqrt(items);
    return (msf_forecast){items, fmax(items - hypot(fmax(items - mean.lower, 0), noise), 0),
                          items + hypot(fmin(mean.upper, most) - items, noise)};
}
