/* How values were rounded when they were recorded, and which true values each stands for. */
#ifndef MSF_ROUNDING_H
#define MSF_ROUNDING_H

#include "model/model.h"

typedef enum msf_direction {
    MSF_TO_NEAREST,
    MSF_DOWN,
    MSF_UP,
    MSF_DIRECTIONS
} msf_direction;

typedef struct msf_rounding {
    double step;   /* all values are a whole number of these from `origin`, or it is 0 */
    double origin; /* 0, half a step, or for a geometric grid one of its values */
    /* Below this, the heaps at 5 and 10 were taken from 3 to 14, and so on in each decade. */
    double fives_below;
    int digits; /* none has more significant digits; 0 if that adds nothing to the step */
    /* 0, or a bit for each first digit of a ladder such as 1, 5, 10, 50, which skips the others. */
    unsigned rungs;
    msf_direction direction;
    /* The step is in the logarithm, as for energies that were worked out from magnitudes. */
    bool geometric;
    bool whole;  /* the true values are whole numbers */
    bool heaped; /* only some values were rounded, and the others lie between */
} msf_rounding;

/* The true values from `low` to below `high` are recorded as `value`. */
typedef struct msf_notch {
    double low, value, high;
} msf_notch;

/* Finds no rounding in a table without ties. The direction is the usual one for the grid. */
msf_rounding msf_find_rounding(msf_table table);

static inline bool msf_is_rounded(msf_rounding rounding)
{
    return rounding.step > 0 || rounding.digits > 0;
}

/* The bias of a fit that starts at a row of ties, in standard errors, is about their number over
 * twice the root of the number of items. */
static inline bool msf_ties_matter(double ties, double items)
{
    return 4 * ties * ties >= items;
}

/* The distance between recorded values around `value`, or 0 if they are exact. */
double msf_rounding_step(msf_rounding rounding, double value);

/* From 1 to 10, since it is rounded. */
int msf_first_digit(double value);

/* The notch of the point of the grid that is nearest to `value`, other than 0. There must be some
 * rounding. */
msf_notch msf_notch_at(msf_rounding rounding, double value);

/* How many of the first rows have notches that end by `edge`. */
size_t msf_rows_ending_by(msf_rounding rounding, msf_table table, double edge);

/* The true values that are recorded within `range`, where `table` has its rows. */
msf_range msf_unrounded_range(msf_rounding rounding, msf_table table, msf_range range);

/* To the nearest. */
void msf_round_ascending(msf_rounding rounding, double *values, size_t length);

#endif
