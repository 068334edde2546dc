#include "growth/rates.h"

#include "base/memory.h"

#include <math.h>

enum {
    POINTS = 7, /* the four nodes of a piece, and a check between each two */
    WIDEST_SPACING = 1 << 30
};

/* A run would need some 10^14 links to notice an error of this relative size. */
static constexpr double TOLERANCE = 1e-7;

/* These leave room to add up the rates of 10^12 items. */
static constexpr double LARGEST_RATE = 1e200;
static constexpr double SMALLEST_RATE = 1e-200;

bool msf_rates_reserve(msf_rates *rates, size_t degrees)
{
    return msf_reserve(&rates->pieces, &rates->capacity, rates->length + degrees,
                       sizeof *rates->pieces);
}

static void model_rates(const msfreq_model *model, const uint64_t *degrees, size_t length,
                        double *rates)
{
    double log_shapes[POINTS];
    msf_model_accumulate(model, degrees, length, true, log_shapes, rates);
    for (size_t i = 0; i < length; i++) {
        const double rate = exp(rates[i] - log_shapes[i]);
        rates[i] = rate >= SMALLEST_RATE ? MSF_MIN(rate, LARGEST_RATE) : 0;
    }
}

static void exact_rates(const msf_rule *rule, const uint64_t *degrees, size_t length, double *rates)
{
    if (rule->kind == MSF_MODEL_RULE) {
        model_rates(&rule->model, degrees, length, rates);
        return;
    }
    for (size_t i = 0; i < length; i++)
        rates[i] =
            degrees[i] ? rule->scale * pow((double)degrees[i], rule->power) + rule->offset : 0;
}

static bool fit_piece(const msf_rule *rule, uint64_t first, uint64_t spacing, msf_piece *piece)
{
    const uint64_t end = rule->kind == MSF_MODEL_RULE ? rule->model.xmax : UINT64_MAX;
    if (end - first <= (POINTS - 1) * spacing)
        return false;
    uint64_t degrees[POINTS];
    double y[POINTS];
    for (size_t i = 0; i < POINTS; i++)
        degrees[i] = first + i * spacing;
    exact_rates(rule, degrees, POINTS, y);
    *piece = (msf_piece){first,
                         degrees[POINTS - 1],
                         0.5 / (double)spacing,
                         {y[0], y[2] - y[0], ((y[4] - y[2]) - (y[2] - y[0])) / 2,
                          ((y[6] - y[0]) - 3 * (y[4] - y[2])) / 6}};
    for (size_t i = 1; i < POINTS; i++)
        if (!(fabs(msf_piece_rate(piece, degrees[i]) - y[i]) <= TOLERANCE / 2 * y[i]))
            return false;
    return true;
}

static msf_piece make_piece(const msf_rule *rule, uint64_t first, uint64_t last_spacing)
{
    msf_piece piece;
    if (rule->kind == MSF_TABLE_RULE)
        return (msf_piece){
            first, first < rule->table_length ? first : UINT64_MAX, 0, {rule->table[first - 1]}};
    for (uint64_t spacing = MSF_MIN(2 * last_spacing + 1, WIDEST_SPACING); spacing; spacing /= 2)
        if (fit_piece(rule, first, spacing, &piece))
            return piece;
    piece = (msf_piece){.first = first, .last = first};
    exact_rates(rule, &first, 1, piece.differences);
    return piece;
}

void msf_rates_extend(msf_rates *rates)
{
    msf_piece *next = &rates->pieces[rates->length++];
    *next = next == rates->pieces ? make_piece(rates->rule, rates->lowest_degree, 0)
                                  : make_piece(rates->rule, next[-1].last + 1,
                                               (next[-1].last - next[-1].first) / (POINTS - 1));
}
