/* Bins say nothing of the degrees past J, where a free cubic may rise again. The constrained fit
 * is the closest one to the bins that has a cut-off and θ within a band around S. Since log θ is
 * convex in the coefficients, Newton's method on a penalty for leaving the band finds it. */
#include "estimate/theta_constraint.h"

#include "base/memory.h"
#include "estimate/moments.h"
#include "estimate/residuals.h"
#include "model/families/log_polynomial.h"

#include <math.h>
#include <string.h>

/* The constraints, tightest first. The next is tried if one raises the NRMSE by more than
 * TOLERATED_LOSS, and the last is kept whatever it costs. */
static const struct stage {
    double reach; /* be <= -1 / (reach J) */
    double band;  /* θ is within this factor of S */
} STAGES[] = {{1, 1.5}, {10, 1.5}, {1000, 1.5}, {1000, 1.99}};

static constexpr double TOLERATED_LOSS = 1.2;

/* Stiff enough that moving b0 to close the last gap costs nothing. */
static constexpr double STIFFNESS = 100;

enum {
    MOST_STEPS = 200,
    MOST_HALVINGS = 40,
    ALL_PLACES = 0x1f,
    POLYNOMIAL_PLACES = 0x0f
};

typedef struct constraint {
    const msf_problem *problem;
    const msfreq_bins *bins;
    double log_size, log_band;
    double latest_cut_off;
    msf_basis basis;
    msf_moments binned; /* of the features over the bins */
} constraint;

typedef struct trial {
    double c[MSF_COEFFICIENTS];
    double excess; /* of log θ, past the band */
    double cost;
    msf_moments weighted; /* under j g_j: the derivatives of log θ */
} trial;

static double excess_of(const constraint *self, double log_theta)
{
    const double gap = log_theta - self->log_size;
    return fabs(gap) <= self->log_band ? 0 : gap - copysign(self->log_band, gap);
}

static double measure_excess(const constraint *self, const double *c)
{
    msf_series series;
    msf_series_prepare(&series, &msf_log_polynomial, c, 1, 0);
    return excess_of(self, c[MSF_B0] + msf_series_log_sum(&series, self->problem->range.first,
                                                          self->problem->range.last));
}

static double misfit(const constraint *self, const double *c)
{
    return msf_mean_square_error(self->bins, &msf_log_polynomial, c);
}

static void assess(const constraint *self, trial *point)
{
    msf_series series;
    msf_series_prepare(&series, &msf_log_polynomial, point->c, 1, 0);
    const double log_moment =
        msf_moments_of_series(&self->basis, &series, self->problem->range.first,
                              self->problem->range.last, true, &point->weighted);
    point->excess = excess_of(self, point->c[MSF_B0] + log_moment);
    point->cost = (misfit(self, point->c) + STIFFNESS * point->excess * point->excess) / 2;
}

/* Minus the gradient of the cost, in the scaled basis. */
static void find_descent(const constraint *self, const trial *point, double *descent)
{
    memset(descent, 0, MSF_COEFFICIENTS * sizeof *descent);
    for (size_t start = 0; start < self->bins->length; start += MSF_BATCH) {
        double residuals[MSF_BATCH];
        const size_t count =
            msf_bin_residuals(self->bins, start, &msf_log_polynomial, point->c, residuals);
        for (size_t i = 0; i < count; i++) {
            const msf_bin *bin = &self->bins->at[start + i];
            const double u = (bin->z - self->basis.z_centre) / self->basis.z_scale;
            const double v = (bin->x - self->basis.x_centre) / self->basis.x_scale;
            const double features[MSF_COEFFICIENTS] = {1, u, u * u, u * u * u, v};
            for (size_t k = 0; k < MSF_COEFFICIENTS; k++)
                descent[k] += features[k] * residuals[i] / (double)self->bins->length;
        }
    }
    for (size_t k = 0; k < MSF_COEFFICIENTS; k++)
        descent[k] -= STIFFNESS * point->excess * point->weighted.mean[k];
}

static msf_matrix curvature_at(const constraint *self, const trial *point)
{
    const msf_moments *binned = &self->binned, *weighted = &point->weighted;
    msf_matrix curvature;
    for (size_t i = 0; i < MSF_COEFFICIENTS; i++) {
        for (size_t k = 0; k < MSF_COEFFICIENTS; k++) {
            curvature.at[i][k] = binned->covariance.at[i][k] + binned->mean[i] * binned->mean[k];
            if (point->excess != 0) /* below the band the second term is not convex: leave it out */
                curvature.at[i][k] +=
                    STIFFNESS * (weighted->mean[i] * weighted->mean[k] +
                                 fmax(point->excess, 0) * weighted->covariance.at[i][k]);
        }
    }
    return curvature;
}

/* Returns false once no step gains anything. */
static bool take_step(const constraint *self, trial *point)
{
    double descent[MSF_COEFFICIENTS], step[MSF_COEFFICIENTS], length = 1;
    const msf_matrix curvature = curvature_at(self, point);
    find_descent(self, point, descent);
    msf_solve_places(&curvature, ALL_PLACES, descent, step);
    const double room = (self->latest_cut_off - point->c[MSF_BE]) * self->basis.x_scale;
    if (step[MSF_BE] > 0 && room <= 0)
        msf_solve_places(&curvature, POLYNOMIAL_PLACES, descent, step);
    else if (step[MSF_BE] > room)
        length = room / step[MSF_BE] * (1 + 1e-9);
    if (!(msf_dot(step, descent) > 1e-10 * point->cost))
        return false;
    for (int i = 0; i < MOST_HALVINGS; i++) {
        trial next = *point;
        msf_basis_move(&self->basis, step, ldexp(length, -i), next.c);
        next.c[MSF_BE] = fmin(next.c[MSF_BE], self->latest_cut_off);
        assess(self, &next);
        if (next.cost < point->cost) {
            *point = next;
            return true;
        }
    }
    return false;
}

static void pull_into_band(const constraint *self, double *c)
{
    trial point;
    memcpy(point.c, c, sizeof point.c);
    assess(self, &point);
    for (int i = 0; i < MOST_STEPS && take_step(self, &point); i++)
        continue;
    point.c[MSF_B0] -= point.excess;
    memcpy(c, point.c, sizeof point.c);
}

static msfreq_status describe_bins(constraint *self, msfreq_error *error)
{
    const size_t length = self->bins->length;
    double *block = msf_allocate(3 * length, sizeof *block);
    if (!block)
        return MSF_NO_MEMORY(error);
    msf_points points = {length, block, block + length, block + 2 * length};
    for (size_t i = 0; i < length; i++) {
        points.x[i] = self->bins->at[i].x;
        points.z[i] = self->bins->at[i].z;
        points.weights[i] = 1;
    }
    self->basis = msf_basis_of(&points);
    msf_moments_of_points(&self->basis, &points, &self->binned);
    msf_points_release(&points);
    return MSFREQ_OK;
}

msfreq_status msf_constrain_theta(const msf_problem *problem, const msfreq_bins *bins, double *c,
                                  msf_caveat *caveat, msfreq_error *error)
{
    const double largest = (double)problem->table.degrees[problem->table.rows - 1];
    const double free_misfit = msf_mean_square_error(bins, &msf_log_polynomial, c);
    constraint self = {.problem = problem,
                       .bins = bins,
                       .log_size =
                           log(msf_table_size(problem->table) * problem->table.kind->count_unit)};
    double held[MSF_COEFFICIENTS];
    memcpy(held, c, sizeof held);
    bool is_close = false;
    for (const struct stage *stage = STAGES; stage < STAGES + MSF_LENGTH(STAGES) && !is_close;
         stage++) {
        self.log_band = log(stage->band);
        self.latest_cut_off = -1 / (stage->reach * largest);
        if (measure_excess(&self, c) == 0)
            return MSFREQ_OK;
        if (stage == STAGES) {
            MSF_TRY(describe_bins(&self, error));
            held[MSF_BE] = fmin(held[MSF_BE], self.latest_cut_off);
            msf_regress(bins, POLYNOMIAL_PLACES, held);
        }
        pull_into_band(&self, held);
        is_close = misfit(&self, held) <= TOLERATED_LOSS * TOLERATED_LOSS * free_misfit;
    }
    memcpy(c, held, sizeof held);
    *caveat = (msf_caveat){MSFREQ_FIT_CONSTRAINED,
                           is_close ? "constrained, to keep theta near S"
                                    : "constrained, which adds over 20% to its NRMSE; if the data "
                                      "stop at a ceiling, make that xmax"};
    return MSFREQ_OK;
}
