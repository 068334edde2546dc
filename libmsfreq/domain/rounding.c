#include "domain/rounding.h"

#include "base/memory.h"

#include <float.h>
#include <math.h>

enum {
    MOST_DIGITS = 7,
    MOST_STEPS_IN_GAP = 1000, /* between the two closest values */
    FEWEST_FOR_PATTERN = 8    /* fewer values could lie on an unusual grid by chance */
};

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

msf_rounding msf_find_rounding(msf_table table)
{
    table = msf_table_exact(table);
    if (msf_table_items(table) == table.rows)
        return (msf_rounding){};
    const double log_step = common_log_step(table);
    if (log_step > 0)
        return (msf_rounding){log_step, msf_table_value(table, 0), .geometric = true};
    const double step = common_step(table);
    if (step > 0 && are_odd_multiples(table, step))
        return (msf_rounding){.step = 2 * step, .origin = step};
    const int digits = most_digits(table);
    const double coarsest = last_digit(msf_table_value(table, table.rows - 1), digits);
    return (msf_rounding){.step = step, .digits = coarsest > 1.001 * step ? digits : 0};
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

msf_notch msf_notch_at(msf_rounding rounding, double value)
{
    const double origin = rounding.origin;
    if (rounding.geometric) {
        const double step = rounding.step, half = exp(step / 2);
        value = origin * exp(round(log(value / origin) / step) * step);
        return (msf_notch){value / half, value, value * half};
    }
    const double step = msf_rounding_step(rounding, value);
    value = origin + fmax(round((value - origin) / step), origin == 0) * step;
    /* No model can start at 0, where the notch of a first midpoint does. */
    const double low =
        fmax(value - msf_rounding_step(rounding, value * (1 - 1e-9)) / 2, value / 1000);
    return (msf_notch){tidy(low), tidy(value),
                       tidy(value + msf_rounding_step(rounding, value) / 2)};
}

msf_range msf_unrounded_range(msf_rounding rounding, msf_table table, msf_range range)
{
    const double xmin = msf_key_value(range.real, range.first),
                 xmax = msf_key_value(range.real, range.last);
    const msf_notch first = msf_notch_at(rounding, xmin);
    const bool has_first = first.value >= xmin || msf_table_value(table, 0) < first.high;
    range.first = msf_key_from(range.real, has_first ? first.low : first.high);
    if (isfinite(xmax)) {
        const msf_notch last = msf_notch_at(rounding, xmax);
        const bool has_last =
            last.value <= xmax || msf_table_value(table, table.rows - 1) > last.low;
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
        if (values[i] >= end)
            return;
        for (; i < length && values[i] < end; i++)
            values[i] = (double)(int64_t)(values[i] * per_step + shift) * step + rounding.origin;
    }
}
