#include "estimate/covariance.h"

#include "estimate/likelihood.h"
#include "estimate/moments.h"

#include <math.h>
#include <string.h>

/* When log g is linear in the coefficients, the information is the covariance of the features. */
static void linear_information(const msf_problem *problem, const double *c, msf_matrix *information,
                               msf_matrix *directions)
{
    const msf_family *family = msf_family_of(problem->family);
    const msf_basis basis = msf_basis_of(problem->points);
    msf_series series;
    msf_moments moments;
    msf_series_prepare(&series, family->term, c, 0);
    msf_moments_of_series(&basis, &series, problem->xmin, problem->fitter->xmax,
                          family->free_places & MSF_BIT(MSF_BE), &moments);
    *information = msf_matrix_part(&moments.covariance, family->free_places);
    for (size_t place = 0, used = 0; place < MSF_COEFFICIENTS; place++) {
        double unit[MSF_COEFFICIENTS] = {0};
        unit[place] = 1;
        if (family->free_places & MSF_BIT(place))
            msf_basis_move(&basis, unit, 1, directions->at[used++]);
    }
}

/* Adds how fast each parameter changes along `direction`, a change in the coefficients. */
static void add_parameter_slopes(const msf_family *family, const double *c, const double *direction,
                                 double *slopes)
{
    for (size_t place = MSF_B1; place < MSF_COEFFICIENTS; place++) {
        if (direction[place] == 0)
            continue;
        const double h = c[place] == 0 ? 1e-9 : 1e-6 * fabs(c[place]);
        double moved[MSF_COEFFICIENTS], up[MSF_MAX_PARAMETERS] = {0},
                                        down[MSF_MAX_PARAMETERS] = {0};
        memcpy(moved, c, sizeof moved);
        moved[place] = c[place] + h;
        family->to_parameters(moved, up);
        moved[place] = c[place] - h;
        family->to_parameters(moved, down);
        for (size_t i = 0; i < MSF_MAX_PARAMETERS; i++)
            slopes[i] += (up[i] - down[i]) / (2 * h) * direction[place];
    }
}

bool msf_find_covariance(const msf_problem *problem, const double *c, msf_covariance *covariance)
{
    const msf_family *family = msf_family_of(problem->family);
    const size_t size = msf_family_freedom(family);
    msf_matrix information, inverse, directions = {{{0}}};
    if (family->search) {
        const msf_quest quest = msf_likelihood_quest(problem);
        msf_quest_curvature(&quest, c, &information, &directions);
    } else {
        linear_information(problem, c, &information, &directions);
    }
    if (!msf_invert_symmetric(&information, size, &inverse))
        return false;

    double slopes[MSF_MAX_UNKNOWNS][MSF_MAX_PARAMETERS] = {{0}};
    for (size_t k = 0; k < size; k++)
        add_parameter_slopes(family, c, directions.at[k], slopes[k]);
    *covariance = (msf_covariance){{{0}}};
    for (size_t i = 0; i < MSF_MAX_PARAMETERS; i++)
        for (size_t j = 0; j < MSF_MAX_PARAMETERS; j++)
            for (size_t k = 0; k < size * size; k++)
                covariance->at[i][j] +=
                    slopes[k / size][i] * inverse.at[k / size][k % size] * slopes[k % size][j];
    return true;
}
