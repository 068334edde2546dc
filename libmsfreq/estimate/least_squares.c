#include "estimate/least_squares.h"

#include "base/memory.h"
#include "estimate/search.h"
#include "estimate/theta_constraint.h"

#include <math.h>

size_t msf_bin_residuals(const msfreq_bins *bins, size_t start, const msf_term *term,
                         const double *c, double *residuals)
{
    const size_t count = MSF_MIN(bins->length - start, MSF_BATCH);
    double x[MSF_BATCH], z[MSF_BATCH];
    for (size_t i = 0; i < count; i++) {
        x[i] = bins->at[start + i].x;
        z[i] = bins->at[start + i].z;
    }
    if (count)
        term->log_values(c, x, z, count, residuals);
    for (size_t i = 0; i < count; i++)
        residuals[i] = bins->at[start + i].y - c[MSF_B0] - residuals[i];
    return count;
}

msfreq_status msfreq_model_residuals(const msfreq_model *model, const msfreq_bins *bins,
                                     double *residuals, uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(model);
    MSF_REQUIRE_POINTER(bins);
    MSF_REQUIRE_POINTER(residuals);
    MSF_REQUIRE_CAPACITY(capacity, bins->length);
    for (size_t start = 0; start < bins->length; start += MSF_BATCH)
        msf_bin_residuals(bins, start, model->series.term, model->series.c, residuals + start);
    return MSFREQ_OK;
}

/* The mean of the residuals, and their variance about it. */
static double residual_variance(const msfreq_bins *bins, const msf_term *term, const double *c,
                                double *mean)
{
    double first = 0, sum = 0, squares = 0, residuals[MSF_BATCH] = {0};
    for (size_t start = 0; start < bins->length; start += MSF_BATCH) {
        const size_t count = msf_bin_residuals(bins, start, term, c, residuals);
        if (start == 0)
            first = residuals[0]; /* measured from it, a large common part cannot cancel */
        for (size_t i = 0; i < count; i++) {
            sum += residuals[i] - first;
            squares += (residuals[i] - first) * (residuals[i] - first);
        }
    }
    const double length = (double)bins->length, offset = sum / length;
    *mean = first + offset;
    return squares / length - offset * offset;
}

double msf_mean_square_error(const msfreq_bins *bins, const msf_term *term, const double *c)
{
    double mean, variance = residual_variance(bins, term, c, &mean);
    return MSF_MAX(0, variance) + mean * mean;
}

double msf_nrmse(const msfreq_bins *bins, const msfreq_model *model)
{
    double lowest = INFINITY, highest = -INFINITY;
    for (size_t i = 0; i < bins->length; i++) {
        lowest = fmin(lowest, bins->at[i].y);
        highest = fmax(highest, bins->at[i].y);
    }
    return sqrt(msf_mean_square_error(bins, model->series.term, model->series.c)) /
           (highest > lowest ? highest - lowest : 1);
}

bool msf_regress(const msfreq_bins *bins, unsigned places, double *c)
{
    msf_regression regression;
    msf_regression_start(&regression, (size_t)__builtin_popcount(places));
    for (const msf_bin *bin = bins->at; bin < bins->at + bins->length; bin++) {
        const double z = bin->z, features[MSF_COEFFICIENTS] = {1, z, z * z, z * z * z, bin->x};
        double row[MSF_COEFFICIENTS], target = bin->y;
        for (size_t place = 0, used = 0; place < MSF_COEFFICIENTS; place++) {
            if (places & MSF_BIT(place))
                row[used++] = features[place];
            else
                target -= c[place] * features[place];
        }
        msf_regression_add(&regression, row, target);
    }
    double solution[MSF_COEFFICIENTS];
    const bool determined = msf_regression_solve(&regression, solution);
    for (size_t place = 0, used = 0; place < MSF_COEFFICIENTS; place++)
        if (places & MSF_BIT(place))
            c[place] = solution[used++];
    return determined;
}

static void fit_log_polynomial(const msfreq_bins *bins, msfreq_family family, double *c,
                               msf_remark *remark)
{
    const unsigned places = msf_family_of(family)->free_places | MSF_BIT(MSF_B0);
    bool determined = msf_regress(bins, places, c);
    if (c[MSF_BE] > 0) {
        c[MSF_BE] = 0;
        determined = msf_regress(bins, places & ~MSF_BIT(MSF_BE), c);
        *remark = MSF_NO_CUT_OFF;
    }
    if (family == MSFREQ_LOG_NORMAL && c[MSF_B2] >= 0)
        *remark = (msf_remark){MSFREQ_FIT_ON_BOUNDARY,
                               "past the boundary b2 = 0: it bends upwards, as no log-normal does"};
    if (!determined)
        *remark = (msf_remark){MSFREQ_FIT_UNIDENTIFIED,
                               "the bins do not determine every coefficient; the rest are 0"};
}

typedef struct binned_family {
    const msfreq_bins *bins;
    const msf_term *term;
} binned_family;

/* The best b0 for a shape is its mean residual, so the search leaves it out. */
static double shape_cost(const void *context, const double *c)
{
    const binned_family *self = context;
    double mean;
    return residual_variance(self->bins, self->term, c, &mean);
}

static msfreq_status fit_by_search(const msf_problem *problem, const msfreq_bins *bins, double *c,
                                   msf_remark *remark, msfreq_error *error)
{
    const msf_family *family = msf_family_of(problem->family);
    const binned_family context = {bins, family->term};
    const double low = bins->at[0].z, width = bins->at[bins->length - 1].z - low;
    const msf_frame frame = {(double)problem->xmin, low + width / 4, width / 4, true};
    const msf_quest quest = {family->search, frame, shape_cost, &context};
    MSF_TRY(msf_quest_solve(&quest, problem->guess, c, remark, error));
    double mean;
    residual_variance(bins, family->term, c, &mean);
    c[MSF_B0] = mean;
    return MSFREQ_OK;
}

static msfreq_status fit_bins(const msf_problem *problem, const msfreq_bins *bins,
                              msf_estimate *estimate, msfreq_error *error)
{
    const msfreq_fitter *fitter = problem->fitter;
    const msf_family *family = msf_family_of(problem->family);
    if (bins->length <= msf_family_freedom(family))
        return MSF_FAIL(error, MSFREQ_ERROR_TOO_FEW,
                        "too few bins: %s needs %zu, and the data fill %zu; lower tau, or fit by "
                        "likelihood",
                        family->name, msf_family_freedom(family) + 1, bins->length);
    double c[MSF_COEFFICIENTS] = {0};
    if (family->search)
        MSF_TRY(fit_by_search(problem, bins, c, &estimate->remark, error));
    else
        fit_log_polynomial(bins, problem->family, c, &estimate->remark);
    if (problem->family == MSFREQ_CUBIC_CUT_OFF && fitter->constrained && !fitter->paper)
        MSF_TRY(msf_constrain_theta(problem, bins, c, &estimate->remark, error));
    msf_model_start(&estimate->model, problem->family, c, problem->xmin, fitter->xmax);
    return MSFREQ_OK;
}

msfreq_status msf_least_squares(const msf_problem *problem, msf_estimate *estimate,
                                msfreq_error *error)
{
    msfreq_bins *bins;
    MSF_TRY(msf_fitter_bin(problem->fitter, problem->table, &bins, error));
    msfreq_status status = fit_bins(problem, bins, estimate, error);
    msfreq_bins_free(bins);
    return status;
}
