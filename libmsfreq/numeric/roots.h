/* Roots of a function of one variable. */
#ifndef MSF_ROOTS_H
#define MSF_ROOTS_H

#include <stddef.h>

/* Returns the function's value at `point`, and writes its derivative. */
typedef double (*msf_sloped_fn)(const void *context, double point, double *slope);

/* Finds, ascending, the sign changes of a function that is monotone between each pair of
 * neighbouring `knots`. Returns how many there are: at most knot_count - 1. */
size_t msf_find_roots(msf_sloped_fn function, const void *context, const double *knots,
                      size_t knot_count, double *roots);

#endif
