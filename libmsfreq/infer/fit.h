/* A finished fit: an estimate, with its errors. */
#ifndef MSF_FIT_H
#define MSF_FIT_H

#include "estimate/covariance.h"

struct msfreq_fit {
    msfreq_model model;
    msf_remark remark;
    msfreq_method method;
    uint64_t items, size, max_degree; /* of the data in the range */
    double nrmse, ks, log_likelihood;
    bool has_covariance;
    msf_covariance covariance; /* for one item */
};

/* Where a fit to `table` starts: as set, or as a search finds. */
msfreq_status msf_find_xmin(const msfreq_fitter *fitter, msf_table table, msfreq_family family,
                            uint64_t *xmin, msfreq_error *error);

/* Fits the rows of `table` from `xmin` to the fitter's xmax. */
msfreq_status msf_fit_from(const msfreq_fitter *fitter, msf_table table, msfreq_family family,
                           uint64_t xmin, msfreq_fit *fit, msfreq_error *error);

/* All of msfreq_fitter_fit, into the caller's storage. */
msfreq_status msf_fit(const msfreq_fitter *fitter, const msfreq_dataset *dataset,
                      msfreq_family family, msfreq_fit *fit, msfreq_error *error);

#endif
