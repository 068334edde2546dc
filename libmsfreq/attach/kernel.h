/* An attachment kernel, measured from events. */
#ifndef MSF_MEASURED_KERNEL_H
#define MSF_MEASURED_KERNEL_H

#include "base/error.h"

enum {
    MSF_MOST_KERNEL_BINS = 100 /* 1.25^100 is past any 32-bit degree */
};

typedef struct msf_kernel_bin {
    uint64_t first, last, attachments;
    double degree, rate;
    double information; /* about the logarithm of the rate */
    double snapshot_rate;
} msf_kernel_bin;

struct msfreq_kernel {
    double exponent, standard_error;
    uint64_t attachments;
    msfreq_dataset *snapshot;
    size_t length;
    msf_kernel_bin bins[MSF_MOST_KERNEL_BINS];
};

#endif
