/* The fitter's settings. */
#ifndef MSF_FITTER_H
#define MSF_FITTER_H

#include "base/progress.h"
#include "data/bins.h"

struct msfreq_fitter {
    msfreq_method method;
    msfreq_binner binner;
    bool constrained, paper;
    bool searches;               /* for xmin, from `xmin` to `highest_xmin` */
    uint64_t xmin, highest_xmin; /* an xmin of 0 is the smallest degree */
    uint64_t xmax;
    uint64_t seed;
    uint32_t threads;
    msf_progress progress;
};

/* The bins that the fitter's settings make of `table`. */
msfreq_status msf_fitter_bin(const msfreq_fitter *fitter, msf_table table, msfreq_bins **bins,
                             msfreq_error *error);

/* Checks that the settings suit each other and the families, and copies them with the method
 * chosen. Everything else in this folder takes such a copy. */
msfreq_status msf_fitter_settle(const msfreq_fitter *fitter, const msfreq_family *families,
                                uint64_t length, msfreq_fitter *settled, msfreq_error *error);

#endif
