#include "domain/rounding.h"

#include <math.h>

enum {
    MOST_DIGITS = 7,
    MOST_STEPS_IN_GAP = 1000 /* between the two closest values */
};

static bool is_multiple(double value, double step)
{
    const double steps = value / step;
    return fabs(steps - round(steps)) < 1e-6 + 1e-12 * steps;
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
    double step = 0;
    for (int parts = 1; parts <= MOST_STEPS_IN_GAP && step == 0; parts++)
        step = refine_step(table, gap / parts);
    return step;
}

static double last_digit(double value, int digits)
{
    return pow(10, floor(log10(value) + 1e-12) + 1 - digits);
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

msf_rounding msf_find_rounding(msf_table table)
{
    table = msf_table_exact(table);
    if (msf_table_items(table) == table.rows)
        return (msf_rounding){0};
    return (msf_rounding){common_step(table), most_digits(table)};
}

double msf_rounding_step(msf_rounding rounding, double value)
{
    return fmax(rounding.step, rounding.digits ? last_digit(value, rounding.digits) : 0);
}
