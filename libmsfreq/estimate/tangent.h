/* The ways in which a fitted curve can change within its family. A feature is the change in log g
 * along one of them, less its mean over the data. */
#ifndef MSF_TANGENT_H
#define MSF_TANGENT_H

#include "estimate/evidence.h"
#include "numeric/linear.h"

enum {
    MSF_MOST_FEATURES = MSF_COEFFICIENTS - 1,
    MSF_MOST_FACES = 4
};

/* The covariances of the features with each other, and with lying above a given key. */
typedef struct msf_spread {
    msf_matrix covariance;
    double with_above[MSF_COEFFICIENTS];
} msf_spread;

typedef struct msf_tangent {
    const msf_term *term;
    size_t count;
    /* The sets of features, as bits, that can move: all, and those left on each boundary. */
    size_t face_count;
    unsigned faces[MSF_MOST_FACES];
    double c[MSF_COEFFICIENTS], moved[MSF_MOST_FEATURES][MSF_COEFFICIENTS];
    double means[MSF_MOST_FEATURES];
    msf_spread of_data, of_model;
} msf_tangent;

/* For a model that is not made of pieces. */
void msf_tangent_start(msf_tangent *tangent, const msf_evidence *evidence,
                       const msfreq_model *model, uint64_t key);

/* Writes log g and the features at up to MSF_BATCH points. */
void msf_tangent_features(const msf_tangent *tangent, const double *x, const double *z,
                          size_t length, double *logs, double features[][MSF_BATCH]);

#endif
