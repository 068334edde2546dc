/* An attachment kernel, measured from events. */
#ifndef MSF_MEASURED_KERNEL_H
#define MSF_MEASURED_KERNEL_H

#include "attach/measure/explanation.h"
#include "data/count/key.h"

enum {
    MSF_MOST_KERNEL_BINS = 100 /* 1.25^100 is past any 32-bit degree */
};

typedef struct msf_kernel_bin {
    uint64_t first, last, attachments;
    double degree, rate;
    double information; /* about the logarithm of the rate */
    double snapshot_rate;
} msf_kernel_bin;

typedef struct msf_item_fitness {
    msf_key key;
    double fitness;
    uint64_t attachments;
} msf_item_fitness;

struct msfreq_kernel {
    msf_findings findings;
    bool was_chosen; /* else the causes were given */

    /* Of the events that were explained. */
    uint64_t events, moments, attachments, removals;
    uint64_t earlier_events, initial_items;
    bool has_times, has_dates;
    double first_time, last_time;

    msfreq_dataset *snapshot;
    size_t length;
    msf_kernel_bin bins[MSF_MOST_KERNEL_BINS];

    msf_item_fitness *items; /* NULL unless fitness was fitted */
    size_t item_count;
    bool has_two_sides; /* so that a key may name two items */
    char *long_keys;
};

#endif
