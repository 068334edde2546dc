/* The replicate engine: many independent random tables, on several threads. */
#ifndef MSF_REPLICATES_H
#define MSF_REPLICATES_H

#include "base/progress.h"
#include "base/random.h"
#include "data/rows.h"

enum {
    MSF_MOST_REPLICATES = 1000000
};

/* Makes replicate number `index`, and stores what it finds under that number. `rows` is empty, and
 * its room is kept from one replicate to the next. `random` is at the start of stream 2 index + 1,
 * and the stream after that is the replicate's too. Only a want of memory counts as a failure. */
typedef msfreq_status (*msf_replicate_fn)(void *context, uint64_t index, msf_random *random,
                                          msf_rows *rows);

/* The seed fixes the result at any number of threads. `progress` may be NULL. */
msfreq_status msf_run_replicates(uint64_t count, uint64_t seed, uint32_t threads,
                                 msf_replicate_fn replicate, void *context,
                                 const msf_progress *progress, msfreq_error *error);

/* The interval of a quantity that was `values` in the replicates, NaN where it did not exist. Sorts
 * `values`. `used` may be NULL. */
msfreq_status msf_percentile_interval(double *values, size_t length, const char *name, double level,
                                      double *lower, double *upper, uint64_t *used,
                                      msfreq_error *error);

#endif
