#include "plot/axis.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

axis empty_axis(bool is_logarithmic)
{
    return (axis){.is_logarithmic = is_logarithmic, .low = INFINITY, .high = -INFINITY};
}

void include_value(axis *self, double value)
{
    const double scaled = self->is_logarithmic ? log10(value) : value;
    if (isfinite(scaled)) {
        self->low = fmin(self->low, scaled);
        self->high = fmax(self->high, scaled);
    }
}

double place_on(const axis *self, double value)
{
    const double scaled = self->is_logarithmic ? log10(fmax(value, 0)) : value;
    return fmin(fmax((scaled - self->low) / (self->high - self->low), -20), 20);
}

/* Returns where to write the label of the new tick, or NULL if it is off the axis. */
static char *add_tick(axis *self, double value)
{
    const double place = place_on(self, value);
    if (place < 0 || place > 1 || self->tick_count == MOST_TICKS)
        return nullptr;
    self->ticks[self->tick_count] = (tick){.place = place};
    return self->ticks[self->tick_count++].label;
}

static void label_plainly(char *label, double value)
{
    snprintf(label, LABEL_LENGTH, "%s%.9g", value < 0 ? "−" : "", fabs(value));
}

/* Round numbers, about `wanted` of them. */
static void add_even_ticks(axis *self, double low, double high, double wanted)
{
    const double rough = (high - low) / wanted, unit = pow(10, floor(log10(rough)));
    const double step = unit * (rough > 5 * unit ? 10 : rough > 2 * unit ? 5 : 2);
    for (int i = 0; i <= wanted + 1; i++) {
        const double value = (floor(low / step) + i) * step;
        char *label = add_tick(self, value);
        if (label)
            label_plainly(label, value);
    }
}

/* A short axis has too few powers of ten, so it labels 2 and 5 as well, as plain numbers. */
static void add_decade_ticks(axis *self)
{
    const double decades = self->high - self->low;
    const int stride = (int)ceil(decades / 9);
    for (int power = (int)floor(self->low); power <= self->high; power++) {
        for (int digit = 1; digit <= (decades <= 9 ? 9 : 1); digit++) {
            const double value = digit * pow(10, power);
            char *label = add_tick(self, value);
            if (label && decades < 2 && 10 % digit == 0)
                label_plainly(label, value);
            else if (label && digit == 1 && power % stride == 0)
                snprintf(label, LABEL_LENGTH, "10^{%s%d}", power < 0 ? "−" : "", abs(power));
        }
    }
}

void finish_axis(axis *self)
{
    if (!(self->high >= self->low))
        self->low = self->high = 0;
    const double span = self->high - self->low;
    const double margin = span > 1e-7 ? 0.04 * span : 0.5;
    self->low -= margin;
    self->high += margin;
    if (!self->is_logarithmic)
        add_even_ticks(self, self->low, self->high, 8);
    else if (self->high - self->low < 1)
        add_even_ticks(self, pow(10, self->low), pow(10, self->high), 6);
    else
        add_decade_ticks(self);
}
