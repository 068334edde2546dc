/* The likelihood fit of a power law to each tail of a table, in closed form. It gives the same
 * answers as the series engine, a hundred times sooner, which a bootstrap of xmin needs. */
#ifndef MSF_POWER_TAIL_H
#define MSF_POWER_TAIL_H

#include "infer/ks.h"

typedef struct msf_power_table msf_power_table;

/* Returns NULL if memory runs out. Release it with free(). */
msf_power_table *msf_power_table_new(msf_table table, const double *tails);

/* Fits the rows from ks->first, and writes b1 = -α. Returns the KS distance, or NaN if α is beyond
 * double precision. */
double msf_power_tail_fit(const msf_power_table *table, msf_ks *ks, double *b1);

#endif
