#include "base/memory.h"
#include "model/cells.h"

#include <math.h>

/* A probability that came from the CDF must lead back to its degree, despite rounding. */
static constexpr double LEEWAY = 1e-12;

/* Works in whichever tail is the smaller, where the probability has all its digits. */
typedef struct target {
    bool is_upper;
    double tail;
} target;

/* How far the CDF at `degree`, which is in `cell`, is past the target. */
static double surplus(const msfreq_model *model, const msf_cell *cell, target aim, uint64_t degree)
{
    double part = aim.is_upper ? 0 : cell->mass;
    if (degree < cell->last)
        part = exp(msf_model_log_sum(model, aim.is_upper ? degree + 1 : cell->first,
                                     aim.is_upper ? cell->last : degree) -
                   model->log_mass);
    return aim.is_upper ? aim.tail - (cell->above + part) : cell->below + part - aim.tail;
}

/* Newton's method on whole numbers, within a bracket that falls back on halving. */
static uint64_t search_cell(const msfreq_model *model, const msf_cell *cell, target aim)
{
    uint64_t low = cell->first, high = cell->last;
    double guess =
        (double)high - surplus(model, cell, aim, high) / cell->mass * (double)(high - low);
    for (int step = 0; low < high; step++) {
        uint64_t degree = low + (high - low) / 2;
        if (step < 8 && guess > (double)low - 2 && guess < (double)high)
            degree = MSF_MIN(MSF_MAX((uint64_t)fmax(guess, 1), low), high - 1);
        const double over = surplus(model, cell, aim, degree);
        const double mass = exp(msf_model_log_shape(model, degree) - model->log_mass);
        if (over >= 0)
            high = degree;
        if (over < mass)
            low = degree + (over < 0);
        guess = ceil((double)degree - over / mass);
    }
    return high;
}

static msfreq_status find_quantile(const msf_cells *cells, double probability, uint64_t *degree,
                                   msfreq_error *error)
{
    const msfreq_model *model = cells->model;
    const target aim = probability > 0.5 ? (target){true, (1 - probability) * (1 + LEEWAY) + 1e-15}
                                         : (target){false, probability * (1 - LEEWAY)};
    size_t low = 0, high = cells->length;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (surplus(model, &cells->at[middle], aim, cells->at[middle].last) >= 0)
            high = middle;
        else
            low = middle + 1;
    }
    if (low == cells->length || (probability == 1 && model->xmax == MSF_UNBOUNDED))
        return MSF_FAIL(error, MSFREQ_ERROR_OVERFLOW,
                        "the %.15g quantile of this %s does not fit in 64 bits", probability,
                        model->family->name);
    *degree = probability == 0   ? model->xmin
              : probability == 1 ? model->xmax
                                 : search_cell(model, &cells->at[low], aim);
    return MSFREQ_OK;
}

msfreq_status msfreq_model_quantiles(const msfreq_model *model, const double *probabilities,
                                     uint64_t length, uint64_t *degrees, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(model);
    MSF_REQUIRE_ARRAY(probabilities, length);
    MSF_REQUIRE_ARRAY(degrees, length);
    for (size_t i = 0; i < length; i++)
        MSF_REQUIRE(probabilities[i] >= 0 && probabilities[i] <= 1,
                    "a probability must be from 0 to 1, not %g", probabilities[i]);
    MSF_TRY(msf_model_require_whole(model, "msfreq_model_quantiles_real", error));
    msf_cells cells;
    msfreq_status status = msf_cells_cut(&cells, model, fmin((double)length, 1e5), false, error);
    for (size_t i = 0; i < length && status == MSFREQ_OK; i++)
        status = find_quantile(&cells, probabilities[i], &degrees[i], error);
    msf_cells_release(&cells);
    return status;
}
