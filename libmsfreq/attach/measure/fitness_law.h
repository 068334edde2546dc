/* How fitness is distributed among the items, and what an item's record says of its own.
 *
 * The law is a gamma distribution with mean 1 and variance v. An item with z attachments and the
 * exposure E then adds -(1/v + z) log(1 + vE) to the log-likelihood, besides a term in z and v
 * alone, and its expected fitness is (1 + vz) / (1 + vE). A law of another shape, such as a
 * log-normal, is followed by a mixture of gammas that differ only in their means. Those rise by an
 * even ratio, and the logarithms of their shares lie on a parabola. */
#ifndef MSF_FITNESS_LAW_H
#define MSF_FITNESS_LAW_H

#include "data/dataset.h"

enum {
    MSF_ITEMS_AT_ONCE = 256,
    MSF_GAMMAS = 3 /* in a mixture; two would bias the exponent under a log-normal law */
};

/* The parameters of a law. */
enum {
    MSF_LAW_SPREAD, /* the root of v, with either sign */
    MSF_LAW_ODDS,   /* the log odds of the second gamma against the first */
    MSF_LAW_TAPER,  /* by how much those of each later one against the one before fall */
    MSF_LAW_GAP,    /* the logarithm of the ratio of each mean to the one before */
    MSF_LAW_PARAMETERS
};

typedef struct msf_fitness_law {
    double spread, variance;
    bool is_mixed;
    double shares[MSF_GAMMAS], means[MSF_GAMMAS];
} msf_fitness_law;

/* Sums over items. */
typedef struct msf_fitness_sums {
    double value, logs;         /* of their terms, and of log(1 + vE) */
    double expected;            /* of their expected attachments, which the caller adds up */
    double items[MSF_GAMMAS];   /* of the chance that an item is of each gamma of a mixture */
    double surplus[MSF_GAMMAS]; /* of that chance times its attachments less those expected */
} msf_fitness_sums;

msf_fitness_law msf_fitness_law_of(const double *parameters, bool is_mixed);

/* Writes the expected fitness of up to MSF_ITEMS_AT_ONCE items, and adds them to `sums`. */
void msf_fitness_infer(const msf_fitness_law *law, const double *attachments,
                       const double *exposures, size_t length, double *fitness,
                       msf_fitness_sums *sums);

/* Returns the items' part of the log-likelihood, and writes its slope by each parameter.
 * `attachments` tells how many items have each number of them. */
double msf_fitness_likelihood(const msf_fitness_law *law, const msf_fitness_sums *sums,
                              const msfreq_dataset *attachments, double *slopes);

/* Writes a rough curvature of the log-likelihood along each parameter. */
void msf_fitness_information(const msf_fitness_law *law, const msfreq_dataset *attachments,
                             double *information);

/* The standard deviation of fitness. */
double msf_fitness_deviation(const msf_fitness_law *law);

#endif
