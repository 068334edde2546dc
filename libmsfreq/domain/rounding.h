/* How real values were rounded when they were recorded. Ties alone put a table some way from any
 * density, so replicates must be rounded in the same way for their distances to compare. */
#ifndef MSF_ROUNDING_H
#define MSF_ROUNDING_H

#include "data/table.h"

typedef struct msf_rounding {
    double step; /* all values are multiples of this, or it is 0 */
    int digits;  /* none has more significant digits than this, or it is 0 */
} msf_rounding;

/* Finds no rounding in a table without ties. */
msf_rounding msf_find_rounding(msf_table table);

/* The distance between recorded values around `value`, or 0 if they are exact. */
double msf_rounding_step(msf_rounding rounding, double value);

#endif
