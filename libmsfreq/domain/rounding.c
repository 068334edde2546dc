#include "domain/rounding.h"

#include "base/memory.h"

#include <float.h>
#include <math.h>

enum {
    MOST_DIGITS = 7,
    MOST_STEPS_IN_GAP = 1000, /* between the two closest values */
    FEWEST_FOR_PATTERN = 8    /* fewer values could lie on an unusual grid by chance */
};

static constexpr int FEWEST_ON_LADDER = 20; /* items, past its first factor of 10 */

/* The values of a geometric grid are printed to a few digits, so they may be this many steps off.
 */
static constexpr double GEOMETRIC_SLACK = 0.05;

/* Values that were once held in single precision have lost their last digits. */
static bool may_be_single(double value)
{
    return value < FLT_MAX && (double)(float)value == value;
}

static bool is_multiple(double value, double step)
{
    const double steps = value / step;
    const double lost = may_be_single(value) ? fmin(2 * FLT_EPSILON * steps, 0.01) : 0;
    return fabs(steps - round(steps)) < 1e-6 + 1e-12 * steps + lost;
}

static double last_digit(double value, int digits)
{
    return pow(10, floor(log10(value) + 1e-12) + 1 - digits);
}

/* A step that is very nearly a short decimal is that decimal. */
static double as_meant(double step)
{
    const double unit = last_digit(step, 2), steps = step / unit;
    return fabs(steps - round(steps)) < 1e-4 * steps ? round(steps) * unit : step;
}

/* Each value that fits gives the step more exactly, in time for the larger ones after it. */
static double refine_step(msf_table table, double step)
{
    for (size_t row = 0; row < table.rows; row++) {
        const double value = msf_table_value(table, row);
        if (value / step > 1e11)
            return row ? step : 0;
        if (!is_multiple(value, step) || round(value / step) == 0)
            return 0;
        step = value / round(value / step);
    }
    return step;
}

static double common_step(msf_table table)
{
    double gap = msf_table_value(table, 0);
    for (size_t row = 1; row < table.rows; row++)
        gap = fmin(gap, msf_table_value(table, row) - msf_table_value(table, row - 1));
    const double meant = as_meant(gap);
    if (refine_step(table, meant) > 0)
        return meant;
    double step = 0;
    for (int parts = 1; parts <= MOST_STEPS_IN_GAP && step == 0; parts++)
        step = refine_step(table, gap / parts);
    return step;
}

static int most_digits(msf_table table)
{
    int digits = 1;
    for (size_t row = 0; row < table.rows; row++)
        while (!is_multiple(msf_table_value(table, row),
                            last_digit(msf_table_value(table, row), digits)))
            if (++digits > MOST_DIGITS)
                return 0;
    return digits;
}

/* Over a narrow range, any even grid would pass for a geometric one. */
static double common_log_step(msf_table table)
{
    const double first = msf_table_value(table, 0);
    if (table.rows < FEWEST_FOR_PATTERN || msf_table_value(table, table.rows - 1) < 2 * first)
        return 0;
    double ratio = INFINITY;
    for (size_t row = 1; row < table.rows; row++)
        ratio = MSF_MIN(ratio, msf_table_value(table, row) / msf_table_value(table, row - 1));
    double step = log(ratio);
    for (size_t row = 1; row < table.rows; row++) {
        const double reach = log(msf_table_value(table, row) / first), steps = round(reach / step);
        if (!(fabs(reach / step - steps) < GEOMETRIC_SLACK && steps < 1e9))
            return 0;
        step = reach / steps;
    }
    return step;
}

/* As the midpoints of classes are. */
static bool are_odd_multiples(msf_table table, double step)
{
    for (size_t row = 0; row < table.rows; row++)
        if (is_multiple(msf_table_value(table, row), 2 * step))
            return false;
    return table.rows >= FEWEST_FOR_PATTERN;
}

int msf_first_digit(double value)
{
    return (int)fmin(fmax(round(value / last_digit(value, 1)), 1), 10);
}

/* For values of one significant digit. */
static unsigned ladder_rungs(msf_table table)
{
    static const unsigned LADDERS[] = {1 << 1, 1 << 1 | 1 << 3, 1 << 1 | 1 << 5,
                                       1 << 1 | 1 << 2 | 1 << 5};
    const double first = msf_table_value(table, 0);
    unsigned seen = 0;
    double further = 0;
    for (size_t row = 0; row < table.rows; row++) {
        seen |= 1U << MSF_MAX(msf_first_digit(msf_table_value(table, row)) % 10, 1);
        further += msf_table_value(table, row) > 9.9 * first ? (double)table.counts[row] : 0;
    }
    if (further < FEWEST_ON_LADDER * msf_one_item(table.kind) ||
        msf_table_value(table, table.rows - 1) < 99 * first)
        return 0;
    for (size_t i = 0; i < MSF_LENGTH(LADDERS); i++)
        if (seen == LADDERS[i])
            return seen;
    return 0;
}

msf_rounding msf_find_rounding(msf_table table)
{
    table = msf_table_exact(table);
    if (msf_table_items(table) == table.rows)
        return (msf_rounding){};
    const bool whole = !table.kind->real;
    const int digits = most_digits(table);
    const unsigned rungs = digits == 1 ? ladder_rungs(table) : 0;
    if (rungs) /* as in "5,000+ downloads" */
        return (msf_rounding){.digits = 1, .rungs = rungs, .direction = MSF_DOWN, .whole = whole};
    const double log_step = common_log_step(table);
    if (log_step > 0)
        return (msf_rounding){log_step, msf_table_value(table, 0), .geometric = true};
    const double step = common_step(table);
    if (step > 0 && are_odd_multiples(table, step))
        return (msf_rounding){.step = 2 * step, .origin = step};
    const double coarsest = last_digit(msf_table_value(table, table.rows - 1), digits);
    return (msf_rounding){
        .step = step, .digits = coarsest > 1.001 * step ? digits : 0, .whole = whole};
}

double msf_rounding_step(msf_rounding rounding, double value)
{
    if (rounding.geometric)
        return 2 * value * sinh(rounding.step / 2);
    return fmax(rounding.step, rounding.digits ? last_digit(value, rounding.digits) : 0);
}

/* Drops the error of arithmetic, so that an edge reads as the decimal that it is. */
static double tidy(double value)
{
    const double places = 13 - floor(log10(value)), scale = pow(10, fabs(places));
    if (!(fabs(places) <= 22))
        return value;
    return places > 0 ? round(value * scale) / scale : round(value / scale) * scale;
}

/* A point of a grid, and how far its neighbours are. */
typedef struct point {
    double value, below, above;
} point;

static point nearest_step(msf_rounding rounding, double value)
{
    const double origin = rounding.origin, step = msf_rounding_step(rounding, value);
    /* A value that is halfway goes up, despite the error of arithmetic. */
    value = origin + fmax(round((value - origin) / step + 1e-9), origin == 0) * step;
    return (point){value, msf_rounding_step(rounding, value * (1 - 1e-9)),
                   msf_rounding_step(rounding, value)};
}

/* The rung at or below a value, once that is rounded to one digit. */
static point rung_at(unsigned rungs, double value)
{
    const unsigned with_ten = rungs | 1U << 10;
    int digit = msf_first_digit(value);
    while (!(with_ten >> digit & 1))
        digit--;
    const double unit = last_digit(value, 1) * (digit == 10 ? 10 : 1);
    digit = digit == 10 ? 1 : digit;
    const unsigned lower = rungs & ((1U << digit) - 1);
    const double previous = lower ? 31 - __builtin_clz(lower) : (31 - __builtin_clz(rungs)) / 10.0;
    return (point){digit * unit, (digit - previous) * unit,
                   (1 + __builtin_ctz(with_ten >> (digit + 1))) * unit};
}

/* Joins the notches of one digit from which a heap at 5 or 10 was taken. */
static point widen_to_fives(point at)
{
    const int digit = msf_first_digit(at.value);
    const double unit = at.value / digit;
    if (digit == 1)
        return (point){at.value, fmax(at.below, unit / 2), at.above};
    return digit == 2  ? at
           : digit < 8 ? (point){5 * unit, 5 * unit, 5 * unit}
                       : (point){10 * unit, 5 * unit, 10 * unit};
}

msf_notch msf_notch_at(msf_rounding rounding, double value)
{
    if (rounding.geometric) {
        const double origin = rounding.origin, step = rounding.step, half = exp(step / 2);
        value = origin * exp(round(log(value / origin) / step) * step);
        return (msf_notch){value / half, value, value * half};
    }
    static const double SHARES_BELOW[] = {[MSF_TO_NEAREST] = 0.5, [MSF_DOWN] = 0, [MSF_UP] = 1};
    const double share = SHARES_BELOW[rounding.direction];
    point at = rounding.rungs ? rung_at(rounding.rungs, value) : nearest_step(rounding, value);
    if (at.value < rounding.fives_below)
        at = widen_to_fives(at);
    /* Rounded up in tens, 20 stands for the whole numbers from 11 to 20. */
    const double lift = rounding.whole && rounding.direction == MSF_UP ? 0.5 : 0;
    /* No model can start at 0, where a first notch may. */
    const double low = fmax(at.value - share * at.below + lift, at.value / 1000);
    return (msf_notch){tidy(low), tidy(at.value), tidy(at.value + (1 - share) * at.above + lift)};
}

static bool ends_by(msf_rounding rounding, double value, double edge)
{
    return msf_notch_at(rounding, value).high * (1 - 1e-12) <= edge;
}

/* The answer is usually small, so the search first doubles its reach. */
size_t msf_rows_ending_by(msf_rounding rounding, msf_table table, double edge)
{
    size_t rows = 0, stride = 1;
    for (bool is_growing = true; stride; stride = is_growing ? 2 * stride : stride / 2) {
        if (rows + stride <= table.rows &&
            ends_by(rounding, msf_table_value(table, rows + stride - 1), edge))
            rows += stride;
        else
            is_growing = false;
    }
    return rows;
}

msf_range msf_unrounded_range(msf_rounding rounding, msf_table table, msf_range range)
{
    const double xmin = msf_key_value(range.real, range.first),
                 xmax = msf_key_value(range.real, range.last);
    const msf_notch first = msf_notch_at(rounding, xmin);
    const bool has_first =
        first.value >= xmin || ends_by(rounding, msf_table_value(table, 0), first.high);
    range.first = msf_key_from(range.real, has_first ? first.low : first.high);
    if (isfinite(xmax)) {
        const msf_notch last = msf_notch_at(rounding, xmax);
        const bool has_last = last.value <= xmax ||
                              !ends_by(rounding, msf_table_value(table, table.rows - 1), last.low);
        range.last = msf_key_from(range.real, has_last ? last.high : last.low) - 1;
    }
    return range;
}

void msf_round_ascending(msf_rounding rounding, double *values, size_t length)
{
    for (size_t i = 0; msf_is_rounded(rounding) && i < length && isfinite(values[i]);) {
        if (rounding.geometric) {
            values[i] = msf_notch_at(rounding, values[i]).value;
            i++;
            continue;
        }
        /* The step changes only at a power of ten. */
        const double step = msf_rounding_step(rounding, values[i]), per_step = 1 / step;
        const double shift = 0.5 - rounding.origin * per_step;
        const double decade_end = rounding.digits ? last_digit(values[i], 0) : INFINITY;
        const double end = fmin(decade_end, step * 0x1p51);
        if (values[i] >= end || isinf(per_step))
            return;
        for (; i < length && values[i] < end; i++)
            values[i] = (double)(int64_t)(values[i] * per_step + shift) * step + rounding.origin;
    }
}
