/**
 * msfreq_scan - the KS distance and the parameters against xmin
 *
 * A scan holds the fit from every candidate for `xmin`, in ascending order. It shows whether the
 * choice of a search is a clear minimum, and whether the parameters are steady around it.
 */
#ifndef MSFREQ_SCAN_H
#define MSFREQ_SCAN_H

#include "fitter.h"

typedef struct msfreq_scan msfreq_scan;

/**
 * Fits `family` from each degree in the fitter's search range or, if it has none, from each degree
 * in the data. Degrees that leave too little to fit are left out. It costs more than a search,
 * which need not finish a distance that cannot win.
 */
MSFREQ_API msfreq_status msfreq_fitter_scan(const msfreq_fitter *fitter,
                                            const msfreq_dataset *dataset, msfreq_family family,
                                            msfreq_scan **scan, msfreq_error *error);

/** Releases `scan`. */
MSFREQ_API void msfreq_scan_free(msfreq_scan *scan);

/** Returns the number of candidates. */
MSFREQ_API uint64_t msfreq_scan_length(const msfreq_scan *scan);

/** Copies each candidate and its KS distance. Either array may be NULL. */
MSFREQ_API msfreq_status msfreq_scan_distances(const msfreq_scan *scan, uint64_t *xmins,
                                               double *distances, uint64_t capacity,
                                               msfreq_error *error);

/**
 * Copies the parameter called `name` for each candidate; NaN where that fit has none. "xmin" gives
 * the candidates themselves, and is the only way to have real ones.
 */
MSFREQ_API msfreq_status msfreq_scan_parameter(const msfreq_scan *scan, const char *name,
                                               double *values, uint64_t capacity,
                                               msfreq_error *error);

#endif
