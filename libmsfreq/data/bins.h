/* Binned data, and the binner's settings. */
#ifndef MSF_BINS_H
#define MSF_BINS_H

#include "data/dataset.h"

struct msfreq_binner {
    msfreq_bin_rule rule;
    double ratio; /* τ */
    uint64_t min_items;
};

#define MSF_DEFAULT_BINNER ((msfreq_binner){MSFREQ_BINS_UNBIASED, 1.25, 4})

typedef struct msf_bin {
    double lower, upper;
    double width; /* what the count is divided by */
    uint64_t items;
    double passed; /* over the bin's whole degrees, the sum of the number of items above each */
    double x, z;   /* the point's degree and its logarithm */
    double y;      /* the logarithm of its density */
} msf_bin;

struct msfreq_bins {
    size_t length;
    double count_unit; /* what a stored count of 1 stands for */
    msf_bin at[];
};

/* `table` must have a row. */
msfreq_status msf_bin_table(const msfreq_binner *binner, msf_table table, msfreq_bins **result,
                            msfreq_error *error);

#endif
