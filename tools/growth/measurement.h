/* Everything that one run of msfreq growth finds. */
#ifndef MEASUREMENT_H
#define MEASUREMENT_H

#include "input/input_options.h"

#define KERNEL_CONFIDENCE 0.95

typedef struct measurement {
    uint64_t events, moments;
    bool has_times;
    msfreq_kernel *kernel;

    /* The model of the final snapshot, and its rule. NULL if it has none, for `problem`. */
    msfreq_family family;
    msfreq_fit *fit;
    msfreq_attachment *rule;
    double model_exponent; /* of the rule, over the degrees that the attachments met; or NaN */
    char *problem;

    /* One value for each bin. */
    size_t length;
    uint64_t *first, *last, *attachments;
    double *degrees, *rates, *lower, *upper;
    double *snapshot_rates, *model_rates; /* NaN where there is none */
} measurement;

/* Exits with a message if the events cannot be read, or have no kernel. */
void measure(measurement *self, const input_options *input, msfreq_family family);

void release_measurement(measurement *self);

#endif
