#include "estimate/covariance.h"

#include "estimate/maximise.h"
#include "estimate/newton.h"
#include "estimate/spline_fit.h"

/* Writes the information along a solver's own coordinates, and the change in the coefficients along
 * each of them. */
static void find_information(const msf_likelihood *self, const double *c, msf_matrix *information,
                             msf_matrix *directions)
{
    if (self->family->search) {
        const msf_search_task task = msf_likelihood_task(self);
        msf_search_curvature(&task, c, information, directions);
        return;
    }
    const msf_basis basis = msf_basis_of(&self->evidence->points);
    *information = msf_newton_information(self->evidence, self->family, c);
    for (size_t place = 0, used = 0; place < MSF_COEFFICIENTS; place++) {
        double unit[MSF_COEFFICIENTS] = {};
        unit[place] = 1;
        if (self->family->free_places & MSF_BIT(place))
            msf_basis_move(&basis, unit, 1, directions->at[used++]);
    }
}

/* The log-likelihood of each point or class, but for a constant. */
static void score_points(const msf_likelihood *self, const double *c, const double *direction,
                         double distance, double *logs)
{
    const msf_evidence *evidence = self->evidence;
    const msf_points exact = msf_exact_points(evidence);
    double moved[MSF_COEFFICIENTS];
    for (size_t place = 0; place < MSF_COEFFICIENTS; place++)
        moved[place] = c[place] + distance * direction[place];
    msfreq_model model;
    msf_model_set(&model, self->family, evidence->range, moved, MSF_COEFFICIENTS);
    for (size_t start = 0; start < exact.length; start += MSF_BATCH)
        msf_model_log_values(&model, exact.x + start, exact.z + start,
                             MSF_MIN(exact.length - start, MSF_BATCH), logs + start);
    for (size_t i = 0; i < evidence->class_count; i++)
        logs[exact.length + i] =
            msf_model_log_sum(&model, evidence->classes[i].first, evidence->classes[i].last);
}

/* Replaces the inverse of the information, A, by A B A, where B is the covariance of the scores. */
static msfreq_status make_sandwich(const msf_likelihood *self, const double *c,
                                   const msf_matrix *directions, msf_matrix *inverse,
                                   msfreq_error *error)
{
    static constexpr double STEP = 1e-6;
    const msf_points *points = &self->evidence->points;
    const size_t size = msf_family_freedom(self->family), length = points->length;
    double *scores = msf_allocate_zeroed((size + 1) * length, sizeof *scores);
    if (!scores)
        return MSF_NO_MEMORY(error);
    for (size_t k = 0; k < size; k++) {
        double *up = scores + k * length, *down = up + length, mean, deviation;
        score_points(self, c, directions->at[k], STEP, up);
        score_points(self, c, directions->at[k], -STEP, down);
        for (size_t i = 0; i < length; i++)
            up[i] = (up[i] - down[i]) / (2 * STEP);
        msf_points_describe(points, up, &mean, &deviation);
        for (size_t i = 0; i < length; i++)
            up[i] -= mean;
    }
    const double total = msf_evidence_weight(self->evidence);
    msf_matrix sandwich = {{{0}}};
    for (size_t i = 0; i < length; i++) {
        double pull[MSF_MAX_UNKNOWNS] = {};
        for (size_t k = 0; k < size * size; k++)
            pull[k / size] +=
                inverse->at[k / size][k % size] * scores[k % size * length + i] / total;
        for (size_t k = 0; k < size * size; k++)
            sandwich.at[k / size][k % size] +=
                points->weights[i] * self->evidence->levels[i] * pull[k / size] * pull[k % size];
    }
    *inverse = sandwich;
    free(scores);
    return MSFREQ_OK;
}

/* Adds how fast each parameter changes along `direction`, a change in the coefficients. */
static void add_parameter_slopes(const msfreq_model *model, const double *direction, double *slopes)
{
    const double *c = model->c, unit = msf_range_unit(msf_model_range(model));
    for (size_t place = MSF_B1; place < MSF_COEFFICIENTS; place++) {
        if (direction[place] == 0)
            continue;
        const double h = c[place] == 0 ? 1e-9 : 1e-6 * fabs(c[place]);
        double moved[MSF_COEFFICIENTS], up[MSF_MAX_PARAMETERS] = {}, down[MSF_MAX_PARAMETERS] = {};
        memcpy(moved, c, sizeof moved);
        moved[place] = c[place] + h;
        msf_family_parameters(model->family, moved, unit, up);
        moved[place] = c[place] - h;
        msf_family_parameters(model->family, moved, unit, down);
        for (size_t i = 0; i < MSF_MAX_PARAMETERS; i++)
            slopes[i] += (up[i] - down[i]) / (2 * h) * direction[place];
    }
}

/* A spline's cut-off is held fixed, so only the exponent past its last knot has an error. */
static msfreq_status spline_covariance(const msf_problem *problem, const msf_estimate *estimate,
                                       msf_covariance *covariance, msfreq_error *error)
{
    double slope, deviation;
    MSF_TRY(
        msf_spline_slopes(problem, estimate, &(double){INFINITY}, 1, &slope, &deviation, error));
    *covariance = (msf_covariance){isfinite(deviation), .at = {{0, NAN}, {NAN, NAN}}};
    covariance->at[0][0] = deviation * deviation * problem->work->grid->items;
    return MSFREQ_OK;
}

msfreq_status msf_find_covariance(const msf_problem *problem, const msf_estimate *estimate,
                                  msf_covariance *covariance, msfreq_error *error)
{
    if (problem->family->pieces)
        return spline_covariance(problem, estimate, covariance, error);
    const size_t size = msf_family_freedom(problem->family);
    msf_likelihood self = {.family = problem->family};
    MSF_TRY(msf_problem_evidence(problem, estimate->weighting, &self.evidence, error));
    msf_matrix information, inverse, directions = {{{0}}};
    find_information(&self, estimate->model.c, &information, &directions);
    *covariance = (msf_covariance){.exists = msf_invert_symmetric(&information, size, &inverse)};
    if (!covariance->exists)
        return MSFREQ_OK;
    if (self.evidence->levels)
        MSF_TRY(make_sandwich(&self, estimate->model.c, &directions, &inverse, error));

    double slopes[MSF_MAX_UNKNOWNS][MSF_MAX_PARAMETERS] = {};
    for (size_t k = 0; k < size; k++)
        add_parameter_slopes(&estimate->model, directions.at[k], slopes[k]);
    for (size_t i = 0; i < MSF_MAX_PARAMETERS; i++) {
        double steepest = 0;
        for (size_t k = 0; k < size; k++)
            steepest = fmax(steepest, fabs(slopes[k][i]));
        covariance->unit_exponents[i] = isnormal(steepest) ? ilogb(steepest) : 0;
        for (size_t k = 0; k < size; k++)
            slopes[k][i] = ldexp(slopes[k][i], -covariance->unit_exponents[i]);
    }
    for (size_t i = 0; i < MSF_MAX_PARAMETERS; i++)
        for (size_t j = 0; j < MSF_MAX_PARAMETERS; j++)
            for (size_t k = 0; k < size * size; k++)
                covariance->at[i][j] +=
                    slopes[k / size][i] * inverse.at[k / size][k % size] * slopes[k % size][j];
    return MSFREQ_OK;
}
