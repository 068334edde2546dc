/* The likeliest kernel if nothing but its degree sets an item's rate. It takes one pass. */
#ifndef MSF_DEGREE_ALONE_H
#define MSF_DEGREE_ALONE_H

#include "attach/measure/exposure.h"
#include "attach/measure/kernel.h"

/* Start one as {}, and release it even after a failure. */
typedef struct msf_degree_alone {
    msf_exposure exposure;
    double logs[MSF_LEVELS]; /* of each level's central degree */
    size_t bin_of[MSF_LEVELS];
    double *weights; /* era by era, each bin's sum of e_j j^a */
} msf_degree_alone;

/* Sets the kernel's attachments, its first explanation, and the ranges of its bins. */
msfreq_status msf_degree_alone_fit(msf_degree_alone *self, const msf_history *history,
                                   const msf_progress *progress, msfreq_kernel *kernel,
                                   msfreq_error *error);

/* Sets the bins' ranges and attachments again, once the exposure's hits have been changed. */
void msf_degree_alone_cut_bins(msf_degree_alone *self, msfreq_kernel *kernel);

/* Finds the factor by which each bin departs from j^a, and sets the bins' information. */
msfreq_status msf_degree_alone_free_bins(msf_degree_alone *self, const msf_progress *progress,
                                         msfreq_kernel *kernel, double *factors,
                                         msfreq_error *error);

void msf_degree_alone_release(msf_degree_alone *self);

#endif
