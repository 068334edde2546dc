/* Values of mixed precision, in which some people's rounding has left heaps at round numbers. */
#ifndef MSF_HEAPS_H
#define MSF_HEAPS_H

#include "domain/rounding.h"

/* Whether there are several, and large enough to spoil a fit. */
bool msf_has_heaps(msf_table table);

/* A grid of one significant digit or coarser, on which a notch holds both a heap and the values
 * that it was taken from. */
msf_rounding msf_grid_of_heaps(msf_table table);

/* How far the count of a row is above those of both its neighbours. */
uint64_t msf_heap_height(msf_table table, size_t row);

#endif
