/* Ways in which people record a true value. */
#ifndef RECORDINGS_H
#define RECORDINGS_H

#include <math.h>

static inline double to_tenths(double value)
{
    return round(10 * value) / 10;
}

static inline double to_whole(double value)
{
    return round(value);
}

static inline double to_midpoint(double value)
{
    return floor(value) + 0.5;
}

static inline double to_digits(double value, int digits)
{
    const double step = pow(10, floor(log10(value)) + 1 - digits);
    return round(value / step) * step;
}

static inline double to_one_digit(double value)
{
    return to_digits(value, 1);
}

static inline double to_two_digits(double value)
{
    return to_digits(value, 2);
}

static inline double first_place(double value)
{
    return pow(10, floor(log10(value)));
}

static inline double down_to_one_digit(double value)
{
    return floor(value / first_place(value)) * first_place(value);
}

static inline double down_to_two_digits(double value)
{
    return floor(10 * value / first_place(value)) * first_place(value) / 10;
}

static inline double up_to_one_digit(double value)
{
    return ceil(value / first_place(value)) * first_place(value);
}

static inline double down_to_ladder(double value)
{
    return first_place(value) * (value < 5 * first_place(value) ? 1 : 5);
}

/* The far digits of a value decide how carefully it is recorded. */
static inline double to_mixed_precision(double value)
{
    const double chance = fmod(1e6 * value, 1);
    return chance < 0.3 ? to_one_digit(value) : chance < 0.5 ? to_two_digits(value) : value;
}

static inline double partly_to_fifties(double value)
{
    return value > 25 && fmod(1e6 * value, 1) < 0.4 ? 50 * round(value / 50) : value;
}

/* The energy of an earthquake whose magnitude is given in tenths. */
static inline double to_energy(double value)
{
    return to_digits(pow(10, 1.5 * to_tenths(log10(value) / 1.5)), 4);
}

#endif
