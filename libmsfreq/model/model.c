#include "model/model.h"

#include "base/memory.h"
#include "numeric/special.h"
#include "numeric/vector_math.h"

#include <inttypes.h>
#include <math.h>

/* A logarithm of this size is rounded to 1e-6. */
static constexpr double LARGEST_LOG_MASS = 5e9;

void msf_range_place(msf_range range, const uint64_t *keys, size_t length, double *x, double *z)
{
    if (!range.real) {
        msf_place_degrees(keys, length, x, z);
        return;
    }
    for (size_t i = 0; i < length; i++)
        x[i] = msf_range_x(range, keys[i]);
    msf_log_all(x, length, z);
}

void msf_model_set(msfreq_model *model, const msf_family *family, msf_range range, const double *c,
                   size_t length)
{
    model->family = family;
    model->real = range.real;
    model->xmin = range.first;
    model->xmax = range.last;
    model->log_mass = model->log_moment = NAN;
    model->length = length;
    memcpy(model->c, c, length * sizeof *c);
    if (!family->pieces)
        msf_series_prepare(&model->series, family->term, c, 0, msf_range_unit(range));
}

void msf_model_start(msfreq_model *model, const msf_family *family, msf_range range,
                     const double *c, size_t length)
{
    msf_model_set(model, family, range, c, length);
    model->log_mass = msf_model_log_sum(model, range.first, range.last);
}

static size_t piece_index(const msfreq_model *model, double z)
{
    const msf_pieces *pieces = model->family->pieces;
    return pieces ? pieces->find(model->c, model->length, z) : 0;
}

/* A family without pieces is all one. */
static msf_curve_piece piece_of(const msfreq_model *model, size_t index)
{
    if (model->family->pieces)
        return model->family->pieces->get(model->c, model->length, index);
    msf_curve_piece whole = {.end = INFINITY};
    memcpy(whole.c, model->c, sizeof whole.c);
    return whole;
}

/* The series engine needs smooth terms, so each piece is summed by itself. */
static double log_sum_of_pieces(const msfreq_model *model, double power, uint64_t first,
                                uint64_t last)
{
    const msf_range range = msf_model_range(model);
    const double unit = msf_range_unit(range);
    double log_sum = -INFINITY;
    for (size_t index = piece_index(model, log(msf_range_x(range, first))); first <= last;
         index++) {
        const msf_curve_piece piece = piece_of(model, index);
        const uint64_t end =
            MSF_MIN(msf_key_up_to(range.real, exp(piece.end) * (range.real ? unit : 1)), last);
        msf_series series;
        msf_series_prepare(&series, model->family->term, piece.c, power, unit);
        log_sum = msf_log_add(log_sum, piece.offset + msf_series_log_sum(&series, first, end));
        if (end == last)
            break;
        first = MSF_MAX(first, end + !range.real);
    }
    return log_sum;
}

double msf_model_log_sum(const msfreq_model *model, uint64_t first, uint64_t last)
{
    return model->family->pieces ? log_sum_of_pieces(model, 0, first, last)
                                 : msf_series_log_sum(&model->series, first, last);
}

void msf_model_find_moment(msfreq_model *model)
{
    model->log_moment = log_sum_of_pieces(model, 1, model->xmin, model->xmax);
}

void msf_model_log_values(const msfreq_model *model, const double *x, const double *z,
                          size_t length, double *results)
{
    const msf_term *term = model->family->term;
    if (!model->family->pieces) {
        term->log_values(model->c, x, z, length, results);
        return;
    }
    for (size_t start = 0, end; start < length; start = end) {
        const size_t index = piece_index(model, z[start]);
        const msf_curve_piece piece = piece_of(model, index);
        for (end = start + 1; end < length && piece_index(model, z[end]) == index; end++)
            continue;
        term->log_values(piece.c, x + start, z + start, end - start, results + start);
        for (size_t i = start; i < end; i++)
            results[i] += piece.offset;
    }
}

void msf_model_log_shapes(const msfreq_model *model, const uint64_t *degrees, size_t length,
                          double *results)
{
    for (size_t start = 0; start < length; start += MSF_BATCH) {
        const size_t count = MSF_MIN(length - start, MSF_BATCH);
        double x[MSF_BATCH], z[MSF_BATCH];
        msf_range_place(msf_model_range(model), degrees + start, count, x, z);
        msf_model_log_values(model, x, z, count, results + start);
    }
}

double msf_model_log_shape(const msfreq_model *model, uint64_t degree)
{
    double x = msf_range_x(msf_model_range(model), degree), z = log(x), log_shape;
    msf_model_log_values(model, &x, &z, 1, &log_shape);
    return log_shape;
}

double msf_model_next_turn(const msfreq_model *model, double power, double z)
{
    const msf_curve_piece piece = piece_of(model, piece_index(model, z));
    double turns[MSF_MAX_TURNS];
    const size_t count = model->family->term->turns(piece.c, power, turns);
    for (size_t i = 0; i < count; i++)
        if (turns[i] > z)
            return fmin(turns[i], piece.end);
    return piece.end;
}

size_t msf_model_freedom(const msfreq_model *model)
{
    const msf_pieces *pieces = model->family->pieces;
    return pieces ? pieces->freedom(model->length) : msf_family_freedom(model->family);
}

msfreq_status msf_model_check_precision(const msfreq_model *model, msfreq_error *error)
{
    if ((model->log_mass == INFINITY || fabs(model->log_mass) < LARGEST_LOG_MASS) &&
        model->log_moment != -INFINITY)
        return MSFREQ_OK;
    return MSF_FAIL(error, MSFREQ_ERROR_NUMERIC,
                    "this %s is too steep or too narrow to normalise in double precision",
                    model->family->name);
}

msfreq_status msf_model_require_mass(const msfreq_model *model, msfreq_error *error)
{
    if (isfinite(model->log_mass))
        return MSFREQ_OK;
    return MSF_FAIL(error, MSFREQ_ERROR_DIVERGES,
                    "this %s has no probabilities, because its sum diverges; give it an xmax",
                    model->family->name);
}

msfreq_status msf_model_require_theta(const msfreq_model *model, msfreq_error *error)
{
    MSF_REQUIRE(!model->real, "a model of real values has no frequencies or attachment rule, since "
                              "they would depend on the unit");
    if (isfinite(model->log_moment))
        return MSFREQ_OK;
    return MSF_FAIL(error, MSFREQ_ERROR_DIVERGES,
                    "this %s has no frequencies or attachment rule, because theta, the sum of its "
                    "degrees, diverges",
                    model->family->name);
}

msfreq_status msf_model_require_whole(const msfreq_model *model, const char *instead,
                                      msfreq_error *error)
{
    MSF_REQUIRE(!model->real, "this %s is of real values, so call %s", model->family->name,
                instead);
    return MSFREQ_OK;
}

static msfreq_status check_coefficients(const msf_family *family, const double *c, size_t length,
                                        msfreq_error *error)
{
    MSF_REQUIRE(family->pieces || length == MSF_COEFFICIENTS,
                "a model has %d coefficients, not %zu", MSF_COEFFICIENTS, length);
    bool is_valid = length >= MSF_COEFFICIENTS && family->admits(c) &&
                    (!family->pieces || family->pieces->is_valid(c, length));
    for (size_t place = 0; is_valid && place < length; place++)
        is_valid = fabs(c[place]) < 1e100;
    MSF_REQUIRE(is_valid, "%s needs %s", family->name, family->requirement);
    for (unsigned place = MSF_B1; place < MSF_COEFFICIENTS; place++)
        MSF_REQUIRE(c[place] == 0 || (family->free_places & MSF_BIT(place)),
                    "coefficient %u of %s must be 0, not %g", place, family->name, c[place]);
    return MSFREQ_OK;
}

msfreq_status msf_model_new(const msf_family *family, msf_range range, const double *c,
                            size_t length, msfreq_model **model, msfreq_error *error)
{
    MSF_REQUIRE(!range.real || family->rescale,
                "%s has no density, so it is only for whole numbers", family->name);
    MSF_REQUIRE(!range.real || (isnormal(msf_range_unit(range)) && range.first < range.last),
                "a real model's range must have 0 < xmin < xmax");
    MSF_REQUIRE(range.first >= 1 && range.first <= range.last,
                "a model's range must have 1 <= xmin <= xmax, not %" PRIu64 " and %" PRIu64,
                range.first, range.last);
    MSF_TRY(check_coefficients(family, c, length, error));
    msfreq_model made;
    msf_model_start(&made, family, range, c, length);
    msf_model_find_moment(&made);
    MSF_TRY(msf_model_check_precision(&made, error));
    *model = malloc(sizeof made);
    if (!*model)
        return MSF_NO_MEMORY(error);
    **model = made;
    return MSFREQ_OK;
}
